/* What the rows of the play benchmark share. Each group of rows has a file, and a line in main.c.
 */
#ifndef VISTA_BENCH_PLAY_H
#define VISTA_BENCH_PLAY_H

#include "bench/support/scene.h"

typedef struct play_site {
    const char *name;
    double center[3]; /* on the ground */
} play_site;

/* The demo's island, and where it has the most houses and the most trees. */
typedef struct play_island {
    const char *world;
    play_site sites[2];
} play_island;

/* Takes a lease of all layers, and updates until it is ready. `entered`, which may be NULL, is
 * called with the lease's state after each update. */
typedef void play_lease_visitor(void *user, const vista_lease_state *state);
vista_lease play_hold(vista_scene *scene, const double center[3], double radius, double *clock,
                      play_lease_visitor *entered, void *user);

void play_find_sites(play_island *island);

void play_measure_casts(const play_island *island, cJSON *report);

#endif
