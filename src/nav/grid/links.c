/* Which floors lead to which. A link names only its way, so it is made only between two floors that
 * are each other's nearest in height. */
#include "src/nav/grid/voxels.h"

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
    if (from->matter == VISTA_NAV_GROUND && to->matter == VISTA_NAV_GROUND)
        return true;
    const double gap_here = to->y - (way ? to->tilt.z : to->tilt.x) * spec->cell - from->y;
    const double gap_there = to->y - (way ? from->tilt.z : from->tilt.x) * spec->cell - from->y;
    const bool planes_meet = gap_here * gap_there <= 0;
    return planes_meet || fabs(gap_here + gap_there) / 2 <= spec->step;
}

/* Opens both diagonals of the square that lies +X and +Z of a floor, if its sides are linked. */
static void close_square(const vista_nav_grid *grid, const vista_nav_walk *at)
{
    enum { ALONG_X, ALONG_Z, ACROSS = VISTA_NAV_SIDES, ACROSS_BACK };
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

void vista_nav_link(const vista_nav_voxels *v)
{
    const vista_nav_grid *grid = v->grid;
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
