/* Filtered reads of textures, as a GPU makes them. */
#include "pixels/shaders.h"

enum { MOST_TAPS = 4 };

/* `linear` decodes sRGB, or is NULL. */
static inline vec4 read_texel(const float *linear, const uint8_t *texel)
{
    return linear ? vec4(linear[texel[0]], linear[texel[1]], linear[texel[2]])
                  : vec4(texel[0], texel[1], texel[2]) * (1.F / UINT8_MAX);
}

static vec4 read_layer(sampler2DArray strip, uint32_t mip, size_t layer, vec2 uv)
{
    const size_t side = strip->sizes[mip].width;
    const float *linear = strip->srgb ? vista_srgb_table() : NULL;
    const uint8_t *square = strip->sizes[mip].pixels + 4 * layer * side * side;
    const vec2 at = uv * (float)side + ((float)side - 0.5F); /* the shift makes it positive */
    const size_t left = (size_t)at[0], top = (size_t)at[1];
    const float across = at[0] - (float)left, down = at[1] - (float)top;
    vec4 rows[2];
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *row = square + 4 * side * ((top + i) & (side - 1));
        const vec4 first = read_texel(linear, row + 4 * (left & (side - 1)));
        rows[i] =
            first + (read_texel(linear, row + 4 * ((left + 1) & (side - 1))) - first) * across;
    }
    return rows[0] + (rows[1] - rows[0]) * down;
}

/* A few taps along the pixel's longer side, from the nearest mip. */
vec4 vista_texture_grad(sampler2DArray strip, vec3 at, vec2 across, vec2 down)
{
    const float a = sqrtf(vista_dot2(across, across)), b = sqrtf(vista_dot2(down, down));
    const float longer = VISTA_MAX(a, b), side = (float)strip->sizes->width;
    const float width = VISTA_MAX(VISTA_MAX(VISTA_MIN(a, b), longer / MOST_TAPS), 1 / side);
    const uint32_t mip = (uint32_t)ilogbf(vista_clamp1(1.41F * width * side, 1, side));
    const int taps = longer < 0.5F ? (int)VISTA_MAX(longer / width, 1) : 1;
    const vec2 step = taps > 1 ? (a > b ? across : down) / (float)taps : vec2(0);
    vec2 uv = vec2(at[0] - floorf(at[0]), at[1] - floorf(at[1])) - step * ((float)(taps - 1) / 2);
    vec4 sum = {0};
    for (int i = 0; i < taps; i++, uv += step)
        sum += read_layer(strip, mip, (size_t)at[2], uv);
    return sum / (float)taps;
}

vec4 vista_texture_lod(sampler2D mips, vec2 uv, float mip)
{
    float color[4];
    vista_mips_sample(mips, VISTA_MIN((uint32_t)(mip + 0.5F), mips->count - 1), NULL, uv[0], uv[1],
                      color);
    return vec4(color[0], color[1], color[2], color[3]);
}
