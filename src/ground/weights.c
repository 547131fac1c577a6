#include "src/ground/weights.h"

#include "src/ground/weights_shader.h"

vista_texel_square vista_texels_round(const vista_texel_window *w, double x, double z)
{
    const double u = VISTA_CLAMP((x - w->corner[0]) * w->per_metre[0], 0, w->columns - 1),
                 v = VISTA_CLAMP((z - w->corner[1]) * w->per_metre[1], 0, w->rows - 1);
    const size_t column = VISTA_MIN((uint32_t)u, w->columns - 2),
                 row = VISTA_MIN((uint32_t)v, w->rows - 2), first = row * w->columns + column;
    return (vista_texel_square){{first, first + 1, first + w->columns, first + w->columns + 1},
                                (float)(u - (double)column),
                                (float)(v - (double)row)};
}

static float within_period(double metres)
{
    return (float)(metres - VISTA_GROUND_PERIOD * floor(metres / VISTA_GROUND_PERIOD));
}

uint32_t vista_layer_at(const uint8_t *texels, const vista_texel_square *square, vista_vec3 point)
{
    uint32_t four[4];
    for (int i = 0; i < 4; i++)
        memcpy(&four[i], texels + 4 * square->indices[i], sizeof *four);
    if (vista_is_one_layer(four))
        return four[0] & UINT8_MAX;
    const vista_pair fraying =
        vista_fraying(within_period(point.x), within_period(point.y), within_period(point.z), 0);
    return (uint32_t)vista_choose_layers(vista_weights_between(four, square->across, square->down),
                                         fraying)
        .first;
}
