/* The recipe of a tile of scattered instances: which candidates survived, and how high each stands.
 * docs/formats.md describes its tables. */
#ifndef VISTA_DECODE_SCATTER_H
#define VISTA_DECODE_SCATTER_H

#include "src/decode/candidates.h"
#include "src/decode/recipe.h"

enum {
    VISTA_TAG_SCATTER = VISTA_TAG('S', 'C', 'A', 'T'), /* the record, the runs and their rules */
    VISTA_TAG_QUARTERS = VISTA_TAG('Q', 'U', 'A', 'R'),
    VISTA_TAG_NODES = VISTA_TAG('N', 'O', 'D', 'E'),
    VISTA_TAG_RISES = VISTA_TAG('R', 'I', 'S', 'E'),
    VISTA_TAG_LISTED = VISTA_TAG('L', 'I', 'S', 'T')
};

enum { VISTA_MAX_NODE_BITS = 7, VISTA_MAX_STEP_BITS = 10 };

typedef struct vista_scatter_record {
    int64_t origin[3];
    int64_t corner[2]; /* the tile's least x and z, on the lattice of the plane */
    uint32_t size[2];
    uint32_t count, id_count, run_count;
    uint32_t listed_count, listed_id_count; /* the first instances, which are stored one by one */
    uint8_t grid;                           /* a vista_grid_kind */
    uint8_t node_bits;                      /* the height grid has 2^this cells on a side */
    uint8_t node_step_bits;                 /* its heights count 2^this steps of the lattice */
    uint8_t reserved;
} vista_scatter_record;

/* What a scattered run adds to its vista_run_record. */
typedef struct vista_rule_record {
    uint64_t seed;
    float scale[2];
    uint32_t root_count;
    uint16_t levels;
    uint16_t step_bits; /* its heights count 2^this steps of the lattice */
} vista_rule_record;

/* Where a tile lies among the root cells. */
typedef struct vista_scatter_frame {
    int64_t first_root[2];
    uint32_t corner[2]; /* the tile's, from that of the first root cell */
    uint32_t roots_in_row;
    uint64_t shrink[2]; /* from the tile's size to 2^16, times 2^32 */
} vista_scatter_frame;

static inline vista_scatter_frame vista_scatter_frame_of(const vista_scatter_record *record)
{
    vista_scatter_frame frame;
    for (int axis = 0; axis < 2; axis++) {
        frame.first_root[axis] = record->corner[axis] >> VISTA_ROOT_BITS;
        frame.corner[axis] = (uint32_t)record->corner[axis] % (1U << VISTA_ROOT_BITS);
        frame.shrink[axis] = (UINT64_C(1) << 48) / ((uint64_t)record->size[axis] + 1);
    }
    frame.roots_in_row = (record->size[0] >> VISTA_ROOT_BITS) + 2;
    return frame;
}

/* How far across the tile a candidate's x or z lies, from 0 to 65,535. */
static inline uint32_t vista_scatter_share(const vista_scatter_frame *frame, int axis,
                                           uint32_t place)
{
    return (uint16_t)((place - frame->corner[axis]) * frame->shrink[axis] >> 32);
}

/* The height grid at those shares of the tile, on the lattice. */
static inline int32_t vista_nodes_height(const int32_t *nodes, uint32_t bits, uint32_t u,
                                         uint32_t v)
{
    const size_t row = ((size_t)1 << bits) + 1;
    const int32_t *n = nodes + (v << bits >> 16) * row + (u << bits >> 16);
    const int64_t east = (uint16_t)(u << bits), south = (uint16_t)(v << bits);
    const int64_t top = n[0] + (((int64_t)n[1] - n[0]) * east >> 16);
    const int64_t bottom = n[row] + (((int64_t)n[row + 1] - n[row]) * east >> 16);
    return (int32_t)(top + ((bottom - top) * south >> 16));
}

/* What the nodes to its north and west say of the node at `column` and `row`. */
static inline uint32_t vista_predict_node(const int32_t *node, size_t side, size_t column,
                                          size_t row)
{
    const uint32_t west = column ? node[-1] : 0, north = row ? *(node - side) : 0;
    return west + north - (column && row ? *(node - side - 1) : 0);
}

enum { VISTA_INSTANCE_TABLES = 6 };
void vista_plan_instances(const vista_scatter_record *record,
                          vista_table_plan tables[VISTA_INSTANCE_TABLES]);

vista_expander vista_expand_scatter;

#endif
