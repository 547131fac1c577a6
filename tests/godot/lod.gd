extends "base.gd"
## Runs the LOD scenarios with nodes. Each needs a new service, and so a run of its own.

var nodes := {}


func run() -> void:
	VistaLod.automatic = false
	if not OS.get_cmdline_user_args().is_empty():
		play(OS.get_cmdline_user_args()[0])
		return
	VistaLod.configure({"metric": "distance"})
	add({"id": "a", "position": [90, 0, 0], "radius": 4, "levels": 4, "category": "props"})
	VistaLod.update(0.01)
	check(drawn(nodes.a) == [nodes.a.get_child(2)], "only level 2 shows")
	await follow_cameras()
	keep_visible()
	animate()
	switch_levels_of("res://fir.glb")
	read_skinned()


## The meshes that the RenderingServer would draw.
func drawn(node: Node3D) -> Array:
	var meshes := node.find_children("*", "MeshInstance3D", true, false)
	for mesh: MeshInstance3D in meshes:
		mesh.mesh = mesh.mesh if mesh.mesh else BoxMesh.new()
		mesh.custom_aabb = AABB(Vector3.ZERO, Vector3.ONE)
	var ids := RenderingServer.instances_cull_aabb(AABB(Vector3.ONE * -1e4, Vector3.ONE * 2e4), root.world_3d.scenario)
	return meshes.filter(func(mesh: Node) -> bool: return ids.has(mesh.get_instance_id()))


func look_from(distance: float) -> void:
	VistaLod.set_viewer(Vector3(distance, 0, 0))
	VistaLod.update(0.01)


func follow_cameras() -> void:
	var views: Array[SubViewport] = [SubViewport.new(), SubViewport.new()]
	VistaLod.automatic = true
	for x: int in [3000, 6000]:
		add({"id": str(x), "position": [x, 0, 0], "radius": 4, "levels": 4, "category": "props"})
	await create_timer(0.1).timeout
	check(nodes["3000"].get_state().is_empty(), "with no camera nothing is decided")
	for i: int in 2:
		root.add_child(views[i])
		add_camera(Vector3(3000 * (i + 1), 0, 5), Vector3.ZERO, views[i]).add_to_group("vistalod_cameras")
	await create_timer(0.1).timeout
	for x: String in ["3000", "6000"]:
		check(nodes[x].get_state().get("distance") == 5, "each is measured from its nearest camera")
	VistaLod.automatic = false
	for view: SubViewport in views:
		view.free()
	await create_timer(0.1).timeout


func keep_visible() -> void:
	var part: Node3D = nodes.a.get_child(0)
	part.visible = false
	check(drawn(nodes.a).is_empty(), "a part's levels hide with it")
	nodes.a.rescan()
	for distance: float in [90, 0]:
		look_from(distance)
		check(not part.visible and drawn(nodes.a).is_empty(), "it stays hidden")
	part.visible = true
	check(drawn(nodes.a) == [nodes.a.get_child(2)], "it comes back at its level")
	look_from(90)
	check(drawn(nodes.a) == [part], "and at level 0")


func read_gltf(read: Callable) -> Node:
	var reader: GLTFDocumentExtension = preload("res://addons/vistalod/gltf_levels.gd").new()
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	GLTFDocument.register_gltf_document_extension(reader)
	read.call(document, state)
	var scene := document.generate_scene(state)
	GLTFDocument.unregister_gltf_document_extension(reader)
	return scene


## Godot reports an error for a node that has a skin and is in no scene.
func read_skinned() -> void:
	var zeros := PackedByteArray()
	zeros.resize(48)
	var json := {
		"asset": {"version": "2.0"},
		"scene": 0,
		"scenes": [{"nodes": [0, 1]}],
		"nodes": [{"name": "Bone"}, {"mesh": 0, "skin": 0, "extensions": {"MSFT_lod": {"ids": [2]}}}, {"mesh": 0, "skin": 0}],
		"skins": [{"joints": [0]}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 48}],
		"buffers": [{"byteLength": 48, "uri": "data:application/octet-stream;base64," + Marshalls.raw_to_base64(zeros)}]
	}
	var bytes := JSON.stringify(json).to_utf8_buffer()
	var scene := read_gltf(func(document: GLTFDocument, state: GLTFState) -> void: document.append_from_buffer(bytes, "", state))
	check(scene.find_children("*", "MeshInstance3D", true, false).size() == 2, "a skinned mesh has its level")
	scene.free()


