/* RGBA images: colour spaces, shrinking, sampling and files. */
#ifndef VISTA_PIXELS_IMAGE_H
#define VISTA_PIXELS_IMAGE_H

#include "src/texture/mips.h"

static inline uint8_t vista_unit_byte(float value)
{
    return (uint8_t)(value > 0 ? value < 1 ? value * 255 + 0.5f : 255 : 0);
}

float vista_srgb_decode(uint8_t value);
const float *vista_srgb_table(void); /* all 256 of those */
uint8_t vista_srgb_encode(float linear);

/* Functions here return false if memory runs out. This one makes a transparent image, whose
 * pixels are released with free. */
bool vista_image_create(vista_image *image, uint32_t width, uint32_t height);

/* The first mip of a DDS or KTX2 file. It leaves `image` without pixels if the file is of another
 * kind, is cut short, or has a format that is not decoded here. */
bool vista_image_from_container(const uint8_t *file, size_t size, vista_image *image);

/* An image and its halvings down to one pixel. The first is borrowed. */
typedef struct vista_mips {
    uint32_t count;
    bool srgb;
    vista_image sizes[VISTA_MAX_MIPS];
} vista_mips;

/* With a `cutoff` above 0, as many of each size's pixels pass that alpha test as of the first's,
 * so that leaves do not thin out with distance. Free the mips whatever the outcome. */
bool vista_mips_build(vista_mips *mips, vista_image image, bool srgb, float cutoff);
void vista_mips_free(vista_mips *mips);

/* The size to sample where one pixel covers this much of the whole image's area. */
uint32_t vista_mips_choose(const vista_mips *mips, float area);

/* Linear colour and alpha, filtered. `map` gives the wrapping and the transform; NULL clamps. */
void vista_mips_sample(const vista_mips *mips, uint32_t size, const vista_map *map, float u,
                       float v, float color[4]);

/* A PNG file, or with a `jpeg_quality` from 1 to 100 a JPEG, which above 90 keeps colour at full
 * resolution. Release `file` with free. */
bool vista_image_encode(const vista_image *image, int jpeg_quality, uint8_t **file, size_t *size);

/* The steps that a JPEG rounds brightness and colour to. With no step for colour, the channels are
 * not colours, and each is stored by itself. */
typedef struct vista_jpeg_steps {
    uint8_t brightness, color;
} vista_jpeg_steps;

/* A JPEG for a texture that is seen magnified. The usual ones save on fine detail and on colour,
 * which shows there as blur and fringes. */
bool vista_image_encode_evenly(const vista_image *image, vista_jpeg_steps steps, uint8_t **file,
                               size_t *size);

#endif
