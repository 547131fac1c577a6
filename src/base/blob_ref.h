/* How pages and the manifest name a blob. This layout is part of the file format. */
#ifndef VISTA_BASE_BLOB_REF_H
#define VISTA_BASE_BLOB_REF_H

#include <stdint.h>

typedef enum vista_blob_kind {
    VISTA_BLOB_PAGE,
    VISTA_BLOB_MESH,
    VISTA_BLOB_TEXTURE,
    VISTA_BLOB_INSTANCES,
    VISTA_BLOB_DATA,
    VISTA_BLOB_MANIFEST
} vista_blob_kind;

/* Names a blob and says what it will cost. A size of 0 means no blob. */
typedef struct vista_blob_ref {
    uint64_t hash;  /* XXH64 of what the zstd frame holds */
    uint32_t size;  /* decoded bytes */
    uint32_t kind;  /* vista_blob_kind */
    uint32_t count; /* tiles of a page, triangles of a mesh (skirts aside), instances, or width */
    /* Instances: their runs. A tile's texture: its index among the rasters. A DDS or KTX2 file: see
     * src/texture/shape.h. */
    uint32_t extra;
} vista_blob_ref;

#endif
