#include "src/view/kernels.h"

#include "src/base/vector.h"
#include "src/base/wide.h"

enum { COLUMNS = VISTA_DEPTH_COLUMNS, ROWS = VISTA_DEPTH_ROWS };
static const float NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7};

static vista_mask cull(const vista_planes *planes, const vista_spheres *spheres, unsigned count,
                       vista_mask *wholly_inside)
{
    vista_mask outside = 0, inside = 0;
    for (unsigned i = 0; i < count; i += WIDE) {
        wide x = wide_load(spheres->x + i), y = wide_load(spheres->y + i),
             z = wide_load(spheres->z + i), radius = wide_load(spheres->radius + i);
        wide depth = wide_splat(INFINITY);
        for (unsigned p = 0; p < planes->count; p++) {
            const float *plane = planes->abcd[p];
            wide xy =
                wide_add(wide_mul(x, wide_splat(plane[0])), wide_mul(y, wide_splat(plane[1])));
            wide zd = wide_add(wide_mul(z, wide_splat(plane[2])), wide_splat(plane[3]));
            depth = wide_min(depth, wide_add(xy, zd));
        }
        outside |= (vista_mask)wide_above(wide_sub(wide_splat(0), radius), depth) << i;
        inside |= (vista_mask)wide_above(depth, radius) << i;
    }
    *wholly_inside = inside & vista_first_bits(count);
    return ~outside & vista_first_bits(count);
}

static uint32_t *list(vista_mask lanes, uint32_t first, uint32_t *out)
{
    if (!~lanes) { /* the commonest case by far */
        for (unsigned i = 0; i < VISTA_LANES; i += WIDE)
            wide_count_up(out + i, first + i);
        return out + VISTA_LANES;
    }
    VISTA_EACH_BIT (lane, lanes)
        *out++ = first + (uint32_t)lane;
    return out;
}

static inline wide along(float start, float step, wide count)
{
    return wide_add(wide_splat(start), wide_mul(wide_splat(step), count));
}

static inline wide to_pixels(vista_pixel_axis axis, wide slope)
{
    const wide pixel = wide_sub(along(axis.shift, axis.scale, slope), wide_splat(axis.margin));
    return wide_add(wide_min(wide_max(pixel, wide_splat(-1)), wide_splat(axis.count)),
                    wide_splat(1));
}

static inline wide depth_at(const vista_outline *o, wide corner)
{
    return wide_max(along(o->depth, o->depth_step, corner), wide_splat(o->min_depth));
}

static void project(vista_outline *o, unsigned count, const vista_pixel_axis axes[2])
{
    for (unsigned i = 0; i <= count; i += WIDE) {
        const wide one = wide_splat(1), corner = wide_add(wide_load(NUMBERS), wide_splat((float)i));
        const wide depth = depth_at(o, corner), inverse = wide_div(one, depth);
        const wide across = along(o->across, o->across_step, corner);
        wide_store(o->columns + i, to_pixels(axes[0], wide_mul(across, inverse)));
        if (i == count)
            return;
        const wide next_depth = depth_at(o, wide_add(corner, one));
        const wide height = wide_load(o->heights + i);
        const wide slope =
            wide_min(wide_mul(height, inverse), wide_mul(height, wide_div(one, next_depth)));
        wide_store(o->rows + i, to_pixels(axes[1], slope));
        wide_store(o->farthest + i, wide_max(depth, next_depth));
    }
}

static void clear(vista_depth_buffer *b)
{
    for (unsigned i = 0; i < ROWS * COLUMNS; i += WIDE)
        wide_store(b->depth + i, wide_splat(INFINITY));
    b->is_empty = false;
}

static void lower_depth(float *depth, unsigned count, float value)
{
    unsigned i = 0;
    for (; i + WIDE <= count; i += WIDE)
        wide_store(depth + i, wide_min(wide_load(depth + i), wide_splat(value)));
    if (i < count) {
        const wide rest =
            wide_pick((1U << (count - i)) - 1, wide_splat(value), wide_splat(INFINITY));
        wide_store(depth + i, wide_min(wide_load(depth + i), rest));
    }
}

