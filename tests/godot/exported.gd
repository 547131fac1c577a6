extends Node
## The main scene of a game that is exported.


func _ready() -> void:
	var world := VistaWorld3D.new()
	world.source = "res://hamlet.vista"
	add_child(world)
	add_child(Camera3D.new())
	await world.loaded
	var has_save := world.load_edits("res://game.save")
	if has_save and world.ground_under(Vector3.ZERO).has("id") and OS.has_feature("template_release"):
		print("passed")
	get_tree().quit()
