#include "tools/inspect/lost_ids.h"

#include "src/base/error.h"
#include "src/base/index.h"
#include "store/archive/inventory.h"

enum { IDS_IN_PASS = 1 << 24 }; /* more take several passes, which bounds the memory */

typedef struct side {
    vista_archive *world;
    VISTA_ARRAY(vista_blob_ref) leaves;
    vista_index hashes;
} side;

typedef struct counting {
    side old, new;
    vista_index ids; /* the old world's of this pass, less those found in the new */
    uint64_t pass, passes;
    uint64_t id_mask;
    bool is_reading_old;
} counting;

static vista_status note_leaf(vista_inventory *inventory, vista_inventory_item *item,
                              vista_error *error)
{
    side *s = inventory->user;
    const bool is_leaf = item->tile && !item->tile->child_count && item->blob_count &&
                         vista_inventory_content_count(item) == item->blob_count;
    if (!is_leaf || inventory->current->role == VISTA_ROLE_TERRAIN ||
        (item->blobs->kind != VISTA_BLOB_INSTANCES && item->blobs->kind != VISTA_BLOB_MESH))
        return VISTA_OK;
    return VISTA_PUSH(NULL, s->leaves, *item->blobs) &&
                   vista_index_put(NULL, &s->hashes, item->blobs->hash, 0)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

/* Returns about how many ids are left. */
static uint64_t drop_shared(side *s, const side *other)
{
    size_t kept = 0;
    uint64_t count = 0;
    VISTA_EACH (const vista_blob_ref, leaf, s->leaves)
        if (vista_index_find(&other->hashes, leaf->hash) == VISTA_NONE) {
            s->leaves.items[kept++] = *leaf;
            count += leaf->count;
        }
    s->leaves.count = kept;
    return count;
}

static bool take_id(counting *c, uint64_t id)
{
    id ^= c->id_mask;
    if (vista_hash_mix(1, id) % c->passes != c->pass)
        return true;
    if (!c->is_reading_old)
        vista_index_remove(&c->ids, id);
    return !c->is_reading_old || vista_index_put(NULL, &c->ids, id, 0);
}

static bool take_instances(counting *c, const vista_instance_blob *b)
{
    const uint64_t *listed = b->ids;
    const int32_t *place = b->places;
    for (uint32_t r = 0; r < b->run_count; r++)
        for (uint32_t i = 0; i < b->runs[r].count; i++, place += 3)
            if (!take_id(c, b->runs[r].flags & VISTA_RUN_LISTS_IDS
                                ? *listed++
                                : vista_derived_id(b->runs[r].id_seed, b->origin[0] + place[0],
                                                   b->origin[2] + place[2])))
                return false;
    return true;
}

static vista_status take_blob(counting *c, vista_blob_kind kind, vista_bytes bytes,
                              vista_error *error)
{
    vista_instance_blob instances = {0};
    vista_mesh_blob mesh = {0};
    VISTA_TRY(kind == VISTA_BLOB_MESH ? vista_parse_mesh(bytes, &mesh, error)
                                      : vista_parse_instances(bytes, &instances, error));
    bool room = take_instances(c, &instances);
    for (uint32_t i = 0; room && i < mesh.feature_count; i++)
        room = take_id(c, mesh.features[i].id);
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status take_leaves(counting *c, const side *s, vista_error *error)
{
    c->is_reading_old = s == &c->old;
    for (size_t i = 0; i < s->leaves.count && (c->is_reading_old || c->ids.count); i++) {
        vista_bytes bytes;
        VISTA_TRY(vista_archive_read(s->world, &s->leaves.items[i], &bytes, error));
        const vista_status status = take_blob(c, s->leaves.items[i].kind, bytes, error);
        vista_bytes_free(&bytes);
        VISTA_TRY(status);
    }
    return VISTA_OK;
}

static vista_status count_in_passes(counting *c, uint64_t *count, vista_error *error)
{
    VISTA_TRY(vista_inventory_take(&(vista_inventory){c->old.world, note_leaf, &c->old}, error));
    VISTA_TRY(vista_inventory_take(&(vista_inventory){c->new.world, note_leaf, &c->new}, error));
    drop_shared(&c->new, &c->old);
    c->passes = drop_shared(&c->old, &c->new) / IDS_IN_PASS + 1;
    for (*count = 0; c->pass < c->passes; c->pass++) {
        vista_index_clear(&c->ids);
        VISTA_TRY(take_leaves(c, &c->old, error));
        VISTA_TRY(take_leaves(c, &c->new, error));
        *count += c->ids.count;
    }
    return VISTA_OK;
}

static void free_side(side *s)
{
    VISTA_FREE_ARRAY(NULL, s->leaves);
    vista_index_free(NULL, &s->hashes);
}

vista_status strike_ids_of(vista_archive *world, uint64_t id_mask, vista_index *ids,
                           vista_error *error)
{
    counting c = {.new = {world}, *ids, .passes = 1, id_mask};
    vista_status status = vista_inventory_take(&(vista_inventory){world, note_leaf, &c.new}, error);
    if (status == VISTA_OK)
        status = take_leaves(&c, &c.new, error);
    *ids = c.ids;
    free_side(&c.new);
    return status;
}

vista_status count_lost_ids(vista_archive *old, vista_archive *new, uint64_t *count,
                            vista_error *error)
{
    counting c = {{old}, {new}};
    const vista_status status = count_in_passes(&c, count, error);
    free_side(&c.old);
    free_side(&c.new);
    vista_index_free(NULL, &c.ids);
    return status;
}
