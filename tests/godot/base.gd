extends SceneTree
## What the tests share. Each gives its own run().


func _initialize() -> void:
	await process_frame
	await call("run")
	print("passed")
	quit()


func check(holds: bool, what: String) -> void:
	if not holds:
		push_error("It is not so that " + what)


func open(source: String) -> VistaWorld3D:
	var world := VistaWorld3D.new()
	world.source = source
	root.add_child(world)
	return world


func settle(world: VistaWorld3D, frames: int = 30) -> void:
	for frame: int in frames:
		await process_frame
		world.wait_for_loads()


func add_camera(eye: Vector3, target: Vector3) -> Camera3D:
	var camera := Camera3D.new()
	camera.fov = 60
	root.add_child(camera)
	camera.look_at_from_position(eye, target)
	return camera
