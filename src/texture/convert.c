#include "src/texture/convert.h"

#include <string.h>

#include "src/base/memory.h"
#include "src/texture/container.h"
#include "src/texture/kernels.h"

static bool allocate(vista_conversion *conversion, const vista_texture_shape *shape, bool srgb)
{
    const size_t size = vista_chain_bytes(shape);
    conversion->made = (vista_texture){shape->width,
                                       shape->height,
                                       shape->format,
                                       srgb,
                                       vista_allocate(conversion->allocator, size),
                                       size};
    return conversion->made.data != NULL;
}

/* Each mip is made from the last before its alpha was rescaled, so that the scales do not add up.
 */
static void fill_chain(const vista_conversion *conversion, const vista_texture_shape *shape,
                       vista_image image)
{
    const uint8_t cutoff = conversion->recipe.cutoff;
    const float coverage = cutoff ? vista_alpha_coverage(image, cutoff) : 0;
    uint8_t *out = (uint8_t *)conversion->made.data, alphas[256];
    vista_mip_filter filter;
    vista_mip_filter_init(&filter, conversion->made.srgb,
                          conversion->recipe.uses & VISTA_USE_ALPHA);
    for (uint32_t mip = 0; mip < shape->mip_count; out += vista_mip_bytes(shape, mip++)) {
        if (mip)
            image = vista_image_halve(&filter, image, image.pixels);
        vista_alpha_rescale(image, cutoff, mip ? coverage : 0, alphas);
        if (shape->format != VISTA_TEXTURE_RGBA8) {
            vista_encoder_for(shape->format, conversion->simd)
                ->encode(image, alphas, shape->format, out);
            continue;
        }
        memcpy(out, image.pixels, vista_mip_bytes(shape, mip));
        if (cutoff)
            vista_alpha_replace((vista_image){image.width, image.height, out}, alphas);
    }
}

bool vista_convert_image(vista_conversion *conversion, const vista_texture *stored)
{
    const vista_texture_shape shape = {stored->width, stored->height, 1, VISTA_TEXTURE_RGBA8};
    vista_texture_shape planned;
    if (!vista_texture_plan(&shape, conversion->recipe, &planned) ||
        vista_chain_bytes(&planned) > conversion->room)
        return true;
    if (!allocate(conversion, &planned, stored->srgb))
        return false;
    fill_chain(conversion, &planned,
               (vista_image){shape.width, shape.height, (uint8_t *)stored->data});
    return true;
}

static bool copy_blocks(vista_conversion *conversion, const vista_container *file, bool srgb)
{
    if (!allocate(conversion, &file->shape, srgb))
        return false;
    uint8_t *out = (uint8_t *)conversion->made.data;
    for (uint32_t mip = 0; mip < file->shape.mip_count; out += file->mips[mip++].size)
        memcpy(out, file->mips[mip].data, file->mips[mip].size);
    return true;
}

static bool transcode(vista_conversion *conversion, const vista_container *file,
                      const vista_texture_shape *planned, bool srgb)
{
    const vista_image image = {
        planned->width, planned->height,
        vista_allocate(conversion->allocator, (size_t)planned->width * planned->height * 4)};
    const bool has_room = image.pixels && allocate(conversion, planned, srgb);
    if (has_room) {
        vista_container_decode(file, image);
        fill_chain(conversion, planned, image);
    }
    vista_release(conversion->allocator, image.pixels);
    return has_room;
}

/* A cut-out's own mips may thin out, so they are made anew. A file of format version 1 was counted
 * at its own size: if the plan needs more, its own blocks must do. */
static bool convert_file(vista_conversion *conversion, const vista_texture *stored)
{
    vista_container file;
    vista_texture_shape planned;
    if (!vista_container_parse(stored->data, stored->data_size, &file) ||
        !vista_texture_plan(&file.shape, conversion->recipe, &planned))
        return true;
    const bool can_copy = vista_target_takes(conversion->recipe.target, &file.shape) &&
                          vista_chain_bytes(&file.shape) <= conversion->room;
    const bool is_as_planned =
        file.shape.mip_count == planned.mip_count && !conversion->recipe.cutoff;
    if (!(can_copy && is_as_planned) && vista_chain_bytes(&planned) <= conversion->room)
        return transcode(conversion, &file, &planned, stored->srgb);
    return !can_copy || copy_blocks(conversion, &file, stored->srgb);
}

bool vista_convert_texture(vista_conversion *conversion, const vista_texture *stored)
{
    return stored->format == VISTA_TEXTURE_RGBA8 ? vista_convert_image(conversion, stored)
                                                 : convert_file(conversion, stored);
}
