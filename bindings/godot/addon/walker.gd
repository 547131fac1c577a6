extends CharacterBody3D
## A first-person walker, to start from. Click to look with the mouse, and press Escape to let it go.
## W, A, S and D or the arrows walk, Shift runs, and Space jumps.

const RADIANS_PER_PIXEL := 0.003

## In metres a second.
@export var walk_speed := 4.0
@export var run_speed := 10.0
@export var jump_speed := 5.0

@onready var camera: Camera3D = $Camera3D


## To the right and backward, from the keys that are down.
static func steering() -> Vector2:
	return Vector2(
		_held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT),
		_held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	)


## Turns a body to the side and its camera up and down, while the mouse is caught.
static func look(event: InputEvent, body: Node3D, eye: Node3D) -> void:
	var motion := event as InputEventMouseMotion
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn := -motion.screen_relative * RADIANS_PER_PIXEL
		body.rotation.y += turn.x
		eye.rotation.x = clampf(eye.rotation.x + turn.y, -1.5, 1.5)


static func _held(first: Key, second: Key) -> float:
	return float(Input.is_physical_key_pressed(first) or Input.is_physical_key_pressed(second))


func _unhandled_input(event: InputEvent) -> void:
	look(event, self, camera)


func _physics_process(delta: float) -> void:
	var speed := run_speed if Input.is_physical_key_pressed(KEY_SHIFT) else walk_speed
	var way := steering().limit_length() * speed
	velocity = global_basis * Vector3(way.x, 0, way.y) + Vector3(0, velocity.y, 0)
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif Input.is_physical_key_pressed(KEY_SPACE):
		velocity.y = jump_speed
	move_and_slide()
