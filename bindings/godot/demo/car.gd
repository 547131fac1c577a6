extends VehicleBody3D
## A car that faces -Z, with a camera that trails it.

const Walker := preload("res://addons/vistalod/walker.gd")
const TRAIL := Vector3(0, 3, 7.5)

@export var power := 2500.0
@export var lock := 0.45

@onready var camera: Camera3D = $Camera3D


func _enter_tree() -> void:
	linear_velocity = Vector3.ZERO
	angular_velocity = Vector3.ZERO


func _physics_process(delta: float) -> void:
	var keys := Walker.steering()
	var pull := power * (2.0 if Input.is_physical_key_pressed(KEY_SHIFT) else 1.0)
	engine_force = keys.y * pull
	brake = 12.0 if keys.y == 0 else 0.0
	steering = move_toward(steering, -keys.x * lock / (1 + linear_velocity.length() / 15), 2 * delta)


func _process(_delta: float) -> void:
	var behind := Basis(Vector3.UP, atan2(global_basis.z.x, global_basis.z.z)) * TRAIL
	camera.look_at_from_position(global_position + behind, global_position + Vector3(0, 2.4, 0))
