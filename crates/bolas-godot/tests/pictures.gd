# What is drawn. These need a window.
extends "suite.gd"

const Figure := preload("figure.gd")


func picture() -> Image:
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


func add_camera() -> void:
	if flat:
		make("Camera", {process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS})
		return
	var camera: Camera3D = make("Camera", {position = Vector3(0, 0, 9)})
	camera.set_orthogonal(get_viewport().size.y / PIXELS, 0.1, 20)
	make("DirectionalLight")


func is_drawn(image: Image, point: Variant) -> bool:
	var pixel: Vector2 = point if flat else Vector2(point.x, -point.y) * PIXELS
	var color := image.get_pixelv(Vector2(image.get_size()) / 2 + pixel)
	return absf(color.get_luminance() - image.get_pixel(0, 0).get_luminance()) > 0.1


func test_a_rope_is_drawn_where_it_is() -> void:
	add_camera()
	var holder: Node = make("Node", {position = at(-2, 1), rotation = turn(0.7)})
	var end: Node = make("Marker", {position = at(2, 1)})
	var own := {end_node = end.get_path(), length = 5 * metre(), radius = 0.05 * metre()}
	var rope: Node = make("Rope", own, holder)
	await ticks(5)
	for lap in 2:
		var image := await picture()
		var points: Variant = rope.get_points()
		for index in range(1, 20):
			check(is_drawn(image, points[index]), "joint %d is not drawn" % index)
		check(not is_drawn(image, at(0, 1)), "it is drawn straight")
		rope.hide()
		check(not is_drawn(await picture(), points[10]), "a hidden rope is drawn")
		rope.show()


# The game runs at 60 frames a second, so each tick is drawn six times.
func test_under_interpolation_a_rope_stays_on_its_load() -> void:
	add_camera()
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var load: Node = solid("RigidBody", ball(0.1), {position = at(2.5, 2), mass = 50.0})
	var own := {position = at(0, 2), end_node = load.get_path(), radius = 0.04 * metre()}
	make("Rope", own)
	await ticks(4)
	var before: Variant = load.position
	await ticks(1)
	for frame in 5:
		var image := await picture()
		var shown: Variant = before.lerp(load.position, Engine.get_physics_interpolation_fraction())
		check(is_drawn(image, shown.lerp(at(0, 2), 0.02)), "it misses in frame %d" % frame)
	Engine.physics_ticks_per_second = 60
	get_tree().physics_interpolation = false


func test_dots_are_drawn_on_the_path() -> void:
	add_camera()
	var body: Node = solid("RigidBody", ball(0.2), {position = at(-3, 0), freeze = true})
	var guide: Node = make("AimGuide", {velocity = at(4, 5), duration = 1.0}, body)
	await ticks(3)
	var image := await picture()
	var points: Variant = guide.predict()
	for step in range(4, 57, 4):
		check(is_drawn(image, points[step]), "there is no dot at step %d" % step)
		check(not is_drawn(image, points[step + 2]), "there is a dot between two")


func test_a_cloth_is_drawn_from_both_sides() -> void:
	if flat:
		check(not ClassDB.class_exists("Cloth2D"), "2D cloth needs a picture")
		return
	add_camera()
	for side: int in [-1, 1]:
		var own := {mesh = Figure.sheet(1, 1, Vector2i(4, 4)), position = at(side, 0)}
		make("Cloth", own).rotation.y = PI / 2 * (1 + side)
	await ticks(5)
	var image := await picture()
	check(is_drawn(image, at(-1, -0.5)) and is_drawn(image, at(1, -0.5)), "a side is missing")
