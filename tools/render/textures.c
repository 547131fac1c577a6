#include <stdlib.h>

#include "tools/render/canvas.h"

typedef struct render_texture {
    const vista_node *node;
    float cutoff;
    vista_mips mips;
} render_texture;

const vista_mips *render_mips(render_textures *textures, const vista_node *node, float cutoff)
{
    if (!node || node->texture->format != VISTA_TEXTURE_RGBA8)
        return NULL;
    for (size_t i = 0; i < textures->known.count; i++)
        if (textures->known.items[i]->node == node && textures->known.items[i]->cutoff == cutoff)
            return &textures->known.items[i]->mips;
    render_texture *made = calloc(1, sizeof *made);
    if (!made || !VISTA_PUSH(NULL, textures->known, made)) {
        free(made);
        return NULL;
    }
    const vista_texture *texture = node->texture;
    vista_image image = {texture->width, texture->height, (uint8_t *)texture->data};
    *made = (render_texture){.node = node, .cutoff = cutoff};
    return vista_mips_build(&made->mips, image, texture->srgb, cutoff) ? &made->mips : NULL;
}

void render_textures_free(render_textures *textures)
{
    for (size_t i = 0; i < textures->known.count; i++) {
        vista_mips_free(&textures->known.items[i]->mips);
        free(textures->known.items[i]);
    }
    VISTA_FREE_ARRAY(NULL, textures->known);
}
