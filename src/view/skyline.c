#include "src/view/skyline.h"

enum { COLUMNS = VISTA_DEPTH_COLUMNS, STRIPS = VISTA_STRIPS };
enum { CELLS = VISTA_HEIGHT_CELLS, LINES_TO_A_MARK = 4, ONE_CELL = 1 << 16 };

/* Across over depth, at the left (0) or right (1) side of a strip. */
static float side_slope(const vista_upright *frame, int strip, int side)
{
    const float margin = side ? VISTA_EDGE_MARGIN : -VISTA_EDGE_MARGIN;
    return ((float)((strip + side) * VISTA_STRIP_COLUMNS) + margin - frame->shift[0]) *
           (1 / frame->scale[0]);
}

void vista_skyline_begin(vista_skyline *sky, const vista_upright *frame, double reach)
{
    const float widest = VISTA_MAX(-side_slope(frame, 0, 0), side_slope(frame, STRIPS - 1, 1));
    for (int strip = 0; strip < STRIPS; strip++) {
        sky->ground_ends[strip] = (float)(reach - frame->leeway) / sqrtf(1 + widest * widest);
        sky->highest[strip] = 0;
    }
    if (!vista_skyline_is_empty(sky))
        memset(sky->rows + (ptrdiff_t)sky->first_slab * COLUMNS, 0,
               (size_t)(sky->end_slab - sky->first_slab) * COLUMNS * sizeof *sky->rows);
    sky->first_slab = VISTA_SLABS;
    sky->end_slab = 0;
}

/* What a parallelogram of ground may touch. */
typedef struct footprint {
    int first, last; /* strips */
    float nearest, farthest;
    float highest; /* of its corners */
} footprint;

static footprint footprint_of(const vista_upright *frame, vista_seen corner, vista_seen first,
                              vista_seen second)
{
    footprint f = {.nearest = INFINITY, .farthest = -INFINITY, .highest = -INFINITY};
    float left = INFINITY, right = -INFINITY;
    bool has_left = false, has_right = false;
    for (int i = 0; i < 4; i++) {
        const float a = (float)(i & 1), b = (float)(i >> 1);
        const float across = corner.across + a * first.across + b * second.across;
        const float depth = corner.depth + a * first.depth + b * second.depth;
        const float slope = across / VISTA_MAX(depth, 1e-6f);
        left = VISTA_MIN(left, slope), right = VISTA_MAX(right, slope);
        has_left |= across <= 0, has_right |= across >= 0;
        f.nearest = VISTA_MIN(f.nearest, depth), f.farthest = VISTA_MAX(f.farthest, depth);
        f.highest = VISTA_MAX(f.highest, corner.height + a * first.height + b * second.height);
    }
    if (f.nearest <= 1e-6f) { /* it passes beside the eye, or under it */
        left = has_left ? -INFINITY : left;
        right = has_right ? INFINITY : right;
    }
    left = (left * frame->scale[0] + frame->shift[0] - 1) / VISTA_STRIP_COLUMNS;
    right = (right * frame->scale[0] + frame->shift[0] + 1) / VISTA_STRIP_COLUMNS;
    f.first = VISTA_MAX(vista_pixel_at(left, STRIPS), 0);
    f.last = f.farthest < 0 ? -1 : vista_pixel_at(right, STRIPS - 1);
    return f;
}

/* Narrows the depths between which a wedge, moving at these speeds along an axis, can be between
 * `low` and `high`. */
static void cross_slab(double low, double high, double first, double second, double span[2])
{
    const double slowest = VISTA_MIN(first, second), fastest = VISTA_MAX(first, second);
    if (low > 0)
        span[0] = VISTA_MAX(span[0], fastest > 0 ? low / fastest : INFINITY);
    if (high < 0)
        span[0] = VISTA_MAX(span[0], slowest < 0 ? high / slowest : INFINITY);
    if (slowest > 0)
        span[1] = VISTA_MIN(span[1], high / slowest);
    if (fastest < 0)
        span[1] = VISTA_MIN(span[1], low / fastest);
}

void vista_skyline_add_gap(vista_skyline *sky, const vista_upright *frame, const vista_box *box)
{
    const vista_vec3 ahead = frame->axes[2];
    const vista_box grown = vista_box_grown(*box, frame->leeway), *gap = &grown;
    const footprint f =
        footprint_of(frame, vista_see(frame, (vista_vec3){gap->min[0], 0, gap->min[2]}),
                     vista_see(frame, (vista_vec3){gap->max[0] - gap->min[0], 0, 0}),
                     vista_see(frame, (vista_vec3){0, 0, gap->max[2] - gap->min[2]}));
    for (int strip = f.first; strip <= f.last; strip++) {
        if (sky->ground_ends[strip] <= f.nearest)
            continue;
        const double left = side_slope(frame, strip, 0), right = side_slope(frame, strip, 1);
        double span[2] = {0, INFINITY};
        cross_slab(gap->min[0], gap->max[0], ahead.x - left * ahead.z, ahead.x - right * ahead.z,
                   span);
        cross_slab(gap->min[2], gap->max[2], ahead.z + left * ahead.x, ahead.z + right * ahead.x,
                   span);
        if (span[0] <= span[1])
            sky->ground_ends[strip] = VISTA_MIN(sky->ground_ends[strip], (float)span[0]);
    }
}

