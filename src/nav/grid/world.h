/* Reading what navigation needs of a world. The baker, the tools and a scene differ only in how
 * they fetch a blob. Every function here may yield VISTA_NAV_LATER if `fetch` does. */
#ifndef VISTA_NAV_GRID_WORLD_H
#define VISTA_NAV_GRID_WORLD_H

#include "src/content/asset.h"
#include "src/nav/grid/grid.h"
#include "src/tiles/parsed.h"

typedef struct vista_nav_world {
    const vista_manifest *manifest;
    /* What it gives is as the world stores it, and must last until the caller of these functions is
     * done with their results. */
    vista_status (*fetch)(const struct vista_nav_world *world, const vista_blob_ref *ref,
                          const vista_parsed **blob, vista_error *error);
    void *user;

    /* How it lies among others. Zero will do for a world by itself. */
    vista_numbering numbering;
    const vista_box *ground; /* in the scene's coordinates; or NULL */
} vista_nav_world;

/* ---- world.c -------------------------------------------------------------------------------- */

/* Also checks that the blob names nothing that the world lacks. */
vista_status vista_nav_fetch(const vista_nav_world *world, const vista_blob_ref *ref,
                             const vista_parsed **blob, vista_error *error);

typedef vista_status vista_nav_visitor(void *user, const vista_tile_record *tile,
                                       const vista_blob_ref *content, bool is_leaf,
                                       vista_error *error);

/* Visits the tiles with content that meet a box in the world's own coordinates, seen from above,
 * down to `level`. It goes on past what has not arrived, so that all of that is asked for at once.
 */
vista_status vista_nav_visit(const vista_nav_world *world, const vista_layer_record *layer,
                             const vista_box *box, int32_t level, vista_nav_visitor *visit,
                             void *user, vista_error *error);

/* Of two outcomes, the one that says more: a failure, or else VISTA_NAV_LATER. */
static inline vista_status vista_nav_worse(vista_status first, vista_status second)
{
    return first == VISTA_OK || (first == VISTA_NAV_LATER && second != VISTA_OK) ? second : first;
}

static inline bool vista_nav_failed(vista_status status)
{
    return status != VISTA_OK && status != VISTA_NAV_LATER;
}

/* ---- layer.c. Grids and graphs point into the blob, and are empty where the layer has none. -- */

/* That of the agent with this number, counted from 0. NULL if the world has none. */
const vista_layer_record *vista_nav_layer(const vista_manifest *manifest, uint32_t agent);
const char *vista_nav_layer_name(uint32_t agent);

vista_status vista_nav_read_record(const vista_nav_world *world, const vista_layer_record *layer,
                                   vista_nav_record *spec, vista_error *error);

/* One tile of a layer. */
typedef struct vista_nav_address {
    const vista_nav_world *world;
    const vista_layer_record *layer;
    const vista_nav_record *spec;
    vista_nav_place tile;
} vista_nav_address;

vista_status vista_nav_read_grid(vista_nav_address at, vista_nav_grid *grid, vista_error *error);
vista_status vista_nav_read_graph(vista_nav_address at, vista_nav_graph *graph, vista_error *error);
/* As vista_nav_grid_uses. It is not `known` in a layer of format 1. */
vista_status vista_nav_read_uses(vista_nav_address at, uint64_t *uses, bool *known,
                                 vista_error *error);

/* Checks all of the blob that a tile of the layer holds. */
vista_status vista_nav_check_blob(const vista_nav_record *spec, const vista_tile_record *tile,
                                  vista_bytes blob, vista_error *error);

#endif
