/* Writing a world file, from one thread at a time. The same calls in the same order give the same
 * bytes. The target is replaced only by a successful vista_writer_finish. */
#ifndef VISTA_STORE_WRITE_WRITER_H
#define VISTA_STORE_WRITE_WRITER_H

#include "store/write/manifest_draft.h"

typedef struct vista_writer vista_writer;

vista_status vista_writer_begin(const char *path, vista_writer **writer, vista_error *error);

/* For the caller to fill in; the writer keeps its layers, bounds and totals. */
vista_manifest_draft *vista_writer_manifest(vista_writer *writer);

/* Stores a blob, unless it is there already. The caller keeps the frame. */
vista_status vista_writer_put(vista_writer *writer, const vista_packed *blob, vista_error *error);

/* Reads back a blob that was put, as vista_archive_read does. */
vista_status vista_writer_read(vista_writer *writer, const vista_blob_ref *ref, vista_bytes *blob,
                               vista_error *error);

/* Stores the pages of a layer whose blobs have been put. An empty tree adds nothing. */
vista_status vista_writer_add_layer(vista_writer *writer, const char *name, vista_layer_role role,
                                    float range, const vista_tile_tree *tree, vista_error *error);

/* Adds a row to the `tiles` table, for a layer whose pages are put as they are. */
vista_status vista_writer_list_tile(vista_writer *writer, const char *layer,
                                    const vista_tile_draft *tile, bool is_leaf,
                                    const vista_blob_ref *content, vista_error *error);

/* Stores a hash of a layer's inputs, so that a later bake can tell whether to reuse the layer. */
vista_status vista_writer_note_recipe(vista_writer *writer, const char *layer, uint64_t recipe,
                                      vista_error *error);

/* Likewise for a list of them, which the baker lays out as it likes. */
vista_status vista_writer_put_notes(vista_writer *writer, const char *name, vista_bytes notes,
                                    vista_error *error);

/* Both end the writer, whatever the outcome. */
vista_status vista_writer_finish(vista_writer *writer, vista_error *error);
void vista_writer_abandon(vista_writer *writer);

#endif
