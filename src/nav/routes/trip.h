/* One route being worked out. Each stage can stop at any step, for want of a tile or of steps, and
 * go on in a later update. It always waits for a tile and never goes round it, which is why a
 * result does not depend on when tiles arrive. */
#ifndef VISTA_NAV_ROUTES_TRIP_H
#define VISTA_NAV_ROUTES_TRIP_H

#include "src/nav/routes/frontier.h"
#include "src/nav/tiles.h"

enum { VISTA_START, VISTA_GOAL, VISTA_ENDS };

/* A spot on the way, and its cost in cells from the start. */
typedef struct vista_waypoint {
    vista_nav_spot spot;
    double along;
} vista_waypoint;
typedef VISTA_ARRAY(vista_waypoint) vista_waypoints;

typedef struct vista_trip_end {
    vista_nav_spot spot;
    vista_vec3 position;
    VISTA_ARRAY(float) costs; /* to each portal of its tile */
    vista_frontier portals;   /* the search that sets out from it */
    float best;               /* the cost of the best route that it has found */
    uint32_t last;            /* that route's last visit; VISTA_NONE if it stays in the tile */
} vista_trip_end;

/* A walk along a straight line between two floors, square by square. */
typedef struct vista_sight {
    vista_nav_spot from, to, at; /* `at` is the near corner of the square */
    bool is_under_way, is_clear;
    double share, height; /* where it last crossed a side */
    double length;        /* so far, in cells, times their prices */
} vista_sight;

/* The straight line from the last point that was put out, within which the ground must stay. */
typedef struct vista_sleeve {
    double share, height;
    double least, most; /* of its slope */
} vista_sleeve;

typedef struct vista_smoothing {
    size_t anchor, clear, blocked; /* places in the path; `blocked` is 0 until one is */
    vista_sight sight;
    vista_sleeve sleeve;
} vista_smoothing;

typedef struct vista_trip {
    vista_nav_tiles *tiles;
    vista_nav_map *map;
    vista_route id;
    vista_route_def def;
    vista_error error; /* the reason, if no route is found */
    vista_route_outcome outcome;

    uint32_t stage;
    bool stage_has_begun;
    bool has_looked; /* along the leg that is being searched, and found no straight way */
    uint32_t steps;  /* left in this turn */
    const vista_nav_grid *grid; /* the last one that was needed in this turn, or NULL */
    vista_index touched;        /* all the tiles that it has needed */

    vista_trip_end ends[VISTA_ENDS];
    uint32_t turns; /* that their searches have taken */
    vista_frontier cells;
    vista_waypoints waypoints; /* the coarse route */
    size_t next_waypoint;
    vista_index corridor; /* its tiles */
    vista_waypoints path; /* each can be seen from the one before */
    vista_smoothing smoothing;
    VISTA_ARRAY(vista_vec3) points;
} vista_trip;

/* ---- trip.c --------------------------------------------------------------------------------- */

/* Begins or begins again, from `def`. */
void vista_trip_begin(vista_trip *trip);
/* Spends up to `steps`, and says whether `outcome` is known. */
bool vista_trip_advance(vista_trip *trip);
bool vista_trip_has_touched(const vista_trip *trip, const vista_change *change);
void vista_trip_free(vista_trip *trip);

/* ---- For the stages, each of which yields VISTA_OK when it is done --------------------------- */

static inline const vista_allocator *vista_trip_allocator(const vista_trip *trip)
{
    return &trip->tiles->scene->allocator;
}

static inline vista_status vista_trip_spend(vista_trip *trip, uint32_t steps)
{
    if (trip->steps < steps)
        return VISTA_NAV_LATER;
    trip->steps -= steps;
    return VISTA_OK;
}

/* Yields a failure that ends the trip with that outcome. */
#define VISTA_GIVE_UP(trip, why, ...)                                                              \
    ((trip)->outcome = (why), VISTA_FAIL(&(trip)->error, VISTA_ERROR_NOT_FOUND, __VA_ARGS__))

static inline vista_status vista_trip_no_route(vista_trip *trip)
{
    return VISTA_GIVE_UP(trip, VISTA_ROUTE_NO_ROUTE, "no route joins the start and the goal");
}

vista_status vista_trip_need(vista_trip *trip, vista_nav_place place, vista_nav_part part,
                             const vista_nav_tile **tile);

/* Sets `grid` to that of the spot's tile. */
static inline vista_status vista_trip_go_to(vista_trip *trip, vista_nav_spot spot)
{
    const vista_nav_tile *tile;
    if (trip->grid && vista_nav_owns(trip->grid, spot))
        return VISTA_OK;
    VISTA_TRY(
        vista_trip_need(trip, vista_nav_tile_of(&trip->map->spec, spot), VISTA_NAV_CELLS, &tile));
    trip->grid = &tile->grid;
    return VISTA_OK;
}

/* The next few tiles on the straight line from one spot to another. */
void vista_trip_foresee_line(vista_trip *trip, vista_nav_spot from, vista_nav_spot to,
                             vista_nav_part part);

/* ends.c: finds the floor at an end. */
vista_status vista_trip_find_end(vista_trip *trip, int end);

/* cells.c: the first may find all of `path`, and the last does. */
vista_status vista_trip_search_near(vista_trip *trip);
vista_status vista_trip_reach_portals(vista_trip *trip, int end);
vista_status vista_trip_refine(vista_trip *trip);

/* portals.c: finds the waypoints. */
vista_status vista_trip_search_far(vista_trip *trip);

/* smooth.c: extends `path` from one spot to another, if nothing is cheaper than walking straight.
 */
vista_status vista_trip_go_straight(vista_trip *trip, vista_nav_spot from, vista_nav_spot to,
                                    bool *went);
/* smooth.c: turns the path into points. */
vista_status vista_trip_smooth(vista_trip *trip);

/* Appends the visits that lead to `last`, but for the first `skipped`. False when memory runs out.
 */
bool vista_trip_retrace(const vista_frontier *frontier, uint32_t last, size_t skipped,
                        vista_waypoints *waypoints);

#endif
