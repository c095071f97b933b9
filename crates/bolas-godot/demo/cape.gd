# Moves the runner round a circle. The cape, the hair and the tail need no code.
extends Node3D

const SPEED := 3.5
const RADIUS := 3.0

var _angle := 0.0


func _physics_process(delta: float) -> void:
	_angle += SPEED / RADIUS * delta * minf(1.0, _angle + 0.1)
	var runner: Node3D = $Runner
	runner.position = Vector3(-cos(_angle), 0, sin(_angle)) * RADIUS
	runner.rotation.y = _angle
	$Camera.look_at(runner.position + Vector3.UP)
