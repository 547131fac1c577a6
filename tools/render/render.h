/* A software renderer that uses the public API alone and draws what the draw lists say. The same
 * lists give the same pixels. */
#ifndef VISTA_TOOLS_RENDER_H
#define VISTA_TOOLS_RENDER_H

#include <vistalod/scene.h>

#include "pixels/image.h"

typedef struct render_options {
    uint32_t width, height;
    uint32_t samples; /* along each side of a pixel */
    double eye[3], look[3];
    double fov;
    double sun[2];    /* yaw and height above the horizon, in degrees */
    double sea_level; /* NAN: 0 if the ground reaches that low. -INFINITY: no sea */
    /* Updates the scene until its views have what they want. */
    vista_status (*settle)(void *user, vista_error *error);
    void *user;
} render_options;

/* Sets `eye` and `look` to a view that shows the world well. */
vista_status render_choose_view(vista_scene *scene, render_options *options, vista_error *error);

/* Uses view 0 for the camera and the next four for shadows. Release the pixels with free. */
vista_status render_picture(vista_scene *scene, const render_options *options, vista_image *picture,
                            uint64_t *triangles, vista_error *error);

#endif
