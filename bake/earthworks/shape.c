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

static vista_nearest_work measure(const vista_earthworks *e, const vista_path_point *a,
                                  vista_point at)
{
    const vista_work *work = &e->works.items[a->work];
    const vista_point way = {a[1].at.x - a->at.x, a[1].at.z - a->at.z},
                      off = {at.x - a->at.x, at.z - a->at.z};
    const double ahead = (off.x * way.x + off.z * way.z) / (way.x * way.x + way.z * way.z),
                 share = VISTA_CLAMP(ahead, 0, 1);
    const double x = off.x - share * way.x, z = off.z - share * way.z;
    return (vista_nearest_work){work, sqrt(x * x + z * z) - work->half_width,
                                a->height + (a[1].height - a->height) * share};
}

/* Where roads overlap, the wider keeps its bed, and of two alike the earlier. */
static bool goes_before(const vista_nearest_work *a, const vista_nearest_work *b)
{
    if (!b->work || a->distance >= ON_EDGE || b->distance >= ON_EDGE || a->work == b->work)
        return a->distance < b->distance;
    return a->work->half_width != b->work->half_width ? a->work->half_width > b->work->half_width
                                                      : a->work < b->work;
}

vista_works_near vista_earthworks_near(const vista_earthworks *e, vista_point at)
{
    const vista_nearest_work none = {.distance = INFINITY};
    const vista_work *lake = vista_lake_at(e, at);
    const uint64_t *entries = NULL;
    const size_t count = vista_earthworks_cell(e, at, &entries);
    vista_works_near near = {none, none};
    double to_roads = INFINITY, to_shore = lake ? vista_work_shelf(lake) : 0;
    for (size_t i = 0; i < count; i++) {
        const vista_nearest_work each = measure(e, &e->points.items[(uint32_t)entries[i]], at);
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

/* From the height at a work's edge back to the natural one. */
static double across_shoulder(const vista_nearest_work *near, double height, double natural)
{
    const double t = VISTA_CLAMP(near->distance / near->work->shoulder, 0, 1);
    return height + (natural - height) * t * t * (3 - 2 * t);
}

/* Ground that is deeper already stays so. */
static double under_water(const vista_nearest_work *water, double natural)
{
    const double shelf = vista_work_shelf(water->work),
                 floor = fmin(natural, water->height - shelf * BED_SLOPE);
    return water->height + (floor - water->height) * fmin(-water->distance / shelf, 1);
}

double vista_shaped_height(const vista_works_near *near, double natural)
{
    const vista_nearest_work *water = &near->water;
    if (water->work)
        natural =
            water->distance < 0
                ? under_water(water, natural)
                : across_shoulder(water, water->height + BANK_SLOPE * water->distance, natural);
    return near->road.work ? across_shoulder(&near->road, near->road.height, natural) : natural;
}

typedef struct probe {
    const vista_earthworks *earthworks;
    vista_point at;
    double distance;
} probe;

static bool is_clear_of(void *user, const vista_path_point *segment)
{
    const probe *p = user;
    return measure(p->earthworks, segment, p->at).distance > p->distance;
}

bool vista_earthworks_cover(const vista_earthworks *e, vista_point at, double distance)
{
    probe p = {e, at, distance};
    if (vista_lake_at(e, at))
        return true;
    if (distance > VISTA_LEAST_SHOULDER)
        return !vista_earthworks_visit(e, vista_rect_grown((vista_rect){at, at}, distance),
                                       is_clear_of, &p);
    const uint64_t *entries = NULL;
    for (size_t i = vista_earthworks_cell(e, at, &entries); i-- > 0;)
        if (!is_clear_of(&p, &e->points.items[(uint32_t)entries[i]]))
            return true;
    return false;
}
