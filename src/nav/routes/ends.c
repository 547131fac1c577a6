/* From the places that a request names to floors. */
#include "src/nav/routes/trip.h"

enum { MAX_REACH_CELLS = 30, CELLS_PER_STEP = 4 };

typedef struct choice {
    vista_vec3 wanted;
    double reach;
    vista_nav_spot spot;
    double misfit;
} choice;

static void consider_cell(const vista_trip *trip, vista_nav_spot cell, choice *best)
{
    const vista_nav_grid *grid = trip->grid;
    if (!grid->floor_count)
        return;
    const uint32_t *start =
        &grid->starts[(cell.z - grid->corner.z) * grid->width + cell.x - grid->corner.x];
    for (uint32_t at = start[0]; at < start[1]; at++) {
        cell.height = vista_nav_height(grid->floors[at]);
        const double misfit = vista_nav_misfit(&trip->map->spec, best->wanted, cell, best->reach);
        if (misfit < best->misfit)
            best->spot = cell, best->misfit = misfit;
    }
}

/* The wanted place itself if it lies in one of the floor's walkable squares, else the floor's. */
static vista_vec3 position_on(const vista_trip *trip, const choice *best)
{
    const vista_nav_record *spec = &trip->map->spec;
    const vista_vec3 middle = vista_nav_position(spec, best->spot);
    const double x = (best->wanted.x - middle.x) / spec->cell;
    const double z = (best->wanted.z - middle.z) / spec->cell;
    const int side_x = x >= 0 ? 0 : 2, side_z = z >= 0 ? 1 : 3;
    const int square = VISTA_NAV_SIDES + (vista_nav_next_side(side_x) == side_z ? side_x : side_z);
    const uint32_t floor = vista_nav_floor_near(trip->grid, best->spot);
    if (fabs(x) > 1 || fabs(z) > 1 || !vista_nav_goes(trip->grid->floors[floor], square))
        return middle;
    vista_nav_spot along_x = best->spot, along_z = best->spot;
    vista_nav_move(trip->grid, &along_x, side_x);
    vista_nav_move(trip->grid, &along_z, side_z);
    const double climb = fabs(x) * (along_x.height - best->spot.height) +
                         fabs(z) * (along_z.height - best->spot.height);
    return (vista_vec3){best->wanted.x, middle.y + climb / VISTA_NAV_HEIGHT_STEPS, best->wanted.z};
}

/* Asks for all at once, and before any step is spent: a look that had to wait begins again. */
static vista_status need_tiles(vista_trip *trip, vista_nav_place first, vista_nav_place last)
{
    const vista_nav_tile *tile;
    vista_status status = VISTA_OK;
    for (vista_nav_place at = first; at.z <= last.z; at.z++)
        for (at.x = first.x; at.x <= last.x && !vista_nav_failed(status); at.x++)
            status = vista_nav_worse(status, vista_trip_need(trip, at, VISTA_NAV_CELLS, &tile));
    return status;
}

static vista_status look_around(vista_trip *trip, choice *best)
{
    const vista_nav_record *spec = &trip->map->spec;
    const double reach = VISTA_MIN(trip->def.reach, MAX_REACH_CELLS * spec->cell);
    const double half = VISTA_MAX(reach, spec->cell / 2);
    best->reach = VISTA_MAX(reach, 1.5 * spec->cell);
    const vista_nav_spot first = {vista_nav_cell_at(spec, best->wanted.x - half),
                                  vista_nav_cell_at(spec, best->wanted.z - half)};
    const vista_nav_spot last = {vista_nav_cell_at(spec, best->wanted.x + half),
                                 vista_nav_cell_at(spec, best->wanted.z + half)};
    VISTA_TRY(need_tiles(trip, vista_nav_tile_of(spec, first), vista_nav_tile_of(spec, last)));
    const uint32_t cells = (uint32_t)((last.x - first.x + 1) * (last.z - first.z + 1));
    VISTA_TRY(vista_trip_spend(trip, cells / CELLS_PER_STEP + 1));
    for (vista_nav_spot cell = first; cell.z <= last.z; cell.z++) {
        for (cell.x = first.x; cell.x <= last.x; cell.x++) {
            VISTA_TRY(vista_trip_go_to(trip, cell));
            consider_cell(trip, cell, best);
        }
    }
    return VISTA_OK;
}

vista_status vista_trip_find_end(vista_trip *trip, int end)
{
    const bool is_start = end == VISTA_START;
    const double *to = trip->def.to;
    choice best = {vista_vec3_load(is_start ? trip->def.from : to), .misfit = INFINITY};
    const vista_status status = look_around(trip, &best);
    if (status == VISTA_NAV_LATER)
        vista_nav_foresee(trip->tiles, trip->map, vista_nav_tile_at(&trip->map->spec, to[0], to[2]),
                          VISTA_NAV_CELLS);
    VISTA_TRY(status);
    if (best.misfit == INFINITY)
        return VISTA_GIVE_UP(
            trip, is_start ? VISTA_ROUTE_START_NOT_WALKABLE : VISTA_ROUTE_GOAL_NOT_WALKABLE,
            "the %s is not walkable", is_start ? "start" : "goal");
    VISTA_TRY(vista_trip_go_to(trip, best.spot));
    trip->ends[end].spot = best.spot;
    trip->ends[end].position = position_on(trip, &best);
    return VISTA_OK;
}
