# Nodes come and go, and are given bad input.
extends "suite.gd"

const Figure := preload("figure.gd")


# Adds ten nodes of the add-on's, with what they need.
func add_some(place: Variant) -> void:
	var group: Node = make("Node", {position = place})
	var load: Node = solid("RigidBody", ball(0.2), {position = at(1, 1)}, group)
	make("AimGuide", {duration = 0.5}, load)
	make("Rope", {position = at(0, 3), end_node = load.get_path()}, group)
	for index in 8 if flat else 5:
		make("Rope", {position = at(index * 0.1, 0.5)}, group)
	if not flat:
		var skeleton := Figure.with_tail()
		group.add_child(skeleton)
		make("BoneChainSimulator", {root_bones = ["Tail0"], collision_mask = 1}, skeleton)
		make("BoneCollider", {bone = "Hips"}, skeleton)
		make("Cloth", {mesh = Figure.sheet(1, 1, Vector2i(3, 3)), bone = "Neck"}, skeleton)


func resident_bytes() -> int:
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line()
	return 4096 * pages.get_slice(" ", 1).to_int()


func test_a_thousand_nodes_are_added_and_freed() -> void:
	var sizes := []
	for lap in 6:
		ground()
		for index in 100:
			add_some(at(index * 3 - 150, 0))
		await ticks(4)
		var nodes := find_children("*", "", true, false)
		while not nodes.is_empty():
			# In any order, and in any way, while the rest go on.
			var node: Variant = nodes.pop_at(random.randi() % nodes.size())
			if is_instance_valid(node) and node.get_parent() != self:
				if random.randi() % 2:
					node.free()
				else:
					node.queue_free()
			if nodes.size() % 300 == 0:
				await ticks(1)
		clear()
		await ticks(2)
		# A guide or a rope may have outlived its body, and has said so.
		for error in errors.take():
			check("no such node" in error, error)
		sizes.append([Performance.get_monitor(Performance.OBJECT_COUNT), resident_bytes()])
	check(sizes[5][0] == sizes[0][0], "objects are left: %s" % [sizes])
	# One lap's ropes take more than 2 MB, and the allocator has settled after three.
	below(sizes[5][1] - sizes[2][1], 2e6, "the growth of memory")
	check(get_tree().physics_frame.get_connections().size() == 0, "a rope space is left")


func test_nodes_leave_and_come_back() -> void:
	add_some(at(0, 0))
	var group := get_child(0)
	for lap in 3:
		await ticks(3)
		remove_child(group)
		await ticks(3)
		add_child(group)
	var copy := group.duplicate()
	add_child(copy)
	await ticks(3)
	for own in copy.find_children("*", "Rope2D" if flat else "Rope3D", true, false):
		check(own.get_points().size() == 21, "a copied rope has no points")


func test_a_signal_may_free_its_rope() -> void:
	var own: Node = make("Rope", {break_force = 1.0, end_weight = 50.0})
	own.broke.connect(func(_place: Variant, _force: float) -> void: own.queue_free())
	var other: Node = make("Rope")
	other.was_cut.connect(func(_place: Variant) -> void: other.reset())
	other.cut()
	await ticks(10)
	check(not is_instance_valid(own) and other.get_piece_count() == 1, "the handlers did not run")


# A good node of each class, by the stem of its name.
func good(stem: String) -> Node:
	if stem == "AimGuide":
		return make(stem, {}, solid("RigidBody", ball(0.2), {freeze = true}))
	if stem == "Rope":
		return make(stem, {end_node = make("Marker", {position = at(1, 0)}).get_path()})
	var skeleton := Figure.with_tail()
	add_child(skeleton)
	if stem == "Cloth":
		return make(stem, {mesh = Figure.sheet(1, 1, Vector2i(3, 3)), bone = "Hips"}, skeleton)
	var chains: Node = make("BoneChainSimulator", {root_bones = ["Tail0"]}, skeleton)
	chains.settings = BoneChainSettings.new()
	return make(stem, {bone = "Hips"}, skeleton) if stem == "BoneCollider" else chains


func test_each_bad_number_is_one_error_that_names_its_property() -> void:
	var stems := ["AimGuide", "Rope"]
	if not flat:
		stems += ["Cloth", "BoneChainSimulator", "BoneCollider", "BoneChainSettings"]
	for stem: String in stems:
		var is_settings := stem == "BoneChainSettings"
		var type := stem if is_settings else stem + ("2D" if flat else "3D")
		for property in ClassDB.class_get_property_list(type, true):
			var values: Array = (
				{
					TYPE_FLOAT: [NAN, -5.0, -INF],
					TYPE_VECTOR2: [Vector2(NAN, 0)],
					TYPE_VECTOR3: [Vector3(0, INF, 0)],
					TYPE_PACKED_FLOAT32_ARRAY: [[NAN], [1, -1]],
					TYPE_NODE_PATH: [^"Nowhere"],
					TYPE_STRING: ["Hps"],
					TYPE_PACKED_STRING_ARRAY: [["Tial0"]],
					TYPE_PACKED_INT32_ARRAY: [[9999], [-1]],
				}
				. get(property.type, [])
			)
			for value: Variant in values:
				for is_running: bool in [false, true]:
					var node := good("BoneChainSimulator" if is_settings else stem)
					await ticks(2 * int(is_running))
					(node.settings if is_settings else node).set(property.name, value)
					await ticks(4)
					expect_error("`%s`" % property.name)
					clear()


func test_bad_counts_and_arguments_are_errors() -> void:
	var own := good("Rope")
	var calls := {
		"`fraction`": func() -> void: own.cut(2.0),
		"`speed`": func() -> void: own.reel(metre(), NAN),
		"`length`": func() -> void: own.reel(-1, 1),
		"`piece`": func() -> void: own.get_points(3),
		"`impulse`": func() -> void: own.apply_impulse(at(NAN, 0)),
		"`target`": func() -> void: good("AimGuide").aim_at(null),
		"`bounces`": func() -> void: good("AimGuide").aim_at_point(at(1, 1), 0.0, -1),
	}
	for words: String in calls:
		calls[words].call()
		expect_error(words)
	for count: int in [0, -1, 2_000_000_000]:
		own.segments = count
		await ticks(2)
		expect_error("`segments`")
	own.segments = 5
	check(own.get_points().size() == 6, "it does not recover")


func test_nodes_at_absurd_places_and_sizes_do_not_crash() -> void:
	add_some(at(0, 0))
	await ticks(2)
	for size: float in [1e-4, 1e4, -1.0, 1.0]:
		get_child(0).scale = at(1, 1, 1).abs() / metre() * size
		get_child(0).position = at(size * size, 0)
		await ticks(3)
	for error in errors.take():
		check("panic" not in error, error)
	var ropes := get_child(0).find_children("*", "Rope2D" if flat else "Rope3D", true, false)
	check(not ropes.is_empty(), "there are no ropes")
	for rope: Node in ropes:
		for point: Variant in rope.get_points():
			check(point.is_finite(), "a rope is at %s" % point)
