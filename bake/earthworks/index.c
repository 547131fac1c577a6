/* The segments of earthworks, in a grid by which a point finds those that are near it. */
#include <xxhash.h>

#include "bake/earthworks/earthworks.h"

#define SMALLEST_CELL 32.0 /* metres */
#define SHORTEST_SEGMENT 0.05

bool vista_earthworks_add_path(vista_earthworks *e, const vista_point *points, size_t count)
{
    const size_t first = e->points.count;
    const uint32_t work = (uint32_t)e->works.count - 1;
    if (!VISTA_PUSH(NULL, e->points, (vista_path_point){points[0], NAN, work}))
        return false;
    for (size_t i = 1; i < count; i++) {
        const vista_rect way = {e->points.items[e->points.count - 1].at, points[i]};
        const double length = vista_metres_between(e->grid, way.min, way.max);
        const size_t pieces =
            length < SHORTEST_SEGMENT ? 0 : (size_t)ceil(length / VISTA_SECTION_SPACING);
        for (size_t piece = 1; piece <= pieces; piece++) {
            const double share = (double)piece / (double)pieces;
            const vista_point at = piece < pieces ? vista_rect_at(way, share, share) : points[i];
            if (!VISTA_PUSH(NULL, e->points, (vista_path_point){at, NAN, work}))
                return false;
        }
    }
    e->points.items[e->points.count - 1].is_last = true;
    e->points.count = e->points.count > first + 1 ? e->points.count : first;
    return e->points.count < UINT32_MAX;
}

static double reach_of(const vista_work *work)
{
    return fmax(work->half_width + work->shoulder, vista_work_shelf(work));
}

static vista_rect bounds_of(const vista_earthworks *e, const vista_path_point *segment)
{
    vista_rect bounds = {segment->at, segment->at};
    vista_rect_include(&bounds, segment[1].at);
    return vista_rect_widened(e->grid, bounds, reach_of(&e->works.items[segment->work]));
}

/* The squares of that side which a rectangle meets, from the corner of the extent. What lies beyond
 * counts as in the outermost. */
static vista_window squares_under(const vista_earthworks *e, vista_rect rect, double side)
{
    const vista_point low = vista_rect_nearest(e->extent, rect.min),
                      high = vista_rect_nearest(e->extent, rect.max);
    const int column = (int)((low.x - e->extent.min.x) / side),
              row = (int)((low.z - e->extent.min.z) / side);
    return (vista_window){column, row, (int)((high.x - e->extent.min.x) / side) - column + 1,
                          (int)((high.z - e->extent.min.z) / side) - row + 1};
}

static double lake_bin_size(const vista_earthworks *e)
{
    return vista_rect_longest_side(e->extent) / (VISTA_LAKE_BINS - 0.5);
}

static bool enter(vista_keys *entries, vista_window squares, uint64_t row_length, size_t item)
{
    for (int row = squares.row; row < squares.row + squares.height; row++)
        for (int column = squares.column; column < squares.column + squares.width; column++)
            if (!VISTA_PUSH(NULL, *entries, (row * row_length + column) << 32 | item))
                return false;
    return true;
}

static bool index_lakes(vista_earthworks *e)
{
    VISTA_EACH (vista_work, work, e->works)
        if (work->kind == VISTA_LAKE &&
            !(vista_region_index(&work->region) &&
              enter(&e->lakes,
                    squares_under(e, vista_region_bounds(&work->region), lake_bin_size(e)),
                    VISTA_LAKE_BINS, (size_t)(work - e->works.items))))
            return false;
    vista_sort(e->lakes.items, e->lakes.count);
    VISTA_EACH (const uint64_t, entry, e->lakes)
        e->lake_starts[(*entry >> 32) + 1]++;
    for (size_t bin = 1; bin < VISTA_COUNT_OF(e->lake_starts); bin++)
        e->lake_starts[bin] += e->lake_starts[bin - 1];
    return true;
}

bool vista_earthworks_index(vista_earthworks *e)
{
    e->entries.count = e->lakes.count = 0;
    memset(e->lake_starts, 0, sizeof e->lake_starts);
    e->cell_size = fmax(SMALLEST_CELL, vista_rect_longest_side(e->extent) / (UINT16_MAX - 1));
    for (size_t i = 0; i < e->points.count; i++) {
        const vista_rect bounds =
            e->points.items[i].is_last ? vista_rect_empty() : bounds_of(e, &e->points.items[i]);
        if (vista_rects_meet(bounds, e->extent) &&
            !enter(&e->entries, squares_under(e, bounds, e->cell_size), 1 << 16, i))
            return false;
    }
    vista_sort(e->entries.items, e->entries.count);
    for (size_t i = 0; i < e->entries.count; i++)
        if ((!i || e->entries.items[i] >> 32 != e->entries.items[i - 1] >> 32) &&
            !vista_index_put(NULL, &e->firsts, e->entries.items[i] >> 32, (uint32_t)i))
            return false;
    return index_lakes(e);
}

