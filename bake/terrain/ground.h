/* The baked terrain, for the stages that stand things on it. The finest meshes wait in the scratch
 * file, and are decoded as they are asked for. */
#ifndef VISTA_BAKE_GROUND_H
#define VISTA_BAKE_GROUND_H

#include "bake/geo/spill.h"
#include "bake/grid/grid.h"
#include "bake/terrain/bins.h"
#include "store/world/unpack.h"
#include "store/write/writer.h"

typedef struct vista_ground_tile {
    vista_tile_draft draft;
    vista_box plan; /* its box, or on a globe that on the plane */
    uint32_t first_blob, blob_count, first_child, child_count;
    uint64_t frame_offset, frame_size; /* of a leaf's mesh */
} vista_ground_tile;

/* Start with `grid` and `spill` set and the rest zero, which is a world without terrain. */
typedef struct vista_ground {
    const vista_bake_grid *grid;
    vista_spill *spill;
    VISTA_ARRAY(vista_ground_tile) tiles; /* breadth first, or on a globe by key */
    VISTA_ARRAY(vista_blob_ref) blobs;
    uint32_t root_count, next_child;
    bool keeps_parents; /* their meshes can be entered too */
} vista_ground;

/* Says how many of the tiles to come are roots. */
void vista_ground_begin(vista_ground *ground, uint32_t root_count);
/* Takes the tiles breadth first, or those of a globe in any order, and writes their blobs. */
vista_status vista_ground_add(vista_ground *ground, vista_writer *writer,
                              const vista_tile_draft *draft, const vista_box *plan,
                              const vista_packed *blobs, uint32_t blob_count, uint32_t child_count,
                              vista_error *error);
void vista_ground_free(vista_ground *ground);

enum { VISTA_PROBE_LEAVES = 24 };

typedef struct vista_decoded_leaf {
    const vista_ground_tile *tile;
    VISTA_ARRAY(uint8_t) blob;
    vista_bins bins;
} vista_decoded_leaf;

/* One thread's place on the ground: the leaves that it last asked about. Start with `ground` set
 * and the rest zero. Ask for neighbouring points together. */
typedef struct vista_ground_probe {
    const vista_ground *ground;
    const vista_ground_tile *leaf; /* the last, and its bins */
    vista_bins bins;
    vista_decoded_leaf recent[VISTA_PROBE_LEAVES]; /* the latest first; they own the memory */
    vista_unpacker unpacker;
    VISTA_ARRAY(uint8_t) frame;
} vista_ground_probe;

typedef struct vista_ground_hit {
    bool found;              /* false off the terrain and in its holes */
    double height, gradient; /* the tangent of the slope */
    bool is_sea;             /* a globe's */
} vista_ground_hit;

/* Fills `bins` for a leaf that has a mesh. */
vista_status vista_ground_enter(vista_ground_probe *probe, const vista_ground_tile *leaf,
                                vista_error *error);
vista_status vista_ground_height(vista_ground_probe *probe, vista_point at, vista_ground_hit *hit,
                                 vista_error *error);
void vista_ground_probe_free(vista_ground_probe *probe);

/* Lists where a tile's children are among the tiles, and returns how many they are. */
unsigned vista_ground_children(const vista_ground *ground, const vista_ground_tile *tile,
                               uint32_t children[4]);

/* The leaf that stands for all of the sea. */
extern const vista_ground_tile vista_ground_sea;

/* The leaf under a point, or NULL.  */
const vista_ground_tile *vista_ground_leaf(const vista_ground *ground, vista_point at);

/* The tangent of a slope. */
static inline double vista_gradient(vista_vec3 normal, vista_vec3 up)
{
    return vista_length(vista_cross(normal, up)) / vista_dot(normal, up);
}

static inline bool vista_has_ground(const vista_ground *ground)
{
    return ground->root_count || ground->grid->has_sea;
}

#endif
