/* Recast's navigation mesh and Detour's search. */
#ifndef VISTA_BENCH_NAV_PEER_H
#define VISTA_BENCH_NAV_PEER_H

#include <vistalod/base.h>

enum { PEER_TILE_CELLS = 64, PEER_BORDER_CELLS = 4 };

typedef struct peer_agent {
    double radius, height, step, slope, cell;
} peer_agent;

/* One tile's triangles, with its border's: nine numbers each. */
typedef struct peer_soup {
    const float *corners;
    int count, ground_count; /* the ground comes first, and nothing else is a floor */
} peer_soup;

/* Tile x, z has its corner at x and z times its side. */
VISTA_LINKAGE void peer_begin(const peer_agent *agent, int tile_count);
/* Returns the bytes that it takes. */
VISTA_LINKAGE size_t peer_add_tile(int x, int z, const peer_soup *soup);

/* The length of the route as seen from above, or 0 if it does not reach the goal. */
VISTA_LINKAGE double peer_route(const double from[3], const double to[3]);

#endif
