extends Node3D
## Flies where its camera looks, and stays above the ground and the sea.

const Walker := preload("res://addons/vistalod/walker.gd")
const CLEARANCE := 2.0

@export var speed := 40.0
@export var fast_speed := 250.0

@onready var camera: Camera3D = $Camera3D
@onready var world: VistaWorld3D = $"../World"


func _unhandled_input(event: InputEvent) -> void:
	Walker.look(event, self, camera)


func _process(delta: float) -> void:
	var way := Walker.steering().limit_length()
	var step := delta * (fast_speed if Input.is_physical_key_pressed(KEY_SHIFT) else speed)
	position += camera.global_basis * Vector3(way.x, 0, way.y) * step
	var ground: Vector3 = world.ground_under(position).get("position", Vector3.ZERO)
	position.y = maxf(position.y, maxf(ground.y, 0) + CLEARANCE)
