/* Pitched roofs. Each is the lowest of a few planes, laid over one polygon of a footprint.
 */
#ifndef VISTA_BAKE_ROOF_H
#define VISTA_BAKE_ROOF_H

#include "bake/base/outline.h"
#include "src/base/vector.h"

enum { VISTA_PITCHED_CORNERS = 500 }; /* beyond it, a roof's faces might not fit a tile */

typedef struct vista_roof_shape vista_roof_shape;

/* By OpenStreetMap's word for it, or NULL. */
const vista_roof_shape *vista_roof_shape_named(const char *word);

typedef struct vista_pitch {
    const vista_roof_shape *shape; /* NULL for a flat roof */
    double rise;                   /* from the eaves to the top */
    double bearing;                /* that the main slope falls to, in radians from north; or NaN */
    bool is_across;                /* without one: the ridge runs along the shorter side */
} vista_pitch;

/* The metres in which the main slope climbs its rise. */
double vista_pitch_run(const vista_pitch *pitch, const vista_corner box[4]);

/* For a row that names only the shape. */
double vista_pitch_usual_rise(const vista_pitch *pitch, const vista_corner box[4]);

typedef struct vista_footprint {
    const vista_corner *corners;
    const uint16_t *indices; /* of the triangles that cover it */
    uint32_t corner_count, index_count;
} vista_footprint;

/* A convex polygon, anticlockwise from outside, whose y counts from the eaves. */
typedef struct vista_roof_face {
    const vista_vec3 *points;
    uint32_t count;
    vista_vec3 normal; /* level for a gable */
} vista_roof_face;

/* Visits the slopes, and the gables that close the gaps between them and the walls. */
void vista_roof_faces(const vista_pitch *pitch, const vista_footprint *footprint,
                      void (*visit)(void *user, const vista_roof_face *face), void *user);

#endif
