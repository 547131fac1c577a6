/* The kernel that traces a height field into a skyline, for kernels.c alone. Each lane is a strip,
 * which crosses the lines that run along the middles of the field's cells. Where a strip crosses
 * one, the lowest of the cells there is a ridge. */
#ifndef VISTA_VIEW_TRACE_KERNEL_H
#define VISTA_VIEW_TRACE_KERNEL_H

#include "src/base/wide.h"
#include "src/view/kernels.h"

enum { CELLS = VISTA_HEIGHT_CELLS, LINES_TO_A_MARK = 4 };
static const float NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7};

static inline wide along(float start, float step, wide count)
{
    return wide_add(wide_splat(start), wide_mul(wide_splat(step), count));
}

/* The strips' ways through a field. Distances are in cells, across the lines. */
typedef struct crossings {
    wide origin, onward, beside; /* among the heights: the nearest line, the next, the next cell */
    wide start;                  /* from the eye to that line; negative if it is behind */
    wide slow, fast;             /* cells to a metre of depth, at a strip's two sides */
    wide eye, low, high;    /* along the lines: the eye, and how those sides drift with a cell */
    wide tilt;              /* the slope of a height of 0 */
    wide first, last, step; /* lines */
} crossings;

/* Each strip crosses the lines that lie more squarely in its way. Returns those that can. */
static inline unsigned find_crossings(const vista_seen_field *f, const wide slopes[2], crossings *c)
{
    const wide zero = wide_splat(0), one = wide_splat(1), cells = wide_splat(CELLS);
    const wide by_x = wide_abs(along(f->ahead[0], f->aside[0], slopes[0])),
               by_z = wide_abs(along(f->ahead[1], f->aside[1], slopes[0]));
    wide onward[2], drift[2], tilt[2];
    for (int side = 0; side < 2; side++) {
        const wide x = along(f->ahead[0], f->aside[0], slopes[side]),
                   z = along(f->ahead[1], f->aside[1], slopes[side]);
        onward[side] = wide_if_less(by_x, by_z, z, x);
        drift[side] = wide_div(wide_if_less(by_x, by_z, x, z),
                               wide_max(wide_abs(onward[side]), wide_splat(1e-20f)));
        tilt[side] =
            wide_add(wide_mul(x, wide_splat(f->tilt[0])), wide_mul(z, wide_splat(f->tilt[1])));
    }
    const wide stride = wide_if_less(by_x, by_z, cells, one);
    const wide eye = wide_if_less(by_x, by_z, wide_splat(f->eye[1]), wide_splat(f->eye[0]));
    c->origin = wide_if_less(onward[0], zero, wide_mul(stride, wide_splat(CELLS - 1)), zero);
    c->onward = wide_if_less(onward[0], zero, wide_sub(zero, stride), stride);
    c->beside = wide_if_less(by_x, by_z, one, cells);
    c->start = wide_if_less(onward[0], zero, along(0.5f - CELLS, 1, eye), along(0.5f, -1, eye));
    c->slow = wide_min(wide_abs(onward[0]), wide_abs(onward[1]));
    c->fast = wide_max(wide_abs(onward[0]), wide_abs(onward[1]));
    c->eye = wide_if_less(by_x, by_z, wide_splat(f->eye[0]), wide_splat(f->eye[1]));
    c->low = wide_min(drift[0], drift[1]);
    c->high = wide_max(drift[0], drift[1]);
    c->tilt = wide_min(tilt[0], tilt[1]);
    return wide_above(wide_mul(onward[0], onward[1]), zero) &
           wide_above(one, wide_sub(c->high, c->low));
}

/* Narrows a span of distances to those at which `room` + `rate` * distance is positive. */
static inline void keep_room(wide room, wide rate, wide span[2])
{
    const wide zero = wide_splat(0);
    const wide reach = wide_div(room, wide_max(wide_abs(rate), wide_splat(1e-20f)));
    span[0] = wide_if_less(zero, rate, wide_max(span[0], wide_sub(zero, reach)), span[0]);
    span[1] = wide_if_less(zero, rate, span[1], wide_min(span[1], reach));
}

/* Finds the lines on which a whole strip lies over the field, short of any gap. Lines that lie
 * closer together than it is wide would add little. Returns those of `lanes` that have any; the
 * others stay on one cell. */
static inline unsigned find_lines(const vista_seen_field *f, wide ground_ends, unsigned lanes,
                                  crossings *c)
{
    const float edge = f->inset + f->slip + 0.01f;
    const wide zero = wide_splat(0), one = wide_splat(1);
    wide span[2] = {wide_max(along(f->inset, 1, c->start), wide_splat(0.05f)),
                    wide_min(along(CELLS - 0.99f - f->inset, 1, c->start),
                             wide_mul(wide_min(ground_ends, wide_splat(1e9f)), c->slow))};
    keep_room(along(-edge, 1, c->eye), c->low, span);
    keep_room(along(CELLS - edge, -1, c->eye), wide_sub(zero, c->high), span);
    const wide from = wide_min(wide_sub(span[0], c->start), wide_splat(CELLS));
    const wide first = wide_whole(along(0.999f, 1, from)), to = wide_sub(span[1], c->start);
    lanes &= wide_above(to, first);
    c->first = wide_pick(lanes, first, zero);
    c->start = wide_pick(lanes, c->start, one);
    c->eye = wide_pick(lanes, c->eye, one);
    c->low = wide_pick(lanes, c->low, zero);
    c->high = wide_pick(lanes, c->high, zero);
    c->step = wide_whole(
        wide_add(one, wide_mul(wide_sub(c->high, c->low), wide_add(c->start, c->first))));
    const wide steps = wide_whole(wide_div(wide_pick(lanes, wide_sub(to, first), zero), c->step));
    c->last = wide_min(wide_add(c->first, wide_mul(steps, c->step)), wide_splat(CELLS - 1));
    return lanes;
}

