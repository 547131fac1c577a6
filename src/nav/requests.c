/* Requests for routes: their queue, their shares of an update, and their delivery. */
#include "src/nav/nav.h"

static const double LEAST_COST = 0.1, MOST_COST = 50;

static vista_route_job *request_of(const vista_nav *nav, vista_route id)
{
    vista_route_job *request = id.slot < nav->requests.count ? &nav->requests.items[id.slot] : NULL;
    return request && id.generation & 1 && request->generation == id.generation ? request : NULL;
}

static void end_request(vista_nav *nav, vista_route_job *request)
{
    if (request->trip)
        request->trip->id = (vista_route){0};
    else
        vista_nav_dequeue(nav, request);
    request->map->users--;
    request->generation++;
    request->link = nav->first_free;
    nav->first_free = (uint32_t)(request - nav->requests.items);
    nav->live_count--;
}

static bool is_place(const double place[3])
{
    return vista_is_length(place[0]) && vista_is_length(place[2]) &&
           (isnan(place[1]) || vista_is_length(place[1]));
}

static vista_status check_costs(const vista_route_def *def, vista_error *error)
{
    if (def->cost_count > VISTA_MAX_ROUTE_COSTS || (def->cost_count && !def->costs))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "the route's costs are NULL, or more than %d", VISTA_MAX_ROUTE_COSTS);
    for (uint32_t i = 0; i < def->cost_count; i++) {
        const vista_route_cost *each = &def->costs[i];
        if (!each->material)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the route's cost %u names no material",
                              (unsigned)i);
        if (!(each->cost >= LEAST_COST && each->cost <= MOST_COST) && each->cost != INFINITY)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "the cost of \"%.100s\" is %g; it must be from %g to %g, or infinite",
                              each->material, each->cost, LEAST_COST, MOST_COST);
    }
    return VISTA_OK;
}

static vista_status check_def(const vista_route_def *def, vista_error *error)
{
    if (!is_place(def->from) || !is_place(def->to))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the route's %s " VISTA_NOT_A_POINT,
                          is_place(def->from) ? "goal" : "start");
    if (!(def->reach >= 0 && vista_is_length(def->reach)))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "the route's reach must be finite and not negative");
    const double sizes[] = {def->radius, def->height, def->step, def->slope};
    for (size_t i = 0; i < VISTA_COUNT_OF(sizes); i++)
        if (!(sizes[i] >= 0 && vista_is_length(sizes[i])))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "the agent's sizes must be finite and not negative");
    VISTA_TRY(check_costs(def, error));
    return def->done ? VISTA_OK
                     : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a route needs a callback");
}

vista_status vista_route_request(vista_scene *scene, const vista_route_def *def, vista_route *route,
                                 vista_error *error)
{
    vista_nav *nav = vista_nav_of(scene, error);
    vista_route_def given;
    if (!nav)
        return VISTA_ERROR_NOT_FOUND;
    VISTA_TRY(vista_check_sized(def, "vista_route_def", error));
    vista_read_sized(&given, sizeof given, def);
    VISTA_TRY(check_def(&given, error));
    if (nav->live_count >= VISTA_MAX_ROUTES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d routes", VISTA_MAX_ROUTES);
    if (nav->first_free == VISTA_NONE) {
        if (!VISTA_RESERVE(&scene->allocator, nav->queue, nav->requests.count + 1) ||
            !VISTA_PUSH(&scene->allocator, nav->requests, (vista_route_job){.link = VISTA_NONE}))
            return VISTA_FAIL_MEMORY(error);
        nav->first_free = (uint32_t)nav->requests.count - 1;
    }
    const vista_nav_kind kind = {given.radius, given.height, given.step,
                                 given.slope,  given.costs,  given.cost_count};
    vista_nav_map *map;
    VISTA_TRY(vista_nav_use_map(&nav->tiles, &kind, &map, error));
    const uint32_t slot = nav->first_free;
    vista_route_job *request = &nav->requests.items[slot];
    nav->first_free = request->link;
    *request = (vista_route_job){given, map, nav->request_count++, request->generation + 1,
                                 .made_at = nav->tiles.round};
    vista_nav_enqueue(nav, request);
    nav->live_count++;
    if (route)
        *route = (vista_route){slot, request->generation};
    return VISTA_OK;
}

vista_status vista_route_cancel(vista_scene *scene, vista_route route, vista_error *error)
{
    vista_nav *nav = vista_nav_of(scene, error);
    if (!nav)
        return VISTA_ERROR_NOT_FOUND;
    vista_route_job *request = request_of(nav, route);
    if (!request)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                          "no such route: id %u:%u is stale or was never given",
                          (unsigned)route.slot, (unsigned)route.generation);
    end_request(nav, request);
    return VISTA_OK;
}

static void deliver(vista_nav *nav, vista_trip *trip)
{
    vista_route_result result = {trip->id, trip->outcome, trip->error.message};
    result.cell_size = trip->map->is_settled ? trip->map->spec.cell : 0;
    result.is_baked = trip->map->is_settled && trip->map->layer;
    if (trip->outcome == VISTA_ROUTE_FOUND) {
        const vista_vec3 *points = trip->points.items;
        result.reason = "";
        result.points = &points->x;
        result.point_count = (uint32_t)trip->points.count;
        for (size_t i = 1; i < trip->points.count; i++)
            result.length += vista_length(vista_sub(points[i], points[i - 1]));
    }
    end_request(nav, request_of(nav, trip->id));
    trip->def.done(trip->def.user, &result);
}

