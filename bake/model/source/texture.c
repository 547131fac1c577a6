/* One image file becomes a chain of sizes. */
#include <stdlib.h>

#include "bake/model/source/decode.h"
#include "bake/model/source/mip_files.h"
#include "bake/model/source/palette.h"
#include "bake/model/source/png.h"
#include "store/world/image_file.h"

enum { SMALLEST_SIDE = 16, PREVIEW_SIDE = 512 };
/* Above 90, a JPEG keeps colour at full resolution, which maps that are not colours need. */
enum { COLOR_QUALITY = 88, DATA_QUALITY = 92 };

static bool starts_with(vista_bytes file, const char *magic)
{
    return file.size > 32 && !memcmp(file.data, magic, strlen(magic));
}

static vista_status add_size(vista_baked_texture *texture, vista_texture size, vista_error *error)
{
    size.srgb = texture->use.srgb;
    VISTA_TRY(vista_pack_texture(&size, &texture->sizes[texture->size_count], error));
    texture->size_count++;
    return VISTA_OK;
}

static vista_status add_image(vista_baked_texture *texture, const vista_image *image, int quality,
                              vista_error *error)
{
    uint8_t *file;
    size_t size;
    if (quality ? !vista_image_encode(image, quality, &file, &size)
                : !vista_png_encode(image, &file, &size))
        return VISTA_FAIL_MEMORY(error);
    vista_status status = add_size(
        texture, (vista_texture){image->width, image->height, .data = file, .data_size = size},
        error);
    free(file);
    return status;
}

/* Whether the chain takes a size of this mip. The first it always does. */
static bool takes_mip(const vista_baked_texture *texture, uint32_t width, uint32_t height,
                      uint32_t mip)
{
    return !texture->use.preview_only && mip < VISTA_MAX_TEXTURE_SIZES &&
           (mip == 0 || VISTA_MAX(width, height) >> mip >= SMALLEST_SIDE);
}

/* Adds the sizes that the chain still lacks. */
static vista_status add_images(vista_baked_texture *texture, vista_bytes file,
                               const vista_mips *mips, vista_error *error)
{
    const vista_image *full = mips->sizes;
    if (!takes_mip(texture, full->width, full->height, texture->size_count))
        return VISTA_OK;
    bool png = starts_with(file, "\x89PNG");
    /* Flat colours, as in a palette, are both smaller and truer as PNG. */
    bool flat = png && file.size < (size_t)full->width * full->height / 4;
    bool translucent = texture->use.alpha && vista_alpha_coverage(*full, 255) < 1;
    int quality = flat || translucent ? 0 : texture->use.srgb ? COLOR_QUALITY : DATA_QUALITY;
    if (png || starts_with(file, "\xff\xd8"))
        VISTA_TRY(add_size(
            texture,
            (vista_texture){full->width, full->height, .data = file.data, .data_size = file.size},
            error));
    while (takes_mip(texture, full->width, full->height, texture->size_count))
        VISTA_TRY(add_image(texture, &mips->sizes[texture->size_count], quality, error));
    return VISTA_OK;
}

static vista_status add_file(vista_baked_texture *texture, vista_bytes file,
                             const vista_container *container, uint32_t mip, vista_error *error)
{
    const vista_texture_shape *whole = &container->shape;
    const vista_texture_shape shape = {vista_mip_side(whole->width, mip),
                                       vista_mip_side(whole->height, mip), whole->mip_count - mip,
                                       whole->format};
    VISTA_TRY(add_size(texture,
                       (vista_texture){shape.width, shape.height, container->kind,
                                       .data = file.data, .data_size = file.size},
                       error));
    texture->sizes[mip].ref.extra = vista_shape_to_extra(&shape);
    return VISTA_OK;
}

/* Each size is a file of the mips from there down. A cut-out's own mips may thin out, so they are
 * left out if they can be made anew. */
