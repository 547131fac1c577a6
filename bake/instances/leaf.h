/* One tile of instances. */
#ifndef VISTA_BAKE_LEAF_H
#define VISTA_BAKE_LEAF_H

#include "bake/instances/scatter.h"
#include "bake/reuse/tile_notes.h"

enum { VISTA_LEAF_INSTANCES = 8192 };

/* One thread's state. Start with `scatterer` and `seeds` set, and the rest zero. */
typedef struct vista_leaf_packer {
    vista_scatterer scatterer;
    const uint64_t *seeds; /* by set */
    struct vista_leaf_draft *draft;
    vista_unpacker unpacker;
    VISTA_ARRAY(uint8_t) expanded;
} vista_leaf_packer;

/* `tile` comes with its key, and gains the rest of its draft and its content. The order of `placed`
 * does not matter; on a globe they are left wrapped. */
vista_status vista_leaf_pack(vista_leaf_packer *packer, vista_placed *placed, size_t count,
                             const vista_survivor *survivors, size_t survivor_count,
                             vista_made_tile *tile, vista_error *error);

/* Gives a leaf of the last bake its models' present spheres, and the box that follows from them.
 * It reads the old world, so only one thread may call it. */
vista_status vista_leaf_refit(vista_leaf_packer *packer, vista_made_tile *tile, vista_error *error);

void vista_leaf_packer_free(vista_leaf_packer *packer);

static inline vista_run_record vista_start_run(const vista_world_model *model, uint32_t set,
                                               uint64_t id_seed)
{
    const float *c = model->facts->center;
    return (vista_run_record){
        id_seed, 0, model->index, set, 0, {c[0], c[1], c[2]}, model->facts->radius};
}

#endif
