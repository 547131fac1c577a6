/* What entered and left a lease: the difference between what it holds now and held before. */
#include "src/content/instance_tile.h"
#include "src/content/solid.h"
#include "src/query/lease_record.h"

static const vista_instance_tile *instances_of(const vista_entry *entry)
{
    return vista_entry_is(entry, VISTA_NODE_INSTANCES) ? entry->content : NULL;
}

/* It changes whenever what is hidden in the entry does. */
static uint32_t hidden_revision_of(const vista_entry *entry)
{
    if (vista_entry_is(entry, VISTA_NODE_INSTANCES))
        return instances_of(entry)->hidden_revision;
    return entry->node.mesh ? ((const vista_mesh_content *)entry->content)->hidden_hash : 0;
}

static uint64_t signature_of(const vista_lease_record *lease)
{
    uint64_t hash = VISTA_FNV_START;
    VISTA_EACH (vista_entry *const, entry, lease->held) {
        hash = vista_hash_mix(hash, (uint64_t)(*entry)->generation << 32 | (*entry)->node.index);
        hash = vista_hash_mix(hash, hidden_revision_of(*entry));
    }
    return hash;
}

static bool take_stock(vista_step *step, vista_lease_record *lease, vista_holdings *stock)
{
    vista_cache *cache = step->cache;
    const vista_model_set *models = vista_lease_has_filter(lease) ? &lease->models : NULL;
    stock->list.count = stock->masks.count = cache->order.count = 0;
    VISTA_EACH (vista_entry *const, entry, lease->held)
        if (!VISTA_PUSH(step->allocator, cache->order, (*entry)->node.index))
            return false;
    vista_sort(cache->order.items, cache->order.count);
    VISTA_EACH (const uint64_t, index, cache->order) {
        vista_entry *entry = cache->entries.items[*index];
        const vista_instance_tile *tile = instances_of(entry);
        const vista_holding holding = {vista_handle_of(entry), stock->masks.count,
                                       vista_solid_node(step->allocator, entry),
                                       hidden_revision_of(entry)};
        if (!holding.node || !VISTA_PUSH(step->allocator, stock->list, holding) ||
            (tile && !vista_rim_survey(&lease->rim, step, tile, models, &stock->masks)))
            return false;
    }
    return true;
}

/* Either list of masks is NULL if the lease did not or does not hold the tile. */
static bool report_instances(vista_step *step, vista_lease_record *lease,
                             const vista_instance_tile *tile, const vista_mask *was,
                             const vista_mask *is)
{
    bool whole = true;
    for (uint32_t i = 0; whole && i < tile->cluster_count; i++) {
        const vista_mask before = was ? was[i] : 0, now = is ? is[i] : 0;
        /* What the ground has lifted leaves, and enters again at its new height. */
        const vista_mask lifted =
            VISTA_IS_FULL && tile->lifted_at == step->cache->round ? tile->edited[i].lifted : 0;
        VISTA_EACH_BIT (lane, before & (~now | lifted))
            whole &= VISTA_PUSH(step->allocator, lease->left,
                                vista_instance_id(tile, i, (unsigned)lane));
        VISTA_EACH_BIT (lane, now & (~before | lifted))
            whole &= VISTA_PUSH(step->allocator, lease->entered,
                                vista_instance_read(tile, i, (unsigned)lane));
    }
    return whole;
}

static bool report_holding(vista_step *step, vista_lease_record *lease, const vista_holding *was,
                           const vista_holding *is)
{
    const vista_allocator *allocator = step->allocator;
    const vista_entry *entry = vista_handle_entry((is ? is : was)->handle);
    if (!entry)
        return true;
    if (instances_of(entry))
        return report_instances(step, lease, entry->content,
                                was ? lease->now.masks.items + was->first_mask : NULL,
                                is ? lease->spare.masks.items + is->first_mask : NULL);
    if (was && is && was->hidden_revision == is->hidden_revision)
        return true;
    return (!was || VISTA_PUSH(allocator, lease->left_nodes, was->node)) &&
           (!is || VISTA_PUSH(allocator, lease->entered_nodes, is->node));
}

static uint64_t order_at(const vista_holdings *holdings, size_t at)
{
    if (at == holdings->list.count)
        return UINT64_MAX;
    const vista_handle handle = holdings->list.items[at].handle;
    return (uint64_t)handle.entry->node.index << 32 | handle.generation;
}

/* The new stock is taken in `spare`, and becomes `now` only once all of it is reported. */
static bool report_changes(vista_step *step, vista_lease_record *lease)
{
    const vista_holdings old = lease->now, *stock = &lease->spare;
    bool whole = take_stock(step, lease, &lease->spare);
    for (size_t i = 0, j = 0; whole && i + j < old.list.count + stock->list.count;) {
        const uint64_t was = order_at(&old, i), is = order_at(stock, j);
        whole = report_holding(step, lease, was <= is ? &old.list.items[i] : NULL,
                               is <= was ? &stock->list.items[j] : NULL);
        i += was <= is;
        j += is <= was;
    }
    if (!whole || !VISTA_RESERVE(step->allocator, lease->entered_list, lease->entered.count) ||
        !VISTA_RESERVE(step->allocator, lease->nodes, stock->list.count))
        return false;
    lease->now = *stock;
    lease->spare = old;
    return true;
}

