@tool
extends EditorPlugin
## What the add-on adds to the editor. Its library starts this, so it need not be enabled.

const AnchorButton := preload("anchor_button.gd")
const WorldExport := preload("world_export.gd")
const GltfLevels := preload("gltf_levels.gd")

var _button := AnchorButton.new()
var _export := WorldExport.new()
var _levels := GltfLevels.new()


func _enter_tree() -> void:
	add_inspector_plugin(_button)
	add_export_plugin(_export)
	GLTFDocument.register_gltf_document_extension(_levels)


func _exit_tree() -> void:
	remove_inspector_plugin(_button)
	remove_export_plugin(_export)
	GLTFDocument.unregister_gltf_document_extension(_levels)
