extends "base.gd"


func run() -> void:
	var world := open("res://hamlet.vista")
	await walk(world)
	await rescue(world)
	await stand_through_edits(world)
	await edit(world)
	await change(world)
	world.free()
	await refuse()
	await name_mistakes()
	await on_a_globe()


## With no camera, a body lands, walks into the hut, and then over the hills.
func walk(world: VistaWorld3D) -> void:
	var body := add_body(Vector3(0, 102, 0))
	var met := {}
	for step: int in 3000:
		await physics_frame
		world.wait_for_loads()
		if step < 2 or world.is_holding(body):
			continue
		body.velocity = Vector3(0, -9, -12) if step < 400 else Vector3(12, -9, 3)
		if step > 400 and body.is_on_wall():  # a fir that it meets head on would stop it
			body.velocity = Vector3(0, -9, 12)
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


## One that starts under the ground is lifted, unless the game has a floor there.
func rescue(world: VistaWorld3D) -> void:
	var cellar := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	cellar.add_child(shape)
	cellar.position = Vector3(9, 0, 0)
	root.add_child(cellar)
	var bodies: Array[Node3D] = [add_body(Vector3(0, 2, 0)), add_body(Vector3(9, 2, 0)), cellar]
	await settle(world)
	check(absf(bodies[0].position.y - 102) < 0.1, "the buried body is lifted")
	check(bodies[1].position.y == 2, "the one in the cellar stays")
	for body: Node3D in bodies:
		body.free()


## The ground is raised and lowered under a crate, which stays on it.
func stand_through_edits(world: VistaWorld3D) -> void:
	var crate := RigidBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	crate.add_child(shape)
	crate.add_to_group("vistalod_bodies")
	crate.position = Vector3(-90, 101, 60)
	root.add_child(crate)
	for height: float in [0.0, -2.0, 5.0]:
		check(height == 0 or world.raise_ground(crate.position, 60, height), "the ground takes it")
		await settle(world, 120)
		var ground: Vector3 = world.ground_under(crate.position).position
		check(absf(crate.position.y - ground.y - 0.5) < 0.2, "it rests after %d m" % height)
	crate.free()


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


func change(world: VistaWorld3D) -> void:
	var eye := Vector3(60, 103, 0)
	var far := Vector3(60, 103, -99)
	world.trace_path = "res://run.trace"
	check(world.instances_within(Vector3(60, 100, -90), 9).has(8), "a hut is found by its place")
	check(world.cast_sphere(eye + Vector3(5, 0, 0), far + Vector3(5, 0, 0), 2).id == 8, "a ball meets it")
	var moved := Transform3D(Basis(Vector3.UP, 1).scaled(Vector3.ONE * 2), Vector3(60, 100, -30))
	check(world.move_instance(8, moved) and world.cut_hole(Vector3(-30, 0, 0), 9), "it takes edits")
	await settle(world)
	var pose: Transform3D = world.find_instance(8).transform
	check(pose.origin.distance_to(moved.origin) + pose.basis.x.distance_to(moved.basis.x) < 0.01, "it moved")
	check(world.ground_under(Vector3(-30, 0, 0)).is_empty(), "the hole is there")
	check(world.fill_hole(Vector3(-30, 0, 0), 12) and world.remove_instance(8), "it takes more")
	await settle(world)
	check(world.ground_under(Vector3(-30, 0, 0)).has("id"), "the hole is filled")
	check(world.find_instance(8).is_empty(), "the hut is gone")
	world.anchor = [0, 100, -40]
	world.position = Vector3(5, 0, 0)
	await settle(world, 2)
	check(world.to_world(Vector3(5, 1, 0)) == PackedFloat64Array([0, 101, -40]), "it is anchored")
	check(world.cancel_route(world.request_route(eye, far)), "a route is cancelled")
	check(world.reload() and world.get_credits() == "Generated", "it reloads")
	world.world_changed.connect(func() -> void: world.set_meta("changed", true))
	await settle(world)
	check(world.has_meta("changed"), "it says that the world changed")


func refuse() -> void:
	var world := open("")
	var heard: Array[String] = []
	world.failed.connect(heard.append)
	await quietly(func() -> void: world.source = "res://missing.vista")
	await quietly(func() -> void: world.configuration = {"pagin": {}})
	await process_frame
	check(heard.size() == 2 and "missing.vista" in heard[0] and "paging" in heard[1], str(heard))
	check(not world.is_open() and world.get_last_error() == heard[1], "it stays closed")
	world.free()


func name_mistakes() -> void:
	var world := open("")
	var heard := {"opened": 0}
	var says := func(words: String, action: Callable) -> void:
		await quietly(action)
		check(words in world.get_last_error(), "it says %s: %s" % [words, world.get_last_error()])
	world.opened.connect(func() -> void: heard.opened += 1)
	await says.call("not open", world.raise_ground.bind(Vector3.ZERO, 1, 1))
	await says.call("bundle's folder", world.set_source.bind("res://site"))
	world.source = "res://globe.vista"
	world.source = "res://hamlet.vista"
	await settle(world, 2)
	check(heard.opened == 1, "only the last source says that it opened")
	check(world.get_material_names().has("terrain"), "it lists its materials")
	await says.call("terain", world.set_material_overrides.bind({"terain": StandardMaterial3D.new()}))
	await says.call("not a Material", world.set_material_overrides.bind({"terrain": 5}))
	await says.call("three finite", world.set_anchor.bind([1]))
	await says.call("nope", world.get_stat.bind("nope"))
	await says.call("three finite", world.set_anchor.bind([NAN, 0, 0]))
	world.scale = Vector3(2, 2, 2)
	await says.call("scaled", settle.bind(world, 2))
	world.free()


func on_a_globe() -> void:
	var world := open("res://globe.vista")
	var body := add_body(world.from_lonlat(7.003, 45.002, 0))
	await settle(world, 60)
	for step: int in 120:
		await physics_frame
		body.velocity = Vector3(0, -9, 0)
		body.move_and_slide()
	var place := world.to_lonlat(body.position)
	check(body.is_on_floor() and body.position.length() < 999, "a body stands near the origin")
	check(absf(place[0] - 7.003) + absf(place[1] - 45.002) < 1e-4, "it is at %s" % place)
	body.free()
	world.free()
