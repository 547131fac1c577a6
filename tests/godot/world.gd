extends "base.gd"


func run() -> void:
	var world := open("res://hamlet.vista")
	await walk(world)
	await edit(world)
	world.free()
	await reopen()


## With no camera, a body lands, walks into the hut, and then over the hills.
func walk(world: VistaWorld3D) -> void:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	body.add_child(shape)
	body.add_to_group("vistalod_bodies")
	body.position = Vector3(0, 102, 0)
	root.add_child(body)
	var met := {}
	for step: int in 3000:
		await physics_frame
		world.wait_for_loads()
		if step < 2 or not body.can_process():
			continue
		body.velocity = Vector3(0, -9, -12) if step < 400 else Vector3(12, -9, 3)
		body.move_and_slide()
		for i: int in body.get_slide_collision_count():
			var hit := body.get_slide_collision(i)
			met[world.get_hit_id(hit.get_collider_rid(), hit.get_position())] = true
		var ground: Vector3 = world.ground_under(body.position).position
		check(body.position.y > ground.y + 0.8, "it stays above the ground")
	check(met.has(0) and met.has(7), "it met the ground and the hut")
	check(body.position.x > 400, "it got far: %s" % body.position)
	body.free()
	await settle(world, 3)
	check(world.get_stat("colliders") == 0, "its colliders went with it")


func edit(world: VistaWorld3D) -> void:
	var heard := {}
	world.loaded.connect(func() -> void: heard.loaded = true)
	world.route_finished.connect(
		func(_id: int, points: PackedVector3Array, _why: String) -> void: heard.route = points
	)
	var eye := Vector3(0, 103, 20)
	add_camera(eye, Vector3(0, 103, -40))
	world.configuration = {"paging": {"maxNodes": 999}}
	world.request_route(Vector3(0, 100, 0), Vector3(0, 100, -60))
	await settle(world, 90)
	check(heard.has("loaded") and heard.route.size() > 2, "it loads, and finds a way round")
	check(world.get_setting("paging.maxNodes") == 999, "it is configured")
	check(world.cast_ray(eye, Vector3(0, 103, -99)).id == 7, "a ray meets the hut")
	check(Performance.get_custom_monitor("Vistalod/triangles") > 0, "the monitors show")
	var id := world.add_instance("hut", Transform3D(Basis(), Vector3(0, 100, -10)))
	world.raise_ground(Vector3(50, 0, 50), 20, 5)
	check(world.save_edits("res://game.save"), "it saves")
	world.source = world.source
	check(world.load_edits("res://game.save"), "it loads the save")
	var mount := world.mount_at("res://scene/scene.vista", Vector3(900, 0, 0))
	await settle(world, 90)
	check(world.cast_ray(eye, Vector3(0, 103, -99)).id == id, "the added hut is there")
	check(world.ground_under(Vector3(50, 0, 50)).position.y > 104, "the hill is there")
	check(world.ground_under(Vector3(900, 0, 0)).has("id") and world.unmount(mount), "it mounts")


func reopen() -> void:
	var bytes := 0
	add_camera(Vector3(0, 26, 32), Vector3(0, 10, 0)).make_current()
	for turn: int in 100:
		var world := open("res://scene/scene.vista")
		await settle(world, 30)
		check(world.get_stat("triangles") > 0 and world.reload(), "it draws and reloads")
		await settle(world, 6)
		world.free()
		await process_frame
		if turn == 20:
			bytes = OS.get_static_memory_usage()
	check(OS.get_static_memory_usage() - bytes < 50000, "Godot's memory does not grow")
