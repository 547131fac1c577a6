/* A tile's local frame. */
#ifndef VISTA_BAKE_GRID_TANGENT_H
#define VISTA_BAKE_GRID_TANGENT_H

#include "src/base/vector.h"

/* East, up and south at a place. */
typedef struct vista_tangent {
    vista_vec3 origin;
    double rotation[4];
} vista_tangent;

static inline vista_vec3 vista_tangent_enter(const vista_tangent *frame, vista_vec3 point)
{
    return vista_unrotate(frame->rotation, vista_sub(point, frame->origin));
}

static inline vista_vec3 vista_tangent_leave(const vista_tangent *frame, vista_vec3 local)
{
    return vista_add(frame->origin, vista_rotate(frame->rotation, local));
}

/* The world's box round one in the frame. */
static inline vista_box vista_tangent_box(const vista_tangent *frame, const vista_box *local)
{
    vista_box box = vista_box_empty();
    for (int i = 0; i < 8 && local->min[0] <= local->max[0]; i++)
        vista_box_include(
            &box,
            vista_tangent_leave(frame, (vista_vec3){(i & 1 ? local->max : local->min)[0],
                                                    (i & 2 ? local->max : local->min)[1],
                                                    (i & 4 ? local->max : local->min)[2]}),
            0);
    return box;
}

#endif
