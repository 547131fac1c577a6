/* Whether a model's levels, proxies and impostor keep its silhouette and mean colour. They are
 * drawn here, from other directions than the baker's. */
#ifndef VISTA_TESTS_MODEL_LIKENESS_H
#define VISTA_TESTS_MODEL_LIKENESS_H

#include "bake/model/baked.h"

/* Checks every shape that the model may take in a proxy. */
void check_proxies(vista_baked_model *model);

/* Crossed cards suit a tree better than they do a box, so a tree is held to more. */
void check_impostor(const vista_baked_model *model, bool is_tree);

typedef struct level_change {
    double agreement; /* the coverage that both have, pixel by pixel, as a share of their mean */
    double area;      /* as a multiple of the finer level's */
    double
        color; /* the greatest change of a channel's mean, lit and linear, over the brightest's */
} level_change;

/* From the level before to this one, 1 to 4, at the size at which a tree switches between them. */
level_change change_at_switch(const vista_baked_model *model, uint32_t level);

#endif
