/* The description's scatters, made ready to run. */
#ifndef VISTA_BAKE_INSTANCES_RULES_H
#define VISTA_BAKE_INSTANCES_RULES_H

#include "bake/instances/mask_window.h"
#include "bake/stage/stage.h"
#include "src/decode/scatter.h"

#define VISTA_HECTARE 10000.0
#define VISTA_ROOT_SIDE ((double)(1 << VISTA_ROOT_BITS) / VISTA_LATTICE) /* in metres */

typedef struct vista_scatter_rule {
    const vista_scatter_spec *spec;
    const vista_world_model *model;
    uint32_t set;
    uint64_t id_seed;
    vista_rule_record record; /* its seed, scales and height step */
    double per_root;          /* instances in a root cell, where nothing thins them */
    double least_gradient, most_gradient, clump_threshold;
    uint32_t mask;    /* among the rules' masks, or VISTA_NONE */
    vista_rect reach; /* of that mask */
    bool keeps_clear;
    bool is_obstacle; /* other rules keep clear of its instances */
    uint64_t recipe;  /* a hash of all this, but for the mask's pixels */
} vista_scatter_rule;

typedef struct vista_scatter_rules {
    VISTA_ARRAY(vista_scatter_rule) list;
    VISTA_ARRAY(vista_scatter_mask) masks; /* rules with the same files share one */
    double keep_clear;                     /* the greatest; NaN if no rule keeps clear */
    double obstacle_radius;                /* the greatest of a scattered instance */
} vista_scatter_rules;

/* Refuses rules that are far too dense, before any time is spent. */
vista_status vista_check_scatter(const vista_layout *layout, const vista_mosaic *mosaic,
                                 vista_scatter_specs scatter, const vista_reporter *reporter,
                                 vista_error *error);

/* Adds the rules' sets to the world, and loads their masks. Free them whatever the outcome. */
vista_status vista_scatter_rules_prepare(const vista_stage *stage, vista_scatter_rules *rules,
                                         vista_error *error);
void vista_scatter_rules_free(vista_scatter_rules *rules);

/* The value that the noise of its clumps stays under, on the share of the ground that they cover.
 */
double vista_clump_threshold(const vista_scatter_spec *spec);

/* The share of a rule's density that its clumps leave at a point; none if it is negative. */
double vista_clumping_at(const vista_scatter_rule *rule, vista_point at);

#endif
