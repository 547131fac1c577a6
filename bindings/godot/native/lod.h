/* VistaLod3D, and the singleton VistaLod that decides for all of those nodes at once. */
#ifndef VISTA_GODOT_LOD_H
#define VISTA_GODOT_LOD_H

#include <vistalod/vistalod.h>

#include "class.h"
#include "levels.h"

typedef struct lod_node {
    gd_object object;
    vista_group group; /* all zero unless it is managed */
    size_t index;      /* among the service's */
    levels levels;
    int level; /* as last applied; -1 when culled */
    bool is_applied, is_impostor, casts_shadows;
    double center[3], unplayed_seconds;
} lod_node;

extern const gd_class lod_service_class, lod_node_class;

void lod_service_start(void);
void lod_service_stop(void);

vista_lod *lod_service(void);

/* Whether nothing is decided, for want of a camera. */
bool lod_service_is_idle(void);

/* Adds the node's group, and applies the decisions to it from then on. */
void lod_service_add(lod_node *node, const vista_group_def *def);
void lod_service_remove(lod_node *node);

/* Reports the error of a call that failed, and gives whether it succeeded. */
variant lod_check(vista_status status, const vista_error *error);

#endif
