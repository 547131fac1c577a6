/* Builds one view's draw list. Instances are gathered as masks, and written out as slots only for
 * the batches that changed. */
#ifndef VISTA_VIEW_LISTER_H
#define VISTA_VIEW_LISTER_H

#include <vistalod/draw.h>

#include "src/base/sort.h"
#include "src/base/vector.h"
#include "src/view/kernels.h"

enum { VISTA_MAX_SLICES = 32 };

/* Up to 64 instances that go into one batch with one weight. */
typedef struct vista_masked_range {
    vista_mask lanes;
    const vista_node *node;
    uint32_t first_slot, key;
    float weight;
    uint32_t place; /* in its batch */
} vista_masked_range;

/* What one task gathers for a list. */
typedef struct vista_gathering {
    const vista_allocator *allocator;
    VISTA_ARRAY(vista_tile_draw) tiles, occluded;
    VISTA_ARRAY(const vista_node *) rasters;
    VISTA_ARRAY(vista_masked_range) ranges;
    uint64_t instances_removed[VISTA_CULL_STAGES];
    uint32_t tiles_removed[VISTA_CULL_STAGES];
    bool coarse, out_of_memory;
} vista_gathering;

typedef struct vista_batch_record {
    vista_batch batch;
    uint64_t signature, last_signature; /* of its ranges */
    uint32_t listed_at;                 /* the last build that it was in */
    uint32_t offset;                    /* in `slots` */
    bool intact;                        /* its slots are where the last build left them */
} vista_batch_record;

typedef struct vista_lister {
    const vista_allocator *allocator;
    const vista_view_kernels *kernels;
    vista_draw_list list;
    uint32_t build, slice_count;
    bool out_of_memory;

    vista_gathering slices[VISTA_MAX_SLICES];
    VISTA_ARRAY(const vista_tile_draw *) tile_list, occluded_list;
    VISTA_ARRAY(vista_batch_record) records; /* by key */
    vista_keys keys;                         /* of this build's batches */
    VISTA_ARRAY(const vista_batch *) batch_list;
    VISTA_ARRAY(uint32_t) slots;
    VISTA_ARRAY(float) weights;
} vista_lister;

void vista_lister_free(vista_lister *lister);

/* A build: begin, fill each slice, and end. Slices may be filled at the same time. Every node's
 * index is below `node_capacity`. */
void vista_lister_begin(vista_lister *lister, vista_vec3 eye, size_t node_capacity,
                        uint32_t slice_count);
void vista_lister_end(vista_lister *lister);
/* In place of those, for an update in which the view draws nothing. */
void vista_lister_skip(vista_lister *lister);

/* The parts of a tile that may be in the list have moved. */
void vista_lister_follow_parts(vista_lister *lister, const vista_node *node);

enum { VISTA_KEY_MIRRORED = 1, VISTA_KEY_FADING = 2, VISTA_KEYS_PER_NODE = 4 };

void vista_gather_tile(vista_gathering *out, const vista_tile_draw *tile, bool is_occluded);

static inline void vista_gather_range(vista_gathering *out, const vista_node *node, bool mirrored,
                                      uint32_t first_slot, vista_mask lanes, float weight)
{
    const uint32_t key =
        node->index * VISTA_KEYS_PER_NODE + mirrored + (weight != 1) * VISTA_KEY_FADING;
    if (lanes && weight != 0 &&
        !VISTA_PUSH(out->allocator, out->ranges,
                    (vista_masked_range){lanes, node, first_slot, key, weight}))
        out->out_of_memory = true;
}

/* The cell that holds a coordinate, as a slot stores it, and the coordinate of its corner. */
static inline int16_t vista_cell_of(double coordinate, double *corner)
{
    double cell = floor(coordinate / VISTA_CELL_SIZE);
    *corner = cell * VISTA_CELL_SIZE;
    return (int16_t)(uint16_t)(int64_t)cell;
}

/* Where a slot lies from the corner of a cell. */
static inline vista_vec3 vista_slot_offset(const vista_slot *slot, const int16_t cell[3])
{
    double offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] =
            (int16_t)(slot->cell[axis] - cell[axis]) * (double)VISTA_CELL_SIZE + slot->offset[axis];
    return vista_vec3_load(offset);
}

/* The slot's rotation as a unit quaternion. */
static inline void vista_slot_rotation(const vista_slot *slot, double q[4])
{
    const int16_t *r = slot->rotation;
    double square =
        (double)r[0] * r[0] + (double)r[1] * r[1] + (double)r[2] * r[2] + (double)r[3] * r[3];
    double inverse = square > 0 ? 1 / sqrt(square) : 0;
    for (int i = 0; i < 4; i++)
        q[i] = r[i] * inverse;
}

#endif
