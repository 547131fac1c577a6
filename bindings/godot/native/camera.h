/* Godot's cameras, as views. */
#ifndef VISTA_GODOT_CAMERA_H
#define VISTA_GODOT_CAMERA_H

#include <vistalod/vistalod.h>

#include "pose.h"

#define CAMERA_GROUP "vistalod_cameras"

/* The current one of the node's viewport and then those of the group, or else the editor's. Unless
 * `world_3d` is null, those of the group must be in it. Returns how many it found. */
uint32_t cameras_find(variant node, variant world_3d, variant *cameras, uint32_t most);

vista_view camera_view(variant camera, const pose *to_world);

/* Lists the casters within `range` metres of the camera, seen from above. So it serves every light
 * there, from whichever side it shines. */
vista_view camera_shadow_view(const vista_view *camera, const vista_world *world, double range);

#endif
