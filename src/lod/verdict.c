#include "src/lod/verdict.h"

void vista_apply_fixed_levels(const vista_ruling *ruling, const vista_forcing *forcing,
                              vista_verdict *verdict)
{
    uint32_t last = ruling->model.levels.count - 1;
    vista_mask by_tags = verdict->decided;
    if (forcing) {
        verdict->off = forcing->off & by_tags;
        for (uint32_t level = 0; level < VISTA_MAX_LEVELS; level++) {
            verdict->level[VISTA_MIN(level, last)] |= forcing->level[level] & by_tags;
            verdict->fixed |= forcing->level[level] & by_tags;
        }
        by_tags &= ~(verdict->off | verdict->fixed);
    }
    if (ruling->tagged_level == VISTA_FORCE_OFF) {
        verdict->off |= by_tags;
    } else if (ruling->tagged_level != VISTA_FORCE_NONE) {
        verdict->level[VISTA_MIN((uint32_t)ruling->tagged_level, last)] |= by_tags;
        verdict->fixed |= by_tags;
    }
}

static vista_reason reason_for(const vista_ruling *ruling, const vista_verdict *verdict,
                               vista_mask bit)
{
    return !ruling->managed            ? VISTA_REASON_UNMANAGED
           : verdict->off & bit        ? VISTA_REASON_OFF
           : verdict->too_far & bit    ? VISTA_REASON_DISTANCE
           : verdict->too_small & bit  ? VISTA_REASON_SIZE
           : !(verdict->visible & bit) ? VISTA_REASON_BUDGET
           : verdict->fixed & bit      ? VISTA_REASON_FORCED
                                       : VISTA_REASON_LOD;
}

vista_state vista_verdict_state(const vista_ruling *ruling, const vista_verdict *verdict,
                                unsigned lane)
{
    vista_mask bit = vista_bit(lane);
    vista_state state = {.size = sizeof state, .update_every = 1};
    if (!(verdict->decided & bit))
        return state;
    state.update_every = vista_verdict_update_every(ruling, verdict, lane);
    state.level = vista_verdict_level(verdict, lane);
    state.category = ruling->category;
    state.visible = verdict->visible & bit;
    state.shadows = verdict->shadow & bit;
    state.impostor = verdict->impostor & bit;
    state.reason = reason_for(ruling, verdict, bit);
    return state;
}

const char *vista_reason_name(vista_reason reason)
{
    static const char *const names[] = {"undecided", "unmanaged", "off",    "distance",
                                        "size",      "budget",    "forced", "lod"};
    return (unsigned)reason <= VISTA_REASON_LOD ? names[reason] : "unknown";
}

static uint64_t total_of(vista_mask objects, const uint32_t *counts)
{
    if (!counts)
        return vista_bit_count(objects);
    uint64_t total = 0;
    VISTA_EACH_BIT (lane, objects)
        total += counts[lane];
    return total;
}

void vista_verdict_count(const vista_ruling *ruling, const vista_verdict *verdict,
                         const uint32_t *counts, vista_lod_stats *stats)
{
    if (!verdict->decided)
        return;
    const vista_lod_model *model = &ruling->model;
    uint64_t impostors = total_of(verdict->impostor, counts);
    stats->objects += total_of(verdict->decided, counts);
    stats->visible += total_of(verdict->visible, counts);
    stats->culled = stats->objects - stats->visible;
    stats->shadow_casters += total_of(verdict->shadow, counts);
    stats->impostors += impostors;
    stats->triangles += impostors * model->impostor_triangles;
    for (uint32_t level = 0; level < model->levels.count; level++) {
        uint64_t count =
            total_of(verdict->level[level] & verdict->visible & ~verdict->impostor, counts);
        stats->levels[level] += count;
        stats->triangles +=
            count * (uint64_t)(model->triangles * model->levels.pairs[level][0] + 0.5);
    }
}
