/* The instance budget: which of a category's visible objects are the nearest that fit. */
#ifndef VISTA_LOD_CONTEST_H
#define VISTA_LOD_CONTEST_H

#include "src/lod/class.h"

/* Up to 64 objects of one class. */
typedef struct vista_entrants {
    vista_mask lanes;
    const uint32_t *counts; /* or NULL: one each */
    const void *owner;
    uint32_t part;
    uint64_t (*order)(const void *owner, uint32_t part, unsigned lane); /* breaks ties */
    vista_mask *losers;                                                 /* receives the outcome */

    uint32_t category;
    uint64_t max_instances;
    struct vista_entrants *next; /* of its category, among those that have objects in doubt */
    float rank[VISTA_LANES];
} vista_entrants;

typedef VISTA_ARRAY(vista_entrants) vista_contest;

/* Enters a copy of `entrants`, of which the fields down to `losers` are filled in. `incumbents`
 * were visible at their last decision. False if memory runs out, and then nobody loses. */
bool vista_contest_enter(const vista_allocator *allocator, vista_contest *contest,
                         const vista_entrants *entrants, const vista_ruling *ruling,
                         const float *distance, vista_mask incumbents);

/* Writes everyone's `losers`, and empties the contest. */
void vista_contest_settle(vista_contest *contest);

#endif
