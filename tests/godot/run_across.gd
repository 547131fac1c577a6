extends "base.gd"
## The add-on's walker runs 5 km inland over the demo's island, and steers round what stops it.
## Nothing waits for the loads, and time passes as quickly as it can.


func run() -> void:
	var world := open("res://island.vista")
	var walker: CharacterBody3D = (load("res://addons/vistalod/walker.tscn") as PackedScene).instantiate()
	walker.get_node("Camera3D").free()
	walker.set_script(null)
	walker.position = Vector3(2400, -99, -8600)
	root.add_child(walker)
	await physics_frame
	var start := walker.position
	var detour := 0.0
	var steps := 0
	while Vector2(walker.position.x - start.x, walker.position.z - start.z).length() < 5000:
		await physics_frame
		if world.is_holding(walker):
			OS.delay_msec(1)
			continue
		var way := Vector3(-1, 0, 0.6).normalized().rotated(Vector3.UP, detour) * 10
		walker.velocity = way + Vector3(0, 0.0 if walker.is_on_floor() else walker.velocity.y - 0.16, 0)
		walker.move_and_slide()
		detour = detour + 0.2 if walker.get_real_velocity().length() < 3 else detour * 0.995
		var ground: Vector3 = world.ground_under(walker.position).position
		steps += 1
		if walker.position.y < ground.y - 0.3 or steps > 90000:
			check(false, "it goes on, above the ground: %s after %d steps" % [walker.position, steps])
			break
