/* Baking the description's models, several at once. */
#include <stdlib.h>

#include "bake/parallel.h"
#include "bake/world/baker.h"

typedef struct outcome {
    vista_baked_model *model;
    vista_arena warnings; /* kept, to be told in order */
} outcome;

typedef struct baking {
    vista_baker *baker;
    outcome *outcomes;
} baking;

static void keep_warning(void *warnings, const char *message)
{
    vista_arena_print(warnings, "%s", message);
}

static vista_status bake_model(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    const baking *job = user;
    const vista_model_spec *spec = &job->baker->description.models.items[index];
    vista_model_options options = spec->options;
    options.name = spec->name;
    options.ratio = (float)spec->ratio;
    options.warn = keep_warning;
    options.user = &job->outcomes[index].warnings;
    return vista_model_bake(&options, &job->outcomes[index].model, error);
}

static vista_status add_model(void *user, size_t index, vista_error *error)
{
    const baking *job = user;
    outcome *done = &job->outcomes[index];
    vista_baked_model *model = done->model;
    done->model = NULL;
    for (size_t i = 0; i < done->warnings.count; i++)
        vista_baker_warn(job->baker, "%s", (const char *)done->warnings.items[i]);
    vista_baker_progress(job->baker, "models",
                         (index + 1.0) / (double)job->baker->description.models.count);
    return vista_baker_add_model(job->baker, model, error);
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
    vista_jobs jobs = {d->models.count, baker->options.threads, &job, bake_model, add_model};
    vista_status status = vista_jobs_run(&jobs, error);
    for (size_t i = 0; i < d->models.count; i++) {
        if (job.outcomes[i].model)
            vista_baked_model_free(job.outcomes[i].model);
        vista_arena_free(&job.outcomes[i].warnings);
    }
    return status;
}
