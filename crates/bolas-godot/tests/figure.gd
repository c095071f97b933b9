# Builds skeletons for the tests and the benchmark.
extends RefCounted


static func add_bone(skeleton: Skeleton3D, name: String, parent: int, offset: Vector3) -> int:
	var bone := skeleton.add_bone(name)
	skeleton.set_bone_parent(bone, parent)
	skeleton.set_bone_rest(bone, Transform3D(Basis(), offset))
	skeleton.reset_bone_pose(bone)
	return bone


# Hips a metre up, a neck, and a tail of six bones that points backward.
static func with_tail() -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	var hips := add_bone(skeleton, "Hips", -1, Vector3.UP)
	add_bone(skeleton, "Neck", hips, Vector3(0, 0.5, 0))
	var last := hips
	for index in 6:
		last = add_bone(skeleton, "Tail%d" % index, last, Vector3(0, 0, -0.1))
	return skeleton


# A head with strands of six bones around its back.
static func with_hair(strands: int) -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	var head := add_bone(skeleton, "Head", -1, Vector3(0, 1.6, 0))
	for strand in strands:
		var outward := Vector3.RIGHT.rotated(Vector3.UP, PI * strand / strands)
		var last := add_bone(skeleton, "Hair%d" % strand, head, outward * 0.12)
		for index in 5:
			var offset := Vector3.DOWN * 0.06 + outward * 0.005
			last = add_bone(skeleton, "Strand%d_%d" % [strand, index], last, offset)
	return skeleton


# Where a runner is, who weaves at about 5 m/s.
static func running(time: float) -> Transform3D:
	var ease_in := minf(time, 1.0)
	var place := Vector3(0.8 * sin(2 * time), 0.04 * sin(18 * time), 5 * time) * ease_in
	return Transform3D(Basis(Vector3.UP, 0.6 * sin(3 * time) * ease_in), place)


# An upright sheet, whose top edge is at the origin.
static func sheet(width: float, length: float, cuts: Vector2i) -> PlaneMesh:
	var mesh := PlaneMesh.new()
	mesh.orientation = PlaneMesh.FACE_Z
	mesh.size = Vector2(width, length)
	mesh.subdivide_width = cuts.x
	mesh.subdivide_depth = cuts.y
	mesh.center_offset = Vector3(0, -length / 2, 0)
	return mesh


# The mean stretch of a sheet's columns, given its points.
static func stretch(mesh: PlaneMesh, points: PackedVector3Array) -> float:
	var across := mesh.subdivide_width + 2
	var total := 0.0
	for index in points.size() - across:
		total += points[index].distance_to(points[index + across])
	return total / across / mesh.size.y - 1
