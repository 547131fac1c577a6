/* Baking the layer "nav", in two passes over its regions. The first finds which floors the seeds
 * lead to, and keeps only each tile's islands and portals; the second makes the tiles again and
 * stores those floors. So memory does not grow with the cells. */
#ifndef VISTA_BAKE_NAV_NAV_H
#define VISTA_BAKE_NAV_NAV_H

#include "bake/base/parallel.h"
#include "bake/nav/stage.h"
#include "src/nav/grid/survey.h"
#include "store/platform/platform.h"

typedef struct vista_nav_seed {
    vista_vec3 at;   /* y may be NaN */
    uint32_t island; /* in its tile; VISTA_NONE until a floor is found */
} vista_nav_seed;

/* What the first pass keeps of a tile. An island is a set of its floors that lead to each other. */
typedef struct vista_nav_outline {
    uint32_t first_island, island_count; /* among those of all tiles */
    uint32_t *island_sizes, *portal_islands;
    vista_nav_graph graph; /* with no costs */
} vista_nav_outline;

typedef struct vista_nav_builder {
    const vista_stage *stage;
    uint32_t agent; /* 0 is the first, and the others are in `agents` */
    vista_nav_record spec;
    vista_nav_place first, last;               /* of the tiles */
    vista_nav_place first_region, region_span; /* how many there are along X and Z */
    VISTA_ARRAY(vista_nav_seed) seeds;

    vista_monitor *writing; /* the writer serves one thread at a time */
    struct vista_nav_reader *readers;
    unsigned reader_count;

    vista_nav_outline *outlines; /* region by region */
    bool *is_reached;            /* by island */
    vista_tile_tree tree;
} vista_nav_builder;

static inline size_t vista_nav_region_count(const vista_nav_builder *n)
{
    return (size_t)n->region_span.x * (size_t)n->region_span.z;
}

static inline vista_nav_place vista_nav_region_at(const vista_nav_builder *n, size_t region)
{
    return (vista_nav_place){n->first_region.x + (int32_t)(region % (size_t)n->region_span.x),
                             n->first_region.z + (int32_t)(region / (size_t)n->region_span.x)};
}

/* The tile of an index among the outlines. */
static inline vista_nav_place vista_nav_tile_numbered(const vista_nav_builder *n, size_t index)
{
    enum { SIDE = VISTA_NAV_REGION_SIDE };
    const vista_nav_place region = vista_nav_region_at(n, index / VISTA_NAV_REGION_TILES);
    return (vista_nav_place){region.x * SIDE + (int32_t)(index % SIDE),
                             region.z * SIDE + (int32_t)(index / SIDE % SIDE)};
}

/* A tile's floors, all that are walkable, and the island of each. */
typedef struct vista_nav_islands {
    vista_nav_grid grid;
    uint32_t *of_floor, count;
} vista_nav_islands;

/* nav.c: free them whatever the outcome. */
vista_status vista_nav_make_islands(vista_nav_builder *n, unsigned worker, vista_nav_place tile,
                                    vista_nav_islands *islands, vista_error *error);
void vista_nav_islands_free(vista_nav_islands *islands);

/* flood.c: the first pass. It sets `is_reached` and the record's counts. */
vista_status vista_nav_flood(vista_nav_builder *n, vista_error *error);

/* layer.c: the second pass; or in place of both, the layer of the world that is being replaced. */
vista_status vista_nav_write(vista_nav_builder *n, vista_error *error);
vista_status vista_nav_copy_old(vista_nav_builder *n, uint64_t recipe, bool *copied,
                                vista_error *error);

#endif
