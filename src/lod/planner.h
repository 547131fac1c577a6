/* A host's settings, kept from one solution to the next. */
#ifndef VISTA_LOD_PLANNER_H
#define VISTA_LOD_PLANNER_H

#include <vistalod/budget.h>

#include "src/lod/knapsack.h"

typedef struct vista_setting_record {
    uint32_t generation; /* odd while it is live */
    uint32_t next_free;  /* one more than its slot; 0: none */
    uint8_t count, choice;
    bool is_solved; /* otherwise the choice is the most beneficial */
    vista_option options[VISTA_MAX_OPTIONS];
} vista_setting_record;

/* One that is zeroed but for its allocator is empty. */
struct vista_planner {
    vista_allocator allocator;
    VISTA_ARRAY(vista_setting_record) settings;
    uint32_t first_free;
    vista_knapsack sack;
};

void vista_planner_free(vista_planner *planner);

/* Empties the knapsack and puts the settings in it first. `loyalty` is the share of a mean step in
 * benefit that a setting's present choice gains. False when memory runs out. */
bool vista_planner_pack(vista_planner *planner, float loyalty);
/* After solving: takes the settings' choices, and returns their cost. */
double vista_planner_unpack(vista_planner *planner);

/* With no limit on the cost. */
void vista_planner_choose_best(vista_planner *planner);

#endif
