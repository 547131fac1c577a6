#include "bake/scenery/scene_map.h"

#include "bake/planar/planar.h"

/* Radians from true north to the map's own, clockwise. */
static double convergence(const vista_site *site, vista_point at)
{
    vista_point here = at, ahead = {at.x, at.z - 1};
    if (!site->grid->mapping->to_lonlat(site, &here) ||
        !site->grid->mapping->to_lonlat(site, &ahead))
        return 0;
    return atan2(remainder(ahead.x - here.x, 360) * cos(here.z * VISTA_RADIANS), ahead.z - here.z);
}

/* The world's area, as far as the map can hold it. */
static vista_rect area_on_map(const vista_scene_map *map)
{
    enum { PER_SIDE = 16, WIDEST_DEGREES = 20 };
    const vista_area_spec *area = &map->stage->description->area;
    const vista_rect lonlat = {{area->lon[0], area->lat[0]}, {area->lon[1], area->lat[1]}};
    vista_rect found = vista_rect_empty();
    if (!(vista_rect_longest_side(lonlat) < WIDEST_DEGREES))
        return vista_rect_everything();
    for (int i = 0; i < 4 * PER_SIDE; i++) {
        vista_point at = vista_rect_outline(lonlat, i, PER_SIDE);
        if (!map->flat.site.grid->mapping->from_lonlat(&map->flat.site, &at))
            return vista_rect_everything();
        vista_rect_include(&found, at);
    }
    return found;
}

static vista_status open_own(vista_scene_map *map, vista_point lonlat, vista_error *error)
{
    if (isnan(lonlat.x))
        return VISTA_FAIL(
            error, VISTA_ERROR_ARGUMENT,
            "on a globe it needs \"lon\" and \"lat\", or a \"crs\", to say where it lies");
    map->is_own = true;
    map->flat.site = vista_site_at(lonlat);
    map->flat.site.grid = &vista_planar_bake_grid;
    map->flat.bucket_size = ldexp(map->flat.bucket_size, map->stage->layout->site.grid->leaf_level);
    map->flat.area = area_on_map(map);
    map->flat.far_area = vista_rect_empty();
    return VISTA_OK;
}

/* Its position counts from there, and its heading from true north. */
static vista_status move_to_place(vista_scene_map *map, vista_point at, vista_error *error)
{
    const vista_site *site = &map->flat.site;
    const vista_crs lonlat = vista_crs_lonlat();
    if (!site->georeferenced || site->plane || !vista_crs_to_world(&lonlat, site, &at))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "lon: the world does not lie on that part of the Earth");
    const double turn = -convergence(site, at), x = map->spec.position[0],
                 z = map->spec.position[2];
    map->spec.position[0] = at.x + x * cos(turn) - z * sin(turn);
    map->spec.position[2] = at.z + x * sin(turn) + z * cos(turn);
    map->spec.yaw += map->spec.heading + turn / VISTA_RADIANS;
    return VISTA_OK;
}

vista_status vista_scene_map_open(vista_scene_map *map, const vista_stage *stage,
                                  const vista_scene_spec *spec, vista_point middle,
                                  vista_datum datum, vista_error *error)
{
    const bool is_placed = !isnan(spec->lon);
    vista_point lonlat = is_placed ? (vista_point){spec->lon, spec->lat} : middle;
    *map = (vista_scene_map){stage, *stage->layout, .spec = *spec};
    if (!vista_has_map_axes(stage->layout->site.grid))
        VISTA_TRY(open_own(map, lonlat, error));
    if (is_placed)
        VISTA_TRY(move_to_place(map, lonlat, error));
    if (datum && datum != stage->description->datum &&
        (!map->flat.site.georeferenced || map->flat.site.plane))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "heights: they can be converted only on the Earth");
    if (isnan(lonlat.x))
        lonlat = stage->layout->site.origin;
    return vista_geoid_convert(stage->geoid, lonlat, datum, stage->description->datum,
                               &map->spec.position[1], error);
}

vista_point vista_scene_map_point(const vista_scene_map *map, vista_vec3 at)
{
    const vista_site *own = &map->flat.site, *world = &map->stage->layout->site;
    vista_point point = {at.x, at.z};
    if (map->is_own && !(own->grid->mapping->to_lonlat(own, &point) &&
                         world->grid->mapping->from_lonlat(world, &point)))
        return (vista_point){NAN, NAN};
    return point;
}

bool vista_scene_map_place(const vista_scene_map *map, vista_vec3 at, const vista_pose *pose,
                           vista_placed *placed)
{
    const vista_point point = vista_scene_map_point(map, at);
    double rotation[4];
    if (!vista_area_holds(map->stage->layout, point))
        return false;
    memcpy(rotation, pose->rotation, sizeof rotation);
    if (map->is_own) {
        const double half = -convergence(&map->flat.site, (vista_point){at.x, at.z}) / 2;
        vista_chain_rotations(pose->rotation, (double[]){0, sin(half), 0, cos(half)}, rotation);
    }
    *placed = vista_placed_at((vista_vec3){point.x, at.y, point.z}, rotation, pose->scale);
    return true;
}

static vista_vec3 in_world(const vista_scene_map *map, vista_vec3 at)
{
    return map->stage->layout->site.grid->wrap(vista_scene_map_point(map, at), at.y);
}

vista_vec3 vista_scene_map_wrap(const vista_scene_map *map, vista_vec3 origin,
                                vista_geometry *geometry)
{
    if (!map->is_own)
        return origin;
    const vista_vec3 exact = in_world(map, origin);
    const vista_tangent frame =
        vista_frame_at(map->stage->layout->site.grid,
                       (vista_vec3){round(exact.x), round(exact.y), round(exact.z)});
    const vista_box box = vista_geometry_bounds(geometry);
    for (int i = 0; i < 2; i++) {
        const vista_point corner =
            vista_scene_map_point(map, vista_add(origin, vista_vec3_load(i ? box.max : box.min)));
        vista_span_include(map->stage->content,
                           (vista_point){corner.x / VISTA_DEGREE, -corner.z / VISTA_DEGREE});
    }
    VISTA_EACH (vista_vertex, vertex, geometry->vertices)
        vista_vec3_narrow(
            vertex->position,
            vista_tangent_enter(
                &frame, in_world(map, vista_add(origin, vista_vec3_widen(vertex->position)))));
    return frame.origin;
}
