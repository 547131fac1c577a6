/* A lease's requests. It walks the trees, and once all that it asked for has come it keeps the
 * list: until it has moved far enough to bring a tile into or out of range, it asks for the same
 * again. */
#include "src/query/lease_record.h"
#include "src/select/observer.h"

static bool names_layer(const vista_lease_record *lease, const vista_layer *layer)
{
    /* To name "trees" is to name "trees.2" and the other bands as well. */
    const char *family = layer->role == VISTA_ROLE_TREES     ? "trees"
                         : layer->role == VISTA_ROLE_OBJECTS ? "objects"
                                                             : layer->name;
    for (uint32_t i = 0; i < lease->layer_count; i++)
        if (lease->layers[i] == vista_hash_string(layer->name) ||
            lease->layers[i] == vista_hash_string(family) ||
            (vista_layer_is_added(layer) && lease->layers[i] == vista_hash_string("trees")))
            return layer->role <= VISTA_ROLE_DATA;
    return !lease->layer_count && vista_layer_has_range(layer);
}

static bool holds_layer(const vista_observer *o, const vista_lease_record *lease,
                        const vista_layer *layer)
{
    if (VISTA_IS_FULL && o->models &&
        !(vista_layer_has_instances(layer) ? o->models->mask
                                           : vista_filter_takes_layer(&lease->filter, layer)))
        return false;
    return names_layer(lease, layer);
}

/* A model that only the next stack has is taken, since its tags are not yet known. */
static void choose_models(vista_step *step, const vista_stack *stack,
                          const vista_tag_filter *filter, vista_model_set *set)
{
    set->mask = set->has.count = 0;
    for (uint32_t i = 0; i < stack->world.model_count; i++) {
        const vista_lod_chain *model = vista_model_by_name(step->worlds, step->lod, stack, i);
        const bool takes = !model || vista_filter_takes_class(filter, step->lod, model->cls);
        step->out_of_memory |= !VISTA_PUSH(step->allocator, set->has, takes);
        set->mask |= (uint64_t)takes << i % 64;
    }
}

static vista_observer observer_of(vista_step *step, vista_stack *stack, vista_lease_record *lease)
{
    const bool holds = stack->is_shown;
    vista_model_set *models = holds ? &lease->models : &lease->next_models;
    return (vista_observer){step,
                            step->cache,
                            stack,
                            VISTA_OBSERVER_LEASE,
                            holds ? VISTA_RANK_LEASE : VISTA_RANK_WANTED,
                            holds ? VISTA_CAUSE_LEASE : VISTA_CAUSE_RELOAD,
                            lease->center,
                            lease->center,
                            .distance_per_error = 1,
                            .radius = lease->radius,
                            .max_error = lease->max_error,
                            .without_rasters = lease->layer_count > 0,
                            .models = vista_lease_has_filter(lease) ? models : NULL,
                            .held = holds ? &lease->held : NULL,
                            .slack = INFINITY};
}

static void walk_layers(vista_observer *o, const vista_lease_record *lease, uint32_t first,
                        uint32_t end)
{
    vista_entry_list *const held = o->held;
    for (vista_layer *layer = o->stack->layers + first; layer < o->stack->layers + end; layer++) {
        /* Hosts make colliders of what a lease lists, so it lists water only when asked to. */
        if (VISTA_IS_FULL)
            o->held = layer->is_water && !lease->layer_count ? NULL : held;
        if (holds_layer(o, lease, layer))
            vista_request_layer(o, layer);
    }
    if (VISTA_IS_FULL)
        o->held = held;
}

static bool has_all_come(const vista_cache *cache, vista_request_span span)
{
    for (size_t at = span.first; at < span.end; at++) {
        const vista_request *request = &cache->requests.items[at];
        for (uint32_t i = 0; i < request->count; i++)
            if (!vista_entry_is_ready(cache->members.items[request->first + i]))
                return false;
    }
    return true;
}

static void keep_entry(vista_step *step, vista_kept_walk *kept, vista_entry *entry)
{
    step->out_of_memory |= !VISTA_PUSH(step->allocator, kept->entries, vista_handle_of(entry));
}

