/* Reading decisions, and asking for one that is not kept. */
#include "src/lod/lod.h"

/* Where a live group's answers are. Each is worked out only if it is asked for. */
typedef struct answers {
    const vista_group_block *block;
    const vista_block_view *view;
    unsigned lane;
} answers;

static inline answers answers_of(const vista_lod *lod, vista_group group)
{
    const vista_group_block *block = lod->blocks.items[group.slot / VISTA_LANES];
    return (answers){block, block->views[0], group.slot % VISTA_LANES};
}

static inline bool is_in(answers of, vista_mask mask)
{
    return mask >> of.lane & 1;
}

static inline int level_of(answers of)
{
    int level = (int)vista_decision_level(&of.view->decision, of.lane);
    return is_in(of, of.view->decision.visible) * (level + 1) - 1;
}

static inline uint32_t update_every_of(answers of)
{
    return vista_decision_update_every(&of.block->cls->resolved, &of.view->decision, of.lane);
}

static inline float distance_of(answers of)
{
    return is_in(of, of.view->decision.decided) ? of.view->distance[of.lane] : 0;
}

/* The groups of a class take consecutive turns, and each class starts where the count of groups
 * stood: so a drawn is spread evenly, and so are groups that are each one of a kind. */
static inline bool is_due(const vista_lod *lod, answers of)
{
    return (lod->tick + of.block->first_turn + of.lane) % update_every_of(of) == 0;
}

vista_status vista_group_state(const vista_lod *lod, vista_group group, vista_state *state,
                               vista_error *error)
{
    VISTA_TRY(vista_check_sized(state, "vista_state", error));
    VISTA_TRY(vista_check_groups(lod, &group, 1, error));
    answers of = answers_of(lod, group);
    vista_state ours = vista_decision_state(&of.block->cls->resolved, &of.view->decision, of.lane);
    ours.distance = distance_of(of);
    ours.name = is_in(of, of.block->named) ? of.block->name[of.lane].text : NULL;
    ours.number = is_in(of, of.block->numbered) ? of.block->name[of.lane].number : 0;
    ours.user = of.block->user[of.lane];
    vista_write_sized(state, &ours, sizeof ours);
    return VISTA_OK;
}

int vista_group_level(const vista_lod *lod, vista_group group)
{
    return vista_block_of(lod, group) ? level_of(answers_of(lod, group)) : -1;
}

bool vista_group_is_visible(const vista_lod *lod, vista_group group)
{
    return vista_group_level(lod, group) >= 0;
}

bool vista_group_casts_shadow(const vista_lod *lod, vista_group group)
{
    const vista_group_block *block = vista_block_of(lod, group);
    return block && is_in(answers_of(lod, group), block->views[0]->decision.shadow);
}

uint32_t vista_group_update_every(const vista_lod *lod, vista_group group)
{
    return vista_block_of(lod, group) ? update_every_of(answers_of(lod, group)) : 1;
}

bool vista_group_should_update(const vista_lod *lod, vista_group group)
{
    return vista_block_of(lod, group) && is_due(lod, answers_of(lod, group));
}

/* What is_due says of each lane. */
static vista_mask lanes_due(const vista_lod *lod, const vista_group_block *block)
{
    vista_mask due = 0;
    answers of = {block, block->views[0]};
    for (vista_mask left = ~(vista_mask)0; left;) {
        vista_mask alike = left, turns = 1;
        of.lane = vista_lowest_bit(left);
        for (int i = 0; i < VISTA_MAX_UPDATE_STEPS; i++)
            alike &=
                of.view->decision.update[i] ^ vista_all_if(!is_in(of, of.view->decision.update[i]));
        const uint64_t every = update_every_of(of),
                       first = every - 1 - (lod->tick + block->first_turn + every - 1) % every;
        for (uint64_t span = every; span < VISTA_LANES; span *= 2)
            turns |= turns << span;
        due |= first < VISTA_LANES ? alike & turns << first : 0;
        left &= ~alike;
    }
    return due;
}

static void read_turns(const vista_lod *lod, const vista_group *groups, size_t count, bool *out)
{
    for (size_t i = 0; i < count;) {
        const vista_group_block *block =
            VISTA_IS_FULL ? vista_whole_block(lod, groups + i, count - i) : NULL;
        if (block) {
            vista_mask_to_bytes(lanes_due(lod, block), out + i);
            i += VISTA_LANES;
        } else {
            out[i] = is_due(lod, answers_of(lod, groups[i]));
            i++;
        }
    }
}