/* Others may wait for room, but one that had all the room there is would wait for ever. */
static void refuse_what_cannot_fit(vista_nav *nav)
{
    const vista_route_job *request = request_of(nav, nav->first_waiter);
    nav->first_waiter = (vista_route){0};
    if (!request || !request->trip || nav->tiles.scene->pins.fitting >= nav->first_waiters_pins)
        return;
    request->trip->outcome = VISTA_ROUTE_FAILED;
    vista_error_write(&request->trip->error, VISTA_ERROR_LIMIT,
                      "paging.maxBytes leaves no room for a tile that the route needs, after the "
                      "coarsest ground and the leases");
    deliver(nav, request->trip);
}

/* Sends the least urgent trip back to the queue, if `request` has a higher priority. */
static bool make_way_for(vista_nav *nav, const vista_route_job *request)
{
    vista_trip *last = nav->order[nav->trip_count - 1];
    vista_route_job *other = request_of(nav, last->id);
    if (other->def.priority >= request->def.priority)
        return false;
    last->id = (vista_route){0};
    other->trip = NULL;
    vista_nav_enqueue(nav, other);
    nav->trip_count--;
    return true;
}

static void begin_trip(vista_nav *nav, vista_route_job *request)
{
    uint32_t at = nav->trip_count++;
    vista_trip *trip = request->trip = nav->order[at];
    for (; at && vista_route_precedes(request, request_of(nav, nav->order[at - 1]->id)); at--)
        nav->order[at] = nav->order[at - 1];
    nav->order[at] = trip;
    trip->id = (vista_route){(uint32_t)(request - nav->requests.items), request->generation};
    trip->def = request->def;
    trip->map = request->map;
    vista_trip_begin(trip);
    vista_nav_dequeue(nav, request);
}

/* Closes the gaps that ended trips have left, and fills the places from the queue. */
static void begin_trips(vista_nav *nav)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < nav->trip_count; i++) {
        vista_trip *trip = nav->order[i];
        if (trip->id.generation)
            nav->order[i] = nav->order[kept], nav->order[kept++] = trip;
    }
    nav->trip_count = kept;
    while (nav->queue.count) {
        vista_route_job *request = &nav->requests.items[nav->queue.items[0]];
        if (request->made_at == nav->tiles.round || /* by a callback of this update */
            (nav->trip_count == VISTA_MAX_TRIPS && !make_way_for(nav, request)))
            return;
        begin_trip(nav, request);
    }
}

/* A layer holds only what its seeds led to, and a new bridge or a hidden wall may open the way to
 * more. So where one has no route in a scene that is altered, the trip begins again without it. */
static bool try_generated(vista_nav *nav, vista_trip *trip)
{
    vista_nav_kind kind = trip->map->kind;
    vista_nav_map *map;
    kind.ignores_layers = true;
    if (trip->outcome == VISTA_ROUTE_FOUND || trip->outcome >= VISTA_ROUTE_TOO_FAR ||
        !trip->map->layer || !vista_nav_scene_is_altered(nav->tiles.scene) ||
        vista_nav_use_map(&nav->tiles, &kind, &map, NULL) != VISTA_OK)
        return false;
    trip->map->users--;
    trip->map = request_of(nav, trip->id)->map = map;
    vista_trip_begin(trip);
    return true;
}

/* Returns whether it got anywhere. Even with no steps to spend it asks again for what it awaits. */
static bool give_turn(vista_nav *nav, vista_trip *trip, uint32_t steps)
{
    vista_nav_tiles *tiles = &nav->tiles;
    const bool would_be_first = tiles->scene->pins.refs.count == 0;
    trip->steps = steps;
    tiles->needed_pins = 0;
    const bool is_done = vista_trip_advance(trip);
    nav->steps += steps - trip->steps;
    if (is_done) {
        if (!try_generated(nav, trip))
            deliver(nav, trip);
    } else if (would_be_first && tiles->needed_pins) {
        nav->first_waiter = trip->id;
        nav->first_waiters_pins = tiles->needed_pins;
    }
    return is_done || trip->steps < steps;
}

/* Trips of one priority take equal turns, so that a long route does not hold up the short ones.
 * Returns whether any got anywhere. */
static bool give_turns(vista_nav *nav, uint32_t first, uint32_t end)
{
    const uint32_t allowed = nav->tiles.options.steps_per_update;
    const uint32_t turn = VISTA_MAX((allowed - nav->steps) / (end - first), VISTA_MIN_NAV_STEPS);
    bool any = false;
    for (uint32_t i = first; i < end; i++)
        if (nav->order[i]->id.generation)
            any |= give_turn(nav, nav->order[i], VISTA_MIN(turn, allowed - nav->steps));
    return any;
}

/* A lower priority gets its turns once the higher ones wait for tiles, or no steps are left. */
void vista_nav_serve_routes(vista_nav *nav)
{
    const uint32_t allowed = nav->tiles.options.steps_per_update;
    nav->steps = 0;
    refuse_what_cannot_fit(nav);
    for (bool goes_on = true; goes_on;) {
        begin_trips(nav);
        goes_on = false;
        for (uint32_t first = 0, end = 0; first < nav->trip_count && !goes_on; first = end) {
            while (end < nav->trip_count &&
                   nav->order[end]->def.priority == nav->order[first]->def.priority)
                end++;
            goes_on = give_turns(nav, first, end) && nav->steps < allowed;
        }
    }
}
