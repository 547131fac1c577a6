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


func add_camera(eye: Vector3, target: Vector3, parent: Node = root) -> Camera3D:
	var camera := Camera3D.new()
	camera.fov = 60
	parent.add_child(camera)
	camera.look_at_from_position(eye, target)
	return camera


func add_body(at: Vector3, parent: Node = root) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	body.add_child(shape)
	body.add_to_group("vistalod_bodies")
	body.position = at
	parent.add_child(body)
	return body


## Runs something that must fail, without Godot's report of it.
func quietly(action: Callable) -> void:
	Engine.print_error_messages = false
	await action.call()
	Engine.print_error_messages = true
