/* Draws a view with and without occlusion, for a test and for a benchmark. */
#ifndef VISTA_TESTS_OCCLUSION_CHECK_H
#define VISTA_TESTS_OCCLUSION_CHECK_H

#include "tools/render/canvas.h"

typedef struct occlusion_check {
    vista_scene *scene; /* a synchronous one */
    int width, height;
    double clock;

    /* Totals, without occlusion and with it. */
    uint64_t triangles[2];
    uint64_t views, different_views;
} occlusion_check;

vista_status occlusion_check_view(occlusion_check *check, const render_camera *camera, double fov,
                                  vista_error *error);

#endif
