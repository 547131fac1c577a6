/* Making the next mip of an image. */
#ifndef VISTA_TEXTURE_MIPS_H
#define VISTA_TEXTURE_MIPS_H

#include "src/texture/shape.h"

typedef struct vista_image {
    uint32_t width, height;
    uint8_t *pixels; /* RGBA in rows from the top, alpha not premultiplied */
} vista_image;

/* Averages in linear light. */
typedef struct vista_mip_filter {
    bool weighs_alpha; /* so that what is transparent does not tint what is not */
    uint16_t to_linear[256];
    uint8_t from_linear[4096];
} vista_mip_filter;

void vista_mip_filter_init(vista_mip_filter *filter, bool srgb, bool weighs_alpha);

/* Writes the next mip to `pixels`, which may be the image's own. */
vista_image vista_image_halve(const vista_mip_filter *filter, vista_image image, uint8_t *pixels);

/* The share of the pixels whose alpha is at least `cutoff`. */
float vista_alpha_coverage(vista_image image, uint8_t cutoff);

/* The alpha to put in place of each, so that the share `coverage` of the pixels reaches `cutoff`.
 * Without that, leaves thin out with distance. A coverage of 0 changes nothing. */
void vista_alpha_rescale(vista_image image, uint8_t cutoff, float coverage, uint8_t alphas[256]);

void vista_alpha_replace(vista_image image, const uint8_t alphas[256]);

#endif
