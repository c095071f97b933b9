# What the tests share. Most of them run in 2D and in 3D, with lengths in metres and y up.
extends Node

const PIXELS := 100.0

var errors: Errors
var problems: PackedStringArray
var checks := 0
var flat := false
var random := RandomNumberGenerator.new()


class Errors:
	extends Logger
	var _seen: PackedStringArray

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		# Jolt warns of its job queue on a busy machine, with or without the add-on.
		if "job system" not in code:
			_seen.append(code + rationale)

	func take() -> PackedStringArray:
		var seen := _seen
		_seen = []
		return seen


func _init() -> void:
	flat = OS.get_environment("BOLAS_DIMENSION") == "2"
	random.seed = 1


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		problems.append(what)


func below(value: float, bound: float, what: String) -> void:
	check(value < bound, "%s is %f, and not under %f" % [what, value, bound])


func expect_error(words: String) -> void:
	var seen := errors.take()
	check(seen.size() == 1 and words in seen[0], "one error with %s, but got %s" % [words, seen])


func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


func metre() -> float:
	return PIXELS if flat else 1.0


func at(x: float, y: float, z := 0.0) -> Variant:
	if flat:
		return Vector2(x, -y) * PIXELS
	return Vector3(x, y, z)


func height(point: Variant) -> float:
	return -point.y / PIXELS if flat else point.y


func make(stem: String, properties := {}, parent: Node = self) -> Variant:
	var object: Object = ClassDB.instantiate(stem + ("2D" if flat else "3D"))
	for name: String in properties:
		object.set(name, properties[name])
	if object is Node and parent:
		parent.add_child(object)
	return object


func ball(radius: float) -> Resource:
	return make("CircleShape" if flat else "SphereShape", {radius = radius * metre()})


func box(width: float, tall: float) -> Resource:
	return make("RectangleShape" if flat else "BoxShape", {size = at(width, tall, 40).abs()})


func cube(side: float) -> Resource:
	return make("RectangleShape" if flat else "BoxShape", {size = at(side, side, side).abs()})


func turn(angle: float) -> Variant:
	if flat:
		return -angle
	return Vector3(0, 0, angle)


func surface(bounce: float, friction: float) -> PhysicsMaterial:
	var material := PhysicsMaterial.new()
	material.bounce = bounce
	material.friction = friction
	return material


func solid(stem: String, shape: Resource, properties := {}, parent: Node = self) -> Variant:
	var body: Node = make(stem, properties, null)
	make("CollisionShape", {shape = shape}, body)
	parent.add_child(body)
	return body


func ground(properties := {}) -> Node:
	return solid("StaticBody", box(60, 1), properties.merged({position = at(0, -0.5)}))


func length_of(points: Variant) -> float:
	var total := 0.0
	for index: int in points.size() - 1:
		total += points[index].distance_to(points[index + 1])
	return total


func clear() -> void:
	for child in get_children():
		child.free()
