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

const vista_view_kernels WIDE_NAME(vista_view_kernels) = {cull, list};
