/* Baking the description's models, several at once. */
#include <stdlib.h>

#include "bake/parallel.h"
#include "bake/world/model_reuse.h"

typedef struct outcome {
    vista_model_note old;
    uint64_t recipe;
    vista_baked_model *model; /* NULL if the old one still holds */
    vista_arena warnings;     /* kept, to be told in order */
} outcome;

typedef struct baking {
    vista_baker *baker;
    outcome *outcomes;
} baking;

static void keep_warning(void *warnings, const char *message)
{
    vista_arena_print(warnings, "%s", message);
}

static vista_model_options options_of(const baking *job, size_t index)
{
    const vista_model_spec *spec = &job->baker->description.models.items[index];
    vista_model_options options = spec->options;
    options.name = spec->name;
    options.ratio = (float)spec->ratio;
    options.warn = keep_warning;
    options.user = &job->outcomes[index].warnings;
    return options;
}

static vista_status bake_model(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    outcome *out = &((baking *)user)->outcomes[index];
    vista_model_options options = options_of(user, index);
    vista_source source;
    vista_status status = vista_source_read(&source, &options, error);
    if (status == VISTA_OK)
        out->recipe = vista_model_recipe(&source);
    if (status == VISTA_OK && out->recipe != out->old.recipe) {
        vista_selection all = {&source, source.placements.items, source.placements.count, NULL};
        status = vista_model_assemble(&all, source.name, NULL, &out->model, error);
    }
    vista_source_free(&source);
    return status;
}

static vista_status add_model(void *user, size_t index, vista_error *error)
{
    const baking *job = user;
    vista_baker *baker = job->baker;
    outcome *done = &job->outcomes[index];
    vista_model_options options = options_of(job, index);
    vista_baked_model *model = done->model;
    done->model = NULL;
    bool copied = !model && (model = vista_model_reuse(baker, options.name, done->old));
    if (!model)
        VISTA_TRY(vista_model_bake(&options, &model, error));
    for (size_t i = 0; i < done->warnings.count; i++)
        vista_baker_warn(baker, "%s", (const char *)done->warnings.items[i]);
    if (!copied)
        vista_baker_progress(baker, "models",
                             (index + 1.0) / (double)baker->description.models.count);
    const vista_manifest_draft *manifest = vista_writer_manifest(baker->writer);
    vista_model_note note = {done->recipe, (uint32_t)manifest->materials.count, 0};
    VISTA_TRY(vista_baker_add_model(baker, model, error));
    note.material_count = (uint32_t)manifest->materials.count - note.first_material;
    /* One with warnings is baked every time, so that they are told every time. */
    return !done->warnings.count ? vista_model_note_write(baker->writer, options.name, note, error)
                                 : VISTA_OK;
}

vista_status vista_bake_models(vista_baker *baker, vista_error *error)
{
    vista_description *d = &baker->description;
    VISTA_EACH (vista_model_spec, spec, d->models)
        if (spec->tags.count && !(spec->options.tags = vista_description_lines(d, spec->tags)))
            return VISTA_FAIL_MEMORY(error);
    baking job = {baker, vista_arena_take(&d->arena, d->models.count, sizeof(outcome))};
    if (!job.outcomes)
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < d->models.count; i++)
        job.outcomes[i].old = vista_model_note_read(&baker->previous, d->models.items[i].name);
    vista_jobs jobs = {d->models.count, baker->options.threads, &job, bake_model, add_model};
    vista_status status = vista_jobs_run(&jobs, error);
    for (size_t i = 0; i < d->models.count; i++) {
        if (job.outcomes[i].model)
            vista_baked_model_free(job.outcomes[i].model);
        vista_arena_free(&job.outcomes[i].warnings);
    }
    return status;
}
