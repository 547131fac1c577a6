/* Why an object got the answers that it did. */
#include <inttypes.h>

#include "src/base/lean.h"
#include "src/base/print.h"
#include "src/lod/lod.h"

typedef struct vista_explainer {
    vista_explanation shown;
    vista_state state;
    vista_threshold thresholds[VISTA_LATCH_COUNT];
    vista_rule_value values[VISTA_RULE_KEY_COUNT];
    const vista_threshold *threshold_list[VISTA_LATCH_COUNT];
    const vista_rule_value *value_list[VISTA_RULE_KEY_COUNT];
    char value_texts[VISTA_RULE_KEY_COUNT][128], link_texts[VISTA_RULE_KEY_COUNT][512];
    char text[8192];
} vista_explainer;

static const char *key_behind(unsigned latch, vista_metric metric)
{
    static const char *const of_levels[] = {"screenSizes", "distances", "pixelError"};
    static const char *const others[] = {"minScreenSize", "drawDistance", "impostorDistance",
                                         "shadowDistance"};
    return latch < VISTA_LATCH_SMALL    ? of_levels[metric]
           : latch < VISTA_LATCH_UPDATE ? others[latch - VISTA_LATCH_SMALL]
                                        : "updateDistances";
}

static void list_thresholds(vista_explainer *e, const vista_subject *subject,
                            const vista_thresholds *t, vista_metric metric)
{
    static const char *const names[VISTA_LATCH_COUNT] = {
        "level 1", "level 2",  "level 3",   "level 4",  "level 5",
        "level 6", "level 7",  "too small", "too far",  "impostor",
        "shadow",  "update 1", "update 2",  "update 3", "update 4"};
    VISTA_EACH_BIT (latch, t->used) {
        float factor = t->by_radius >> latch & 1  ? subject->radius
                       : t->by_scale >> latch & 1 ? subject->scale
                                                  : 1;
        bool by_height = t->by_height >> latch & 1;
        bool passed = subject->latches->passed[latch] >> subject->lane & 1;
        float value = by_height ? t->half_height : subject->state.distance;
        if (VISTA_IS_FULL && subject->to_interest && latch >= VISTA_LATCH_UPDATE)
            value = *subject->to_interest;
        bool in_band = value > t->down[latch] * factor && value <= t->up[latch] * factor;
        uint32_t at = e->shown.threshold_count++;
        e->thresholds[at] =
            (vista_threshold){.name = names[latch],
                              .metres = (double)t->first[latch] * factor * (by_height ? 2 : 1),
                              .passed = passed,
                              .key = key_behind((unsigned)latch, metric),
                              .by_height = by_height,
                              .held = subject->state.reason != VISTA_REASON_UNDECIDED && in_band &&
                                      passed != (value > t->first[latch] * factor)};
        e->threshold_list[at] = &e->thresholds[at];
    }
}

/* Every link multiplies the scale; for any other key the last one to set it wins. */
static void name_links(const vista_rule_chain *chain, const vista_key *key, vista_printer out)
{
    bool is_scale = key->offset == offsetof(vista_rule, scale);
    bool of_category = key->offset == offsetof(vista_rule, max_instances);
    for (uint32_t i = 0, last = 0; i < chain->count; i++) {
        const vista_link *link = &chain->links[i];
        if (!vista_rule_sets(link->rule, key) || (of_category && i >= chain->through_category))
            continue;
        if (!is_scale || last == 0) /* the built-in scale is 1, and not worth a mention */
            out = vista_printer_on(out.text, out.size);
        last = i;
        bool overridden = link->overrides && vista_rule_sets(link->overrides, key);
        vista_print(&out, "%s%s%s%s", out.length ? " x " : "",
                    overridden ? "passports." : link->prefix, link->name,
                    overridden ? ".rule" : "");
    }
}

static void list_values(vista_explainer *e, const vista_rule *rule, const vista_rule_chain *chain)
{
    for (const vista_key *key = vista_rule_keys; key->name; key++) {
        uint32_t at = e->shown.value_count++;
        vista_printer out = vista_printer_on(e->value_texts[at], sizeof e->value_texts[at]);
        vista_value value;
        vista_key_read(key, rule, &value);
        if (value.kind == VISTA_VALUE_NUMBER)
            vista_print(&out, "%g", value.number);
        for (uint32_t i = 0; i < value.count; i++)
            vista_print(&out, "%s%g", i ? " " : "", value.numbers[i]);
        name_links(chain, key, vista_printer_on(e->link_texts[at], sizeof e->link_texts[at]));
        e->values[at] = (vista_rule_value){key->name, e->value_texts[at], e->link_texts[at]};
        e->value_list[at] = &e->values[at];
    }
}

static const char *reason_in_words(vista_reason reason)
{
    static const char *const words[] = {
        "it has had no decision yet",
        "it is unmanaged: it has no category, is tagged player, or `enabled` is false",
        "it is off, by force or by the tag lod.off",
        "it is too far",
        "it is too small on screen",
        "nearer ones fill its category's maxInstances",
        "its level is fixed, by force or by a tag",
        "its level is the number of level thresholds passed"};
    return words[reason];
}

static void print_answers(vista_printer *out, const vista_subject *subject,
                          const vista_resolved_rule *resolved)
{
    const vista_state *state = &subject->state;
    bool decided = state->reason != VISTA_REASON_UNDECIDED;
    vista_print(out, "%s, ", subject->title);
    if (decided)
        vista_print(out, "%.1f m away, ", state->distance);
    vista_print(out, "radius %g m, category %s\n", subject->radius,
                resolved->category ? resolved->category : "none");
    if (!decided) {
        vista_print(out, "Not shown: %s.\n", reason_in_words(state->reason));
        return;
    }
    vista_print(out, "%s level %u of 0 to %u, %s, updated every ",
                !state->visible   ? "Culled at"
                : state->impostor ? "An impostor for"
                                  : "Shown at",
                (unsigned)state->level, (unsigned)resolved->model.levels.count - 1,
                state->shadows ? "with a shadow" : "no shadow");
    if (state->update_every == 1)
        vista_print(out, "tick");
    else
        vista_print(out, "%u ticks", (unsigned)state->update_every);
    vista_print(out, ": %s.\n", reason_in_words(state->reason));
}

