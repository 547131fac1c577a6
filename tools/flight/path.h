/* A camera's path through time. */
#ifndef VISTA_TOOLS_FLIGHT_PATH_H
#define VISTA_TOOLS_FLIGHT_PATH_H

#include <vistalod/store.h>
#include <vistalod/world.h>

#include "src/base/array.h"
#include "src/tiles/grid.h"

typedef struct path_point {
    double time, position[3];
    double yaw, pitch;    /* degrees: yaw 0 looks along -Z and 90 along +X; pitch up is positive */
    vista_grid_kind grid; /* both angles are in its local frame, where -Z is north */
} path_point;

/* By rising time. Release it with VISTA_FREE_ARRAY and no allocator. */
typedef VISTA_ARRAY(path_point) camera_path;

/* CSV with the header time,x,y,z,yaw,pitch or time,lon,lat,alt,yaw,pitch. */
vista_status path_read(const char *file, const vista_world *world, camera_path *path,
                       vista_error *error);

/* A low round trip of about a minute. */
vista_status path_tour(const char *world, const vista_scene_options *options, camera_path *path,
                       vista_error *error);

/* Where the camera is at `time`. It turns the short way round, and on a globe follows great
 * circles. */
path_point path_at(const camera_path *path, double time);
vista_view path_view(const camera_path *path, double time);
/* From east, up and south at the point to the world's axes. */
vista_vec3 path_point_turn(const path_point *point, vista_vec3 local);
vista_view path_point_view(const path_point *point);

#endif
