#include "src/tiles/collider.h"

#include "src/tiles/tables.h"

uint32_t vista_solid_level(const float *errors, uint32_t level_count, float radius)
{
    const float allowed = VISTA_MIN(radius / 50, 0.05F);
    uint32_t level = 0;
    while (level + 1 < level_count && errors[level + 1] <= allowed)
        level++;
    return level;
}

vista_collider_record vista_collider_from_levels(const vista_model_record *model)
{
    const uint32_t level = vista_solid_level(model->errors, model->level_count, model->radius);
    return (vista_collider_record){model->meshes[level], VISTA_COLLIDER_MESH, VISTA_NONE,
                                   model->errors[level]};
}

bool vista_collider_is_sound(const vista_collider_record *c, uint32_t material_count)
{
    const bool has_triangles =
        c->shape != VISTA_COLLIDER_CAPSULE && c->shape != VISTA_COLLIDER_NONE;
    return c->shape <= VISTA_COLLIDER_NONE &&
           (has_triangles ? c->mesh.kind == VISTA_BLOB_MESH && vista_ref_is_sound(&c->mesh)
                          : !c->mesh.size) &&
           (c->material == VISTA_NONE || c->material < material_count) && c->error >= 0 &&
           isfinite(c->error) && c->radius >= 0 && isfinite(c->radius) &&
           vista_floats_are_finite(c->low, 3) && vista_floats_are_finite(c->high, 3);
}
