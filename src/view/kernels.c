#include "src/view/kernels.h"

#include "src/base/vector.h"
#include "src/base/wide.h"
#include "src/view/trace_kernel.h"

enum { COLUMNS = VISTA_DEPTH_COLUMNS, ROWS = VISTA_DEPTH_ROWS };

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

/* For each four bits: where the set ones are, and how many. */
static const uint32_t PLACES[16][4] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                       {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                       {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

static void list(vista_mask lanes, uint32_t first, uint32_t *out)
{
    if (!~lanes) {
        for (unsigned i = 0; i < VISTA_LANES; i += WIDE)
            wide_count_up(out + i, first + i);
        return;
    }
    vista_mask rest = lanes; /* a fade mostly has few */
    for (int i = 0; i < VISTA_SIMD_PADDING; i++, rest &= rest - 1)
        out[i] = first + vista_lowest_bit(rest | vista_bit(VISTA_LANES - 1));
    for (uint32_t at = 0; rest && at < VISTA_LANES; at += 4) {
        const unsigned four = lanes >> at & 15;
        uint32_t slots[4];
        for (int i = 0; i < 4; i++)
            slots[i] = first + at + PLACES[four][i];
        memcpy(out, slots, sizeof slots);
        out += COUNTS[four];
    }
}

static vista_mask pick_faces(const vista_face_filter *f, const uint32_t *places,
                             const uint32_t *normals, unsigned count, vista_mask *either_side)
{
    vista_mask front = 0, either = 0;
    for (unsigned i = 0; i < count; i += WIDE) {
        wide square = wide_splat(0), facing = square, ahead = square;
        for (int axis = 0; axis < 3; axis++) {
            const wide away =
                along(f->start[axis], f->step[axis], wide_bytes(places + i, 8 * axis));
            const wide inward = wide_sub(wide_splat(128), wide_bytes(normals + i, 8 * axis));
            square = wide_add(square, wide_mul(away, away));
            facing = wide_add(facing, wide_mul(away, inward));
            ahead = wide_add(ahead, wide_mul(away, wide_splat(f->ahead[axis])));
        }
        const wide root = wide_bytes(places + i, 24), area = wide_mul(root, root);
        const wide distance = wide_sqrt(square), seen = wide_mul(area, facing);
        const wide least = wide_mul(wide_mul(square, distance), wide_splat(f->least_angle));
        const unsigned is_near = wide_above(along(f->near_square, f->per_area, area), square);
        const unsigned is_ahead = wide_above(ahead, wide_mul(distance, wide_splat(f->least_ahead)));
        front |= (vista_mask)(is_near | (is_ahead & wide_above(seen, least))) << i;
        either |= (vista_mask)(is_near | (is_ahead & wide_above(wide_abs(seen), least))) << i;
    }
    *either_side = either & vista_first_bits(count);
    return front & vista_first_bits(count);
}

static void clear(vista_occluders *b)
{
    for (unsigned i = 0; i < ROWS * COLUMNS; i += WIDE)
        wide_store(b->depth + i, wide_splat(INFINITY));
    b->has_faces = true;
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

static void fill(vista_occluders *b, const vista_edge edges[4], const int rows[2], float depth)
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
            if (!b->has_faces)
                clear(b);
            lower_depth(b->depth + (row + i) * COLUMNS + first, (unsigned)count, depth);
        }
    }
}

/* Lifts each column of a slab past the pixels above it that are nearer than `depth`. */
static void raise_slab(float *rows, const float *pixels, float depth)
{
    for (unsigned i = 0; i < COLUMNS; i += WIDE) {
        wide top = wide_load(rows + i);
        for (int row = (int)wide_least(top); row < ROWS; row++) {
            const wide next = wide_splat((float)row + 1);
            const wide lifted = wide_if_less(wide_load(pixels + row * COLUMNS + i),
                                             wide_splat(depth), wide_max(top, next), top);
            top = wide_if_less(top, wide_splat((float)row), top, lifted);
            if (wide_above(next, top) == (1U << WIDE) - 1)
                break;
        }
        wide_store(rows + i, top);
    }
}

