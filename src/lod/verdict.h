/* From latches to answers, for 64 objects of one class at a time. */
#ifndef VISTA_LOD_VERDICT_H
#define VISTA_LOD_VERDICT_H

#include "src/lod/class.h"

/* What vista_group_force has said of each object. */
typedef struct vista_forcing {
    vista_mask off, level[VISTA_MAX_LEVELS];
} vista_forcing;

typedef struct vista_verdict {
    vista_mask decided;
    vista_mask level[VISTA_MAX_LEVELS]; /* each decided object is in exactly one */
    vista_mask visible, impostor, shadow;
    vista_mask off, fixed, too_far, too_small;
    vista_mask update[VISTA_MAX_UPDATE_STEPS];
} vista_verdict;

/* The answers before the instance budget. `forcing` may be NULL. */
void vista_judge(const vista_ruling *ruling, const vista_latches *latches,
                 const vista_forcing *forcing, vista_verdict *verdict);

static inline void vista_verdict_cull(vista_verdict *verdict, vista_mask culled)
{
    verdict->visible &= ~culled;
    verdict->impostor &= ~culled;
    verdict->shadow &= ~culled;
}

/* One object's answers. Its distance and its names are the caller's to fill in. */
vista_state vista_verdict_state(const vista_ruling *ruling, const vista_verdict *verdict,
                                unsigned lane);

/* Adds the objects to the stats, each `counts[lane]` times, or once if that is NULL. */
void vista_verdict_count(const vista_ruling *ruling, const vista_verdict *verdict,
                         const uint32_t *counts, vista_lod_stats *stats);

#endif
