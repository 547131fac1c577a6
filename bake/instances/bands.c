#include "bake/instances/bands.h"

#include "bake/instances/ranges.h"

/* A band ends where ranges fall below this share of its longest. */
static const double LEAST_SHARE = 0.25;

/* The largest of each model's instances; 0 stays for a model that has none. */
static void find_scales(const vista_stage *stage, const vista_scatter_rules *rules, double *scales)
{
    VISTA_EACH (const vista_placed, p, *stage->placed)
        for (int axis = 0; axis < 3; axis++)
            scales[p->model] = VISTA_MAX(scales[p->model], fabsf(p->scale[axis]));
    VISTA_EACH (const vista_scatter_rule, rule, rules->list)
        scales[rule->model->index] = fmax(scales[rule->model->index], rule->spec->scale[1]);
}

/* A model whose range is negative is left out, as are those of the band from then on. */
static void fill_band(const vista_model_table *models, bool of_vegetation, uint8_t band,
                      double *ranges, uint8_t *bands)
{
    double longest = 0;
    for (size_t i = 0; i < models->list.count; i++)
        if (models->list.items[i].is_vegetation == of_vegetation)
            longest = fmax(longest, ranges[i]);
    const double shortest = band + 1 < VISTA_BANDS ? longest * LEAST_SHARE : 0;
    for (size_t i = 0; i < models->list.count; i++)
        if (models->list.items[i].is_vegetation == of_vegetation && ranges[i] >= shortest)
            bands[i] = band, ranges[i] = -1;
}

vista_status vista_choose_bands(const vista_stage *stage, const vista_scatter_rules *rules,
                                const uint8_t **bands, vista_error *error)
{
    const size_t count = stage->models->list.count;
    double *scales = vista_arena_take(stage->arena, count, sizeof *scales);
    double *ranges = vista_arena_take(stage->arena, count, sizeof *ranges);
    uint8_t *chosen = vista_arena_take(stage->arena, count, sizeof *chosen);
    if (!scales || !ranges || !chosen)
        return VISTA_FAIL_MEMORY(error);
    find_scales(stage, rules, scales);
    VISTA_TRY(vista_find_ranges(stage->models, vista_writer_manifest(stage->writer), scales, ranges,
                                error));
    for (size_t i = 0; i < count; i++)
        ranges[i] = scales[i] > 0 ? ranges[i] : -1;
    for (int band = 0; band < VISTA_BANDS; band++) {
        fill_band(stage->models, true, (uint8_t)band, ranges, chosen);
        fill_band(stage->models, false, (uint8_t)band, ranges, chosen);
    }
    *bands = chosen;
    return VISTA_OK;
}
