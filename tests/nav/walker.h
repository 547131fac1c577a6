/* Worlds to walk in, and asking for routes. */
#ifndef VISTA_TESTS_NAV_WALKER_H
#define VISTA_TESTS_NAV_WALKER_H

#include <vistalod/vistalod.h>

#include "src/nav/grid/grid.h"
#include "tests/bake/fixture.h"
#include "tests/nav/plain.h"

/* Level ground at this height, 200 m square about the origin, with what walker.c lists on it. */
#define YARD_Y 10.0
/* Its description, with more members or "". */
const char *yard_description(const char *members);
/* These two are baked once. With the layer, its seed is at the origin. */
const char *yard(bool with_layer);
/* 600 m square, with cliffs, hollows that they shut in, and posts. Its cells are a metre. */
const char *badlands(bool with_layer);

/* With no threads. `options` may be NULL, and needs no size. */
vista_scene *open_walker(const char *path, const vista_nav_options *options);

typedef struct answer {
    int calls;
    vista_route route;
    vista_route_outcome outcome;
    const char *reason;
    double length;
    VISTA_ARRAY(vista_vec3) points; /* they last until the program ends */
    uint64_t hash;                  /* of the outcome and the points */
} answer;

/* A callback whose `user` is an answer. */
void note_answer(void *user, const vista_route_result *result);

vista_route ask_for(vista_scene *scene, vista_vec3 from, vista_vec3 to, answer *a);
/* An update, after all that the last one asked for has arrived. */
void tick(vista_scene *scene);
/* Ticks until no route is left. */
void finish_routes(vista_scene *scene);
answer find_route(vista_scene *scene, vista_vec3 from, vista_vec3 to);
/* `def` needs no size or callback. */
answer find_route_for(vista_scene *scene, vista_route_def def);

/* On the lowest floor. */
static inline vista_vec3 place(double x, double z)
{
    return (vista_vec3){x, NAN, z};
}

static inline vista_nav_stats nav_stats(const vista_scene *scene)
{
    vista_nav_stats stats = VISTA_NAV_STATS_INIT;
    vista_nav_read_stats(scene, &stats);
    return stats;
}

/* Calls `visit` at least every 5 cm along the route. */
void walk_along(const answer *a, void (*visit)(void *user, vista_vec3 foot), void *user);
/* How near the route comes to a box, seen from above. */
double nearest_pass(const answer *a, vista_box box);

typedef struct comparison {
    int found, not_found;
    double worst; /* of the lengths, against Dijkstra's */
} comparison;

/* Routes from `starts` floors to `goals` each, near and far, at random. It fails unless they are
 * found exactly when Dijkstra's search finds them, within 10%. `check` may be NULL. */
comparison compare_with_dijkstra(vista_scene *scene, plain_grid *grid, int starts, int goals,
                                 void (*check)(const answer *a));

#endif