/* A field as the eye sees it. Places are in cells, along x (0) and z (1). */
typedef struct seen_field {
    const uint16_t *heights;
    float eye[2], ahead[2], aside[2]; /* the last two for a metre of depth, and one across */
    float tilt[2];                    /* how much a height of 0 rises with each cell */
    float base, rise;                 /* above the eye: a height of 0 at the eye, and each 1 more */
    float inset, slip;                /* `slip`: how far a height may stand beside its cell */
} seen_field;

/* A strip's way through a field. It crosses the lines that run along the middles of cells. */
typedef struct crossing {
    const uint16_t *line;     /* the one at the field's nearer end */
    ptrdiff_t onward, beside; /* to the next line, and to the next cell of a line */
    float start;              /* cells from the eye to that line; negative if it is behind */
    float slow, fast;         /* cells to a metre of depth, at the strip's two sides */
    float eye, low, high;     /* along the lines: the eye, and how those sides drift with a cell */
    float tilt;               /* the slope of a height of 0 */
} crossing;

/* False if the strip runs along the lines. */
static bool find_crossing(const seen_field *f, float left, float right, crossing *c)
{
    const float a[2] = {f->ahead[0] + left * f->aside[0], f->ahead[1] + left * f->aside[1]};
    const float b[2] = {f->ahead[0] + right * f->aside[0], f->ahead[1] + right * f->aside[1]};
    const int on = fabsf(a[1]) > fabsf(a[0]);
    const ptrdiff_t onward = on ? CELLS : 1;
    const bool is_back = a[on] < 0;
    const float speeds[2] = {fabsf(a[on]), fabsf(b[on])};
    const float drifts[2] = {a[!on] / speeds[0], b[!on] / speeds[1]};
    const float tilts[2] = {a[0] * f->tilt[0] + a[1] * f->tilt[1],
                            b[0] * f->tilt[0] + b[1] * f->tilt[1]};
    *c = (crossing){f->heights + (is_back ? (CELLS - 1) * onward : 0),
                    is_back ? -onward : onward,
                    on ? 1 : CELLS,
                    is_back ? f->eye[on] - (CELLS - 0.5f) : 0.5f - f->eye[on],
                    VISTA_MIN(speeds[0], speeds[1]),
                    VISTA_MAX(speeds[0], speeds[1]),
                    f->eye[!on],
                    VISTA_MIN(drifts[0], drifts[1]),
                    VISTA_MAX(drifts[0], drifts[1]),
                    VISTA_MIN(tilts[0], tilts[1])};
    return a[on] * b[on] > 0 && c->high - c->low < 1;
}

/* Narrows a span of distances to those at which `room` + `rate` * distance is positive. */
static void keep_room(float room, float rate, float span[2])
{
    if (rate > 0)
        span[0] = VISTA_MAX(span[0], -room / rate);
    else
        span[1] = VISTA_MIN(span[1], rate < 0 ? -room / rate : room > 0 ? INFINITY : 0);
}

/* The first and the last line on which the whole strip lies over the field, short of any gap. */
static void find_lines(const seen_field *f, const crossing *c, float ground_ends, int lines[2])
{
    const float edge = f->inset + f->slip + 0.01f;
    float span[2] = {VISTA_MAX(c->start + f->inset, 0.05f),
                     VISTA_MIN(c->start + CELLS - 1 - f->inset + 0.01f, ground_ends * c->slow)};
    keep_room(c->eye - edge, c->low, span);
    keep_room(CELLS - edge - c->eye, -c->high, span);
    lines[0] = vista_pixel_at(span[0] - c->start + 0.999f, CELLS);
    lines[1] = vista_pixel_at(span[1] - c->start, CELLS - 1);
}

/* `steepest` is a height above the eye for each cell of distance. */
static void mark(vista_skyline *sky, const vista_upright *frame, int strip, const crossing *c,
                 float steepest, float distance)
{
    const float slope = steepest * (steepest > 0 ? c->slow : c->fast) + c->tilt;
    const float row = slope * frame->scale[1] + frame->shift[1] - VISTA_EDGE_MARGIN;
    if (!(row > sky->highest[strip]))
        return;
    const int slab = vista_slab_of(distance / c->slow) + 1;
    if (slab >= VISTA_SLABS)
        return;
    sky->highest[strip] = VISTA_MIN(row, VISTA_DEPTH_ROWS);
    for (int i = 0; i < VISTA_STRIP_COLUMNS; i++)
        sky->rows[slab * COLUMNS + strip * VISTA_STRIP_COLUMNS + i] = sky->highest[strip];
    sky->first_slab = VISTA_MIN(sky->first_slab, slab);
    sky->end_slab = VISTA_MAX(sky->end_slab, slab + 1);
}

