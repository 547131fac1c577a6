#include "pixels/image.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/vector.h"
#include "src/texture/container.h"

enum { GL_NEAREST = 9728, GL_CLAMP_TO_EDGE = 33071, GL_MIRRORED_REPEAT = 33648 };
enum { ENCODE_STEPS = 8191 };

static float decoded[256];
static uint8_t encoded[ENCODE_STEPS + 1];

__attribute__((constructor)) static void fill_tables(void)
{
    for (int i = 0; i < 256; i++) {
        double x = i / 255.0;
        decoded[i] = (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
    }
    for (int i = 0, value = 0; i <= ENCODE_STEPS; i++) {
        while (value < 255 && 2.f * i / ENCODE_STEPS > decoded[value] + decoded[value + 1])
            value++;
        encoded[i] = (uint8_t)value;
    }
}

float vista_srgb_decode(uint8_t value)
{
    return decoded[value];
}

const float *vista_srgb_table(void)
{
    return decoded;
}

uint8_t vista_srgb_encode(float linear)
{
    return linear > 0 ? linear < 1 ? encoded[(int)(linear * ENCODE_STEPS + 0.5f)] : 255 : 0;
}

bool vista_image_create(vista_image *image, uint32_t width, uint32_t height)
{
    *image = (vista_image){width, height, calloc((size_t)width * height, 4)};
    return image->pixels != NULL;
}

static const uint8_t *pixel_at(const vista_image *image, uint32_t x, uint32_t y)
{
    return image->pixels + ((size_t)y * image->width + x) * 4;
}

bool vista_image_from_container(const uint8_t *file, size_t size, vista_image *image)
{
    vista_container container;
    *image = (vista_image){0};
    if (!vista_container_parse(file, size, &container) ||
        !vista_format_is_decoded(container.shape.format))
        return true;
    if (!vista_image_create(image, container.shape.width, container.shape.height))
        return false;
    vista_container_decode(&container, *image);
    return true;
}

bool vista_mips_build(vista_mips *mips, vista_image image, bool srgb, float cutoff)
{
    const uint32_t count =
        VISTA_MIN(vista_full_mip_count(image.width, image.height), VISTA_MAX_MIPS);
    vista_mip_filter filter;
    vista_mip_filter_init(&filter, srgb, true);
    for (*mips = (vista_mips){1, srgb, {image}}; mips->count < count; mips->count++) {
        const vista_image last = mips->sizes[mips->count - 1];
        uint8_t *pixels =
            malloc((size_t)4 * vista_mip_side(last.width, 1) * vista_mip_side(last.height, 1));
        if (!pixels)
            return false;
        mips->sizes[mips->count] = vista_image_halve(&filter, last, pixels);
    }
    const uint8_t least = vista_cutoff_byte(cutoff);
    const float coverage = least ? vista_alpha_coverage(image, least) : 0;
    for (uint32_t i = 1; coverage > 0 && i < mips->count; i++) {
        uint8_t alphas[256];
        vista_alpha_rescale(mips->sizes[i], least, coverage, alphas);
        vista_alpha_replace(mips->sizes[i], alphas);
    }
    return true;
}

void vista_mips_free(vista_mips *mips)
{
    for (uint32_t i = 1; i < mips->count; i++)
        free(mips->sizes[i].pixels);
    mips->count = 0;
}

uint32_t vista_mips_choose(const vista_mips *mips, float area)
{
    float texels = area * (float)mips->sizes[0].width * (float)mips->sizes[0].height;
    uint32_t size = 0;
    while (texels > 3 && size + 1 < mips->count)
        texels /= 4, size++;
    return size;
}

/* The two texels about a coordinate, and the weight of the second. */
static float locate(float at, uint32_t size, unsigned wrap, bool nearest, uint32_t texels[2])
{
    bool repeats = wrap != GL_CLAMP_TO_EDGE && wrap != GL_MIRRORED_REPEAT;
    if (!(at >= 0 && at <= 1)) {
        at = repeats ? at - floorf(at) : wrap == GL_MIRRORED_REPEAT ? fabsf(remainderf(at, 2)) : at;
        at = at > 0 ? VISTA_MIN(at, 1) : 0;
    }
    float shifted = at * (float)size + 0.5f;
    uint32_t second = (uint32_t)shifted;
    texels[0] = second > 0 ? second - 1 : repeats ? size - 1 : 0;
    texels[1] = second < size ? second : repeats ? 0 : size - 1;
    float weight = shifted - (float)second;
    return nearest ? (float)(weight >= 0.5f) : weight;
}

void vista_mips_sample(const vista_mips *mips, uint32_t size, const vista_map *map, float u,
                       float v, float color[4])
{
    static const vista_map clamped = {
        .wrap_u = GL_CLAMP_TO_EDGE, .wrap_v = GL_CLAMP_TO_EDGE, .transform = {1, 0, 0, 0, 1, 0}};
    map = map ? map : &clamped;
    const vista_image *image = &mips->sizes[size];
    const float *t = map->transform;
    bool nearest = size == 0 && map->mag_filter == GL_NEAREST;
    uint32_t x[2], y[2];
    float right = locate(t[0] * u + t[1] * v + t[2], image->width, map->wrap_u, nearest, x);
    float down = locate(t[3] * u + t[4] * v + t[5], image->height, map->wrap_v, nearest, y);
    memset(color, 0, 4 * sizeof *color);
    for (int i = 0; i < 4; i++) {
        const uint8_t *texel = pixel_at(image, x[i & 1], y[i >> 1]);
        float weight = (i & 1 ? right : 1 - right) * (i >> 1 ? down : 1 - down);
        for (int c = 0; c < 3; c++)
            color[c] += weight * (mips->srgb ? decoded[texel[c]] : texel[c] * (1 / 255.f));
        color[3] += weight * texel[3] * (1 / 255.f);
    }
}
