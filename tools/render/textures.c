#include <stdlib.h>
#include <string.h>

#include "src/texture/decode.h"
#include "tools/render/canvas.h"

typedef struct render_texture {
    const vista_node *node;
    float cutoff;
    vista_image decoded; /* unless the node has pixels of its own */
    vista_mips mips;
} render_texture;

static bool build_mips(render_texture *made, bool is_kept)
{
    const vista_texture *texture = made->node->texture;
    vista_image image = {texture->width, texture->height, (uint8_t *)texture->data};
    if (vista_format_is_file(texture->format))
        vista_image_from_container(texture->data, texture->data_size, &made->decoded);
    else if (texture->format != VISTA_TEXTURE_RGBA8 &&
             vista_image_create(&made->decoded, image.width, image.height))
        vista_blocks_decode(texture->data, texture->format, made->decoded);
    else if (is_kept && vista_image_create(&made->decoded, image.width, image.height))
        memcpy(made->decoded.pixels, image.pixels, (size_t)4 * image.width * image.height);
    if (texture->format != VISTA_TEXTURE_RGBA8 || is_kept)
        image = made->decoded;
    return image.pixels && vista_mips_build(&made->mips, image, texture->srgb, made->cutoff);
}

static const vista_mips *find_mips(render_textures *textures, const vista_node *node, float cutoff,
                                   bool is_kept)
{
    if (!node)
        return NULL;
    VISTA_EACH (render_texture *, known, textures->known)
        if ((*known)->node == node && (*known)->cutoff == cutoff)
            return (*known)->mips.count ? &(*known)->mips : NULL;
    render_texture *made = calloc(1, sizeof *made);
    if (!made || !VISTA_PUSH(NULL, textures->known, made)) {
        free(made);
        return NULL;
    }
    *made = (render_texture){.node = node, .cutoff = cutoff};
    return build_mips(made, is_kept) ? &made->mips : NULL;
}

const vista_mips *render_mips(render_textures *textures, const vista_node *node, float cutoff)
{
    return find_mips(textures, node, cutoff, false);
}

const vista_mips *render_kept_mips(render_textures *textures, const vista_node *node)
{
    return find_mips(textures, node, 0, true);
}

void render_textures_free(render_textures *textures)
{
    VISTA_EACH (render_texture *, known, textures->known) {
        vista_mips_free(&(*known)->mips);
        free((*known)->decoded.pixels);
        free(*known);
    }
    VISTA_FREE_ARRAY(NULL, textures->known);
}
