/* The service's part of an update: viewers, the groups' decisions, and events. */
#include <stdlib.h>

#include "src/base/lean.h"
#include "src/lod/lod.h"

enum { LEVEL_CHANGED, SHOWN, HIDDEN, EVENT_KINDS };

static vista_group group_to_view_from(const vista_lod *lod)
{
    const char *name = lod->settings.globals.viewer;
    vista_group group = vista_group_named(lod, name);
    if (group.generation || !name || !*name || name[strspn(name, "0123456789")])
        return group;
    return vista_group_numbered(lod, strtoull(name, NULL, 10));
}

static void place_viewers(vista_lod *lod, const vista_eye eyes[VISTA_MAX_VIEWS])
{
    for (int i = 0; i < VISTA_MAX_VIEWS; i++) {
        vista_lod_viewer *viewer = &lod->viewers[i];
        const vista_eye *eye = i == 0 && !eyes[0].given ? &lod->plain_eye : &eyes[i];
        bool arriving = !viewer->active;
        viewer->active = i == 0 || eyes[i].given;
        if (!viewer->active)
            continue;
        memcpy(viewer->position, eye->position, sizeof viewer->position);
        if (!lod->deciding && !arriving)
            continue;
        vista_optics optics = vista_lod_optics(lod, eye);
        viewer->revision += !vista_optics_equal(&optics, &viewer->optics) ||
                            lod->rules_revision != lod->rules_changed;
        viewer->optics = optics;
    }
    vista_group group = group_to_view_from(lod);
    const vista_group_block *block = vista_block_of(lod, group);
    unsigned lane = group.slot % VISTA_LANES;
    if (block)
        vista_vec3_store(lod->viewers[0].position,
                         (vista_vec3){block->x[lane], block->y[lane], block->z[lane]});
}

void vista_lod_begin(vista_lod *lod, double seconds, const vista_eye eyes[VISTA_MAX_VIEWS])
{
    vista_frame_budget_tick(&lod->budget, &lod->settings.globals, seconds);
    lod->deciding = lod->tick++ % (uint64_t)lod->settings.globals.interval == 0 || lod->refresh;
    lod->refresh = lod->out_of_memory = false;
    lod->first_eye = eyes[0];
    place_viewers(lod, eyes);
    if (lod->deciding)
        lod->decided_budget_scale = lod->budget.shown.scale;
    if (lod->deciding && lod->rules_revision != lod->rules_changed) {
        vista_rule_chain chain;
        vista_rule_chain_start(&chain, &lod->settings, lod->profile, "terrain");
        lod->tile_rule = vista_rule_chain_fold(&chain);
        lod->rules_revision = lod->rules_changed;
        lod->latch_revision = lod->latches_cleared;
    }

    lod->events = (vista_events){.profile_changed = lod->profile != lod->announced_profile,
                                 .scale_changed = lod->budget.shown.scale != lod->announced_scale};
    lod->announced_profile = lod->profile;
    lod->announced_scale = lod->budget.shown.scale;
}

static uint64_t order_of_addition(const void *block, uint32_t part, unsigned lane)
{
    (void)part;
    return ((const vista_group_block *)block)->order[lane];
}

static unsigned lanes_in_use(vista_mask live)
{
    unsigned count = VISTA_LANES;
    while (!(live >> (count - VISTA_SIMD_PADDING)))
        count -= VISTA_SIMD_PADDING;
    return count;
}

/* Moves the latches of the update rates by the distances from the points of interest, and the
 * others by those from the viewer. */
static void latch_by_interest(vista_lod *lod, size_t index, const vista_thresholds *thresholds,
                              vista_objects objects, vista_latches *latches)
{
    const vista_group_block *block = lod->blocks.items[index];
    const float *distances =
        vista_interest_measure(&lod->interest, &lod->allocator,
                               &(vista_interest_block){index, block->x, block->y, block->z,
                                                       block->live, latches, thresholds});
    vista_thresholds some = *thresholds;
    vista_latches rates = *latches;
    float slack;
    lod->out_of_memory |= !distances;
    some.used = thresholds->used & ~VISTA_RATE_LATCHES;
    lod->kernels->latch(&some, &objects, block->live, latches, &slack);
    some.used = thresholds->used & VISTA_RATE_LATCHES;
    objects.distance = distances ? distances : objects.distance;
    lod->kernels->latch(&some, &objects, block->live, &rates, &slack);
    VISTA_EACH_BIT (which, some.used)
        latches->passed[which] = rates.passed[which];
}

