#include "src/model/colliders.h"

#include "src/model/blocks.h"

static vista_entry *entry_of(vista_cache *cache, vista_stack *stack, uint32_t model)
{
    vista_model_collider *collider = &stack->colliders[model];
    const vista_numbering *numbering = stack->models[model].numbering;
    const vista_blob_ref *ref = &collider->record.mesh;
    vista_entry *entry = vista_handle_entry(collider->entry);
    if (entry)
        return entry;
    const uint64_t key = vista_hash_bytes(vista_hash_mix(vista_hash_string("collider"), model) ^
                                              vista_numbering_salt(numbering),
                                          ref, sizeof *ref);
    entry = vista_cache_find(cache, key);
    if (!entry && (entry = vista_cache_create(cache, key))) {
        entry->node.layer = "colliders";
        entry->node.source = model;
        vista_collider_describe(entry, ref, numbering);
    }
    if (!entry || !vista_entry_is_blob(entry, ref) ||
        entry->is_node) /* a hostile world made keys alike */
        return NULL;
    collider->entry = vista_handle_of(entry);
    return entry;
}

/* A world with no colliders of its own lends a level of each model. A viewer gets that only while
 * it wants as fine a level to draw, so that a cache which served such a world offline still does.
 */
static bool is_drawn_finely(const vista_cache *cache, const vista_stack *stack, uint32_t model)
{
    const vista_lod_chain *chain = &stack->models[model];
    return chain->requested_at + 1 >= cache->round &&
           chain->claims[0].levels & vista_first_bits(stack->colliders[model].lent_level + 1U);
}

static vista_collider_supply request(vista_step *step, vista_stack *stack, uint32_t model,
                                     const vista_request *reason)
{
    vista_cache *cache = step->cache;
    const bool is_extra = stack->colliders[model].is_lent && reason->cause == VISTA_CAUSE_VIEWER;
    if (!stack->colliders[model].record.mesh.size ||
        (is_extra && !is_drawn_finely(cache, stack, model)))
        return VISTA_COLLIDERS_READY;
    vista_entry *entry = entry_of(cache, stack, model);
    if (!entry)
        return VISTA_COLLIDERS_LOADING;
    /* A lease is ready when its own requests are, so it asks even for what others have. */
    const bool is_for_lease = reason->cause == VISTA_CAUSE_LEASE;
    if (is_for_lease || entry->requested_at != cache->round) {
        vista_request own = *reason;
        /* It must not evict the tile that wants the level, which may not be its parent. */
        own.rank = is_extra ? VISTA_RANK_STAND_IN : own.rank;
        vista_cache_request(cache, &own);
        vista_cache_add(cache, entry,
                        vista_load_order(is_for_lease ? VISTA_LOAD_LEASE : VISTA_LOAD_OUT_OF_VIEW,
                                         VISTA_ROLE_OBJECTS, 0, reason->priority));
    }
    if (!stack->is_shown)
        vista_stage(step->worlds, cache, entry);
    return vista_entry_is_ready(entry) ? VISTA_COLLIDERS_READY
           : entry->failing            ? VISTA_COLLIDERS_FAILING
                                       : VISTA_COLLIDERS_LOADING;
}

static bool are_paged(const vista_step *step)
{
    return vista_globals_of(step->lod)->paging.colliders != 0;
}

vista_collider_supply vista_request_tile_colliders(vista_step *step, vista_stack *stack,
                                                   const vista_entry *entry,
                                                   const vista_model_set *models,
                                                   const vista_request *reason)
{
    vista_collider_supply supply = VISTA_COLLIDERS_READY;
    if (!entry || !vista_entry_is(entry, VISTA_NODE_INSTANCES) || !vista_entry_is_resident(entry) ||
        !are_paged(step))
        return supply;
    const vista_instance_tile *tile = entry->content;
    for (const vista_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        /* Its number is checked only as it is delivered. */
        if (run->model >= stack->world.model_count || !vista_model_set_has(models, run->model))
            continue;
        const vista_collider_supply own = request(step, stack, run->model, reason);
        supply = VISTA_MAX(supply, own);
    }
    return supply;
}

void vista_request_group_colliders(vista_step *step)
{
    const vista_request reason = {VISTA_RANK_WANTED, VISTA_CAUSE_GROUP, 1, VISTA_NONE,
                                  .rationed = true};
    for (size_t i = 0; are_paged(step) && i < step->lod->blocks.count; i++) {
        const vista_lod_chain *model = vista_block_model(step, i);
        if (model && step->lod->blocks.items[i]->live)
            request(step, step->worlds->shown, model->index, &reason);
    }
}
