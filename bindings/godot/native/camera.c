#include "camera.h"

#include <math.h>
#include <string.h>

static const double DEGREES = 57.29577951308232;

static variant camera_of(variant node)
{
    const variant viewport = gd_is_editor()
                                 ? gd_ask(gd_singleton("EditorInterface"), "get_editor_viewport_3d")
                                 : gd_ask(node, "get_viewport");
    return gd_is_true(viewport) ? gd_ask(viewport, "get_camera_3d") : gd_null;
}

uint32_t cameras_find(variant node, variant world_3d, variant *cameras, uint32_t most)
{
    uint32_t count = gd_is_true(cameras[0] = camera_of(node));
    const variant others =
        gd_call(gd_ask(node, "get_tree"), "get_nodes_in_group", gd_name(CAMERA_GROUP));
    for (int64_t i = 0; i < gd_size(others) && count < most && !gd_is_editor(); i++) {
        const variant other = gd_get(others, gd_int(i));
        if (gd_is_class(other, "Camera3D") && gd_is_true(gd_ask(other, "is_current")) &&
            (!gd_is_true(world_3d) || gd_is_same(gd_ask(other, "get_world_3d"), world_3d)) &&
            !gd_is_same(other, cameras[0]))
            cameras[count++] = other;
    }
    return count;
}

static void set_pose(vista_view *view, const pose *p)
{
    memcpy(view->position, p->origin, sizeof view->position);
    for (int axis = 0; axis < 3; axis++) {
        view->forward[axis] = (float)-p->basis[axis][2];
        view->up[axis] = (float)p->basis[axis][1];
    }
}

/* The projection's matrix tells all three kinds of camera, and either way of keeping the aspect. */
vista_view camera_view(variant camera, const pose *to_world)
{
    const variant projection = gd_ask(camera, "get_camera_projection");
    const variant area = gd_ask(gd_ask(camera, "get_viewport"), "get_visible_rect");
    const float *matrix = gd_inside(&projection), *rectangle = gd_inside(&area);
    const pose in_godot = pose_from_godot(gd_ask(camera, "get_camera_transform"));
    const pose in_world = pose_product(to_world, &in_godot);
    vista_view view = {sizeof view,
                       .aspect = matrix[5] / matrix[0],
                       .viewport_height = rectangle[3],
                       .near_distance = (float)gd_to_float(gd_ask(camera, "get_near")),
                       .far_distance = (float)gd_to_float(gd_ask(camera, "get_far")),
                       .shift = {matrix[8], matrix[9]}};
    if (matrix[15] == 0)
        view.fov = (float)(2 * atan(1.0 / matrix[5]) * DEGREES);
    else
        view.ortho_height = 2 / matrix[5];
    set_pose(&view, &in_world);
    return view;
}

vista_view camera_shadow_view(const vista_view *camera, const vista_world *world, double range)
{
    enum { HEIGHT = 10000 };
    double level[4];
    vista_world_frame(world, camera->position, level);
    const pose upright = pose_of(camera->position, level);
    const pose down = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}}, p = pose_product(&upright, &down);
    vista_view view = {sizeof view,
                       camera->viewer,
                       .aspect = 1,
                       .ortho_height = (float)(2 * range),
                       .near_distance = -HEIGHT,
                       .far_distance = HEIGHT,
                       .shadow = true};
    set_pose(&view, &p);
    return view;
}
