/* The stage of an update that brings new edits to what is in memory. */
#include "src/edit/edits.h"

#include "src/content/instance_tile.h"
#include "src/edit/things.h"

/* Unused nodes leave this share of the cap free, for what an edit adds to a tile. One update makes
 * at most so many bytes of additions at once. */
enum { HEADROOM_SHARE = 32, MOST_AT_ONCE = 1 << 20 };

static void make_entry(vista_overlay *overlay, vista_tile tile, vista_entry *entry)
{
    vista_edits *edits = (vista_edits *)overlay;
    vista_additions_make_at_once(&edits->additions, edits->step, &edits->journal, tile, entry);
}

void vista_edits_init(vista_edits *edits, vista_step *step)
{
    edits->overlay.make = make_entry;
    edits->overlay.waiting = (vista_entry){.node.bytes = 1, .state = VISTA_ENTRY_MISSING};
    edits->step = step;
    edits->journal.allocator = step->allocator;
    edits->ground.version = 1;
}

void vista_edits_free(vista_edits *edits)
{
    const vista_allocator *allocator = edits->step->allocator;
    vista_journal_free(&edits->journal);
    vista_orders_free(&edits->orders, allocator);
    vista_additions_free(&edits->additions, allocator);
    vista_index_free(allocator, &edits->overlay.versions);
    VISTA_FREE_ARRAY(allocator, edits->taken);
}

void vista_edits_restart(vista_edits *edits, vista_journal *journal)
{
    vista_journal_free(&edits->journal);
    edits->journal = *journal;
    *journal = (vista_journal){journal->allocator};
    edits->was_replaced = true;
    edits->last_applied = 0;
}

/* A tile of instances, or a mesh of buildings or proxies, that has or is getting its content. */
static bool holds_things(const vista_entry *entry)
{
    return entry->state >= VISTA_ENTRY_LOADING && entry->state <= VISTA_ENTRY_READY &&
           !vista_is_ground_mesh(entry) && vista_filter_of(entry, 0, 0).topics;
}

/* Nothing can be undone in place, so what either journal bears on is loaded again. */
static void restart(vista_edits *edits)
{
    const uint32_t serial = edits->applied = edits->journal.serial;
    VISTA_EACH (vista_entry *, entry, edits->step->cache->entries) {
        vista_edit_state *state = &vista_asset_of(*entry)->edits;
        const vista_edit_filter filter = vista_filter_of(*entry, 0, serial);
        if (!holds_things(*entry))
            continue;
        state->is_stale = state->is_edited || vista_journal_may_pass(&edits->journal, &filter);
        state->serial = serial;
        edits->reloads = edits->lags |= state->is_stale;
    }
    vista_ground_edits_restart(edits);
    edits->additions.meanings.count = 0;
    edits->was_replaced = false;
    edits->restarted_at = edits->step->cache->round;
}

/* Its viewers decide it again, and the host and the leases hear of what has moved. */
static bool announce_lifts(const vista_step *step, vista_entry *entry, vista_slot_table *slots)
{
    vista_instance_tile *tile = entry->content;
    bool any = false, whole = true;
    for (uint32_t i = 0; i < tile->cluster_count; i++) {
        const vista_cluster *cluster = &tile->clusters[i];
        any |= tile->edited[i].lifted != 0;
        if (tile->edited[i].lifted)
            whole &= vista_slots_change(step->allocator, slots,
                                        (vista_slot_range){tile->first_slot + cluster->first,
                                                           cluster->count,
                                                           tile->slots + cluster->first});
    }
    for (uint32_t viewer = 0; any && viewer < VISTA_MAX_VIEWS; viewer++) {
        const vista_entry *memory = vista_pages(step, viewer)
                                        ? vista_instance_memory_entry(step->cache, entry, viewer)
                                        : NULL;
        if (!vista_entry_has_arrived(memory))
            continue;
        vista_instance_stamps *stamps = vista_instance_view_on(tile, memory->content).stamps;
        stamps->viewer_revision--;
        stamps->occluded_in = 0;
    }
    tile->hidden_revision += any;
    tile->lifted_at = step->cache->round;
    return whole;
}

/* False when memory runs out. */
static bool catch_up(vista_edits *edits, const vista_hidden *hidden, vista_slot_table *slots,
                     vista_entry *entry)
{
    const vista_step *step = edits->step;
    vista_edit_state *state = &vista_asset_of(entry)->edits;
    const vista_edit_filter newer = vista_filter_of(entry, state->serial, edits->journal.serial);
    vista_order *order = vista_order_take(&edits->orders, step->allocator);
    if (!order)
        return false;
    bool whole = vista_order_begin(order, step, &edits->journal, entry, &newer);
    const bool changes = order->excerpt.edits.count > 0;
    whole =
        whole && (!changes || (vista_edits_sort(step->allocator, &order->excerpt.edits) &&
                               vista_things_edit(order, step->allocator, entry, entry->content)));
    vista_order_give_back(&edits->orders, order);
    state->serial = edits->journal.serial;
    state->is_edited |= changes;
    if (!whole || !changes || !vista_entry_has_arrived(entry))
        return whole;
    return (!vista_entry_is(entry, VISTA_NODE_INSTANCES) || announce_lifts(step, entry, slots)) &&
           vista_hidden_mark(hidden, step->worlds->shown, entry);
}

