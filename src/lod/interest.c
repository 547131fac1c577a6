#include "src/lod/interest.h"

#include <stdlib.h>

static const double LEAP = 1e4;      /* metres */
static const double ROUNDING = 1e-6; /* of a length that has been a float */

/* Doing it twice undoes it. */
static vista_vec3 swapped(vista_vec3 v, int axis)
{
    return axis == 0 ? v : axis == 1 ? (vista_vec3){v.y, v.x, v.z} : (vista_vec3){v.z, v.y, v.x};
}

static int widest_axis(const double *positions, size_t count)
{
    vista_box all = vista_box_empty();
    int widest = 0;
    for (size_t i = 0; i < count; i++)
        vista_box_include(&all, vista_vec3_load(positions + 3 * i), 0);
    for (int axis = 1; axis < 3; axis++)
        if (all.max[axis] - all.min[axis] > all.max[widest] - all.min[widest])
            widest = axis;
    return widest;
}

static int compare_points(const void *left, const void *right)
{
    const double a = ((const vista_vec3 *)left)->x, b = ((const vista_vec3 *)right)->x;
    return (a > b) - (a < b);
}

void vista_interest_free(vista_interest *interest, const vista_allocator *allocator)
{
    VISTA_FREE_ARRAY(allocator, interest->given);
    VISTA_FREE_ARRAY(allocator, interest->points);
    VISTA_FREE_ARRAY(allocator, interest->memos);
}

static void note_moves(vista_interest *interest, const double *positions, size_t count)
{
    double longest = count == interest->given.count ? 0 : INFINITY;
    for (size_t i = 0; i < count; i++) {
        const vista_vec3 point = vista_vec3_load(positions + 3 * i);
        if (longest < LEAP)
            longest = fmax(longest, vista_length(vista_sub(point, interest->given.items[i])));
        interest->given.items[i] = point;
    }
    interest->given.count = count;
    if (longest < LEAP)
        interest->travel += longest;
    else
        interest->revision++;
}

bool vista_interest_set(vista_interest *interest, const vista_allocator *allocator,
                        const double *positions, size_t count)
{
    if (!VISTA_RESERVE(allocator, interest->points, count) ||
        !VISTA_RESERVE(allocator, interest->given, count))
        return false;
    note_moves(interest, positions, count);
    interest->axis = widest_axis(positions, count);
    interest->points.count = count;
    for (size_t i = 0; i < count; i++)
        interest->points.items[i] = swapped(vista_vec3_load(positions + 3 * i), interest->axis);
    if (count)
        qsort(interest->points.items, count, sizeof(vista_vec3), compare_points);
    return true;
}

/* Lowers the least square of a distance. False if this point, and so all beyond it, are too far
 * along the axis to do so. */
static bool try_point(vista_vec3 point, vista_vec3 place, int axis, float *least)
{
    const float along = (float)(place.x - point.x);
    if (along * along >= *least)
        return false;
    float away[3];
    vista_vec3_narrow(away, swapped(vista_sub(place, point), axis));
    const float square = away[0] * away[0] + away[1] * away[1] + away[2] * away[2];
    *least = VISTA_MIN(*least, square);
    return true;
}

float vista_interest_distance(const vista_interest *interest, vista_vec3 place, float most)
{
    const vista_vec3 *points = interest->points.items;
    const size_t count = interest->points.count;
    const float none = most * most;
    float least = none;
    size_t start = 0;
    place = swapped(place, interest->axis);
    for (size_t left = count; left > 1; left -= left / 2)
        start += points[start + left / 2].x <= place.x ? left / 2 : 0;
    for (size_t i = start + 1; i < count; i++)
        if (!try_point(points[i], place, interest->axis, &least))
            break;
    for (size_t i = VISTA_MIN(start + 1, count); i > 0; i--)
        if (!try_point(points[i - 1], place, interest->axis, &least))
            break;
    return least < none ? sqrtf(least) : most;
}

