/* Which floors lead to which. A link names only its way, so it is made only between two floors that
 * are each other's nearest in height. */
#include "src/nav/grid/voxels.h"

enum { ALONG_X, ALONG_Z, ACROSS = VISTA_NAV_SIDES, ACROSS_BACK };

/* The floor that lies one way from `from`, if that is its nearest on the way back too. */
static uint32_t partner(const vista_nav_grid *grid, uint32_t from, vista_nav_spot *spot, int way)
{
    const uint32_t to = vista_nav_move(grid, spot, way);
    return to != VISTA_NONE && vista_nav_beside(grid, *spot, vista_nav_opposite(way)) == from
               ? to
               : VISTA_NONE;
}

static void join(const vista_nav_grid *grid, uint32_t from, uint32_t to, int way)
{
    grid->floors[from] |= UINT32_C(1) << way;
    grid->floors[to] |= UINT32_C(1) << vista_nav_opposite(way);
}

/* Slopes are told from steps by carrying each floor's plane on to the other. */
static bool can_step(const vista_nav_record *spec, const vista_nav_sample *from,
                     const vista_nav_sample *to, int way)
{
    if (vista_nav_are_one_ground(from->matter, to->matter))
        return true;
    const double gap_here = to->y - (way ? to->tilt.z : to->tilt.x) * spec->cell - from->y;
    const double gap_there = to->y - (way ? from->tilt.z : from->tilt.x) * spec->cell - from->y;
    const bool planes_meet = gap_here * gap_there <= 0;
    return planes_meet || fabs(gap_here + gap_there) / 2 <= spec->step;
}

/* Opens both diagonals of the square that lies +X and +Z of a floor, if its sides are linked. */
static void close_square(const vista_nav_grid *grid, const vista_nav_walk *at)
{
    const vista_nav_floor *floors = grid->floors;
    if (!vista_nav_goes(floors[at->floor], ALONG_X) || !vista_nav_goes(floors[at->floor], ALONG_Z))
        return;
    vista_nav_spot right = at->spot, below = at->spot, far = at->spot;
    const uint32_t on_right = vista_nav_move(grid, &right, ALONG_X);
    const uint32_t on_below = vista_nav_move(grid, &below, ALONG_Z);
    if (!vista_nav_goes(floors[on_right], ALONG_Z) || !vista_nav_goes(floors[on_below], ALONG_X))
        return;
    const uint32_t on_far = partner(grid, at->floor, &far, ACROSS);
    if (vista_nav_beside(grid, right, ALONG_Z) != on_far ||
        vista_nav_beside(grid, below, ALONG_X) != on_far ||
        partner(grid, on_right, &right, ACROSS_BACK) != on_below)
        return;
    join(grid, at->floor, on_far, ACROSS);
    join(grid, on_right, on_below, ACROSS_BACK);
}

/* Where no cell has two floors, each is its neighbours' nearest, and linking needs no search. */
static bool has_one_storey(const vista_nav_grid *grid)
{
    uint32_t most = 0;
    for (size_t cell = 0; cell < vista_nav_cell_count(grid); cell++)
        most |= grid->starts[cell + 1] - grid->starts[cell];
    return most <= 1;
}

static void link_one_storey(const vista_nav_voxels *v)
{
    const vista_nav_grid *grid = v->grid;
    const vista_nav_sample *samples = v->samples.items;
    const vista_nav_floor *floors = grid->floors;
    /* Backwards, so that a square's far sides are linked before it is closed. */
    for (int32_t z = grid->width; z-- > 0;) {
        for (int32_t x = grid->width; x-- > 0;) {
            const uint32_t *start = grid->starts + (size_t)z * grid->width + x, own = start[0];
            if (start[1] == own)
                continue;
            const uint32_t right = own + 1, below = z + 1 < grid->width ? start[grid->width] : 0;
            if (x + 1 < grid->width && start[2] > right &&
                can_step(v->spec, &samples[own], &samples[right], ALONG_X))
                join(grid, own, right, ALONG_X);
            if (below && start[grid->width + 1] > below &&
                can_step(v->spec, &samples[own], &samples[below], ALONG_Z))
                join(grid, own, below, ALONG_Z);
            if (vista_nav_goes(floors[own], ALONG_X) && vista_nav_goes(floors[own], ALONG_Z) &&
                vista_nav_goes(floors[right], ALONG_Z) && vista_nav_goes(floors[below], ALONG_X)) {
                join(grid, own, below + 1, ACROSS);
                join(grid, right, below, ACROSS_BACK);
            }
        }
    }
}

void vista_nav_link(const vista_nav_voxels *v)
{
    const vista_nav_grid *grid = v->grid;
    if (has_one_storey(grid)) {
        link_one_storey(v);
        return;
    }
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);) {
        for (int way = 0; way < 2; way++) {
            vista_nav_spot spot = at.spot;
            const uint32_t to = partner(grid, at.floor, &spot, way);
            if (to != VISTA_NONE &&
                can_step(v->spec, &v->samples.items[at.floor], &v->samples.items[to], way))
                join(grid, at.floor, to, way);
        }
    }
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);)
        close_square(grid, &at);
}
