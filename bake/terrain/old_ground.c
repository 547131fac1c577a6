#include "bake/terrain/old_ground.h"

#include <stdlib.h>
#include <zstd.h>

#define NOTES "terrain tiles"

static uint64_t hash_key(vista_tile_key key)
{
    return vista_hash_bytes(VISTA_FNV_START, &key, sizeof key);
}

vista_status vista_ground_notes_write(vista_ground_notes notes, vista_writer *writer,
                                      vista_error *error)
{
    const size_t size = notes.count * sizeof *notes.items, room = ZSTD_compressBound(size);
    uint8_t *frame = malloc(room);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    size_t length = SIZE_MAX;
    if (frame && context) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
        length = ZSTD_compress2(context, frame, room, notes.items, size);
    }
    const vista_status status =
        ZSTD_isError(length)
            ? VISTA_FAIL_MEMORY(error)
            : vista_writer_put_notes(writer, NOTES, (vista_bytes){frame, length}, error);
    ZSTD_freeCCtx(context);
    free(frame);
    return status;
}

static bool read_notes(vista_old_ground *old)
{
    vista_buffer frame = {0};
    vista_previous_notes(old->previous, NOTES, &frame);
    const unsigned long long count =
        ZSTD_getFrameContentSize(frame.items, frame.count) / sizeof *old->notes.items;
    const bool is_read =
        frame.count && count <= frame.count && VISTA_RESERVE(NULL, old->notes, count) &&
        !ZSTD_isError(ZSTD_decompress(old->notes.items, count * sizeof *old->notes.items,
                                      frame.items, frame.count));
    old->notes.count = is_read ? count : 0;
    vista_buffer_free(&frame);
    return old->notes.count;
}

/* Whether it is a raster that a later stage adds: the far colour, or the weights. A tile is taken
 * over only if the old world had the same rasters. */
static bool is_paint(const vista_terrain_spec *spec, const vista_blob_ref *raster)
{
    return spec->is_painted && (raster->extra < spec->has_far_color ||
                                raster->extra >= spec->has_far_color + spec->rasters.count);
}

static vista_status take_tile(void *user, const vista_tile_record *record,
                              const vista_blob_ref *refs, int depth, bool *descend,
                              vista_error *error)
{
    (void)depth, (void)descend, (void)error;
    const vista_old_ground *old = user;
    const uint32_t index = vista_index_find(&old->by_key, hash_key(vista_tile_key_of(record)));
    if (index == VISTA_NONE)
        return VISTA_OK;
    vista_old_ground_tile *tile = &old->tiles[index];
    *tile = (vista_old_ground_tile){.is_sound = old->notes.items[index].child_count <= 4};
    memcpy(tile->origin, record->origin, sizeof tile->origin);
    for (uint32_t i = 0; i < record->blob_count && refs[i].kind != VISTA_BLOB_PAGE; i++) {
        if (i > 0 && is_paint(old->spec, &refs[i]))
            continue;
        tile->blobs[tile->blob_count++] = refs[i];
        tile->is_sound &= vista_previous_is_sound(old->previous, refs[i].hash);
    }
    return VISTA_OK;
}

void vista_old_ground_open(vista_old_ground *old, vista_previous *previous,
                           const vista_terrain_spec *spec)
{
    *old = (vista_old_ground){previous, .spec = spec};
    bool room = read_notes(old) && (old->tiles = calloc(old->notes.count, sizeof *old->tiles));
    for (uint32_t i = 0; room && i < old->notes.count; i++)
        room = vista_index_put(NULL, &old->by_key, hash_key(old->notes.items[i].key), i);
    old->is_whole = room && vista_previous_walk_layer(previous, "terrain", take_tile, old);
    for (size_t i = 0; old->is_whole && i < old->notes.count; i++)
        old->is_whole = old->tiles[i].is_sound;
}

void vista_old_ground_close(vista_old_ground *old)
{
    VISTA_FREE_ARRAY(NULL, old->notes);
    vista_index_free(NULL, &old->by_key);
    free(old->tiles);
}

const vista_ground_note *vista_old_ground_find(const vista_old_ground *old, vista_tile_key key,
                                               uint64_t recipe)
{
    const uint32_t index = vista_index_find(&old->by_key, hash_key(key));
    return index != VISTA_NONE && old->tiles[index].is_sound &&
                   old->notes.items[index].recipe == recipe
               ? &old->notes.items[index]
               : NULL;
}

vista_status vista_old_ground_copy(const vista_old_ground *old, const vista_ground_note *note,
                                   vista_baked_tile *tile, vista_error *error)
{
    const vista_old_ground_tile *own = &old->tiles[note - old->notes.items];
    tile->draft = (vista_tile_draft){note->key.level, note->key.x, note->key.z, .box = note->box,
                                     .error = (float)note->error};
    memcpy(tile->draft.origin, own->origin, sizeof own->origin);
    tile->plan = note->plan;
    tile->child_count = note->child_count;
    for (tile->blob_count = 0; tile->blob_count < own->blob_count; tile->blob_count++) {
        tile->blobs[tile->blob_count].ref = own->blobs[tile->blob_count];
        VISTA_TRY(vista_previous_copy(old->previous, &tile->blobs[tile->blob_count], error));
    }
    return VISTA_OK;
}
