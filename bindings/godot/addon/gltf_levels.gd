@tool
extends GLTFDocumentExtension
## Brings a glTF file's levels and impostor into its scene, hidden, for a VistaLod3D to find.
##
## They are MSFT_lod nodes or meshes named gf_lod.<mesh>.<k>, and the node Impostor. No scene of the
## file has them, so Godot would leave them out.

const MAX_LEVELS := 8
const MAX_DEPTH := 64


func _import_preflight(state: GLTFState, _extensions: PackedStringArray) -> Error:
	var json := state.json
	var nodes: Array = json.get("nodes", [])
	var meshes: Array = json.get("meshes", [])
	var count := nodes.size()
	var reached := {}
	for scene: Dictionary in json.get("scenes", []):
		var roots: Array = scene.get("nodes", [])
		_add_levels(roots, nodes, meshes, reached)
	_add_impostor(json, nodes, reached)
	if nodes.size() == count:
		return ERR_SKIP
	# Godot looks in the scene for each node that has a skin, and only the copies are there.
	for index: int in count:
		if not reached.has(float(index)):
			_node_at(nodes, index).erase("skin")
	state.json = json
	return OK


static func _node_at(nodes: Array, index: Variant) -> Dictionary:
	var at: int = index if index is float or index is int else -1
	return nodes[at] if at >= 0 and at < nodes.size() and nodes[at] is Dictionary else {}


## Gives each of these nodes, and all below them, its levels. They become its children, so that they
## move and hide with it. Those of a skinned mesh go beside it, since the skeleton moves them.
static func _add_levels(siblings: Array, nodes: Array, meshes: Array, reached: Dictionary) -> void:
	for index: float in siblings.duplicate():
		if reached.has(index):
			continue
		reached[index] = true
		var node := _node_at(nodes, index)
		var levels := _levels_of(node, nodes, meshes).slice(0, MAX_LEVELS - 1)
		if levels.is_empty():
			var children: Array = node.get("children", [])
			_add_levels(children, nodes, meshes, reached)
			continue
		var marks := {"vistalod_level": 0, "vistalod_levels": levels.size() + 1}
		var is_skinned := node.has("skin")
		if is_skinned:
			marks.vistalod_part = "part %d" % index
		_mark_all(index, nodes, marks, reached, MAX_DEPTH)
		var home: Array = siblings if is_skinned else node.get_or_add("children", [])
		for level: Dictionary in levels:
			marks.vistalod_level += 1
			var copy := _add_copy(level, nodes, marks, MAX_DEPTH)
			home.append(copy)
			if not is_skinned:
				_make_relative(_node_at(nodes, copy), _transform_of(node))


static func _numbers(node: Dictionary, key: String, otherwise: Array) -> PackedFloat64Array:
	var given: Array = node[key] if node.get(key) is Array else []
	return PackedFloat64Array(given if given.size() == otherwise.size() else otherwise)


static func _transform_of(node: Dictionary) -> Transform3D:
	var m := _numbers(node, "matrix", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])
	var t := _numbers(node, "translation", [m[12], m[13], m[14]])
	var r := _numbers(node, "rotation", [0, 0, 0, 1])
	var s := _numbers(node, "scale", [1, 1, 1])
	var basis := Basis(Vector3(m[0], m[1], m[2]), Vector3(m[4], m[5], m[6]), Vector3(m[8], m[9], m[10]))
	basis *= Basis(Quaternion(r[0], r[1], r[2], r[3]).normalized()) * Basis.from_scale(Vector3(s[0], s[1], s[2]))
	return Transform3D(basis, Vector3(t[0], t[1], t[2]))


## A level lies where it did, though it is now a child.
static func _make_relative(node: Dictionary, parent: Transform3D) -> void:
	var own := _transform_of(node)
	for key: String in ["matrix", "translation", "rotation", "scale"]:
		node.erase(key)
	if own == parent or parent.basis.determinant() == 0:
		return
	own = parent.affine_inverse() * own
	var matrix := []
	for column: Vector3 in [own.basis.x, own.basis.y, own.basis.z, own.origin]:
		matrix.append_array([column.x, column.y, column.z, float(matrix.size() == 12)])
	node.matrix = matrix


static func _levels_of(node: Dictionary, nodes: Array, meshes: Array) -> Array[Dictionary]:
	var levels: Array[Dictionary] = []
	var extensions: Dictionary = node.get("extensions", {})
	var lod: Dictionary = extensions.get("MSFT_lod", {})
	for id: Variant in lod.get("ids", []):
		levels.append(_node_at(nodes, id))
	if levels.is_empty() and node.has("mesh") and not node.has("children"):
		var own: int = node.mesh
		var mesh := _mesh_of_level(meshes, own, 1)
		while mesh >= 0:
			levels.append(node.merged({"mesh": mesh, "name": meshes[mesh].name}, true))
			mesh = _mesh_of_level(meshes, own, levels.size() + 1)
	return levels


## A level's mesh is named after its own mesh's name, or else its index.
static func _mesh_of_level(meshes: Array, own: int, level: int) -> int:
	for stem: Variant in [_node_at(meshes, own).get("name", own), own]:
		var wanted := "gf_lod.%s.%d" % [stem, level]
		for index: int in meshes.size():
			if _node_at(meshes, index).get("name") == wanted:
				return index
	return -1


static func _add_impostor(json: Dictionary, nodes: Array, reached: Dictionary) -> void:
	var scenes: Array = json.get("scenes", [])
	var roots: Array = _node_at(scenes, json.get("scene", 0)).get("nodes", [])
	for index: int in nodes.size():
		var node := _node_at(nodes, index)
		if node.get("name") == "Impostor" and not reached.has(float(index)):
			roots.append(_add_copy(node, nodes, {"vistalod_impostor": true}, MAX_DEPTH))
			return


## Godot keeps a node's extras as its metadata.
static func _mark(node: Dictionary, marks: Dictionary) -> void:
	var extras: Dictionary = node.extras if node.get("extras") is Dictionary else {}
	node.extras = extras.merged(marks, true)


static func _mark_all(index: Variant, nodes: Array, marks: Dictionary, reached: Dictionary, depth: int) -> void:
	var node := _node_at(nodes, index)
	reached[index] = true
	_mark(node, marks)
	for child: Variant in node.get("children", []) if depth > 0 else []:
		_mark_all(child, nodes, marks, reached, depth - 1)


## Several nodes may share a level, so each gets a copy. Returns its index.
static func _add_copy(original: Dictionary, nodes: Array, marks: Dictionary, depth: int) -> int:
	var node := original.duplicate(true)
	var children: Array = node.get("children", [])
	for at: int in children.size() if depth > 0 else 0:
		children[at] = _add_copy(_node_at(nodes, children[at]), nodes, marks, depth - 1)
	if node.has("mesh"):
		var extensions: Dictionary = node.get_or_add("extensions", {})
		extensions.KHR_node_visibility = {"visible": false}
	_mark(node, marks)
	nodes.append(node)
	return nodes.size() - 1
