extends "base.gd"
## Loads each script that it is given. run.sh has made errors of Godot's warnings.


func run() -> void:
	for path: String in OS.get_cmdline_user_args():
		check(load(path) != null, path + " is clean")
