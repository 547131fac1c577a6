/* A blob of any kind, parsed: for readers that pass blobs around without looking inside. */
#ifndef VISTA_TILES_PARSED_H
#define VISTA_TILES_PARSED_H

#include "src/tiles/blob.h"

typedef struct vista_parsed {
    vista_bytes bytes; /* all of the blob */
    vista_limits needs;
    union {
        vista_page page;
        vista_mesh_blob mesh;
        vista_instance_blob instances;
    };
} vista_parsed;

/* Of other kinds than those three it gives only the bytes. */
vista_status vista_parse_blob(vista_blob_kind kind, vista_bytes blob, vista_parsed *parsed,
                              vista_error *error);

#endif
