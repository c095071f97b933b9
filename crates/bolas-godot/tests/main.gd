# Runs every `test_` method of the suites that are named after `--`.
extends SceneTree

const Suite := preload("suite.gd")


func _initialize() -> void:
	var errors := Suite.Errors.new()
	OS.add_logger(errors)
	var failed := 0
	var passed := 0
	for file: String in OS.get_cmdline_user_args():
		var script: GDScript = load("res://tests/%s.gd" % file.get_slice(":", 0))
		for method: Dictionary in script.get_script_method_list():
			var name: String = method.name
			if not name.begins_with("test_") or ":" in file and file.get_slice(":", 1) not in name:
				continue
			await physics_frame
			var suite: Suite = script.new()
			suite.errors = errors
			root.add_child(suite)
			await suite.call(name)
			await physics_frame
			var problems := suite.problems
			if suite.checks == 0:
				problems.append("it checked nothing")
			suite.free()
			problems.append_array(errors.take())
			print("%s %s" % ["ok    " if problems.is_empty() else "FAILED", name])
			for problem in problems.slice(0, 8):
				print("       ", problem)
			passed += int(problems.is_empty())
			failed += int(not problems.is_empty())
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passed, failed])
	quit(int(failed > 0 or passed == 0))
