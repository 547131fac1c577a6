/* The service's life and its controls. */
#include "src/base/tangent.h"
#include "src/lod/recording.h"

void vista_lod_init(vista_lod *lod, const vista_allocator *allocator, vista_simd simd)
{
    *lod = (vista_lod){.allocator = *allocator,
                       .kernels = VISTA_PICK_KERNELS(vista_lod_kernels, simd),
                       .view_distance = 1,
                       .spare_block = VISTA_NONE};
}

void vista_lod_free(vista_lod *lod)
{
    const vista_allocator *allocator = &lod->allocator;
    vista_blocks_free(lod);
    VISTA_EACH (vista_class *, cls, lod->classes)
        vista_release(allocator, *cls);
    for (size_t i = 0; i < VISTA_COUNT_OF(lod->event_keys); i++)
        VISTA_FREE_ARRAY(allocator, lod->event_keys[i]);
    VISTA_FREE_ARRAY(allocator, lod->classes);
    VISTA_FREE_ARRAY(allocator, lod->models);
    if (VISTA_IS_FULL) {
        vista_interest_free(&lod->interest, allocator);
        vista_group_grid_free(&lod->grid, allocator);
    }
    VISTA_FREE_ARRAY(allocator, lod->instance_budget);
    vista_index_free(allocator, &lod->class_index);
    vista_index_free(allocator, &lod->model_index);
    vista_release(allocator, lod->explainer);
    vista_settings_free(&lod->settings);
    vista_names_free(allocator, &lod->names);
}

static void use_profile(vista_lod *lod)
{
    const vista_globals *globals = &lod->settings.globals;
    bool players = globals->player_option && lod->player_profile;
    const char *profile = players ? lod->player_profile : globals->profile;
    if (profile != lod->profile) {
        lod->profile = profile;
        lod->rules_changed++;
        lod->latches_cleared++;
    }
}

/* States outlive the settings that made them, and so must the names that they hold. */
static vista_status adopt_names(vista_lod *lod, vista_settings *settings, vista_error *error)
{
    const char **profile = &settings->globals.profile;
    *profile = vista_names_keep(&lod->allocator, &lod->names, *profile);
    if (!*profile)
        return VISTA_FAIL_MEMORY(error);
    VISTA_EACH (vista_named, category, settings->sections[VISTA_SECTION_CATEGORIES]) {
        category->name = vista_names_keep(&lod->allocator, &lod->names, category->name);
        if (!category->name)
            return VISTA_FAIL_MEMORY(error);
    }
    VISTA_EACH (vista_class *, cls, lod->classes) {
        const char *named = (*cls)->traits.baked ? NULL : (*cls)->traits.category;
        if (named && !vista_settings_find(settings, VISTA_SECTION_CATEGORIES, named))
            return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                              "categories.%.100s is missing, and groups are using it", named);
    }
    return VISTA_OK;
}

vista_status vista_lod_configure(vista_lod *lod, vista_settings *settings, vista_error *error)
{
    bool first = !lod->settings.config;
    vista_status status = adopt_names(lod, settings, error);
    if (status != VISTA_OK) {
        vista_settings_free(settings);
        return status;
    }
    const vista_globals before = lod->settings.globals;
    const bool redecides = first || vista_settings_fingerprint(settings, lod->profile) !=
                                        vista_settings_fingerprint(&lod->settings, lod->profile);
    if (settings->globals.debug != before.debug)
        lod->debug = settings->globals.debug != 0;
    vista_settings_free(&lod->settings);
    lod->settings = *settings;
    if (lod->player_profile && vista_settings_check_profile(settings, lod->player_profile, NULL))
        lod->player_profile = NULL;
    use_profile(lod);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no key is NaN */
    if (redecides || memcmp(&before.budget, &settings->globals.budget, sizeof before.budget) != 0)
        vista_frame_budget_configure(&lod->budget, &settings->globals);
    lod->rules_changed++;
    lod->latches_cleared += redecides;
    if (first) {
        lod->announced_profile = lod->profile;
        lod->announced_scale = lod->budget.shown.scale;
    }
    return VISTA_OK;
}

