/* The steps of a picture, and the choice of a view. */
#include <stdlib.h>
#include <vistalod/world.h>

#include "tools/render/light.h"

/* The lowest and highest points of the ground that view 0 draws. */
typedef struct extremes {
    vista_vec3 lowest, highest;
} extremes;

/* Looks within `radius` of `around`, heights aside. */
static extremes survey_ground(const vista_scene *scene, vista_vec3 around, double radius)
{
    const vista_draw_list *list = vista_scene_draws(scene, 0);
    extremes found = {{0, INFINITY, 0}, {0, -INFINITY, 0}};
    for (uint32_t i = 0; i < list->tile_count; i++) {
        const vista_node *node = list->tiles[i]->node;
        const vista_mesh *mesh = node->mesh;
        vista_vec3 start = vista_add(vista_vec3_load(node->origin), vista_vec3_widen(mesh->offset));
        for (uint32_t at = 0; list->tiles[i]->ground && at < mesh->surface_index_count; at++) {
            const uint16_t *p = mesh->positions + 4 * render_index(mesh, at);
            vista_vec3 point = vista_add(
                start, vista_mul((vista_vec3){p[0], p[1], p[2]}, vista_vec3_widen(mesh->scale)));
            if (vista_length((vista_vec3){point.x - around.x, 0, point.z - around.z}) > radius)
                continue;
            found.lowest = point.y < found.lowest.y ? point : found.lowest;
            found.highest = point.y > found.highest.y ? point : found.highest;
        }
    }
    return found;
}

static vista_status look(vista_scene *scene, const render_options *options,
                         const render_camera *camera, double fov, vista_error *error)
{
    vista_view view = render_camera_view(camera);
    view.fov = (float)fov;
    view.aspect = (float)options->width / (float)options->height;
    view.viewport_height = (float)options->height;
    VISTA_TRY(vista_view_set(scene, 0, &view, error));
    return options->settle(options->user, error);
}

vista_status render_choose_view(vista_scene *scene, render_options *options, vista_error *error)
{
    const double widest_framed = 4000, survey_height = 7000, standoff = 7000, clearance = 500;
    const vista_vec3 south_east = {0.5, 0, 0.866};
    const vista_box *box = &vista_scene_world(scene)->bounds;
    vista_vec3 size = vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min));
    vista_vec3 target = vista_add(vista_vec3_load(box->min), vista_times(size, 0.5));

    /* A small world is shown whole. */
    double width = fmax(vista_length(size), 0.01),
           narrow = fmin(1.0 * options->width / options->height, 1);
    double distance =
        fmin(width, widest_framed) * 0.55 / tan(options->fov * VISTA_RADIANS / 2) / narrow;
    vista_vec3 eye = vista_add(
        target,
        vista_times(vista_normalize((vista_vec3){south_east.x, 0.45, south_east.z}), distance));

    /* In a large one, the highest summit near the middle is. */
    if (width > widest_framed) {
        render_camera above = render_camera_along(
            (vista_vec3){target.x, box->max[1] + survey_height, target.z}, (vista_vec3){0, -1, 0});
        VISTA_TRY(look(scene, options, &above, 130, error));
        vista_vec3 summit = survey_ground(scene, target, fmin(width / 5, 9000)).highest;
        if (isfinite(summit.y)) {
            eye = vista_add(summit, vista_times(south_east, fmin(standoff, width / 3)));
            eye.y = fmax(summit.y + 100, survey_ground(scene, eye, 2000).highest.y + clearance);
            target = (vista_vec3){summit.x, summit.y - fmin(standoff, width / 3) / 7, summit.z};
        }
    }
    vista_vec3_store(options->eye, eye);
    vista_vec3_store(options->look, target);
    return VISTA_OK;
}

/* Elevation data has its sea at 0, and often no floor below. Ground that is all at about 0 is a
 * plain. */
static void find_sea(const vista_scene *scene, double asked, render_lighting *lighting)
{
    const double above_flat_sea = 0.4;
    extremes ground = survey_ground(scene, (vista_vec3){0, 0, 0}, INFINITY);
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
    find_sea(scene, options->sea_level, &lighting);
    vista_status status = render_shadows_cast(&lighting, scene, options, error);
    if (status == VISTA_OK)
        render_light(&lighting, picture);
    render_shadows_free(&lighting.shadows);
    return status;
}

vista_status render_picture(vista_scene *scene, const render_options *options, vista_image *picture,
                            uint64_t *triangles, vista_error *error)
{
    vista_vec3 eye = vista_vec3_load(options->eye);
    render_canvas canvas = {
        render_camera_along(eye, vista_sub(vista_vec3_load(options->look), eye)),
        (int)(options->width * options->samples), (int)(options->height * options->samples), NULL,
        NULL};
    canvas.camera.zoom = canvas.height / 2.0 / tan(options->fov * VISTA_RADIANS / 2);
    VISTA_TRY(look(scene, options, &canvas.camera, options->fov, error));
    *triangles = vista_scene_draws(scene, 0)->triangle_count;

    size_t count = (size_t)canvas.width * canvas.height;
    canvas.nearness = calloc(count, sizeof *canvas.nearness);
    canvas.surfaces = calloc(count, sizeof *canvas.surfaces);
    bool room = vista_image_create(picture, options->width, options->height) && canvas.nearness &&
                canvas.surfaces;
    vista_status status =
        room ? draw_and_light(scene, options, &canvas, picture, error) : VISTA_FAIL_MEMORY(error);
    free(canvas.nearness);
    free(canvas.surfaces);
    if (status != VISTA_OK)
        free(picture->pixels);
    return status;
}
