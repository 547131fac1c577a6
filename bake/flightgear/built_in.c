#include "bake/flightgear/built_in.h"

#include "bake/model/baked.h"
#include "pixels/image.h"

vista_status vista_built_in_face(vista_geometry *geometry, const vista_vec3 *corners, size_t count,
                                 uint32_t color, vista_error *error)
{
    vista_vertex fan[3] = {VISTA_PLAIN_VERTEX};
    vista_vec3_narrow(fan->normal, vista_normalize(vista_cross(vista_sub(corners[1], corners[0]),
                                                               vista_sub(corners[2], corners[0]))));
    for (int k = 0; k < 3; k++)
        fan->color[k] = vista_srgb_decode((uint8_t)(color >> (16 - 8 * k)));
    fan[1] = fan[2] = fan[0];
    vista_vec3_narrow(fan[0].position, corners[0]);
    for (size_t i = 2; i < count; i++) {
        vista_vec3_narrow(fan[1].position, corners[i - 1]);
        vista_vec3_narrow(fan[2].position, corners[i]);
        VISTA_TRY(vista_geometry_add_triangle(geometry, fan, error));
    }
    return VISTA_OK;
}

static vista_status assemble(vista_source_model *source, const vista_built_in *model,
                             vista_baked_model **baked, vista_error *error)
{
    vista_source_material material = vista_default_material();
    material.name = source->name;
    material.record.metallic = 0;
    material.record.unlit = model->is_unlit;
    if (!VISTA_PUSH(NULL, source->meshes, (vista_source_mesh){source->name}) ||
        !VISTA_PUSH(NULL, source->materials, material) ||
        !VISTA_PUSH(NULL, source->placements,
                    (vista_mesh_place){.transform = vista_affine_scaling(1)}))
        return VISTA_FAIL_MEMORY(error);
    vista_geometry *geometry = &source->meshes.items->geometry;
    geometry->attributes = VISTA_HAS_COLORS;
    VISTA_TRY(model->shape(model->subject, geometry, error));
    VISTA_TRY(vista_geometry_tidy(geometry, error));
    VISTA_TRY(vista_source_finish(source, error));
    const vista_selection all = {source, source->placements.items, 1, NULL};
    return vista_model_assemble(&all, source->name, NULL, baked, error);
}

vista_status vista_built_in_add(const vista_stage *stage, vista_built_in model, uint32_t *index,
                                vista_error *error)
{
    model.options.source = model.options.name;
    vista_source_model source = {.options = &model.options, .name = model.options.name};
    vista_baked_model *baked = NULL;
    const vista_status status = assemble(&source, &model, &baked, error);
    vista_source_free(&source);
    *index = (uint32_t)stage->models->list.count;
    return status == VISTA_OK
               ? vista_models_add(stage->models, stage->writer, stage->reporter, baked, error)
               : status;
}
