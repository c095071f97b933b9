extends "suite.gd"

const Figure := preload("figure.gd")

var skeleton: Skeleton3D
var swung: Array[Transform3D]


func add_figure() -> void:
	skeleton = Figure.with_tail()
	add_child(skeleton)
	skeleton.skeleton_updated.connect(_keep_pose)


func _keep_pose() -> void:
	swung.assign(range(skeleton.get_bone_count()).map(skeleton.get_bone_global_pose))


func add_tail() -> Node:
	return make("BoneChainSimulator", {root_bones = ["Tail*"]}, skeleton)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func tip_error() -> float:
	return swung[-1].origin.distance_to(skeleton.get_bone_global_pose(swung.size() - 1).origin)


func test_a_tail_follows_its_animation() -> void:
	add_figure()
	add_tail()
	var clip := Animation.new()
	clip.length = 4.0
	for bone: String in ["Tail0", "Tail3"]:
		var track := clip.add_track(Animation.TYPE_ROTATION_3D)
		clip.track_set_path(track, "%s:%s" % [skeleton.name, bone])
		clip.rotation_track_insert_key(track, 0.5, Quaternion())
		clip.rotation_track_insert_key(track, 0.8, Quaternion(Vector3(1, 1, 0).normalized(), 0.9))
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("curl", clip)
	add_child(player)
	player.play("curl")
	await frames(25)
	below(tip_error(), 1e-3, "the sag at rest")
	var rest := swung[-1].origin
	var lag := 0.0
	for frame in 200:
		await frames(1)
		lag = maxf(lag, tip_error())
	check(lag > 0.02, "it does not swing")
	check(swung[-1].origin.distance_to(rest) > 0.3, "it has not moved")
	below(tip_error(), 0.005, "the tip's distance from the animated pose")


func test_a_tail_swings_at_a_run_and_teleports_calmly() -> void:
	for size: float in [1.0, 0.01, -2.0]:
		add_figure()
		var tail := add_tail()
		var widest := 0.0
		for frame in 120:
			skeleton.transform = Figure.running(frame / 60.0).scaled_local(Vector3.ONE * size)
			skeleton.position *= absf(size)
			await frames(1)
			widest = maxf(widest, tip_error() if frame else 0.0)
		check(widest > 0.05 and widest < 0.9, "at size %f it swings by %f" % [size, widest])
		await frames(240)
		skeleton.position += Vector3(30, 0, 0) * size
		tail.teleport()
		await frames(5)
		below(tip_error(), 0.005, "the swing after a teleport")
		clear()


func test_shared_settings_change_in_play_and_colliders_hold_a_tail() -> void:
	add_figure()
	var settings := BoneChainSettings.new()
	add_tail().settings = settings
	await frames(5)
	settings.gravity_share = 1.0
	settings.stiffness = [0.2]
	settings.angle_limit = [170]
	settings.damping = 3.0
	await frames(180)
	below(swung[-1].origin.y, 0.55, "a limp tail's height")
	make("BoneCollider", {bone = "Hips", radius = 0.3, offset = Vector3(0, -0.4, -0.1)}, skeleton)
	await frames(180)
	for bone in range(3, swung.size()):
		check(swung[bone].origin.distance_to(Vector3(0, 0.6, -0.1)) > 0.29, "a bone is inside")


func test_a_cape_meets_its_bone_and_stays_off_the_body() -> void:
	add_figure()
	make("BoneCollider", {bone = "Hips", end_bone = "Neck", radius = 0.15}, skeleton)
	var mesh := Figure.sheet(0.5, 1.0, Vector2i(8, 16))
	var own := {mesh = mesh, bone = "Neck", position = Vector3(0, 1.5, -0.17)}
	var cape: Cloth3D = make("Cloth", own.merged({preset = Cloth3D.CAPE}), skeleton)
	var rest: PackedVector3Array = mesh.get_mesh_arrays()[Mesh.ARRAY_VERTEX]
	var top := range(rest.size()).filter(func(index: int) -> bool: return rest[index].y > -1e-3)
	for frame in 180:
		skeleton.transform = Figure.running(minf(frame, 120) / 60.0)
		await frames(2 if frame == 0 else 1)
		var points := cape.global_transform.affine_inverse() * cape.get_points()
		below(points[top[0]].distance_to(rest[top[0]]), 1e-3, "the collar's gap")
		below(Figure.stretch(mesh, points), 0.01, "the stretch")
		var spine := [Vector3(0, -0.5, 0.17), Vector3(0, 0, 0.17)]
		for point in points:
			var nearest := Geometry3D.get_closest_point_to_segment(point, spine[0], spine[1])
			# The drawn cloth is shifted to meet its pins, by up to a frame's turn.
			check(point.distance_to(nearest) > 0.12, "a point is in the body")


func test_the_pins_of_a_skinned_cloth_follow_their_weights() -> void:
	add_figure()
	var arrays := Figure.sheet(0.4, 0.4, Vector2i(3, 3)).get_mesh_arrays()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
	for vertex in vertices:
		arrays[Mesh.ARRAY_BONES].append_array([0, 1, 0, 0])
		arrays[Mesh.ARRAY_WEIGHTS].append_array([0.75, 0.25, 0, 0])
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var skin := skeleton.create_skin_from_rest_transforms()
	var cloth: Cloth3D = make("Cloth", {mesh = mesh, bone = "Hips", skin = skin}, skeleton)
	await frames(5)
	skeleton.set_bone_pose_position(1, Vector3(0.4, 0.5, 0))
	await frames(10)
	for index in vertices.size():
		if vertices[index].y > -1e-3:
			var wanted := vertices[index] + Vector3(0.1, 0, 0)
			below(cloth.get_points()[index].distance_to(wanted), 1e-3, "a pin's error")


func test_a_cloth_drapes_over_the_level() -> void:
	ground()
	solid("StaticBody", cube(0.6), {position = at(0, 0.3)})
	var mesh := Figure.sheet(1.6, 1.6, Vector2i(15, 15))
	mesh.orientation = PlaneMesh.FACE_Y
	mesh.center_offset = Vector3.UP
	var cloth: Cloth3D = make("Cloth", {mesh = mesh, pinned_depth = 0.0})
	await frames(180)
	var heights := Array(cloth.get_points()).map(height)
	below(absf(heights.max() - 0.6), 0.05, "the gap to the table")
	check(heights.min() > 0 and heights.min() < 0.2, "its lowest point is at %f" % heights.min())


func test_a_cloth_is_cut_and_tears() -> void:
	var mesh := Figure.sheet(1, 1, Vector2i(9, 9))
	var cloth: Cloth3D = make("Cloth", {mesh = mesh})
	await frames(5)
	check(cloth.cut(at(0, -0.45, 3), at(-2, -0.45, -1), at(2, -0.45, -1)), "a blade does not cut")
	await frames(90)
	below(Array(cloth.get_points()).map(height).min(), -2, "the lower piece's height")
	var tears := []
	cloth.tore.connect(tears.append)
	cloth.reset()
	cloth.break_force = 0.3
	await frames(30)
	check(not tears.is_empty(), "it does not tear")