/* The columns of WIDE rows that lie inside all the edges, each with 1 added. */
static inline void find_spans(const vista_edge edges[4], const float inverses[4], wide rows,
                              float firsts[WIDE], float lasts[WIDE])
{
    const wide none = wide_splat(-1), one = wide_splat(1);
    wide left = none, right = wide_splat(COLUMNS - 1);
    for (int i = 0; i < 4; i++) {
        const wide rest = along(edges[i].c, edges[i].b, rows);
        const wide crossing = wide_mul(rest, wide_splat(inverses[i]));
        if (edges[i].a > 0)
            left = wide_max(left, crossing);
        else
            right = edges[i].a < 0 ? wide_min(right, crossing)
                                   : wide_if_less(rest, wide_splat(0), none, right);
    }
    wide_store(firsts, wide_add(wide_min(left, wide_splat(COLUMNS)), one));
    wide_store(lasts, wide_add(wide_max(right, none), one));
}

static void fill(vista_depth_buffer *b, const vista_edge edges[4], const int rows[2], float depth)
{
    float inverses[4], firsts[WIDE], lasts[WIDE];
    for (int i = 0; i < 4; i++)
        inverses[i] = edges[i].a != 0 ? -1 / edges[i].a : 0;
    for (int row = rows[0]; row <= rows[1]; row += WIDE) {
        find_spans(edges, inverses, wide_add(wide_load(NUMBERS), wide_splat((float)row)), firsts,
                   lasts);
        for (int i = 0; i < WIDE && row + i <= rows[1]; i++) {
            const int first = (int)firsts[i], count = (int)lasts[i] - first;
            if (count <= 0)
                continue;
            if (b->is_empty)
                clear(b);
            lower_depth(b->depth + (row + i) * COLUMNS + first, (unsigned)count, depth);
        }
    }
}

static void drop_depth(float *depth, unsigned columns, unsigned rows)
{
    for (float *row = depth + (size_t)(rows - 1) * columns; row > depth; row -= columns)
        for (unsigned i = 0; i < columns; i += WIDE)
            wide_store(row - columns + i,
                       wide_min(wide_load(row - columns + i), wide_load(row + i)));
}

static void find_deepest(vista_depth_buffer *b)
{
    for (unsigned i = 0; i < ROWS * COLUMNS; i += WIDE) {
        const wide pair = wide_max(wide_load(b->depth + i), wide_load(b->depth + i + 1));
        wide_store(b->deepest + i,
                   i < COLUMNS ? pair : wide_max(pair, wide_load(b->deepest + i - COLUMNS)));
    }
}

/* Whether every pixel is less than `value`, from `top` to the right and downward. */
static inline bool is_nearer(const float *top, int columns, int rows, float value)
{
    for (; rows > 0; rows--, top -= COLUMNS) {
        for (int i = 0; i < columns; i += WIDE) {
            const unsigned wanted = (1U << VISTA_MIN(columns - i, WIDE)) - 1;
            if (wanted & ~wide_above(wide_splat(value), wide_load(top + i)))
                return false;
        }
    }
    return true;
}

/* Boxes in the buffer's axes, as far as their pixels go. */
typedef struct footprints {
    wide close, distant; /* the inverses of their depths */
    wide middle[2], reach[2];
} footprints;

/* The pixel in the buffer that is nearest to the low side (-1) or the high side (1) of each. */
static inline wide side_pixel(const vista_depth_buffer *b, const footprints *f, int axis,
                              float side)
{
    const wide zero = wide_splat(0), one = wide_splat(1), sign = wide_splat(side);
    const wide edge = wide_add(f->middle[axis], wide_mul(sign, f->reach[axis]));
    const wide slope =
        wide_mul(edge, wide_if_less(zero, wide_mul(sign, edge), f->close, f->distant));
    const wide pixel = wide_add(along(b->shift[axis], b->scale[axis], slope),
                                wide_splat(side * VISTA_EDGE_MARGIN));
    const wide last = wide_splat(axis ? ROWS - 1 : COLUMNS - 1);
    return wide_sub(wide_whole(wide_add(wide_min(wide_max(pixel, zero), last), one)), one);
}

