/* Pulls a path straight. From each corner it finds a far place on the path that a straight line can
 * reach, through walkable squares only and no dearer than the path, and then drapes that line. */
#include "src/nav/routes/trip.h"

enum { FIRST_STRIDE = 16, MAX_STRIDE = 1024 };
static const double TOLERANCE = 0.1 * VISTA_NAV_HEIGHT_STEPS; /* of the points' heights */

static vista_status add_point(vista_trip *trip, vista_vec3 point)
{
    const size_t count = trip->points.count;
    if (count && trip->points.items[count - 1].x == point.x &&
        trip->points.items[count - 1].z == point.z)
        return VISTA_OK;
    return VISTA_PUSH(vista_trip_allocator(trip), trip->points, point)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(&trip->error);
}

/* Puts out the crossing that the sight last made, if going on to the next would leave the ground.
 */
static vista_status drape(vista_trip *trip, double share, double height)
{
    const vista_sight *sight = &trip->smoothing.sight;
    vista_sleeve *sleeve = &trip->smoothing.sleeve;
    const double slope = (height - sleeve->height) / (share - sleeve->share);
    if (slope < sleeve->least || slope > sleeve->most) {
        const vista_vec3 from = vista_nav_position(&trip->map->spec, sight->from);
        const vista_vec3 to = vista_nav_position(&trip->map->spec, sight->to);
        vista_vec3 point = vista_add(from, vista_times(vista_sub(to, from), sight->share));
        point.y = sight->height / VISTA_NAV_HEIGHT_STEPS;
        VISTA_TRY(add_point(trip, point));
        *sleeve = (vista_sleeve){sight->share, sight->height, -INFINITY, INFINITY};
    }
    const double run = share - sleeve->share, climb = height - sleeve->height;
    sleeve->least = VISTA_MAX(sleeve->least, (climb - TOLERANCE) / run);
    sleeve->most = VISTA_MIN(sleeve->most, (climb + TOLERANCE) / run);
    return VISTA_OK;
}

/* Where the line leaves a square. */
typedef struct crossing {
    vista_nav_spot next; /* the near corner of the square beyond */
    double share, height;
    float price; /* of the way through the square */
} crossing;

/* False if the square, or the link along which the line runs, is not walkable. */
static bool cross(const vista_nav_grid *grid, const vista_sight *s, crossing *out)
{
    const int64_t span_x = abs(s->to.x - s->from.x), span_z = abs(s->to.z - s->from.z);
    const int64_t done_x = abs(s->at.x - s->from.x), done_z = abs(s->at.z - s->from.z);
    const int side_x = s->to.x >= s->from.x ? 0 : 2, side_z = s->to.z >= s->from.z ? 1 : 3;
    const int square = VISTA_NAV_SIDES + (vista_nav_next_side(side_x) == side_z ? side_x : side_z);
    const int way = !span_z ? side_x : !span_x ? side_z : square;
    const uint32_t floor = vista_nav_floor_at(grid, s->at);
    vista_nav_spot far = s->at;
    if (floor == VISTA_NONE || !vista_nav_goes(grid->floors[floor], way))
        return false;
    const uint32_t far_floor = vista_nav_move(grid, &far, way);
    if (far_floor == VISTA_NONE)
        return false;
    const int64_t lead = (done_x + 1) * span_z - (done_z + 1) * span_x; /* below 0: out along X */
    *out = (crossing){far,
                      lead < 0 ? (double)(done_x + 1) / (double)span_x
                               : (double)(done_z + 1) / (double)span_z,
                      far.height, vista_nav_move_price(grid, floor, far_floor)};
    if (way != square || lead == 0)
        return true;
    out->next = s->at;
    vista_nav_move(grid, &out->next, lead < 0 ? side_x : side_z);
    const double toward_far = lead < 0 ? out->share * (double)span_z - (double)done_z
                                       : out->share * (double)span_x - (double)done_x;
    out->height = out->next.height + (far.height - out->next.height) * toward_far;
    return true;
}

