#include <stdlib.h>

#include "src/texture/decode.h"
#include "tools/render/canvas.h"

typedef struct render_texture {
    const vista_node *node;
    float cutoff;
    vista_image decoded; /* unless the node has pixels of its own */
    vista_mips mips;
} render_texture;

static bool build_mips(render_texture *made)
{
    const vista_texture *texture = made->node->texture;
    vista_image image = {texture->width, texture->height, (uint8_t *)texture->data};
    if (vista_format_is_file(texture->format))
        vista_image_from_container(texture->data, texture->data_size, &made->decoded);
    else if (texture->format != VISTA_TEXTURE_RGBA8 &&
             vista_image_create(&made->decoded, image.width, image.height))
        vista_blocks_decode(texture->data, texture->format, made->decoded);
    if (texture->format != VISTA_TEXTURE_RGBA8)
        image = made->decoded;
    return image.pixels && vista_mips_build(&made->mips, image, texture->srgb, made->cutoff);
}

const vista_mips *render_mips(render_textures *textures, const vista_node *node, float cutoff)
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
    return build_mips(made) ? &made->mips : NULL;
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
