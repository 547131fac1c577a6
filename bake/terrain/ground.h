/* The baked terrain, for the stages that stand things on it. The finest meshes wait in the scratch
 * file, and are decoded as they are asked for. */
#ifndef VISTA_BAKE_GROUND_H
#define VISTA_BAKE_GROUND_H

#include "bake/geo/rect.h"
#include "bake/geo/spill.h"
#include "store/unpack.h"
#include "store/writer.h"

typedef struct vista_ground_tile {
    vista_tile_draft draft;
    uint32_t first_blob, blob_count, first_child, child_count;
    uint64_t frame_offset, frame_size; /* of a leaf's mesh */
} vista_ground_tile;

/* A zeroed one is a world without terrain. */
typedef struct vista_ground {
    vista_spill *spill;
    VISTA_ARRAY(vista_ground_tile) tiles; /* breadth first */
    VISTA_ARRAY(vista_blob_ref) blobs;
    uint32_t root_count, next_child;
} vista_ground;

void vista_ground_begin(vista_ground *ground, vista_spill *spill, uint32_t root_count);
/* Takes the tiles breadth first, and writes their blobs. */
vista_status vista_ground_add(vista_ground *ground, vista_writer *writer,
                              const vista_tile_draft *draft, const vista_packed *blobs,
                              uint32_t blob_count, uint32_t child_count, vista_error *error);
/* Writes the layer "terrain". */
vista_status vista_ground_finish(const vista_ground *ground, vista_writer *writer,
                                 vista_error *error);
void vista_ground_free(vista_ground *ground);

enum { VISTA_GROUND_BINS = 64 }; /* on a side */

/* One thread's place on the ground: the leaf that it last asked about. Start with `ground` set and
 * the rest zero. Ask for neighbouring points together. */
typedef struct vista_ground_probe {
    const vista_ground *ground;
    const vista_ground_tile *leaf;
    vista_unpacker unpacker;
    VISTA_ARRAY(uint8_t) frame, decoded;
    vista_mesh mesh;
    uint32_t bin_ends[VISTA_GROUND_BINS * VISTA_GROUND_BINS];
    VISTA_ARRAY(uint16_t) binned; /* triangles */
} vista_ground_probe;

typedef struct vista_ground_hit {
    bool found;              /* false off the terrain and in its holes */
    double height, gradient; /* the tangent of the slope */
} vista_ground_hit;

vista_status vista_ground_height(vista_ground_probe *probe, vista_point at, vista_ground_hit *hit,
                                 vista_error *error);
void vista_ground_probe_free(vista_ground_probe *probe);

/* The leaf under a point, or NULL. */
const vista_ground_tile *vista_ground_leaf(const vista_ground *ground, vista_point at);

#endif
