/* Searches from floor to floor. */
#include "src/nav/routes/trip.h"

enum {
    NEAR_CELLS = 192, /* on a shorter route than this, a detour through portals would matter */
    LEG_CELLS = 96,   /* a long route is refined in legs of at least this */
    FORESEEN_WAYPOINTS = 32
};
static const float NEAR_GREED = 1.015f, LEG_GREED = 1.02f;

typedef enum scope { ANYWHERE, IN_ONE_TILE, IN_CORRIDOR } scope;

static vista_status fail_broken(vista_trip *trip)
{
    return VISTA_FAIL(&trip->error, VISTA_ERROR_FORMAT,
                      "damaged nav: its graph does not match its cells");
}

/* Offers a spot in any tile. */
static vista_status enter(vista_trip *trip, vista_visit visit)
{
    VISTA_TRY(vista_trip_go_to(trip, visit.spot));
    visit.node = vista_nav_floor_at(trip->grid, visit.spot);
    if (visit.node == VISTA_NONE)
        return VISTA_OK;
    visit.sheet = vista_frontier_sheet(
        &trip->cells, vista_nav_tile_of(&trip->map->spec, visit.spot), trip->grid->floor_count);
    return visit.sheet != VISTA_NONE && vista_frontier_offer(&trip->cells, &visit)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(&trip->error);
}

static vista_status begin(vista_trip *trip, vista_nav_spot from, vista_nav_spot to, float greed)
{
    if (trip->stage_has_begun)
        return VISTA_OK;
    vista_frontier_begin(vista_trip_allocator(trip), &trip->cells,
                         (vista_heading){from, to, vista_nav_rise(&trip->map->spec),
                                         greed * trip->map->least_price});
    VISTA_TRY(enter(trip, (vista_visit){from, 0, VISTA_NONE}));
    trip->stage_has_begun = true;
    return VISTA_OK;
}

static bool may_enter(const vista_trip *trip, scope where, vista_nav_spot spot)
{
    const uint64_t tile = vista_nav_key(vista_nav_tile_of(&trip->map->spec, spot));
    return where == ANYWHERE ||
           (where == IN_CORRIDOR && vista_index_find(&trip->corridor, tile) != VISTA_NONE);
}

/* Doing it again, after a wait, changes nothing that it has done. */
static vista_status expand(vista_trip *trip, scope where)
{
    vista_frontier *f = &trip->cells;
    const vista_visit from = f->visits.items[f->current];
    VISTA_TRY(vista_trip_go_to(trip, from.spot));
    const vista_nav_grid *grid = trip->grid;
    const vista_nav_floor floor = grid->floors[from.node];
    for (int way = 0; way < VISTA_NAV_WAYS; way++) {
        vista_visit to = {from.spot, from.cost, f->current, from.sheet};
        if (!vista_nav_goes(floor, way) ||
            (to.node = vista_nav_move(grid, &to.spot, way)) == VISTA_NONE)
            continue;
        to.cost += vista_nav_move_length(way, to.spot.height - from.spot.height, f->heading.rise) *
                   vista_nav_move_price(grid, from.node, to.node);
        if (!vista_nav_owns(grid, to.spot)) {
            if (may_enter(trip, where, to.spot))
                VISTA_TRY(enter(trip, to));
        } else if (vista_frontier_wants(f, to.sheet, to.node, to.cost) &&
                   !vista_frontier_offer(f, &to)) {
            return VISTA_FAIL_MEMORY(&trip->error);
        }
    }
    f->current = VISTA_NONE;
    return VISTA_OK;
}

static bool is_at_target(const vista_frontier *f)
{
    return f->heading.greed > 0 &&
           !memcmp(&f->visits.items[f->current].spot, &f->heading.to, sizeof f->heading.to);
}

/* It ends with the target current, or with nothing current if no more lies within the limit. */
static vista_status search(vista_trip *trip, scope where, float limit)
{
    vista_frontier *f = &trip->cells;
    for (;;) {
        if (f->current == VISTA_NONE) {
            VISTA_TRY(vista_trip_spend(trip, 1));
            if (!vista_frontier_advance(f, limit))
                return VISTA_OK;
        }
        if (is_at_target(f))
            return VISTA_OK;
        VISTA_TRY(expand(trip, where));
    }
}

static vista_status extend_path(vista_trip *trip)
{
    return vista_trip_retrace(&trip->cells, trip->cells.current, trip->path.count > 0, &trip->path)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(&trip->error);
}

