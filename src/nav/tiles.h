/* The tiles that a scene's routes share: read from the layer or generated, and kept for a while. */
#ifndef VISTA_NAV_TILES_H
#define VISTA_NAV_TILES_H

#include "src/nav/job.h"
#include "src/nav/maps.h"

typedef enum vista_nav_part { VISTA_NAV_CELLS, VISTA_NAV_GRAPH, VISTA_NAV_PARTS } vista_nav_part;

/* Where a tile comes from. */
typedef enum vista_nav_origin {
    VISTA_NAV_UNDECIDED,
    VISTA_NAV_BAKED,
    VISTA_NAV_REPRICED, /* its cells are the layer's, and its graph must be made again */
    VISTA_NAV_GENERATED
} vista_nav_origin;

typedef struct vista_nav_tile {
    vista_nav_map *map;
    vista_nav_place place;
    vista_nav_origin origin;
    vista_nav_grid grid;
    vista_nav_graph graph;
    bool has[VISTA_NAV_PARTS];
    uint32_t used_at[VISTA_NAV_PARTS], tried_at[VISTA_NAV_PARTS]; /* rounds */
    vista_nav_work *work;                                         /* that it waits for; or NULL */
    vista_status failure;                                         /* of its last work */

    vista_nav_edits *edits; /* those that have been read, until it is surveyed; or NULL */
    /* If strokes shape it: where any newer one may change how it is meshed, and how many there
     * were. */
    vista_area strokes_area;
    uint32_t stroke_count;

    bool knows_ids; /* of all the things that bear on it */
    size_t id_count;
    uint64_t *ids;
} vista_nav_tile;

/* A slot for one of the host's blocks. */
typedef struct vista_nav_barrier {
    vista_box box;
    uint32_t generation; /* odd while it is live */
} vista_nav_barrier;

typedef struct vista_nav_tiles {
    vista_scene *scene;
    vista_nav_options options;
    vista_nav_map *maps[VISTA_MAX_ROUTE_KINDS + 1]; /* the first is its own agent's, and stays */
    uint32_t map_count;

    VISTA_ARRAY(vista_nav_tile *) list;
    VISTA_ARRAY(vista_nav_barrier) barriers;
    vista_nav_worker worker;
    VISTA_ARRAY(vista_nav_work *) works; /* that are with it */

    uint32_t round;
    uint32_t reads_left, orders_left; /* in this round */
    size_t needed_pins; /* how many there were when a need, unlike a forecast, last had to wait */
    uint64_t bytes, read_count, made_count;

    vista_nav_surveyor surveyor;
    VISTA_ARRAY(vista_box) boxes; /* these three are scratch */
    vista_keys ages;
    VISTA_ARRAY(vista_nav_tile *) oldest;
} vista_nav_tiles;

/* A round: takes back what the worker has made, and later trims to `max_bytes`. In between, each
 * call that yields VISTA_NAV_LATER pins what it waits for. */
void vista_nav_tiles_begin(vista_nav_tiles *tiles);
void vista_nav_tiles_end(vista_nav_tiles *tiles);

/* Finds or makes the map of a kind, and counts one more user of it. */
vista_status vista_nav_use_map(vista_nav_tiles *tiles, const vista_nav_kind *kind,
                               vista_nav_map **map, vista_error *error);
/* Settles the map. It must be before any of its tiles is asked for. */
vista_status vista_nav_need_map(vista_nav_tiles *tiles, vista_nav_map *map, vista_error *error);

/* What is `found` lasts for the round, unless something changes. */
vista_status vista_nav_need(vista_nav_tiles *tiles, vista_nav_map *map, vista_nav_place place,
                            vista_nav_part part, const vista_nav_tile **found, vista_error *error);
/* Begins to get what may soon be needed. */
void vista_nav_foresee(vista_nav_tiles *tiles, vista_nav_map *map, vista_nav_place place,
                       vista_nav_part part);

/* Whether a change may bear on a tile, which need not be in memory. */
bool vista_nav_change_reaches(const vista_nav_tiles *tiles, const vista_nav_map *map,
                              vista_nav_place place, const vista_change *change);
/* Drops the tiles that it may bear on. If anything may have changed, the maps are unsettled too. */
void vista_nav_tiles_forget(vista_nav_tiles *tiles, const vista_change *change);
/* Closes the old worker. `worker` may be NULL. */
void vista_nav_tiles_set_worker(vista_nav_tiles *tiles, const vista_nav_worker *worker);
void vista_nav_tiles_free(vista_nav_tiles *tiles);

#endif
