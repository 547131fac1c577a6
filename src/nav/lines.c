/* Routes and the grid as debug lines. */
#include "src/nav/nav.h"

static const double LIFT = 0.3, POST = 5; /* metres above the floor */

static vista_status add_line(vista_scene *scene, vista_lines lines, vista_vec3 from, vista_vec3 to,
                             uint32_t color, vista_error *error)
{
    return vista_lines_add(scene, lines, (double[]){from.x, from.y + LIFT, from.z},
                           (double[]){to.x, to.y + LIFT, to.z}, color, color, error);
}

vista_status vista_lines_add_route(vista_scene *scene, vista_lines lines, const double *points,
                                   uint32_t point_count, uint32_t color, vista_error *error)
{
    if (point_count && (!points || !vista_are_lengths(points, 3 * (size_t)point_count)))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a route's point " VISTA_NOT_A_POINT);
    for (size_t i = 0; i < point_count; i++) {
        const vista_vec3 point = vista_vec3_load(points + 3 * i);
        if (i > 0)
            VISTA_TRY(
                add_line(scene, lines, vista_vec3_load(points + 3 * i - 3), point, color, error));
        if (i == 0 || i + 1 == point_count)
            VISTA_TRY(add_line(scene, lines, point, vista_add(point, (vista_vec3){0, POST, 0}),
                               color, error));
    }
    return VISTA_OK;
}

/* A link is an edge unless there is a walkable square on both sides of it. */
static bool is_edge(vista_nav_floor floor, int side)
{
    return vista_nav_goes(floor, side) &&
           !(vista_nav_goes(floor, VISTA_NAV_SIDES + side) &&
             vista_nav_goes(floor, VISTA_NAV_SIDES + (side + 3) % VISTA_NAV_SIDES));
}

static vista_status add_edges(vista_scene *scene, vista_lines lines, const vista_nav_record *spec,
                              const vista_nav_grid *grid, uint32_t color, vista_error *error)
{
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);) {
        for (int side = 0; side < 2; side++) {
            vista_nav_spot to = at.spot;
            if (is_edge(grid->floors[at.floor], side) && vista_nav_owns(grid, at.spot) &&
                vista_nav_move(grid, &to, side) != VISTA_NONE)
                VISTA_TRY(add_line(scene, lines, vista_nav_position(spec, at.spot),
                                   vista_nav_position(spec, to), color, error));
        }
    }
    return VISTA_OK;
}

vista_status vista_lines_add_nav(vista_scene *scene, vista_lines lines, const double center[3],
                                 double radius, uint32_t color, vista_error *error)
{
    const vista_nav *nav = vista_nav_of(scene, error);
    if (!nav)
        return VISTA_ERROR_NOT_FOUND;
    if (!center || !vista_is_point(center) || !(radius >= 0))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "the centre must be finite, and the radius not negative");
    const vista_nav_map *map = nav->tiles.maps[0];
    VISTA_EACH (vista_nav_tile *, tile, nav->tiles.list) {
        const vista_box box = vista_nav_surroundings(&map->spec, (*tile)->place);
        if ((*tile)->map == map &&
            vista_box_ground_distance(&box, vista_vec3_load(center)) <= radius)
            VISTA_TRY(add_edges(scene, lines, &map->spec, &(*tile)->grid, color, error));
    }
    return VISTA_OK;
}