vista_rulebook vista_lod_rulebook(const vista_lod *lod)
{
    return (vista_rulebook){&lod->settings, lod->profile, lod->models.items, lod->tier};
}

vista_optics vista_lod_optics(const vista_lod *lod, const vista_eye *eye)
{
    const vista_globals *globals = &lod->settings.globals;
    double fov = eye->fov > 0             ? eye->fov
                 : lod->plain_eye.fov > 0 ? lod->plain_eye.fov
                                          : globals->fov;
    return (vista_optics){
        lod->budget.shown.scale * (globals->follow_view_distance ? lod->view_distance : 1),
        vista_half_fov_tangent(fov),
        eye->viewport_height > 0 ? eye->viewport_height : globals->viewport_height,
        eye->ortho_height / 2};
}

const char *vista_lod_profile(const vista_lod *lod)
{
    return lod->profile;
}

vista_status vista_lod_set_profile(vista_lod *lod, const char *profile, vista_error *error)
{
    if (profile)
        VISTA_TRY(vista_settings_check_profile(&lod->settings, profile, error));
    if (!lod->settings.globals.player_option)
        return VISTA_OK;
    const char *kept = profile ? vista_names_keep(&lod->allocator, &lod->names, profile) : NULL;
    if (profile && !kept)
        return VISTA_FAIL_MEMORY(error);
    lod->player_profile = kept;
    use_profile(lod);
    if (vista_is_on(lod->recorder)) /* at once, for there and back again clears the latches */
        vista_record_controls(lod);
    return VISTA_OK;
}

vista_status vista_lod_set_viewer(vista_lod *lod, const double position[3], vista_error *error)
{
    if (!vista_is_point(position))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the viewer's position " VISTA_NOT_A_POINT);
    memcpy(lod->plain_eye.position, position, sizeof lod->plain_eye.position);
    return VISTA_OK;
}

vista_status vista_lod_set_points_of_interest(vista_lod *lod, const double *positions, size_t count,
                                              vista_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!positions || !vista_is_point(positions + 3 * i))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "point of interest %zu " VISTA_NOT_A_POINT, i);
    if (!vista_interest_set(&lod->interest, &lod->allocator, positions, count))
        return VISTA_FAIL_MEMORY(error);
    if (vista_is_on(lod->recorder))
        vista_record_interest(lod);
    return VISTA_OK;
}

vista_status vista_lod_set_fov(vista_lod *lod, double fov, vista_error *error)
{
    if (!(fov > 0 && fov <= 179))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "a field of view of %g; it must be above 0 and at most 179", fov);
    lod->plain_eye.fov = fov;
    return VISTA_OK;
}

vista_status vista_lod_set_view_distance(vista_lod *lod, double factor, vista_error *error)
{
    if (!(factor > 0 && factor <= 1e6))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "a view distance factor of %g; it must be above 0 and at most 1000000",
                          factor);
    lod->view_distance = factor;
    return VISTA_OK;
}

vista_status vista_lod_set_tier(vista_lod *lod, vista_tier tier, vista_error *error)
{
    if ((unsigned)tier > VISTA_TIER_RESERVE)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "unknown tier %d", (int)tier);
    lod->rules_changed += tier != lod->tier;
    lod->tier = tier;
    return VISTA_OK;
}

void vista_lod_set_debug(vista_lod *lod, bool debug)
{
    lod->debug = debug;
}

void vista_lod_refresh(vista_lod *lod)
{
    lod->refresh = true;
}

vista_status vista_lod_report_frame(vista_lod *lod, double milliseconds, vista_error *error)
{
    if (!(milliseconds >= 0 && vista_is_length(milliseconds)))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "a frame time of %g; it must be finite and not negative", milliseconds);
    vista_frame_budget_report(&lod->budget, &lod->settings.globals, milliseconds);
    if (vista_is_on(lod->recorder))
        vista_record(lod->recorder, VISTA_EVENT_FRAME_TIME, &milliseconds, sizeof milliseconds);
    return VISTA_OK;
}

const vista_budget *vista_lod_budget(const vista_lod *lod)
{
    return &lod->budget.shown;
}
