# Real bodies are thrown along the dots. They must stay within 4% of their radius while trusted.
extends "suite.gd"

const RADIUS := 0.2


func projectile(properties := {}) -> Node:
	var usual := {position = at(-3, 2), physics_material_override = surface(0.4, 0.6)}
	return solid("RigidBody", ball(RADIUS), properties.merged(usual).merged({freeze = true}))


# Throws a body, and returns how many of its bounces were trusted.
func throw(body: Node, velocity: Variant, duration := 3.0) -> int:
	var guide: Node = make("AimGuide", {body = body.get_path(), velocity = velocity})
	guide.duration = duration
	guide.hide()
	await ticks(3)
	var points: Variant = guide.predict()
	var trusted: int = guide.get_trusted_steps()
	body.freeze = false
	body.linear_velocity = velocity
	var worst := 0.0
	for step in range(1, trusted + 1):
		await ticks(1)
		worst = maxf(worst, body.global_position.distance_to(points[step]))
	below(worst / (RADIUS * metre()), 0.04, "the miss in radii, through %d steps" % trusted)
	set_meta("doubt", guide.get_doubt())
	set_meta("trusted", trusted)
	set_meta("points", points)
	var hits: Array = guide.get_hits()
	body.free()
	guide.free()
	return hits.filter(func(hit: Dictionary) -> bool: return hit.step < trusted).size()


func lob() -> Variant:
	return at(random.randf_range(1, 4), random.randf_range(0, 4), random.randf_range(-1, 1))


# Throws several, each with these properties, and returns the median of their trusted bounces.
# Trust is an estimate, and may be wrong for one shot in 200. A misread setting spoils them all.
func throw_several(properties: Dictionary, count: int) -> int:
	var bounces := []
	var known := problems.size()
	for shot in count:
		bounces.append(await throw(projectile(properties), lob()))
	var misses := problems.size() - known
	problems.resize(known)
	check(misses <= ceili(count / 200.0), "%d of %d miss, with %s" % [misses, count, properties])
	bounces.sort()
	check(bounces[count >> 1] >= 1, "the trusted bounces are %s" % [bounces])
	if count >= 200:
		print("       %d of %d miss, through a median of %d" % [misses, count, bounces[count >> 1]])
	return bounces[count >> 1]


func test_bodies_follow_the_guide_through_two_bounces_among_pegs() -> void:
	ground({physics_material_override = surface(0.3, 0.8)})
	for index in 12:
		var place: Variant = at(random.randf_range(-2, 5), random.randf_range(0, 1.2))
		var capsule: Resource = make("CapsuleShape", {radius = 0.2 * metre(), height = metre()})
		var shape: Resource = [ball(0.3), box(0.9, 0.3), capsule][index % 3]
		var material := surface(random.randf_range(0, 0.5), random.randf())
		var properties := {position = place, physics_material_override = material}
		solid("StaticBody", shape, properties).rotation = turn(random.randf_range(-1, 1))
	check(await throw_several({}, 400) >= 2, "too few bounces are trusted")


func test_the_body_s_own_settings_are_read() -> void:
	ground({physics_material_override = surface(0.3, 0.8)})
	var cases := [
		{gravity_scale = 1.7, mass = 12.0},
		{linear_damp = 0.4, angular_damp = 2.0},
		{linear_damp = 0.3, linear_damp_mode = 1, angular_damp_mode = 1},
		{lock_rotation = true},
		{constant_force = at(2, -3), mass = 2.0},
		{inertia = 0.035 * PIXELS * PIXELS if flat else Vector3.ONE * 0.025},
	]
	for properties: Dictionary in cases:
		await throw_several(properties, 7)


func test_absorbent_and_rough_materials() -> void:
	var material := surface(0.2, 0.9)
	material.absorbent = true
	material.rough = true
	ground({physics_material_override = material})
	await throw_several({physics_material_override = surface(0.9, 0.1)}, 7)


func test_the_tick_rate_and_the_space_s_gravity_are_read() -> void:
	ground({physics_material_override = surface(0.3, 0.8)})
	var server: Object = PhysicsServer2D if flat else PhysicsServer3D
	var space: RID = get_viewport().world_2d.space if flat else get_viewport().world_3d.space
	var usual: float = server.area_get_param(space, PhysicsServer2D.AREA_PARAM_GRAVITY)
	server.area_set_param(space, PhysicsServer2D.AREA_PARAM_GRAVITY, 1.5 * usual)
	Engine.physics_ticks_per_second = 100
	await ticks(3)
	await throw_several({}, 7)
	Engine.physics_ticks_per_second = 60
	server.area_set_param(space, PhysicsServer2D.AREA_PARAM_GRAVITY, usual)


func test_masks_exceptions_and_disabled_shapes_let_it_through() -> void:
	ground({physics_material_override = surface(0.3, 0.8)})
	solid("StaticBody", box(0.3, 9), {position = at(-2.3, 4), collision_layer = 2})
	solid("StaticBody", box(0.3, 9), {position = at(-1.8, 4)}).get_child(0).disabled = true
	var body := projectile()
	body.add_collision_exception_with(solid("StaticBody", box(0.3, 9), {position = at(-1.3, 4)}))
	check(await throw(body, at(4, 2)) >= 1, "no bounce is trusted")
	check(get_meta("points")[60].x > 0, "the path stops at a wall")


