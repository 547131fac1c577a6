/* The agent and the size of the cells: their defaults, their ranges and what follows from them. */
#include <vistalod/nav.h>

#include "src/nav/grid/grid.h"

/* A radius of more cells than this makes every triangle touch too many. */
enum { MAX_RADIUS_CELLS = 16, MAX_LEVEL = 40 };

static vista_status check_range(const char *name, double value, double least, double most,
                                vista_error *error)
{
    return value >= least && value <= most
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "nav: %s is %g; it must be from %g to %g",
                            name, value, least, most);
}

static vista_status check_agent(const vista_nav_record *spec, double least_cell, vista_error *error)
{
    VISTA_TRY(check_range("the cell size", spec->cell, least_cell, 16, error));
    VISTA_TRY(check_range("the radius", spec->radius, 0.01, 100, error));
    VISTA_TRY(check_range("the height", spec->height, 0.1, 100, error));
    VISTA_TRY(check_range("the step", spec->step, 0.01, 100, error));
    VISTA_TRY(check_range("the slope", spec->slope, 0.1, 80, error));
    if (spec->sea_level != -INFINITY)
        VISTA_TRY(check_range("the sea level", spec->sea_level, -1e5, 1e5, error));
    if (spec->step >= spec->height)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "nav: the step of %g must be less than the height of %g", spec->step,
                          spec->height);
    return VISTA_OK;
}

bool vista_nav_record_is_sound(const vista_nav_record *spec)
{
    return check_agent(spec, 0.04, NULL) == VISTA_OK && spec->cells > VISTA_NAV_MAX_CELLS / 2 &&
           spec->cells <= VISTA_NAV_MAX_CELLS && spec->level >= -MAX_LEVEL &&
           spec->level <= MAX_LEVEL && spec->reachable <= spec->walkable;
}

vista_status vista_nav_check_world(const vista_world_record *world, vista_error *error)
{
    if (world->grid != 0)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "nav: navigation needs a planar world, and this one is on a globe");
    return check_range("the world's bucket size", world->bucket_size, 1e-3, 1e9, error);
}

static double given_or(double value, double otherwise)
{
    return value != 0 ? value : otherwise;
}

vista_status vista_nav_settle(const vista_nav_options *options, const vista_world_record *world,
                              vista_nav_record *spec, vista_error *error)
{
    vista_nav_record made = {given_or(options->radius, 0.4),
                             given_or(options->height, 1.8),
                             given_or(options->step, 0.4),
                             given_or(options->slope, 40),
                             options->has_sea ? options->sea_level : -INFINITY,
                             given_or(options->cell_size, 0.5)};
    VISTA_TRY(vista_nav_check_world(world, error));
    VISTA_TRY(check_agent(&made, 0.05, error));
    if (made.radius > MAX_RADIUS_CELLS * made.cell)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "nav: a radius of %g needs a cell size of at least %g", made.radius,
                          made.radius / MAX_RADIUS_CELLS);
    double side = world->bucket_size;
    for (; side / made.cell <= VISTA_NAV_MAX_CELLS; side *= 2)
        made.level++;
    for (; side / made.cell > VISTA_NAV_MAX_CELLS; side /= 2)
        made.level--;
    made.cells = (int32_t)ceil(side / made.cell);
    made.cell = side / made.cells;
    *spec = made;
    return VISTA_OK;
}

vista_status vista_nav_resize(const vista_nav_record *own, const vista_nav_options *agent,
                              const vista_world_record *world, vista_nav_record *spec,
                              vista_error *error)
{
    *spec = (vista_nav_record){given_or(agent->radius, own->radius),
                               given_or(agent->height, own->height),
                               given_or(agent->step, own->step),
                               given_or(agent->slope, own->slope),
                               own->sea_level,
                               own->cell,
                               own->level,
                               own->cells};
    VISTA_TRY(check_agent(spec, own->cell, error));
    if (spec->radius <= MAX_RADIUS_CELLS * own->cell)
        return VISTA_OK;
    const vista_nav_options coarser = {sizeof coarser, spec->radius,
                                       spec->height,   spec->step,
                                       spec->slope,    2 * spec->radius / MAX_RADIUS_CELLS,
                                       own->sea_level, own->sea_level != -INFINITY};
    return vista_nav_settle(&coarser, world, spec, error);
}

vista_box vista_nav_surroundings(const vista_nav_record *spec, vista_nav_place tile)
{
    const double side = spec->cell * spec->cells, rim = spec->cell + vista_nav_clearance(spec);
    return (vista_box){{tile.x * side - rim, -INFINITY, tile.z * side - rim},
                       {(tile.x + 1.0) * side + rim, INFINITY, (tile.z + 1.0) * side + rim}};
}

bool vista_nav_boxes_meet(const vista_box *a, const vista_box *b)
{
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[2] <= b->max[2] &&
           b->min[2] <= a->max[2];
}

/* With no height to go by the lower wins, though never by so much that it pays to go downhill. */
double vista_nav_misfit(const vista_nav_record *spec, vista_vec3 wanted, vista_nav_spot floor,
                        double reach)
{
    const vista_vec3 at = vista_nav_position(spec, floor), off = vista_sub(at, wanted);
    const double away = sqrt(off.x * off.x + off.z * off.z);
    if (away > reach || fabs(off.y) > spec->height + away)
        return INFINITY;
    return away + (isnan(wanted.y) ? at.y / 8 : fabs(off.y));
}
