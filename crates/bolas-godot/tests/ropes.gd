extends "suite.gd"


func rope(start: Variant, end: Node, properties := {}) -> Node:
	var path := end.get_path() if end else NodePath()
	return make("Rope", properties.merged({position = start, end_node = path}))


func weight(mass: float, place: Variant) -> Node:
	var properties := {mass = mass, position = place, linear_damp_mode = 1}
	return solid("RigidBody", ball(0.25), properties)


# A chain of 20 bodies and pin joints, of the same mass as a rope.
func joint_chain(start: Variant, load: Node) -> void:
	var last: Node = make("StaticBody", {position = start})
	for index in 21:
		var next := load
		if index < 20:
			var middle: Variant = start.lerp(load.position, (index + 0.5) / 20)
			var link := {mass = 0.05, position = middle, collision_layer = 0, collision_mask = 0}
			next = solid("RigidBody", ball(0.07), link)
		var ends := {node_a = last.get_path(), node_b = next.get_path()}
		make("PinJoint", ends.merged({position = start.lerp(load.position, index / 20.0)}))
		last = next


func test_100_kg_swings_with_under_half_a_percent_of_stretch() -> void:
	var starts := [at(0, 5), at(50, 5)]
	var reach: Variant = at(3 * sin(1.0), -3 * cos(1.0))
	var loads := [weight(100, starts[0] + reach), weight(100, starts[1] + reach)]
	rope(starts[0], loads[0])
	joint_chain(starts[1], loads[1])
	var stretch := [0.0, 0.0]
	var highest := 0.0
	for tick in 600:
		await ticks(1)
		for index in 2:
			var length: float = loads[index].position.distance_to(starts[index])
			stretch[index] = maxf(stretch[index], length / reach.length() - 1)
		if tick > 360:
			highest = maxf(highest, height(loads[0].position) - 2)
	var percents := [100 * stretch[0], 100 * stretch[1]]
	print("       worst stretch: rope %.4f%%, pin joints %.1f%%" % percents)
	below(stretch[0], 0.005, "the stretch")
	below(absf(highest / (3 - 3 * cos(1.0)) - 1), 0.1, "the change in the swing's height")


func test_a_hanging_load_reads_its_weight_and_falls_when_it_is_cut() -> void:
	var load := weight(40, at(0, 2))
	var own := rope(at(0, 5), load)
	await ticks(180)
	below(absf(own.get_start_force().length() / (41 * 9.8 * metre()) - 1), 0.01, "the top's error")
	below(absf(own.get_end_force().length() / (40 * 9.8 * metre()) - 1), 0.01, "the end's error")
	var cuts := []
	own.was_cut.connect(cuts.append)
	check(not own.cut_across(at(1, 3.5), at(2, 3.5)), "a miss cuts")
	check(own.cut_across(at(-1, 3.5), at(1, 3.5)), "a stroke does not cut")
	check(cuts.size() == 1 and own.get_piece_count() == 2, "it is not in two pieces")
	await ticks(60)
	below(height(load.position), -2.5, "the load's height")


func test_a_load_wakes_when_its_rope_is_freed() -> void:
	var load := weight(40, at(0, 2))
	var own := rope(at(0, 5), load)
	await ticks(180)
	own.free()
	await ticks(60)
	below(height(load.position), -2.5, "the load's height")


func test_it_breaks_under_too_much_and_holds_less() -> void:
	for mass: float in [30.0, 60.0]:
		var own := rope(at(0, 5), weight(mass, at(0, 2)), {break_force = 500 * metre()})
		var forces := []
		own.broke.connect(func(_place: Variant, force: float) -> void: forces.append(force))
		await ticks(60)
		check(forces.is_empty() == (mass < 50), "with %d kg it broke at %s" % [mass, forces])
		clear()


func test_it_reels_a_load_up_and_stalls_at_its_limit() -> void:
	var load := weight(80, at(0, 0))
	var own := rope(at(0, 5), load)
	own.reel(2 * metre(), 1.5 * metre())
	await own.reel_finished
	await ticks(20)
	below(absf(height(load.position) - 3), 0.02, "the load's error")
	own.reel(metre(), metre(), 300 * metre())
	await own.reel_stalled
	below(absf(own.get_current_length() / metre() - 2), 0.05, "what a weak winch took in")


func test_setting_its_length_winds_it() -> void:
	var load := weight(10, at(0, 2))
	var own := rope(at(0, 5), load, {length = 3 * metre()})
	for tick in 90:
		await ticks(1)
		own.length -= metre() / 60
	await ticks(30)
	below(absf(height(load.position) - 3.5), 0.05, "the load's error")


