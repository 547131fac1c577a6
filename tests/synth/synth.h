/* Worlds made to order, without the baker, for tests and benchmarks of the runtime. */
#ifndef VISTA_TESTS_SYNTH_H
#define VISTA_TESTS_SYNTH_H

#include <vistalod/base.h>

/* Its models, in the world's order. A plane is heavy, and is there for groups to name. */
enum { SYNTH_TREE, SYNTH_HOUSE, SYNTH_ROCK, SYNTH_PLANE, SYNTH_MODELS };

/* A square of 2^depth buckets a side, from x = z = shift on. */
typedef struct synth_spec {
    int depth;
    double bucket; /* 0: 256 m */
    double shift;  /* a multiple of the square's side */
    int cells;     /* along a terrain tile; 0: 8 */
    bool no_terrain;
    bool flat;       /* tiles of one level share a blob, so that a huge world is cheap to make */
    bool imagery;    /* a texture on each terrain tile */
    int empty_level; /* above 0: terrain tiles of this level have no mesh */
    uint32_t trees, houses, rocks; /* in each bucket; houses are numbered from 1 */
    double size_spread;            /* scales run from 1 / (1 + this) to 1 + this */
    bool proxies;                  /* of houses */
    bool textured;                 /* models */
    double data_range;             /* above 0: a layer "spawns" of the bytes "x,z" in each bucket */
    int edit;                      /* changes the trees and the data of the first bucket */
    const char *config;
    bool mirrored; /* the rocks of every other bucket */
} synth_spec;

vista_status synth_write(const char *path, const synth_spec *spec, vista_error *error);

/* The ground at a vertex, from the corner of the square. */
double synth_height(const synth_spec *spec, double x, double z);

float synth_model_radius(int model);

#endif
