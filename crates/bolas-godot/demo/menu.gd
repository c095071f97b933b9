# A row of buttons that switch between the demos.
extends HBoxContainer


func _ready() -> void:
	for demo: String in ["slingshot", "bridge", "cape"]:
		var button := Button.new()
		button.text = demo.capitalize()
		button.focus_mode = Control.FOCUS_NONE
		button.pressed.connect(get_tree().change_scene_to_file.bind("res://%s.tscn" % demo))
		add_child(button)
		move_child(button, -2)
