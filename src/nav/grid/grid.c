#include "src/nav/grid/grid.h"

#include "src/nav/grid/sets.h"

vista_nav_grid vista_nav_grid_at(const vista_nav_record *spec, vista_nav_place tile)
{
    return (vista_nav_grid){{tile.x * spec->cells - 1, tile.z * spec->cells - 1}, spec->cells + 2};
}

size_t vista_nav_grid_bytes(const vista_nav_grid *grid)
{
    const size_t materials = grid->has_materials ? grid->floor_count * sizeof(uint16_t) : 0;
    return grid->width
               ? (vista_nav_cell_count(grid) + 1 + grid->floor_count) * sizeof(uint32_t) + materials
               : 0;
}

bool vista_nav_grid_allocate(const vista_allocator *allocator, vista_nav_grid *grid,
                             uint32_t floor_count)
{
    grid->floor_count = floor_count;
    grid->starts = vista_allocate(allocator, vista_nav_grid_bytes(grid));
    if (!grid->starts) {
        *grid = (vista_nav_grid){0};
        return false;
    }
    grid->floors = grid->starts + vista_nav_cell_count(grid) + 1;
    grid->materials = (uint16_t *)(grid->floors + floor_count);
    return true;
}

bool vista_nav_grid_copy(const vista_allocator *allocator, const vista_nav_grid *from,
                         vista_nav_grid *to)
{
    *to = from->floor_count ? *from : (vista_nav_grid){0};
    if (!from->floor_count)
        return true;
    if (!vista_nav_grid_allocate(allocator, to, from->floor_count))
        return false;
    memcpy(to->starts, from->starts, (vista_nav_cell_count(from) + 1) * sizeof *to->starts);
    memcpy(to->floors, from->floors, from->floor_count * sizeof *to->floors);
    if (from->has_materials)
        memcpy(to->materials, from->materials, from->floor_count * sizeof *to->materials);
    return true;
}

void vista_nav_grid_free(const vista_allocator *allocator, vista_nav_grid *grid)
{
    vista_release(allocator, grid->starts);
    *grid = (vista_nav_grid){0};
}

static vista_nav_floor without_links_to(const vista_nav_grid *grid, const vista_nav_walk *at,
                                        const bool *removed)
{
    vista_nav_floor floor = grid->floors[at->floor];
    for (int way = 0; way < VISTA_NAV_WAYS; way++) {
        const uint32_t to =
            vista_nav_goes(floor, way) ? vista_nav_beside(grid, at->spot, way) : VISTA_NONE;
        const int side = way - VISTA_NAV_SIDES;
        const bool has_sides = side < 0 || (vista_nav_goes(floor, side) &&
                                            vista_nav_goes(floor, vista_nav_next_side(side)));
        if (to == VISTA_NONE || removed[to] || !has_sides)
            floor &= ~(UINT32_C(1) << way);
    }
    return floor;
}

void vista_nav_grid_remove(vista_nav_grid *grid, const bool *removed)
{
    if (!grid->floor_count || !memchr(removed, true, grid->floor_count))
        return;
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);)
        grid->floors[at.floor] = without_links_to(grid, &at, removed);
    uint32_t kept = 0;
    for (uint32_t cell = 0, floor = 0; cell < vista_nav_cell_count(grid); cell++) {
        for (; floor < grid->starts[cell + 1]; floor++) {
            if (grid->has_materials)
                grid->materials[kept] = grid->materials[floor];
            grid->floors[kept] = grid->floors[floor];
            kept += !removed[floor];
        }
        grid->starts[cell + 1] = kept;
    }
    grid->floor_count = kept;
}

static bool stands_in(const vista_nav_record *spec, vista_vec3 foot, const vista_box *box)
{
    const vista_vec3 gap = vista_box_gap(box, foot);
    const double clearance = vista_nav_clearance(spec);
    return fabs(gap.x) <= clearance && fabs(gap.z) <= clearance &&
           box->max[1] > foot.y + spec->step && box->min[1] < foot.y + spec->height;
}

bool vista_nav_grid_block(const vista_allocator *allocator, const vista_nav_record *spec,
                          vista_nav_grid *grid, const vista_box *boxes, size_t count)
{
    if ((!count && !grid->prices.count) || !grid->floor_count)
        return true;
    bool *removed = vista_allocate_zeroed(allocator, grid->floor_count, sizeof *removed);
    if (!removed)
        return false;
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);) {
        removed[at.floor] = vista_nav_price(grid, at.floor) == INFINITY;
        for (size_t i = 0; i < count && !removed[at.floor]; i++)
            removed[at.floor] = stands_in(spec, vista_nav_position(spec, at.spot), &boxes[i]);
    }
    vista_nav_grid_remove(grid, removed);
    vista_release(allocator, removed);
    return true;
}

uint64_t vista_nav_grid_uses(const vista_nav_grid *grid)
{
    uint64_t uses = 0;
    for (uint32_t floor = 0; floor < grid->floor_count; floor++)
        uses |= vista_nav_material_bit(vista_nav_material(grid, floor));
    return uses;
}

uint32_t vista_nav_grid_islands(const vista_nav_grid *grid, uint32_t *island_of_floor)
{
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);) {
        island_of_floor[at.floor] = at.floor;
        for (int way = 2; way < VISTA_NAV_SIDES; way++) /* those that lead to earlier floors */
            if (vista_nav_goes(grid->floors[at.floor], way))
                vista_sets_join(island_of_floor, at.floor, vista_nav_beside(grid, at.spot, way));
    }
    /* Each floor names an earlier one of its set, which has been given its number by then. */
    uint32_t count = 0;
    for (uint32_t floor = 0; floor < grid->floor_count; floor++)
        island_of_floor[floor] =
            island_of_floor[floor] == floor ? count++ : island_of_floor[island_of_floor[floor]];
    return count;
}
