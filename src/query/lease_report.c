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
    uint64_t hash = vista_hash_bytes(VISTA_FNV_START, &lease->center, sizeof lease->center);
    VISTA_EACH (vista_entry *const, entry, lease->held) {
        hash = vista_hash_mix(hash, (uint64_t)(*entry)->generation << 32 | (*entry)->node.index);
        hash = vista_hash_mix(hash, hidden_revision_of(*entry));
    }
    return hash;
}

/* From above, to the nearest point of the sphere. */
static double gap_to(vista_vec3 center, vista_vec3 up, const vista_spheres *spheres, size_t index)
{
    const vista_vec3 away = vista_sub(vista_sphere_center(spheres, index), center);
    return vista_length(vista_cross(away, up)) - spheres->radius[index];
}

static vista_mask lanes_inside(const vista_lease_record *lease, vista_vec3 up,
                               const vista_instance_tile *tile, uint32_t index)
{
    const vista_cluster *cluster = &tile->clusters[index];
    const vista_vec3 center = vista_sub(lease->center, tile->origin);
    const double gap = gap_to(center, up, &tile->cluster_spheres, index);
    if (gap + 2 * tile->cluster_spheres.radius[index] <= lease->radius)
        return vista_first_bits(cluster->count) & ~cluster->hidden;
    vista_mask lanes = 0;
    for (unsigned lane = 0; gap <= lease->radius && lane < cluster->count; lane++)
        lanes |=
            (vista_mask)(gap_to(center, up, &tile->spheres, cluster->first + lane) <= lease->radius)
            << lane;
    return lanes & ~cluster->hidden;
}

static bool take_stock(vista_step *step, const vista_lease_record *lease, vista_holdings *stock)
{
    vista_cache *cache = step->cache;
    const vista_vec3 up = step->worlds->shown->grid->up(lease->center);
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
        if (!holding.node || !VISTA_PUSH(step->allocator, stock->list, holding))
            return false;
        for (uint32_t i = 0; tile && i < tile->cluster_count; i++)
            if (!VISTA_PUSH(step->allocator, stock->masks, lanes_inside(lease, up, tile, i)))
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
    for (size_t i = 0; i < lease->entered.count; i++)
        lease->entered_list.items[i] = &lease->entered.items[i];
    lease->now = *stock;
    lease->spare = old;
    return true;
}

static void clear_changes(vista_lease_record *lease)
{
    lease->entered_nodes.count = lease->left_nodes.count = 0;
    lease->entered.count = lease->left.count = 0;
}

bool vista_lease_report(vista_step *step, vista_lease_record *lease)
{
    const uint64_t signature = signature_of(lease);
    clear_changes(lease);
    const bool whole = signature == lease->signature || report_changes(step, lease);
    if (whole)
        lease->signature = signature;
    else
        clear_changes(lease);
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
