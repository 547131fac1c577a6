extends "base.gd"
## Flies over a world in real time, and gives the add-on's time in each frame. The arguments are the
## world, and a file with the camera's position and direction for each frame.

const FRAME_MICROSECONDS := 16667


func run(arguments: PackedStringArray) -> Dictionary:
	var path := FileAccess.get_file_as_bytes(arguments[1]).to_vector3_array()
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-40, 30, 0)
	sun.shadow_enabled = true
	view.add_child(sun)
	camera.look_at_from_position(path[0], path[0] + path[1])
	if RenderingServer.get_rendering_device():  # that driver would take a second over each frame
		camera.cull_mask = 0
	var world := open(arguments[0], {})
	await world.loaded
	var start_seconds := Time.get_ticks_usec() * 1e-6
	var times := PackedFloat64Array()
	var least := 1.0
	for at: int in range(-120, path.size(), 2):
		var due := Time.get_ticks_usec() + FRAME_MICROSECONDS
		var eye := path[maxi(at, 0)]
		camera.look_at_from_position(eye, eye + path[maxi(at, 0) + 1])
		await RenderingServer.frame_post_draw
		if at >= 0:
			times.append(world.get_stat("frame_usec") / 1000.0)
			least = minf(least, world.get_progress())
		OS.delay_usec(maxi(due - Time.get_ticks_usec(), 0))
	return {"ms": times, "leastProgress": least, "startSeconds": start_seconds}
