/* A person on foot: a capsule that falls, climbs steps and gentle slopes, and slides along the
 * rest. It needs only sweeps, and a lease so that they are exact. */
#ifndef VISTA_TOOLS_PLAY_WALKER_H
#define VISTA_TOOLS_PLAY_WALKER_H

#include <vistalod/vistalod.h>

#include "src/base/vector.h"

#define WALKER_RADIUS 0.4

typedef struct walker {
    vista_scene *scene;
    vista_lease lease;
    vista_vec3 leased_at;

    vista_vec3 middle, up;
    vista_vec3 footing; /* where it last stood */
    double fall;        /* metres a second */
    uint64_t moment;    /* of the edits that it has kept up with */
    bool has_landed, stands;
} walker;

/* It lands on what lies below the eye, once that has loaded. */
vista_status walker_begin(walker *w, vista_scene *scene, vista_vec3 eye, vista_error *error);
void walker_end(walker *w);

/* `velocity` is at right angles to `up`. Returns NULL, or why it cannot move yet. */
const char *walker_move(walker *w, vista_vec3 up, vista_vec3 velocity, bool jumps, double seconds);

vista_vec3 walker_eye(const walker *w);

#endif
