#include "src/view/kernels.h"

#include "src/base/wide.h"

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
    static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (unsigned i = 0; i <= count; i += WIDE) {
        const wide one = wide_splat(1), corner = wide_add(wide_load(numbers), wide_splat((float)i));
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

static void clear_depth(float *depth, unsigned count)
{
    for (unsigned i = 0; i < count; i += WIDE)
        wide_store(depth + i, wide_splat(INFINITY));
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

static void drop_depth(float *depth, unsigned columns, unsigned rows)
{
    for (float *row = depth + (size_t)(rows - 1) * columns; row > depth; row -= columns)
        for (unsigned i = 0; i < columns; i += WIDE)
            wide_store(row - columns + i,
                       wide_min(wide_load(row - columns + i), wide_load(row + i)));
}

static bool is_nearer(const float *depth, unsigned columns, unsigned rows, int stride, float value)
{
    for (unsigned row = 0; row < rows; row++) {
        for (unsigned i = 0; i < columns; i += WIDE) {
            const unsigned wanted = (1U << (columns - i < WIDE ? columns - i : WIDE)) - 1;
            if (wanted &
                ~wide_above(wide_splat(value), wide_load(depth + (ptrdiff_t)row * stride + i)))
                return false;
        }
    }
    return true;
}

const vista_view_kernels WIDE_NAME(vista_view_kernels) = {
    cull, list, project, clear_depth, lower_depth, drop_depth, is_nearer};