func test_areas_override_gravity_and_damping() -> void:
	var up: Variant = at(0, 1).normalized()
	var cases := [
		{gravity_space_override = 1, gravity_direction = up, gravity = 15 * metre()},
		{gravity_space_override = 3, gravity_direction = up, gravity = 2 * metre()},
		{gravity_space_override = 3, gravity_point = true, gravity_point_center = at(0, 6)},
		{linear_damp_space_override = 1, linear_damp = 1.5, collision_layer = 0},
		{gravity_space_override = 3, gravity = 0.0, collision_mask = 2},
	]
	for properties: Dictionary in cases:
		var area: Node = solid("Area", box(2, 30), properties.merged({position = at(-0.5, 0)}))
		var inner := {gravity_space_override = 2, priority = 3, position = at(0, 0)}
		var other: Node = solid("Area", box(0.5, 30), inner)
		await throw(projectile(), at(5.3, 3.1), 1.5)
		check(get_meta("trusted") == 90, "trust ends early, for %s" % get_meta("doubt"))
		area.free()
		other.free()


func test_trust_ends_at_a_crate_and_for_a_box() -> void:
	ground()
	var crate: Node = solid("RigidBody", cube(1), {position = at(-1, 0.5)})
	await ticks(30)
	await throw(projectile({position = at(-3, 0.7)}), at(6, 1))
	check(get_meta("doubt") == "moving_body", "the doubt is " + get_meta("doubt"))
	crate.free()
	await throw(solid("RigidBody", cube(0.4), {position = at(0, 2), freeze = true}), at(2, 3))
	check(get_meta("doubt") == "body_shape", "the doubt is " + get_meta("doubt"))
	check(get_meta("trusted") > 40, "its flight is not trusted")


func test_a_concave_level_is_read_and_follows_changes() -> void:
	var shape: Resource = make("ConcavePolygonShape")
	solid("StaticBody", shape)
	for level: float in [0.0, -1.0]:
		if flat:
			shape.segments = PackedVector2Array([at(-9, level), at(9, level)])
		else:
			var grid := PlaneMesh.new()
			grid.size = Vector2(18, 18)
			grid.subdivide_width = 40
			grid.subdivide_depth = 40
			grid.center_offset = at(0, level)
			shape.set_faces(grid.get_faces())
		var body := projectile()
		var guide: Node = make("AimGuide", {velocity = at(2, 1), max_bounces = 0}, body)
		await ticks(3)
		var landing: Variant = guide.predict()[-1]
		below(absf(height(landing) - level - RADIUS), RADIUS, "the landing's error")
		guide.free()
		await throw(body, at(2, 1))
		check(get_meta("trusted") > 35, "its flight is not trusted")


func test_tile_maps_and_height_maps_are_read() -> void:
	if not flat:
		var terrain := HeightMapShape3D.new()
		terrain.map_width = 3
		terrain.map_depth = 3
		terrain.map_data = PackedFloat32Array([0, 0, 0.2, 0, 0, 0.2, 0, 0, 0.2])
		solid("StaticBody", terrain, {scale = Vector3.ONE * 5})
		var body := projectile({position = at(2.5, 3)})
		var guide: Node = make("AimGuide", {velocity = at(0, 0), max_bounces = 0}, body)
		await ticks(3)
		guide.predict()
		below(absf(guide.get_hits()[0].position.y - 0.5), 0.02, "the landing's error")
		return
	var layer := tile_map()
	for x in range(-12, 40):
		layer.set_cell(Vector2i(x, 0), 0, Vector2i(0, 0))
	for y in range(-6, 0):
		layer.set_cell(Vector2i(4, y), 0, Vector2i(0, 0))
	await throw_several({physics_material_override = surface(0.7, 0.6)}, 9)

	for x in range(-12, 0):
		layer.set_cell(Vector2i(x, -6), 0, Vector2i(1, 0))
	await throw(projectile({position = at(-3, 1)}), at(0.2, 8))
	check(get_meta("doubt") == "one_way", "the doubt is " + get_meta("doubt"))
	check(height(get_meta("points")[-1]) > 3, "the path ends at %s" % get_meta("points")[-1])


# Its first tile is solid, and its second is one-way.
func tile_map() -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(100, 50, false, Image.FORMAT_L8))
	atlas.texture_region_size = Vector2i(50, 50)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i(50, 50)
	layer.tile_set.add_physics_layer()
	layer.tile_set.add_source(atlas)
	var square := [Vector2(-25, -25), Vector2(25, -25), Vector2(25, 25), Vector2(-25, 25)]
	for index in 2:
		atlas.create_tile(Vector2i(index, 0))
		var tile := atlas.get_tile_data(Vector2i(index, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, square)
		tile.set_collision_polygon_one_way(0, 0, index == 1)
	add_child(layer)
	return layer


func test_the_launches_that_it_finds_hit_their_node() -> void:
	ground()
	solid("StaticBody", box(0.3, 5), {position = at(0, 0)})
	var target: Node = solid("StaticBody", ball(0.3), {position = at(4, 1, 1)})
	for speed: float in [0.0, 11.0, 14.0]:
		var body := projectile({linear_damp = 0.2, contact_monitor = true})
		body.max_contacts_reported = 1
		var guide: Node = make("AimGuide", {duration = 4.0}, body)
		await ticks(3)
		check(guide.aim_at(target, 3 * metre()).is_empty(), "a weak launch is said to hit")
		var launches: Variant = guide.aim_at(target, speed * metre())
		check(not launches.is_empty(), "no launch at %f" % speed)
		body.freeze = false
		body.linear_velocity = launches[0]
		check(await body.body_entered == target, "it hit something else")
		await ticks(1)
		body.free()
