#include "src/view/skyline.h"

enum { COLUMNS = VISTA_DEPTH_COLUMNS, STRIPS = VISTA_STRIPS };
enum { CELLS = VISTA_HEIGHT_CELLS };

void vista_skyline_begin(vista_skyline *sky, const vista_upright *frame, double reach)
{
    const float widest =
        VISTA_MAX(-vista_strip_slope(frame, 0, 0), vista_strip_slope(frame, STRIPS - 1, 1));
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
        const double left = vista_strip_slope(frame, (float)strip, 0),
                     right = vista_strip_slope(frame, (float)strip, 1);
        double span[2] = {0, INFINITY};
        cross_slab(gap->min[0], gap->max[0], ahead.x - left * ahead.z, ahead.x - right * ahead.z,
                   span);
        cross_slab(gap->min[2], gap->max[2], ahead.z + left * ahead.x, ahead.z + right * ahead.x,
                   span);
        if (span[0] <= span[1])
            sky->ground_ends[strip] = VISTA_MIN(sky->ground_ends[strip], (float)span[0]);
    }
}

static vista_seen_field see_field(const vista_upright *frame, const vista_height_field *field,
                                  vista_seen corner, vista_seen x, vista_seen z, vista_seen rise)
{
    const float inverse = 1 / (x.across * z.depth - z.across * x.depth);
    vista_seen_field f = {field->heights,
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

bool vista_see_field(const vista_upright *frame, const vista_height_field *field,
                     vista_seen_field *f)
{
    const vista_seen corner = vista_see(frame, field->corner), rise = vista_see(frame, field->rise);
    const vista_seen x = vista_see(frame, field->cell[0]), z = vista_see(frame, field->cell[1]);
    const footprint area = footprint_of(frame, corner, whole_side(x), whole_side(z));
    *f = see_field(frame, field, corner, x, z, rise);
    const float top = area.highest + f->rise * (float)field->highest;
    const float slope = top / (top > 0 ? VISTA_MAX(area.nearest, 1e-6f) : area.farthest);
    f->top_row = VISTA_MIN(slope * frame->scale[1] + frame->shift[1], VISTA_DEPTH_ROWS);
    f->first_strip = area.first;
    f->last_strip = area.last;
    /* A line lies half a cell from the next cell. Far from the eye, floats no longer tell cells
     * apart. */
    return f->slip < 0.4f && f->rise > 0 && fabsf(f->eye[0]) + fabsf(f->eye[1]) < 4096;
}
