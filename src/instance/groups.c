/* Groups whose model is a world's: their slots, their requests and their fades. */
#include "src/instance/instances.h"
#include "src/model/blocks.h"
#include "src/model/chains.h"

static vista_drawn_block *drawn_block_of(vista_instances *instances,
                                         const vista_allocator *allocator, size_t block)
{
    while (instances->blocks.count <= block)
        if (!VISTA_PUSH(allocator, instances->blocks, NULL))
            return NULL;
    if (instances->blocks.items[block])
        return instances->blocks.items[block];
    vista_drawn_block *drawn = vista_allocate_zeroed(allocator, 1, sizeof *drawn);
    if (drawn && vista_slots_take(allocator, &instances->slots, drawn->slots, VISTA_LANES,
                                  &drawn->first_slot))
        return instances->blocks.items[block] = drawn;
    vista_release(allocator, drawn);
    return NULL;
}

static void write_slot(vista_drawn_block *drawn, const vista_group_block *block, unsigned lane)
{
    const vista_pose pose =
        block->poses ? block->poses[lane] : (vista_pose){{0, 0, 0, 1}, {1, 1, 1}};
    const double center[3] = {block->x[lane], block->y[lane], block->z[lane]};
    vista_slot *slot = &drawn->slots[lane];
    for (int axis = 0; axis < 3; axis++) {
        double position = center[axis] - pose.center[axis], corner;
        slot->cell[axis] = vista_cell_of(position, &corner);
        slot->offset[axis] = (float)(position - corner);
        slot->scale[axis] = pose.scale[axis];
    }
    for (int i = 0; i < 4; i++)
        slot->rotation[i] = (int16_t)lrintf(pose.rotation[i] * INT16_MAX);
    bool mirrored = pose.scale[0] * pose.scale[1] * pose.scale[2] < 0;
    drawn->mirrored = (drawn->mirrored & ~vista_bit(lane)) | (vista_mask)mirrored << lane;
}

static bool update_slots(vista_instances *instances, const vista_allocator *allocator,
                         vista_drawn_block *drawn, vista_group_block *block, bool has_views)
{
    const vista_mask changed =
        (block->moved | block->added | (VISTA_IS_FULL ? drawn->stale : 0)) & block->live;
    if (VISTA_IS_FULL && !has_views && !(block->added & block->live)) {
        drawn->stale = changed;
        block->moved = 0;
        return true;
    }
    if (!changed)
        return true;
    unsigned first = vista_lowest_bit(changed), last = first;
    VISTA_EACH_BIT (lane, changed)
        write_slot(drawn, block, last = (unsigned)lane);
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (drawn->views[viewer])
            vista_display_clear(&drawn->views[viewer]->display, block->added);
    vista_slot_range range = {drawn->first_slot + first, last - first + 1, drawn->slots + first};
    if (!vista_slots_change(allocator, &instances->slots, range))
        return false;
    block->moved = block->added = drawn->stale = 0;
    return true;
}

void vista_blocks_update_slots(vista_instances *instances, vista_step *step)
{
    /* A server draws nothing, so the slots of what only moves can wait for a view. */
    bool has_views = !VISTA_IS_FULL;
    for (uint32_t viewer = 0; VISTA_IS_FULL && viewer < VISTA_MAX_VIEWS; viewer++)
        has_views |= vista_pages(step, viewer);
    for (size_t block = 0; block < step->lod->blocks.count; block++) {
        if (!vista_block_model(step, block))
            continue;
        vista_drawn_block *drawn = drawn_block_of(instances, step->allocator, block);
        step->out_of_memory |= !drawn || !update_slots(instances, step->allocator, drawn,
                                                       step->lod->blocks.items[block], has_views);
    }
}

uint32_t vista_instances_slot_of(const vista_instances *instances, const vista_step *step,
                                 vista_group group)
{
    const size_t block = group.slot / VISTA_LANES;
    if (!vista_block_of(step->lod, group) || !vista_block_model(step, block) ||
        block >= instances->blocks.count || !instances->blocks.items[block])
        return VISTA_NONE;
    return instances->blocks.items[block]->first_slot + group.slot % VISTA_LANES;
}

