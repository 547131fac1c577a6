/* Baked instances, and groups whose model is a world's: deciding their levels, their slots and
 * their fades. */
#ifndef VISTA_INSTANCE_INSTANCES_H
#define VISTA_INSTANCE_INSTANCES_H

#include "src/budget/plan.h"
#include "src/view/slots.h"

/* The slots and fades of a block of groups. */
typedef struct vista_drawn_block {
    vista_slot slots[VISTA_LANES];
    uint32_t first_slot;
    vista_mask mirrored;
    vista_mask stale; /* their groups have moved while there was no view */
    struct vista_block_display {
        uint32_t shown_at;
        vista_display display;
    } * views[VISTA_MAX_VIEWS];
} vista_drawn_block;

typedef struct vista_instances {
    vista_slot_table slots;
    VISTA_ARRAY(vista_drawn_block *) blocks; /* as the LOD service's; NULL where it has no model */
    bool undecided[VISTA_MAX_VIEWS];         /* some wait for that viewer's next decision */
} vista_instances;

void vista_instances_free(vista_instances *instances, const vista_allocator *allocator);

/* Before admission, for each viewer. Requesting returns whether any wait for its next decision. */
void vista_instances_decide(vista_step *step, uint32_t viewer, const vista_viewer_tiles *tiles);
bool vista_instances_request_models(vista_step *step, uint32_t viewer,
                                    const vista_viewer_tiles *tiles);
bool vista_blocks_request_models(vista_step *step, uint32_t viewer);

/* After it. */
void vista_blocks_update_slots(vista_instances *instances, vista_step *step);
void vista_blocks_display(const vista_instances *instances, vista_step *step, uint32_t viewer,
                          vista_planning *planning);
void vista_instances_display(vista_step *step, uint32_t viewer, const vista_viewer_tiles *tiles,
                             vista_planning *planning);

/* VISTA_NONE unless the group is live and has a slot. */
uint32_t vista_instances_slot_of(const vista_instances *instances, const vista_step *step,
                                 vista_group group);

/* Adds those of the first viewer's tiles to the stats. */
void vista_instances_count(const vista_step *step, const vista_viewer_tiles *tiles,
                           vista_lod_stats *stats);
vista_decision vista_cluster_decision(const vista_resolved_rule *resolved,
                                      const vista_cluster_state *state, vista_mask left_out);
vista_wanted vista_wanted_of(const vista_decision *decision);

#endif
