/* From a drawn canvas to a picture: sun, shadows, sky, haze and sea. */
#ifndef VISTA_TOOLS_RENDER_LIGHT_H
#define VISTA_TOOLS_RENDER_LIGHT_H

#include "pixels/color.h"
#include "src/tiles/grid.h"
#include "tools/render/canvas.h"
#include "tools/render/render.h"

enum { RENDER_CASCADES = 4, RENDER_MARCH_STEPS = 40 };

/* A map for each range of depth, fitted to what is seen in that range. */
typedef struct render_shadows {
    int count;
    double ends[RENDER_CASCADES];
    render_canvas maps[RENDER_CASCADES];
} render_shadows;

typedef struct render_lighting {
    const render_canvas *canvas;
    vista_vec3 to_sun;
    double sea_level;   /* -INFINITY: there is none */
    float snow_line;    /* of ground without imagery */
    bool sea_has_floor; /* the ground goes on down below it */
    const vista_grid *grid;
    render_shadows shadows;
    /* How far each step of a reflected ray goes, in depths of where it starts. render_light sets
     * it. */
    float march_reaches[RENDER_MARCH_STEPS];
} render_lighting;

static inline double render_height(const render_lighting *lighting, vista_vec3 point)
{
    const render_stage *stage = &lighting->canvas->camera.stage;
    const vista_grid *grid = lighting->grid;
    return grid->has_map_axes ? point.y : grid->height(render_to_world(stage, point));
}

/* The cosine of the slope at a point. */
static inline float render_flatness(const render_lighting *lighting, vista_vec3 point,
                                    vista_vec3 normal)
{
    const render_stage *stage = &lighting->canvas->camera.stage;
    if (lighting->grid->has_map_axes)
        return (float)normal.y;
    return (float)vista_dot(vista_rotate(stage->rotation, normal),
                            lighting->grid->up(render_to_world(stage, point)));
}

/* The depth of the sea's surface along a ray from render_ray, or INFINITY. */
static inline double render_sea_depth(const render_lighting *lighting, vista_vec3 ray)
{
    double height = lighting->canvas->camera.eye.y - lighting->sea_level;
    return ray.y < 0 && height > 0 ? height / -ray.y : INFINITY;
}

/* Sets and draws the shadow views. Free the shadows whatever the outcome. */
vista_status render_shadows_cast(render_lighting *lighting, vista_scene *scene,
                                 const render_options *options, vista_error *error);
void render_shadows_free(render_shadows *shadows);

/* The share of the sun that reaches a point, which lies at `depth` from the camera. */
float render_sunlight(const render_shadows *shadows, vista_vec3 point, vista_vec3 normal,
                      double depth);

/* Adds fine relief and mottling that a sample `grain` metres wide can show. Bare ground also gets
 * its colour, from its height and slope. */
void render_ground(const render_lighting *lighting, vista_vec3 point, double grain, bool bare,
                   vista_color *color, vista_vec3 *normal);

/* Directions are of unit length. */
vista_color render_clear_sky(vista_vec3 to_sun, vista_vec3 direction);
vista_color render_cloudy_sky(vista_vec3 to_sun, vista_vec3 direction);

/* The picture must have its size and pixels already. It works on all cores. */
void render_light(render_lighting *lighting, vista_image *picture);

#endif
