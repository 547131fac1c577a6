extends RefCounted
## The objects that main.c wrote, shown by Godot's own means.

const FLOATS := 12

var meshes: Array[Mesh] = []
var ends: Array[float] = []  # the distance at which each level ends
var rows: PackedFloat32Array  # as a MultiMesh's buffer


func _init(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.READ)
	var material := StandardMaterial3D.new()
	for level: int in file.get_32():
		ends.append(file.get_float())
		var tool := SurfaceTool.new()
		tool.begin(Mesh.PRIMITIVE_TRIANGLES)
		for corner: Vector3 in file.get_buffer(12 * file.get_32()).to_vector3_array():
			tool.add_vertex(corner)
		tool.generate_normals()
		tool.index()
		tool.set_material(material)
		meshes.append(tool.commit())
	rows = file.get_buffer(4 * FLOATS * file.get_32()).to_float32_array()


func place_at(at: int) -> Vector3:
	return Vector3(rows[at + 3], rows[at + 7], rows[at + 11])


func column_at(at: int) -> Vector3:
	return Vector3(rows[at], rows[at + 4], rows[at + 8])


func give_range(node: GeometryInstance3D, level: int, slack: float) -> void:
	node.visibility_range_begin = ends[level - 1] + slack if level > 0 else 0.0
	node.visibility_range_end = ends[level] + slack


func as_nodes() -> Node3D:
	var all := Node3D.new()
	for at: int in range(0, rows.size(), FLOATS):
		var pose := Transform3D(column_at(at), column_at(at + 1), column_at(at + 2), place_at(at))
		for level: int in meshes.size():
			var node := MeshInstance3D.new()
			node.mesh = meshes[level]
			node.transform = pose
			give_range(node, level, 0)
			all.add_child(node)
	return all


## A chunk changes level by the distance to its middle. For the same picture no object may be coarser
## than its own distance allows, so each range is longer by half of the chunk's diagonal.
func as_chunks(side: float) -> Node3D:
	var chunks: Dictionary[Vector3, PackedFloat32Array] = {}
	for at: int in range(0, rows.size(), FLOATS):
		var key := (place_at(at) * Vector3(1, 0, 1) / side).floor()
		if not chunks.has(key):
			chunks[key] = PackedFloat32Array()
		chunks[key].append_array(rows.slice(at, at + FLOATS))
	var all := Node3D.new()
	for buffer: PackedFloat32Array in chunks.values():
		for level: int in meshes.size():
			var node := MultiMeshInstance3D.new()
			node.multimesh = MultiMesh.new()
			node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
			node.multimesh.mesh = meshes[level]
			node.multimesh.instance_count = floori(buffer.size() / float(FLOATS))
			node.multimesh.buffer = buffer
			give_range(node, level, side / sqrt(2))
			all.add_child(node)
	return all
