#include "src/texture/mips.h"

#include "src/base/vector.h"

/* The sRGB curve, in 65535ths. */
static uint16_t linear_of(int value)
{
    if (value <= 10)
        return (uint16_t)(value * (257 / 12.92) + 0.5);
    /* x^2.4 is x^2 times its own fifth root. Unlike pow, Newton's method is the same everywhere. */
    const double x = (value / 255.0 + 0.055) / 1.055, square = x * x;
    double root = (1 + 2 * x) / 3;
    for (int step = 0; step < 4; step++)
        root = (4 * root + square / (root * root * root * root)) / 5;
    return (uint16_t)(square * root * 65535 + 0.5);
}

void vista_mip_filter_init(vista_mip_filter *filter, bool srgb, bool weighs_alpha)
{
    uint16_t *linear = filter->to_linear;
    filter->weighs_alpha = weighs_alpha;
    for (int i = 0; i < 256; i++)
        linear[i] = srgb ? linear_of(i) : (uint16_t)(i * 257);
    for (int i = 0, value = 0; i < 4096; i++) {
        while (value < 255 && 2 * (16 * i + 8) > linear[value] + linear[value + 1])
            value++;
        filter->from_linear[i] = (uint8_t)value;
    }
}

static void average(const vista_mip_filter *filter, const uint8_t *a, const uint8_t *b,
                    const uint8_t *c, const uint8_t *d, uint8_t *out)
{
    const uint16_t *linear = filter->to_linear;
    const uint32_t alpha = a[3] + b[3] + c[3] + d[3];
    uint8_t mean[4] = {[3] = (uint8_t)((alpha + 2) / 4)};
    if (filter->weighs_alpha && alpha % (4 * 255))
        for (int k = 0; k < 3; k++)
            mean[k] = filter->from_linear[(uint32_t)(linear[a[k]] * a[3] + linear[b[k]] * b[3] +
                                                     linear[c[k]] * c[3] + linear[d[k]] * d[3]) /
                                          (alpha * 16)];
    else
        for (int k = 0; k < 3; k++)
            mean[k] =
                filter
                    ->from_linear[(linear[a[k]] + linear[b[k]] + linear[c[k]] + linear[d[k]]) >> 6];
    memcpy(out, mean, sizeof mean);
}

/* Of an odd side the middle pixel is left out, so that the image keeps its edges. */
static size_t first_of_pair(uint32_t at, uint32_t side)
{
    return 2 * at + (side % 2 && 4 * at >= side);
}

vista_image vista_image_halve(const vista_mip_filter *filter, vista_image image, uint8_t *pixels)
{
    const vista_image half = {vista_mip_side(image.width, 1), vista_mip_side(image.height, 1),
                              pixels};
    const size_t stride = (size_t)image.width * 4;
    const size_t right = image.width > 1 ? 4 : 0, down = image.height > 1 ? stride : 0;
    for (uint32_t y = 0; y < half.height; y++) {
        const uint8_t *row = image.pixels + first_of_pair(y, image.height) * stride;
        for (uint32_t x = 0; x < half.width; x++, pixels += 4) {
            const uint8_t *at = row + first_of_pair(x, image.width) * 4;
            average(filter, at, at + right, at + down, at + down + right, pixels);
        }
    }
    return half;
}

static size_t pixel_count(vista_image image)
{
    return (size_t)image.width * image.height;
}

float vista_alpha_coverage(vista_image image, uint8_t cutoff)
{
    size_t passed = 0;
    for (size_t i = 0; i < pixel_count(image); i++)
        passed += image.pixels[i * 4 + 3] >= cutoff;
    return (float)((double)passed / (double)pixel_count(image));
}

/* Twice the alpha that about `wanted` pixels exceed, and at least one. It lies halfway between two
 * that occur, so that a GPU's filter and a block's rounding err both ways. */
static uint32_t twice_threshold(vista_image image, float wanted)
{
    uint32_t histogram[256] = {0}, passed = 0, least_passing = 256, alpha = 255;
    for (size_t i = 0; i < pixel_count(image); i++)
        histogram[image.pixels[i * 4 + 3]]++;
    for (; alpha > 0; alpha--) {
        if (!histogram[alpha])
            continue;
        if (passed && (float)passed + (float)histogram[alpha] / 2 >= wanted)
            break;
        passed += histogram[alpha];
        least_passing = alpha;
    }
    return least_passing + alpha;
}

void vista_alpha_rescale(vista_image image, uint8_t cutoff, float coverage, uint8_t alphas[256])
{
    const uint32_t twice =
        coverage > 0 ? twice_threshold(image, coverage * (float)pixel_count(image)) : 512;
    /* Never less than it was: a solid middle must stay solid. */
    for (uint32_t alpha = 0; alpha < 256; alpha++)
        alphas[alpha] = (uint8_t)VISTA_CLAMP(2 * alpha * cutoff / twice, alpha, 255);
}

void vista_alpha_replace(vista_image image, const uint8_t alphas[256])
{
    for (size_t i = 0; i < pixel_count(image); i++)
        image.pixels[i * 4 + 3] = alphas[image.pixels[i * 4 + 3]];
}
