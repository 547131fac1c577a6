/* Pointing the camera, and choosing where. */
#ifndef VISTA_TOOLS_RENDER_VIEW_H
#define VISTA_TOOLS_RENDER_VIEW_H

#include "tools/render/canvas.h"
#include "tools/render/render.h"

/* Sets view 0, and waits for what it shows. */
vista_status render_look(vista_scene *scene, const render_options *options,
                         const render_camera *camera, double fov, vista_error *error);

typedef struct render_extremes {
    vista_vec3 lowest, highest;
} render_extremes;

/* Of the ground in view 0, occluded or not, within `radius` of `around`, heights aside. */
render_extremes render_survey(const vista_scene *scene, vista_vec3 around, double radius);

#endif
