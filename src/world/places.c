/* Where on the Earth a world's positions are. */
#include "src/world/stack.h"

bool vista_world_from_lonlat(const vista_world *world, const double place[3], double position[3])
{
    const vista_stack *stack = (const vista_stack *)world;
    vista_vec3 point;
    if (!world || !world->georeferenced || !vista_is_point(place) || fabs(place[1]) > 90 ||
        !stack->grid->from_lonlat(&stack->mercator, (vista_geodetic){place[0], place[1], place[2]},
                                  &point))
        return false;
    vista_vec3_store(position, point);
    return true;
}

bool vista_world_to_lonlat(const vista_world *world, const double position[3], double place[3])
{
    const vista_stack *stack = (const vista_stack *)world;
    vista_geodetic found;
    if (!world || !world->georeferenced || !vista_is_point(position) ||
        !stack->grid->to_lonlat(&stack->mercator, vista_vec3_load(position), &found))
        return false;
    place[0] = found.longitude, place[1] = found.latitude, place[2] = found.height;
    return true;
}

static size_t convert_many(bool (*convert)(const vista_world *, const double *, double *),
                           const vista_world *world, const double *from, size_t count, double *to)
{
    size_t converted = 0;
    for (size_t i = 0; i < 3 * count; i += 3)
        if (convert(world, from + i, to + i))
            converted++;
        else
            to[i] = to[i + 1] = to[i + 2] = NAN;
    return converted;
}

size_t vista_world_from_lonlat_many(const vista_world *world, const double *places, size_t count,
                                    double *positions)
{
    return convert_many(vista_world_from_lonlat, world, places, count, positions);
}

size_t vista_world_to_lonlat_many(const vista_world *world, const double *positions, size_t count,
                                  double *places)
{
    return convert_many(vista_world_to_lonlat, world, positions, count, places);
}

void vista_world_frame(const vista_world *world, const double position[3], double rotation[4])
{
    const vista_grid *grid = world ? ((const vista_stack *)world)->grid : &vista_planar_grid;
    grid->frame(vista_vec3_load(position), rotation);
}
