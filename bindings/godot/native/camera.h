/* Godot's cameras, as views. */
#ifndef VISTA_GODOT_CAMERA_H
#define VISTA_GODOT_CAMERA_H

#include <vistalod/vistalod.h>

#include "pose.h"

/* The current one of the node's viewport, or the editor's. It may be null. */
variant camera_of(variant node);

vista_view camera_view(variant camera, const pose *to_world);

/* Lists the casters within `range` metres of the camera, seen from above. So it serves every light
 * there, from whichever side it shines. */
vista_view camera_shadow_view(const vista_view *camera, const vista_world *world, double range);

#endif
