/* Taking single tiles over from the world that a bake replaces. A builder cuts its work into
 * pieces, and notes for each its recipe and the tiles that came of it. The next bake copies the
 * tiles of every piece whose recipe it finds among those notes. */
#ifndef VISTA_BAKE_TILE_NOTES_H
#define VISTA_BAKE_TILE_NOTES_H

#include "bake/reuse/previous.h"
#include "src/base/index.h"
#include "store/write/writer.h"

typedef struct vista_made_tile {
    vista_tile_draft draft; /* its box must have been through vista_round_box */
    vista_packed content;   /* one that is copied has no frame yet */
    uint32_t layer;         /* among those that the notes were opened for */
} vista_made_tile;

typedef VISTA_ARRAY(vista_made_tile) vista_made_tiles;

typedef struct vista_tile_note {
    uint64_t recipe;
    uint64_t tile; /* a hash of its key and content; 0 if the piece gave none */
} vista_tile_note;

typedef struct vista_tile_notes {
    vista_previous *previous;
    vista_writer *writer;
    const char *name;
    VISTA_ARRAY(vista_tile_note) old, fresh;
    vista_index by_recipe, by_tile; /* a piece's first old note; a place in `tiles` */
    vista_made_tiles tiles;         /* the old ones that are noted and sound */
} vista_tile_notes;

/* Reads the old notes of `name`, whose tiles lie in `layers`. What is missing or damaged is not
 * found later. Close the notes whatever happens. */
void vista_tile_notes_open(vista_tile_notes *notes, vista_previous *previous, vista_writer *writer,
                           const char *name, const char *const *layers, uint32_t layer_count);

/* Fills an empty list with the old tiles of a piece. False if it must be made. On any thread. */
bool vista_tile_notes_find(const vista_tile_notes *notes, uint64_t recipe, vista_made_tiles *tiles);

/* Stores and notes the tiles of a piece, whether made or found, and frees their frames. */
vista_status vista_tile_notes_put(vista_tile_notes *notes, uint64_t recipe, vista_made_tiles tiles,
                                  vista_error *error);

/* Stores the new notes if `outcome` is a success, and frees everything. */
vista_status vista_tile_notes_close(vista_tile_notes *notes, vista_status outcome,
                                    vista_error *error);

void vista_made_tiles_free(vista_made_tiles *tiles);

/* Moves a box's sides out to a grid, so that it can be found again exactly from a world's pages. */
void vista_round_box(vista_box *box);

#endif
