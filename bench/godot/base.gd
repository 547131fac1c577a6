extends SceneTree
## What the benchmark's scripts share: a full HD view, and ways to measure.

const TASKS := "/proc/self/task/"

var first_tasks := DirAccess.get_directories_at(TASKS)
var camera := Camera3D.new()
var view := SubViewport.new()


func _initialize() -> void:
	view.size = Vector2i(1920, 1080)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	camera.fov = 60
	camera.far = 30000
	view.add_child(camera)
	root.add_child(view)
	await process_frame
	var figures: Dictionary = await call("run", OS.get_cmdline_user_args())
	var file := FileAccess.open("res://../peer.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(figures))
	file.close()
	quit()


func open(source: String, configuration: Dictionary) -> VistaWorld3D:
	var world := VistaWorld3D.new()
	world.source = source
	world.configuration = configuration
	view.add_child(world)
	return world


func word_of(path: String, index: int) -> String:
	return FileAccess.open(path, FileAccess.READ).get_line().get_slice(" ", index)


## Of Godot's threads and ours. The driver's own were there at the start, and stand for the GPU.
func processor_seconds() -> float:
	OS.delay_usec(1)  # the kernel adds up a thread's time when it sleeps
	var sum := 0.0
	for task: String in DirAccess.get_directories_at(TASKS):
		var is_worker := word_of(TASKS + task + "/comm", 0) == "WorkerThread"
		if task.to_int() == OS.get_process_id() or is_worker or task not in first_tasks:
			sum += word_of(TASKS + task + "/schedstat", 0).to_float() * 1e-9
	return sum


func resident_bytes() -> int:
	return word_of("/proc/self/statm", 1).to_int() * 4096
