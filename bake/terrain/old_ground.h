/* The terrain tiles of the world that a bake replaces. A world notes each tile's recipe, and what
 * its pages do not keep exactly, so that a tile that is taken over gives the same bytes as a new
 * one. */
#ifndef VISTA_BAKE_TERRAIN_OLD_GROUND_H
#define VISTA_BAKE_TERRAIN_OLD_GROUND_H

#include "bake/reuse/previous.h"
#include "bake/terrain/tile.h"
#include "src/base/index.h"

typedef struct vista_ground_note {
    uint64_t recipe;
    vista_tile_key key;
    uint32_t child_count;
    vista_box box, plan;
    double error;
} vista_ground_note;

typedef VISTA_ARRAY(vista_ground_note) vista_ground_notes;

typedef struct vista_old_ground_tile {
    double origin[3];
    vista_blob_ref blobs[VISTA_MAX_TILE_BLOBS];
    uint32_t blob_count;
    bool is_sound;
} vista_old_ground_tile;

typedef struct vista_old_ground {
    vista_previous *previous;
    vista_ground_notes notes;     /* in the order of their baking */
    vista_old_ground_tile *tiles; /* one for each */
    vista_index by_key;
    bool is_whole;                  /* every tile is sound */
    const vista_terrain_spec *spec; /* of the new terrain */
} vista_old_ground;

/* What is missing or damaged is not found later. */
void vista_old_ground_open(vista_old_ground *old, vista_previous *previous,
                           const vista_terrain_spec *spec);
void vista_old_ground_close(vista_old_ground *old);

/* The note of a sound tile with this key and recipe, or NULL. On any thread. */
const vista_ground_note *vista_old_ground_find(const vista_old_ground *old, vista_tile_key key,
                                               uint64_t recipe);

/* Fills in all of a tile but its children's orders. */
vista_status vista_old_ground_copy(const vista_old_ground *old, const vista_ground_note *note,
                                   vista_baked_tile *tile, vista_error *error);

vista_status vista_ground_notes_write(vista_ground_notes notes, vista_writer *writer,
                                      vista_error *error);

#endif
