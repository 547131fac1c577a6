/* Routes for agents that walk, over a grid that pages with the world. docs/navigation.md shows it
 * in use.
 *
 * Navigation is part of a scene from vista_nav_start on, works within vista_scene_update, and
 * shares the scene's rules for threads. It takes in all that is mounted, and nothing that is
 * hidden. */
#ifndef VISTALOD_NAV_H
#define VISTALOD_NAV_H

#include "debug.h"

enum { VISTA_MAX_ROUTES = 1 << 20, VISTA_MAX_NAV_BLOCKS = 1 << 16, VISTA_MIN_NAV_STEPS = 1024 };
enum { VISTA_MAX_ROUTE_KINDS = 64, VISTA_MAX_ROUTE_COSTS = 1024 };

typedef struct vista_nav_options {
    uint32_t size;

    /* These describe a grid that is generated, and the agent of a route that gives no sizes. A
     * world's `nav` layer has its own. */
    double radius, height; /* of the agent; 0: 0.4 and 1.8 */
    double step;           /* the highest that it can climb, below its height; 0: 0.4 */
    double slope;          /* the steepest that it can walk, at most 80; 0: 40 */
    double cell_size;      /* from 0.05 to 16. Cells may be up to 2% smaller; 0: 0.5 */
    double sea_level;      /* with `has_sea`, no floor at or below it is walkable */
    bool has_sea;
    bool ignore_layer; /* generate the grid even if the world has the layer */

    /* The grid is kept ready this far round each viewer, up to 8 tiles; 0: only for routes. */
    double range;
    /* An update's share of search, for all routes together. A step looks at about one cell. At
     * least VISTA_MIN_NAV_STEPS; 0: 8,192. */
    uint32_t steps_per_update;
    uint32_t max_tiles; /* that one search may cross before it gives up; 0: 65,536 */
    uint64_t max_bytes; /* of tiles that are kept for later routes; 0: 64 MiB */
} vista_nav_options;
#define VISTA_NAV_OPTIONS_INIT VISTA_INIT(vista_nav_options)

/* The scene needs a planar world, and no navigation yet. `options` may be NULL. When the worlds
 * change, routes that are under way begin again, and blocks stay. */
VISTA_API vista_status vista_nav_start(vista_scene *scene, const vista_nav_options *options,
                                       vista_error *error);
/* Cancels all routes and frees the grid and the blocks. Destroying the scene does so too. */
VISTA_API void vista_nav_stop(vista_scene *scene);

/* ---- Routes --------------------------------------------------------------------------------- */

/* All zero is no route. */
typedef struct vista_route {
    uint32_t slot, generation;
} vista_route;

typedef enum vista_route_outcome {
    VISTA_ROUTE_FOUND,
    VISTA_ROUTE_NO_ROUTE,
    VISTA_ROUTE_START_NOT_WALKABLE,
    VISTA_ROUTE_GOAL_NOT_WALKABLE,
    VISTA_ROUTE_TOO_FAR, /* the search crossed `max_tiles` */
    VISTA_ROUTE_FAILED   /* a tile is damaged or cannot be loaded, or memory ran out */
} vista_route_outcome;

typedef struct vista_route_result {
    vista_route route; /* stale by now */
    vista_route_outcome outcome;
    const char *reason; /* "" if it was found */
    double length;      /* along the points */
    uint32_t point_count;
    const double *points; /* x, y, z of each: the corners, and enough more to follow the ground */
    double cell_size;     /* of the agent's grid; 0 if that is not known */
    bool is_baked;        /* whether that is one of the world's layers */
} vista_route_result;

/* `result` lasts for the call. It may request, cancel, block and draw, but may not update or
 * destroy the scene, or stop navigation. */
typedef void vista_route_callback(void *user, const vista_route_result *result);

/* As a material's name: terrain that has no material. */
#define VISTA_BARE_TERRAIN "terrain"

/* This layout never changes. */
typedef struct vista_route_cost {
    const char *material; /* its name in any of the worlds; one that none has changes nothing */
    double cost;          /* of a metre on it, from 0.1 to 50; or INFINITY to keep off it */
} vista_route_cost;

typedef struct vista_route_def {
    uint32_t size;
    /* Each y chooses among floors, and must be within the agent's height of one. NaN is the lowest.
     */
    double from[3], to[3];
    /* How far either end may move to find a floor, up to 30 cells; 0: to a cell beside it. */
    double reach;
    vista_route_callback *done; /* called once, during a later update, unless it is cancelled */
    void *user;

    /* Higher goes first, and takes the steps and the place of a lower one that is under way. */
    int32_t priority;
    /* A material that is not listed costs 1. The list is copied. */
    uint32_t cost_count;
    const vista_route_cost *costs;
    /* As in vista_nav_options; 0: as the navigation's own agent. */
    double radius, height, step, slope;
} vista_route_def;
#define VISTA_ROUTE_DEF_INIT VISTA_INIT(vista_route_def)

