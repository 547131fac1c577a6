extends "base.gd"
## What is drawn, judged by comparing pictures.

const EYE := Vector3(0, 140, 100)
const HUT := Vector3(0, 103, -40)

var camera: Camera3D
var world: VistaWorld3D


func run() -> void:
	RenderingServer.render_loop_enabled = false
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-45, -30, 0)
	root.add_child(sun)
	camera = add_camera(EYE, HUT)
	world = open("res://hamlet.vista")
	world.configuration = {"hysteresis": 0, "farPixels": 0}
	await wander()
	await split_screen()
	await restyle()
	await particles()
	await still_far_away()
	await still_on_a_globe()


func picture(of: Viewport = root) -> Image:
	await settle(world, 60)
	RenderingServer.force_draw()
	return of.get_texture().get_image()


## How many pixels clearly differ.
func unlike(a: Image, b: Image) -> int:
	var count := 0
	for y: int in a.get_height():
		for x: int in a.get_width():
			var d := a.get_pixel(x, y) - b.get_pixel(x, y)
			count += int(absf(d.r) + absf(d.g) + absf(d.b) > 0.1)
	return count


## Batches are patched from frame to frame. After any way, they hold what fresh ones would. From above,
## no tree hides another.
func wander() -> void:
	var size := root.size
	var random := RandomNumberGenerator.new()
	random.seed = 1
	root.size = Vector2i(512, 512)
	camera.rotation.x = -PI / 2
	camera.near = 40  # or trees that touch would differ by the order that they are drawn in
	for fade: float in [0.3, 0.0]:
		var settings := {"profile": "ultra", "paging": {"fadeSeconds": fade}}
		world.configuration = world.configuration.merged(settings, true)
		for frame: int in 200:
			var shift := Vector3(random.randf_range(-30, 30), 0, random.randf_range(-30, 30))
			camera.position = Vector3(0, 750 + 600 * cos(frame * TAU / 100), 0) + shift
			camera.rotation.y += random.randf_range(-0.05, 0.08)
			await settle(world, 1)
		var patched := await picture()
		check(world.get_stat("instances") > 9000, "a batch has several MultiMeshes")
		world.source = world.source
		check(unlike(patched, await picture()) < 6, "patched batches draw as fresh ones")
	root.size = size
	camera.near = 0.05
	camera.look_at_from_position(EYE, HUT)


func split_screen() -> void:
	var second := SubViewport.new()
	second.size = root.size
	second.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(second)
	var other := add_camera(Vector3(420, 125, 420), HUT, second)
	camera.global_transform = other.global_transform
	var other_alone := await picture()
	camera.look_at_from_position(EYE, HUT)
	var first_alone := await picture()
	check(unlike(other_alone, await picture(second)) > 300, "a camera is not followed unasked")
	other.add_to_group("vistalod_cameras")
	check(unlike(other_alone, await picture(second)) < 3, "the second camera has its own picture")
	check(unlike(first_alone, await picture()) < 3, "and so has the first")
	second.free()
	check(unlike(first_alone, await picture()) < 3, "which it keeps when the second goes")


func restyle() -> void:
	var plain := await picture()
	var middle := root.size / 2.0
	var pink := StandardMaterial3D.new()
	pink.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	pink.albedo_color = Color.MAGENTA
	world.material_overrides = {"terrain": pink}
	var restyled := await picture()
	check(restyled.get_pixel(9, root.size.y - 9).is_equal_approx(Color.MAGENTA), "the ground is overridden")
	check(not restyled.get_pixelv(middle).is_equal_approx(Color.MAGENTA), "and the hut is not")
	world.set_instance_hidden(7, true)
	check((await picture()).get_pixelv(middle).is_equal_approx(Color.MAGENTA), "a hidden hut is not drawn")
	world.set_instance_hidden(7, false)
	world.material_overrides = {}
	world.debug_overlay = true
	check(unlike(plain, await picture()) > 999 and world.get_overlay_text() != "", "the overlay shows")
	world.debug_overlay = false
	check(unlike(plain, await picture()) < 3, "all is as it was")


func particles() -> void:
	for x: int in [-300, 300]:  # each kind has an emitter of green smoke
		camera.look_at_from_position(Vector3(x, 203, 9), Vector3(x, 203, 0))
		var middle := (await picture()).get_pixelv(root.size / 2.0)
		check(middle.g > 0.9 and middle.r < 0.1, "the smoke at %d is %s" % [x, middle])
		camera.position.z = 15
		paused = true
		var before := await picture()
		await settle(world, 17)  # the smoke repeats itself after the 60 frames of a picture
		check(unlike(before, await picture()) == 0, "it stands still in a pause")
		paused = false
		await settle(world, 17)
		check(unlike(before, await picture()) > 0, "and moves after it")


## Floats have steps of 8 mm at 100 km, so the camera goes to places that they can hold.
func still_far_away() -> void:
	var far := Vector3(102400, 0, -102400)
	for step: int in 3:
		var eye := Vector3(4.5 + step / 64.0, 105.5, -35.5)
		world.position = Vector3.ZERO
		camera.look_at_from_position(eye, HUT)
		var near := await picture()
		world.position = far
		camera.position = eye + far
		check(unlike(near, await picture()) < 9, "100 km away the picture is the same")
	world.position = Vector3.ZERO


## The ground is 6,400 km from the world's origin. A shift of the anchor by 1 mm must not show.
func still_on_a_globe() -> void:
	world.source = "res://globe.vista"
	camera.look_at_from_position(Vector3(0, 140, 0), Vector3(0, 100, -99))
	var before := await picture()
	check(world.get_stat("triangles") > 99, "the globe shows")
	var anchor := world.to_world(Vector3.ZERO)
	for step: int in 3:
		anchor[0] += 0.001
		world.anchor = anchor
		check(unlike(before, await picture()) < 9, "it does not shake")
