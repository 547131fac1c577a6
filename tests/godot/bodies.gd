extends "base.gd"
## Holding bodies and lifting them out of the ground, in play and in a pause.

var world: VistaWorld3D
var walker: CharacterBody3D


func run() -> void:
	walker = (load("res://addons/vistalod/walker.tscn") as PackedScene).instantiate()
	walker.position = Vector3(0, 101, 0)
	root.add_child(walker)
	world = open("res://hamlet.vista")
	await hold()
	await bury()
	await pause()
	await leave_other_worlds()


func stands() -> bool:
	await settle(world, 90)
	var ground: Vector3 = world.ground_under(walker.position).position
	return walker.is_on_floor() and absf(walker.position.y - ground.y) < 0.5


## A negative radius never has any ground.
func hold() -> void:
	var crate := RigidBody3D.new()
	crate.position = Vector3(9, 150, 0)
	crate.linear_velocity = Vector3(30, 0, 0)
	crate.add_to_group("vistalod_bodies")
	root.add_child(crate)
	world.body_radius = -1
	await quietly(settle.bind(world, 60))
	check(world.is_holding(walker) and absf(walker.position.y - 101) < 0.1, "the walker is held")
	check(crate.position.distance_to(Vector3(9, 150, 0)) < 2, "and the crate, at %s" % crate.position)
	check(crate.linear_velocity.distance_to(Vector3(30, 0, 0)) < 1, "which keeps its speed")
	crate.free()
	var copy := walker.duplicate()
	check(copy.process_mode == Node.PROCESS_MODE_INHERIT and copy.get_meta_list().is_empty(), "a copy is free")
	copy.free()
	walker.process_mode = Node.PROCESS_MODE_ALWAYS
	walker.position.x = 5
	world.body_radius = 64
	check(await stands() and absf(walker.position.x - 5) < 0.5, "it lands where the game put it")
	check(walker.process_mode == Node.PROCESS_MODE_ALWAYS, "its process mode is the game's")


func bury() -> void:
	walker.position.y -= 4
	check(await stands(), "it is lifted after a short teleport")
	world.position.y = 5
	check(await stands(), "and after the node has moved")
	world.anchor = [0, -5, 0]
	check(await stands(), "and after the anchor has")


func pause() -> void:
	var heard := {}
	paused = true
	walker.position = Vector3(400, 300, 400)
	await physics_frame
	check(world.is_holding(walker), "a body that runs in a pause is held")
	world.source = world.source
	world.loaded.connect(func() -> void: heard.loaded = true)
	await settle(world, 60)
	check(heard.has("loaded") and not world.is_holding(walker), "the world loads in a pause")
	paused = false


func leave_other_worlds() -> void:
	var other := SubViewport.new()
	other.own_world_3d = true
	root.add_child(other)
	var body := add_body(Vector3.ZERO, other)
	await settle(world)
	check(body.position == Vector3.ZERO, "a body of another World3D is left alone")
