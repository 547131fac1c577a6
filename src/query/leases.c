#include "src/query/lease_record.h"

#include <inttypes.h>
#include <stdio.h>

#define REFUSE(error, ...) VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the lease's " __VA_ARGS__)

static bool is_live(const vista_lease_record *lease)
{
    return lease->generation & 1;
}

static vista_lease_record *record_of(const vista_leases *leases, vista_lease id, vista_error *error)
{
    vista_lease_record *lease =
        id.slot < leases->records.count ? leases->records.items[id.slot] : NULL;
    if (lease && is_live(lease) && lease->generation == id.generation)
        return lease;
    vista_error_write(error, VISTA_ERROR_NOT_FOUND,
                      "no such lease: id %u:%u is stale or was never given", (unsigned)id.slot,
                      (unsigned)id.generation);
    return NULL;
}

static bool has_layer(const vista_stack *stack, const char *name)
{
    for (uint32_t i = 0; stack && i < stack->world.layer_count; i++)
        if (!strcmp(stack->world.layers[i], name))
            return true;
    return false;
}

static vista_status check_def(const vista_step *step, const vista_lease_def *def,
                              vista_error *error)
{
    /* A game names these whether or not a world happens to have them. */
    static const char *const usual[] = {"terrain",   "trees",   "objects",
                                        "buildings", "scenery", "edits"};
    if (!step->worlds->shown)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the scene has no world to lease from");
    if (!vista_is_point(def->center))
        return REFUSE(error, "centre is not finite");
    const double amounts[] = {def->radius, def->max_error, def->seconds};
    for (size_t i = 0; i < VISTA_COUNT_OF(amounts); i++)
        if (!(amounts[i] >= 0 && vista_is_length(amounts[i])))
            return REFUSE(error, "radius, error and seconds must be finite and not negative");
    if (def->layer_count > VISTA_MAX_LEASE_LAYERS || (def->layer_count && !def->layers))
        return REFUSE(error, "layers must be a list of at most %d", VISTA_MAX_LEASE_LAYERS);
    for (uint32_t i = 0; i < def->layer_count; i++) {
        const char *name = def->layers[i] ? def->layers[i] : "";
        bool known = has_layer(step->worlds->shown, name) || has_layer(step->worlds->next, name);
        for (size_t at = 0; at < VISTA_COUNT_OF(usual); at++)
            known |= !strcmp(name, usual[at]);
        if (!known)
            return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the world has no layer \"%.100s\"",
                              name);
    }
    return VISTA_OK;
}

static vista_status read_filter(const vista_lease_def *def, vista_tag_filter *filter,
                                vista_error *error)
{
    const vista_strings only = {def->only_tag_count, def->only_tags},
                        without = {def->without_tag_count, def->without_tags};
    const char *fault = VISTA_IS_FULL                 ? vista_tag_filter_read(only, without, filter)
                        : only.count || without.count ? "a filter needs the full core"
                                                      : NULL;
    return fault ? VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s", fault) : VISTA_OK;
}

/* VISTA_NONE when memory runs out. */
static uint32_t free_slot(vista_leases *leases, const vista_allocator *allocator)
{
    const size_t count = leases->records.count;
    for (uint32_t slot = 0; slot < count; slot++)
        if (!is_live(leases->records.items[slot]))
            return slot;
    vista_lease_record *lease = vista_allocate_zeroed(allocator, 1, sizeof *lease);
    if (lease && VISTA_RESERVE(allocator, leases->order, count + 1) &&
        VISTA_PUSH(allocator, leases->records, lease))
        return (uint32_t)count;
    vista_release(allocator, lease);
    return VISTA_NONE;
}

/* After those of the same priority, so that a new lease never takes an equal's room. */
static void enqueue(vista_leases *leases, uint32_t slot)
{
    vista_lease_record *const *records = leases->records.items;
    uint64_t *order = leases->order.items;
    size_t at = leases->order.count++;
    for (; at > 0 && records[order[at - 1]]->priority < records[slot]->priority; at--)
        order[at] = order[at - 1];
    order[at] = slot;
}

static void record_call(const vista_leases *leases, const vista_step *step, vista_event_kind kind,
                        uint32_t slot)
{
    const vista_lease_record *lease = leases->records.items[slot];
    const vista_lease_event event = {slot,
                                     lease->generation,
                                     {lease->center.x, lease->center.y, lease->center.z},
                                     lease->radius,
                                     lease->max_error,
                                     lease->seconds,
                                     lease->priority,
                                     lease->filter.only.count};
    if (vista_is_on(step->lod->recorder))
        vista_record(step->lod->recorder, kind, &event, sizeof event);
}

static void record_names(vista_recorder *recorder, const vista_tag_filter *filter,
                         const vista_lease_def *def)
{
    vista_record_items(recorder, filter->only.hashes, filter->only.count * sizeof(uint64_t));
    vista_record_items(recorder, filter->without.hashes, filter->without.count * sizeof(uint64_t));
    vista_record_texts(recorder, def->layers, def->layer_count);
}

