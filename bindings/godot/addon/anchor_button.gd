@tool
extends EditorInspectorPlugin
## A button in a VistaWorld3D's inspector. Real ground is often far above the editor's camera.


func _can_handle(object: Object) -> bool:
	return object is VistaWorld3D


func _parse_property(
	object: Object, _type: Variant.Type, name: String, _hint: PropertyHint, _text: String, _usage: int, _wide: bool
) -> bool:
	if name == "anchor":
		var button := Button.new()
		button.text = "Bring the Ground Here"
		button.tooltip_text = "Sets the anchor so that the ground passes through this node."
		button.pressed.connect(anchor_on_ground.bind(object))
		add_custom_control(button)
	return false


static func anchor_on_ground(world: VistaWorld3D) -> void:
	var hit := world.ground_under(world.global_position)
	if hit.is_empty():
		push_warning("There is no ground above or below this node.")
		return
	var ground: Vector3 = hit.position
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Bring the Ground Here")
	history.add_do_property(world, "anchor", world.to_world(ground))
	history.add_undo_property(world, "anchor", world.anchor)
	history.commit_action()
