#include <stdlib.h>

#include "bake/model/baked.h"
#include "bake/model/crown_levels.h"
#include "bake/model/impostor.h"
#include "bake/model/octahedral.h"
#include "bake/model/read.h"

static const char *keep_text(vista_baked_model *model, const char *text)
{
    return vista_arena_text(&model->arena, text, strlen(text));
}

static bool describe(vista_baked_model *model, const vista_source_model *source, const char *name)
{
    const vista_model_options *options = source->options;
    model->facts.name = keep_text(model, name);
    model->facts.category = keep_text(model, vista_source_category(source));
    model->tags = keep_text(model, options->tags ? options->tags : "");
    model->casts_shadows = vista_source_casts_shadows(source);
    return model->facts.name && model->facts.category && model->tags;
}

static vista_status make_levels(vista_baked_model *model, const vista_selection *s,
                                vista_error *error)
{
    const vista_model_options *options = s->source->options;
    vista_levels *levels = &model->levels;
    levels->count = 1;
    for (size_t i = 0; i < s->count; i++)
        levels->count = VISTA_MAX(levels->count, s->placements[i].level + 1);
    levels->count = VISTA_MIN(levels->count, options->levels ? options->levels : VISTA_MAX_LEVELS);
    for (uint32_t i = 0; i < levels->count; i++)
        VISTA_TRY(vista_source_merge(s->source, s->placements, s->count, i, s->to_model,
                                     &levels->geometry[i], error));
    if (levels->count > 1)
        return vista_levels_measure(levels, error);
    VISTA_TRY(vista_geometry_tidy(levels->geometry, error));
    VISTA_TRY(vista_levels_simplify(
        levels, vista_levels_plan(levels->geometry, options->levels, options->ratio),
        model->palette, error));
    if (strcmp(model->facts.category, "vegetation") != 0 || levels->count < 2)
        return VISTA_OK;
    return vista_levels_keep_crown(levels, model->palette, options->ratio == 0, error);
}

static vista_status make_impostor(vista_baked_model *model, const vista_source_model *source,
                                  vista_error *error)
{
    vista_impostor impostor;
    vista_status status =
        vista_impostor_bake(source, model->levels.geometry, model->palette,
                            (uint32_t)model->palette->entries.count, &impostor, error);
    if (status == VISTA_OK && impostor.cards.indices.count)
        status = vista_palette_append(model->palette, impostor.material,
                                      (vista_bytes[VISTA_MAP_COUNT]){impostor.atlas}, error);
    model->impostor = impostor.cards;
    impostor.cards = (vista_geometry){0};
    vista_impostor_free(&impostor);
    return status == VISTA_OK && model->impostor.indices.count ? vista_octahedral_bake(model, error)
                                                               : status;
}

/* The sphere is about the middle of level 0's box, and holds every level. */
static void measure(vista_baked_model *model)
{
    vista_model_facts *facts = &model->facts;
    facts->bounds = vista_geometry_bounds(model->levels.geometry);
    for (int axis = 0; axis < 3; axis++)
        facts->center[axis] = (float)((facts->bounds.min[axis] + facts->bounds.max[axis]) / 2);
    for (uint32_t i = 0; i < model->levels.count; i++)
        VISTA_EACH (const vista_vertex, vertex, model->levels.geometry[i].vertices) {
            vista_vec3 from_center =
                vista_sub(vista_vec3_widen(vertex->position), vista_vec3_widen(facts->center));
            facts->radius = fmaxf(facts->radius, (float)vista_length(from_center));
        }
}

static vista_status fill_model(vista_baked_model *model, const vista_selection *selection,
                               const char *name, vista_error *error)
{
    const vista_source_model *source = selection->source;
    if (!describe(model, source, name))
        return VISTA_FAIL_MEMORY(error);
    if (!model->palette) {
        model->palette = &model->own_palette;
        VISTA_TRY(vista_palette_bake(model->palette, source, error));
    }
    VISTA_TRY(make_levels(model, selection, error));
    measure(model);
    VISTA_TRY(vista_collider_bake(&model->collider, source->options->collider, &model->facts,
                                  &model->levels, model->palette, error));
    return vista_source_wants_impostor(source) ? make_impostor(model, source, error) : VISTA_OK;
}

vista_status vista_model_assemble(const vista_selection *selection, const char *name,
                                  vista_palette *palette, vista_baked_model **model,
                                  vista_error *error)
{
    vista_baked_model *made = calloc(1, sizeof *made);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    made->palette = palette;
    vista_status status = fill_model(made, selection, name, error);
    if (status == VISTA_OK) {
        *model = made;
    } else {
        vista_error_prefix(error, "%s", selection->source->options->source);
        vista_baked_model_free(made);
    }
    return status;
}