/* Routes of one priority are begun in the order of their requests, and load what they need as
 * leases do. The result depends only on the worlds, what is hidden, the options and the blocks.
 * Those with the same sizes and costs are of one kind, and share tiles; VISTA_MAX_ROUTE_KINDS can
 * be waiting at once. `route` may be NULL. */
VISTA_API vista_status vista_route_request(vista_scene *scene, const vista_route_def *def,
                                           vista_route *route, vista_error *error);
VISTA_API vista_status vista_route_cancel(vista_scene *scene, vista_route route,
                                          vista_error *error);

/* ---- Blocks --------------------------------------------------------------------------------- */

/* All zero is no block. */
typedef struct vista_nav_block {
    uint32_t slot, generation;
} vista_nav_block;

/* No route that is delivered from now on takes the agent through the box, unless it is low enough
 * to step over. Boxes may overlap, and need not be in memory. */
VISTA_API vista_status vista_nav_block_box(vista_scene *scene, const vista_box *box,
                                           vista_nav_block *block, vista_error *error);
VISTA_API vista_status vista_nav_unblock(vista_scene *scene, vista_nav_block block,
                                         vista_error *error);

/* ---- Threads for generating ----------------------------------------------------------------- */

/* The making of one tile. It is the worker's from `start` until `poll` hands it back. */
typedef struct vista_nav_job {
    void *user; /* the worker's */
} vista_nav_job;

/* Takes some milliseconds, on any thread. */
VISTA_API void vista_nav_job_run(vista_nav_job *job);

/* The scene calls these on its own thread. `start` and `poll` must return at once. */
typedef struct vista_nav_worker {
    uint32_t size;
    uint32_t max_jobs; /* that it holds at once; 0: 8 */
    void *user;
    void (*start)(void *user, vista_nav_job *job);
    vista_nav_job *(*poll)(void *user); /* one that has run, or NULL */
    void (*wait)(void *user);           /* optional: returns once all have run */
    void (*close)(void *user);          /* optional: after it, no job may be touched */
} vista_nav_worker;
#define VISTA_NAV_WORKER_INIT VISTA_INIT(vista_nav_worker)

/* Tiles are generated, and blocks cut out of them, by the worker, which is copied. With none, or
 * after NULL, each update makes one tile itself. */
VISTA_API vista_status vista_nav_set_worker(vista_scene *scene, const vista_nav_worker *worker,
                                            vista_error *error);

/* As vista_nav_start, with a worker of that many threads; 0: one for each core but the first, and
 * at least one. It needs vistalod::vistalod. */
VISTA_API vista_status vista_nav_start_threaded(vista_scene *scene,
                                                const vista_nav_options *options, uint32_t threads,
                                                vista_error *error);

/* As vista_scene_wait, and for the worker too. */
VISTA_API void vista_nav_wait(vista_scene *scene);

/* ---- Looking at it -------------------------------------------------------------------------- */

typedef struct vista_nav_stats {
    uint32_t size;
    uint32_t routes;                 /* not yet delivered */
    uint32_t steps;                  /* of search, in the last update */
    uint32_t jobs;                   /* with the worker */
    uint64_t bytes;                  /* of the tiles in memory */
    uint64_t tiles_read, tiles_made; /* since the start: cells from the layer, and by jobs */
    double cell_size, tile_size;     /* of its own agent's grid; 0 until the first route or tile */
    bool is_baked;
} vista_nav_stats;
#define VISTA_NAV_STATS_INIT VISTA_INIT(vista_nav_stats)

/* All zero without navigation. */
VISTA_API void vista_nav_read_stats(const vista_scene *scene, vista_nav_stats *stats);

/* A route's points, a little above the ground and with a post at each end. */
VISTA_API vista_status vista_lines_add_route(vista_scene *scene, vista_lines lines,
                                             const double *points, uint32_t point_count,
                                             uint32_t color, vista_error *error);
/* The edges of what its own agent can walk, in the tiles that are in memory within `radius` of
 * `center`. */
VISTA_API vista_status vista_lines_add_nav(vista_scene *scene, vista_lines lines,
                                           const double center[3], double radius, uint32_t color,
                                           vista_error *error);

#endif
