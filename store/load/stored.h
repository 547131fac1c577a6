#ifndef VISTA_STORE_LOAD_STORED_H
#define VISTA_STORE_LOAD_STORED_H

#include <vistalod/store.h>

#include "store/archive/archive.h"

/* What a world is to be: an add-on, with these two as vista_scene_mount takes them, or the scene's
 * own. */
typedef struct vista_world_use {
    bool is_add_on;
    const vista_mount_def *def;
    vista_mount *mount;
} vista_world_use;

/* `manifest` is as it is stored. */
vista_status vista_scene_use_stored(vista_scene *scene, vista_bytes manifest,
                                    const vista_source *source, vista_world_use use,
                                    vista_error *error);

/* Finishes or fails a load with the archive's blob. */
void vista_load_from(vista_archive *archive, vista_load *load);

#endif
