#include "bake/terrain/ground.h"

#include <stdlib.h>

const vista_ground_tile vista_ground_sea = {0};

void vista_ground_begin(vista_ground *ground, uint32_t root_count)
{
    ground->root_count = ground->next_child = root_count;
}

vista_status vista_ground_add(vista_ground *ground, vista_writer *writer,
                              const vista_tile_draft *draft, const vista_box *plan,
                              const vista_packed *blobs, uint32_t blob_count, uint32_t child_count,
                              vista_error *error)
{
    vista_ground_tile tile = {
        *draft, *plan, (uint32_t)ground->blobs.count, blob_count, ground->next_child, child_count};
    ground->next_child += child_count;
    for (uint32_t i = 0; i < blob_count; i++) {
        VISTA_TRY(vista_writer_put(writer, &blobs[i], error));
        if (!VISTA_PUSH(NULL, ground->blobs, blobs[i].ref))
            return VISTA_FAIL_MEMORY(error);
    }
    if ((child_count == 0 || ground->keeps_parents) && blob_count > 0) {
        tile.frame_size = blobs->frame_size;
        VISTA_TRY(vista_spill_append(ground->spill, blobs->frame, blobs->frame_size,
                                     &tile.frame_offset, error));
    }
    return VISTA_PUSH(NULL, ground->tiles, tile) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

void vista_ground_free(vista_ground *ground)
{
    VISTA_FREE_ARRAY(NULL, ground->tiles);
    VISTA_FREE_ARRAY(NULL, ground->blobs);
}

const vista_ground_tile *vista_ground_leaf(const vista_ground *ground, vista_point at)
{
    return ground->grid->terrain->leaf_at(ground, at);
}

unsigned vista_ground_children(const vista_ground *ground, const vista_ground_tile *tile,
                               uint32_t children[4])
{
    const vista_bake_grid *grid = ground->grid;
    if (!grid->terrain->find || !tile->child_count) {
        for (uint32_t i = 0; i < tile->child_count; i++)
            children[i] = tile->first_child + i;
        return tile->child_count;
    }
    vista_tile_key keys[4];
    const vista_tile_key own = {tile->draft.level, tile->draft.x, tile->draft.z};
    const unsigned count = vista_tiling_of(grid->kind)->children(own, keys);
    unsigned found = 0;
    for (unsigned i = 0; i < count; i++) {
        const vista_ground_tile *child = grid->terrain->find(ground, keys[i]);
        if (child)
            children[found++] = (uint32_t)(child - ground->tiles.items);
    }
    return found;
}

static vista_status decode_leaf(vista_ground_probe *probe, const vista_ground_tile *leaf,
                                vista_decoded_leaf *out, vista_error *error)
{
    const vista_blob_ref *ref = &probe->ground->blobs.items[leaf->first_blob];
    vista_mesh_blob parsed;
    out->tile = NULL;
    if (!VISTA_RESERVE(NULL, probe->frame, leaf->frame_size) ||
        !VISTA_RESERVE(NULL, out->blob, ref->size))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_spill_read(probe->ground->spill, leaf->frame_offset, probe->frame.items,
                               leaf->frame_size, error));
    VISTA_TRY(vista_unpack(&probe->unpacker, (vista_bytes){probe->frame.items, leaf->frame_size},
                           ref->hash, out->blob.items, ref->size, error));
    VISTA_TRY(vista_parse_mesh((vista_bytes){out->blob.items, ref->size}, &parsed, error));
    if (!vista_bins_fill(&out->bins, &parsed.mesh))
        return VISTA_FAIL_MEMORY(error);
    out->tile = leaf;
    return VISTA_OK;
}

vista_status vista_ground_enter(vista_ground_probe *probe, const vista_ground_tile *leaf,
                                vista_error *error)
{
    size_t at = 0;
    while (at + 1 < VISTA_PROBE_LEAVES && probe->recent[at].tile != leaf)
        at++;
    const vista_decoded_leaf chosen = probe->recent[at];
    memmove(probe->recent + 1, probe->recent, at * sizeof chosen);
    probe->recent[0] = chosen;
    probe->leaf = NULL;
    if (chosen.tile != leaf)
        VISTA_TRY(decode_leaf(probe, leaf, probe->recent, error));
    probe->leaf = leaf;
    probe->bins = probe->recent->bins;
    return VISTA_OK;
}

vista_status vista_ground_height(vista_ground_probe *probe, vista_point at, vista_ground_hit *hit,
                                 vista_error *error)
{
    const vista_ground_tile *leaf = probe->leaf;
    if (!leaf || !vista_rect_holds(vista_rect_grown(vista_rect_under(&leaf->plan), -1e-6), at))
        leaf = vista_ground_leaf(probe->ground, at);
    *hit =
        (vista_ground_hit){.found = leaf == &vista_ground_sea, .is_sea = leaf == &vista_ground_sea};
    if (!leaf || leaf->blob_count == 0)
        return VISTA_OK;
    if (leaf != probe->leaf)
        VISTA_TRY(vista_ground_enter(probe, leaf, error));
    *hit = probe->ground->grid->terrain->hit(probe, at);
    return VISTA_OK;
}

void vista_ground_probe_free(vista_ground_probe *probe)
{
    vista_unpacker_free(&probe->unpacker);
    VISTA_FREE_ARRAY(NULL, probe->frame);
    for (size_t i = 0; i < VISTA_PROBE_LEAVES; i++) {
        VISTA_FREE_ARRAY(NULL, probe->recent[i].blob);
        VISTA_FREE_ARRAY(NULL, probe->recent[i].bins.lists);
    }
}
