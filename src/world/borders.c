#include "src/world/borders.h"

/* Tiles' boxes are floats, and worlds that only touch need walls too. */
static const double NEAR_ENOUGH = 0.01;

_Static_assert((int)VISTA_MAX_CUTS >= (int)VISTA_MAX_MOUNTS, "every world may cut another");

uint64_t vista_borders_find(const vista_stack *stack, uint32_t slot, vista_area area,
                            vista_borders *borders)
{
    const vista_mount_state *own = &stack->states[slot];
    const vista_area whole = vista_area_of(&own->ground);
    borders->cut_count = 0;
    borders->own = vista_area_everywhere();
    borders->floor = INFINITY;
    area = vista_area_grown(area, NEAR_ENOUGH);
    for (uint32_t rank = 0; stack->grid->has_map_axes && rank < stack->mount_count; rank++) {
        const vista_mount_state *other = &stack->states[stack->ranked[rank]];
        const vista_area ground = vista_area_of(&other->ground),
                         near = vista_area_grown(ground, NEAR_ENOUGH);
        if (other == own || !other->has_ground || !vista_areas_meet(&ground, &area) ||
            !vista_areas_meet(&near, &whole) ||
            (rank < own->rank && vista_area_is_inside(&area, &whole)))
            continue;
        *(rank > own->rank ? &borders->cuts[borders->cut_count++] : &borders->own) =
            rank > own->rank ? ground : whole;
        borders->floor = VISTA_MIN(borders->floor, other->ground.min[1]);
    }
    if (borders->floor == INFINITY)
        return 0;
    uint64_t hash = vista_hash_bytes(VISTA_FNV_START, &borders->floor, sizeof borders->floor);
    hash = vista_hash_bytes(hash, &borders->own, sizeof borders->own);
    return vista_hash_bytes(hash, borders->cuts, borders->cut_count * sizeof *borders->cuts) | 1;
}

void vista_stack_find_borders(vista_stack *stack)
{
    vista_borders borders;
    for (vista_layer *layer = stack->layers; layer < stack->layers + stack->world.layer_count;
         layer++)
        if (layer->role == VISTA_ROLE_TERRAIN || layer->is_water) {
            layer->stack = stack;
            layer->borders = vista_borders_find(stack, layer->numbering->mount,
                                                vista_area_everywhere(), &borders);
        }
}

bool vista_ground_is_replaced(const vista_stack *stack, uint32_t slot, vista_area area)
{
    if (!vista_mount_at(stack, slot) || !stack->states[slot].has_ground ||
        !stack->grid->has_map_axes)
        return false;
    for (uint32_t rank = stack->states[slot].rank + 1; rank < stack->mount_count; rank++) {
        const vista_mount_state *above = &stack->states[stack->ranked[rank]];
        const vista_area ground = vista_area_of(&above->ground);
        if (above->has_ground && vista_areas_meet(&ground, &area))
            return true;
    }
    return false;
}
