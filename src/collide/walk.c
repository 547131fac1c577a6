/* Readying a probe for the kernels. */
#include "src/collide/kernels.h"

static const double ROUNDING = 0.125; /* units: far more than floats lose */
static const double FAR = 1e18;       /* its square is a finite float */

void vista_bvh_walk_begin(vista_bvh_walk *walk, const vista_bvh_node *nodes,
                          const vista_segment *ray, vista_vec3 margin)
{
    double origin[3], direction[3], margins[3], enter = ray->enter, leave = ray->leave;
    vista_vec3_store(origin, ray->origin);
    vista_vec3_store(direction, ray->direction);
    vista_vec3_store(margins, margin);
    for (int axis = 0; axis < 3; axis++) {
        const double rate = vista_rate_of(direction[axis]);
        const double grown = margins[axis] = margins[axis] * (1 + 1e-6) + ROUNDING;
        const double a = (-grown - origin[axis]) * rate,
                     b = (UINT16_MAX + grown - origin[axis]) * rate;
        enter = VISTA_MAX(enter, VISTA_MIN(a, b));
        leave = VISTA_MIN(leave, VISTA_MAX(a, b));
        walk->rate[axis] = (float)VISTA_CLAMP(rate, -FAR, FAR);
        walk->falls[axis] = rate < 0;
    }
    walk->nodes = nodes;
    walk->start = enter;
    walk->count = walk->items = 0;
    walk->is_new = enter <= leave;
    walk->length = walk->is_new ? (float)VISTA_MIN(leave - enter, FAR) : 0;
    for (int axis = 0; axis < 3; axis++) {
        const double at = origin[axis] + direction[axis] * enter,
                     ahead = walk->falls[axis] ? -margins[axis] : margins[axis];
        walk->front[axis] = (float)VISTA_CLAMP(at + ahead, -FAR, FAR);
        walk->back[axis] = (float)VISTA_CLAMP(at - ahead, -FAR, FAR);
    }
}

static void set_row(vista_end_view *view, int row, vista_vec3 axis, vista_vec3 origin,
                    vista_vec3 margin)
{
    const vista_vec3 sizes = {fabs(axis.x), fabs(axis.y), fabs(axis.z)};
    const double inverse = 1 / (sizes.x + sizes.y + sizes.z),
                 offset = -vista_dot(axis, origin) * inverse,
                 half_side = vista_dot(sizes, margin) * inverse * (1 + 1e-5) + ROUNDING;
    vista_vec3_narrow(view->rows[row], vista_times(axis, inverse));
    view->rows[row][3] = (float)VISTA_CLAMP(offset, -FAR, FAR);
    view->half_sides[row] = (float)VISTA_MIN(half_side, 2 * FAR);
}

vista_end_view vista_end_view_of(const vista_segment *ray, vista_vec3 margin)
{
    const vista_vec3 way = ray->direction, level = {way.z, 0, -way.x};
    const bool is_upright = fabs(way.x) + fabs(way.z) < 1e-30;
    vista_end_view view;
    set_row(&view, 0, is_upright ? (vista_vec3){1, 0, 0} : level, ray->origin, margin);
    set_row(&view, 1, is_upright ? (vista_vec3){0, 0, 1} : vista_cross(way, level), ray->origin,
            margin);
    return view;
}
