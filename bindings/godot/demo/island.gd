extends Node3D
## Lets the player walk, drive and fly over the island.

const HELP := "1 walk    2 drive    3 fly    W A S D move    Shift faster    Click to look    Tab overlay"

@export var eye: Vector3
@export var village: Vector3

var current: Node3D

@onready var world: VistaWorld3D = $World
@onready var help: Label = $Help
@onready var ways: Dictionary[Key, Node3D] = {KEY_1: $Walker, KEY_2: $Car, KEY_3: $Flyer}


func _ready() -> void:
	world.progress_changed.connect(show_progress)
	world.loaded.connect(show_help, CONNECT_ONE_SHOT)
	for way: Node3D in ways.values():
		remove_child(way)
	# A body that starts below the ground is lifted on to it.
	travel_by(ways[KEY_1], eye.lerp(village, 0.36) - Vector3(0, 500, 0), village - eye)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).physical_keycode
	if not event.is_pressed() or event.is_echo():
		return
	if key == KEY_TAB:
		world.debug_overlay = not world.debug_overlay
	elif ways.has(key):
		var ground: Vector3 = world.ground_under(current.position).get("position", current.position)
		var height := 30.0 if key == KEY_3 else 1.0
		travel_by(ways[key], ground + Vector3(0, height, 0), -current.basis.z)


func _exit_tree() -> void:
	for way: Node3D in ways.values():
		if way != current:
			way.free()


func travel_by(way: Node3D, from: Vector3, heading: Vector3) -> void:
	if current:
		remove_child(current)
	current = way
	way.transform = Transform3D(Basis(Vector3.UP, atan2(-heading.x, -heading.z)), from)
	add_child(way)
	(way.get_node("Camera3D") as Camera3D).make_current()


func show_progress(progress: float) -> void:
	help.text = "Loading: %d%%" % (100 * progress)


func show_help() -> void:
	world.progress_changed.disconnect(show_progress)
	help.text = HELP
