#include "bake/instances/ranges.h"

#include <vistalod/store.h>

#include "src/base/tangent.h"
#include "src/lod/class.h"

static vista_status read_settings(const vista_manifest_draft *manifest, vista_settings *settings,
                                  vista_error *error)
{
    const char *text =
        manifest->world.config ? manifest->strings.items + manifest->world.config : "{}";
    vista_config *config = vista_config_create(NULL);
    vista_status status = config ? vista_config_read_json(config, text, strlen(text), NULL, error)
                                 : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = vista_settings_resolve(NULL, config, NULL, settings, error);
    vista_config_destroy(config);
    return status;
}

/* Beyond this an object of that radius is too far or too small, at the configured field of view. */
static double culling_distance(const vista_settings *settings, const char *name,
                               const vista_traits *traits, double radius)
{
    const vista_lod_model passport = {name, .levels.count = 1, .rule = VISTA_RULE_INIT};
    const vista_rulebook book = {settings, settings->globals.profile, &passport};
    vista_resolved_rule resolved;
    vista_rule_on(&book, traits, &resolved, NULL);
    const vista_rule *rule = &resolved.rule;
    if (!resolved.managed || resolved.tagged_level == VISTA_FORCE_OFF)
        return INFINITY;
    const double smallest = rule->min_screen_size * vista_half_fov_tangent(settings->globals.fov);
    return rule->scale * fmin(rule->draw_distance > 0 ? rule->draw_distance : INFINITY,
                              smallest > 0 && radius > 0 ? radius / smallest : INFINITY);
}

/* A structure's proxy takes over at the end of its layer's range, so it counts as seen that far. */
static vista_status find_range(const vista_settings *settings, const vista_world_model *model,
                               const char *tags, double scale, double *range, vista_error *error)
{
    const vista_globals *globals = &settings->globals;
    const char *listed[VISTA_MAX_TAGS], *sorted[VISTA_MAX_TAGS], *category = model->facts->category;
    vista_traits traits = {*category ? category : NULL, .tags.items = sorted, .baked = true};
    char *text = vista_copy_string(NULL, tags);
    const vista_status status =
        text ? vista_sort_tags((vista_strings){vista_split_tags(text, listed), listed}, sorted,
                               &traits.tags.count, error)
             : VISTA_FAIL_MEMORY(error);
    *range = model->is_vegetation ? 2 * (globals->ranges.detailed + globals->ranges.rough_delta)
                                  : globals->ranges.detailed;
    if (status == VISTA_OK && strcmp(category, "structures") != 0)
        *range = fmin(*range, culling_distance(settings, model->facts->name, &traits,
                                               model->facts->radius * scale));
    vista_release(NULL, text);
    return status;
}

vista_status vista_find_ranges(const vista_model_table *models,
                               const vista_manifest_draft *manifest, const double *scales,
                               double *ranges, vista_error *error)
{
    vista_settings settings;
    VISTA_TRY(read_settings(manifest, &settings, error));
    vista_status status = VISTA_OK;
    for (size_t i = 0; i < models->list.count && status == VISTA_OK; i++)
        status = find_range(&settings, &models->list.items[i],
                            manifest->strings.items + manifest->models.items[i].tags, scales[i],
                            &ranges[i], error);
    vista_settings_free(&settings);
    return status;
}
