#include "src/lod/interest.h"

#include <stdlib.h>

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

bool vista_interest_set(vista_interest *interest, const vista_allocator *allocator,
                        const double *positions, size_t count)
{
    if (!VISTA_RESERVE(allocator, interest->points, count))
        return false;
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
