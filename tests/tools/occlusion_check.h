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

/* One frame of a flight, in two scenes of which the second occludes. The first check gives the size
 * and takes the counts. */
vista_status occlusion_check_frame(occlusion_check pair[2], const render_camera *camera,
                                   bool is_first, vista_error *error);

#endif
