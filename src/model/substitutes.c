/* What can be drawn of a model, and which size of a texture to bind. */
#include "src/model/levels.h"

bool vista_mesh_has_textures(const vista_step *step, const vista_entry *mesh, bool admitted)
{
    for (texture_cursor at = {0}; next_texture(step->worlds->shown, mesh, &at);) {
        if (at.texture->usable_at == step->cache->round)
            continue;
        const survey sizes = survey_of(step->cache, at.texture);
        if (sizes.usable)
            at.texture->usable_at = step->cache->round;
        else if ((admitted || !sizes.ready) && sizes.done_without != at.texture->present)
            return false;
    }
    return true;
}

vista_entry *vista_bound_size(const vista_cache *cache, const vista_lod_chain *texture)
{
    survey sizes = survey_of(cache, texture);
    return peek_level(texture,
                      nearest_level(texture->size, sizes.usable ? sizes.usable : sizes.ready));
}

void vista_mesh_touch(vista_step *step, vista_entry *mesh)
{
    vista_cache_touch(step->cache, mesh);
    for (texture_cursor at = {0}; next_texture(step->worlds->shown, mesh, &at);) {
        if (at.texture->touched_at != step->cache->round)
            vista_cache_touch(step->cache, vista_bound_size(step->cache, at.texture));
        at.texture->touched_at = step->cache->round;
    }
}

void vista_model_resolve(vista_step *step, vista_lod_chain *model)
{
    if (model->resolved_at == step->cache->round)
        return;
    model->resolved_at = step->cache->round;
    model->touched = 0;
    unsigned usable = with_textures(step, model, survey_of(step->cache, model).usable, true);
    if (model->revision && usable == model->usable)
        return;
    model->usable = (uint16_t)usable;
    model->revision = step->cache->round;
    for (unsigned level = 0; level < VISTA_CHAIN_LEVELS; level++)
        model->substitute[level] = (uint8_t)nearest_level(level, usable);
}

static void measure_level(const vista_step *step, vista_lod_chain *model, unsigned level)
{
    const vista_mesh_content *content = peek_level(model, level)->content;
    const vista_mesh *mesh = &content->blob.mesh;
    const vista_model *facts = step->worlds->shown->world.models[model->index];
    double reach[3];
    for (int axis = 0; axis < 3; axis++) {
        const double zero = mesh->offset[axis] - facts->center[axis], unit = mesh->scale[axis];
        reach[axis] = fmax(fabs(zero + unit * content->extent.min[axis]),
                           fabs(zero + unit * content->extent.max[axis])) /
                      VISTA_MAX(facts->radius, 1e-9);
    }
    model->sideways =
        fmaxf(model->sideways, (float)sqrt(reach[0] * reach[0] + reach[2] * reach[2]));
    model->upward = fmaxf(model->upward, (float)reach[1]);
    model->any_way = fmaxf(model->any_way, (float)vista_length(vista_vec3_load(reach)));
}

void vista_model_touch(vista_step *step, vista_lod_chain *model, unsigned levels)
{
    VISTA_EACH_BIT (level, levels & ~model->touched)
        vista_mesh_touch(step, peek_level(model, (unsigned)level));
    VISTA_EACH_BIT (level, levels & ~model->measured)
        measure_level(step, model, (unsigned)level);
    model->touched |= levels;
    model->measured |= levels;
}

bool vista_instances_have_models(vista_step *step, const vista_instance_tile *tile, void *memory)
{
    const vista_instance_view view = vista_instance_view_on(tile, memory);
    for (uint32_t run = 0; run < tile->run_count; run++) {
        vista_lod_chain *model = vista_model_at(step, tile->runs[run].model);
        vista_model_resolve(step, model);
        if (view.runs[run].wanted_levels && model->substitute[0] == VISTA_NO_LEVEL)
            return false;
    }
    return true;
}
