#include "tests/lod/reference.h"

#include "tests/support/support.h"

enum { SMALL = 7, FAR, IMPOSTOR, SHADOW, UPDATE };

typedef struct comparison {
    double value, threshold; /* a threshold that does not apply is infinite */
} comparison;

static float distance_of(const reference_viewer *viewer, const reference_object *object)
{
    float x = (float)(object->position[0] - viewer->position[0]);
    float y = (float)(object->position[1] - viewer->position[1]);
    float z = (float)(object->position[2] - viewer->position[2]);
    return sqrtf(x * x + y * y + z * z);
}

static double entry(const vista_list *list, int index)
{
    return index < (int)list->count ? list->values[index] : INFINITY;
}

static double limit(double distance)
{
    return distance > 0 ? distance : INFINITY;
}

static comparison compare(const reference_viewer *viewer, const reference_object *object, int latch)
{
    const vista_rule *rule = &object->rule;
    const vista_passport *model = object->model;
    double d = distance_of(viewer, object), s = rule->scale * viewer->view_distance;
    double r = object->radius * object->scale, t = tan(viewer->fov * M_PI / 360);
    double on_screen = viewer->ortho_height > 0 ? viewer->ortho_height / 2 / t : d;
    if (latch >= UPDATE)
        return (comparison){d, entry(&rule->update_distances, latch - UPDATE) * s};
    if (latch == SHADOW)
        return (comparison){d, limit(rule->shadow_distance) * s};
    if (latch == IMPOSTOR)
        return (comparison){d, limit(rule->impostor_distance) * s};
    if (latch == FAR)
        return (comparison){d, limit(rule->draw_distance) * s};
    if (latch == SMALL)
        return (comparison){on_screen, r > 0 && rule->min_screen_size > 0
                                           ? r * s / (rule->min_screen_size * t)
                                           : INFINITY};
    if (r == 0 || !strcmp(viewer->metric, "distance"))
        return (comparison){d, entry(&rule->distances, latch) * s};
    if (!strcmp(viewer->metric, "error") && model->errors[model->level_count - 1] > 0) {
        double error = latch + 1 < (int)model->level_count ? model->errors[latch + 1] : INFINITY;
        return (comparison){on_screen, error * object->scale * s * viewer->viewport_height /
                                           (2 * t * rule->pixel_error)};
    }
    return (comparison){on_screen, latch < (int)rule->screen_sizes.count
                                       ? r * s / (rule->screen_sizes.values[latch] * t)
                                       : INFINITY};
}

bool reference_is_close_call(const reference_viewer *viewer, const reference_object *object)
{
    for (int latch = 0; latch < REFERENCE_LATCHES; latch++) {
        comparison c = compare(viewer, object, latch);
        for (int side = -1; side <= 1; side++)
            if (fabs(c.threshold * (1 + side * viewer->hysteresis) - c.value) < c.value * 2e-6)
                return true;
    }
    return false;
}

static void move_latches(const reference_viewer *viewer, reference_object *object)
{
    for (int latch = 0; latch < REFERENCE_LATCHES; latch++) {
        comparison c = compare(viewer, object, latch);
        if (!object->has_latches)
            object->latches[latch] = c.value > c.threshold;
        else if (c.value > c.threshold * (1 + viewer->hysteresis))
            object->latches[latch] = true;
        else if (c.value < c.threshold * (1 - viewer->hysteresis))
            object->latches[latch] = false;
    }
    object->has_latches = true;
}

static uint32_t count_passed(const reference_object *object, int first, int end)
{
    uint32_t passed = 0;
    for (int latch = first; latch < end; latch++)
        passed += object->latches[latch];
    return passed;
}

static vista_state answer(const reference_object *object)
{
    const vista_passport *model = object->model;
    const vista_list *intervals = &object->rule.update_intervals;
    const bool *passed = object->latches, fixed = object->forced >= 0;
    vista_state state = {.visible = true, .shadows = !model->casts_no_shadow, .update_every = 1};
    if (object->category < 0 || object->forced == VISTA_FORCE_OFF) {
        state.reason = object->category < 0 ? VISTA_REASON_UNMANAGED : VISTA_REASON_OFF;
        return state;
    }
    double level =
        fixed ? object->forced : fmin(count_passed(object, 0, SMALL), object->rule.max_level);
    uint32_t steps = count_passed(object, UPDATE, REFERENCE_LATCHES);
    state.level = (uint32_t)fmin(level, model->level_count - 1);
    state.visible = !passed[FAR] && !passed[SMALL];
    state.impostor = state.visible && model->impostor && !fixed && passed[IMPOSTOR];
    state.shadows &= state.visible && !passed[SHADOW];
    if (steps > 0)
        state.update_every = (uint32_t)intervals->values[(int)fmin(steps, intervals->count) - 1];
    state.reason = passed[FAR]     ? VISTA_REASON_DISTANCE
                   : passed[SMALL] ? VISTA_REASON_SIZE
                   : fixed         ? VISTA_REASON_FORCED
                                   : VISTA_REASON_LOD;
    return state;
}

typedef struct contestant {
    reference_object *object;
    float rank;
} contestant;

static int compare_contestants(const void *first, const void *second)
{
    const contestant *a = first, *b = second;
    if (a->object->category != b->object->category)
        return a->object->category - b->object->category;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->object > b->object) - (a->object < b->object);
}

static void cull_past_the_budgets(contestant *contestants, size_t count)
{
    qsort(contestants, count, sizeof *contestants, compare_contestants);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        reference_object *object = contestants[i].object;
        if (i > 0 && contestants[i - 1].object->category != object->category)
            total = 0;
        total += object->count;
        if (total > limit(object->rule.max_instances)) {
            object->state.visible = object->state.shadows = object->state.impostor = false;
            object->state.reason = VISTA_REASON_BUDGET;
        }
    }
}

void reference_decide(const reference_viewer *viewer, reference_object *objects, size_t count)
{
    contestant *contestants = calloc(count + 1, sizeof *contestants);
    size_t entered = 0;
    require(contestants);
    for (reference_object *object = objects; object < objects + count; object++) {
        float favour =
            object->has_latches && object->state.visible ? (float)(1 - viewer->hysteresis) : 1;
        move_latches(viewer, object);
        object->state = answer(object);
        object->state.distance = distance_of(viewer, object);
        if (object->state.reason == VISTA_REASON_LOD || object->state.reason == VISTA_REASON_FORCED)
            contestants[entered++] = (contestant){object, object->state.distance * favour};
    }
    cull_past_the_budgets(contestants, entered);
    free(contestants);
}
