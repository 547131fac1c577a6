#include "bake/world/models.h"

#include "bake/model/source/category.h"

static void warn_of_category(const vista_model_table *models, const vista_reporter *reporter,
                             const vista_model_facts *facts)
{
    const char *meant = vista_category_mistyped(
        facts->category, cJSON_GetObjectItemCaseSensitive(models->config, "categories"));
    if (!meant)
        return;
    VISTA_EACH (const vista_world_model, earlier, models->list)
        if (!strcmp(earlier->facts->category, facts->category))
            return;
    vista_warn(reporter, "the model %s has the new category \"%s\"; did you mean \"%s\"?",
               facts->name, facts->category, meant);
}

vista_status vista_models_add(vista_model_table *models, vista_writer *writer,
                              const vista_reporter *reporter, vista_baked_model *baked,
                              vista_error *error)
{
    const vista_model_facts *facts = vista_baked_model_facts(baked);
    vista_world_model model = {baked, facts, 0, !strcmp(facts->category, "vegetation")};
    warn_of_category(models, reporter, facts);
    vista_status status = vista_baked_model_add(baked, writer, &model.index, error);
    if (status == VISTA_OK && !VISTA_PUSH(NULL, models->list, model))
        status = VISTA_FAIL_MEMORY(error);
    if (status != VISTA_OK)
        vista_baked_model_free(baked);
    return status;
}

vista_status vista_models_make_footprints(vista_model_table *models, vista_error *error)
{
    VISTA_EACH (vista_world_model, model, models->list)
        if (!model->is_vegetation)
            VISTA_TRY(vista_footprint_make(model->baked, &model->footprint, error));
    return VISTA_OK;
}

void vista_models_free(vista_model_table *models)
{
    VISTA_EACH (vista_world_model, model, models->list) {
        vista_baked_model_free(model->baked);
        vista_footprint_free(model->footprint);
    }
    VISTA_FREE_ARRAY(NULL, models->list);
}
