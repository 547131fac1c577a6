/* Cutting a world's instances into blocks. A block is a tile that one job scatters and packs on its
 * own, so a bake holds only a few blocks' scattered instances at a time, and a rebake redoes only
 * the blocks that an edit reaches. */
#ifndef VISTA_BAKE_INSTANCES_BLOCKS_H
#define VISTA_BAKE_INSTANCES_BLOCKS_H

#include "bake/instances/rules.h"

/* Part of an array. */
typedef struct vista_slice {
    size_t first, count;
} vista_slice;

typedef struct vista_instance_block {
    vista_tile_key key;
    vista_slice listed; /* of the stage's `placed` */
    vista_slice ground,
        obstacles; /* of the plan's lists. It has no ground if nothing is scattered */
} vista_instance_block;

typedef VISTA_ARRAY(uint32_t) vista_index_list;

typedef struct vista_block_plan {
    VISTA_ARRAY(vista_instance_block) blocks; /* neighbours mostly follow one another */
    vista_index_list ground, obstacles;       /* leaves and obstacles within each block's reach */
} vista_block_plan;

/* It reorders the stage's `placed`, and adds its objects to the obstacles. Free the plan whatever
 * the outcome. */
vista_status vista_plan_blocks(const vista_stage *stage, const vista_scatter_rules *rules,
                               vista_block_plan *plan, vista_error *error);
void vista_block_plan_free(vista_block_plan *plan);

/* A tile's square, and round it the ground from which a scattered obstacle may reach in. */
vista_rect vista_block_reach(const vista_layout *layout, const vista_scatter_rules *rules,
                             vista_tile_key key);

/* Whether a rule may put anything on one of those leaves of the ground, within `rect`. */
bool vista_rule_reaches(const vista_scatter_rule *rule, const vista_ground *ground,
                        const uint32_t *leaves, size_t leaf_count, vista_rect rect);

/* Of tiles that are listed row by row from the north-west, moves the instances in tile `which` to
 * the front, and returns how many they are. Those of the tiles before it must be gone. */
size_t vista_take_tile(const vista_layout *layout, const vista_tile_key *keys, unsigned key_count,
                       unsigned which, vista_placed *placed, size_t count);

bool vista_tile_can_split(vista_tile_key key);

/* The first place on the lattice that is not below `metres`. */
static inline int64_t vista_lattice_bound(double metres)
{
    return (int64_t)ceil(metres * VISTA_LATTICE);
}

#endif
