/* Replacing the ground that strokes have changed. A tile that is in use stays on show while its
 * successor loads, and other tiles meanwhile load without the new strokes, so no crack opens. */
#include "src/edit/edits.h"

static vista_edit_state *state_of(const vista_entry *entry)
{
    return &vista_asset_of(entry)->edits;
}

/* It has or is getting a mesh, and tiles lead to it. */
static bool is_current(const vista_entry *entry)
{
    return entry->state >= VISTA_ENTRY_LOADING && entry->state <= VISTA_ENTRY_READY &&
           vista_is_ground_mesh(entry) && !state_of(entry)->is_successor &&
           !state_of(entry)->is_retired;
}

/* It was in use in the last round, and not for a stack that has gone since. */
static bool needs_successor(const vista_step *step, const vista_entry *entry)
{
    vista_borders borders;
    return is_current(entry) && state_of(entry)->is_stale &&
           VISTA_MAX(entry->admitted_at, entry->used_at) + 1 >= step->cache->round &&
           vista_borders_of(step->worlds, entry, &borders);
}

static uint64_t successor_key(const vista_edits *edits, const vista_entry *entry)
{
    return vista_versioned_key(state_of(entry)->base_key, edits->ground.version);
}

static void retire(vista_cache *cache, vista_entry *entry)
{
    state_of(entry)->is_retired = true;
    state_of(entry)->is_successor = false;
    if (vista_entry_is_resident(entry))
        vista_cache_evict(cache, entry, VISTA_CAUSE_REPLACED);
}

void vista_ground_edits_restart(vista_edits *edits)
{
    vista_cache *cache = edits->step->cache;
    const uint32_t serial = edits->journal.serial;
    VISTA_EACH (vista_entry *, each, cache->entries) {
        vista_entry *entry = *each;
        vista_edit_state *state = state_of(entry);
        const vista_edit_filter filter = vista_filter_of(entry, 0, serial);
        if (entry->state != VISTA_ENTRY_FREE && state->is_successor)
            retire(cache, entry);
        if (!is_current(entry))
            continue;
        state->is_stale = state->is_edited || vista_journal_may_pass(&edits->journal, &filter);
        state->serial = serial;
    }
    edits->ground = (vista_ground_edits){serial, serial,
                                         edits->ground.version + edits->ground.waits, true, true};
}

/* False when memory runs out. */
static bool check_if_stale(vista_edits *edits, vista_entry *entry)
{
    vista_edit_state *state = state_of(entry);
    const vista_edit_filter newer = vista_filter_of(entry, state->serial, edits->ground.staged);
    vista_order *order = vista_order_take(&edits->orders, edits->step->allocator);
    if (!order)
        return false;
    const bool whole = vista_excerpt_begin(&order->excerpt, &edits->journal, &newer);
    VISTA_EACH (const vista_edit_record, stroke, order->excerpt.edits) {
        state->is_stale |= vista_stroke_changes(stroke, entry);
        if (vista_stroke_error(stroke) < vista_least_shown(state))
            state->omitted = VISTA_MAX(state->omitted, vista_stroke_error(stroke));
    }
    vista_order_give_back(&edits->orders, order);
    state->serial = whole ? edits->ground.staged : state->serial;
    return whole;
}

/* One that does not fit the byte cap never will be. Nor is one that keeps failing waited for, if
 * the tile was not there before it. */
static bool is_waited_for(const vista_cache *cache, const vista_entry *old,
                          const vista_entry *successor)
{
    if (!successor || successor->requested_at + 1 < cache->round)
        return !vista_entry_is_ready(successor);
    return !vista_entry_is_ready(successor) && successor->admitted_at + 1 == cache->round &&
           (vista_entry_has_arrived(old) || !successor->failing);
}

/* Returns whether the successors can take over, and counts the tiles that would change. */
static bool survey(vista_edits *edits, size_t *changing)
{
    const vista_cache *cache = edits->step->cache;
    bool ready = true;
    VISTA_EACH (vista_entry *, each, cache->entries) {
        vista_entry *entry = *each;
        if (!vista_is_ground_mesh(entry) || entry->state == VISTA_ENTRY_FREE)
            continue;
        if (is_current(entry) && state_of(entry)->serial < edits->ground.staged)
            ready &= check_if_stale(edits, entry);
        *changing +=
            state_of(entry)->is_successor || (is_current(entry) && state_of(entry)->is_stale);
        if (needs_successor(edits->step, entry))
            ready &=
                !is_waited_for(cache, entry, vista_cache_find(cache, successor_key(edits, entry)));
    }
    return ready;
}

