/* Simplifying everything but cards. meshoptimizer moves no vertex where seams meet, which in a
 * low-poly model is nearly every one. So there are four ways, from the kindest to textures to the
 * one that always gets there, and a later one is taken only where it measures clearly better. */
#include <meshoptimizer.h>

#include "bake/model/chain/shape.h"

typedef enum method { ALONG_CREASES, ALONG_SEAMS, ACROSS_SEAMS, CLUSTERED, METHOD_COUNT } method;

static const float good_enough = 0.01f;   /* an error, as a share of the extent */
static const float clearly_better = 0.7f; /* as a share of the best error so far */

typedef struct attempt {
    const vista_weld *weld;
    uint32_t *indices;
    uint32_t count; /* triangles */
    float error;
} attempt;

static bool simplify(const vista_shape *shape, method how, uint32_t target, attempt *a,
                     vista_pool *pool)
{
    const vista_weld *weld = how == ALONG_CREASES ? &shape->creases
                             : how == ALONG_SEAMS ? &shape->wedges
                                                  : &shape->places;
    size_t count = (size_t)shape->solid_count * 3, stride = 3 * sizeof(float);
    *a = (attempt){.weld = weld};
    if (!VISTA_TAKE(pool, a->indices, count))
        return false;
    if (how == CLUSTERED)
        count = meshopt_simplifySloppy(a->indices, weld->indices, count, weld->positions,
                                       weld->count, stride, target * 3, 1, NULL);
    else
        count = meshopt_simplify(a->indices, weld->indices, count, weld->positions,
                                 weld->count + weld->pin_count, stride, target * 3, 1, 0, NULL);
    a->count = (uint32_t)(count / 3);
    return true;
}

static bool reaches(const attempt *a, uint32_t target)
{
    return a->count > 0 && a->count <= target + target / 16;
}

/* Makes `a` the best if it is better. */
static bool compete(const vista_shape *shape, attempt *a, uint32_t target, attempt *best,
                    vista_pool *pool)
{
    bool contest = reaches(best, target);
    if (!reaches(a, target) && (contest || !a->count || (best->count && a->count >= best->count)))
        return true;
    float to_beat = contest ? best->error * clearly_better : INFINITY;
    vista_surface surface;
    if (!vista_surface_build(&surface, (vista_triangles){a->weld->positions, a->indices, a->count},
                             pool))
        return false;
    a->error = vista_surface_distance(&shape->solid, &surface, true, to_beat);
    if (a->error < to_beat)
        *best = *a;
    return true;
}

static bool choose(const vista_shape *shape, uint32_t target, attempt *best, vista_pool *pool)
{
    float small_error = good_enough * vista_surface_extent(&shape->solid);
    for (method how = ALONG_CREASES; how < METHOD_COUNT; how++) {
        if (reaches(best, target) && best->error <= small_error)
            break;
        if ((how == ALONG_CREASES && !shape->creases.count) ||
            (how == ACROSS_SEAMS && shape->wedges.count == shape->places.count) ||
            (how == CLUSTERED && shape->places.pin_count))
            continue;
        attempt a;
        if (!simplify(shape, how, target, &a, pool) || !compete(shape, &a, target, best, pool))
            return false;
    }
    return true;
}

bool vista_solid_simplify(const vista_shape *shape, uint32_t target, vista_corners *out,
                          float *error)
{
    if (!shape->solid_count)
        return true;
    vista_pool pool = {0};
    attempt best = {.error = vista_surface_extent(&shape->solid)}; /* that of leaving it out */
    bool done = choose(shape, VISTA_MIN(target, shape->solid_count), &best, &pool);
    for (uint32_t i = 0; done && i < best.count; i++)
        vista_dress_triangle(shape, best.weld, best.indices + i * 3, out);
    *error = fmaxf(*error, best.error);
    vista_pool_free(&pool);
    return done;
}