vista_status vista_groups_read(const vista_lod *lod, const vista_group *groups, size_t count,
                               const vista_state_arrays *arrays, vista_error *error)
{
    vista_state_arrays out;
    VISTA_TRY(vista_check_sized(arrays, "vista_state_arrays", error));
    vista_read_sized(&out, sizeof out, arrays);
    VISTA_TRY(vista_check_groups(lod, groups, count, error));
    if (out.should_update)
        read_turns(lod, groups, count, out.should_update);
    const bool wants_more =
        out.levels || out.impostors || out.shadows || out.update_every || out.distances;
    for (size_t i = 0; wants_more && i < count; i++) {
        answers of = answers_of(lod, groups[i]);
        if (out.levels)
            out.levels[i] = (int8_t)level_of(of);
        if (out.impostors)
            out.impostors[i] = is_in(of, of.view->decision.impostor);
        if (out.shadows)
            out.shadows[i] = is_in(of, of.view->decision.shadow);
        if (out.update_every)
            out.update_every[i] = update_every_of(of);
        if (out.distances)
            out.distances[i] = distance_of(of);
    }
    return VISTA_OK;
}

vista_status vista_lod_rule(const vista_lod *lod, const char *category, const char *const *tags,
                            uint32_t tag_count, vista_rule *rule, vista_error *error)
{
    const char *sorted[VISTA_MAX_TAGS];
    vista_rule_chain chain;
    VISTA_TRY(vista_check_sized(rule, "vista_rule", error));
    if (category)
        VISTA_TRY(vista_settings_check_category(&lod->settings, category, error));
    VISTA_TRY(vista_sort_tags((vista_strings){tag_count, tags}, sorted, &tag_count, error));
    vista_rule_chain_start(&chain, &lod->settings, lod->profile, category);
    vista_rule_chain_add_tags(&chain, &lod->settings, (vista_strings){tag_count, sorted});
    vista_rule folded = vista_rule_chain_fold(&chain);
    vista_write_sized(rule, &folded, sizeof folded);
    return VISTA_OK;
}

vista_status vista_lod_evaluate(const vista_lod *lod, const char *category, double distance,
                                double radius, uint32_t level_count, vista_state *state,
                                vista_error *error)
{
    VISTA_TRY(vista_check_sized(state, "vista_state", error));
    if (category)
        VISTA_TRY(vista_settings_check_category(&lod->settings, category, error));
    if (!(distance >= 0 && radius >= 0 && vista_is_length(distance) && vista_is_length(radius)))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "the distance and the radius must be finite and not negative");
    if (level_count < 1 || level_count > VISTA_MAX_LEVELS)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%u levels; a model has 1 to %d",
                          (unsigned)level_count, VISTA_MAX_LEVELS);
    const vista_named *named =
        vista_settings_find(&lod->settings, VISTA_SECTION_CATEGORIES, category);
    vista_traits traits = {named ? named->name : NULL, .model = VISTA_NONE,
                           .level_count = level_count, .point = radius == 0};
    vista_rulebook book = vista_lod_rulebook(lod);
    vista_optics optics = vista_lod_optics(lod, &lod->first_eye);
    vista_resolved_rule resolved;
    vista_thresholds thresholds;
    vista_rule_on(&book, &traits, &resolved, NULL);
    vista_thresholds_of(&traits, &resolved, &optics, &thresholds);

    float distances[VISTA_SIMD_PADDING] = {(float)distance},
          radii[VISTA_SIMD_PADDING] = {(float)radius};
    vista_objects object = {1, radii, NULL, distances, .max_distance = INFINITY};
    vista_latches latches = {0};
    vista_decision decision;
    float slack;
    lod->kernels->latch(&thresholds, &object, 1, &latches, &slack);
    vista_decide(&resolved, &latches, NULL, &decision);
    vista_state ours = vista_decision_state(&resolved, &decision, 0);
    ours.distance = distances[0];
    vista_write_sized(state, &ours, sizeof ours);
    return VISTA_OK;
}
