/* The borders of terrain tiles.
 *
 * The ground's profile along a border runs straight between its cuts through the source's rows and
 * columns. Two tiles of one level simplify the same profile in the same way, so they meet exactly.
 * Tiles of different levels do not, and each hangs a skirt down to wherever another level may be.
 */
#ifndef VISTA_BAKE_BORDER_H
#define VISTA_BAKE_BORDER_H

#include "bake/earthworks/earthworks.h"
#include "bake/geo/picture.h"
#include "bake/terrain/mosaic.h"

enum { VISTA_BORDER_VERTICES = 512, VISTA_BORDER_BINS = 16 };

/* Metres. A point very near a sample at sea is interpolated with a little of the height of one on
 * land. */
#define VISTA_SHORE_SLACK 0.05

/* Where one of these gives way to another, both sides get a vertex. */
typedef enum vista_surface_kind {
    VISTA_SURFACE_LAND,
    VISTA_SURFACE_SEA,
    VISTA_SURFACE_HOLE
} vista_surface_kind;

/* What a border must know of the coarser ones on its line. Start from vista_border_fresh. */
typedef struct vista_border_ancestry {
    float allowed;                /* its error may not pass theirs */
    float sag[VISTA_BORDER_BINS]; /* how far below the profile any of them lies */
} vista_border_ancestry;

static inline vista_border_ancestry vista_border_fresh(void)
{
    return (vista_border_ancestry){.allowed = INFINITY};
}

typedef struct vista_border_plan {
    bool along_x;
    double fixed;               /* the other coordinate, in metres */
    double start, step;         /* of the tile's lattice along it */
    int32_t ends[2];            /* in steps: the world may end within a tile */
    float heights[2];           /* there */
    double bend;                /* a globe's: the sag of a chord is this times steps squared / 4 */
    double tolerance;           /* the error that is small enough */
    double height_step;         /* vertices' heights are multiples of it */
    double skirt_margin;        /* for rounding that comes later */
    const vista_picture *holes; /* vertices go to either side of their edges */
    bool tells_sea;             /* and of shores, */
    const vista_picture *imagery; /* but for those under this, if it is not NULL */
    const vista_earthworks *earthworks;
    vista_border_ancestry ancestry;
} vista_border_plan;

/* Metres. A tile has vertices for earthworks only if its lattice is this fine, and its heights then
 * have at least this fine a step. */
#define VISTA_EARTHWORK_STEP 0.0625
#define VISTA_EARTHWORK_HEIGHT_STEP 0.03125

/* The mosaic's, as the earthworks shape it. */
double vista_terrain_height(const vista_mosaic *mosaic, const vista_earthworks *works,
                            vista_cell_grid_cache *cache, vista_point at);

typedef struct vista_border_vertex {
    int32_t at; /* in steps */
    float height, skirt;
} vista_border_vertex;

typedef struct vista_border {
    uint32_t count;
    double height_step; /* of the vertices between its ends */
    vista_border_vertex vertices[VISTA_BORDER_VERTICES];
    float middle_height;             /* of the profile, where the children meet or nearest to it */
    vista_border_ancestry halves[2]; /* for the children */
    vista_border_ancestry whole;     /* for one that is as wide, as on a globe */
} vista_border;

vista_status vista_border_fit(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                              const vista_border_plan *plan, vista_border *border,
                              vista_error *error);

#endif
