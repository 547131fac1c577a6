#include "tools/flight/cascades.h"

#include "src/base/tangent.h"
#include "src/base/vector.h"

/* Shadows end this far from the camera, and casters may stand this far towards the sun. */
static const double SHADOW_METRES = 400, CASTER_METRES = 1000;
static const float MAP_PIXELS = 2048;
static const vista_vec3 SUNLIGHT = {0.62, -0.55, -0.56};

/* Each slice is twice as deep as the one before. */
static double split(uint32_t index, uint32_t count)
{
    return SHADOW_METRES * ((1U << index) - 1) / ((1U << count) - 1);
}

vista_view cascade_view(const vista_world *world, const vista_view *camera, uint32_t index,
                        uint32_t count)
{
    const double from = split(index, count), to = split(index + 1, count);
    const double tangent = vista_half_fov_tangent(camera->fov), aspect = camera->aspect;
    const double spread = tangent * tangent * (1 + aspect * aspect); /* to a corner, squared */
    const double middle = fmin((from + to) * (1 + spread) / 2, to);
    const double radius = sqrt((to - middle) * (to - middle) + to * to * spread);
    double level[4];
    vista_world_frame(world, camera->position, level);
    vista_view view = {sizeof view,
                       camera->viewer,
                       .aspect = 1,
                       .viewport_height = MAP_PIXELS,
                       .ortho_height = (float)(2 * radius),
                       .near_distance = (float)-(radius + CASTER_METRES),
                       .far_distance = (float)radius,
                       .shadow = true,
                       .clusters = camera->clusters};
    vista_vec3_store(view.position,
                     vista_add(vista_vec3_load(camera->position),
                               vista_times(vista_vec3_widen(camera->forward), middle)));
    vista_vec3_narrow(view.forward, vista_rotate(level, SUNLIGHT));
    vista_vec3_narrow(view.up, vista_rotate(level, (vista_vec3){0, 1, 0}));
    return view;
}