static vista_status add_files(vista_baked_texture *texture, vista_bytes file,
                              const vista_container *container, vista_error *error)
{
    const vista_texture_shape *shape = &container->shape;
    const bool is_remade = texture->use.cutoff > 0 && vista_format_is_decoded(shape->format);
    VISTA_TRY(add_file(texture, file, container, 0, error));
    for (uint32_t mip = 1; !is_remade && mip < shape->mip_count &&
                           takes_mip(texture, shape->width, shape->height, mip);
         mip++) {
        vista_bytes cut;
        VISTA_TRY(vista_mip_file_cut(file, container, mip, &cut, error));
        const vista_status status = add_file(texture, cut, container, mip, error);
        free((void *)cut.data);
        VISTA_TRY(status);
    }
    return VISTA_OK;
}

/* Moves the small sizes into the preview, and frees the others. */
static void keep_preview(vista_baked_texture *texture, const vista_mips *mips)
{
    texture->preview.srgb = mips->srgb;
    for (const vista_image *size = mips->sizes; size < mips->sizes + mips->count; size++)
        if (VISTA_MAX(size->width, size->height) <= PREVIEW_SIDE)
            texture->preview.sizes[texture->preview.count++] = *size;
        else
            free(size->pixels);
}

vista_status vista_texture_decode(vista_bytes file, vista_image *image, vista_error *error)
{
    uint32_t width, height;
    if (!vista_image_from_container(file.data, file.size, image))
        return VISTA_FAIL_MEMORY(error);
    if (image->pixels)
        return VISTA_OK;
    if (!vista_image_file_size(file, &width, &height))
        return vista_texture_decode_other(file, image, error);
    VISTA_TRY(vista_texture_check_size(width, height, error));
    if (!vista_image_create(image, width, height))
        return VISTA_FAIL_MEMORY(error);
    if (vista_image_file_decode(file, image->pixels, (size_t)width * height))
        return VISTA_OK;
    free(image->pixels);
    *image = (vista_image){0};
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "damaged or cut short");
}

static vista_status bake_pixels(vista_baked_texture *texture, vista_bytes file, vista_error *error)
{
    const vista_texture_use use = texture->use;
    vista_image image;
    VISTA_TRY(vista_texture_decode(file, &image, error));
    for (size_t i = 0; !use.alpha && i < (size_t)image.width * image.height; i++)
        image.pixels[i * 4 + 3] = 255;
    texture->solid_share =
        vista_alpha_coverage(image, vista_cutoff_byte(use.cutoff > 0 ? use.cutoff : 0.1f));
    vista_mips mips;
    const vista_status status = vista_mips_build(&mips, image, use.srgb, use.cutoff)
                                    ? add_images(texture, file, &mips, error)
                                    : VISTA_FAIL_MEMORY(error);
    keep_preview(texture, &mips);
    return status;
}

static vista_status bake_container(vista_baked_texture *texture, vista_bytes file,
                                   vista_error *error)
{
    vista_container container;
    vista_bytes inflated;
    if (!vista_container_parse(file.data, file.size, &container))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "damaged or cut short");
    VISTA_TRY(vista_mip_file_inflate(file, &container, &inflated, error));
    if (inflated.data) {
        const vista_status status = bake_container(texture, inflated, error);
        free((void *)inflated.data);
        return status;
    }
    VISTA_TRY(add_files(texture, file, &container, error));
    return vista_format_is_decoded(container.shape.format) ? bake_pixels(texture, file, error)
                                                           : VISTA_OK;
}

vista_status vista_texture_bake(vista_bytes file, vista_texture_use use,
                                vista_baked_texture *texture, vista_error *error)
{
    *texture = (vista_baked_texture){.use = use, .solid_share = -1};
    return starts_with(file, "\xabKTX 20") || starts_with(file, "DDS ")
               ? bake_container(texture, file, error)
               : bake_pixels(texture, file, error);
}

void vista_baked_texture_free(vista_baked_texture *texture)
{
    for (uint32_t i = 0; i < texture->size_count; i++)
        free(texture->sizes[i].frame);
    free(texture->preview.sizes[0].pixels);
    vista_mips_free(&texture->preview);
}
