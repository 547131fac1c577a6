/* A scene rests while its updates would page, decide and fade nothing. It then leaves those stages
 * out, and keeps the draw lists too unless a view turns. Nothing here changes any result. */
#ifndef VISTA_SCENE_REST_H
#define VISTA_SCENE_REST_H

#include "src/cache/rest.h"
#include "src/camera/cameras.h"

typedef struct vista_rest {
    bool is_resting;

    /* As the last update found or left them. */
    uint64_t inputs, tiles;
    vista_cache_summary cache;
    vista_cameras cameras;

    /* Since any of those changed: whole spells, and the part of one. */
    uint32_t spells, decisions;
    double fades;

    /* While it rests. */
    uint32_t updates;
    double until;         /* the time of the last of them */
    uint32_t same_builds; /* of the draw lists, in a row */
} vista_rest;

/* An update asks these before and after it moves the viewers. Each ends the rest if it is false. */
bool vista_rest_holds_for_inputs(vista_scene *scene);
bool vista_rest_holds_for_viewers(vista_scene *scene);

/* The remainder of an update at rest. */
void vista_rest_update(vista_scene *scene);

/* After any other update: begins a rest once nothing has changed for long enough. */
void vista_rest_consider(vista_scene *scene);

void vista_rest_end(vista_scene *scene);

/* For a call of the host's whose effect the checks above do not see. */
static inline void vista_scene_wake(vista_scene *scene)
{
    if (VISTA_IS_FULL)
        vista_rest_end(scene);
}

#endif
