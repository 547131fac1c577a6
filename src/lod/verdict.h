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

static inline vista_mask vista_all_if(bool condition)
{
    return condition ? ~(vista_mask)0 : 0;
}

/* Puts the objects whose level is fixed into it, and notes them and those that are off. */
void vista_apply_fixed_levels(const vista_ruling *ruling, const vista_forcing *forcing,
                              vista_verdict *verdict);

/* The answers before the instance budget. `forcing` may be NULL. */
static inline void vista_judge(const vista_ruling *ruling, const vista_latches *latches,
                               const vista_forcing *forcing, vista_verdict *verdict)
{
    const vista_mask *passed = latches->passed;
    verdict->decided = latches->set;
    verdict->off = verdict->fixed = 0;
    memset(verdict->level, 0, sizeof verdict->level);
    if (ruling->managed && (forcing || ruling->tagged_level != VISTA_FORCE_NONE))
        vista_apply_fixed_levels(ruling, forcing, verdict);
    vista_mask ruled = verdict->decided & ~verdict->off & vista_all_if(ruling->managed);
    vista_mask chosen = ruled & ~verdict->fixed;
    verdict->level[0] |= verdict->decided & ~ruled;

    /* Thresholds rise, so an object that has passed one has passed all before it. */
    vista_mask this_coarse = chosen;
    for (uint32_t level = ruling->finest; level < ruling->coarsest; level++) {
        verdict->level[level] |= this_coarse & ~passed[VISTA_LATCH_LEVEL + level];
        this_coarse &= passed[VISTA_LATCH_LEVEL + level];
    }
    verdict->level[ruling->coarsest] |= this_coarse;

    verdict->too_far = ruled & passed[VISTA_LATCH_FAR];
    verdict->too_small = ruled & passed[VISTA_LATCH_SMALL];
    verdict->visible = verdict->decided & ~(verdict->too_far | verdict->too_small);
    verdict->impostor = verdict->visible & chosen & passed[VISTA_LATCH_IMPOSTOR];
    verdict->shadow = verdict->visible & ~(ruled & passed[VISTA_LATCH_SHADOW]) &
                      vista_all_if(ruling->model.casts_shadows);
    for (int i = 0; i < VISTA_MAX_UPDATE_STEPS; i++)
        verdict->update[i] = ruled & passed[VISTA_LATCH_UPDATE + i];
}

static inline void vista_verdict_cull(vista_verdict *verdict, vista_mask culled)
{
    verdict->visible &= ~culled;
    verdict->impostor &= ~culled;
    verdict->shadow &= ~culled;
}

static inline uint32_t vista_verdict_level(const vista_verdict *verdict, unsigned lane)
{
    const vista_mask *in = verdict->level;
    vista_mask ones = in[1] | in[3] | in[5] | in[7], twos = in[2] | in[3] | in[6] | in[7],
               fours = in[4] | in[5] | in[6] | in[7];
    return (uint32_t)((ones >> lane & 1) + 2 * (twos >> lane & 1) + 4 * (fours >> lane & 1));
}

static inline uint32_t vista_verdict_update_every(const vista_ruling *ruling,
                                                  const vista_verdict *verdict, unsigned lane)
{
    const vista_list *intervals = &ruling->rule.update_intervals;
    uint32_t steps = 0;
    for (int i = 0; i < VISTA_MAX_UPDATE_STEPS; i++)
        steps += verdict->update[i] >> lane & 1;
    return steps ? (uint32_t)intervals->values[VISTA_MIN(steps, intervals->count) - 1] : 1;
}

/* One object's answers. Its distance and its names are the caller's to fill in. */
vista_state vista_verdict_state(const vista_ruling *ruling, const vista_verdict *verdict,
                                unsigned lane);

/* Adds the objects to the stats, each `counts[lane]` times, or once if that is NULL. */
void vista_verdict_count(const vista_ruling *ruling, const vista_verdict *verdict,
                         const uint32_t *counts, vista_lod_stats *stats);

#endif
