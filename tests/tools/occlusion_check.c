#include "tests/tools/occlusion_check.h"

#include <stdlib.h>

static void settle(occlusion_check *check, vista_scene *scene)
{
    for (int calm = 0; calm < 2; calm = vista_view_progress(scene, 0) == 1 ? calm + 1 : 0)
        vista_scene_update(scene, check->clock += 1);
}

static vista_status look(const occlusion_check *check, vista_scene *scene,
                         const render_camera *camera, double fov, vista_error *error)
{
    vista_view view = render_camera_view(camera);
    view.fov = (float)fov;
    view.aspect = (float)check->width / (float)check->height;
    return vista_view_set(scene, 0, &view, error);
}

static size_t picture_bytes(const occlusion_check *check)
{
    return (size_t)check->width * (size_t)check->height * (sizeof(float) + sizeof(render_surface));
}

/* The caller frees the picture, whatever the outcome. */
static vista_status draw(const occlusion_check *check, vista_scene *scene,
                         const render_camera *camera, double fov, float **picture,
                         vista_error *error)
{
    if (!(*picture = calloc(picture_bytes(check), 1)))
        return VISTA_FAIL_MEMORY(error);
    render_canvas canvas = {*camera, check->width, check->height, *picture,
                            (render_surface *)(*picture + (ptrdiff_t)check->width * check->height)};
    canvas.camera.zoom = check->height / 2.0 / tan(fov * VISTA_RADIANS / 2);
    return render_draw(&canvas, scene, 0, error);
}

static vista_status compare(occlusion_check *check, float *pictures[2], vista_status status)
{
    check->views++;
    check->different_views += status == VISTA_OK && memcmp((void *)pictures[0], (void *)pictures[1],
                                                           picture_bytes(check)) != 0;
    free(pictures[0]);
    free(pictures[1]);
    return status;
}

vista_status occlusion_check_view(occlusion_check *check, const render_camera *camera, double fov,
                                  vista_error *error)
{
    float *pictures[2] = {0};
    vista_status status = look(check, check->scene, camera, fov, error);
    for (int i = 0; i < 2 && status == VISTA_OK; i++) {
        status = vista_scene_set(check->scene, "visibility.occlusion", VISTA_BOOL(i), error);
        settle(check, check->scene);
        check->triangles[i] += vista_scene_draws(check->scene, 0)->triangle_count;
        if (status == VISTA_OK)
            status = draw(check, check->scene, camera, fov, &pictures[i], error);
    }
    return compare(check, pictures, status);
}

vista_status occlusion_check_frame(occlusion_check pair[2], const render_camera *camera,
                                   bool is_first, vista_error *error)
{
    const double fov = 60;
    float *pictures[2] = {0};
    vista_status status = VISTA_OK;
    for (int i = 0; i < 2 && status == VISTA_OK; i++) {
        status = look(pair, pair[i].scene, camera, fov, error);
        if (is_first)
            settle(&pair[i], pair[i].scene);
        vista_scene_update(pair[i].scene, pair[i].clock += 1.0 / 60);
        pair->triangles[i] += vista_scene_draws(pair[i].scene, 0)->triangle_count;
        if (status == VISTA_OK)
            status = draw(pair, pair[i].scene, camera, fov, &pictures[i], error);
    }
    return compare(pair, pictures, status);
}
