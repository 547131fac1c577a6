#include "src/world/hidden.h"

#include <vistalod/query.h>

#include "src/content/content.h"
#include "src/content/instance_tile.h"
#include "src/world/add_on.h"
#include "src/world/borders.h"

static bool has_id(const vista_hidden *hidden, uint64_t id)
{
    return vista_index_find(&hidden->ids, id) != VISTA_NONE;
}

bool vista_hidden_has_set(const vista_hidden *hidden, const char *set)
{
    return set && hidden->sets.count &&
           vista_index_find(&hidden->sets, vista_hash_string(set)) != VISTA_NONE;
}

/* Whose things are being marked. */
typedef struct owner {
    const vista_stack *stack;
    uint32_t slot;
} owner;

static bool hides_id(const vista_hidden *hidden, owner of, uint64_t id)
{
    return has_id(hidden, id) || (VISTA_IS_FULL && vista_add_ons_hide_id(of.stack, of.slot, id));
}

static bool hides_set(const vista_hidden *hidden, owner of, uint32_t set)
{
    const vista_world *world = &of.stack->world;
    return (set < world->set_count && vista_hidden_has_set(hidden, world->sets[set])) ||
           (VISTA_IS_FULL && vista_add_ons_hide_set(of.stack, of.slot, set));
}

/* In memory, a feature's reserved field says that an edit has removed it. */
static bool is_hidden(const vista_hidden *hidden, owner of, const vista_feature *feature)
{
    return (VISTA_IS_FULL && feature->reserved) || hides_id(hidden, of, feature->id) ||
           hides_set(hidden, of, feature->set);
}

bool vista_hidden_has(const vista_hidden *hidden, const vista_stack *stack, uint32_t slot,
                      uint64_t id, uint32_t set)
{
    return is_hidden(hidden, (owner){stack, slot}, &(vista_feature){id, .set = set});
}

bool vista_hidden_has_any(const vista_hidden *hidden, const vista_stack *stack)
{
    return hidden->list.count || hidden->sets.count || vista_add_ons_hide_any(stack);
}

static void forget_id(vista_hidden *hidden, uint64_t id)
{
    const uint32_t place = vista_index_find(&hidden->ids, id);
    hidden->list.items[place] = hidden->list.items[--hidden->list.count];
    vista_index_put(hidden->allocator, &hidden->ids, hidden->list.items[place], place);
    vista_index_remove(&hidden->ids, id);
}

vista_status vista_hidden_put_ids(vista_hidden *hidden, const uint64_t *ids, size_t count,
                                  bool hide, vista_error *error)
{
    const size_t most = hidden->list.count + (hide ? count : 0);
    if (count && !ids)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the ids are NULL");
    if (count > VISTA_MAX_HIDDEN || most > VISTA_MAX_HIDDEN)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d hidden ids", VISTA_MAX_HIDDEN);
    if (!VISTA_RESERVE(hidden->allocator, hidden->changed, hidden->changed.count + count) ||
        !VISTA_RESERVE(hidden->allocator, hidden->list, most) ||
        !vista_index_reserve(hidden->allocator, &hidden->ids, most + 1))
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        if (has_id(hidden, ids[i]) == hide)
            continue;
        hidden->changed.items[hidden->changed.count++] = ids[i];
        if (hide) {
            vista_index_put(hidden->allocator, &hidden->ids, ids[i], (uint32_t)hidden->list.count);
            hidden->list.items[hidden->list.count++] = ids[i];
        } else {
            forget_id(hidden, ids[i]);
        }
    }
    return VISTA_OK;
}

static bool has_set(const vista_stack *stack, const char *set)
{
    for (uint32_t i = 0; stack && i < stack->world.set_count; i++)
        if (!strcmp(stack->world.sets[i], set))
            return true;
    return false;
}

vista_status vista_hidden_check_set(const vista_hidden *hidden, const vista_worlds *worlds,
                                    const char *set, vista_error *error)
{
    if (!set || (!vista_hidden_has_set(hidden, set) && !has_set(worlds->shown, set) &&
                 !has_set(worlds->next, set)))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the world has no set \"%.100s\"",
                          set ? set : "");
    return VISTA_OK;
}

vista_status vista_hidden_put_set(vista_hidden *hidden, const char *set, bool hide,
                                  vista_error *error)
{
    const bool was_hidden = vista_hidden_has_set(hidden, set);
    if (!hide)
        vista_index_remove(&hidden->sets, vista_hash_string(set));
    else if (!vista_index_put(hidden->allocator, &hidden->sets, vista_hash_string(set), 0))
        return VISTA_FAIL_MEMORY(error);
    hidden->sets_changed |= hide != was_hidden;
    return VISTA_OK;
}

void vista_hidden_free(vista_hidden *hidden)
{
    vista_index_free(hidden->allocator, &hidden->ids);
    vista_index_free(hidden->allocator, &hidden->sets);
    VISTA_FREE_ARRAY(hidden->allocator, hidden->list);
    VISTA_FREE_ARRAY(hidden->allocator, hidden->changed);
}

