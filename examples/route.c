/* Finds a way across a world, closes it halfway, and finds another.
 * Usage: route WORLD FROM_X FROM_Z TO_X TO_Z */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/vistalod.h>

typedef struct walker {
    bool has_answer, has_route;
    vista_box halfway;
} walker;

static void take_route(void *user, const vista_route_result *result)
{
    walker *w = user;
    w->has_answer = true;
    w->has_route = result->outcome == VISTA_ROUTE_FOUND;
    if (!w->has_route) {
        puts(result->reason);
        return;
    }
    printf("%.1f m through %u points\n", result->length, (unsigned)result->point_count);
    const double *from = result->points + 3 * (size_t)((result->point_count - 1) / 2);
    const double *to = result->points + 3 * (size_t)(result->point_count / 2);
    for (int axis = 0; axis < 3; axis++) {
        w->halfway.min[axis] = (from[axis] + to[axis]) / 2 - 5;
        w->halfway.max[axis] = (from[axis] + to[axis]) / 2 + 5;
    }
}

static vista_status walk(vista_scene *scene, const vista_route_def *def, vista_error *error)
{
    static double time;
    walker *w = def->user;
    w->has_answer = false;
    const vista_status status = vista_route_request(scene, def, NULL, error);
    while (status == VISTA_OK && !w->has_answer) {
        vista_scene_update(scene, time += 1 / 60.0);
        vista_nav_wait(scene); /* a game would draw here, while the threads work */
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 6) {
        fputs("Usage: route WORLD FROM_X FROM_Z TO_X TO_Z\n", stderr);
        return 2;
    }
    walker w = {0};
    const vista_nav_options agent = {sizeof agent, .radius = 0.4, .slope = 35};
    const vista_route_def def = {sizeof def,
                                 {strtod(argv[2], NULL), NAN, strtod(argv[3], NULL)},
                                 {strtod(argv[4], NULL), NAN, strtod(argv[5], NULL)},
                                 .reach = 10,
                                 .done = take_route,
                                 .user = &w};
    vista_error error;
    vista_scene *scene = vista_scene_open(argv[1], NULL, &error);
    bool worked = scene && vista_nav_start_threaded(scene, &agent, 0, &error) == VISTA_OK &&
                  walk(scene, &def, &error) == VISTA_OK;
    if (worked && w.has_route)
        worked = vista_nav_block_box(scene, &w.halfway, NULL, &error) == VISTA_OK &&
                 walk(scene, &def, &error) == VISTA_OK;
    if (!worked)
        fprintf(stderr, "%s\n", error.message);
    vista_scene_destroy(scene);
    return !worked;
}