static void update_things(vista_edits *edits, const vista_hidden *hidden, vista_slot_table *slots)
{
    vista_step *step = edits->step;
    edits->lags = false;
    for (size_t i = 0; i < step->cache->entries.count; i++) {
        vista_entry *entry = step->cache->entries.items[i];
        const vista_edit_state *state = &vista_asset_of(entry)->edits;
        const bool is_behind =
            state->serial < edits->journal.serial && entry->source != VISTA_EDITS_SOURCE;
        if (!(is_behind || state->is_stale) || !holds_things(entry))
            continue;
        if (entry->state == VISTA_ENTRY_LOADING)
            edits->lags = true;
        else if (state->is_stale || !catch_up(edits, hidden, slots, entry))
            vista_cache_evict(step->cache, entry, VISTA_CAUSE_REPLACED);
    }
}

static void update_additions(vista_edits *edits, uint32_t serial)
{
    vista_additions *additions = &edits->additions;
    const uint32_t revision = additions->revision;
    if (!vista_additions_update(additions, edits->step, &edits->journal, serial)) {
        edits->step->out_of_memory = edits->must_refit = true;
        return;
    }
    VISTA_EACH (vista_entry *, entry, edits->step->cache->entries)
        if (revision != additions->revision && (*entry)->source == VISTA_EDITS_SOURCE)
            edits->lags = vista_asset_of(*entry)->edits.is_stale = true;
}

/* Queries look for ground from above these bounds. */
static void update_bounds(const vista_edits *edits)
{
    const vista_ground_shift shift = vista_journal_shift(&edits->journal, vista_area_everywhere());
    vista_box *bounds = &edits->step->worlds->shown->world.bounds;
    *bounds = edits->step->worlds->shown->baked_bounds;
    bounds->min[1] -= shift.depth;
    bounds->max[1] += shift.rise;
}

/* Of the tree of tiles: what the journal has gained since `serial`, or with 0 all of it. */
static void update_tiles(vista_edits *edits, uint32_t serial)
{
    const vista_edit_filter strokes = {1U << VISTA_STROKES, vista_area_everywhere(), serial,
                                       UINT32_MAX};
    edits->must_refit = false;
    update_additions(edits, serial);
    update_bounds(edits);
    if (serial && !vista_journal_may_pass(&edits->journal, &strokes))
        return;
    VISTA_EACH (vista_entry *, entry, edits->step->cache->entries)
        if (!(*entry)->is_node && vista_entry_is_ready(*entry))
            vista_edits_fit_page(edits, *entry, serial);
}

/* A tile that was evicted is forgotten as the next round begins, and only then requested again. */
static bool awaits_things(const vista_cache *cache, uint32_t restarted_at)
{
    if (cache->round < restarted_at + 2)
        return true;
    VISTA_EACH (vista_entry *const, entry, cache->entries)
        if ((*entry)->admitted_at + 1 == cache->round && !vista_entry_is_ready(*entry) &&
            !(*entry)->was_failing && vista_filter_of(*entry, 0, 0).topics)
            return true;
    return false;
}

static void lie_over(vista_edits *edits, vista_stack *stack)
{
    for (uint32_t i = 0; stack && i < stack->world.layer_count; i++)
        stack->layers[i].overlay = &edits->overlay;
}

static bool activate(vista_edits *edits)
{
    const vista_worlds *worlds = edits->step->worlds;
    edits->is_active |= worlds->shown && (edits->journal.serial || edits->was_replaced ||
                                          worlds->shown->mount_count > 1 ||
                                          vista_latest_stack(worlds)->mount_count > 1);
    return edits->is_active;
}

void vista_edits_begin(vista_edits *edits, const vista_hidden *hidden, vista_slot_table *slots)
{
    vista_step *step = edits->step;
    vista_additions *additions = &edits->additions;
    if (!activate(edits))
        return;
    /* Before the first update, a trace cannot tell whether edits were made or loaded. */
    const bool restarts = edits->was_replaced || !step->lod->tick;
    if (vista_edits_are_settled(edits))
        vista_journal_shed(&edits->journal);
    edits->reloads =
        edits->reloads && (edits->lags || awaits_things(step->cache, edits->restarted_at));
    if (restarts)
        restart(edits);
    edits->must_refit |= restarts || step->worlds->changed;
    edits->snaps = false;
    if (step->worlds->changed)
        additions->layer = NULL;
    else if (additions->layer)
        additions->layer->snaps = false;
    additions->fresh_after = edits->applied;
    additions->room = MOST_AT_ONCE;
    additions->maker.made = 0;
    step->cache->headroom = edits->journal.serial || step->worlds->shown->mount_count > 1
                                ? step->cache->limits.max_bytes / HEADROOM_SHARE
                                : 0;
    if (edits->must_refit || edits->applied < edits->journal.serial)
        update_tiles(edits, edits->must_refit ? 0 : edits->applied);
    if (edits->lags || edits->applied < edits->journal.serial)
        update_things(edits, hidden, slots);
    edits->applied = edits->journal.serial;
    vista_ground_edits_advance(edits);
    lie_over(edits, step->worlds->shown);
    lie_over(edits, step->worlds->next);
    VISTA_FREE_ARRAY(step->allocator, edits->taken);
}
