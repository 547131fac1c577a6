#include "src/texture/plan.h"

/* Direct3D and WebGL take no other. */
static bool fills_blocks(const vista_texture_shape *shape)
{
    return (shape->width | shape->height) % 4 == 0;
}

bool vista_target_takes(vista_texture_target target, const vista_texture_shape *shape)
{
    return shape->format >= VISTA_TEXTURE_BC1 && fills_blocks(shape) &&
           target == (shape->format < VISTA_TEXTURE_ETC2_RGB ? VISTA_TARGET_BC : VISTA_TARGET_ETC2);
}

static vista_texture_format format_for(const vista_texture_shape *stored,
                                       vista_texture_recipe recipe)
{
    const bool is_bc = recipe.target == VISTA_TARGET_BC;
    if (recipe.target == VISTA_TARGET_MIPS || recipe.uses & VISTA_USE_EXACT ||
        !fills_blocks(stored))
        return VISTA_TEXTURE_RGBA8;
    if (recipe.uses & VISTA_USE_ALPHA)
        return is_bc ? VISTA_TEXTURE_BC3 : VISTA_TEXTURE_ETC2_RGBA;
    if (recipe.uses == VISTA_USE_NORMAL)
        return is_bc ? VISTA_TEXTURE_BC5 : VISTA_TEXTURE_EAC_RG;
    return is_bc ? VISTA_TEXTURE_BC1 : VISTA_TEXTURE_ETC2_RGB;
}

bool vista_texture_plan(const vista_texture_shape *stored, vista_texture_recipe recipe,
                        vista_texture_shape *planned)
{
    *planned = *stored;
    if (recipe.target == VISTA_TARGET_STORED || !vista_format_is_decoded(stored->format) ||
        !vista_shape_is_sound(stored))
        return false;
    planned->mip_count = vista_full_mip_count(stored->width, stored->height);
    if (recipe.cutoff || stored->mip_count < planned->mip_count ||
        !vista_target_takes(recipe.target, stored))
        planned->format = format_for(stored, recipe);
    return true;
}
