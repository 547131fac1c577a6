/* A scene's navigation: its requests, and the few of them that are being worked out. */
#ifndef VISTA_NAV_NAV_H
#define VISTA_NAV_NAV_H

#include "src/nav/routes/trip.h"

enum { VISTA_MAX_TRIPS = 16 }; /* so that some can search while others wait for tiles */

typedef struct vista_route_job {
    vista_route_def def;
    vista_nav_map *map;
    uint64_t number;     /* counts the requests */
    uint32_t generation; /* odd while it is live */
    uint32_t link;       /* its place in the queue; or the next that is free, or VISTA_NONE */
    vista_trip *trip;    /* while it is out of the queue */
    uint32_t made_at;    /* a round */
} vista_route_job;

static inline bool vista_route_precedes(const vista_route_job *a, const vista_route_job *b)
{
    return a->def.priority != b->def.priority ? a->def.priority > b->def.priority
                                              : a->number < b->number;
}

typedef struct vista_nav {
    vista_module module; /* first, so that the scene's pointer leads back here */
    vista_nav_tiles tiles;

    VISTA_ARRAY(vista_route_job) requests;
    VISTA_ARRAY(uint32_t) queue; /* it has room for all the requests */
    uint32_t first_free, live_count;
    uint64_t request_count;

    vista_trip trips[VISTA_MAX_TRIPS];
    vista_trip *order[VISTA_MAX_TRIPS]; /* those under way, the most urgent first; then the idle */
    uint32_t trip_count;
    uint32_t steps; /* spent in the last update */

    /* The first route that waited for blobs in the last update, and how many it pinned. */
    vista_route first_waiter;
    size_t first_waiters_pins;
} vista_nav;

/* NULL, with an error, if the scene has none. */
vista_nav *vista_nav_of(const vista_scene *scene, vista_error *error);

/* queue.c */
void vista_nav_enqueue(vista_nav *nav, const vista_route_job *request);
void vista_nav_dequeue(vista_nav *nav, const vista_route_job *request);

/* requests.c */
void vista_nav_serve_routes(vista_nav *nav);

#endif
