/* Polygons over points in double precision become a mesh of triangles. */
#ifndef VISTA_BAKE_IMPORT_POLYGONS_H
#define VISTA_BAKE_IMPORT_POLYGONS_H

#include "bake/model/import/import.h"

enum { VISTA_USUAL_CREASE = 50 }; /* degrees, where a file says nothing of its shading */

typedef struct vista_polygon_corner {
    uint32_t point;
    float normal[3];  /* zero: from the faces round the point */
    float uv[2];      /* v counts from the bottom */
    uint8_t color[4]; /* sRGB */
} vista_polygon_corner;

#define VISTA_PLAIN_CORNER(index) ((vista_polygon_corner){index, .color = {255, 255, 255, 255}})

typedef struct vista_polygon {
    uint32_t count; /* of its corners, which follow those of the polygon before */
    uint32_t material;
    /* It is shaded smoothly with the neighbours in its group that turn from it by no more than
     * `crease` degrees. Group 0 is flat. */
    uint32_t group;
    float crease;
} vista_polygon;

/* A zeroed one is empty. */
typedef struct vista_polygons {
    VISTA_ARRAY(vista_polygon) faces;
    VISTA_ARRAY(vista_polygon_corner) corners;
    unsigned attributes;
} vista_polygons;

/* Adds the polygons to the source as a mesh at `branch`. Every corner must name one of `points`.
 * Those with fewer than three corners are left out. */
vista_status vista_polygons_place(vista_source_model *source, const vista_branch *branch,
                                  const char *name, const vista_vec3 *points,
                                  vista_polygons *polygons, vista_error *error);
void vista_polygons_free(vista_polygons *polygons);

/* Takes corner number `at` of a strip of triangles like `face`. `last` holds the two before it.
 * False if memory runs out. */
bool vista_polygons_extend_strip(vista_polygons *polygons, vista_polygon face,
                                 vista_polygon_corner last[2], uint32_t at,
                                 vista_polygon_corner corner);

/* Gives a normal to each corner that lacks one. They name the first `count` points. */
bool vista_polygons_shade(vista_polygons *polygons, const vista_vec3 *points, size_t count);

/* Points out of the polygon's front, and is twice its area long. */
vista_vec3 vista_polygon_vector(const vista_vec3 *points, const vista_polygon_corner *corners,
                                uint32_t count);

#endif
