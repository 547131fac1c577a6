/* One viewer's models: their thresholds, the levels that it may need, and their batches. */
#ifndef VISTA_CLUSTERS_MODELS_H
#define VISTA_CLUSTERS_MODELS_H

#include <vistalod/clusters.h>

#include "src/model/chains.h"
#include "src/select/selection.h"

#define VISTA_NO_THRESHOLD 1e30f

/* The best of the tiles whose finest level of a model is the same. */
typedef struct vista_level_need {
    float priority;
    uint32_t request;
    vista_rank rank;
    float radius, distance; /* of the run that may look largest */
} vista_level_need;

typedef struct vista_model_use {
    uint32_t needed_at; /* a round, for which the next four hold */
    uint16_t needed;    /* a bit for each of `needs` */
    uint8_t finest, coarsest;
    vista_level_need needs[VISTA_CHAIN_LEVELS];

    bool is_listed;
    /* A bit for each level that the shader may show, and for each that it may be fading from. */
    uint16_t shown, outgoing;
    uint16_t left_at[VISTA_CHAIN_LEVELS]; /* on the fade clock, for those that are outgoing */
} vista_model_use;

/* A zeroed one is empty. */
typedef struct vista_model_table {
    VISTA_ARRAY(vista_cluster_model) models;
    VISTA_ARRAY(vista_model_use) uses;
    VISTA_ARRAY(uint32_t) listed; /* those that are needed, or still fading out */
    uint32_t requested_at;        /* a round */
    uint16_t fade_clock;          /* as of the last update */

    /* Of this update. */
    VISTA_ARRAY(vista_indirect_draw) draws;
    VISTA_ARRAY(vista_cluster_batch) batches;
    VISTA_ARRAY(const vista_cluster_batch *) batch_list;
    float shadow_reach;  /* no instance farther from the viewer casts one */
    uint16_t fade_ticks; /* since the update before */
    bool ends_fades;
    bool coarse;
} vista_model_table;

void vista_model_table_free(vista_model_table *table, const vista_allocator *allocator);

/* requests.c: before admission. */
void vista_model_table_request(vista_model_table *table, vista_step *step, uint32_t viewer,
                               const vista_viewer_tiles *tiles);

/* batches.c: after it. `mirrored` says, for the first `count` models, which need both windings. */
void vista_model_table_show(vista_model_table *table, vista_step *step, uint32_t viewer,
                            const bool *mirrored, size_t count);

static inline void vista_draw_nothing(vista_cluster_model *model)
{
    memset(model->draws, 0xff, sizeof model->draws);
}

#endif
