/* The tiles that a scene's routes share: read from the layer or generated, and kept for a while. */
#ifndef VISTA_NAV_TILES_H
#define VISTA_NAV_TILES_H

#include "src/nav/job.h"
#include "src/scene/scene.h"

typedef enum vista_nav_part { VISTA_NAV_CELLS, VISTA_NAV_GRAPH, VISTA_NAV_PARTS } vista_nav_part;

typedef struct vista_nav_tile {
    vista_nav_place place;
    vista_nav_grid grid;
    vista_nav_graph graph;
    bool has[VISTA_NAV_PARTS];
    uint32_t used_at[VISTA_NAV_PARTS], tried_at[VISTA_NAV_PARTS]; /* rounds */
    const vista_nav_work *work; /* that it waits for; any other is out of date */
    vista_status failure;       /* of its last work */
} vista_nav_tile;

/* A slot for one of the host's blocks. */
typedef struct vista_nav_barrier {
    vista_box box;
    uint32_t generation; /* odd while it is live */
} vista_nav_barrier;

typedef struct vista_nav_tiles {
    vista_scene *scene;
    vista_nav_options options;
    vista_nav_record spec;
    bool has_spec, is_baked;

    VISTA_ARRAY(vista_nav_tile *) list;
    vista_index index; /* into the list */
    VISTA_ARRAY(vista_nav_barrier) barriers;
    vista_nav_worker worker;
    VISTA_ARRAY(vista_nav_work *) works; /* that are with it */

    uint32_t round;
    uint32_t reads_left, orders_left; /* in this round */
    size_t needed_pins; /* how many there were when a need, unlike a forecast, last had to wait */
    uint64_t bytes, read_count, made_count;

    vista_nav_surveyor surveyor;
    VISTA_ARRAY(vista_box) boxes; /* these two are scratch */
    vista_keys ages;
} vista_nav_tiles;

/* A round: takes back what the worker has made, and later trims to `max_bytes`. In between, each
 * call that yields VISTA_NAV_LATER pins what it waits for. */
void vista_nav_tiles_begin(vista_nav_tiles *tiles);
void vista_nav_tiles_end(vista_nav_tiles *tiles);

/* Makes `spec` known. It must be before any tile is asked for. */
vista_status vista_nav_need_spec(vista_nav_tiles *tiles, vista_error *error);
/* What is `found` lasts for the round, unless a block changes. */
vista_status vista_nav_need(vista_nav_tiles *tiles, vista_nav_place place, vista_nav_part part,
                            const vista_nav_tile **found, vista_error *error);
/* Begins to get what may soon be needed. */
void vista_nav_foresee(vista_nav_tiles *tiles, vista_nav_place place, vista_nav_part part);

/* Drops the tiles that the box bears on; with NULL all of them, and the spec. */
void vista_nav_tiles_forget(vista_nav_tiles *tiles, const vista_box *box);
/* Closes the old worker. `worker` may be NULL. */
void vista_nav_tiles_set_worker(vista_nav_tiles *tiles, const vista_nav_worker *worker);
void vista_nav_tiles_free(vista_nav_tiles *tiles);

#endif