/* The group that looks largest gives the priority for all that want the level. */
static void request_level(vista_step *step, uint32_t viewer, vista_lod_chain *model,
                          const vista_group_block *block, unsigned level, vista_mask lanes)
{
    const float *distance = block->views[viewer]->distance;
    vista_mask best = vista_lowest_bit(lanes);
    VISTA_EACH_BIT (lane, lanes)
        if (block->radius[lane] * distance[best] > block->radius[best] * distance[lane])
            best = lane;
    vista_level_request asked = {(uint16_t)(1U << level), (uint8_t)(1U << viewer),
                                 vista_priority_of(vista_tile_distance_per_error(step, viewer),
                                                   block->radius[best], distance[best]),
                                 VISTA_NONE};
    vista_request_model(step, model, viewer, asked, block->radius[best], distance[best]);
}

bool vista_blocks_request_models(vista_step *step, uint32_t viewer)
{
    bool undecided = false;
    for (size_t i = 0; i < step->lod->blocks.count; i++) {
        const vista_group_block *block = step->lod->blocks.items[i];
        vista_lod_chain *model = vista_block_model(step, i);
        if (!model || !block->views[viewer])
            continue;
        const vista_decision *decision = vista_latest_decision(step->lod, block->views[viewer]);
        const vista_wanted wanted = vista_wanted_of(decision);
        undecided |= decision->decided != block->live;
        for (unsigned level = 0; level < VISTA_CHAIN_LEVELS; level++)
            if (wanted.levels[level])
                request_level(step, viewer, model, block, level, wanted.levels[level]);
    }
    return undecided;
}

static void display_block(vista_step *step, vista_planning *planning, uint32_t viewer,
                          const vista_group_block *block, vista_lod_chain *model,
                          struct vista_block_display *view)
{
    const vista_wanted wanted = vista_wanted_of(&block->views[viewer]->decision);
    const bool was_shown = view->shown_at + 1 == step->cache->round;
    view->shown_at = step->cache->round;
    vista_display_clear(&view->display, was_shown ? ~block->live : ~(vista_mask)0);
    vista_model_resolve(step, model);
    vista_display_set(&view->display, &wanted, model->substitute, step->time.fade_clock,
                      step->cameras->viewers[viewer].snap);
    if (vista_is_planning(step) && view->display.fading) {
        vista_box box = vista_box_empty();
        VISTA_EACH_BIT (lane, view->display.fading)
            vista_box_include(&box, (vista_vec3){block->x[lane], block->y[lane], block->z[lane]},
                              block->radius[lane]);
        if (!vista_plan_affords_fades(planning, step, viewer, model, &view->display, &box))
            vista_display_end_fades(&view->display);
    }
    vista_model_touch(step, model, view->display.shown_levels | view->display.outgoing_levels);
}

void vista_blocks_display(const vista_instances *instances, vista_step *step, uint32_t viewer,
                          vista_planning *planning)
{
    for (size_t i = 0; i < instances->blocks.count; i++) {
        const vista_group_block *block = step->lod->blocks.items[i];
        vista_drawn_block *drawn = instances->blocks.items[i];
        vista_lod_chain *model = drawn ? vista_block_model(step, i) : NULL;
        if (!model || !block->views[viewer])
            continue;
        if (!drawn->views[viewer])
            drawn->views[viewer] = vista_allocate_zeroed(step->allocator, 1, sizeof **drawn->views);
        if (drawn->views[viewer])
            display_block(step, planning, viewer, block, model, drawn->views[viewer]);
        else
            step->out_of_memory = true;
    }
}

void vista_instances_free(vista_instances *instances, const vista_allocator *allocator)
{
    VISTA_EACH (vista_drawn_block *, drawn, instances->blocks) {
        for (int viewer = 0; *drawn && viewer < VISTA_MAX_VIEWS; viewer++)
            vista_release(allocator, (*drawn)->views[viewer]);
        vista_release(allocator, *drawn);
    }
    VISTA_FREE_ARRAY(allocator, instances->blocks);
    vista_slots_free(allocator, &instances->slots);
}
