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
	var shown: Array = nodes.a.get_children().map(func(n: Node3D) -> bool: return n.visible)
	check(shown == [false, false, true, false], "only level 2 shows")
	animate()
	switch_levels_of("res://fir.glb")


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
	var reader: GLTFDocumentExtension = preload("res://addons/vistalod/gltf_levels.gd").new()
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	GLTFDocument.register_gltf_document_extension(reader)
	document.append_from_file(path, state)
	var node := VistaLod3D.new()
	node.category = "props"
	node.add_child(document.generate_scene(state))
	GLTFDocument.unregister_gltf_document_extension(reader)
	var meshes := node.find_children("*", "MeshInstance3D", true, false)
	var is_shown := func(mesh: MeshInstance3D) -> bool: return mesh.visible
	check(meshes.filter(is_shown).size() == 1, "the levels are hidden at first")
	root.add_child(node)
	var seen := {}
	for distance: float in [9, 50, 100, 600]:
		VistaLod.set_viewer(Vector3(distance, 0, 0))
		VistaLod.update(0.01)
		check(meshes.filter(is_shown).size() == 1, "one shows at %d m" % distance)
		seen[meshes.filter(is_shown)[0]] = true
	check(seen.size() == meshes.size() and seen.size() > 2, "each has its turn")
	check(node.get_state().impostor and node.explain() != "", "the last is the impostor")