static void decide_block(vista_lod *lod, size_t index, vista_block_view *view, uint32_t viewer)
{
    vista_group_block *block = lod->blocks.items[index];
    const vista_thresholds *thresholds = vista_class_thresholds(lod, block->cls, viewer);
    const vista_resolved_rule *resolved = &block->cls->resolved;
    if (view->cleared_at != lod->latch_revision)
        view->latches.set = 0;
    view->cleared_at = lod->latch_revision;
    vista_mask incumbents = view->decision.visible & view->latches.set;

    /* Groups of one class may be anywhere, so bounds on their distances would rule nothing out. */
    vista_objects objects = {lanes_in_use(block->live),
                             block->radius,
                             block->scale,
                             view->distance,
                             .max_distance = INFINITY,
                             .min_radius = block->min_radius,
                             .max_radius = block->max_radius};
    float slack;
    lod->kernels->measure_doubles(block->x, block->y, block->z, objects.count,
                                  lod->viewers[viewer].position, view->distance);
    if (VISTA_IS_FULL && viewer == 0 && lod->interest.points.count)
        latch_by_interest(lod, index, thresholds, objects, &view->latches);
    else
        lod->kernels->latch(thresholds, &objects, block->live, &view->latches, &slack);
    vista_decide(resolved, &view->latches, &block->forcing, &view->next);

    view->over_budget = 0;
    if (resolved->max_instances == 0)
        return;
    vista_candidates candidates;
    candidates.lanes = view->next.visible & ~view->next.off;
    candidates.counts = block->has_counts ? block->count : NULL;
    candidates.owner = block;
    candidates.part = 0;
    candidates.order = order_of_addition;
    candidates.over_budget = &view->over_budget;
    lod->out_of_memory |= !vista_instance_budget_enter(
        &lod->allocator, &lod->instance_budget, &candidates, resolved, view->distance, incumbents);
}

/* A large crowd does not fit the caches, and no CPU guesses where the next block lies. */
static void prefetch_block(const vista_lod *lod, size_t index)
{
    if (index >= lod->blocks.count)
        return;
    const vista_group_block *block = lod->blocks.items[index];
    vista_prefetch(block, offsetof(vista_group_block, count));
    vista_prefetch(block + 1, sizeof(vista_block_view)); /* the first viewer's */
}

void vista_lod_decide_groups(vista_lod *lod, uint32_t viewer)
{
    for (size_t index = 0; index < lod->blocks.count; index++) {
        vista_group_block *block = lod->blocks.items[index];
        prefetch_block(lod, index + 1);
        if (!block->live)
            continue;
        if (!block->views[viewer])
            block->views[viewer] =
                vista_allocate_zeroed(&lod->allocator, 1, sizeof(vista_block_view));
        if (block->views[viewer])
            decide_block(lod, index, block->views[viewer], viewer);
        else
            lod->out_of_memory = true;
    }
}

static void note_changes(vista_lod *lod, uint32_t index, const vista_decision *was,
                         const vista_decision *is)
{
    vista_mask changes[EVENT_KINDS] = {[LEVEL_CHANGED] = (was->impostor ^ is->impostor) &
                                                         was->visible & is->visible,
                                       [SHOWN] = is->visible & ~was->visible,
                                       [HIDDEN] = was->visible & ~is->visible};
    for (int level = 0; level < VISTA_MAX_LEVELS; level++)
        changes[LEVEL_CHANGED] |= was->level[level] & ~is->level[level];
    const uint64_t *order = lod->blocks.items[index]->order;
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        VISTA_EACH_BIT (lane, changes[kind])
            lod->out_of_memory |=
                !VISTA_PUSH(&lod->allocator, lod->event_keys[kind],
                            order[lane] * VISTA_MAX_GROUPS + index * VISTA_LANES + lane);
}

/* Sorts the keys, then overwrites each with its group's id, which is the same size. */
static const vista_group *publish(const vista_lod *lod, vista_keys *keys, uint32_t *count)
{
    vista_sort(keys->items, keys->count);
    VISTA_EACH (uint64_t, key, *keys) {
        uint32_t slot = *key % VISTA_MAX_GROUPS;
        vista_group group = {slot,
                             lod->blocks.items[slot / VISTA_LANES]->generation[slot % VISTA_LANES]};
        memcpy(key, &group, sizeof group);
    }
    *count = (uint32_t)keys->count;
    keys->count = 0;
    return (const vista_group *)keys->items;
}

void vista_lod_settle(vista_lod *lod, uint32_t viewer)
{
    const bool any = lod->instance_budget.count > 0;
    vista_instance_budget_settle(&lod->instance_budget);
    for (size_t index = 0; any && index < lod->blocks.count; index++) {
        vista_block_view *view = lod->blocks.items[index]->views[viewer];
        if (view && view->over_budget)
            vista_decision_cull(&view->next, view->over_budget);
    }
}

void vista_lod_conclude(vista_lod *lod, uint32_t viewer)
{
    for (uint32_t index = 0; index < lod->blocks.count; index++) {
        vista_block_view *view = lod->blocks.items[index]->views[viewer];
        if (!view || !lod->blocks.items[index]->live)
            continue;
        if (viewer == 0)
            note_changes(lod, index, &view->decision, &view->next);
        view->decision = view->next;
    }
    if (viewer != 0)
        return;
    vista_events *events = &lod->events;
    events->level_changed =
        publish(lod, &lod->event_keys[LEVEL_CHANGED], &events->level_changed_count);
    events->shown = publish(lod, &lod->event_keys[SHOWN], &events->shown_count);
    events->hidden = publish(lod, &lod->event_keys[HIDDEN], &events->hidden_count);
}

const vista_events *vista_lod_events(const vista_lod *lod)
{
    return &lod->events;
}
