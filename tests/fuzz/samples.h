/* Small worlds that between them hold every kind of blob. */
#ifndef VISTA_TESTS_FUZZ_SAMPLES_H
#define VISTA_TESTS_FUZZ_SAMPLES_H

#include <vistalod/vistalod.h>

#include "tests/fuzz/target.h"

enum { SAMPLE_TOWN, SAMPLE_LAND, SAMPLE_GLOBE, SAMPLE_COUNT };

typedef struct sample_blob {
    uint64_t hash;
    vista_blob_kind kind;
    vista_bytes payload; /* what its zstd frame holds */
    vista_bytes decoded;
} sample_blob;

typedef struct sample {
    const char *path;
    double middle[3];               /* a place on its ground */
    VISTA_ARRAY(sample_blob) blobs; /* the manifest first */
} sample;

void read_sample_blobs(sample *s);

/* Each is made once. */
const sample *sample_world(unsigned which);

extern const char town_description[]; /* with ' for " */

/* What a tour does besides looking. */
enum { TOUR_ROUTES = 1, TOUR_IGNORES_NAV_LAYER = 2, TOUR_PLANS = 4, TOUR_HAS_MORE_VIEWS = 8 };

/* With short ranges and a small cap, and no world yet. */
vista_scene *tour_scene(unsigned extras);

/* Does all that a game might in the scene's world, for a few updates, and reads all that it is
 * given. False if a load failed. */
bool tour(vista_scene *scene, const double middle[3], unsigned extras);

#endif