static bool may_hold_any(const vista_instance_tile *tile, const vista_keys *ids)
{
    VISTA_EACH (const uint64_t, id, *ids)
        if (vista_instance_tile_may_hold(tile, *id))
            return true;
    return false;
}

/* The instances that went with the ground that they lay on. */
static vista_mask lanes_without_ground(owner of, const vista_instance_tile *tile, uint32_t index)
{
    const vista_run *run = &tile->runs[tile->clusters[index].run];
    vista_mask lanes = 0;
    if (!vista_ground_is_replaced(of.stack, of.slot, vista_cluster_area(tile, index)) ||
        run->model >= of.stack->world.model_count ||
        !vista_lies_loose(of.stack->world.models[run->model]->category, run->ids != NULL))
        return 0;
    for (unsigned lane = 0; lane < tile->clusters[index].count; lane++) {
        const vista_vec3 foot = vista_instance_position(tile, index, lane);
        lanes |= (vista_mask)vista_ground_is_replaced(of.stack, of.slot,
                                                      vista_area_about(foot.x, foot.z, 0))
                 << lane;
    }
    return lanes;
}

static void mark_instances(const vista_hidden *hidden, owner of, vista_instance_tile *tile)
{
    const bool by_id = may_hold_any(tile, &hidden->list) ||
                       (VISTA_IS_FULL && vista_add_ons_hide_ids(of.stack, of.slot));
    for (uint32_t i = 0; i < tile->cluster_count; i++) {
        vista_cluster *cluster = &tile->clusters[i];
        const bool whole = hides_set(hidden, of, tile->runs[cluster->run].set);
        vista_mask lanes = whole ? vista_first_bits(cluster->count) : 0;
        for (unsigned lane = 0; by_id && !whole && lane < cluster->count; lane++)
            lanes |= (vista_mask)hides_id(hidden, of, vista_instance_id(tile, i, lane)) << lane;
        if (VISTA_IS_FULL)
            lanes |= tile->edited[i].removed | tile->edited[i].in_hole;
        if (VISTA_IS_FULL && of.stack->mount_count > 1)
            lanes |= lanes_without_ground(of, tile, i);
        tile->hidden_revision += lanes != cluster->hidden;
        cluster->hidden = lanes;
    }
}

static bool show_stretch(const vista_hidden *hidden, vista_mesh_content *mesh, vista_part part,
                         uint32_t first, uint32_t end)
{
    part.first_index = first;
    part.index_count = end - first;
    return first >= end || VISTA_PUSH(hidden->allocator, mesh->shown_parts, part);
}

/* Cuts the hidden features out of the mesh's parts. */
static bool mark_features(const vista_hidden *hidden, owner of, vista_mesh_content *mesh)
{
    const vista_mesh_blob *blob = &mesh->blob;
    uint32_t hash = 0;
    bool whole = true;
    for (uint32_t i = 0; i < blob->feature_count; i++)
        if (is_hidden(hidden, of, &blob->features[i]))
            hash = (uint32_t)vista_hash_mix((uint64_t)hash << 32, i) | 1;
    mesh->shown_parts.count = 0;
    for (uint32_t i = 0, next = 0; hash && whole && i < blob->mesh.part_count; i++) {
        const vista_part part = blob->mesh.parts[i];
        uint32_t first = part.first_index, end = first + part.index_count;
        for (; next < blob->feature_count && blob->features[next].first_index < end; next++) {
            const vista_feature *feature = &blob->features[next];
            if (!is_hidden(hidden, of, feature))
                continue;
            whole &= show_stretch(hidden, mesh, part, first, feature->first_index);
            first = VISTA_MAX(first, feature->first_index + feature->index_count);
        }
        whole &= show_stretch(hidden, mesh, part, first, end);
    }
    mesh->hidden_hash = whole ? hash : 0;
    return whole;
}

bool vista_hidden_mark(const vista_hidden *hidden, const vista_stack *stack, vista_entry *entry)
{
    const owner of = {stack, entry->source};
    if (entry->is_tile && vista_entry_is(entry, VISTA_NODE_INSTANCES))
        mark_instances(hidden, of, entry->content);
    return !entry->is_tile || !vista_entry_is(entry, VISTA_NODE_MESH) ||
           mark_features(hidden, of, entry->content);
}

bool vista_hidden_apply(vista_hidden *hidden, const vista_worlds *worlds, vista_cache *cache)
{
    const bool everywhere = hidden->sets_changed || worlds->changed; /* which numbers sets anew */
    bool done = true;
    if (!hidden->changed.count && !everywhere)
        return true;
    VISTA_EACH (vista_entry *, each, cache->entries) {
        vista_entry *entry = *each;
        if (vista_entry_has_arrived(entry) &&
            (everywhere || !vista_entry_is(entry, VISTA_NODE_INSTANCES) ||
             may_hold_any(entry->content, &hidden->changed)))
            done &= vista_hidden_mark(hidden, worlds->shown, entry);
    }
    hidden->changed.count = 0;
    hidden->sets_changed = !done; /* so that the next update goes over everything again */
    return done;
}
