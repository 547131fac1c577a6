extends "base.gd"
## One contender shows the objects, while a walker crosses the middle and looks from side to side.
## The arguments are "empty"; "ours", a world and its settings; "nodes" and a file of objects; or
## "chunks", that file and their side in metres.

const Objects := preload("objects.gd")
const FADE_FRAMES := 18
const SPEED := 5.0

var middle := 0.0
# A frame takes long where the driver works out vertices.
var frames := 600 if RenderingServer.get_rendering_device() == null else 90


func run(arguments: PackedStringArray) -> Dictionary:
	middle = arguments[1].to_float()
	stand_at(0)
	if arguments[0] == "ours":
		var settings: Dictionary = JSON.parse_string(arguments[3])
		await open(arguments[2], settings).loaded
		for frame: int in FADE_FRAMES:
			await process_frame
	elif arguments[0] == "nodes":
		view.add_child(Objects.new(arguments[2]).as_nodes())
	elif arguments[0] == "chunks":
		view.add_child(Objects.new(arguments[2]).as_chunks(arguments[3].to_float()))
	await RenderingServer.frame_post_draw
	var figures := {"startSeconds": Time.get_ticks_usec() * 1e-6}
	for frame: int in 20:
		await process_frame
	figures.merge(await walk())
	figures.bytes = resident_bytes()
	return figures


func stand_at(frame: int) -> void:
	var seconds := frame / 60.0
	camera.position = Vector3(middle, 2, middle - SPEED * seconds)
	camera.rotation_degrees = Vector3(-4, 25 * sin(seconds / 2), 0)


func walk() -> Dictionary:
	var triangles := 0.0
	var start := processor_seconds()
	for frame: int in frames:
		stand_at(frame + 1)
		await process_frame
		triangles += view.get_render_info(
			Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME
		)
	return {"ms": (processor_seconds() - start) * 1000 / frames, "triangles": triangles / frames}
