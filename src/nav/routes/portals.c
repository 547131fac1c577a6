/* The search of the coarse graph. A visit is the crossing of a portal, and its spot the floor
 * beyond.
 *
 * A second, greedy search sets out from the goal, only to find out if that is shut in. Without it a
 * route to a roof or an island would search the whole world. */
#include "src/nav/routes/trip.h"

enum { STEPS_PER_PORTAL = 4, VISITS_PER_PROBE = 4, FORESEEN_VISITS = 24 };
static const float GREEDS[VISTA_ENDS] = {1.03f, 3};

/* Offers the crossing of one of a tile's portals, which is reached at `cost`. */
static bool offer(vista_trip *trip, vista_frontier *f, const vista_nav_tile *tile, uint32_t sheet,
                  uint32_t index, float cost)
{
    const vista_nav_portal *portal = &tile->graph.portals[index];
    if (!vista_frontier_wants(f, sheet, index, cost + 1))
        return true;
    cost += vista_nav_move_length(0, portal->height_beyond - portal->height, f->heading.rise);
    const vista_nav_spot beyond = vista_nav_portal_beyond(&trip->map->spec, tile->place, portal);
    return vista_frontier_offer(
        f, &(vista_visit){beyond, cost, f->current, sheet, index, portal->side});
}

static vista_status open_tile(vista_trip *trip, vista_frontier *f, vista_nav_spot spot,
                              const vista_nav_tile **tile, uint32_t *sheet)
{
    const vista_nav_place place = vista_nav_tile_of(&trip->map->spec, spot);
    VISTA_TRY(vista_trip_need(trip, place, VISTA_NAV_GRAPH, tile));
    *sheet = vista_frontier_sheet(f, place, (*tile)->graph.count);
    if (*sheet == VISTA_NONE)
        return VISTA_FAIL_MEMORY(&trip->error);
    if (f->sheets.count > trip->tiles->options.max_tiles)
        return VISTA_GIVE_UP(trip, VISTA_ROUTE_TOO_FAR, "no route was found within %u tiles",
                             (unsigned)trip->tiles->options.max_tiles);
    return VISTA_OK;
}

static vista_status set_out(vista_trip *trip, int end)
{
    vista_trip_end *own = &trip->ends[end];
    const vista_nav_tile *tile;
    uint32_t sheet;
    vista_frontier_begin(vista_trip_allocator(trip), &own->portals,
                         (vista_heading){own->spot, trip->ends[!end].spot,
                                         vista_nav_rise(&trip->map->spec),
                                         GREEDS[end] * trip->map->least_price});
    VISTA_TRY(open_tile(trip, &own->portals, own->spot, &tile, &sheet));
    for (uint32_t i = 0; i < tile->graph.count; i++)
        if (own->costs.items[i] < INFINITY &&
            !offer(trip, &own->portals, tile, sheet, i, own->costs.items[i]))
            return VISTA_FAIL_MEMORY(&trip->error);
    return VISTA_OK;
}

static vista_status expand(vista_trip *trip, int end)
{
    const vista_nav_record *spec = &trip->map->spec;
    vista_trip_end *own = &trip->ends[end];
    const vista_trip_end *other = &trip->ends[!end];
    vista_frontier *f = &own->portals;
    const vista_visit from = f->visits.items[f->current];
    const vista_nav_tile *tile;
    uint32_t sheet;
    VISTA_TRY(open_tile(trip, f, from.spot, &tile, &sheet));
    const vista_nav_graph *graph = &tile->graph;
    const uint32_t in = vista_nav_entrance(spec, tile->place, graph, from.spot, from.way);
    if (in == VISTA_NONE) /* the layer ends here */
        return VISTA_OK;
    if (vista_nav_key(tile->place) == vista_nav_key(vista_nav_tile_of(spec, other->spot)) &&
        from.cost + other->costs.items[in] < own->best) {
        own->best = from.cost + other->costs.items[in];
        own->last = f->current;
    }
    const uint16_t *costs = graph->costs + (size_t)in * graph->count;
    for (uint32_t out = 0; out < graph->count; out++)
        if (out != in && costs[out] != VISTA_NAV_NO_WAY &&
            !offer(trip, f, tile, sheet, out, from.cost + (float)costs[out] / VISTA_NAV_COST_STEPS))
            return VISTA_FAIL_MEMORY(&trip->error);
    return VISTA_OK;
}

static void foresee(vista_trip *trip, const vista_frontier *f)
{
    vista_trip_foresee_line(trip, f->visits.items[f->current].spot, f->heading.to, VISTA_NAV_GRAPH);
    for (size_t at = 0; at < VISTA_MIN(f->heap.count, FORESEEN_VISITS); at++)
        vista_nav_foresee(trip->tiles, trip->map,
                          vista_nav_tile_of(&trip->map->spec, vista_frontier_queued(f, at)->spot),
                          VISTA_NAV_GRAPH);
}

/* `is_over` is set when no better route can be found. */
static vista_status step(vista_trip *trip, int end, bool *is_over)
{
    vista_trip_end *own = &trip->ends[end];
    if (own->portals.current == VISTA_NONE) {
        VISTA_TRY(vista_trip_spend(trip, STEPS_PER_PORTAL));
        *is_over = !vista_frontier_advance(&own->portals, own->best);
        if (*is_over)
            return own->best < INFINITY ? VISTA_OK : vista_trip_no_route(trip);
    }
    const vista_status status = expand(trip, end);
    if (status == VISTA_NAV_LATER)
        foresee(trip, &own->portals);
    VISTA_TRY(status);
    own->portals.current = VISTA_NONE;
    trip->turns++;
    return VISTA_OK;
}

static bool list_waypoints(vista_trip *trip)
{
    const vista_allocator *allocator = vista_trip_allocator(trip);
    const vista_trip_end *start = &trip->ends[VISTA_START], *goal = &trip->ends[VISTA_GOAL];
    trip->waypoints.count = 0;
    trip->next_waypoint = 1;
    vista_index_clear(&trip->corridor);
    if (!VISTA_PUSH(allocator, trip->waypoints, (vista_waypoint){start->spot}) ||
        !vista_trip_retrace(&start->portals, start->last, 0, &trip->waypoints) ||
        !VISTA_PUSH(allocator, trip->waypoints, (vista_waypoint){goal->spot, start->best}))
        return false;
    VISTA_EACH (const vista_waypoint, waypoint, trip->waypoints)
        if (!vista_index_put(allocator, &trip->corridor,
                             vista_nav_key(vista_nav_tile_of(&trip->map->spec, waypoint->spot)), 0))
            return false;
    return true;
}

vista_status vista_trip_search_far(vista_trip *trip)
{
    if (!trip->stage_has_begun) {
        const vista_status start = set_out(trip, VISTA_START);
        VISTA_TRY(vista_nav_failed(start) ? start
                                          : vista_nav_worse(start, set_out(trip, VISTA_GOAL)));
        trip->stage_has_begun = true;
        trip->turns = 0;
    }
    for (bool is_over = false; !is_over;) {
        const bool probes =
            trip->ends[VISTA_GOAL].best == INFINITY && trip->turns % VISITS_PER_PROBE == 0;
        VISTA_TRY(step(trip, probes ? VISTA_GOAL : VISTA_START, &is_over));
    }
    return list_waypoints(trip) ? VISTA_OK : VISTA_FAIL_MEMORY(&trip->error);
}