void vista_earthworks_free(vista_earthworks *e)
{
    VISTA_EACH (vista_work, work, e->works)
        vista_region_free(&work->region);
    VISTA_FREE_ARRAY(NULL, e->works);
    VISTA_FREE_ARRAY(NULL, e->points);
    VISTA_FREE_ARRAY(NULL, e->entries);
    VISTA_FREE_ARRAY(NULL, e->lakes);
    vista_index_free(NULL, &e->firsts);
}

bool vista_earthworks_visit(const vista_earthworks *e, vista_rect rect,
                            vista_segment_visitor *visit, void *user)
{
    const vista_window cells =
        e->entries.count ? squares_under(e, rect, e->cell_size) : (vista_window){0};
    for (int row = cells.row; row < cells.row + cells.height; row++) {
        const uint64_t first = (uint64_t)row << 16 | (uint64_t)cells.column;
        for (size_t i = vista_keys_from(&e->entries, first << 32);
             i < e->entries.count && e->entries.items[i] >> 32 < first + cells.width; i++)
            if (!visit(user, &e->points.items[(uint32_t)e->entries.items[i]]))
                return false;
    }
    return true;
}

size_t vista_earthworks_cell(const vista_earthworks *e, vista_point at, const uint64_t **entries)
{
    if (!e->entries.count)
        return 0;
    const vista_window own = squares_under(e, (vista_rect){at, at}, e->cell_size);
    const uint64_t cell = (uint64_t)own.row << 16 | (uint64_t)own.column;
    const size_t first = vista_index_find(&e->firsts, cell);
    size_t end = first;
    while (end < e->entries.count && e->entries.items[end] >> 32 == cell)
        end++;
    *entries = end > first ? &e->entries.items[first] : NULL;
    return end - first;
}

const vista_work *vista_lake_at(const vista_earthworks *e, vista_point at)
{
    if (!e->lakes.count)
        return NULL;
    const vista_window own = squares_under(e, (vista_rect){at, at}, lake_bin_size(e));
    const uint32_t *bin = &e->lake_starts[own.row * VISTA_LAKE_BINS + own.column];
    for (uint32_t i = bin[0]; i < bin[1]; i++) {
        const vista_work *lake = &e->works.items[(uint32_t)e->lakes.items[i]];
        if (vista_region_holds(&lake->region, at))
            return lake;
    }
    return NULL;
}

typedef struct survey {
    const vista_earthworks *earthworks;
    vista_rect rect;
    uint64_t hash;
} survey;

static bool misses(void *user, const vista_path_point *segment)
{
    const survey *s = user;
    return !vista_rects_meet(bounds_of(s->earthworks, segment), s->rect);
}

bool vista_earthworks_reach(const vista_earthworks *e, vista_rect rect)
{
    return !vista_earthworks_visit(e, rect, misses, &(survey){e, rect}) ||
           vista_lake_at(e, rect.min);
}

static uint64_t hash_work(const vista_work *w, double height)
{
    const double numbers[] = {w->kind, w->half_width, w->shoulder, w->depth, w->material, height};
    return XXH3_64bits(numbers, sizeof numbers);
}

/* A sum, so that a road which is added elsewhere changes nothing here. */
static bool add_to_hash(void *user, const vista_path_point *segment)
{
    survey *s = user;
    const double numbers[] = {segment->at.x, segment->at.z, segment[1].at.x, segment[1].at.z,
                              segment[1].height};
    if (!misses(user, segment))
        s->hash += XXH3_64bits_withSeed(
            numbers, sizeof numbers,
            hash_work(&s->earthworks->works.items[segment->work], segment->height));
    return true;
}

uint64_t vista_earthworks_hash(const vista_earthworks *e, vista_rect rect)
{
    const vista_work *lake = vista_lake_at(e, rect.min);
    survey s = {e, rect, lake ? hash_work(lake, lake->level) : 0};
    vista_earthworks_visit(e, rect, add_to_hash, &s);
    return s.hash;
}
