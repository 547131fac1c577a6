/* What the predictive budget keeps from one update to the next. */
#ifndef VISTA_SCENE_PLAN_STATE_H
#define VISTA_SCENE_PLAN_STATE_H

#include "src/lod/calibrator.h"
#include "src/lod/planner.h"

typedef struct vista_planning {
    vista_planner planner;
    vista_calibrator calibrator;
    bool is_running, has_given_model;
    vista_cost_model model; /* as given, or as learnt */
    vista_plan shown;

    VISTA_ARRAY(struct vista_offer) offers; /* for the knapsack's items after the settings */
    VISTA_ARRAY(uint8_t) representations;   /* for each of its options */

    /* Of the last frame. */
    vista_work work;    /* all that it had to draw */
    vista_work planned; /* the part of that which is in no draw list, and the pixels */
    double settings_cost, listed_cost, fade_cost;
    double fade_room;      /* what is left for fades in this update */
    vista_work fade_costs; /* and what their work costs */
    /* The share of what is planned that culling leaves to be drawn. */
    double survival;
} vista_planning;

#endif