/* The roots of the terrain are not among its own requests, but the base level's. */
static void keep_walk(const vista_observer *o, vista_lease_record *lease, size_t first_member)
{
    const vista_cache *cache = o->cache;
    vista_kept_walk *kept = &lease->kept;
    kept->entries.count = 0;
    kept->holds = false;
    if (o->failed || !has_all_come(cache, o->stack->base_level) ||
        !has_all_come(cache, (vista_request_span){lease->requests.first, cache->requests.count}))
        return;
    for (size_t at = first_member; at < cache->members.count; at++)
        keep_entry(o->step, kept, cache->members.items[at]);
    VISTA_EACH (vista_entry *const, entry, lease->held)
        if ((*entry)->first_request < o->stack->base_level.end)
            keep_entry(o->step, kept, *entry);
    kept->holds = !cache->out_of_memory && !o->step->out_of_memory;
    kept->center = lease->center;
    /* On a globe a tile's range is not a plain distance. */
    kept->slack = o->stack->grid->has_map_axes ? VISTA_MAX(o->slack, 0) : 0;
    kept->held_count = lease->held.count;
}

/* False, with nothing requested, if the walk has to be made again. */
static bool repeat_walk(vista_cache *cache, vista_lease_record *lease)
{
    const vista_kept_walk *kept = &lease->kept;
    if (!kept->holds || vista_length(vista_sub(lease->center, kept->center)) > kept->slack)
        return false;
    const uint32_t first = (uint32_t)cache->requests.count;
    vista_cache_request(cache,
                        &(vista_request){VISTA_RANK_LEASE, VISTA_CAUSE_LEASE, 1, VISTA_NONE});
    VISTA_EACH (const vista_handle, handle, kept->entries) {
        vista_entry *entry = vista_handle_entry(*handle);
        if (!vista_entry_is_ready(entry)) {
            vista_cache_retract(cache, first);
            return false;
        }
        if (entry->requested_at != cache->round) /* else it is the base level's or a lease's */
            vista_cache_add(cache, entry, UINT32_MAX);
    }
    lease->held.count = kept->held_count;
    return true;
}

/* Forgets what was worked out for other worlds or settings. */
static void catch_up(vista_step *step, vista_lease_record *lease)
{
    const vista_stack *stack = step->worlds->shown;
    const bool has_filter = vista_lease_has_filter(lease);
    if (!step->worlds->changed && lease->rules == step->lod->rules_changed &&
        (!has_filter || lease->models.has.count == stack->world.model_count))
        return;
    lease->rules = step->lod->rules_changed;
    lease->kept.holds = false;
    lease->signature = 0;
    if (has_filter)
        choose_models(step, stack, &lease->filter, &lease->models);
}

void vista_lease_request(vista_step *step, vista_lease_record *lease)
{
    vista_stack *stack = step->worlds->shown;
    const vista_cache *cache = step->cache;
    const size_t first_member = cache->members.count;
    /* The tiles of added instances change in place, so their layer is always walked. */
    const uint32_t all = stack->world.layer_count,
                   baked = all - (all && vista_layer_is_added(&stack->layers[all - 1]));
    if (VISTA_IS_FULL)
        catch_up(step, lease);
    const bool is_repeated = VISTA_IS_FULL && repeat_walk(step->cache, lease);
    lease->first_awaited = is_repeated ? cache->requests.count : lease->requests.first;
    lease->failed = false;
    if (is_repeated && baked == all)
        return;
    vista_observer observer = observer_of(step, stack, lease);
    if (!is_repeated)
        walk_layers(&observer, lease, 0, baked);
    if (VISTA_IS_FULL && !is_repeated)
        keep_walk(&observer, lease, first_member);
    if (VISTA_IS_FULL)
        walk_layers(&observer, lease, baked, all);
    lease->failed = observer.failed;
}

void vista_lease_request_ahead(vista_step *step, vista_stack *next, vista_lease_record *lease)
{
    vista_observer observer = observer_of(step, next, lease);
    if (vista_lease_has_filter(lease))
        choose_models(step, next, &lease->filter, &lease->next_models);
    walk_layers(&observer, lease, 0, next->world.layer_count);
}
