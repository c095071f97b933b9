# Pull the ball back and let go. The guide needs only the velocity that the ball will get.
extends Node2D

const POWER := 8.0
const LONGEST_PULL := 130.0

var _is_pulling := false

@onready var _ball: RigidBody2D = $Ball
@onready var _guide: AimGuide2D = $Guide
@onready var _home := _ball.position


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed:
			_load()
		elif _is_pulling:
			_launch()
		_is_pulling = event.pressed
	if event is InputEventMouse and _is_pulling:
		var pull: Vector2 = (event.position - _home).limit_length(LONGEST_PULL)
		_ball.position = _home + pull
		_guide.velocity = -pull * POWER
		$Band.points = PackedVector2Array([_home, _ball.position])
	if event.is_action_pressed("ui_accept"):
		aim_at_target()
	elif event.is_action_released("ui_accept"):
		_launch()


func aim_at_target() -> void:
	_load()
	var launches := _guide.aim_at($Target)
	_guide.visible = not launches.is_empty()
	if _guide.visible:
		_guide.velocity = launches[0]


func _load() -> void:
	_ball.freeze = true
	_ball.position = _home
	_ball.angular_velocity = 0.0
	_ball.reset_physics_interpolation()
	_guide.show()


func _launch() -> void:
	_ball.freeze = false
	_ball.linear_velocity = _guide.velocity
	_guide.hide()
	$Band.clear_points()
