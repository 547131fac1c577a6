/* The heights of earthworks: a lake's level, a river's fall and a road's grade. Each kind is
 * settled before the next, which takes it into account. */
#include <stdlib.h>

#include "bake/terrain/earthwork_files.h"

#define FREEBOARD 0.6 /* metres that a road stays above water */
#define RIVER_BANK 0.3
#define SHORE_SHARE 0.2 /* of a lake's shore lies below the level that is chosen for it */
#define DEEP_CUT 15     /* metres */

enum { SMOOTHINGS = 3 };

typedef struct settler {
    vista_earthworks *works;
    const vista_mosaic *mosaic;
    vista_cell_grid_cache *cache;
    VISTA_ARRAY(double) shore;
    size_t deep_cuts;
} settler;

/* The points of one work. */
typedef struct span {
    vista_path_point *first, *end;
} span;

static int compare_heights(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool settle_lake(settler *s, vista_work *lake, span points)
{
    s->shore.count = 0;
    for (const vista_path_point *p = points.first; p < points.end; p++)
        if (vista_rect_holds(s->works->extent, p->at) && !VISTA_PUSH(NULL, s->shore, p->height))
            return false;
    if (!s->shore.count && !VISTA_PUSH(NULL, s->shore, points.first->height))
        return false;
    qsort(s->shore.items, s->shore.count, sizeof(double), compare_heights);
    if (isnan(lake->level))
        lake->level = s->shore.items[(size_t)(SHORE_SHARE * (double)s->shore.count)];
    s->deep_cuts += fabs(s->shore.items[s->shore.count / 2] - lake->level) > DEEP_CUT;
    for (vista_path_point *p = points.first; p < points.end; p++)
        p->height = (float)lake->level;
    return true;
}

/* The ends stay, so that paths still meet. */
static void smooth(span points)
{
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        float before = points.first->height;
        for (vista_path_point *p = points.first + 1; p + 1 < points.end; p++) {
            const double behind = vista_point_distance(p[-1].at, p->at),
                         ahead = vista_point_distance(p->at, p[1].at);
            const double between = (before * ahead + p[1].height * behind) / (behind + ahead);
            before = p->height;
            p->height = (float)((p->height + between) / 2);
        }
    }
}

/* It flows from its higher end, and never uphill. */
static void settle_river(const settler *s, const vista_work *river, span points)
{
    const ptrdiff_t count = points.end - points.first,
                    step = points.first->height >= points.end[-1].height ? 1 : -1;
    vista_path_point *source = step > 0 ? points.first : points.end - 1;
    double lowest = INFINITY;
    smooth(points);
    for (ptrdiff_t i = 0; i < count; i++) {
        vista_path_point *p = source + i * step;
        const vista_work *lake = vista_lake_at(s->works, p->at);
        lowest = lake ? lake->level : fmin(lowest, p->height - RIVER_BANK);
        p->height = (float)(isnan(river->level) ? lowest : river->level);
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

static bool settle_work(settler *s, vista_work *work, span points)
{
    for (vista_path_point *p = points.first; p < points.end; p++)
        p->height = (float)vista_mosaic_height(s->mosaic, s->cache, p->at);
    if (work->kind == VISTA_LAKE)
        return settle_lake(s, work, points);
    if (work->kind == VISTA_RIVER) {
        settle_river(s, work, points);
        return true;
    }
    smooth(points);
    if (s->works->works.items->kind != VISTA_ROAD) /* water comes first, if there is any */
        keep_above_water(s, points);
    return true;
}

static bool settle_kind(settler *s, vista_work_kind kind)
{
    vista_path_point *const end = s->works->points.items + s->works->points.count;
    for (span points = {s->works->points.items, s->works->points.items}; points.end < end;
         points.first = points.end) {
        vista_work *work = &s->works->works.items[points.first->work];
        while (points.end < end && points.end->work == points.first->work)
            points.end++;
        if (work->kind == kind && !settle_work(s, work, points))
            return false;
    }
    return true;
}

vista_status vista_earthworks_settle(vista_earthworks *works, const vista_mosaic *mosaic,
                                     const vista_reporter *reporter, vista_error *error)
{
    if (!works->points.count)
        return VISTA_OK;
    settler s = {works, mosaic, calloc(1, sizeof *s.cache)};
    const vista_status status = s.cache && settle_kind(&s, VISTA_LAKE) &&
                                        settle_kind(&s, VISTA_RIVER) && settle_kind(&s, VISTA_ROAD)
                                    ? vista_cell_grid_cache_check(s.cache, error)
                                    : VISTA_FAIL_MEMORY(error);
    if (s.deep_cuts)
        vista_warn(reporter, "water: lakes whose level is over %d m from most of their shore: %zu",
                   DEEP_CUT, s.deep_cuts);
    VISTA_FREE_ARRAY(NULL, s.shore);
    free(s.cache);
    return status;
}