/* Walks from one floor to another. Then the sight says if that is clear, and how far. */
static vista_status look(vista_trip *trip, vista_nav_spot from, vista_nav_spot to, bool drapes)
{
    vista_sight *s = &trip->smoothing.sight;
    if (!s->is_under_way) {
        *s = (vista_sight){from, to, from, true, true, 0, from.height};
        trip->smoothing.sleeve = (vista_sleeve){0, from.height, -INFINITY, INFINITY};
    }
    const double x = s->to.x - s->from.x, z = s->to.z - s->from.z;
    const double rise = vista_nav_rise(&trip->map->spec);
    for (crossing next; s->at.x != s->to.x || s->at.z != s->to.z;) {
        const vista_status status = vista_trip_go_to(trip, s->at);
        if (status == VISTA_NAV_LATER)
            vista_trip_foresee_line(trip, s->at, s->to, VISTA_NAV_CELLS);
        VISTA_TRY(status);
        VISTA_TRY(vista_trip_spend(trip, 1));
        if (!(s->is_clear = cross(trip->grid, s, &next)))
            break;
        if (drapes)
            VISTA_TRY(drape(trip, next.share, next.height));
        const double run = next.share - s->share, up = (next.height - s->height) * rise;
        s->length += next.price * sqrt(run * run * (x * x + z * z) + up * up);
        s->at = next.next, s->share = next.share, s->height = next.height;
    }
    s->is_clear &= s->at.height == s->to.height;
    s->is_under_way = false;
    return VISTA_OK;
}

vista_status vista_trip_go_straight(vista_trip *trip, vista_nav_spot from, vista_nav_spot to,
                                    bool *went)
{
    const vista_sight *sight = &trip->smoothing.sight;
    vista_waypoints *path = &trip->path;
    *went = false;
    if (trip->has_looked)
        return VISTA_OK;
    VISTA_TRY(look(trip, from, to, false));
    *went = sight->is_clear &&
            sight->length <= 1.01 * trip->map->least_price *
                                 vista_least_cost(from, to, vista_nav_rise(&trip->map->spec));
    trip->has_looked = !*went;
    if (!*went)
        return VISTA_OK;
    if (!VISTA_RESERVE(vista_trip_allocator(trip), *path, path->count + 2))
        return VISTA_FAIL_MEMORY(&trip->error);
    if (!path->count)
        path->items[path->count++] = (vista_waypoint){from};
    path->items[path->count] =
        (vista_waypoint){to, path->items[path->count - 1].along + sight->length};
    path->count++;
    return VISTA_OK;
}

/* Strides out until a line is blocked, and then halves the gap. 0 when there is no more to try. */
static size_t next_target(const vista_trip *trip)
{
    const vista_smoothing *s = &trip->smoothing;
    const size_t stride = VISTA_CLAMP(4 * (s->clear - s->anchor), FIRST_STRIDE, MAX_STRIDE);
    const size_t farthest = VISTA_MIN(s->anchor + stride, trip->path.count - 1);
    /* On a long line the last few cells are not worth looking along it again. */
    const size_t close_enough = 1 + (s->clear - s->anchor) / 16;
    if (s->blocked)
        return s->blocked - s->clear > close_enough ? (s->clear + s->blocked) / 2 : 0;
    return farthest > s->clear ? farthest : 0;
}

static vista_status add_corner(vista_trip *trip)
{
    vista_smoothing *s = &trip->smoothing;
    const vista_waypoint *path = trip->path.items;
    for (size_t target; (target = next_target(trip));) {
        VISTA_TRY(look(trip, path[s->anchor].spot, path[target].spot, false));
        const double by_path = path[target].along - path[s->anchor].along;
        *(s->sight.is_clear && s->sight.length <= by_path * 1.001 ? &s->clear : &s->blocked) =
            target;
    }
    VISTA_TRY(look(trip, path[s->anchor].spot, path[s->clear].spot, true));
    VISTA_TRY(add_point(trip, vista_nav_position(&trip->map->spec, path[s->clear].spot)));
    *s = (vista_smoothing){s->clear, s->clear + 1};
    return VISTA_OK;
}

vista_status vista_trip_smooth(vista_trip *trip)
{
    if (!trip->stage_has_begun) {
        trip->smoothing = (vista_smoothing){0, 1};
        VISTA_TRY(add_point(trip, trip->ends[VISTA_START].position));
        VISTA_TRY(add_point(trip, vista_nav_position(&trip->map->spec, trip->path.items->spot)));
        trip->stage_has_begun = true;
    }
    while (trip->smoothing.anchor + 1 < trip->path.count)
        VISTA_TRY(add_corner(trip));
    return add_point(trip, trip->ends[VISTA_GOAL].position);
}
