#include "bake/terrain/drape.h"

#include <stdlib.h>

#include "bake/geo/picture_patch.h"
#include "pixels/image.h"

enum { LARGEST_SIZE = 256, SMALLEST_SIZE = 4, JPEG_QUALITY = 84 };

/* Texels this much wider than the pixels lose too little to be worth four times the bytes. */
#define COARSE_ENOUGH 1.2

static const vista_jpeg_steps paint_steps = {16, 12};
static const float bare_ground[3] = VISTA_BARE_GROUND;

int vista_drape_size(double spacing, double tile_side)
{
    int size = SMALLEST_SIZE;
    while (size < LARGEST_SIZE && tile_side / (size - 1) > COARSE_ENOUGH * spacing)
        size *= 2;
    return size;
}

double vista_drape_shortfall(double spacing, double tile_side)
{
    double texel = tile_side / (LARGEST_SIZE - 1);
    return texel > COARSE_ENOUGH * spacing ? texel : 0;
}

static vista_cell texel_at(const vista_picture *picture, const vista_mosaic *mosaic,
                           vista_cell_grid_cache *cache, vista_point at, double width)
{
    float rgba[4];
    vista_cell texel;
    if (!vista_picture_sample(picture, cache, at, width, rgba))
        vista_picture_sample(picture, cache, vista_mosaic_nearest(mosaic, cache, at), width, rgba);
    if (picture->kind == VISTA_PICTURE_COLOR) {
        for (int k = 0; k < 3; k++)
            rgba[k] += bare_ground[k] * (1 - rgba[3] / 255);
        rgba[3] = 255;
    }
    for (int k = 0; k < 4; k++)
        texel.rgba[k] = (uint8_t)VISTA_CLAMP(rgba[k] + 0.5F, 0, 255);
    return texel;
}

vista_status vista_drape_encode(const vista_cell *texels, int size, vista_drape_kind kind,
                                vista_packed *packed, vista_error *error)
{
    const vista_image image = {(uint32_t)size, (uint32_t)size, (uint8_t *)texels};
    uint8_t *file;
    size_t file_size;
    const bool is_color = kind != VISTA_DRAPE_DATA;
    if (kind == VISTA_DRAPE_PAINT
            ? !vista_image_encode_evenly(&image, paint_steps, &file, &file_size)
            : !vista_image_encode(&image, is_color ? JPEG_QUALITY : 0, &file, &file_size))
        return VISTA_FAIL_MEMORY(error);
    const vista_texture texture = {image.width, image.height, VISTA_TEXTURE_RGBA8,
                                   is_color,    file,         file_size};
    const vista_status status = vista_pack_texture(&texture, packed, error);
    free(file);
    return status;
}

static vista_point place_texel(const vista_drape *drape, double column, double row)
{
    return drape->place(drape->surface, column / (drape->size - 1), row / (drape->size - 1));
}

/* Data goes texel by texel, so that neighbours have the very same values along their border. */
static void fill_square(const vista_picture *picture, const vista_drape *drape, int left, int top,
                        vista_cell *texels)
{
    vista_picture_patch patch = {.width = (drape->square.max.z - drape->square.min.z) /
                                          (drape->size - 1),
                                 .size = VISTA_MIN(drape->size, VISTA_PATCH_TEXELS),
                                 .stride = drape->size,
                                 .texels = texels + (size_t)top * drape->size + left};
    const double half = (patch.size - 1) / 2.0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            patch.places[row][column] = place_texel(drape, left + column * half, top + row * half);
    if (picture->kind == VISTA_PICTURE_COLOR &&
        vista_picture_fill_patch(picture, drape->cache, &patch))
        return;
    for (int row = 0; row < patch.size; row++)
        for (int column = 0; column < patch.size; column++)
            patch.texels[row * patch.stride + column] =
                texel_at(picture, drape->mosaic, drape->cache,
                         place_texel(drape, left + column, top + row), patch.width);
}

void vista_drape_fill(const vista_picture *picture, const vista_drape *drape, vista_cell *texels)
{
    for (int top = 0; top < drape->size; top += VISTA_PATCH_TEXELS)
        for (int left = 0; left < drape->size; left += VISTA_PATCH_TEXELS)
            fill_square(picture, drape, left, top, texels);
}

vista_status vista_drape_pack(const vista_picture *picture, const vista_drape *drape,
                              vista_packed *packed, vista_error *error)
{
    const int size = drape->size;
    vista_cell *texels = malloc(sizeof *texels * size * size);
    if (!texels)
        return VISTA_FAIL_MEMORY(error);
    vista_drape_fill(picture, drape, texels);
    vista_status status = vista_drape_encode(
        texels, size,
        picture->kind == VISTA_PICTURE_COLOR ? VISTA_DRAPE_PHOTOGRAPH : VISTA_DRAPE_DATA, packed,
        error);
    free(texels);
    return status;
}