static unsigned lowest_between(const uint16_t *line, ptrdiff_t beside, int32_t first, int32_t last)
{
    unsigned lowest = VISTA_MIN(line[first * beside], line[last * beside]);
    while (++first < last)
        lowest = VISTA_MIN(lowest, line[first * beside]);
    return lowest;
}

/* Lines that lie closer together than the strip is wide would add little. */
static void trace_strip(vista_skyline *sky, const vista_upright *frame, int strip,
                        const seen_field *f, const crossing *c)
{
    int lines[2];
    find_lines(f, c, sky->ground_ends[strip], lines);
    if (lines[0] > lines[1])
        return;
    float distance = c->start + (float)lines[0];
    const int step = 1 + (int)((c->high - c->low) * distance);
    int32_t low = (int32_t)((c->eye + c->low * distance - f->slip) * ONE_CELL),
            high = (int32_t)((c->eye + c->high * distance + f->slip) * ONE_CELL);
    const int32_t low_step = (int32_t)(c->low * ONE_CELL) * step,
                  high_step = (int32_t)(c->high * ONE_CELL) * step;
    for (int line = lines[0]; line <= lines[1];) {
        float steepest = -INFINITY;
        for (int i = 0; i < LINES_TO_A_MARK && line <= lines[1]; i++, line += step) {
            const unsigned lowest =
                lowest_between(c->line + line * c->onward, c->beside, low >> 16, high >> 16);
            distance = c->start + (float)line;
            steepest = VISTA_MAX(steepest, (f->base + f->rise * (float)lowest) / distance);
            low += low_step, high += high_step;
        }
        mark(sky, frame, strip, c, steepest, distance);
    }
}

static seen_field see_field(const vista_upright *frame, const vista_height_field *field,
                            vista_seen corner, vista_seen x, vista_seen z, vista_seen rise)
{
    const float inverse = 1 / (x.across * z.depth - z.across * x.depth);
    seen_field f = {field->heights,
                    .ahead = {-z.across * inverse, x.across * inverse},
                    .aside = {z.depth * inverse, -x.depth * inverse},
                    .tilt = {x.height, z.height},
                    .rise = rise.height,
                    .inset = field->inset};
    for (int axis = 0; axis < 2; axis++) {
        f.eye[axis] = -corner.depth * f.ahead[axis] - corner.across * f.aside[axis];
        f.slip += fabsf(rise.depth * f.ahead[axis] + rise.across * f.aside[axis]);
    }
    const float cells =
        sqrtf(VISTA_MAX(f.ahead[0] * f.ahead[0] + f.aside[0] * f.aside[0],
                        f.ahead[1] * f.ahead[1] + f.aside[1] * f.aside[1])); /* to a metre */
    const float tilt = (fabsf(x.height) + fabsf(z.height)) * cells;
    f.slip = f.slip * (float)field->highest + frame->leeway * cells + 0.001f;
    f.base = corner.height + f.eye[0] * x.height + f.eye[1] * z.height -
             (fabsf(vista_see(frame, frame->sweep).height) + frame->slack + frame->leeway * tilt);
    return f;
}

static vista_seen whole_side(vista_seen cell)
{
    return (vista_seen){cell.across * CELLS, cell.height * CELLS, cell.depth * CELLS};
}

void vista_skyline_add_field(vista_skyline *sky, const vista_upright *frame,
                             const vista_height_field *field)
{
    const vista_seen corner = vista_see(frame, field->corner), rise = vista_see(frame, field->rise);
    const vista_seen x = vista_see(frame, field->cell[0]), z = vista_see(frame, field->cell[1]);
    const footprint area = footprint_of(frame, corner, whole_side(x), whole_side(z));
    const seen_field f = see_field(frame, field, corner, x, z, rise);
    /* A line lies half a cell from the next cell. Far from the eye, floats no longer tell cells
     * apart. */
    if (!(f.slip < 0.4f && f.rise > 0 && fabsf(f.eye[0]) + fabsf(f.eye[1]) < 4096))
        return;
    const float top = area.highest + f.rise * (float)field->highest;
    const float top_row =
        top / (top > 0 ? VISTA_MAX(area.nearest, 1e-6f) : area.farthest) * frame->scale[1] +
        frame->shift[1];
    for (int strip = area.first; strip <= area.last; strip++) {
        crossing c;
        if (sky->highest[strip] < VISTA_MIN(top_row, VISTA_DEPTH_ROWS) &&
            find_crossing(&f, side_slope(frame, strip, 0), side_slope(frame, strip, 1), &c))
            trace_strip(sky, frame, strip, &f, &c);
    }
}
