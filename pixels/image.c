#include "pixels/image.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/vector.h"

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

float vista_image_coverage(const vista_image *image, float cutoff)
{
    size_t count = (size_t)image->width * image->height, passed = 0;
    for (size_t i = 0; i < count; i++)
        passed += image->pixels[i * 4 + 3] >= cutoff * 255;
    return (float)((double)passed / (double)count);
}

/* Colours count by their alpha, so that what is transparent does not tint what is not. */
static void average(const uint8_t *const four[4], bool srgb, uint8_t *out)
{
    float sum[3] = {0}, total = 0;
    for (int i = 0; i < 4; i++) {
        float weight = four[i][3] + 0.01f;
        total += weight;
        for (int c = 0; c < 3; c++)
            sum[c] += weight * (srgb ? decoded[four[i][c]] : four[i][c] / 255.f);
    }
    for (int c = 0; c < 3; c++)
        out[c] = srgb ? vista_srgb_encode(sum[c] / total) : vista_unit_byte(sum[c] / total);
    out[3] = (uint8_t)((four[0][3] + four[1][3] + four[2][3] + four[3][3] + 2) / 4);
}

static bool halve(const vista_image *from, bool srgb, vista_image *to)
{
    if (!vista_image_create(to, (from->width + 1) / 2, (from->height + 1) / 2))
        return false;
    uint8_t *out = to->pixels;
    for (uint32_t y = 0; y < to->height; y++) {
        uint32_t top = y * from->height / to->height, bottom = VISTA_MIN(top + 1, from->height - 1);
        for (uint32_t x = 0; x < to->width; x++, out += 4) {
            uint32_t left = x * from->width / to->width,
                     right = VISTA_MIN(left + 1, from->width - 1);
            const uint8_t *const four[] = {pixel_at(from, left, top), pixel_at(from, right, top),
                                           pixel_at(from, left, bottom),
                                           pixel_at(from, right, bottom)};
            average(four, srgb, out);
        }
    }
    return true;
}

/* Scales alpha so that the share `coverage` of the pixels reaches the cutoff. */
static void restore_coverage(vista_image *image, float cutoff, float coverage)
{
    size_t count = (size_t)image->width * image->height, histogram[256] = {0};
    for (size_t i = 0; i < count; i++)
        histogram[image->pixels[i * 4 + 3]]++;
    int threshold = 255;
    for (size_t passed = histogram[255]; threshold > 1; passed += histogram[--threshold])
        if ((double)passed + (double)histogram[threshold - 1] / 2 >= coverage * (double)count &&
            passed > 0 && histogram[threshold - 1] > 0)
            break;
    /* Never less than it was: a solid middle must stay solid. */
    float factor = fmaxf((ceilf(cutoff * 255) + 0.01f) / (float)threshold, 1) / 255;
    for (size_t i = 0; i < count; i++)
        image->pixels[i * 4 + 3] = vista_unit_byte(image->pixels[i * 4 + 3] * factor);
}

bool vista_mips_build(vista_mips *mips, vista_image image, bool srgb, float cutoff)
{
    *mips = (vista_mips){1, srgb, {image}};
    for (vista_image *last = mips->sizes;
         mips->count < VISTA_MAX_MIPS && (last->width > 1 || last->height > 1); last++) {
        if (!halve(last, srgb, last + 1))
            return false;
        mips->count++;
    }
    float coverage = cutoff > 0 ? vista_image_coverage(&image, cutoff) : 0;
    for (uint32_t i = 1; coverage > 0 && i < mips->count; i++)
        restore_coverage(&mips->sizes[i], cutoff, coverage);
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

typedef struct file_buffer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} file_buffer;

static void write_bytes(void *user, void *bytes, int count)
{
    file_buffer *file = user;
    if (!file->failed && file->size + (size_t)count > file->capacity) {
        file->capacity = 2 * file->size + (size_t)count;
        uint8_t *grown = realloc(file->bytes, file->capacity);
        file->failed = !grown;
        file->bytes = grown ? grown : file->bytes;
    }
    if (file->failed || count == 0)
        return;
    memcpy(file->bytes + file->size, bytes, (size_t)count);
    file->size += (size_t)count;
}

bool vista_image_encode(const vista_image *image, int jpeg_quality, uint8_t **file, size_t *size)
{
    file_buffer out = {0};
    int width = (int)image->width, height = (int)image->height;
    int done = jpeg_quality
                   ? stbi_write_jpg_to_func(write_bytes, &out, width, height, 4, image->pixels,
                                            jpeg_quality)
                   : stbi_write_png_to_func(write_bytes, &out, width, height, 4, image->pixels, 0);
    if (!done || out.failed) {
        free(out.bytes);
        return false;
    }
    *file = out.bytes;
    *size = out.size;
    return true;
}
