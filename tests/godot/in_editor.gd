@tool
extends EditorPlugin
## A plugin that tries the add-on in the editor, and then ends it.


func _enter_tree() -> void:
	await wait_for(func() -> bool: return ResourceLoader.exists("res://fir.glb"), "the import ends")
	await get_tree().create_timer(1).timeout
	await try_world()
	try_levels()
	print("passed")
	get_tree().quit()


func wait_for(holds: Callable, what: String) -> void:
	var end := Time.get_ticks_msec() + 60000
	while not holds.call() and Time.get_ticks_msec() < end:
		await get_tree().process_frame
	if not holds.call():
		push_error("It is not so that " + what)


func try_world() -> void:
	var world := VistaWorld3D.new()
	add_child(world)
	DirAccess.remove_absolute("res://live.vista")
	world.source = "res://live.vista"
	await wait_for(func() -> bool: return "live.vista" in world.get_last_error(), "it warns")
	DirAccess.copy_absolute("res://hamlet.vista", "res://live.vista")
	await wait_for(func() -> bool: return world.get_progress() == 1, "it follows the editor's camera")
	preload("res://addons/vistalod/anchor_button.gd").anchor_on_ground(world)
	await wait_for(func() -> bool: return absf(world.anchor[1] - 100) < 1, "the ground comes to the node")
	DirAccess.copy_absolute("res://scene/scene.vista", "res://next")
	DirAccess.rename_absolute("res://next", "res://live.vista")
	await wait_for(func() -> bool: return world.get_credits() != "Generated", "it follows a rebake")
	world.free()
	DirAccess.remove_absolute("res://live.vista")


func try_levels() -> void:
	var model := (load("res://fir.glb") as PackedScene).instantiate()
	if model.find_children("*", "MeshInstance3D").size() < 3:
		push_error("The import has left out the levels")
	model.free()