/* Returns whether they are those that it had. */
static bool take_limits(vista_interest_memo *memo, const vista_thresholds *thresholds)
{
    bool same = true;
    for (size_t i = 0; i < VISTA_COUNT_OF(memo->limits); i++) {
        const size_t which = VISTA_LATCH_UPDATE + i / 2;
        const float limit = !(thresholds->used >> which & 1) ? -INFINITY
                            : i % 2                          ? thresholds->up[which]
                                                             : thresholds->down[which];
        same &= memo->limits[i] == limit;
        memo->limits[i] = limit;
    }
    return same;
}

/* Shortens the tethers by at least `by`, and returns the groups that are not within theirs. */
static vista_mask strays(const vista_interest_block *block, vista_tethers *tethers, float by)
{
    const double *x = block->x, *y = block->y, *z = block->z;
    uint8_t is_out[VISTA_LANES];
    for (size_t i = 0; i < VISTA_LANES; i++) {
        const float dx = (float)x[i] - tethers->x[i], dy = (float)y[i] - tethers->y[i],
                    dz = (float)z[i] - tethers->z[i];
        tethers->length[i] = (tethers->length[i] - by) * (float)(1 - ROUNDING);
        is_out[i] = sqrtf(dx * dx + dy * dy + dz * dz) >= tethers->length[i];
    }
    return vista_mask_of_bytes(is_out);
}

/* By how much the distance must change to move a latch, once they have followed it. */
static float slack_of(const vista_interest_block *block, unsigned lane, float distance)
{
    const vista_thresholds *t = block->thresholds;
    float slack = INFINITY;
    VISTA_EACH_BIT (which, t->used & VISTA_RATE_LATCHES) {
        const float limits[] = {t->up[which], t->down[which]},
                    limit = block->latches->set >> lane & 1
                                ? limits[block->latches->passed[which] >> lane & 1]
                                : t->first[which],
                    gap = fabsf(distance - limits[distance > limit]);
        slack = VISTA_MIN(slack, gap);
    }
    return slack;
}

static void measure_lane(const vista_interest *interest, const vista_interest_block *block,
                         vista_interest_memo *memo, unsigned lane, float farthest)
{
    const vista_vec3 place = {block->x[lane], block->y[lane], block->z[lane]};
    memo->distances[lane] = vista_interest_distance(interest, place, farthest);
    const float slack = slack_of(block, lane, memo->distances[lane]);
    memo->tethers.x[lane] = (float)place.x;
    memo->tethers.y[lane] = (float)place.y;
    memo->tethers.z[lane] = (float)place.z;
    memo->tethers.length[lane] =
        (float)(slack - ROUNDING * (fabs(place.x) + fabs(place.y) + fabs(place.z) + farthest));
}

const float *vista_interest_measure(vista_interest *interest, const vista_allocator *allocator,

                                    const vista_interest_block *block)
{
    while (interest->memos.count <= block->index)
        if (!VISTA_PUSH(allocator, interest->memos, (vista_interest_memo){0}))
            return NULL;
    vista_interest_memo *memo = &interest->memos.items[block->index];
    const float travelled = (float)((interest->travel - memo->travel) * (1 + ROUNDING));
    vista_mask due = ~block->latches->set | strays(block, &memo->tethers, travelled);
    if (!take_limits(memo, block->thresholds) || memo->revision != interest->revision)
        due = block->live;
    memo->revision = interest->revision;
    memo->travel = interest->travel;
    float farthest = 0; /* nothing is gained by looking beyond this */
    VISTA_EACH_BIT (which, block->thresholds->used & VISTA_RATE_LATCHES)
        farthest = 2 * block->thresholds->up[which];
    VISTA_EACH_BIT (lane, due & block->live)
        measure_lane(interest, block, memo, (unsigned)lane, farthest);
    return memo->distances;
}
