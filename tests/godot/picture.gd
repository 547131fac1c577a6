extends "base.gd"
## Draws the renderers' test scene, 100 km from Godot's origin.


func run() -> void:
	var far := Vector3(100000, 0, 0)
	RenderingServer.render_loop_enabled = false
	var camera := add_camera(far + Vector3(0, 26, 32), far + Vector3(0, 10, 0))
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.5, 0.5, 0.5)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-45, -30, 0)
	sun.shadow_enabled = true
	root.add_child(sun)
	var world := open("res://scene/scene.vista")
	world.position = far
	await settle(world, 90)
	RenderingServer.force_draw()
	root.get_texture().get_image().save_png("res://picture.png")
