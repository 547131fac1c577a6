#include "bake/instances/rules.h"

#include <stdlib.h>
#include <xxhash.h>

#include "bake/terrain/pictures.h"
#include "bake/terrain/reuse.h"
#include "bake/world/sets.h"
#include "src/ground/clumps.h"

#define MAX_CANDIDATES 2e10 /* hours of baking: more is likelier a slip than a wish */

/* An instance's height is rounded down, by less than this part of its model's and than 1/8 m. */
enum { HEIGHT_STEPS_IN_MODEL = 64, COARSEST_STEP_BITS = 7 };

double vista_clumping_at(const vista_scatter_rule *rule, vista_point at)
{
    const double size = rule->spec->clumping.size;
    return vista_clump_share(rule->spec->clumping.seed, rule->clump_threshold, at.x / size,
                             at.z / size);
}

static int compare_numbers(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double vista_clump_threshold(const vista_scatter_spec *spec)
{
    enum { TRIALS = 2048 };
    const double cover = spec->clumping.cover;
    double values[TRIALS];
    if (isnan(spec->clumping.size))
        return 0;
    for (int i = 0; i < TRIALS; i++)
        values[i] = vista_clump_noise(0, i * 1.618034, i * 2.414214);
    qsort(values, TRIALS, sizeof *values, compare_numbers);
    return cover <= 0 ? -1 : cover >= 1 ? 2 : values[(int)(cover * TRIALS)];
}

static double hectares_in(vista_rect rect)
{
    return vista_rect_has_area(rect)
               ? (rect.max.x - rect.min.x) * (rect.max.z - rect.min.z) / VISTA_HECTARE
               : 0;
}

static double hectares_of_ground(const vista_layout *layout, const vista_mosaic *mosaic,
                                 vista_rect within)
{
    double of_land = 0, all = hectares_in(vista_rect_overlap(mosaic->extent, within));
    VISTA_EACH (const vista_height_map, map, mosaic->maps)
        of_land += hectares_in(vista_rect_overlap(map->land, within));
    return layout->site.grid->has_sea && mosaic->maps.count ? fmin(all, of_land) : all;
}

static vista_status check_candidates(const vista_reporter *reporter, double count, double hectares,
                                     vista_error *error)
{
    if (count <= MAX_CANDIDATES)
        return VISTA_OK;
    vista_error_write(error, VISTA_ERROR_LIMIT,
                      "scatter: %.3g places to try on %.3g hectares; a bake tries at most %.0e, so "
                      "lower \"perHectare\" or choose an \"area\"",
                      count, hectares, MAX_CANDIDATES);
    return vista_blame_description(reporter, VISTA_ERROR_LIMIT, error);
}

/* A mask may cover little of a globe, so there its rule is checked once it is read. */
vista_status vista_check_scatter(const vista_layout *layout, const vista_mosaic *mosaic,
                                 vista_scatter_specs scatter, const vista_reporter *reporter,
                                 vista_error *error)
{
    double hectares = hectares_of_ground(layout, mosaic, vista_rect_everything()), count = 0;
    VISTA_EACH (const vista_scatter_spec, spec, scatter)
        count += spec->mask.count && layout->site.grid->has_sea ? 0 : spec->per_hectare * hectares;
    return check_candidates(reporter, count, hectares, error);
}

static vista_rect reach_of(const vista_picture *mask)
{
    vista_rect reach = vista_picture_has_content(mask) ? vista_region_bounds(&mask->region)
                                                       : vista_rect_everything();
    VISTA_EACH (const vista_picture_part, part, mask->parts) {
        vista_rect_include(&reach, part->raster.to_samples.domain.min);
        vista_rect_include(&reach, part->raster.to_samples.domain.max);
    }
    return reach;
}

static vista_status load_mask(const vista_stage *stage, vista_scatter_rules *rules,
                              vista_scatter_rule *rule, vista_error *error)
{
    VISTA_EACH (const vista_scatter_rule, earlier, rules->list)
        if (vista_texts_are_equal(earlier->spec->mask, rule->spec->mask)) {
            rule->mask = earlier->mask, rule->reach = earlier->reach;
            return VISTA_OK;
        }
    VISTA_TRY(vista_report_mask(stage->reporter, rule->spec->mask, error));
    vista_scatter_mask mask = {{.kind = VISTA_PICTURE_MASK}};
    vista_status status =
        vista_pictures_load(stage->layout, stage->mosaic, stage->spill, stage->reporter,
                            rule->spec->mask, &mask.picture, error);
    const bool has_mask = status == VISTA_OK && vista_picture_has_content(&mask.picture);
    rule->reach = reach_of(&mask.picture);
    rule->mask = has_mask ? (uint32_t)rules->masks.count : VISTA_NONE;
    if (has_mask && VISTA_PUSH(NULL, rules->masks, mask))
        return vista_scatter_mask_copy(&rules->masks.items[rule->mask], error);
    vista_scatter_mask_free(&mask);
    return has_mask ? VISTA_FAIL_MEMORY(error) : status;
}

static uint16_t step_bits_of(const vista_world_model *model, double least_scale)
{
    const double height = (float)model->facts->bounds.max[1] * least_scale;
    const double step = height * VISTA_LATTICE / HEIGHT_STEPS_IN_MODEL;
    return (uint16_t)ilogb(VISTA_CLAMP(step, 1, 1 << COARSEST_STEP_BITS));
}

static uint64_t recipe_of(const vista_scatter_rule *r)
{
    const vista_scatter_spec *p = r->spec;
    const double numbers[] = {
        p->per_hectare,      p->min_slope,      p->max_slope,     p->min_height,
        p->max_height,       p->scale[0],       p->scale[1],      p->keep_clear,
        p->clumping.size,    p->clumping.cover, p->clumping.seed, r->set,
        r->record.step_bits, r->is_obstacle,    r->model->index,  r->model->is_vegetation};
    const uint64_t shape = r->is_obstacle ? vista_footprint_hash(r->model->footprint) : 0;
    return XXH64(numbers, sizeof numbers, r->record.seed ^ shape);
}

/* From its origin to the farthest corner, seen from above. */
static double radius_of(const vista_box *box)
{
    return hypot(fmax(-box->min[0], box->max[0]), fmax(-box->min[2], box->max[2]));
}

/* Format version 1 drew its places in another way. */
static void warn_of_new_ids(const vista_stage *stage, const char *name)
{
    const vista_manifest *old = &stage->previous->manifest;
    for (uint32_t i = 0; old->version == 1 && i < old->set_count; i++)
        if (!strcmp(old->strings + old->sets[i], name))
            vista_warn(stage->reporter,
                       "the scatter \"%s\" gets new places and ids, as the world being replaced "
                       "has format version 1",
                       name);
}

static vista_status add_rule(const vista_stage *stage, const vista_scatter_spec *spec,
                             vista_scatter_rules *rules, vista_error *error)
{
    vista_set set;
    uint32_t index;
    VISTA_TRY(vista_set_add(stage->writer, stage->reporter, spec->name, spec->model, &set, error));
    warn_of_new_ids(stage, vista_set_name(stage->writer, set.index));
    VISTA_TRY(vista_model_spec_find(stage->description->models, spec->model, &index, error));
    const vista_world_model *model = &stage->models->list.items[index];
    vista_scatter_rule rule = {spec,
                               model,
                               set.index,
                               set.seed,
                               {.seed = vista_hash_mix(set.seed, spec->seed),
                                .scale = {(float)spec->scale[0], (float)spec->scale[1]},
                                .step_bits = step_bits_of(model, spec->scale[0])},
                               .per_root = spec->per_hectare *
                                           (VISTA_ROOT_SIDE * VISTA_ROOT_SIDE / VISTA_HECTARE),
                               .least_gradient = tan(spec->min_slope * VISTA_RADIANS),
                               .most_gradient = tan(spec->max_slope * VISTA_RADIANS),
                               .clump_threshold = vista_clump_threshold(spec),
                               .keeps_clear = !isnan(spec->keep_clear)};
    rule.is_obstacle = !isnan(rules->keep_clear) && !model->is_vegetation && !rule.keeps_clear;
    rule.recipe = recipe_of(&rule);
    if (rule.is_obstacle)
        rules->obstacle_radius =
            fmax(rules->obstacle_radius, radius_of(&model->facts->bounds) * rule.record.scale[1]);
    VISTA_TRY(load_mask(stage, rules, &rule, error));
    if (rule.mask != VISTA_NONE)
        rule.recipe = vista_hash_mix(rule.recipe,
                                     vista_hash_mask_frame(&rules->masks.items[rule.mask].picture));
    const double hectares = hectares_of_ground(stage->layout, stage->mosaic, rule.reach);
    VISTA_TRY(check_candidates(stage->reporter, spec->per_hectare * hectares, hectares, error));
    return VISTA_PUSH(NULL, rules->list, rule) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status vista_scatter_rules_prepare(const vista_stage *stage, vista_scatter_rules *rules,
                                         vista_error *error)
{
    *rules = (vista_scatter_rules){.keep_clear = NAN};
    VISTA_EACH (const vista_scatter_spec, spec, stage->description->scatter)
        rules->keep_clear = fmax(rules->keep_clear, spec->keep_clear);
    if (!isnan(rules->keep_clear))
        VISTA_TRY(vista_models_make_footprints(stage->models, error));
    VISTA_EACH (const vista_scatter_spec, spec, stage->description->scatter)
        VISTA_TRY(add_rule(stage, spec, rules, error));
    return VISTA_OK;
}

void vista_scatter_rules_free(vista_scatter_rules *rules)
{
    VISTA_EACH (vista_scatter_mask, mask, rules->masks)
        vista_scatter_mask_free(mask);
    VISTA_FREE_ARRAY(NULL, rules->masks);
    VISTA_FREE_ARRAY(NULL, rules->list);
}
