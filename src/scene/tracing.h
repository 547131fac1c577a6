/* A scene's recording. The update calls the last two only while there is one. */
#ifndef VISTA_SCENE_TRACING_H
#define VISTA_SCENE_TRACING_H

#include "src/scene/scene.h"

/* Says where the world that was set last came from, so that a trace can name it. */
void vista_scene_name_world(vista_scene *scene, const char *name);

void vista_trace_update_begins(vista_scene *scene, double time);
void vista_trace_update_ends(vista_scene *scene);

#endif
