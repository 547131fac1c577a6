/* The flight that a world gets when none is given: round an ellipse, close above the ground. */
#include "src/base/error.h"
#include "src/base/vector.h"
#include "tools/flight/ground.h"
#include "tools/flight/path.h"

enum { POINTS = 241, SECONDS = 60, LOOK_AHEAD = 3 };
static const double SHARE_OF_EXTENT = 0.3, MAX_SPEED = 2000;

static vista_status lay_out(vista_scene *scene, camera_path *path, vista_error *error)
{
    const vista_box *bounds = &vista_scene_world(scene)->bounds;
    const double wide = bounds->max[0] - bounds->min[0], deep = bounds->max[2] - bounds->min[2];
    const double radius = SHARE_OF_EXTENT * VISTA_MAX(VISTA_MAX(wide, deep), 1);
    const double turn = VISTA_MIN(2 * VISTA_PI, MAX_SPEED * SECONDS / radius);
    const double clearance = VISTA_CLAMP(radius / 50, 2, 120);
    double clock = 0;
    for (int i = 0; i < POINTS; i++) {
        const double share = (double)i / (POINTS - 1), angle = share * turn;
        const double x = bounds->min[0] + wide * (0.5 + SHARE_OF_EXTENT * cos(angle));
        const double z = bounds->min[2] + deep * (0.5 + SHARE_OF_EXTENT * sin(angle));
        vista_hit ground = VISTA_HIT_INIT;
        VISTA_TRY(load_ground_at(scene, &clock, x, z, clearance / 4, &ground, error));
        const double y = (ground.kind ? ground.position[1] : bounds->min[1]) + clearance;
        const double yaw = atan2(-wide * sin(angle), -deep * cos(angle)) / VISTA_RADIANS;
        if (!VISTA_PUSH(NULL, *path, (path_point){share * SECONDS, {x, y, z}, yaw, -10}))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

vista_status path_tour(const char *world, const vista_scene_options *options, camera_path *path,
                       vista_error *error)
{
    vista_scene_options own = *options;
    own.synchronous = true;
    vista_scene *scene = vista_scene_open(world, &own, error);
    if (!scene)
        return VISTA_ERROR_IO;
    vista_status status = lay_out(scene, path, error);
    vista_scene_destroy(scene);
    /* It climbs before a ridge, not into it. */
    for (size_t i = 0; i < path->count; i++)
        for (size_t ahead = i + 1; ahead < path->count && ahead <= i + LOOK_AHEAD; ahead++)
            path->items[i].position[1] =
                fmax(path->items[i].position[1], path->items[ahead].position[1]);
    return status;
}
