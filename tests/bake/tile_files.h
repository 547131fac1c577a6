/* Making the files of 3D Tiles. JSON is written with ' for ", and all lasts until the end. */
#ifndef VISTA_TESTS_BAKE_TILE_FILES_H
#define VISTA_TESTS_BAKE_TILE_FILES_H

#include "tests/bake/files.h"

#define BYTES_OF(array) ((vista_bytes){(const uint8_t *)(array), sizeof(array)})
#define NO_BYTES ((vista_bytes){0})

vista_bytes json_bytes(const char *text);
vista_bytes join_bytes(vista_bytes first, vista_bytes second);
void save_bytes(const char *name, vista_bytes bytes);

/* Two level triangles at a height of 1 m. The first has the corners x, z = 0, 0 and 0, 2 and 2, 0,
 * and the second lies 10 m along x. Accessor 1 has 0 for the first and 1 for the second. `more`
 * follows in the buffer from byte 96, for the views from 2 on. Each text is further members, after
 * a comma.
 */
typedef struct glb_parts {
    const char *asset, *top, *views, *attributes, *primitive;
    vista_bytes more;
} glb_parts;

vista_bytes make_glb(glb_parts parts);

typedef struct tile_tables {
    const char *features;
    vista_bytes feature_bytes;
    const char *batch;
    vista_bytes batch_bytes;
} tile_tables;

/* `magic` is b3dm or i3dm. The body of an i3dm is a GLB file or a URI. */
vista_bytes make_tile(const char *magic, tile_tables tables, vista_bytes body);
vista_bytes make_composite(const vista_bytes *tiles, uint32_t count);
vista_bytes make_subtree(const char *text, vista_bytes binary);

/* Each has all that its kind can hold. */
vista_bytes sample_b3dm(void);
vista_bytes sample_i3dm(vista_bytes body);
vista_bytes sample_metadata_glb(void);

#endif
