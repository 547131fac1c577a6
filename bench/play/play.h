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

/* A scene with all of the world in memory. */
vista_scene *play_open_all(const char *world);

/* The instances of a category that are within `radius`. */
size_t play_count(const vista_scene *scene, const double center[3], double radius,
                  const char *category);

/* The next random number of a series. */
double play_between(uint64_t *random, double low, double high);

void play_find_sites(play_island *island);

void play_measure_casts(const play_island *island, cJSON *report);
void play_measure_server(const play_island *island, cJSON *report);
void play_measure_edits(const play_island *island, cJSON *report);

#endif
