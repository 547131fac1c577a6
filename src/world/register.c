/* A world's models become passports and classes of the LOD service. */
#include "src/world/stack.h"

static vista_lod_model passport_of(const vista_model_record *record, const vista_model *shown)
{
    vista_lod_model model = {.name = shown->name,
                             .levels.count = record->level_count,
                             .triangles = shown->triangles[0],
                             .impostor_triangles = record->meshes[VISTA_IMPOSTOR].count,
                             .impostor = shown->has_impostor,
                             .casts_shadows = shown->casts_shadows,
                             .rule = VISTA_RULE_INIT,
                             .paged = VISTA_NONE,
                             .radius = record->radius};
    memcpy(model.center, record->center, sizeof model.center);
    for (uint32_t level = 0; level < record->level_count; level++) {
        model.levels.pairs[level][0] =
            (double)shown->triangles[level] / VISTA_MAX(shown->triangles[0], 1);
        model.levels.pairs[level][1] = record->errors[level];
    }
    return model;
}

static vista_status register_model(vista_lod *lod, vista_stack *stack, uint32_t index,
                                   vista_error *error)
{
    const vista_numbering *numbering = stack->models[index].numbering;
    const vista_manifest *manifest = &stack->mounts[numbering->mount]->manifest;
    const vista_model_record *record = &manifest->models[index - numbering->first.models];
    const vista_lod_model model = passport_of(record, stack->world.models[index]);
    const char *category = stack->world.models[index]->category;
    const char *listed[VISTA_MAX_TAGS], *sorted[VISTA_MAX_TAGS];
    vista_traits traits = {*category ? category : NULL, .tags.items = sorted,
                           .point = model.radius == 0, .baked = true};
    VISTA_TRY(vista_lod_put_model(lod, &model, &traits.model, error));
    char *text = vista_copy_string(&lod->allocator, manifest->strings + record->tags);
    if (!text)
        return VISTA_FAIL_MEMORY(error);
    vista_status status = vista_sort_tags((vista_strings){vista_split_tags(text, listed), listed},
                                          sorted, &traits.tags.count, error);
    if (status == VISTA_OK)
        stack->models[index].cls = vista_class_acquire(lod, &traits);
    vista_release(&lod->allocator, text);
    VISTA_TRY(status);
    return stack->models[index].cls ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status vista_stack_register(vista_lod *lod, vista_stack *stack, vista_error *error)
{
    if (!vista_groups_reserve_poses(lod))
        return VISTA_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < stack->world.model_count; i++)
        if (!stack->models[i].cls)
            VISTA_TRY(register_model(lod, stack, i, error));
    /* Only now, when nothing can fail, do passports lead into this world. */
    VISTA_EACH (vista_lod_model, model, lod->models)
        model->paged = VISTA_NONE;
    for (uint32_t i = 0; i < stack->world.model_count; i++)
        lod->models.items[stack->models[i].cls->traits.model].paged = i;
    vista_groups_fit_models(lod);
    lod->rules_changed++;
    lod->refresh = true;
    return VISTA_OK;
}
