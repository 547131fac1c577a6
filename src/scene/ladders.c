/* What can be drawn of a model, and which size of a texture to bind. */
#include "src/scene/rungs.h"

bool vista_mesh_has_textures(const vista_scene *scene, const vista_entry *mesh, bool admitted)
{
    for (texture_cursor at = {0}; next_texture(scene->catalog, mesh, &at);) {
        if (at.texture->usable_at == scene->cache.round)
            continue;
        const survey sizes = survey_of(&scene->cache, at.texture);
        if (sizes.usable)
            at.texture->usable_at = scene->cache.round;
        else if ((admitted || !sizes.ready) && sizes.done_without != at.texture->present)
            return false;
    }
    return true;
}

static vista_entry *bound_size(const vista_cache *cache, const vista_ladder *texture)
{
    survey sizes = survey_of(cache, texture);
    return peek_rung(texture,
                     nearest_rung(texture->size, sizes.usable ? sizes.usable : sizes.ready));
}

const vista_node *vista_scene_texture(const vista_scene *scene, uint32_t texture)
{
    if (!scene->catalog || texture >= scene->catalog->world.texture_count)
        return NULL;
    const vista_entry *entry = bound_size(&scene->cache, &scene->catalog->textures[texture]);
    return entry ? &entry->node : NULL;
}

void vista_mesh_touch(vista_scene *scene, vista_entry *mesh)
{
    vista_cache_touch(&scene->cache, mesh);
    for (texture_cursor at = {0}; next_texture(scene->catalog, mesh, &at);) {
        if (at.texture->touched_at != scene->cache.round)
            vista_cache_touch(&scene->cache, bound_size(&scene->cache, at.texture));
        at.texture->touched_at = scene->cache.round;
    }
}

void vista_model_resolve(vista_scene *scene, vista_ladder *model)
{
    if (model->resolved_at == scene->cache.round)
        return;
    model->resolved_at = scene->cache.round;
    model->touched = 0;
    unsigned usable = with_textures(scene, model, survey_of(&scene->cache, model).usable, true);
    uint8_t substitute[VISTA_FORMS];
    for (unsigned form = 0; form < VISTA_FORMS; form++)
        substitute[form] = (uint8_t)nearest_rung(form, usable);
    if (!model->revision || memcmp(substitute, model->substitute, sizeof substitute) != 0)
        model->revision = ++scene->ladder_revision;
    memcpy(model->substitute, substitute, sizeof substitute);
}

static void measure_form(const vista_scene *scene, vista_ladder *model, unsigned form)
{
    const vista_mesh_content *content = peek_rung(model, form)->content;
    const vista_mesh *mesh = &content->blob.mesh;
    const vista_model *facts = scene->catalog->world.models[model->index];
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

void vista_model_touch(vista_scene *scene, vista_ladder *model, unsigned forms)
{
    VISTA_EACH_BIT (form, forms & ~model->touched)
        vista_mesh_touch(scene, peek_rung(model, (unsigned)form));
    VISTA_EACH_BIT (form, forms & ~model->measured)
        measure_form(scene, model, (unsigned)form);
    model->touched |= forms;
    model->measured |= forms;
}
