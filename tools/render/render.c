/* The steps of a picture. */
#include <stdlib.h>
#include <vistalod/world.h>

#include "tools/render/light.h"
#include "tools/render/view.h"

/* Elevation data has its sea at 0, and often no floor below. Ground that is all at about 0 is a
 * plain. */
static void find_sea(const vista_scene *scene, double asked, render_lighting *lighting)
{
    const double above_flat_sea = 0.4;
    render_extremes ground = render_survey(scene, (vista_vec3){0, 0, 0}, INFINITY);
    bool hilly = ground.highest.y > 20 || ground.lowest.y < -20;
    lighting->sea_level = !isnan(asked)                               ? asked
                          : hilly && ground.lowest.y < above_flat_sea ? 0
                                                                      : -INFINITY;
    lighting->sea_has_floor = ground.lowest.y < lighting->sea_level - 30;
    if (!lighting->sea_has_floor)
        lighting->sea_level += above_flat_sea;
}

static vista_status draw_and_light(vista_scene *scene, const render_options *options,
                                   render_canvas *canvas, vista_image *picture, vista_error *error)
{
    double yaw = options->sun[0] * VISTA_RADIANS, pitch = options->sun[1] * VISTA_RADIANS;
    render_lighting lighting = {
        canvas, .to_sun = {sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)}};
    VISTA_TRY(render_draw(canvas, scene, 0, error));
    const vista_world *world = vista_scene_world(scene);
    const vista_grid *grid = lighting.grid = vista_world_grid(world);
    lighting.snow_line =
        (float)fmax(2800, 0.72 * (grid->has_map_axes ? world->bounds.max[1] : world->highest));
    lighting.sea_level = -INFINITY; /* a globe's sea is part of its ground */
    if (grid->has_map_axes)
        find_sea(scene, options->sea_level, &lighting);
    vista_status status = render_shadows_cast(&lighting, scene, options, error);
    if (status == VISTA_OK)
        render_light(&lighting, picture);
    render_shadows_free(&lighting.shadows);
    return status;
}

/* On a globe the stage lies at sea level below the eye. */
static render_camera camera_for(const vista_world *world, const render_options *options)
{
    vista_vec3 eye = vista_vec3_load(options->eye), look = vista_vec3_load(options->look);
    render_stage stage = {0};
    double at[3];
    if (!vista_world_grid(world)->has_map_axes && vista_world_to_lonlat(world, options->eye, at) &&
        vista_world_from_lonlat(world, (double[]){at[0], at[1], 0}, at)) {
        stage.origin = vista_vec3_load(at);
        vista_world_frame(world, at, stage.rotation);
    }
    eye = render_to_stage(&stage, eye);
    render_camera camera = render_camera_along(eye, vista_sub(render_to_stage(&stage, look), eye));
    camera.stage = stage;
    return camera;
}

vista_status render_picture(vista_scene *scene, const render_options *options, vista_image *picture,
                            uint64_t *triangles, vista_error *error)
{
    render_canvas canvas = {camera_for(vista_scene_world(scene), options),
                            (int)(options->width * options->samples),
                            (int)(options->height * options->samples), NULL, NULL};
    canvas.camera.zoom = canvas.height / 2.0 / tan(options->fov * VISTA_RADIANS / 2);
    VISTA_TRY(render_look(scene, options, &canvas.camera, options->fov, error));
    *triangles = vista_scene_draws(scene, 0)->triangle_count;

    size_t count = (size_t)canvas.width * canvas.height;
    canvas.nearness = calloc(count, sizeof *canvas.nearness);
    canvas.surfaces = calloc(count, sizeof *canvas.surfaces);
    bool room = vista_image_create(picture, options->width, options->height) && canvas.nearness &&
                canvas.surfaces;
    vista_status status =
        room ? draw_and_light(scene, options, &canvas, picture, error) : VISTA_FAIL_MEMORY(error);
    render_canvas_free(&canvas);
    if (status != VISTA_OK)
        free(picture->pixels);
    return status;
}