static void forget_retired(vista_page_content *page)
{
    for (uint32_t i = 0; i < page->page.ref_count; i++) {
        const vista_entry *entry = vista_handle_entry(page->handles[i]);
        if (entry && state_of(entry)->is_retired)
            page->handles[i] = (vista_handle){0};
    }
}

static void take_over(vista_edits *edits)
{
    vista_cache *cache = edits->step->cache;
    VISTA_EACH (vista_entry *, each, cache->entries) {
        vista_entry *entry = *each;
        vista_edit_state *state = state_of(entry);
        const bool retires = is_current(entry) && state->is_stale;
        if (!retires && !(state->is_successor && entry->state != VISTA_ENTRY_FREE))
            continue;
        vista_index_put(edits->step->allocator, &edits->overlay.versions, state->base_key,
                        edits->ground.version);
        edits->snaps |= needs_successor(edits->step, entry) && vista_entry_is_ready(entry) &&
                        !vista_entry_is_ready(vista_cache_find(cache, successor_key(edits, entry)));
        state->is_successor = false;
        if (retires)
            retire(cache, entry);
    }
    VISTA_EACH (vista_entry *, entry, cache->entries)
        if (vista_entry_is_ready(*entry) && (*entry)->ref.kind == VISTA_BLOB_PAGE &&
            !(*entry)->blank && vista_asset_of(*entry)->role == VISTA_ROLE_TERRAIN)
            forget_retired((*entry)->content);
    edits->ground.version++;
}

/* False if it must wait. */
static bool try_to_take_over(vista_edits *edits)
{
    vista_index *versions = &edits->overlay.versions;
    size_t changing = 0;
    if (!survey(edits, &changing) ||
        (changing &&
         !vista_index_reserve(edits->step->allocator, versions, versions->count + changing + 1)))
        return false;
    if (changing)
        take_over(edits);
    edits->ground.shown = edits->ground.staged;
    return true;
}

/* Returns whether any tile needs it. */
static bool ask_for_detail(vista_edits *edits)
{
    bool any = false;
    if (!edits->overlay.lacks_detail)
        return false;
    for (size_t i = 0; i < edits->step->cache->entries.count; i++) {
        const vista_entry *entry = edits->step->cache->entries.items[i];
        if (is_current(entry) && vista_lacks_detail(state_of(entry)))
            any = state_of(entry)->is_stale = true;
    }
    edits->overlay.lacks_detail = false;
    return any;
}

void vista_ground_edits_advance(vista_edits *edits)
{
    vista_ground_edits *ground = &edits->ground;
    const vista_edit_filter newer = {1U << VISTA_STROKES, vista_area_everywhere(), ground->staged,
                                     UINT32_MAX};
    ground->waits = ground->waits && !try_to_take_over(edits);
    ground->is_behind &= ground->waits;
    if (ground->waits || (ground->staged == edits->applied && !edits->overlay.lacks_detail))
        return;
    ground->staged = edits->applied;
    if (ask_for_detail(edits) || vista_journal_may_pass(&edits->journal, &newer))
        ground->waits = !try_to_take_over(edits);
    else
        ground->shown = ground->staged;
}

static vista_entry *successor_of(vista_edits *edits, const vista_entry *old)
{
    vista_cache *cache = edits->step->cache;
    const uint64_t key = successor_key(edits, old);
    vista_entry *entry = vista_cache_find(cache, key);
    if (entry || !(entry = vista_cache_create_like(cache, key, old)))
        return entry;
    *state_of(entry) = (vista_edit_state){state_of(old)->base_key, state_of(old)->borders,
                                          .tolerance = state_of(old)->tolerance,
                                          state_of(old)->unseen, .is_successor = true};
    vista_asset_of(entry)->traced_at = 0;
    return entry;
}

void vista_edits_request(vista_edits *edits)
{
    vista_cache *cache = edits->step->cache;
    for (size_t i = 0; edits->ground.waits && i < cache->entries.count; i++) {
        const vista_entry *old = cache->entries.items[i];
        if (!needs_successor(edits->step, old))
            continue;
        const bool is_root = old->node.kept_because == VISTA_CAUSE_COARSEST_GROUND;
        vista_entry *successor = successor_of(edits, old);
        vista_cache_request(cache,
                            &(vista_request){is_root ? VISTA_RANK_RESERVED : VISTA_RANK_LEASE,
                                             VISTA_CAUSE_EDIT, 1, VISTA_NONE});
        vista_cache_add(cache, successor, vista_load_order(VISTA_LOAD_RESERVED, 0, 0, 1));
        if (successor && old->staged_at == cache->round)
            vista_stage(edits->step->worlds, cache, successor);
    }
}
