/* Navigation's tiles with no scene, for the baker and the tools. For one thread at a time. */
#ifndef VISTA_STORE_OFFLINE_NAV_READER_H
#define VISTA_STORE_OFFLINE_NAV_READER_H

#include <vistalod/nav.h>

#include "src/base/index.h"
#include "src/nav/grid/survey.h"
#include "store/archive/archive.h"

/* Decodes a blob into memory that vista_bytes_free releases. */
typedef vista_status vista_blob_source(void *from, const vista_blob_ref *ref, vista_bytes *blob,
                                       vista_error *error);

/* Set the first four and zero the rest. It caches recently read blobs. */
typedef struct vista_nav_reader {
    vista_manifest manifest;
    vista_blob_source *read;
    void *from;
    vista_nav_record spec;
    bool is_baked;

    VISTA_ARRAY(vista_parsed *) blobs;
    vista_index index;
    size_t bytes;
    vista_nav_surveyor surveyor;
    vista_bytes manifest_blob;
} vista_nav_reader;

/* Reads the archive's layer, or without one generates as a scene with those options would. Close it
 * whatever the outcome. */
vista_status vista_nav_reader_open(vista_nav_reader *reader, vista_archive *archive,
                                   const vista_nav_options *options, vista_error *error);
void vista_nav_reader_close(vista_nav_reader *reader);

/* Leaves the triangles that bear on a tile in `surveyor.survey`. */
vista_status vista_nav_reader_survey(vista_nav_reader *reader, vista_nav_place tile,
                                     vista_error *error);
/* Free the grid with a NULL allocator. */
vista_status vista_nav_reader_grid(vista_nav_reader *reader, vista_nav_place tile,
                                   vista_nav_grid *grid, vista_error *error);

#endif