vista_status vista_trip_search_near(vista_trip *trip)
{
    const vista_nav_spot from = trip->ends[VISTA_START].spot, to = trip->ends[VISTA_GOAL].spot;
    bool went;
    if (vista_least_cost(from, to, vista_nav_rise(&trip->map->spec)) > NEAR_CELLS)
        return VISTA_OK;
    VISTA_TRY(vista_trip_go_straight(trip, from, to, &went));
    if (went)
        return VISTA_OK;
    VISTA_TRY(begin(trip, from, to, NEAR_GREED));
    VISTA_TRY(search(trip, ANYWHERE, NEAR_CELLS));
    if (trip->cells.current != VISTA_NONE)
        return extend_path(trip);
    return trip->cells.heap.count ? VISTA_OK : vista_trip_no_route(trip);
}

/* Of a spot in the one tile that has been flooded. */
static float cost_to(const vista_trip *trip, vista_nav_spot spot)
{
    const uint32_t floor =
        vista_nav_owns(trip->grid, spot) ? vista_nav_floor_near(trip->grid, spot) : VISTA_NONE;
    const uint32_t mark = floor == VISTA_NONE ? 0 : trip->cells.marks.items[floor];
    return mark ? trip->cells.visits.items[mark - 1].cost : INFINITY;
}

vista_status vista_trip_reach_portals(vista_trip *trip, int end)
{
    const vista_nav_record *spec = &trip->map->spec;
    vista_trip_end *own = &trip->ends[end];
    const vista_nav_place place = vista_nav_tile_of(spec, own->spot);
    const vista_nav_tile *tile;
    VISTA_TRY(vista_trip_go_to(trip, own->spot));
    VISTA_TRY(vista_trip_need(trip, place, VISTA_NAV_GRAPH, &tile));
    VISTA_TRY(begin(trip, own->spot, own->spot, 0));
    VISTA_TRY(search(trip, IN_ONE_TILE, INFINITY));
    if (!VISTA_RESERVE(vista_trip_allocator(trip), own->costs, tile->graph.count))
        return VISTA_FAIL_MEMORY(&trip->error);
    own->costs.count = tile->graph.count;
    for (uint32_t i = 0; i < tile->graph.count; i++)
        own->costs.items[i] =
            cost_to(trip, vista_nav_portal_spot(spec, place, &tile->graph.portals[i]));
    own->best = cost_to(trip, trip->ends[!end].spot);
    own->last = VISTA_NONE;
    return VISTA_OK;
}

/* The waypoint at which the next leg ends. The last leg is not left short. */
static size_t end_of_leg(const vista_trip *trip)
{
    const vista_waypoint *all = trip->waypoints.items;
    const size_t last = trip->waypoints.count - 1;
    size_t end = trip->next_waypoint;
    while (end < last && (all[end].along < all[trip->next_waypoint - 1].along + LEG_CELLS ||
                          all[last].along < all[end].along + LEG_CELLS))
        end++;
    return end;
}

static void foresee_waypoints(vista_trip *trip)
{
    const size_t end = VISTA_MIN(trip->next_waypoint + FORESEEN_WAYPOINTS, trip->waypoints.count);
    for (size_t at = trip->next_waypoint; at < end; at++)
        vista_nav_foresee(trip->tiles, trip->map,
                          vista_nav_tile_of(&trip->map->spec, trip->waypoints.items[at].spot),
                          VISTA_NAV_CELLS);
}

static vista_status refine_leg(vista_trip *trip, vista_nav_spot from, vista_nav_spot to)
{
    bool went;
    VISTA_TRY(vista_trip_go_straight(trip, from, to, &went));
    if (went)
        return VISTA_OK;
    VISTA_TRY(begin(trip, from, to, LEG_GREED));
    VISTA_TRY(search(trip, IN_CORRIDOR, INFINITY));
    return trip->cells.current == VISTA_NONE ? fail_broken(trip) : extend_path(trip);
}

static vista_status refine_legs(vista_trip *trip)
{
    while (trip->next_waypoint < trip->waypoints.count) {
        const vista_waypoint *all = trip->waypoints.items;
        const size_t end = end_of_leg(trip);
        VISTA_TRY(refine_leg(trip, all[trip->next_waypoint - 1].spot, all[end].spot));
        trip->next_waypoint = end + 1;
        trip->stage_has_begun = trip->has_looked = false;
    }
    return VISTA_OK;
}

vista_status vista_trip_refine(vista_trip *trip)
{
    const vista_status status = refine_legs(trip);
    if (status == VISTA_NAV_LATER)
        foresee_waypoints(trip);
    return status;
}
