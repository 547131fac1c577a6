extends "base.gd"
## Streams a bundle from a server of its own, which redirects, wants a password and cuts replies short.

var server := TCPServer.new()
var peers: Array[StreamPeerTCP] = []
var ranges := 0
var refused_at := 0


func run() -> void:
	server.listen(0, "127.0.0.1")
	process_frame.connect(serve)
	var site := "127.0.0.1:%d" % server.get_local_port()
	add_camera(Vector3(0, 103, 20), Vector3(0, 103, -40))
	var body := add_body(Vector3(0, 102, 0))
	var world := open("")
	world.cache_path = "res://tiles.cache"
	world.source = "http://me:p%%40ss@%s/moved/" % site
	await physics_frame
	await physics_frame
	check(not world.is_open() and world.is_holding(body), "a body waits while it opens")
	await world.loaded
	check(world.cast_ray(Vector3(0, 103, 0), Vector3(0, 103, -99)).id == 7 and ranges > 2, "it streams")
	await fails(world, "http://me:wrong@%s/site/" % site, "the server answered 401")
	await fails(world, "https://%s/site/" % site, "the server could not be reached")
	world.source = "http://%s/silent/" % site
	await create_timer(0.1).timeout
	world.source = "http://%s/busy/" % site
	while refused_at == 0:
		await process_frame
	await create_timer(0.5).timeout
	world.free()
	check(Time.get_ticks_msec() < refused_at + 9000, "freeing it does not wait out the server's pause")
	server.stop()
	peers.clear()
	await open_from_cache("http://me:p%%40ss@%s/moved/" % site)


func open_from_cache(url: String) -> void:
	var world := open("")
	world.cache_path = "res://tiles.cache"
	world.source = url
	await world.loaded
	check(world.get_stat("triangles") > 0, "a second visit needs no server")


func fails(world: VistaWorld3D, url: String, cause: String) -> void:
	world.source = url
	await quietly(func() -> void: await world.failed)
	check(cause in world.get_last_error() and "wrong" not in world.get_last_error(), world.get_last_error())


func serve() -> void:
	OS.delay_msec(1)
	while server.is_listening() and server.is_connection_available():
		peers.append(server.take_connection())
	for peer: StreamPeerTCP in peers:
		peer.poll()
		if peer.get_status() == StreamPeerTCP.STATUS_CONNECTED and peer.get_available_bytes() > 0:
			var bytes: PackedByteArray = peer.get_data(peer.get_available_bytes())[1]
			answer(peer, bytes.get_string_from_ascii())


func reply(peer: StreamPeerTCP, status: String, body := PackedByteArray()) -> void:
	peer.put_data(("HTTP/1.1 %s\r\nContent-Length: %d\r\n\r\n" % [status, body.size()]).to_ascii_buffer())
	if status.begins_with("206") and ranges == 2:
		peer.put_data(body.slice(0, -1))
		peer.disconnect_from_host()
	else:
		peer.put_data(body)


func answer(peer: StreamPeerTCP, request: String) -> void:
	var path := request.get_slice(" ", 1)
	var wanted := request.get_slice("Range: bytes=", 1).get_slice("\r", 0).split_floats("-")
	if not request.begins_with("GET "):
		peer.disconnect_from_host()
	elif path.begins_with("/silent/"):
		pass
	elif path.begins_with("/busy/"):
		refused_at = Time.get_ticks_msec()
		reply(peer, "503 Busy\r\nRetry-After: 9")
	elif "Basic " + Marshalls.utf8_to_base64("me:p@ss") not in request:
		reply(peer, "401 Unauthorized")
	elif path.begins_with("/moved/"):
		reply(peer, "302 Found\r\nlocation: " + path.replace("/moved/", "/site/"))
	elif "Range: " in request:
		ranges += 1
		var whole := FileAccess.get_file_as_bytes("res:/" + path)
		reply(peer, "206 Partial Content", whole.slice(int(wanted[0]), int(wanted[1]) + 1))
	else:
		reply(peer, "200 OK", FileAccess.get_file_as_bytes("res:/" + path))
