/* The stages of a trip. A short route goes straight, or is searched for cell by cell. A long one is
 * found on the coarse graph, and then cell by cell through the tiles that it crosses. */
#include "src/nav/routes/trip.h"

enum { FORESEEN_TILES = 6 };

enum {
    FIND_START,
    FIND_GOAL,
    SEARCH_NEAR,
    LEAVE_START,
    REACH_GOAL,
    SEARCH_FAR,
    REFINE,
    SMOOTH,
    DONE
};

void vista_trip_begin(vista_trip *trip)
{
    trip->stage = FIND_START;
    trip->stage_has_begun = trip->has_looked = trip->smoothing.sight.is_under_way = false;
    trip->outcome = VISTA_ROUTE_FAILED;
    trip->path.count = trip->points.count = 0;
    vista_index_clear(&trip->touched);
}

static vista_status run_stage(vista_trip *trip)
{
    switch (trip->stage) {
    case FIND_START: return vista_trip_find_end(trip, VISTA_START);
    case FIND_GOAL: return vista_trip_find_end(trip, VISTA_GOAL);
    case SEARCH_NEAR: return vista_trip_search_near(trip);
    case LEAVE_START: return vista_trip_reach_portals(trip, VISTA_START);
    case REACH_GOAL: return vista_trip_reach_portals(trip, VISTA_GOAL);
    case SEARCH_FAR: return vista_trip_search_far(trip);
    case REFINE: return vista_trip_refine(trip);
    default: return vista_trip_smooth(trip);
    }
}

static vista_status run_stages(vista_trip *trip)
{
    VISTA_TRY(vista_nav_need_map(trip->tiles, trip->map, &trip->error));
    while (trip->stage != DONE) {
        VISTA_TRY(run_stage(trip));
        trip->stage = trip->stage == SEARCH_NEAR && trip->path.count ? SMOOTH : trip->stage + 1;
        trip->stage_has_begun = trip->has_looked = false;
    }
    trip->outcome = VISTA_ROUTE_FOUND;
    return VISTA_OK;
}

bool vista_trip_advance(vista_trip *trip)
{
    trip->grid = NULL;
    return run_stages(trip) != VISTA_NAV_LATER;
}

vista_status vista_trip_need(vista_trip *trip, vista_nav_place place, vista_nav_part part,
                             const vista_nav_tile **tile)
{
    VISTA_TRY(vista_nav_need(trip->tiles, trip->map, place, part, tile, &trip->error));
    return vista_index_put(vista_trip_allocator(trip), &trip->touched, vista_nav_key(place), 0)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(&trip->error);
}

bool vista_trip_has_touched(const vista_trip *trip, const vista_change *change)
{
    for (size_t at = 0; at < trip->touched.capacity; at++)
        if (trip->touched.values[at] &&
            vista_nav_change_reaches(trip->tiles, trip->map,
                                     vista_nav_place_of(trip->touched.keys[at]), change))
            return true;
    return false;
}

void vista_trip_foresee_line(vista_trip *trip, vista_nav_spot from, vista_nav_spot to,
                             vista_nav_part part)
{
    const vista_nav_record *spec = &trip->map->spec;
    const double x = to.x - from.x, z = to.z - from.z, length = sqrt(x * x + z * z);
    const bool loads_regions = part == VISTA_NAV_GRAPH && trip->map->layer;
    const int side = spec->cells * (loads_regions ? VISTA_NAV_REGION_SIDE : 1);
    for (int halves = 1; halves <= 2 * FORESEEN_TILES; halves++) {
        const double share = halves * side / (2 * length + 1);
        if (share > 1)
            return;
        const vista_nav_spot spot = {from.x + (int32_t)(x * share), from.z + (int32_t)(z * share)};
        vista_nav_foresee(trip->tiles, trip->map, vista_nav_tile_of(spec, spot), part);
    }
}

bool vista_trip_retrace(const vista_frontier *frontier, uint32_t last, size_t skipped,
                        vista_waypoints *waypoints)
{
    const vista_visit *visits = frontier->visits.items;
    const size_t first = waypoints->count;
    const double before = first ? waypoints->items[first - 1].along : 0;
    size_t count = 0;
    for (uint32_t at = last; at != VISTA_NONE; at = visits[at].parent)
        count++;
    if (!VISTA_RESERVE(frontier->allocator, *waypoints, first + count))
        return false;
    waypoints->count += count - skipped;
    for (size_t place = waypoints->count; place-- > first; last = visits[last].parent)
        waypoints->items[place] = (vista_waypoint){visits[last].spot, before + visits[last].cost};
    return true;
}

void vista_trip_free(vista_trip *trip)
{
    const vista_allocator *allocator = vista_trip_allocator(trip);
    for (int end = 0; end < VISTA_ENDS; end++) {
        VISTA_FREE_ARRAY(allocator, trip->ends[end].costs);
        vista_frontier_free(&trip->ends[end].portals);
    }
    vista_frontier_free(&trip->cells);
    vista_index_free(allocator, &trip->touched);
    vista_index_free(allocator, &trip->corridor);
    VISTA_FREE_ARRAY(allocator, trip->waypoints);
    VISTA_FREE_ARRAY(allocator, trip->path);
    VISTA_FREE_ARRAY(allocator, trip->points);
}
