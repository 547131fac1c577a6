/* A model's levels or a texture's sizes, finest first. Each level is paged on its own. */
#ifndef VISTA_WORLD_CHAIN_H
#define VISTA_WORLD_CHAIN_H

#include "src/content/asset.h"
#include "src/lod/lod.h"
#include "src/view/display.h"

/* The best of one round's reasons to load a level. */
typedef struct vista_claim {
    float priority;
    uint32_t parent; /* the request that it follows from; VISTA_NONE for a group's */
    uint8_t rank, viewers;
} vista_claim;

typedef struct vista_claims {
    uint16_t levels; /* a bit for each that has one */
    vista_claim on[VISTA_CHAIN_LEVELS];
} vista_claims;

/* What every round reads of a model comes first, since a world may have thousands. */
typedef struct vista_lod_chain {
    const vista_blob_ref *refs;
    uint32_t index;   /* among the scene's models or textures */
    uint16_t present; /* a bit for each level that it has */
    bool is_texture;

    /* Of a model. */
    uint8_t substitute[VISTA_CHAIN_LEVELS]; /* what to draw for each level */
    vista_class *cls;                       /* of its baked instances */
    uint32_t resolved_at, revision;     /* rounds: when that was worked out, and when it changed */
    uint16_t usable, touched, measured; /* levels */
    /* How far the `measured` levels reach from the model's centre, in radii: they may stick out of
     * its sphere, or fall well short of it. */
    float sideways, upward, any_way;

    uint32_t requested_at; /* a round, for which `claims` and `detail` hold */
    vista_handle entries[VISTA_CHAIN_LEVELS];
    vista_claims claims[2];           /* by the world, and by groups */
    float detail[VISTA_CHAIN_LEVELS]; /* of each level, in pixels to a metre */
    const vista_numbering *numbering;
    const vista_blob_ref *octahedral; /* a model's other impostor; or NULL */

    /* Of a texture. */
    vista_texture_recipe recipe;    /* but for its target */
    unsigned size;                  /* the level last chosen */
    uint32_t touched_at, usable_at; /* rounds */
} vista_lod_chain;

#endif
