/* A scene's recording. The last two are called only while there is one. */
#ifndef VISTA_SCENE_TRACING_H
#define VISTA_SCENE_TRACING_H

#include "src/scene/scene.h"

/* Says where the world that was set or mounted last came from, so that a trace can find it: a URL
 * with no secret in it, or an absolute path with no link, of which only the last name is recorded.
 */
void vista_scene_name_world(vista_scene *scene, const char *place);

/* The world at that slot has just been set or mounted. */
void vista_trace_new_world(vista_scene *scene, uint32_t slot);

void vista_trace_update_begins(vista_scene *scene, double time);
void vista_trace_update_ends(vista_scene *scene);

#endif
