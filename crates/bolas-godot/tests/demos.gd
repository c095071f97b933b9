# Plays each demo with a mouse and keys, and saves its picture in the project.
extends "suite.gd"


func open(name: String) -> Node:
	var demo: Node = load("res://%s.tscn" % name).instantiate()
	add_child(demo)
	await ticks(20)
	return demo


func save(name: String) -> void:
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png("res://%s.png" % name)


func press(place: Vector2, is_down: bool, button := MOUSE_BUTTON_LEFT) -> void:
	var event := InputEventMouseButton.new()
	event.position = place
	event.button_index = button
	event.pressed = is_down
	get_viewport().push_input(event, true)
	await ticks(1)


func drag(from: Vector2, to: Vector2, mask := MOUSE_BUTTON_MASK_LEFT) -> void:
	for step in range(1, 11):
		var event := InputEventMouseMotion.new()
		event.position = from.lerp(to, step / 10.0)
		event.relative = (to - from) / 10
		event.button_mask = mask
		get_viewport().push_input(event, true)
		await ticks(1)


func test_the_slingshot() -> void:
	var demo := await open("slingshot")
	var ball_body: RigidBody2D = demo.get_node("Ball")
	var home := ball_body.position
	await press(home, true)
	await drag(home, home + Vector2(-75, 85))
	await save("slingshot")
	var points: PackedVector2Array = demo.get_node("Guide").predict()
	await press(home + Vector2(-75, 85), false)
	await ticks(60)
	below(ball_body.position.distance_to(points[60]), 0.04 * 14, "the ball's miss")
	demo.aim_at_target()
	check(demo.get_node("Guide").visible, "it finds no shot")


func test_the_bridge() -> void:
	var demo := await open("bridge")
	var player: RigidBody2D = demo.get_node("Player")
	await ticks(120)
	below(demo.get_node("Crate1").position.y, 500, "the depth of a crate on the bridge")
	await press(Vector2(430, 60), true)
	await ticks(50)
	await save("bridge")
	await ticks(60)
	check(player.position.y < 250, "the hook does not lift the player")
	await press(Vector2(430, 60), false)
	await drag(Vector2(800, 330), Vector2(800, 600), MOUSE_BUTTON_MASK_RIGHT)
	check(demo.get_node("Bridge").get_piece_count() > 1, "a stroke does not cut the bridge")


func test_the_cape() -> void:
	var demo := await open("cape")
	await ticks(190)
	await save("cape")
	var cape: Cloth3D = demo.get_node("Runner/Skeleton/Cape")
	var points := cape.global_transform.affine_inverse() * cape.get_points()
	below(Array(points).map(func(at: Vector3) -> float: return at.z).min(), -0.3, "the hem's z")
