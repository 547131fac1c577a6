/* The description's "nav". */
#ifndef VISTA_BAKE_NAV_SPEC_H
#define VISTA_BAKE_NAV_SPEC_H

#include "bake/description/emitter_spec.h"

/* What is 0 is as the first agent has it. */
typedef struct vista_agent_spec {
    double radius, height, step, slope;
} vista_agent_spec;

typedef struct vista_nav_spec {
    VISTA_LIST(vista_place_spec) seeds; /* `items` is NULL if there is no such key */
    double radius, height, step, slope, cell_size, sea_level;
    double x[2], z[2];
    VISTA_LIST(vista_agent_spec) agents; /* besides the first */
} vista_nav_spec;

#endif