static void end_skyline(vista_occluders *b, int first_raised)
{
    enum { SLABS_TO_A_RAISE = 8 };
    vista_skyline *sky = &b->skyline;
    for (int slab = sky->first_slab; slab < sky->end_slab; slab++) {
        float *rows = sky->rows + (ptrdiff_t)slab * COLUMNS;
        for (unsigned i = 0; i < COLUMNS; i += WIDE)
            wide_store(rows + i, wide_max(wide_load(rows + i), wide_load(rows + i - COLUMNS)));
        if (slab >= first_raised && (slab - first_raised) % SLABS_TO_A_RAISE == 0)
            raise_slab(rows, b->depth, vista_slab_start(slab));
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

/* The least of `count` values, which is at least 1. */
static inline float least_of(const float *values, int count)
{
    const wide none = wide_splat(INFINITY);
    wide least = none;
    for (; count > WIDE; count -= WIDE, values += WIDE)
        least = wide_min(least, wide_load(values));
    return wide_least(wide_min(least, wide_pick((1U << count) - 1, wide_load(values), none)));
}

/* Where up to 64 boxes fall in the buffer. Finding that and looking it up are separate loops, since
 * a processor overlaps the rounds of a short one far better. */
typedef struct footprints {
    float depths[VISTA_LANES], slab_starts[VISTA_LANES]; /* the second among the skyline's rows */
    float lefts[VISTA_LANES], rights[VISTA_LANES], tops[VISTA_LANES], bottoms[VISTA_LANES];
} footprints;

/* Where the low side (-1) or the high side (1) of each box lies, kept within the buffer. */
static inline wide side_of(const vista_upright *frame, int axis, float side, wide edge,
                           const wide inverse_depths[2])
{
    const wide close = wide_mul(edge, inverse_depths[0]), far = wide_mul(edge, inverse_depths[1]);
    const wide pixel = along(frame->shift[axis] + side * VISTA_EDGE_MARGIN, frame->scale[axis],
                             side > 0 ? wide_max(close, far) : wide_min(close, far));
    return wide_min(wide_max(pixel, wide_splat(0)), wide_splat((axis ? ROWS : COLUMNS) - 0.25f));
}

static inline wide slab_starts(const vista_skyline *sky, wide depth)
{
    const wide last = wide_splat(vista_slab_start(VISTA_MAX(sky->end_slab - 1, 0)));
    union {
        float depths[WIDE];
        uint32_t bits[WIDE];
    } each;
    wide_store(each.depths, wide_min(wide_max(depth, wide_splat(vista_slab_start(0))), last));
    return wide_mul(wide_bytes(each.bits, VISTA_SLAB_SHIFT), wide_splat(COLUMNS));
}

/* The boxes are in the frame's axes. Their bottoms matter only to faces. */
static inline void project(const vista_occluders *b, const wide middle[3], const wide reach[3],
                           bool by_faces, footprints *restrict f, unsigned i)
{
    const wide one = wide_splat(1), least = wide_splat(VISTA_MIN_DEPTH);
    const wide nearest = wide_max(wide_sub(middle[2], reach[2]), least);
    const wide depth =
        wide_if_less(nearest, wide_splat(b->frame.nearest), wide_splat(0),
                     wide_sub(wide_mul(nearest, wide_splat(VISTA_DEPTH_MARGIN)), least));
    const wide inverses[2] = {wide_div(one, nearest),
                              wide_div(one, wide_max(wide_add(middle[2], reach[2]), least))};
    wide_store(f->depths + i, depth);
    wide_store(f->slab_starts + i, slab_starts(&b->skyline, depth));
    wide_store(f->lefts + i,
               wide_whole(side_of(&b->frame, 0, -1, wide_sub(middle[0], reach[0]), inverses)));
    wide_store(f->rights + i,
               wide_whole(side_of(&b->frame, 0, 1, wide_add(middle[0], reach[0]), inverses)));
    wide_store(f->tops + i, side_of(&b->frame, 1, 1, wide_add(middle[1], reach[1]), inverses));
    if (by_faces)
        wide_store(f->bottoms + i,
                   side_of(&b->frame, 1, -1, wide_sub(middle[1], reach[1]), inverses));
}

/* The greater or the less of what a table holds at the boxes' two sides. */
static inline wide at_sides(const float *table, wide start, const footprints *f, unsigned i,
                            bool greater)
{
    const wide left = wide_gather(table, wide_add(start, wide_load(f->lefts + i))),
               right = wide_gather(table, wide_add(start, wide_load(f->rights + i)));
    return greater ? wide_max(left, right) : wide_min(left, right);
}

static inline float skyline_under(const vista_occluders *b, const footprints *f, size_t i)
{
    return least_of(b->skyline.rows + (int)(f->slab_starts[i] + f->lefts[i]),
                    (int)(f->rights[i] - f->lefts[i]) + 1);
}

/* The two top corners settle most boxes. Footprints are those from `first` to `end`. */
static inline vista_mask hide_by_skyline(const vista_occluders *b, const footprints *f,
                                         unsigned first, unsigned end, vista_mask lanes)
{
    /* So many columns apart, two have no others of another height between them. */
    const wide narrow = wide_splat(b->has_faces ? 1 : VISTA_STRIP_COLUMNS);
    vista_mask below = 0, broad = 0;
    for (unsigned i = first; i < end; i += WIDE) {
        const wide skyline = at_sides(b->skyline.rows, wide_load(f->slab_starts + i), f, i, false);
        const wide width = wide_sub(wide_load(f->rights + i), wide_load(f->lefts + i));
        below |= (vista_mask)wide_above(skyline, wide_load(f->tops + i)) << i;
        broad |= (vista_mask)wide_above(width, narrow) << i;
    }
    VISTA_EACH_BIT (i, lanes & below & broad)
        below ^= (vista_mask)(f->tops[i] >= skyline_under(b, f, i)) << i;
    return lanes & below;
}

/* Faces need cover only what stands above the skyline. */
static vista_mask hide_by_faces(const vista_occluders *b, const footprints *f, unsigned first,
                                unsigned end, vista_mask lanes)
{
    vista_mask behind = 0;
    for (unsigned i = first; i < end; i += WIDE) {
        const wide row = wide_mul(wide_whole(wide_load(f->tops + i)), wide_splat(COLUMNS));
        behind |=
            (vista_mask)wide_above(wide_load(f->depths + i), at_sides(b->depth, row, f, i, true))
            << i;
    }
    VISTA_EACH_BIT (i, lanes & behind) {
        const int left = (int)f->lefts[i], top = (int)f->tops[i];
        const float skyline = skyline_under(b, f, i);
        behind ^=
            (vista_mask)!is_nearer(b->depth + top * COLUMNS + left, (int)f->rights[i] - left + 1,
                                   top - (int)VISTA_MAX(f->bottoms[i], skyline) + 1, f->depths[i])
            << i;
    }
    return lanes & behind;
}

static inline vista_mask hide(const vista_occluders *b, const footprints *f, unsigned first,
                              unsigned end, vista_mask lanes, bool by_faces)
{
    const vista_mask hidden = hide_by_skyline(b, f, first, end, lanes);
    return by_faces && lanes & ~hidden ? hidden | hide_by_faces(b, f, first, end, lanes & ~hidden)
                                       : hidden;
}

static inline wide along_axis(const float axis[3], wide x, wide y, wide z)
{
    return wide_add(wide_add(wide_mul(x, wide_splat(axis[0])), wide_mul(y, wide_splat(axis[1]))),
                    wide_mul(z, wide_splat(axis[2])));
}

static inline wide reach_of(wide radius, float factor, const float *more, unsigned i)
{
    const wide own = wide_mul(radius, wide_splat(factor));
    return more ? wide_add(own, wide_load(more + i)) : own;
}

static vista_mask hide_cylinders(const vista_occluders *b, const vista_cylinders *c,
                                 vista_mask lanes)
{
    const bool by_faces = b->has_faces && !c->by_skyline_alone;
    const unsigned first = vista_lowest_bit(lanes) / WIDE * WIDE;
    unsigned i = first;
    footprints f;
    for (; i < VISTA_LANES && lanes >> i; i += WIDE) {
        const wide x = wide_sub(wide_load(c->spheres.x + i), wide_splat(c->eye[0])),
                   y = wide_sub(wide_load(c->spheres.y + i), wide_splat(c->eye[1])),
                   z = wide_sub(wide_load(c->spheres.z + i), wide_splat(c->eye[2])),
                   radius = wide_load(c->spheres.radius + i);
        const wide middle[3] = {along_axis(b->axes[0], x, y, z), along_axis(b->axes[1], x, y, z),
                                along_axis(b->axes[2], x, y, z)};
        const wide sideways = reach_of(radius, c->sideways, c->wider, i);
        const wide reach[3] = {sideways, reach_of(radius, c->upward, c->taller, i), sideways};
        project(b, middle, reach, by_faces, &f, i);
    }
    return hide(b, &f, first, i, lanes, by_faces);
}

static bool hides_box(const vista_occluders *b, const float middle[3], const float reach[3])
{
    footprints f;
    project(b, (wide[]){wide_splat(middle[0]), wide_splat(middle[1]), wide_splat(middle[2])},
            (wide[]){wide_splat(reach[0]), wide_splat(reach[1]), wide_splat(reach[2])}, true, &f,
            0);
    return hide(b, &f, 0, WIDE, 1, b->has_faces);
}

const vista_view_kernels WIDE_NAME(vista_view_kernels) = {
    cull, list, pick_faces, fill, trace_field, end_skyline, hide_cylinders, hides_box};
