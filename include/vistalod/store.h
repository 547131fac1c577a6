/* Worlds and configuration from files. These need vistalod::vistalod; all else is in the core. */
#ifndef VISTALOD_STORE_H
#define VISTALOD_STORE_H

#include "scene.h"

/* A scene that streams the world at `path`. The configuration that the world was baked with lies
 * under yours. `options` may be NULL. NULL on failure. */
VISTA_API vista_scene *vista_scene_open(const char *path, const vista_scene_options *options,
                                        vista_error *error);

/* These lay keys over those that `config` has: objects merge key by key, and lists replace. On an
 * error, which names the key's path or the line, it is left as it was. JSON may be UTF-8 or UTF-16,
 * with or without a byte order mark. `name` is put before errors, and may be NULL. */
VISTA_API vista_status vista_config_read_json(vista_config *config, const char *text, size_t size,
                                              const char *name, vista_error *error);
VISTA_API vista_status vista_config_read_file(vista_config *config, const char *path,
                                              vista_error *error);

/* "KEY=VALUE", as in "paging.maxNodes=50". The value is JSON; a string needs no quotes. */
VISTA_API vista_status vista_config_read_setting(vista_config *config, const char *setting,
                                                 vista_error *error);

#endif
