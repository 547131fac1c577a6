extends "base.gd"
## Plays the demo with its keys.


func run() -> void:
	var island: Node3D = (load("res://island.tscn") as PackedScene).instantiate()
	root.add_child(island)
	var world: VistaWorld3D = island.get_node("World")
	await world.loaded
	for key: Key in [KEY_1, KEY_2, KEY_3]:
		press(key, true)
		press(key, false)
		await settle(world, 60)
		var body: Node3D = island.get("current")
		var start := body.transform
		press(KEY_W, true)
		await settle(world, 180)
		press(KEY_W, false)
		var ground: Vector3 = world.ground_under(body.position).position
		check((start.inverse() * body.position).z < -10, "%s goes forward" % body.name)
		check(body.position.y > ground.y - 0.1, "%s stays above the ground" % body.name)
	island.free()


func press(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