func point(p: Array) -> Vector3:
	return Vector3(p[0], p[1], p[2])


func add(def: Dictionary) -> void:
	var node := VistaLod3D.new()
	node.lod_name = def.id
	node.position = point(def.position)
	for key: String in ["category", "kind", "radius", "count", "model"]:
		if def.get(key) != null:
			node.set(key, def[key])
	for tag: String in def.get("tags", []):
		node.add_to_group(tag)
	var levels: int = def.get("levels", 1)
	for level: int in levels + int(def.get("impostor", false)):
		var mesh := MeshInstance3D.new()
		mesh.name = "Thing_LOD%d" % level if level < levels else "Impostor"
		node.add_child(mesh)
	root.add_child(node)
	nodes[def.id] = node


func compare(wanted: Dictionary) -> void:
	for id: String in wanted.states:
		var state: Dictionary = nodes[id].get_state()
		for key: String in ["level", "visible", "shadows", "impostor", "updateEvery", "reason"]:
			check(state[key.to_snake_case()] == wanted.states[id][key], id + " has its " + key)


func play(path: String) -> void:
	var scenario: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	var answers := FileAccess.open(path.replace(".json", ".expected.jsonl"), FileAccess.READ)
	scenario.config.passports = scenario.models
	VistaLod.configure(scenario.config, scenario.mods)
	for step: Dictionary in scenario.steps:
		var verb: String = step.keys()[0]
		var value: Variant = step[verb]
		match verb:
			"addGroup":
				add(value)
			"moveGroup":
				nodes[value.id].position = point(value.position)
				nodes[value.id].force_update_transform()
			"removeGroup":
				nodes[value].free()
			"force":
				nodes[value.id].forced_level = {null: -1, "off": -2}.get(value.level, value.level)
			"setViewer":
				VistaLod.set_viewer(point(value))
			"refresh":
				VistaLod.refresh()
			"update":
				VistaLod.update(0)
				compare(JSON.parse_string(answers.get_line()))
			_:
				VistaLod.call(verb.to_snake_case(), "" if value == null else value)


func animate() -> void:
	look_from(0)
	var node := VistaLod3D.new()
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("sway", Animation.new())
	node.add_child(player)
	node.category = "props"
	root.add_child(node)
	player.play("sway")
	VistaLod.update(0.25)
	VistaLod.update(0.25)
	check(player.current_animation_position == 0.5, "the animation is advanced")


## Of a file that `vistalod lod` made, one mesh shows at a time: the levels, and then the impostor.
func switch_levels_of(path: String) -> void:
	var node := VistaLod3D.new()
	node.category = "props"
	node.add_child(read_gltf(func(document: GLTFDocument, state: GLTFState) -> void: document.append_from_file(path, state)))
	var meshes := node.find_children("*", "MeshInstance3D", true, false)
	var is_shown := func(mesh: MeshInstance3D) -> bool: return mesh.visible
	check(meshes.filter(is_shown).size() == 1, "the levels are hidden at first")
	root.add_child(node)
	meshes[0].position.y += 1
	check(meshes[1].global_transform == meshes[0].global_transform, "a level moves with its part")
	var seen := {}
	for distance: float in [9, 50, 100, 600]:
		look_from(distance)
		check(drawn(node).size() == 1, "one shows at %d m" % distance)
		seen[drawn(node)[0]] = true
	check(seen.size() == meshes.size() and seen.size() > 2, "each has its turn")
	check(node.get_state().impostor and node.explain() != "", "the last is the impostor")
