/* Baking a world from height maps, models and point lists. Link vistalod::bake.
 * docs/baking.md describes the inputs. */
#ifndef VISTALOD_BAKE_H
#define VISTALOD_BAKE_H

#include "base.h"

typedef struct vista_bake_options {
    uint32_t size;
    const char *const *inputs; /* one description (.json), or the files themselves */
    uint32_t input_count;
    const char *output;
    uint32_t threads; /* 0: one for each core. The world's bytes do not depend on it */

    uint32_t afresh;        /* not 0: take nothing over from the world at `output` */
    uint32_t skip_bad_rows; /* not 0: as if every list had "skipBadRows" */

    /* Both may be NULL. They are called one at a time, from any of the bake's threads, and their
     * strings last for the call. `done` runs from 0 to 1 in each stage. */
    void (*progress)(void *user, const char *stage, double done);
    void (*warning)(void *user, const char *message);
    void *user;

    /* Shard K of N, from 1: `output` gets that share of the terrain, for vista_merge. 0 and 0 bake
     * a whole world. */
    uint32_t shard, shard_count;

    /* May be NULL. It is told of each file, folder or pattern that the bake reads, some more than
     * once, and from several threads at a time. */
    void (*input)(void *user, const char *path);

    /* May be NULL. It is asked between pieces of work, from several threads at a time. Once it says
     * true it must go on doing so: the bake fails with VISTA_ERROR_STOPPED, and leaves `output` as
     * it was. */
    bool (*should_stop)(void *user);

    const char *folder; /* where a description's relative paths start; NULL: beside it */
} vista_bake_options;
#define VISTA_BAKE_OPTIONS_INIT VISTA_INIT(vista_bake_options)

/* Replaces `output` only when the new world is complete, and only if it is a world, or a damaged
 * file whose name ends in .vista; never an input. Bakes of different outputs may run on several
 * threads at once. */
VISTA_API vista_status vista_bake(const vista_bake_options *options, vista_error *error);

/* The same, where the inputs are all the shards of a bake. What those were baked from must still be
 * where it was, and unchanged. */
VISTA_API vista_status vista_merge(const vista_bake_options *options, vista_error *error);

#endif
