/* The flat map that a scene is laid out on. In a planar world that is the world itself. On a globe
 * it is a planar world's map about the scene's own place, and it is wrapped as the scene is stored.
 */
#ifndef VISTA_BAKE_SCENERY_SCENE_MAP_H
#define VISTA_BAKE_SCENERY_SCENE_MAP_H

#include "bake/model/mesh/geometry.h"
#include "bake/stage/stage.h"

typedef struct vista_scene_map {
    const vista_stage *stage;
    vista_layout flat;
    bool is_own;           /* it is not the world's */
    vista_scene_spec spec; /* with the `position` and `yaw` that it has on the map */
} vista_scene_map;

/* `middle` is the longitude and latitude of a scene that knows where it is, and otherwise NaN. Its
 * heights count from `datum`. */
vista_status vista_scene_map_open(vista_scene_map *map, const vista_stage *stage,
                                  const vista_scene_spec *spec, vista_point middle,
                                  vista_datum datum, vista_error *error);

/* From the map to the world's plane. */
vista_point vista_scene_map_point(const vista_scene_map *map, vista_vec3 at);

/* False if it lies outside the world's area. */
bool vista_scene_map_place(const vista_scene_map *map, vista_vec3 at, const vista_pose *pose,
                           vista_placed *placed);

/* Takes a geometry that counts from `origin` on the map. Leaves it in the local frame at the origin
 * that it returns, which is the world's. */
vista_vec3 vista_scene_map_wrap(const vista_scene_map *map, vista_vec3 origin,
                                vista_geometry *geometry);

#endif