/* Three reads settle most boxes, and the rest are looked at pixel by pixel. */
static inline unsigned hide_boxes(const vista_depth_buffer *b, const wide middle[3],
                                  const wide reach[3], unsigned lanes)
{
    const wide one = wide_splat(1), least = wide_splat(VISTA_MIN_DEPTH);
    const wide nearest = wide_sub(middle[2], reach[2]);
    const wide depth = wide_sub(wide_mul(nearest, wide_splat(VISTA_DEPTH_MARGIN)), least);
    const footprints f = {wide_div(one, nearest),
                          wide_div(one, wide_add(middle[2], reach[2])),
                          {middle[0], middle[1]},
                          {reach[0], reach[1]}};
    lanes &= wide_above(nearest, least);
    const wide top = side_pixel(b, &f, 1, 1), left = side_pixel(b, &f, 0, -1);
    const wide first = wide_pick(lanes, wide_add(wide_mul(top, wide_splat(COLUMNS)), left), one);
    if (!(lanes &= wide_above(depth, wide_gather(b->depth, first))))
        return 0;
    const wide width = wide_pick(lanes, wide_sub(side_pixel(b, &f, 0, 1), left), one);
    const wide second = wide_max(first, wide_sub(wide_add(first, width), one));
    const wide deepest = wide_max(wide_gather(b->deepest, first), wide_gather(b->deepest, second));
    const unsigned unsure =
        lanes & (wide_above(width, wide_splat(3)) | ~wide_above(depth, deepest));
    if (!unsure)
        return lanes;
    float firsts[WIDE], widths[WIDE], heights[WIDE], depths[WIDE];
    wide_store(firsts, first);
    wide_store(widths, width);
    wide_store(heights, wide_sub(top, side_pixel(b, &f, 1, -1)));
    wide_store(depths, depth);
    VISTA_EACH_BIT (i, unsure) {
        const int at = (int)firsts[i], pairs = (int)widths[i];
        if (!(pairs > 3 && is_nearer(b->deepest + at, pairs, 1, depths[i])) &&
            !is_nearer(b->depth + at, pairs + 1, (int)heights[i] + 1, depths[i]))
            lanes &= ~(1U << i);
    }
    return lanes;
}

static vista_mask hide_cylinders(const vista_depth_buffer *b, const vista_cylinders *c,
                                 vista_mask lanes)
{
    const wide forward[2] = {wide_splat(b->forward[0]), wide_splat(b->forward[1])};
    vista_mask hidden = 0;
    while (lanes) {
        const unsigned i = vista_lowest_bit(lanes) / WIDE * WIDE;
        const unsigned these = (unsigned)(lanes >> i) & ((1U << WIDE) - 1);
        const wide x = wide_sub(wide_load(c->spheres.x + i), wide_splat(c->eye[0])),
                   z = wide_sub(wide_load(c->spheres.z + i), wide_splat(c->eye[2]));
        const wide radius = wide_mul(wide_load(c->spheres.radius + i), wide_splat(c->sideways));
        const wide middle[3] = {wide_sub(wide_mul(z, forward[0]), wide_mul(x, forward[1])),
                                wide_sub(wide_load(c->spheres.y + i), wide_splat(c->eye[1])),
                                wide_add(wide_mul(x, forward[0]), wide_mul(z, forward[1]))};
        const wide reach[3] = {radius, wide_mul(wide_load(c->heights + i), wide_splat(c->upward)),
                               radius};
        hidden |= (vista_mask)hide_boxes(b, middle, reach, these) << i;
        lanes ^= (vista_mask)these << i;
    }
    return hidden;
}

static bool hides_box(const vista_depth_buffer *b, const float middle[3], const float reach[3])
{
    return hide_boxes(
        b, (wide[]){wide_splat(middle[0]), wide_splat(middle[1]), wide_splat(middle[2])},
        (wide[]){wide_splat(reach[0]), wide_splat(reach[1]), wide_splat(reach[2])}, 1);
}

const vista_view_kernels WIDE_NAME(vista_view_kernels) = {
    cull, list, project, clear, fill, drop_depth, find_deepest, hide_cylinders, hides_box};
