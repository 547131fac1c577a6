/* A triangulated irregular network: the Delaunay triangulation of one tile's vertices. They lie on
 * the tile's lattice, so every test is exact. */
#ifndef VISTA_BAKE_TIN_H
#define VISTA_BAKE_TIN_H

#include <stdbool.h>
#include <stdint.h>

enum {
    VISTA_TILE_STEPS = 1 << 15, /* across a tile: the most for which both borders fit in 16 bits */
    VISTA_SUBSTEPS = 256,       /* to a step, for points that are not vertices */
    VISTA_TIN_VERTICES = 8000,
    VISTA_TIN_TRIANGLES = 2 * VISTA_TIN_VERTICES,
    VISTA_NO_TRIANGLE = UINT16_MAX
};

/* x and z are in steps for a vertex and in substeps for a sample; y is in metres. */
typedef struct vista_tin_point {
    int32_t x, z;
    float y;
} vista_tin_point;

/* Corners turn from +X to +Z. Edge i runs from corner i to the next. */
typedef struct vista_tin_triangle {
    uint16_t corners[3], across[3];
} vista_tin_triangle;

/* On a globe a triangle sags under the heights of its corners. Zero for a flat world. */
typedef struct vista_tin_bend {
    double across, down; /* a step's square over the Earth's diameter; `across` at the equator */
    double latitude, latitude_step; /* radians */
} vista_tin_bend;

typedef struct vista_tin {
    vista_tin_bend bend;
    float shrinks[VISTA_TIN_VERTICES]; /* the cosines of the vertices' latitudes */
    uint32_t vertex_count, triangle_count;
    vista_tin_point vertices[VISTA_TIN_VERTICES];
    vista_tin_triangle triangles[VISTA_TIN_TRIANGLES];
} vista_tin;

/* The triangles round a new vertex, in order; each has it as corner 2. They reuse the numbers of
 * those that they replace. */
typedef struct vista_fan {
    uint32_t count;
    uint16_t triangles[VISTA_TIN_VERTICES];
    struct vista_rim_edge {
        uint16_t from, to, outside;
    } rim[VISTA_TIN_VERTICES];
    uint32_t replaced_count;
} vista_fan;

/* Starts with a rectangle: its corners at low z, then those at high z, each pair by rising x. */
void vista_tin_start(vista_tin *tin, const vista_tin_point corners[4]);

/* Adds a vertex inside the rectangle or on its edge, searching from the triangle `near`. False if
 * there is one in that place already. There must be room. */
bool vista_tin_insert(vista_tin *tin, vista_tin_point vertex, uint16_t near, vista_fan *fan);

/* The height under a sample. `triangle` is where to start looking, and then where it lies. */
double vista_tin_height(const vista_tin *tin, vista_tin_point sample, uint16_t *triangle);

#endif
