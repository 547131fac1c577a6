/* What earthworks make of the ground at a point. */
#include "bake/earthworks/earthworks.h"

/* Metres down for each from the edge of water, and up for each on its bank. */
#define BED_SLOPE 0.25
#define BANK_SLOPE 0.12

#define ON_EDGE 0.1 /* metres: a point this near a road's edge belongs to the road */

double vista_work_shelf(const vista_work *work)
{
    const double shelf = work->depth / BED_SLOPE;
    return work->kind == VISTA_RIVER ? fmin(shelf, work->half_width) : shelf;
}

/* `x_metres` is the grid's, at the point. */
static vista_nearest_work measure(const vista_earthworks *e, const vista_path_point *a,
                                  vista_point at, double x_metres)
{
    const vista_work *work = &e->works.items[a->work];
    const vista_point way = {(a[1].at.x - a->at.x) * x_metres, a[1].at.z - a->at.z},
                      off = {(at.x - a->at.x) * x_metres, at.z - a->at.z};
    const double ahead = (off.x * way.x + off.z * way.z) / (way.x * way.x + way.z * way.z),
                 share = VISTA_CLAMP(ahead, 0, 1);
    const double x = off.x - share * way.x, z = off.z - share * way.z;
    return (vista_nearest_work){work,
                                sqrt(x * x + z * z) - work->half_width,
                                a->height + (a[1].height - a->height) * share,
                                {at.x - x / x_metres, at.z - z}};
}

/* From `from` at a share of 0 to `to` at 1, and level at both ends. */
static double ease(double from, double to, double share)
{
    const double t = VISTA_CLAMP(share, 0, 1);
    return from + (to - from) * t * t * (3 - 2 * t);
}

/* Where roads overlap, the wider keeps its bed, and of two alike the earlier. */
static bool outranks(const vista_work *a, const vista_work *b)
{
    return a->half_width != b->half_width ? a->half_width > b->half_width : a < b;
}

static bool goes_before(const vista_nearest_work *a, const vista_nearest_work *b)
{
    if (!b->work || a->distance >= ON_EDGE || b->distance >= ON_EDGE || a->work == b->work)
        return a->distance < b->distance;
    return outranks(a->work, b->work);
}

/* A road ramps to the bed of one that outranks it, over that one's shoulder. The ramp goes by its
 * centre line, so a road that only runs beside the other stays level across. */
static double height_at_junction(const vista_earthworks *e, const vista_nearest_work *road,
                                 vista_point at)
{
    const uint64_t *entries = NULL;
    const double half_width = road->work->half_width, x_metres = vista_x_metres(e->grid, at.z);
    double least_share = 1, other_height = road->height;
    for (size_t i = vista_earthworks_cell(e, at, &entries); i-- > 0;) {
        const vista_path_point *segment = &e->points.items[(uint32_t)entries[i]];
        const vista_work *other = &e->works.items[segment->work];
        if (other->kind != VISTA_ROAD || !outranks(other, road->work) ||
            other->shoulder <= half_width)
            continue;
        const vista_nearest_work here = measure(e, segment, at, x_metres);
        const double share =
            fmax(measure(e, segment, road->centre, x_metres).distance, here.distance - half_width) /
            (other->shoulder - half_width);
        if (share < least_share)
            least_share = share, other_height = here.height;
    }
    return ease(other_height, road->height, least_share);
}

vista_works_near vista_earthworks_near(const vista_earthworks *e, vista_point at)
{
    const vista_nearest_work none = {.distance = INFINITY};
    const vista_work *lake = vista_lake_at(e, at);
    const uint64_t *entries = NULL;
    const size_t count = vista_earthworks_cell(e, at, &entries);
    const double x_metres = count ? vista_x_metres(e->grid, at.z) : 1;
    vista_works_near near = {none, none, at};
    double to_roads = INFINITY, to_shore = lake ? vista_work_shelf(lake) : 0;
    for (size_t i = 0; i < count; i++) {
        const vista_nearest_work each =
            measure(e, &e->points.items[(uint32_t)entries[i]], at, x_metres);
        if (each.work == lake) {
            to_shore = fmin(to_shore, each.distance);
        } else if (each.distance >= each.work->shoulder) {
            continue;
        } else if (each.work->kind == VISTA_ROAD) {
            to_roads = fmin(to_roads, each.distance);
            near.road = goes_before(&each, &near.road) ? each : near.road;
        } else if (each.distance < near.water.distance) {
            near.water = each;
        }
    }
    near.road.distance = to_roads;
    if (lake && -to_shore <= near.water.distance)
        near.water = (vista_nearest_work){lake, -to_shore, lake->level};
    return near;
}

double vista_lowest_river_at(const vista_earthworks *e, vista_point at)
{
    const uint64_t *entries = NULL;
    const double x_metres = vista_x_metres(e->grid, at.z);
    double lowest = NAN;
    for (size_t i = vista_earthworks_cell(e, at, &entries); i-- > 0;) {
        const vista_nearest_work each =
            measure(e, &e->points.items[(uint32_t)entries[i]], at, x_metres);
        if (each.work->kind == VISTA_RIVER && each.distance < 0)
            lowest = fmin(lowest, each.height);
    }
    return lowest;
}

/* From the height at a work's edge back to the natural one. */
static double across_shoulder(const vista_nearest_work *near, double height, double natural)
{
    return ease(height, natural, near->distance / near->work->shoulder);
}

/* Ground that is deeper already stays so. A globe's sea is itself ground, and has no floor. */
static double under_water(const vista_earthworks *e, const vista_nearest_work *water,
                          double natural)
{
    if (water->work->is_sea && e->grid->has_sea)
        return 0;
    const double shelf = vista_work_shelf(water->work),
                 floor = fmin(natural, water->height - shelf * BED_SLOPE);
    return water->height + (floor - water->height) * fmin(-water->distance / shelf, 1);
}

double vista_shaped_height(const vista_earthworks *e, const vista_works_near *near, double natural)
{
    const vista_nearest_work *water = &near->water, *road = &near->road;
    if (vista_earthworks_have_sea(e) && water->distance >= 0)
        natural = fmax(natural, VISTA_LOWEST_LAND);
    if (water->work)
        natural =
            water->distance < 0
                ? under_water(e, water, natural)
                : across_shoulder(water, water->height + BANK_SLOPE * water->distance, natural);
    return road->work ? across_shoulder(road, height_at_junction(e, road, near->at), natural)
                      : natural;
}

typedef struct probe {
    const vista_earthworks *earthworks;
    vista_point at;
    double distance, x_metres;
} probe;

static bool is_clear_of(void *user, const vista_path_point *segment)
{
    const probe *p = user;
    return measure(p->earthworks, segment, p->at, p->x_metres).distance > p->distance;
}

bool vista_earthworks_cover(const vista_earthworks *e, vista_point at, double distance)
{
    probe p = {e, at, distance, vista_x_metres(e->grid, at.z)};
    if (vista_lake_at(e, at))
        return true;
    if (distance > VISTA_LEAST_SHOULDER)
        return !vista_earthworks_visit(
            e, vista_rect_widened(e->grid, (vista_rect){at, at}, distance), is_clear_of, &p);
    const uint64_t *entries = NULL;
    for (size_t i = vista_earthworks_cell(e, at, &entries); i-- > 0;)
        if (!is_clear_of(&p, &e->points.items[(uint32_t)entries[i]]))
            return true;
    return false;
}
