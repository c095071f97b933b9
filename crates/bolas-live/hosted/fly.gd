# Flies each level of a file in Godot at 60 Hz, and writes the ball's positions to another.
extends SceneTree

# Each level has a world of its own, and this many run at once.
const BATCH := 50


func _initialize() -> void:
	var files := OS.get_cmdline_user_args()
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(files[0]))
	var paths := []
	for first in range(0, job.levels.size(), BATCH):
		await physics_frame
		paths += await fly(job.levels.slice(first, first + BATCH), job.steps, job.engine)
	FileAccess.open(files[1], FileAccess.WRITE).store_string(JSON.stringify(paths, "", false, true))
	quit()


func fly(levels: Array, steps: int, engine: String) -> Array:
	var scripted := engine == "godot-move-and-collide"
	var balls := levels.map(func(level: Dictionary) -> Node: return build(level, scripted))
	var paths := levels.map(func(level: Dictionary) -> Array: return [level.ball.center])
	for step in steps:
		if scripted:
			for index in balls.size():
				move(balls[index], levels[index])
		await physics_frame
		for index in balls.size():
			var at: Variant = balls[index].position
			paths[index].append([at.x, at.y] if at is Vector2 else [at.x, at.y, at.z])
	for ball: Node in balls:
		ball.get_parent().free()
	return paths


func move(ball: CharacterBody2D, level: Dictionary) -> void:
	ball.velocity += vector(level.gravity) * level.dt
	var collision := ball.move_and_collide(ball.velocity * level.dt)
	if collision:
		ball.velocity = ball.velocity.bounce(collision.get_normal()) * level.ball.restitution


func vector(parts: Array) -> Variant:
	if parts.size() == 2:
		return Vector2(parts[0], parts[1])
	return Vector3(parts[0], parts[1], parts[2])


# Adds a level's world to the tree, and returns its ball.
func build(level: Dictionary, scripted: bool) -> Node:
	var flat: bool = level.gravity.size() == 2
	var world := SubViewport.new()
	world.own_world_3d = true
	root.add_child(world)
	var gravity: Variant = vector(level.gravity)
	var server: Object = PhysicsServer2D if flat else PhysicsServer3D
	var space: RID = world.find_world_2d().space if flat else world.find_world_3d().space
	# The two servers number these parameters alike.
	server.area_set_param(space, PhysicsServer2D.AREA_PARAM_GRAVITY, gravity.length())
	server.area_set_param(space, PhysicsServer2D.AREA_PARAM_GRAVITY_VECTOR, gravity.normalized())
	for collider: Dictionary in level.colliders:
		world.add_child(shaped(StaticBody2D.new() if flat else StaticBody3D.new(), collider))
	var ball := shaped(character(level) if scripted else rigid_body(level, flat), level.ball)
	world.add_child(ball)
	return ball


func character(level: Dictionary) -> Node:
	var body := CharacterBody2D.new()
	body.velocity = vector(level.velocity)
	return body


func rigid_body(level: Dictionary, flat: bool) -> Node:
	var body: Node = RigidBody2D.new() if flat else RigidBody3D.new()
	body.linear_velocity = vector(level.velocity)
	body.angular_velocity = level.spin if flat else Vector3(0, 0, level.spin)
	body.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	body.linear_damp = level.damping
	body.angular_damp = level.angularDamping
	body.lock_rotation = level.fixedRotation
	return body


func shaped(body: Node, collider: Dictionary) -> Node:
	var flat := body is Node2D
	var holder: Node = CollisionShape2D.new() if flat else CollisionShape3D.new()
	holder.shape = shape_2d(collider) if flat else shape_3d(collider)
	body.add_child(holder)
	body.position = vector(collider.center)
	# Godot's capsules stand along y.
	var angle: float = collider.angle + (PI / 2 if collider.shape == "capsule" else 0.0)
	body.rotation = angle if flat else Vector3(0, 0, angle)
	if not body is CharacterBody2D:
		body.physics_material_override = PhysicsMaterial.new()
		body.physics_material_override.bounce = collider.restitution
		body.physics_material_override.friction = collider.friction
	return body


func shape_2d(collider: Dictionary) -> Shape2D:
	var size: Array = collider.size
	match collider.shape:
		"box":
			return sized(RectangleShape2D.new(), size)
		"polygon":
			var polygon := ConvexPolygonShape2D.new()
			polygon.points = range(0, size.size(), 2).map(
				func(at: int) -> Vector2: return Vector2(size[at], size[at + 1])
			)
			return polygon
		"plane":
			var plane := WorldBoundaryShape2D.new()
			plane.normal = Vector2(0, 1)
			return plane
	return rounded(CircleShape2D.new() if size.size() == 1 else CapsuleShape2D.new(), size)


func shape_3d(collider: Dictionary) -> Shape3D:
	var size: Array = collider.size
	match collider.shape:
		"box":
			return sized(BoxShape3D.new(), size)
		"plane":
			return WorldBoundaryShape3D.new()
	return rounded(SphereShape3D.new() if size.size() == 1 else CapsuleShape3D.new(), size)


func sized(box: Resource, half_extents: Array) -> Resource:
	box.size = 2 * vector(half_extents)
	return box


# A ball by its radius, or a capsule by its half length and its radius.
func rounded(shape: Resource, size: Array) -> Resource:
	shape.radius = size[-1]
	if size.size() == 2:
		shape.height = 2 * (size[0] + size[1])
	return shape