static void report_crossing(vista_lease_record *lease, const vista_rim_instance *instance)
{
    const vista_instance_tile *tile = instance->tile;
    const unsigned lane = instance->lane;
    vista_mask *mask = &lease->now.masks.items[instance->mask];
    *mask ^= vista_bit(lane);
    if (*mask >> lane & 1)
        lease->entered.items[lease->entered.count++] =
            vista_instance_read(tile, instance->cluster, lane);
    else
        lease->left.items[lease->left.count++] = vista_instance_id(tile, instance->cluster, lane);
}

/* The stock is changed in place. */
static bool report_rim(vista_step *step, vista_lease_record *lease)
{
    const size_t count = lease->crossings;
    if (!count)
        return true;
    if (!VISTA_RESERVE(step->allocator, lease->entered, count) ||
        !VISTA_RESERVE(step->allocator, lease->entered_list, count) ||
        !VISTA_RESERVE(step->allocator, lease->left, count))
        return false;
    VISTA_EACH (vista_rim_block, block, lease->rim.blocks) {
        VISTA_EACH_BIT (lane, block->crossing)
            report_crossing(lease, &block->instances[lane]);
        block->inside ^= block->crossing;
    }
    return true;
}

static void prefetch_crossings(const vista_lease_record *lease)
{
    VISTA_EACH (const vista_rim_block, block, lease->rim.blocks)
        VISTA_EACH_BIT (lane, block->crossing) {
            const vista_rim_instance *instance = &block->instances[lane];
            vista_prefetch(&instance->tile->slots[instance->index], sizeof(vista_slot));
            vista_prefetch(&instance->tile->clusters[instance->cluster], sizeof(vista_cluster));
            vista_prefetch(&lease->now.masks.items[instance->mask], 1);
        }
}

void vista_lease_prepare_report(const vista_step *step, vista_lease_record *lease)
{
    const uint64_t signature = signature_of(lease);
    const bool has_same_tiles = signature == lease->signature;
    const double moved = vista_length(vista_sub(lease->center, lease->reported_center));
    lease->signature = signature;
    lease->reported_center = lease->center;
    lease->due = VISTA_REPORT_NOTHING;
    if (has_same_tiles && moved == 0)
        return;
    const vista_column column = {lease->center, step->worlds->shown->grid->up(lease->center),
                                 lease->radius};
    if (VISTA_IS_FULL && has_same_tiles && vista_rim_holds_for(&lease->rim, &column)) {
        lease->due = VISTA_REPORT_RIM;
        lease->crossings = vista_rim_find_crossings(&lease->rim, step, &column);
        prefetch_crossings(lease);
    } else {
        lease->due = VISTA_REPORT_ALL;
        vista_rim_begin(&lease->rim, column, lease->now.list.count ? moved : 0);
    }
}

static void clear_changes(vista_lease_record *lease)
{
    lease->entered_nodes.count = lease->left_nodes.count = 0;
    lease->entered.count = lease->left.count = 0;
}

bool vista_lease_report(vista_step *step, vista_lease_record *lease)
{
    clear_changes(lease);
    const bool whole = VISTA_IS_FULL && lease->due == VISTA_REPORT_RIM
                           ? report_rim(step, lease)
                           : lease->due == VISTA_REPORT_NOTHING || report_changes(step, lease);
    if (!whole) {
        lease->signature = 0;
        clear_changes(lease);
    }
    for (size_t i = 0; i < lease->entered.count; i++)
        lease->entered_list.items[i] = &lease->entered.items[i];
    lease->nodes.count = 0;
    VISTA_EACH (const vista_holding, holding, lease->now.list) {
        const vista_entry *entry = vista_handle_entry(holding->handle);
        if (!entry || instances_of(entry))
            continue;
        if (holding->node != &entry->node)
            vista_solid_node(step->allocator, entry); /* for the host's latest `user` */
        lease->nodes.items[lease->nodes.count++] = holding->node;
    }
    lease->state = (vista_lease_state){.node_count = (uint32_t)lease->nodes.count,
                                       .nodes = lease->nodes.items,
                                       .entered_node_count = (uint32_t)lease->entered_nodes.count,
                                       .entered_nodes = lease->entered_nodes.items,
                                       .left_node_count = (uint32_t)lease->left_nodes.count,
                                       .left_nodes = lease->left_nodes.items,
                                       .entered_count = (uint32_t)lease->entered.count,
                                       .entered = lease->entered_list.items,
                                       .left_count = (uint32_t)lease->left.count,
                                       .left = lease->left.items};
    return whole;
}