func test_it_lies_on_the_level_and_follows_its_mask() -> void:
	var floor_body := ground()
	await ticks(1)
	var end: Node = make("Marker", {position = at(3, 0.5)})
	var own := rope(at(0, 0.5), end, {length = 4.5 * metre()})
	var ghost := rope(at(0, 0.5), end, {length = 4.5 * metre(), collision_mask = 2})
	await ticks(90)
	var lowest := func(of: Node) -> float: return Array(of.get_points()).map(height).min()
	below(absf(lowest.call(own) - own.radius / metre()), 0.01, "the gap to the floor")
	below(lowest.call(ghost), -0.5, "the height of a rope on another layer")
	floor_body.free()
	await ticks(90)
	below(lowest.call(own), -0.5, "its height with the floor gone")


# Its middle is inside the block, behind every face that is near.
func test_it_stays_over_a_concave_block() -> void:
	var shape: Resource = make("ConcavePolygonShape")
	var corners := [at(-1, -9), at(-1, 0), at(-1, 0), at(1, 0), at(1, 0), at(1, -9)]
	if flat:
		shape.segments = PackedVector2Array(corners)
	else:
		var block := BoxMesh.new()
		block.size = Vector3(2, 18, 20)
		shape.set_faces(Transform3D(Basis(), at(0, -9)) * block.get_faces())
	solid("StaticBody", shape)
	await ticks(1)
	var ends := [make("Marker", {position = at(-3, 0.2)}), make("Marker", {position = at(3, 0.2)})]
	var own := rope(at(0, 0), ends[1], {start_node = ends[0].get_path(), length = 6.6 * metre()})
	for tick in 180:
		for side in 2:
			ends[side].position = ends[side].position.move_toward(
				at(2.2 * side - 1.1, -2), 0.02 * metre()
			)
		await ticks(1)
	below(absf(height(own.get_points()[10])), 0.1, "the middle's distance from the top")


func test_a_bridge_bears_a_body_that_lands_on_it() -> void:
	var bridge := rope(at(-3, 2), make("Marker", {position = at(3, 2)}), {length = 6.3 * metre()})
	bridge.mass = 10.0
	var load := weight(60, at(0.4, 1.7))
	if not flat:
		load.axis_lock_linear_z = true
	await ticks(400)
	# A taut bridge is a V, whose tip is sqrt(3.15² - 3²) = 0.96 m down.
	below(absf(height(load.position) - (2 - 0.96 + 0.25)), 0.1, "the load's error")
	below(length_of(bridge.get_points()) / bridge.length - 1, 0.005, "the stretch")
	bridge.cut(0.1)
	await ticks(120)
	below(height(load.position), -2, "the load's height after a cut")


func test_two_bodies_hold_a_rope_and_keep_their_momentum() -> void:
	var bodies := [weight(2, at(0, 0)), weight(6, at(2, 0))]
	for body: Node in bodies:
		body.gravity_scale = 0.0
	make("Rope", {end_node = bodies[1].get_path(), mass = 0.001, damping = 0.0}, bodies[0])
	await ticks(2)
	bodies[0].linear_velocity = at(-4, 0)
	await ticks(60)
	var momentum: float = 2 * bodies[0].linear_velocity.x + 6 * bodies[1].linear_velocity.x
	below(absf(momentum / (-8 * metre()) - 1), 0.01, "the change of momentum")
	below(bodies[1].linear_velocity.x / metre(), -0.9, "the towed body's velocity")


func test_an_end_follows_its_node_and_is_let_go() -> void:
	for way: String in ["freed", "emptied"]:
		var end: Node = make("Marker", {position = at(2, 5)})
		var own := rope(at(0, 5), end, {length = 3 * metre(), damping = 2.0})
		for tick in 30:
			end.position += at(0, 0.02)
			await ticks(1)
		below(own.get_points()[-1].distance_to(end.position) / metre(), 1e-4, "the gap")
		if way == "freed":
			end.free()
		else:
			own.end_node = NodePath()
		await ticks(2)
		below(5.5 - height(own.get_points()[-1]), 0.1, "the jump of an end that is let go")
		await ticks(240)
		below(absf(height(own.get_points()[-1]) - 2), 0.05, "the free end's error")
		clear()


func test_it_pauses_with_the_tree_and_by_itself() -> void:
	var ropes := [rope(at(0, 5), null), rope(at(9, 5), null)]
	for own: Node in ropes:
		own.apply_impulse(at(0.2, 0), 1.0)
	await ticks(10)
	for is_whole_tree: bool in [true, false]:
		get_tree().paused = is_whole_tree
		ropes[0].process_mode = PROCESS_MODE_INHERIT if is_whole_tree else PROCESS_MODE_DISABLED
		var tips := func(own: Node) -> Variant: return own.get_points()[-1] / metre()
		var before := ropes.map(tips)
		await ticks(10)
		below(tips.call(ropes[0]).distance_to(before[0]), 1e-5, "the move of a paused rope")
		var moves: bool = tips.call(ropes[1]).distance_to(before[1]) > 1e-3
		check(moves != is_whole_tree, "the other rope is wrong")
		get_tree().paused = false
		ropes[0].process_mode = PROCESS_MODE_INHERIT
		await ticks(2)
		check(tips.call(ropes[0]).distance_to(before[0]) > 1e-3, "it does not go on")
