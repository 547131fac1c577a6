#include "src/view/frustum.h"

#include "src/base/error.h"
#include "src/base/tangent.h"

#define REFUSE(error, ...) VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the view's " __VA_ARGS__)

static vista_status complete_axes(vista_view *view, vista_error *error)
{
    vista_vec3 forward = vista_vec3_widen(view->forward), up = vista_vec3_widen(view->up);
    if (!vista_is_length(vista_length(forward)) || !vista_is_length(vista_length(up)))
        return REFUSE(error, "direction is not finite");
    forward = vista_length(forward) > 0 ? vista_normalize(forward) : (vista_vec3){0, 0, -1};
    if (vista_length(up) == 0) /* looking straight down, north is up */
        up = fabs(forward.y) < 1 - 1e-9 ? (vista_vec3){0, 1, 0} : (vista_vec3){0, 0, forward.y};
    vista_vec3 right = vista_cross(forward, vista_normalize(up));
    if (vista_length(right) < 1e-9)
        return REFUSE(error, "up is parallel to its forward");
    vista_vec3_narrow(view->forward, forward);
    vista_vec3_narrow(view->up, vista_cross(vista_normalize(right), forward));
    return VISTA_OK;
}

vista_status vista_view_complete(vista_view *view, vista_error *error)
{
    if (view->viewer >= VISTA_MAX_VIEWS)
        return REFUSE(error, "viewer must be below %d", VISTA_MAX_VIEWS);
    if (!vista_is_point(view->position))
        return REFUSE(error, "position is not finite");
    if (!(view->fov >= 0 && view->fov <= 179))
        return REFUSE(error, "fov is %g; it must be from 0 to 179 degrees", view->fov);
    const float sizes[] = {view->aspect, view->viewport_height, view->ortho_height,
                           view->far_distance, view->min_pixels};
    for (int i = 0; i < 5; i++)
        if (!(sizes[i] >= 0 && vista_is_length(sizes[i])))
            return REFUSE(
                error,
                "aspect, heights, far distance and min_pixels must be finite and not negative");
    if (!vista_is_length(view->shift[0]) || !vista_is_length(view->shift[1]))
        return REFUSE(error, "shift is not finite");
    if (!vista_is_length(view->near_distance) ||
        (view->near_distance < 0 && view->ortho_height == 0) ||
        (view->far_distance > 0 && view->near_distance >= view->far_distance))
        return REFUSE(error, "near distance is %g; it must lie between 0 and the far distance",
                      view->near_distance);
    if (view->aspect == 0)
        view->aspect = 16.f / 9;
    return complete_axes(view, error);
}

static void add_plane(vista_frustum *frustum, vista_vec3 normal, double offset)
{
    frustum->normals[frustum->count] = vista_normalize(normal);
    frustum->offsets[frustum->count++] = offset;
}

vista_frustum vista_frustum_of(const vista_view *view, double default_fov)
{
    vista_frustum frustum = {.eye = vista_vec3_load(view->position)};
    vista_vec3 forward = vista_vec3_widen(view->forward), up = vista_vec3_widen(view->up);
    const vista_vec3 axes[] = {vista_cross(forward, up), up};
    bool orthographic = view->ortho_height > 0;
    double half_height = orthographic
                             ? view->ortho_height / 2.0
                             : vista_half_fov_tangent(view->fov > 0 ? view->fov : default_fov);
    const double halves[] = {half_height * view->aspect, half_height};
    for (int axis = 0; axis < 2; axis++) {
        for (int side = -1; side <= 1; side += 2) {
            vista_vec3 inward = vista_times(axes[axis], -side);
            double reach = halves[axis] * (1 + side * (double)view->shift[axis]);
            if (orthographic)
                add_plane(&frustum, inward, reach);
            else
                add_plane(&frustum, vista_add(inward, vista_times(forward, reach)), 0);
        }
    }
    add_plane(&frustum, forward, -view->near_distance);
    if (view->far_distance > 0)
        add_plane(&frustum, vista_times(forward, -1), view->far_distance);
    return frustum;
}

bool vista_frustum_touches(const vista_frustum *frustum, const vista_box *box, unsigned *cutting)
{
    vista_vec3 min = vista_vec3_load(box->min);
    vista_vec3 half = vista_times(vista_sub(vista_vec3_load(box->max), min), 0.5);
    vista_vec3 center = vista_add(vista_sub(min, frustum->eye), half);
    unsigned cuts = 0;
    for (unsigned i = 0; i < frustum->count; i++) {
        vista_vec3 n = frustum->normals[i];
        double depth = vista_dot(n, center) + frustum->offsets[i];
        double reach = vista_dot((vista_vec3){fabs(n.x), fabs(n.y), fabs(n.z)}, half);
        if (depth < -reach)
            return false;
        cuts |= (unsigned)(depth < reach) << i;
    }
    if (cutting)
        *cutting = cuts;
    return true;
}

vista_planes vista_frustum_planes(const vista_frustum *frustum, unsigned chosen, vista_vec3 origin)
{
    vista_planes planes = {0};
    VISTA_EACH_BIT (i, chosen & vista_first_bits(frustum->count)) {
        float *plane = planes.abcd[planes.count++];
        vista_vec3_narrow(plane, frustum->normals[i]);
        plane[3] = (float)(vista_dot(frustum->normals[i], vista_sub(origin, frustum->eye)) +
                           frustum->offsets[i]);
    }
    return planes;
}