static void print_caveats(vista_printer *out, const vista_lod *lod, const vista_subject *subject,
                          const vista_resolved_rule *resolved)
{
    if (resolved->finest > 0)
        vista_print(out, "The scene's quality tier allows nothing finer than level %u.\n",
                    (unsigned)resolved->finest);
    if (resolved->coarsest + 1 < resolved->model.levels.count)
        vista_print(out, "Its maxLevel allows nothing coarser than level %u.\n",
                    (unsigned)resolved->coarsest);
    if (lod->tick && lod->rules_revision != lod->rules_changed)
        vista_print(out, "The rules below have changed, and apply from the next decision.\n");
    if (VISTA_IS_FULL && subject->to_interest)
        vista_print(out, "Its update rate follows the nearest point of interest, %.1f m away.\n",
                    *subject->to_interest);
    if (subject->note)
        vista_print(out, "%s\n", subject->note);
}

static void print_threshold(vista_printer *out, const vista_threshold *threshold, double hysteresis)
{
    vista_print(out, "  %-10s %10.1f m  %-10s  %s%s", threshold->name, threshold->metres,
                threshold->passed ? "passed" : "not passed", threshold->key,
                threshold->by_height ? ", by the view's height" : "");
    if (threshold->held)
        vista_print(out, ", held by hysteresis until %.1f m",
                    threshold->metres * (threshold->passed ? 1 - hysteresis : 1 + hysteresis));
    vista_print(out, "\n");
}

static void write_text(vista_explainer *e, const vista_lod *lod, const vista_subject *subject,
                       const vista_resolved_rule *resolved, const vista_optics *optics)
{
    vista_printer out = vista_printer_on(e->text, sizeof e->text);
    double budget_scale = lod->tick ? lod->decided_budget_scale : lod->budget.shown.scale;
    print_answers(&out, subject, resolved);
    print_caveats(&out, lod, subject, resolved);
    if (optics->half_height > 0)
        vista_print(&out, "The view is orthographic, and %.1f m high.\n", 2 * optics->half_height);
    vista_print(
        &out, "Metric %s; scale %g (rules %g, frame budget %g, view distance %g); hysteresis %g.\n",
        e->shown.metric, e->shown.scale, resolved->rule.scale, budget_scale,
        optics->scale / budget_scale, resolved->hysteresis);
    for (uint32_t i = 0; i < e->shown.threshold_count; i++)
        print_threshold(&out, &e->thresholds[i], resolved->hysteresis);
    vista_print(&out, "Its rule:\n");
    for (uint32_t i = 0; i < e->shown.value_count; i++)
        vista_print(&out, "  %-17s %-22s %s\n", e->values[i].key, e->values[i].value,
                    e->values[i].set_by);
}

const vista_explanation *vista_lod_explain(vista_lod *lod, const vista_subject *subject,
                                           vista_error *error)
{
    if (!lod->explainer)
        lod->explainer = vista_allocate(&lod->allocator, sizeof *lod->explainer);
    vista_explainer *e = lod->explainer;
    if (!e) {
        (void)VISTA_FAIL_MEMORY(error);
        return NULL;
    }
    vista_rulebook book = vista_lod_rulebook(lod);
    vista_optics optics =
        lod->tick ? lod->viewers[0].optics : vista_lod_optics(lod, &lod->first_eye);
    vista_resolved_rule resolved;
    vista_rule_chain chain;
    vista_thresholds thresholds;
    vista_rule_on(&book, &subject->cls->traits, &resolved, &chain);
    vista_thresholds_of(&subject->cls->traits, &resolved, &optics, &thresholds);

    e->state = subject->state;
    e->shown = (vista_explanation){&e->state,
                                   vista_metric_names[resolved.metric],
                                   subject->radius,
                                   resolved.rule.scale * optics.scale,
                                   .thresholds = e->threshold_list,
                                   .values = e->value_list,
                                   .text = e->text};
    list_thresholds(e, subject, &thresholds, resolved.metric);
    list_values(e, &resolved.rule, &chain);
    write_text(e, lod, subject, &resolved, &optics);
    return &e->shown;
}

const vista_explanation *vista_group_explain(vista_lod *lod, vista_group group, vista_error *error)
{
    vista_state state = VISTA_STATE_INIT;
    if (vista_group_state(lod, group, &state, error) != VISTA_OK)
        return NULL;
    const vista_group_block *block = vista_block_of(lod, group);
    unsigned lane = group.slot % VISTA_LANES;
    char title[160];
    vista_printer out = vista_printer_on(title, sizeof title);
    if (state.name)
        vista_print(&out, "Group \"%.100s\"", state.name);
    else if (block->numbered >> lane & 1)
        vista_print(&out, "Group %" PRIu64, state.number);
    else
        vista_print(&out, "A group");
    vista_subject subject = {
        title, block->cls, &block->views[0]->latches, lane, block->radius[lane], block->scale[lane],
        state, NULL};
    float to_interest;
    if (VISTA_IS_FULL && lod->interest.points.count) {
        to_interest = vista_interest_distance(
            &lod->interest, (vista_vec3){block->x[lane], block->y[lane], block->z[lane]}, INFINITY);
        subject.to_interest = &to_interest;
    }
    return vista_lod_explain(lod, &subject, error);
}
