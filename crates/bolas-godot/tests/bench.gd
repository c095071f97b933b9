# Times the nodes beside the library alone, and beside Godot's own nodes. Peers take turns, and each
# figure is the least of several rounds.
extends "suite.gd"

const Figure := preload("figure.gd")
const ROUNDS := 5
const FRAMES := 240

var _started := 0
var _spent := 0


# A modifier that only reads the clock.
class Mark:
	extends SkeletonModifier3D
	var note: Callable

	func _process_modification_with_delta(_delta: float) -> void:
		note.call()


func _start() -> void:
	_started = Time.get_ticks_usec()


func _stop() -> void:
	_spent += Time.get_ticks_usec() - _started


# The microseconds that 100 swinging ropes take in the handlers of a signal.
func time_ropes(timed: Signal, flags: int) -> float:
	ground()
	await ticks(2)
	timed.connect(_start, flags)
	for index in 100:
		var end: Node = make("Marker", {position = at(2, 2.5, 0.2 * index)})
		var own: Node = make(
			"Rope", {position = at(0, 2.5, 0.2 * index), end_node = end.get_path()}
		)
		own.get_points()
		own.end_node = NodePath()
	timed.connect(_stop, flags)
	await ticks(2)
	_spent = 0
	await ticks(FRAMES)
	timed.disconnect(_start)
	timed.disconnect(_stop)
	clear()
	return float(_spent) / FRAMES


func test_ropes() -> void:
	var has_window := DisplayServer.get_name() != "headless"
	var least := [INF, INF]
	for lap in ROUNDS:
		var printed := []
		OS.execute(OS.get_environment("BOLAS_PLAIN_ROPES"), [], printed)
		least[0] = minf(least[0], printed[0].split_floats(" ")[int(has_window)])
		if has_window:
			least[1] = minf(least[1], await time_ropes(RenderingServer.frame_pre_draw, 0))
		else:
			least[1] = minf(least[1], await time_ropes(get_tree().physics_frame, CONNECT_DEFERRED))
	var job := "tubes" if has_window else "a step"
	var figures := [job, least[0], least[1], 100 * (least[1] / least[0] - 1)]
	print("100 ropes, %s: library %.0f us, nodes %.0f us, %.0f%% more" % figures)
	check(least[0] > 0, "nothing was timed")


func add_spring_bones(skeleton: Skeleton3D, strands: int) -> void:
	var springs := SpringBoneSimulator3D.new()
	skeleton.add_child(springs)
	springs.setting_count = strands
	for strand in strands:
		springs.set_root_bone_name(strand, "Hair%d" % strand)
		springs.set_end_bone_name(strand, "Strand%d_4" % strand)
		springs.set_extend_end_bone(strand, true)
		springs.set_end_bone_length(strand, 0.06)
	for drop: float in [0.0, 0.3]:
		var collider := SpringBoneCollisionSphere3D.new()
		springs.add_child(collider)
		collider.bone_name = "Head"
		collider.position_offset = Vector3.DOWN * drop


func add_chains(skeleton: Skeleton3D, _strands: int) -> void:
	var settings := BoneChainSettings.new()
	settings.preset = BoneChainSettings.HAIR
	make("BoneChainSimulator", {root_bones = ["Hair*"], settings = settings}, skeleton)
	for drop: float in [0.0, 0.3]:
		make("BoneCollider", {bone = "Head", offset = Vector3.DOWN * drop}, skeleton)


func time_hair(add: Callable, strands: int) -> float:
	var skeleton := Figure.with_hair(strands)
	add_child(skeleton)
	for note: Callable in [_start, _stop]:
		var mark := Mark.new()
		mark.note = note
		skeleton.add_child(mark)
		if note == _start:
			add.call(skeleton, strands)
	for frame in FRAMES + 10:
		skeleton.transform = Figure.running(frame / 60.0)
		_spent = _spent if frame > 10 else 0
		await get_tree().process_frame
	clear()
	return float(_spent) / FRAMES


func test_hair() -> void:
	for strands: int in [8, 40, 200]:
		var least := [INF, INF]
		for lap in ROUNDS:
			least[0] = minf(least[0], await time_hair(add_spring_bones, strands))
			least[1] = minf(least[1], await time_hair(add_chains, strands))
		var figures := [strands, least[0], least[1], least[1] / least[0]]
		print("%d strands: spring bones %.0f us, chains %.0f us, %.2f times" % figures)
		check(least[0] > 0, "nothing was timed")


# The microseconds of a whole frame, and the mean stretch, of a cape on a runner. With a precision
# it is a SoftBody3D, with 0 it is a Cloth3D, and with -1 there is no cape.
func time_cape(precision: int) -> Vector2:
	var mesh := Figure.sheet(0.6, 1.1, Vector2i(10, 18))
	var rest: PackedVector3Array = mesh.get_mesh_arrays()[Mesh.ARRAY_VERTEX]
	var wearer: Node3D = make("Node")
	var cape: Node3D
	if precision == 0:
		cape = make("Cloth", {mesh = mesh, preset = Cloth3D.CAPE}, wearer)
	elif precision > 0:
		cape = make("SoftBody", {mesh = mesh, simulation_precision = precision}, wearer)
		cape.linear_stiffness = 1.0
		await ticks(1)
		for index in rest.size():
			if rest[index].y > -1e-3:
				cape.set_point_pinned(index, true, wearer.get_path())
	await ticks(2)
	var stretch := 0.0
	_spent = 0
	for frame in FRAMES:
		_start()
		wearer.transform = Figure.running(frame / 60.0)
		await ticks(1)
		_stop()
		if precision == 0:
			stretch += Figure.stretch(mesh, cape.get_points())
		elif precision > 0:
			stretch += Figure.stretch(mesh, range(rest.size()).map(cape.get_point_transform))
	clear()
	return Vector2(_spent, stretch) / FRAMES


func test_cape() -> void:
	var results := {}
	for lap in ROUNDS:
		for precision: int in [-1, 0, 5, 10, 20, 40, 100]:
			var result := await time_cape(precision)
			results[precision] = result.min(results.get(precision, result))
	for precision: int in results.keys().slice(1):
		var name := "SoftBody3D at precision %d" % precision if precision else "Cloth3D"
		var figures := [name, results[precision].x - results[-1].x, 100 * results[precision].y]
		print("a cape, %s: %.0f us, %.2f%% stretch" % figures)
	check(results[0].x > 0, "nothing was timed")
