/* A world as an OpenSceneGraph graph, all of it in memory. */
#ifndef VISTA_BENCH_WORLD_PEER_H
#define VISTA_BENCH_WORLD_PEER_H

#include <vistalod/vistalod.h>

enum { PEER_FORMS = VISTA_MAX_LEVELS + 1, PEER_SCALES = 64 };

/* One of a model's levels, or its impostor, and the distance at which it gives way. */
typedef struct peer_form {
    double end;
    uint32_t triangles;
} peer_form;

/* A model's forms at one scale, nearest first. */
typedef struct peer_chain {
    peer_form forms[PEER_FORMS];
    uint32_t count;
} peer_chain;

/* A tile of terrain. In a list, each is followed by those below it. */
typedef struct peer_tile {
    vista_box box;
    double refine_within; /* of its box */
    uint32_t triangles;
    int depth;
} peer_tile;

typedef struct peer_world {
    const vista_world *world;
    const peer_tile *tiles;
    size_t tile_count;
    const vista_instance *instances;
    size_t instance_count;
    const peer_chain (*chains)[PEER_SCALES]; /* by model, and then by peer_scale_index */
    /* Every place that the camera will be at: x, y, z. */
    const double *eyes;
    size_t eye_count;
} peer_world;

/* Scales come in steps of an eighth of an octave. */
VISTA_LINKAGE uint32_t peer_scale_index(double scale);
VISTA_LINKAGE double peer_scale(uint32_t index);

typedef struct peer_drawn {
    double objects, triangles, draws;
} peer_drawn;

VISTA_LINKAGE void peer_build(const peer_world *world);
/* The update and cull traversals. */
VISTA_LINKAGE void peer_frame(const vista_view *view);
VISTA_LINKAGE peer_drawn peer_count(void);

#endif