/* A model's vertices are floats, which cannot hold a small thing at a map's coordinates. It gets
 * the middle of its underside as its origin. */
static vista_status bring_near(vista_source_model *source, vista_error *error)
{
    const double far = 1e5, sizes_away = 100;
    vista_vec3 anchor = vista_placement_anchor(source, source->placements.items);
    if (vista_length(anchor) < far)
        return VISTA_OK;
    vista_affine near = vista_affine_translation(vista_times(anchor, -1));
    vista_geometry all = {0};
    vista_status status = vista_source_merge(source, source->placements.items,
                                             source->placements.count, 0, &near, &all, error);
    vista_box box = vista_geometry_bounds(&all);
    vista_geometry_free(&all);
    vista_vec3 size = vista_sub(vista_vec3_load(box.max), vista_vec3_load(box.min));
    if (status != VISTA_OK || vista_length(anchor) < sizes_away * vista_length(size))
        return status;
    vista_vec3 foot = vista_add(vista_add(anchor, vista_vec3_load(box.min)),
                                (vista_vec3){size.x / 2, 0, size.z / 2});
    vista_source_move(source, vista_times(foot, -1));
    vista_source_warn(source,
                      "it lies far from its origin, at %.2f, %.2f, %.2f, so that becomes its "
                      "origin; list it under \"scenes\" to keep it where it is",
                      foot.x, foot.y, foot.z);
    return VISTA_OK;
}

vista_status vista_model_bake(const vista_model_options *options, vista_baked_model **model,
                              vista_error *error)
{
    vista_source_model source;
    vista_status status = vista_source_read(&source, options, error);
    if (status == VISTA_OK && (status = bring_near(&source, error)) != VISTA_OK)
        vista_error_prefix(error, "%s", options->source);
    if (status == VISTA_OK) {
        vista_selection all = {&source, source.placements.items, source.placements.count, NULL};
        status = vista_model_assemble(&all, source.name, NULL, model, error);
    }
    vista_source_free(&source);
    return status;
}

void vista_baked_model_free(vista_baked_model *model)
{
    if (!model)
        return;
    vista_levels_free(&model->levels);
    vista_geometry_free(&model->impostor);
    vista_geometry_free(&model->octahedral);
    free(model->stored_octahedral.frame);
    vista_baked_collider_free(&model->collider);
    for (int i = 0; i <= VISTA_IMPOSTOR; i++)
        free(model->stored[i].frame);
    vista_palette_free(&model->own_palette);
    vista_arena_free(&model->arena);
    free(model);
}

const vista_model_facts *vista_baked_model_facts(const vista_baked_model *model)
{
    return &model->facts;
}

static vista_status put_mesh(const vista_baked_model *model, const vista_geometry *mesh,
                             vista_packed *stored, vista_writer *writer, vista_error *error)
{
    if (!stored->frame && mesh->indices.count)
        VISTA_TRY(vista_palette_pack_mesh(model->palette, writer, mesh, (vista_quantizing){0},
                                          stored, error));
    return stored->frame ? vista_writer_put(writer, stored, error) : VISTA_OK;
}

vista_status vista_baked_model_add(vista_baked_model *model, vista_writer *writer, uint32_t *index,
                                   vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(writer);
    const vista_model_facts *facts = &model->facts;
    vista_model_record record = {.radius = facts->radius,
                                 .level_count = model->levels.count,
                                 .casts_shadows = model->casts_shadows};
    record.name = vista_manifest_text(manifest, facts->name);
    record.category = vista_manifest_text(manifest, facts->category);
    record.tags = vista_manifest_text(manifest, model->tags);
    memcpy(record.errors, model->levels.errors, sizeof record.errors);
    memcpy(record.center, facts->center, sizeof record.center);
    vista_vec3_narrow(record.min, vista_vec3_load(facts->bounds.min));
    vista_vec3_narrow(record.max, vista_vec3_load(facts->bounds.max));
    VISTA_TRY(vista_palette_store(model->palette, writer, error));
    for (int i = 0; i <= VISTA_IMPOSTOR; i++) {
        const vista_geometry *mesh =
            i == VISTA_IMPOSTOR ? &model->impostor : &model->levels.geometry[i];
        VISTA_TRY(put_mesh(model, mesh, &model->stored[i], writer, error));
        record.meshes[i] = model->stored[i].ref;
    }
    VISTA_TRY(put_mesh(model, &model->octahedral, &model->stored_octahedral, writer, error));
    VISTA_TRY(vista_collider_add(&model->collider, model->palette, writer, error));
    *index = (uint32_t)manifest->models.count;
    const vista_blob_ref octahedral = model->stored_octahedral.ref;
    const bool room =
        !octahedral.size || vista_manifest_set_octahedral(manifest, *index, octahedral);
    return room && VISTA_PUSH(NULL, manifest->models, record) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}
