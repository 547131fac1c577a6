/* A collider's triangles in memory: as stored, for rays and sweeps, and as floats for a physics
 * engine. No renderer needs them, so the host is not told of the entry. */
#ifndef VISTA_CONTENT_COLLIDER_H
#define VISTA_CONTENT_COLLIDER_H

#include "src/content/content.h"

typedef struct vista_collider_content {
    vista_mesh_content mesh; /* first, since its reference is to a mesh */
    float *vertices;
    uint32_t *indices;
} vista_collider_content;

/* As vista_entry_describe. `ref` is to any mesh. */
void vista_collider_describe(vista_entry *entry, const vista_blob_ref *ref,
                             const vista_numbering *numbering);

#endif
