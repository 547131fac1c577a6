/* Baking the description's models, several at once. */
#include "bake/scenery/models.h"

#include "bake/base/parallel.h"
#include "bake/model/read.h"
#include "bake/reuse/model_reuse.h"

typedef struct outcome {
    vista_model_note old;
    uint64_t recipe;
    vista_baked_model *model; /* NULL if the old one still holds */
    vista_arena warnings;     /* kept, to be told in order */
} outcome;

typedef struct baking {
    const vista_stage *stage;
    outcome *outcomes;
} baking;

static vista_model_options options_of(const baking *job, size_t index)
{
    const vista_model_spec *spec = &job->stage->description->models.items[index];
    vista_model_options options = spec->options;
    options.name = spec->name;
    options.ratio = (float)spec->ratio;
    options.warn = vista_defer_warning;
    options.user = &job->outcomes[index].warnings;
    return options;
}

static vista_status bake_model(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    outcome *out = &((baking *)user)->outcomes[index];
    vista_model_options options = options_of(user, index);
    vista_source_model source;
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
    outcome *done = &job->outcomes[index];
    vista_model_options options = options_of(job, index);
    vista_baked_model *model = done->model;
    done->model = NULL;
    bool copied =
        !model && (model = vista_model_reuse(job->stage->models, job->stage->writer,
                                             job->stage->previous, options.name, done->old));
    if (!model)
        VISTA_TRY(vista_model_bake(&options, &model, error));
    vista_report_deferred(job->stage->reporter, &done->warnings);
    const vista_manifest_draft *manifest = vista_writer_manifest(job->stage->writer);
    vista_model_note note = {done->recipe, (uint32_t)manifest->materials.count, 0};
    VISTA_TRY(vista_models_add(job->stage->models, job->stage->writer, job->stage->reporter, model,
                               error));
    note.material_count = (uint32_t)manifest->materials.count - note.first_material;
    if (!copied)
        VISTA_TRY(vista_report_progress(
            job->stage->reporter, "models",
            (index + 1.0) / (double)job->stage->description->models.count, error));
    /* One with warnings is baked every time, so that they are told every time. */
    return !done->warnings.count
               ? vista_model_note_write(job->stage->writer, options.name, note, error)
               : VISTA_OK;
}

vista_status vista_bake_models(const vista_stage *stage, vista_error *error)
{
    baking job = {
        stage, vista_arena_take(stage->arena, stage->description->models.count, sizeof(outcome))};
    if (!job.outcomes)
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < stage->description->models.count; i++)
        job.outcomes[i].old =
            vista_model_note_read(stage->previous, stage->description->models.items[i].name);
    vista_jobs jobs = {stage->description->models.count, stage->options->threads, &job, bake_model,
                       add_model};
    vista_status status = vista_jobs_run(&jobs, error);
    for (size_t i = 0; i < stage->description->models.count; i++) {
        if (job.outcomes[i].model)
            vista_baked_model_free(job.outcomes[i].model);
        vista_arena_free(&job.outcomes[i].warnings);
    }
    return status;
}
