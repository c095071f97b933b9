# A grappling hook is a rope from the player, whose end is put where a ray hits.
extends Node2D

const REEL_SPEED := 160.0
const SHORTEST := 120.0

var _hook: Rope2D

@onready var _player: RigidBody2D = $Player


func _physics_process(_delta: float) -> void:
	_player.apply_central_force(Vector2(Input.get_axis("ui_left", "ui_right") * 60_000.0, 0))
	if _player.position.y > 1200:
		get_tree().reload_current_scene()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if is_instance_valid(_hook):
			_hook.queue_free()
		if event.pressed:
			_fire(event.position)
	elif event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		for rope: Rope2D in find_children("*", "Rope2D", true, false):
			rope.cut_across(event.position - event.relative, event.position)


func _fire(toward: Vector2) -> void:
	var from := _player.global_position
	var ray := PhysicsRayQueryParameters2D.create(from, from + from.direction_to(toward) * 900)
	ray.exclude = [_player.get_rid()]
	var hit := get_world_2d().direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return
	_hook = Rope2D.new()
	_hook.radius = 2.0
	_hook.end_node = hit.collider.get_path()
	_hook.end_offset = hit.collider.to_local(hit.position)
	_player.add_child(_hook)
	_hook.reel(SHORTEST, REEL_SPEED)
