/* The predictive budget, after Funkhouser and Sequin (1993): before each frame, every cluster and
 * group that may be seen offers its representations, and the knapsack picks one for each. */
#ifndef VISTA_SCENE_PLAN_H
#define VISTA_SCENE_PLAN_H

#include "src/scene/ladders.h"
#include "src/scene/observer.h"

/* How many views it falls in, for the picture and for shadows. */
typedef struct vista_exposure {
    uint8_t views, shadow_views;
} vista_exposure;

/* A cluster, or one group. */
typedef struct vista_offer {
    const vista_showing *showing; /* or NULL */
    uint32_t index;               /* of the cluster, or the group's slot */
    uint8_t viewer;
    vista_exposure exposure;
    float count, pixels; /* its instances, and what they cover in all views */
} vista_offer;

/* One update's planning. */
typedef struct vista_plan_pass {
    vista_scene *scene;
    vista_work costs; /* of what is drawn */
    double survival;
    bool out_of_memory;
} vista_plan_pass;

/* What a model's forms cost and lose. */
typedef struct vista_tariff {
    float triangles[VISTA_FORMS], cost[VISTA_FORMS];
    float accuracy[VISTA_FORMS]; /* the share of its pixels that a form gets right */
    float per_pixel, importance;
    unsigned choices; /* a bit for each form that may be the finest, VISTA_NO_FORM too */
} vista_tariff;

/* `model` is the world's, resolved, or NULL if the host draws it. */
vista_tariff vista_tariff_of(const vista_plan_pass *pass, const vista_class *cls,
                             const vista_ladder *model);

/* plan_offers.c */
void vista_offer_instances(vista_plan_pass *pass, uint32_t viewer, const vista_showing *showing);
void vista_offer_groups(vista_plan_pass *pass, uint32_t viewer);
vista_exposure vista_exposure_of(const vista_scene *scene, uint32_t viewer, const vista_box *box);

/* plan_ground.c: what the meshes of tiles cost now, and a step towards what they are worth. */
double vista_ground_triangles(const vista_scene *scene, uint32_t viewer);
void vista_plan_ground(const vista_plan_pass *pass, uint32_t viewer, double price, double room);

#endif
