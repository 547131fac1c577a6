@tool
extends EditorExportPlugin
## Puts the project's worlds into an exported game. Godot leaves out files that are not resources.


func _get_name() -> String:
	return "Vistalod"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	var preset := get_export_preset()
	# Godot adds what the first filter names by itself, and the second is the user's wish.
	var filters := preset.get_include_filter() + "," + preset.get_exclude_filter()
	for path: String in _worlds_in("res://"):
		if not _matches(path, filters):
			add_file(path, FileAccess.get_file_as_bytes(path), false)


static func _matches(path: String, filters: String) -> bool:
	for filter: String in filters.split(",", false):
		var pattern := filter.strip_edges()
		if path.matchn(pattern) or path.trim_prefix("res://").matchn(pattern):
			return true
	return false


static func _worlds_in(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return found
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() == "vista":
			found.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		found.append_array(_worlds_in(folder.path_join(child)))
	return found
