extends "base.gd"
## All of the add-on's memory is Godot's, so Godot's count shows a leak in either.


func run() -> void:
	var bytes := 0
	var objects := 0.0
	add_camera(Vector3(0, 26, 32), Vector3(0, 10, 0))
	add_body(Vector3(0, 30, 0))
	for turn: int in 100:
		var world := open("res://hamlet.vista" if turn % 2 else "res://scene/scene.vista")
		world.debug_overlay = turn % 3 == 0
		await settle(world, 25)
		check(world.get_stat("colliders") > 0 and world.reload(), "it loads and reloads")
		await settle(world, 6)
		world.free()
		await process_frame
		if turn == 9:
			bytes = OS.get_static_memory_usage()
			objects = Performance.get_monitor(Performance.OBJECT_COUNT)
	check(OS.get_static_memory_usage() - bytes < 900, "%d bytes leak" % (OS.get_static_memory_usage() - bytes))
	check(Performance.get_monitor(Performance.OBJECT_COUNT) == objects, "no object leaks")
