/* The flight that a world gets when none is given: round an ellipse, close above the ground. */
#include "src/base/error.h"
#include "src/tiles/ellipsoid.h"
#include "tools/flight/ground.h"
#include "tools/flight/path.h"

enum { POINTS = 241, SECONDS = 60, LOOK_AHEAD = 3 };
static const double SHARE_OF_EXTENT = 0.3, MAX_SPEED = 2000;

/* What is toured, as a planar world's box; on a globe, x and -z are metres of longitude and
 * latitude in its middle. */
typedef struct course {
    const vista_world *world;
    vista_box box;
    double east, north; /* metres to a degree */
} course;

static course course_of(const vista_world *world)
{
    const double north = VISTA_EQUATOR_RADIUS * VISTA_RADIANS, *area = world->area;
    const double east = north * cos(world->latitude * VISTA_RADIANS);
    const vista_box land = {{area[0] * east, 0, -area[3] * north},
                            {area[2] * east, 0, -area[1] * north}};
    return (course){world, vista_world_grid(world)->has_map_axes ? world->bounds : land, east,
                    north};
}

/* From a course's x, height and z, in place. */
static void leave_course(const course *c, double position[3])
{
    if (!vista_world_grid(c->world)->has_map_axes)
        vista_world_from_lonlat(
            c->world, (double[]){position[0] / c->east, -position[2] / c->north, position[1]},
            position);
}

static vista_status lay_out(vista_scene *scene, const course *c, camera_path *path,
                            vista_error *error)
{
    const vista_box *bounds = &c->box;
    const double wide = bounds->max[0] - bounds->min[0], deep = bounds->max[2] - bounds->min[2];
    const double radius = SHARE_OF_EXTENT * VISTA_MAX(VISTA_MAX(wide, deep), 1);
    const double turn = VISTA_MIN(2 * VISTA_PI, MAX_SPEED * SECONDS / radius);
    const double clearance = VISTA_CLAMP(radius / 50, 2, 120);
    double clock = 0;
    for (int i = 0; i < POINTS; i++) {
        const double share = (double)i / (POINTS - 1), angle = share * turn;
        const double x = bounds->min[0] + wide * (0.5 + SHARE_OF_EXTENT * cos(angle));
        const double z = bounds->min[2] + deep * (0.5 + SHARE_OF_EXTENT * sin(angle));
        double at[3] = {x, 0, z};
        vista_hit ground = VISTA_HIT_INIT;
        leave_course(c, at);
        VISTA_TRY(load_ground_at(scene, &clock, at, clearance / 4, &ground, error));
        const double y = ground.kind
                             ? vista_world_grid(c->world)->height(vista_vec3_load(ground.position))
                             : bounds->min[1];
        const double yaw = atan2(-wide * sin(angle), -deep * cos(angle)) / VISTA_RADIANS;
        if (!VISTA_PUSH(NULL, *path,
                        (path_point){share * SECONDS,
                                     {x, y + clearance, z},
                                     yaw,
                                     -10,
                                     vista_grid_kind_of(c->world)}))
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
    const course c = course_of(vista_scene_world(scene));
    vista_status status = lay_out(scene, &c, path, error);
    for (size_t i = 0; i < path->count; i++) {
        double *position = path->items[i].position;
        /* It climbs before a ridge, not into it. */
        for (size_t ahead = i + 1; ahead < path->count && ahead <= i + LOOK_AHEAD; ahead++)
            position[1] = fmax(position[1], path->items[ahead].position[1]);
        leave_course(&c, position);
    }
    vista_scene_destroy(scene);
    return status;
}
