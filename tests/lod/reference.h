/* The arithmetic of docs/lod.md as plainly as it can be written: one object and one threshold at
 * a time, in doubles, with a sort for the instance budget. */
#ifndef VISTA_TESTS_LOD_REFERENCE_H
#define VISTA_TESTS_LOD_REFERENCE_H

#include <vistalod/lod.h>

enum { REFERENCE_LATCHES = 15 };

typedef struct reference_viewer {
    const char *metric;
    double position[3], fov, viewport_height, ortho_height, view_distance, hysteresis;
} reference_viewer;

typedef struct reference_object {
    vista_group id;
    int category; /* below 0: unmanaged */
    vista_rule rule;
    const vista_passport *model;
    double position[3], radius, scale;
    uint32_t count;
    int forced;

    bool has_latches, latches[REFERENCE_LATCHES];
    vista_state state;
} reference_object;

/* Whether it is so near an edge of a band that single precision could fall on either side. */
bool reference_is_close_call(const reference_viewer *viewer, const reference_object *object);

/* The objects are in their order of addition. */
void reference_decide(const reference_viewer *viewer, reference_object *objects, size_t count);

#endif
