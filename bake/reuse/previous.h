/* The world that a bake is about to replace, as a source of work already done. A world notes, by
 * name, the recipe of each such piece of work: a hash of all that went into it. For one thread. */
#ifndef VISTA_BAKE_PREVIOUS_H
#define VISTA_BAKE_PREVIOUS_H

#include "store/archive/archive.h"
#include "store/platform/buffer.h"
#include "store/write/pack.h"
#include "store/write/tile_tree.h"

/* For recipes, on any thread: a hash of the baker's code, and a file's bytes folded into `hash`. */
uint64_t vista_code_hash(void);
uint64_t vista_hash_file(uint64_t hash, const char *path);

/* A zeroed one is empty, and so is one whose file could not be read. */
typedef struct vista_previous {
    vista_archive archive;
    vista_bytes manifest_blob;
    vista_manifest manifest;
    VISTA_ARRAY(uint8_t) payload;
} vista_previous;

void vista_previous_open(vista_previous *previous, const char *path);
void vista_previous_close(vista_previous *previous);

/* False if the world has no note of that name. */
bool vista_previous_recipe(vista_previous *previous, const char *name, uint64_t *recipe);

/* Appends what vista_writer_put_notes stored, if anything. False when memory runs out. */
bool vista_previous_notes(vista_previous *previous, const char *name, vista_buffer *notes);

/* Walk a layer, or one that was made by `recipe`. False if there is none, or the walk failed. */
bool vista_previous_walk_layer(vista_previous *previous, const char *layer,
                               vista_tile_visitor *visit, void *user);
bool vista_previous_walk(vista_previous *previous, const char *layer, uint64_t recipe,
                         vista_tile_visitor *visit, void *user);

/* Whether a blob is there and undamaged. */
bool vista_previous_is_sound(vista_previous *previous, uint64_t hash);

/* Gives `blob` the frame that its ref names. */
vista_status vista_previous_copy(vista_previous *previous, vista_packed *blob, vista_error *error);

/* A stored tile's key, origin, box and error, for storing it again. */
vista_tile_draft vista_previous_draft(const vista_tile_record *record);

#endif
