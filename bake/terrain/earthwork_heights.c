/* The heights of earthworks: a lake's level, a river's fall and a road's grade. Each kind is
 * settled before the next, which takes it into account. */
#include <stdio.h>
#include <stdlib.h>

#include "bake/terrain/earthwork_files.h"

#define FREEBOARD 0.6 /* metres that a road stays above water */
#define RIVER_BANK 0.3
#define SHORE_SHARE 0.2 /* of a lake's shore lies below the level that is chosen for it */
#define DEEP_CUT 15     /* metres */

enum { SMOOTHINGS = 3 };

/* The points of one work. */
typedef struct span {
    vista_path_point *first, *end;
    double source; /* the height of a river's higher end */
} span;

typedef struct settler {
    vista_earthworks *works;
    const vista_mosaic *mosaic;
    vista_cell_grid_cache *cache;
    VISTA_ARRAY(double) shore;
    VISTA_ARRAY(span) spans;
    size_t deep_cuts;
    vista_point first_deep_cut;
    double sea_level; /* of a coast, whose dug floor is no ground to build on; else -INFINITY */
} settler;

static int compare_heights(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double ground_at(const settler *s, vista_point at)
{
    const double height = vista_mosaic_height(s->mosaic, s->cache, at);
    return height < s->sea_level ? s->sea_level : height;
}

static void lay_on_ground(const settler *s, span points)
{
    for (vista_path_point *p = points.first; p < points.end; p++)
        p->height = (float)ground_at(s, p->at);
}

/* A lake across the date line is listed on both sides, and must get one level. */
static bool is_on_terrain(const vista_earthworks *e, vista_point at)
{
    at.x = vista_x_beside(e->grid, at.x, vista_rect_at(e->extent, 0.5, 0.5).x);
    return vista_rect_holds(e->extent, at);
}

static bool settle_lake(settler *s, vista_work *lake, span points)
{
    s->shore.count = 0;
    for (const vista_path_point *p = points.first; p < points.end; p++)
        if (is_on_terrain(s->works, p->at) && !VISTA_PUSH(NULL, s->shore, p->height))
            return false;
    if (!s->shore.count && !VISTA_PUSH(NULL, s->shore, points.first->height))
        return false;
    qsort(s->shore.items, s->shore.count, sizeof(double), compare_heights);
    if (isnan(lake->level))
        lake->level = s->shore.items[(size_t)(SHORE_SHARE * (double)s->shore.count)];
    if (fabs(s->shore.items[s->shore.count / 2] - lake->level) > DEEP_CUT && !s->deep_cuts++)
        s->first_deep_cut = points.first->at;
    for (vista_path_point *p = points.first; p < points.end; p++)
        p->height = (float)lake->level;
    return true;
}

/* The ends stay, so that paths still meet. */
static void smooth(const settler *s, span points)
{
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        float before = points.first->height;
        for (vista_path_point *p = points.first + 1; p + 1 < points.end; p++) {
            const double behind = vista_metres_between(s->works->grid, p[-1].at, p->at),
                         ahead = vista_metres_between(s->works->grid, p->at, p[1].at);
            const double between = (before * ahead + p[1].height * behind) / (behind + ahead);
            before = p->height;
            p->height = (float)((p->height + between) / 2);
        }
    }
}

/* The surface of the lake or settled river at a point, or NaN. */
static double water_at(const settler *s, vista_point at)
{
    const vista_work *lake = vista_lake_at(s->works, at);
    return lake ? lake->level : vista_lowest_river_at(s->works, at);
}

/* At the end of a river, before it has cut into the ground. */
static double end_height(const settler *s, const vista_path_point *end)
{
    const vista_work *lake = vista_lake_at(s->works, end->at);
    return lake ? lake->level : ground_at(s, end->at);
}

/* It flows from its higher end, and never uphill: it starts no higher than the water that feeds it,
 * and water that it runs into backs up along it. */
