/* Taking a model over from the world that a bake replaces. The new world has the same bytes. */
#ifndef VISTA_BAKE_MODEL_REUSE_H
#define VISTA_BAKE_MODEL_REUSE_H

#include "bake/model/baked.h"
#include "bake/reuse/previous.h"
#include "bake/world/models.h"

/* What a world notes of one of its models or scenes. Its meshes name its materials by their places
 * in the world's list, so it can be taken over only at the same place. */
typedef struct vista_model_note {
    uint64_t recipe; /* 0: it has no note */
    uint32_t first_material, material_count;
} vista_model_note;

/* A hash of the source's files, its options and the baker's code. Any thread may call it. */
uint64_t vista_model_recipe(const vista_source_model *source);

vista_model_note vista_model_note_read(vista_previous *previous, const char *name);
vista_status vista_model_note_write(vista_writer *writer, const char *name, vista_model_note note,
                                    vista_error *error);

/* The model as it was stored, without geometry. NULL if any of it is damaged or out of place. */
vista_baked_model *vista_model_reuse(const vista_model_table *models, vista_writer *writer,
                                     vista_previous *previous, const char *name,
                                     vista_model_note note);

/* The two steps of vista_model_reuse, for a scene's models, which share a palette. Free the palette
 * whatever the outcome. */
bool vista_palette_reuse(vista_writer *writer, vista_previous *previous, vista_model_note note,
                         vista_palette *palette);
vista_baked_model *vista_meshes_reuse(vista_previous *previous, const char *name,
                                      size_t likely_index);

#endif
