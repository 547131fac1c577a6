#include "bake/reuse/tile_notes.h"

#include <stdlib.h>
#include <xxhash.h>

#include "src/base/error.h"

typedef struct reading {
    vista_tile_notes *notes;
    vista_index noted;
    uint32_t layer;
} reading;

/* Moves the sides out by `steps` of the grid, and rounds them to it. */
static void snap_box(vista_box *box, double steps)
{
    const double step = 1.0 / 8; /* wider than a float's at 500 km up */
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = round(box->min[axis] / step - steps) * step + 0.0; /* never -0 */
        box->max[axis] = round(box->max[axis] / step + steps) * step + 0.0;
    }
}

void vista_round_box(vista_box *box)
{
    snap_box(box, 0.5);
}

static uint64_t hash_tile(const vista_made_tile *tile)
{
    const int32_t key[] = {tile->draft.level, tile->draft.x, tile->draft.z, (int32_t)tile->layer};
    return XXH64(key, sizeof key, tile->content.ref.hash);
}

static vista_status take_old_tile(void *user, const vista_tile_record *record,
                                  const vista_blob_ref *refs, int depth, bool *descend,
                                  vista_error *error)
{
    (void)depth, (void)descend;
    reading *r = user;
    vista_tile_notes *notes = r->notes;
    if (!record->blob_count)
        return VISTA_OK;
    vista_made_tile tile = {vista_previous_draft(record), {*refs}, r->layer};
    const uint64_t hash = hash_tile(&tile);
    if (vista_index_find(&r->noted, hash) == VISTA_NONE ||
        !vista_previous_is_sound(notes->previous, refs->hash))
        return VISTA_OK;
    tile.draft.max_radius = record->max_radius;
    tile.draft.model_mask = record->model_mask;
    snap_box(&tile.draft.box, 0);
    return VISTA_PUSH(NULL, notes->tiles, tile) &&
                   vista_index_put(NULL, &notes->by_tile, hash, (uint32_t)notes->tiles.count - 1)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static bool read_notes(reading *r)
{
    vista_tile_notes *notes = r->notes;
    vista_buffer bytes = {0};
    bool room = vista_previous_notes(notes->previous, notes->name, &bytes);
    for (size_t i = 0; room && i < bytes.count / sizeof(vista_tile_note); i++) {
        vista_tile_note note;
        memcpy(&note, bytes.items + i * sizeof note, sizeof note);
        const bool is_first = !i || notes->old.items[i - 1].recipe != note.recipe;
        room = VISTA_PUSH(NULL, notes->old, note) &&
               vista_index_put(NULL, &r->noted, note.tile, 0) &&
               (!is_first || vista_index_put(NULL, &notes->by_recipe, note.recipe, (uint32_t)i));
    }
    vista_buffer_free(&bytes);
    return room;
}

void vista_tile_notes_open(vista_tile_notes *notes, vista_previous *previous, vista_writer *writer,
                           const char *name, const char *const *layers, uint32_t layer_count)
{
    *notes = (vista_tile_notes){previous, writer, name};
    reading r = {notes};
    if (!read_notes(&r))
        vista_index_clear(&notes->by_recipe);
    for (; r.layer < layer_count && notes->by_recipe.count; r.layer++)
        vista_previous_walk_layer(previous, layers[r.layer], take_old_tile, &r);
    vista_index_free(NULL, &r.noted);
}

bool vista_tile_notes_find(const vista_tile_notes *notes, uint64_t recipe, vista_made_tiles *tiles)
{
    const uint32_t first = vista_index_find(&notes->by_recipe, recipe);
    for (size_t i = first; i < notes->old.count && notes->old.items[i].recipe == recipe; i++) {
        const uint32_t at = vista_index_find(&notes->by_tile, notes->old.items[i].tile);
        if (notes->old.items[i].tile &&
            (at == VISTA_NONE || !VISTA_PUSH(NULL, *tiles, notes->tiles.items[at]))) {
            tiles->count = 0;
            return false;
        }
    }
    return first != VISTA_NONE;
}

vista_status vista_tile_notes_put(vista_tile_notes *notes, uint64_t recipe, vista_made_tiles tiles,
                                  vista_error *error)
{
    if (!tiles.count && !VISTA_PUSH(NULL, notes->fresh, (vista_tile_note){recipe, 0}))
        return VISTA_FAIL_MEMORY(error);
    VISTA_EACH (vista_made_tile, tile, tiles) {
        if (!tile->content.frame)
            VISTA_TRY(vista_previous_copy(notes->previous, &tile->content, error));
        const vista_status status = vista_writer_put(notes->writer, &tile->content, error);
        free(tile->content.frame);
        tile->content.frame = NULL;
        VISTA_TRY(status);
        if (!VISTA_PUSH(NULL, notes->fresh, (vista_tile_note){recipe, hash_tile(tile)}))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

vista_status vista_tile_notes_close(vista_tile_notes *notes, vista_status outcome,
                                    vista_error *error)
{
    const vista_bytes bytes = {(const uint8_t *)notes->fresh.items,
                               notes->fresh.count * sizeof(vista_tile_note)};
    if (outcome == VISTA_OK && bytes.size)
        outcome = vista_writer_put_notes(notes->writer, notes->name, bytes, error);
    VISTA_FREE_ARRAY(NULL, notes->old);
    VISTA_FREE_ARRAY(NULL, notes->fresh);
    VISTA_FREE_ARRAY(NULL, notes->tiles);
    vista_index_free(NULL, &notes->by_recipe);
    vista_index_free(NULL, &notes->by_tile);
    return outcome;
}

void vista_made_tiles_free(vista_made_tiles *tiles)
{
    VISTA_EACH (vista_made_tile, tile, *tiles)
        free(tile->content.frame);
    VISTA_FREE_ARRAY(NULL, *tiles);
}
