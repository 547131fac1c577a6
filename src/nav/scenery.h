/* A scene's worlds as navigation reads them: blobs are pinned, and what is hidden is left out. */
#ifndef VISTA_NAV_SCENERY_H
#define VISTA_NAV_SCENERY_H

#include "src/nav/edits.h"
#include "src/nav/grid/survey.h"

/* The world on show at a slot. */
vista_nav_world vista_nav_world_at(vista_scene *scene, uint32_t slot);

/* It points into `worlds` and `edits`, which may be NULL, and lasts for the update. */
vista_nav_scenery vista_nav_scenery_of(vista_scene *scene, const vista_nav_edits *edits,
                                       vista_nav_world worlds[VISTA_MAX_MOUNTS]);

/* Whether the scene may differ anywhere from what its own world's layers were baked from. */
bool vista_nav_scene_is_altered(const vista_scene *scene);

#endif
