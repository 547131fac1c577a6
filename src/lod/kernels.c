#include "src/lod/kernels.h"

#include "src/base/wide.h"

static inline void measure_first(const vista_objects *objects, unsigned count, float *distance)
{
    const float *x = objects->x, *y = objects->y, *z = objects->z;
    const wide from[3] = {wide_splat(objects->viewer[0]), wide_splat(objects->viewer[1]),
                          wide_splat(objects->viewer[2])};
    for (unsigned i = 0; i < count; i += WIDE)
        wide_store(distance + i, wide_length(wide_sub(wide_load(x + i), from[0]),
                                             wide_sub(wide_load(y + i), from[1]),
                                             wide_sub(wide_load(z + i), from[2])));
}

static inline void measure(const vista_objects *objects, float *distance)
{
    if (objects->count == VISTA_LANES) /* a constant count lets the loop unroll */
        measure_first(objects, VISTA_LANES, distance);
    else
        measure_first(objects, objects->count, distance);
}

static void measure_doubles(const double *x, const double *y, const double *z, unsigned count,
                            const double viewer[3], float *distance)
{
    for (unsigned i = 0; i < count; i += WIDE)
        wide_store(distance + i,
                   wide_length(wide_offset(x + i, viewer[0]), wide_offset(y + i, viewer[1]),
                               wide_offset(z + i, viewer[2])));
}

typedef struct triage {
    unsigned all_past, none_past; /* bits of the thresholds whose band misses the objects */
    float slack;                  /* to the nearest of those */
} triage;

/* Most thresholds lie far from any 64 neighbours. Here the lanes are thresholds, not objects. */
static inline triage triage_by_bounds(const vista_thresholds *t, const vista_objects *objects)
{
    unsigned eligible = t->used & ~(t->by_scale | t->by_height);
    wide nearest = wide_splat(objects->min_distance), farthest = wide_splat(objects->max_distance);
    wide one = wide_splat(1), slack = wide_splat(INFINITY);
    triage result = {0};
    for (unsigned i = 0; i < VISTA_LATCH_COUNT; i += WIDE) {
        wide largest = wide_pick_from(t->by_radius, i, wide_splat(objects->max_radius), one);
        wide smallest = wide_pick_from(t->by_radius, i, wide_splat(objects->min_radius), one);
        wide up = wide_load(t->up + i), down = wide_load(t->down + i);
        unsigned all = wide_above(nearest, wide_mul(up, largest)) & eligible >> i;
        unsigned none = wide_above(wide_mul(down, smallest), farthest) & eligible >> i;
        slack = wide_min(slack, wide_pick(all, wide_sub(nearest, wide_mul(down, largest)), slack));
        slack = wide_min(slack, wide_pick(none, wide_sub(wide_mul(up, smallest), farthest), slack));
        result.all_past |= all << i;
        result.none_past |= none << i;
    }
    result.slack = wide_least(slack);
    return result;
}

/* Which values lie above their limit: `down` for those that had passed, `up` for the others. */
static inline vista_mask compare(const float *values, const float *factors, unsigned count,
                                 vista_mask had_passed, float up, float down, wide *slack)
{
    vista_mask passed = 0;
    wide least = *slack;
    for (unsigned i = 0; i < count; i += WIDE) {
        wide limit = wide_pick_from(had_passed, i, wide_splat(down), wide_splat(up));
        wide value = wide_load(values + i);
        if (factors)
            limit = wide_mul(limit, wide_load(factors + i));
        passed |= (vista_mask)wide_above(value, limit) << i;
        least = wide_min(least, wide_abs(wide_sub(value, limit)));
    }
    *slack = least;
    return passed;
}

static inline vista_mask latch_one(const vista_thresholds *t, unsigned which,
                                   const vista_objects *objects, const float *values,
                                   const vista_latches *latches, vista_mask live, wide *slack)
{
    const float *factors = t->by_radius >> which & 1  ? objects->radius
                           : t->by_scale >> which & 1 ? objects->scale
                                                      : NULL;
    vista_mask old = live & latches->set, fresh = live & ~latches->set, passed = 0;
    if (old && factors && objects->count == VISTA_LANES) /* the commonest case, unrolled */
        passed = old & compare(values, factors, VISTA_LANES, latches->passed[which], t->up[which],
                               t->down[which], slack);
    else if (old)
        passed = old & compare(values, factors, objects->count, latches->passed[which],
                               t->up[which], t->down[which], slack);
    if (fresh)
        passed |= fresh & compare(values, factors, objects->count, 0, t->first[which],
                                  t->first[which], slack);
    return passed;
}

/* Sets all latches but the `hard` ones, and returns the objects that changed. It goes first: its
 * wide loads would stall behind the narrow stores of the others. */
static inline vista_mask settle_easy(vista_latches *latches, vista_mask live, unsigned all_past,
                                     unsigned hard)
{
    vista_mask changed = 0;
    for (unsigned which = 0; which < VISTA_LATCH_COUNT; which++) {
        vista_mask kept = (vista_mask)0 - (hard >> which & 1);
        vista_mask all = (vista_mask)0 - (all_past >> which & 1);
        vista_mask passed = (latches->passed[which] & kept) | (live & all);
        changed |= passed ^ latches->passed[which];
        latches->passed[which] = passed;
    }
    return changed;
}

static bool latch(const vista_thresholds *t, const vista_objects *objects, vista_mask live,
                  vista_latches *latches, float *slack)
{
    float measured[VISTA_LANES], heights[VISTA_LANES];
    triage easy = triage_by_bounds(t, objects);
    unsigned hard = t->used & ~(easy.all_past | easy.none_past);
    const float *distance = objects->distance ? objects->distance : measured;
    if (hard && !objects->distance)
        measure(objects, measured);
    for (unsigned i = 0; t->by_height && i < VISTA_LANES; i += WIDE)
        wide_store(heights + i, wide_splat(t->half_height));

    vista_mask changed = (live & ~latches->set) | settle_easy(latches, live, easy.all_past, hard);
    wide least = wide_splat(easy.slack), unused = least; /* travel does not change a height */
    VISTA_EACH_BIT (which, hard) {
        bool by_height = t->by_height >> which & 1;
        vista_mask passed = latch_one(t, (unsigned)which, objects, by_height ? heights : distance,
                                      latches, live, by_height ? &unused : &least);
        changed |= passed ^ latches->passed[which];
        latches->passed[which] = passed;
    }
    latches->set = live;
    *slack = wide_least(least);
    return changed != 0;
}

const vista_lod_kernels WIDE_NAME(vista_lod_kernels) = {measure, measure_doubles, latch};
