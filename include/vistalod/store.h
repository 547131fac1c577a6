/* Worlds and configuration from files. These need vistalod::vistalod; all else is in the core. */
#ifndef VISTALOD_STORE_H
#define VISTALOD_STORE_H

#include "scene.h"

/* A scene that streams the world at `path`. The configuration that the world was baked with lies
 * under yours. `options` may be NULL. NULL on failure. */
VISTA_API vista_scene *vista_scene_open(const char *path, const vista_scene_options *options,
                                        vista_error *error);

#endif
