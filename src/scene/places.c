/* Where on the Earth a world's positions are. */
#include "src/scene/catalog.h"
#include "src/tiles/ellipsoid.h"

static const vista_mercator *mercator_of(const vista_world *world)
{
    return &((const vista_catalog *)world)->mercator;
}

bool vista_world_from_lonlat(const vista_world *world, const double place[3], double position[3])
{
    const vista_geodetic given = {place[0], place[1], place[2]};
    vista_vec3 point = {0, given.height, 0};
    if (!world->georeferenced || !vista_is_point(place) || fabs(given.latitude) > 90)
        return false;
    if (world->geodetic)
        point = vista_ellipsoid_point(given);
    else if (!vista_mercator_forward(mercator_of(world), given.longitude, given.latitude, &point.x,
                                     &point.z))
        return false;
    vista_vec3_store(position, point);
    return true;
}

bool vista_world_to_lonlat(const vista_world *world, const double position[3], double place[3])
{
    const vista_vec3 point = vista_vec3_load(position);
    vista_geodetic found = {.height = point.y};
    if (!world->georeferenced || !vista_is_point(position))
        return false;
    if (world->geodetic)
        found = vista_ellipsoid_place(point);
    else if (!vista_mercator_inverse(mercator_of(world), point.x, point.z, &found.longitude,
                                     &found.latitude))
        return false;
    place[0] = found.longitude, place[1] = found.latitude, place[2] = found.height;
    return true;
}

void vista_world_frame(const vista_world *world, const double position[3], double rotation[4])
{
    rotation[0] = rotation[1] = rotation[2] = 0;
    rotation[3] = 1;
    if (world && world->geodetic)
        vista_ellipsoid_frame(vista_vec3_load(position), rotation);
}
