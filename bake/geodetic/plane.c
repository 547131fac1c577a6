#include "bake/geodetic/plane.h"

#include "src/tiles/geodetic.h"

vista_vec3 vista_plane_unwrap(vista_vec3 point, double near)
{
    const double turn = 360 * VISTA_DEGREE;
    const vista_geodetic place = vista_ellipsoid_place(point);
    const vista_point at = vista_plane_point(place.longitude, place.latitude);
    return (vista_vec3){at.x + turn * round((near - at.x) / turn), place.height, at.z};
}

vista_rect vista_plane_square(vista_tile_key key)
{
    const vista_degrees square = vista_geodetic_square(key);
    return (vista_rect){vista_plane_point(square.west, square.north),
                        vista_plane_point(square.east, square.south)};
}

vista_rect vista_plane_tile(vista_tile_key key)
{
    return vista_rect_overlap(vista_plane_square(key), vista_plane_earth());
}

vista_tile_key vista_plane_tile_at(int level, vista_point at)
{
    const vista_geodetic place = vista_plane_place(vista_rect_nearest(vista_plane_earth(), at), 0);
    return vista_geodetic_tile_at(level, place.longitude, place.latitude);
}

/* Tiles are widest at one of the corners, and the narrower ones divide them. */
vista_rect vista_plane_snap(vista_rect rect, int level)
{
    const vista_rect inner = vista_rect_grown(rect, -1e-3); /* not rounded up by mere noise */
    vista_rect snapped = vista_rect_empty();
    for (int i = 0; i < 4; i++) {
        const vista_rect tile =
            vista_plane_tile(vista_plane_tile_at(level, vista_rect_at(inner, i & 1, i >> 1)));
        vista_rect_include(&snapped, tile.min);
        vista_rect_include(&snapped, tile.max);
    }
    return snapped;
}

vista_point vista_plane_size(vista_rect rect)
{
    const double widest = vista_plane_shrink(VISTA_CLAMP(0, rect.min.z, rect.max.z));
    return (vista_point){(rect.max.x - rect.min.x) * widest, rect.max.z - rect.min.z};
}

vista_box vista_plane_box(vista_rect rect, double lowest, double highest)
{
    const vista_geodetic low = vista_plane_place(rect.min, 0),
                         high = vista_plane_place(rect.max, 0);
    return vista_geodetic_box(
        (vista_degrees){low.longitude, high.latitude, high.longitude, low.latitude}, lowest,
        highest);
}

vista_tangent vista_tangent_at(vista_vec3 origin)
{
    vista_tangent frame = {origin};
    vista_ellipsoid_frame(origin, frame.rotation);
    return frame;
}

vista_tangent vista_tangent_of_tile(vista_tile_key key)
{
    return vista_tangent_at(vista_plane_wrap(vista_rect_at(vista_plane_tile(key), 0.5, 0.5), 0));
}

vista_point vista_tangent_sea_point(const vista_tangent *frame, vista_point local)
{
    const vista_vec3 to_ball = {1 / VISTA_EQUATOR_RADIUS, 1 / VISTA_EQUATOR_RADIUS,
                                1 / VISTA_POLE_RADIUS};
    const vista_vec3 above = vista_tangent_leave(frame, (vista_vec3){local.x, 0, local.z});
    const vista_vec3 up = vista_rotate(frame->rotation, (vista_vec3){0, 1, 0});
    const vista_vec3 from = vista_mul(above, to_ball), way = vista_mul(up, to_ball);
    const double a = vista_dot(way, way), b = vista_dot(from, way), c = vista_dot(from, from) - 1;
    const double y = (sqrt(fmax(b * b - a * c, 0)) - b) / a;
    const vista_vec3 at = vista_plane_unwrap(vista_add(above, vista_times(up, y)), 0);
    return (vista_point){at.x, at.z};
}