static void settle_river(const settler *s, const vista_work *river, span points)
{
    const ptrdiff_t count = points.end - points.first,
                    step = end_height(s, points.first) >= end_height(s, points.end - 1) ? 1 : -1;
    vista_path_point *source = step > 0 ? points.first : points.end - 1;
    double lowest = water_at(s, source->at), backwater = water_at(s, source[(count - 1) * step].at);
    lay_on_ground(s, points);
    smooth(s, points);
    for (ptrdiff_t i = 0; i < count; i++) {
        vista_path_point *p = source + i * step;
        const vista_work *lake = vista_lake_at(s->works, p->at);
        lowest = lake ? lake->level : fmin(lowest, p->height - RIVER_BANK);
        p->height = (float)lowest;
    }
    for (ptrdiff_t i = count; i-- > 0;) {
        vista_path_point *p = source + i * step;
        const vista_work *lake = vista_lake_at(s->works, p->at);
        backwater = lake ? lake->level : fmax(backwater, p->height);
        p->height = (float)(isnan(river->level) ? backwater : river->level);
    }
}

static void keep_above_water(const settler *s, span points)
{
    for (vista_path_point *p = points.first; p < points.end; p++) {
        const vista_nearest_work water = vista_earthworks_near(s->works, p->at).water;
        if (water.work)
            p->height = (float)fmax(p->height, water.height + FREEBOARD);
    }
}

static bool settle_work(settler *s, span points)
{
    vista_work *work = &s->works->works.items[points.first->work];
    if (work->kind == VISTA_RIVER) {
        settle_river(s, work, points);
        return true;
    }
    lay_on_ground(s, points);
    if (work->kind == VISTA_LAKE)
        return settle_lake(s, work, points);
    smooth(s, points);
    if (vista_earthworks_have_water(s->works))
        keep_above_water(s, points);
    for (vista_path_point *p = points.first; p < points.end; p++)
        if (p->height < s->sea_level + FREEBOARD)
            p->height = (float)(s->sea_level + FREEBOARD);
    return true;
}

static int compare_sources(const void *left, const void *right)
{
    const span *a = left, *b = right;
    return a->source != b->source ? compare_heights(&b->source, &a->source)
                                  : (a->first > b->first) - (a->first < b->first);
}

/* Rivers go from the highest down, so that each comes after those that feed it. */
static bool settle_kind(settler *s, vista_work_kind kind)
{
    vista_path_point *const end = s->works->points.items + s->works->points.count;
    s->spans.count = 0;
    for (span points = {s->works->points.items, s->works->points.items}; points.end < end;
         points.first = points.end) {
        while (points.end < end && points.end->work == points.first->work)
            points.end++;
        if (s->works->works.items[points.first->work].kind != kind)
            continue;
        if (kind == VISTA_RIVER)
            points.source = fmax(end_height(s, points.first), end_height(s, points.end - 1));
        if (!VISTA_PUSH(NULL, s->spans, points))
            return false;
    }
    if (kind == VISTA_RIVER && s->spans.count)
        qsort(s->spans.items, s->spans.count, sizeof(span), compare_sources);
    VISTA_EACH (const span, points, s->spans)
        if (!settle_work(s, *points))
            return false;
    return true;
}

static void warn_of_deep_cuts(const settler *s, const vista_reporter *reporter)
{
    const vista_point at = s->first_deep_cut;
    char place[80];
    if (vista_has_map_axes(s->works->grid))
        snprintf(place, sizeof place, "x %.0f, z %.0f", at.x, at.z);
    else
        snprintf(place, sizeof place, "longitude %.4f, latitude %.4f", at.x / VISTA_DEGREE,
                 -at.z / VISTA_DEGREE);
    vista_warn(
        reporter,
        "water: lakes whose level is over %d m from most of their shore: %zu, the first by %s",
        DEEP_CUT, s->deep_cuts, place);
}

vista_status vista_earthworks_settle(vista_earthworks *works, const vista_mosaic *mosaic,
                                     const vista_reporter *reporter, vista_error *error)
{
    if (!works->points.count)
        return VISTA_OK;
    settler s = {works, mosaic, calloc(1, sizeof *s.cache),
                 .sea_level = mosaic->spec->coast ? 0 : -INFINITY};
    const vista_status status = s.cache && settle_kind(&s, VISTA_LAKE) &&
                                        settle_kind(&s, VISTA_RIVER) && settle_kind(&s, VISTA_ROAD)
                                    ? vista_cell_grid_cache_check(s.cache, error)
                                    : VISTA_FAIL_MEMORY(error);
    if (s.deep_cuts)
        warn_of_deep_cuts(&s, reporter);
    VISTA_FREE_ARRAY(NULL, s.shore);
    VISTA_FREE_ARRAY(NULL, s.spans);
    free(s.cache);
    return status;
}
