#include "tests/tools/occlusion_check.h"

#include <stdlib.h>

/* A change of configuration clears the latches, so both pictures get the same levels. */
static vista_status draw(occlusion_check *check, bool occludes, render_canvas *canvas,
                         vista_error *error)
{
    VISTA_TRY(vista_scene_set(check->scene, "visibility.occlusion", VISTA_BOOL(occludes), error));
    for (int calm = 0; calm < 2; calm = vista_view_progress(check->scene, 0) == 1 ? calm + 1 : 0)
        vista_scene_update(check->scene, check->clock += 1);
    check->triangles[occludes] += vista_scene_draws(check->scene, 0)->triangle_count;
    return render_draw(canvas, check->scene, 0, error);
}

vista_status occlusion_check_view(occlusion_check *check, const render_camera *camera, double fov,
                                  vista_error *error)
{
    const size_t samples = (size_t)check->width * (size_t)check->height;
    const size_t bytes = samples * (sizeof(float) + sizeof(render_surface));
    vista_view view = render_camera_view(camera);
    view.fov = (float)fov;
    view.aspect = (float)check->width / (float)check->height;
    vista_status status = vista_view_set(check->scene, 0, &view, error);
    float *pictures[2] = {calloc(bytes, 1), calloc(bytes, 1)};
    if (!pictures[0] || !pictures[1])
        status = VISTA_FAIL_MEMORY(error);
    for (int i = 0; i < 2 && status == VISTA_OK; i++) {
        render_canvas canvas = {*camera, check->width, check->height, pictures[i],
                                (render_surface *)(pictures[i] + samples)};
        canvas.camera.zoom = check->height / 2.0 / tan(fov * VISTA_RADIANS / 2);
        status = draw(check, i, &canvas, error);
    }
    check->views++;
    check->different_views +=
        status == VISTA_OK && memcmp((void *)pictures[0], (void *)pictures[1], bytes) != 0;
    free(pictures[0]);
    free(pictures[1]);
    return status;
}
