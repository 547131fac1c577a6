#include <string.h>

#include "uploads.h"

/* Image.Format, and 0 for a file. */
static const int image_formats[] = {
    [VISTA_TEXTURE_RGBA8] = 5,  [VISTA_TEXTURE_BC1] = 17,      [VISTA_TEXTURE_BC2] = 18,
    [VISTA_TEXTURE_BC3] = 19,   [VISTA_TEXTURE_BC4] = 20,      [VISTA_TEXTURE_BC5] = 21,
    [VISTA_TEXTURE_BC7] = 22,   [VISTA_TEXTURE_ETC2_RGB] = 30, [VISTA_TEXTURE_ETC2_RGBA] = 31,
    [VISTA_TEXTURE_EAC_RG] = 28};

enum { LAYERED_2D_ARRAY = 0, BLOCK_SIDE = 4, MAX_MIPS = 32 };

static bool has_feature(const char *name)
{
    return gd_is_true(rendering("has_os_feature", gd_string(name)));
}

const char *upload_compression(void)
{
    if (has_feature("s3tc") && has_feature("rgtc") && has_feature("bptc"))
        return "bc";
    return has_feature("etc2") ? "etc2" : "none";
}

void upload_free(rid *uploaded)
{
    if (*uploaded)
        rendering("free_rid", gd_rid(*uploaded));
    *uploaded = 0;
}

static variant make_image(const vista_texture *texture, uint32_t height, variant bytes)
{
    const bool has_mips = vista_texture_mip_count(texture) > 1;
    const variant image =
        gd_static("Image", "create_from_data", gd_int(texture->width), gd_int(height),
                  gd_bool(has_mips), gd_int(image_formats[texture->format]), bytes);
    if (!has_mips && texture->format == VISTA_TEXTURE_RGBA8)
        gd_ask(image, "generate_mipmaps");
    return image;
}

/* Godot reads some that the runtime does not, such as Basis Universal. It reports what it cannot.
 */
static variant read_file(const vista_texture *file, variant bytes)
{
    const variant image = gd_new("Image");
    gd_call(image,
            file->format == VISTA_TEXTURE_DDS ? "load_dds_from_buffer" : "load_ktx_from_buffer",
            bytes);
    return gd_is_true(gd_ask(image, "is_empty")) ? gd_null : image;
}

rid upload_flat(const vista_texture *texture)
{
    const variant bytes = gd_bytes(texture->data, texture->data_size);
    const variant image = image_formats[texture->format]
                              ? make_image(texture, texture->height, bytes)
                              : read_file(texture, bytes);
    return gd_is_true(image) ? gd_to_rid(rendering("texture_2d_create", image)) : 0;
}

/* Godot wants mips down to one texel. Those smaller than a block repeat the last whole block. */
static variant layer_of(const vista_texture *strip, uint32_t layer)
{
    const uint32_t least = strip->format == VISTA_TEXTURE_RGBA8 ? 1 : BLOCK_SIDE;
    const uint8_t *whole = strip->data, *starts[MAX_MIPS];
    size_t sizes[MAX_MIPS], total = 0;
    uint32_t count = 0;
    for (; count < vista_texture_mip_count(strip) && strip->width >> count; count++) {
        const size_t size = vista_texture_mip_size(strip, count);
        const bool repeats = count > 0 && strip->width >> count < least;
        sizes[count] = repeats ? sizes[count - 1] : size / (strip->height / strip->width);
        starts[count] = repeats ? starts[count - 1] : whole + layer * sizes[count];
        total += sizes[count];
        whole += size;
    }
    variant bytes;
    uint8_t *out = gd_packed(GD(PACKED_BYTE_ARRAY), total, &bytes);
    for (uint32_t mip = 0; mip < count; out += sizes[mip++])
        memcpy(out, starts[mip], sizes[mip]);
    return make_image(strip, strip->width, bytes);
}

static rid upload_strip(const vista_texture *strip)
{
    const variant layers = gd_empty(GD(ARRAY));
    for (uint32_t layer = 0; layer < strip->height / strip->width; layer++)
        gd_call(layers, "append", layer_of(strip, layer));
    return gd_to_rid(rendering("texture_2d_layered_create", layers, gd_int(LAYERED_2D_ARRAY)));
}

rid upload_texture(const vista_scene *scene, const vista_node *node)
{
    const vista_ground_palette *palette = vista_node_palette(scene, node);
    const bool is_strip = palette && !strcmp(node->layer, "textures") &&
                          (node->source == palette->albedos || node->source == palette->surfaces);
    return is_strip ? upload_strip(node->texture) : upload_flat(node->texture);
}