/* Of the cells that the strips touch on a line, which are no more than `most` + 1. */
static inline wide lowest_on(const vista_seen_field *f, const float *heights, const crossings *c,
                             wide line, wide distance, int most)
{
    const wide start = wide_add(c->origin, wide_mul(line, c->onward));
    const wide last = wide_whole(along(f->slip, 1, wide_add(c->eye, wide_mul(c->high, distance))));
    wide cell = wide_whole(along(-f->slip, 1, wide_add(c->eye, wide_mul(c->low, distance))));
    wide lowest = wide_gather(heights, wide_add(start, wide_mul(last, c->beside)));
    for (int i = 0; i < most; i++, cell = wide_min(along(1, 1, cell), last))
        lowest = wide_min(lowest, wide_gather(heights, wide_add(start, wide_mul(cell, c->beside))));
    return lowest;
}

/* `steepest` is a height above the eye for each cell of distance. */
static inline void mark_ridges(vista_occluders *b, int strip, unsigned lanes, const crossings *c,
                               wide steepest, wide distance)
{
    vista_skyline *sky = &b->skyline;
    const wide slope =
        wide_add(wide_min(wide_mul(steepest, c->slow), wide_mul(steepest, c->fast)), c->tilt);
    const wide row =
        wide_min(along(b->frame.shift[1] - VISTA_EDGE_MARGIN, b->frame.scale[1], slope),
                 wide_splat(VISTA_DEPTH_ROWS));
    const wide depth = wide_div(distance, c->slow), highest = wide_load(sky->highest + strip);
    float rows[WIDE], depths[WIDE];
    lanes &=
        wide_above(row, highest) & wide_above(wide_splat(vista_slab_start(VISTA_SLABS - 1)), depth);
    wide_store(sky->highest + strip, wide_pick(lanes, row, highest));
    wide_store(rows, row);
    wide_store(depths, depth);
    VISTA_EACH_BIT (lane, lanes) {
        const int slab = vista_slab_of(depths[lane]) + 1;
        float *columns = sky->rows + (ptrdiff_t)slab * VISTA_DEPTH_COLUMNS +
                         (strip + lane) * VISTA_STRIP_COLUMNS;
        for (int i = 0; i < VISTA_STRIP_COLUMNS; i++)
            columns[i] = rows[lane];
        sky->first_slab = VISTA_MIN(sky->first_slab, slab);
        sky->end_slab = VISTA_MAX(sky->end_slab, slab + 1);
    }
}

/* A strip that has come to its last line stays on it, which changes nothing. */
static inline void trace_strips(vista_occluders *b, const vista_seen_field *f, const float *heights,
                                int strip, unsigned lanes, const crossings *c)
{
    const wide widest = wide_mul(wide_sub(c->low, c->high), wide_add(c->start, c->last));
    const int most = 1 + (int)(2 * f->slip + 0.01f - wide_least(widest));
    for (wide line = c->first; lanes;) {
        wide steepest = wide_splat(-INFINITY), distance, reached;
        for (int i = 0; i < LINES_TO_A_MARK; i++) {
            distance = wide_add(c->start, reached = line);
            const wide lowest = lowest_on(f, heights, c, line, distance, most);
            steepest = wide_max(steepest, wide_div(along(f->base, f->rise, lowest), distance));
            line = wide_min(wide_add(line, c->step), c->last);
        }
        mark_ridges(b, strip, lanes, c, steepest, distance);
        lanes &= wide_above(c->last, reached);
    }
}

static void trace_field(vista_occluders *b, const vista_seen_field *f)
{
    const float strip_slope = VISTA_STRIP_COLUMNS / b->frame.scale[0];
    float heights[CELLS * CELLS];
    bool has_heights = false;
    for (int strip = f->first_strip; strip <= f->last_strip; strip += WIDE) {
        const wide strips = wide_add(wide_load(NUMBERS), wide_splat((float)strip));
        const wide slopes[2] = {along(vista_strip_slope(&b->frame, 0, 0), strip_slope, strips),
                                along(vista_strip_slope(&b->frame, 0, 1), strip_slope, strips)};
        unsigned lanes = wide_above(wide_splat((float)f->last_strip + 1), strips) &
                         wide_above(wide_splat(f->top_row), wide_load(b->skyline.highest + strip));
        crossings c;
        if (!lanes || !(lanes &= find_crossings(f, slopes, &c)) ||
            !(lanes = find_lines(f, wide_load(b->skyline.ground_ends + strip), lanes, &c)))
            continue;
        if (!has_heights)
            for (int i = 0; i < CELLS * CELLS; i++)
                heights[i] = f->heights[i];
        has_heights = true;
        trace_strips(b, f, heights, strip, lanes, &c);
    }
}

#endif