vista_status vista_leases_take(vista_leases *leases, const vista_step *step,
                               const vista_lease_def *def, const vista_tag_filter *filter,
                               vista_lease *id, vista_error *error)
{
    vista_lease_def given;
    vista_tag_filter tags;
    VISTA_TRY(vista_check_sized(def, "vista_lease_def", error));
    vista_read_sized(&given, sizeof given, def);
    VISTA_TRY(check_def(step, &given, error));
    VISTA_TRY(read_filter(&given, &tags, error));
    if (leases->order.count >= VISTA_MAX_LEASES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d leases", VISTA_MAX_LEASES);
    const uint32_t slot = free_slot(leases, step->allocator);
    if (slot == VISTA_NONE)
        return VISTA_FAIL_MEMORY(error);
    vista_lease_record *lease = leases->records.items[slot];
    *lease = (vista_lease_record){lease->generation + 1, vista_vec3_load(given.center),
                                  given.radius,          given.max_error,
                                  given.seconds,         NAN,
                                  given.priority,        given.layer_count,
                                  .state.reason = ""};
    if (VISTA_IS_FULL)
        lease->filter = filter ? *filter : tags;
    for (uint32_t i = 0; i < given.layer_count; i++)
        lease->layers[i] = vista_hash_string(given.layers[i]);
    enqueue(leases, slot);
    record_call(leases, step, VISTA_EVENT_LEASE_TAKE, slot);
    if (vista_is_on(step->lod->recorder))
        record_names(step->lod->recorder, &lease->filter, &given);
    if (id)
        *id = (vista_lease){slot, lease->generation};
    return VISTA_OK;
}

vista_status vista_leases_move(vista_leases *leases, const vista_step *step, vista_lease id,
                               const double center[3], vista_error *error)
{
    vista_lease_record *lease = record_of(leases, id, error);
    if (!lease)
        return VISTA_ERROR_NOT_FOUND;
    if (!vista_is_point(center))
        return REFUSE(error, "centre is not finite");
    const vista_vec3 up = vista_shown_grid(step->worlds)->up(lease->center);
    if (vista_length(vista_cross(vista_sub(vista_vec3_load(center), lease->center), up)) > 0)
        lease->refused_bytes = 0;
    lease->center = vista_vec3_load(center);
    record_call(leases, step, VISTA_EVENT_LEASE_MOVE, id.slot);
    return VISTA_OK;
}

static void end_lease(vista_leases *leases, const vista_allocator *allocator, uint32_t slot)
{
    vista_lease_record *lease = leases->records.items[slot];
    VISTA_FREE_ARRAY(allocator, lease->held);
    VISTA_FREE_ARRAY(allocator, lease->now.list);
    VISTA_FREE_ARRAY(allocator, lease->now.masks);
    VISTA_FREE_ARRAY(allocator, lease->spare.list);
    VISTA_FREE_ARRAY(allocator, lease->spare.masks);
    VISTA_FREE_ARRAY(allocator, lease->nodes);
    VISTA_FREE_ARRAY(allocator, lease->entered_nodes);
    VISTA_FREE_ARRAY(allocator, lease->left_nodes);
    VISTA_FREE_ARRAY(allocator, lease->entered);
    VISTA_FREE_ARRAY(allocator, lease->entered_list);
    VISTA_FREE_ARRAY(allocator, lease->left);
    if (VISTA_IS_FULL) {
        VISTA_FREE_ARRAY(allocator, lease->kept.entries);
        VISTA_FREE_ARRAY(allocator, lease->models.has);
        VISTA_FREE_ARRAY(allocator, lease->next_models.has);
        VISTA_FREE_ARRAY(allocator, lease->rim.blocks);
    }
    lease->generation++;
    size_t kept = 0;
    VISTA_EACH (const uint64_t, each, leases->order)
        if (*each != slot)
            leases->order.items[kept++] = *each;
    leases->order.count = kept;
}

vista_status vista_leases_release(vista_leases *leases, const vista_step *step, vista_lease id,
                                  vista_error *error)
{
    if (!record_of(leases, id, error))
        return VISTA_ERROR_NOT_FOUND;
    record_call(leases, step, VISTA_EVENT_LEASE_RELEASE, id.slot);
    end_lease(leases, step->allocator, id.slot);
    return VISTA_OK;
}

const vista_lease_state *vista_leases_read(const vista_leases *leases, vista_lease id)
{
    const vista_lease_record *lease = record_of(leases, id, NULL);
    return lease ? &lease->state : NULL;
}

void vista_leases_free(vista_leases *leases, const vista_allocator *allocator)
{
    for (uint32_t slot = 0; slot < leases->records.count; slot++) {
        end_lease(leases, allocator, slot);
        vista_release(allocator, leases->records.items[slot]);
    }
    VISTA_FREE_ARRAY(allocator, leases->records);
    VISTA_FREE_ARRAY(allocator, leases->order);
}

/* `limit` bounds the bytes of all the requests so far. */
static void request_lease(vista_step *step, vista_lease_record *lease, uint64_t limit)
{
    vista_cache *cache = step->cache;
    const uint64_t before = cache->requested_bytes, room = limit - VISTA_MIN(before, limit);
    if (lease->refused_bytes <= room) {
        vista_lease_request(step, lease);
        const uint64_t bytes = cache->requested_bytes - before;
        lease->refused_bytes = bytes > room ? bytes : 0;
    }
    if (!lease->refused_bytes)
        return;
    vista_cache_retract(cache, (uint32_t)lease->requests.first);
    lease->held.count = 0;
    lease->kept.holds = false;
    snprintf(lease->reason, sizeof lease->reason,
             "it needs at least %" PRIu64 " bytes, and paging.maxBytes leaves %" PRIu64
             " after the coarsest ground and the leases before it",
             lease->refused_bytes, room);
}

static bool has_expired(const vista_step *step, const vista_lease_record *lease)
{
    return step->time.now >= lease->ends_at;
}

static void request_and_hold(vista_leases *leases, vista_step *step)
{
    vista_cache *cache = step->cache;
    const uint64_t cap = cache->limits.max_bytes;
    const uint64_t limit =
        cache->requested_bytes + cap - VISTA_MIN(step->worlds->shown->base_bytes, cap);
    for (size_t at = leases->order.count; at-- > 0;)
        if (leases->records.items[leases->order.items[at]]->state.phase == VISTA_LEASE_EXPIRED)
            end_lease(leases, step->allocator, (uint32_t)leases->order.items[at]);
    VISTA_EACH (const uint64_t, slot, leases->order) {
        vista_lease_record *lease = leases->records.items[*slot];
        if (isnan(lease->ends_at))
            lease->ends_at = lease->seconds > 0 ? step->time.now + lease->seconds : INFINITY;
        if (step->worlds->changed)
            lease->refused_bytes = 0;
        lease->held.count = 0;
        lease->requests.first = cache->requests.count;
        if (!has_expired(step, lease))
            request_lease(step, lease, limit);
        lease->requests.end = cache->requests.count;
    }
}

void vista_leases_request(vista_leases *leases, vista_step *step, vista_stack *stack)
{
    stack->leases.first = step->cache->requests.count;
    if (stack->is_shown)
        request_and_hold(leases, step);
    else
        VISTA_EACH (const uint64_t, slot, leases->order)
            if (!leases->records.items[*slot]->refused_bytes)
                vista_lease_request_ahead(step, stack, leases->records.items[*slot]);
    stack->leases.end = step->cache->requests.count;
}

static void report_phase(const vista_step *step, vista_lease_record *lease, bool whole)
{
    vista_lease_state *state = &lease->state;
    const vista_cache *cache = step->cache;
    const vista_request_span awaited = {lease->first_awaited, lease->requests.end};
    const bool waits = !whole || vista_cache_progress(cache, awaited, 0, SIZE_MAX) < 1;
    state->phase = has_expired(step, lease) ? VISTA_LEASE_EXPIRED
                   : lease->refused_bytes   ? VISTA_LEASE_REFUSED
                   : waits                  ? VISTA_LEASE_LOADING
                   : lease->failed          ? VISTA_LEASE_FAILED
                                            : VISTA_LEASE_READY;
    state->progress = state->phase == VISTA_LEASE_READY || state->phase == VISTA_LEASE_EXPIRED ? 1
                      : state->phase == VISTA_LEASE_REFUSED
                          ? 0
                          : VISTA_MIN(vista_cache_progress(cache, lease->requests, 0, 0), 0.99f);
    state->reason = state->phase == VISTA_LEASE_REFUSED  ? lease->reason
                    : state->phase == VISTA_LEASE_FAILED ? "a blob within it keeps failing to load"
                                                         : "";
}

void vista_leases_report(const vista_leases *leases, vista_step *step)
{
    /* The roots of the terrain are requested with the base level. */
    const bool has_roots =
        leases->order.count &&
        vista_cache_progress(step->cache, step->worlds->shown->base_level, 0, SIZE_MAX) == 1;
    VISTA_EACH (const uint64_t, slot, leases->order)
        vista_lease_prepare_report(step, leases->records.items[*slot]);
    VISTA_EACH (const uint64_t, slot, leases->order) {
        vista_lease_record *lease = leases->records.items[*slot];
        step->out_of_memory |= !vista_lease_report(step, lease);
        report_phase(step, lease, has_roots && !step->out_of_memory);
        VISTA_EACH (const vista_holding, holding, lease->now.list)
            vista_cache_touch(step->cache, vista_handle_entry(holding->handle));
    }
}
