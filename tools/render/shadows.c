#include <stdlib.h>
#include <vistalod/world.h>

#include "tools/render/light.h"

enum { PROBE_STEP = 3, LARGEST_MAP = 3072 };
static const double farthest_shadow = 40e3, farthest_caster = 15e3; /* metres */

/* The depth of whatever shows at a sample, or INFINITY. */
static double depth_at(const render_lighting *lighting, int x, int y, vista_vec3 *ray)
{
    const render_canvas *canvas = lighting->canvas;
    float nearness = canvas->nearness[(size_t)y * canvas->width + x];
    *ray = render_ray(canvas, x + 0.5, y + 0.5);
    return nearness > 0 ? fmin(1 / nearness, render_sea_depth(lighting, *ray)) : INFINITY;
}

static void split_depths(render_lighting *lighting)
{
    double nearest = INFINITY, farthest = 0;
    vista_vec3 ray;
    for (int y = 0; y < lighting->canvas->height; y += PROBE_STEP)
        for (int x = 0; x < lighting->canvas->width; x += PROBE_STEP) {
            double depth = depth_at(lighting, x, y, &ray);
            nearest = fmin(nearest, depth);
            farthest = depth < farthest_shadow ? fmax(farthest, depth) : farthest;
        }
    render_shadows *shadows = &lighting->shadows;
    if (farthest < nearest)
        return;
    double ratio = fmin(farthest / nearest, 2000);
    shadows->count = VISTA_MIN(1 + (int)(log(ratio) / log(3)), RENDER_CASCADES);
    for (int i = 0; i < shadows->count; i++)
        shadows->ends[i] = 1.05 * farthest / pow(ratio, 1 - (i + 1.0) / shadows->count);
}

static int cascade_at(const render_shadows *shadows, double depth)
{
    int cascade = 0;
    while (cascade < shadows->count && depth > shadows->ends[cascade])
        cascade++;
    return cascade;
}

/* The box about what each cascade shows, from the eye and along the sun's axes. */
static void bound_cascades(const render_lighting *lighting, const render_camera *sun,
                           vista_box *boxes)
{
    vista_vec3 ray;
    for (int i = 0; i < lighting->shadows.count; i++)
        boxes[i] = vista_box_empty();
    for (int y = 0; y < lighting->canvas->height; y += PROBE_STEP)
        for (int x = 0; x < lighting->canvas->width; x += PROBE_STEP) {
            double depth = depth_at(lighting, x, y, &ray);
            int cascade = cascade_at(&lighting->shadows, depth);
            vista_vec3 seen = {vista_dot(ray, sun->right), vista_dot(ray, sun->up),
                               vista_dot(ray, sun->forward)};
            if (cascade < lighting->shadows.count)
                vista_box_include(&boxes[cascade], vista_times(seen, depth), depth / 50);
        }
}

/* Places the map's camera `reach` metres sunward of the box, and returns the view that matches. */
static vista_view frame_box(render_canvas *map, const vista_box *box, double reach, int side)
{
    render_camera *c = &map->camera;
    vista_vec3 size = vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min));
    c->eye = vista_add(c->eye, vista_times(c->right, box->min[0] + size.x / 2));
    c->eye = vista_add(c->eye, vista_times(c->up, box->min[1] + size.y / 2));
    c->eye = vista_add(c->eye, vista_times(c->forward, box->min[2] - reach));
    c->zoom = side / sqrt(size.x * size.y);
    c->ortho_depth = reach + size.z;
    map->width = 2 + (int)(size.x * c->zoom);
    map->height = 2 + (int)(size.y * c->zoom);
    vista_view view = render_camera_view(c);
    view.shadow = true;
    view.ortho_height = (float)size.y;
    view.aspect = (float)(size.x / size.y);
    view.far_distance = (float)c->ortho_depth;
    return view;
}

vista_status render_shadows_cast(render_lighting *lighting, vista_scene *scene,
                                 const render_options *options, vista_error *error)
{
    render_shadows *shadows = &lighting->shadows;
    render_camera sun =
        render_camera_along(lighting->canvas->camera.eye, vista_times(lighting->to_sun, -1));
    sun.stage = lighting->canvas->camera.stage;
    const vista_box *world = &vista_scene_world(scene)->bounds;
    double reach =
        vista_length(vista_sub(vista_vec3_load(world->max), vista_vec3_load(world->min)));
    vista_box boxes[RENDER_CASCADES];
    split_depths(lighting);
    bound_cascades(lighting, &sun, boxes);
    for (int i = 0; i < shadows->count; i++) {
        if (boxes[i].min[0] > boxes[i].max[0])
            continue;
        render_canvas *map = &shadows->maps[i];
        map->camera = sun;
        vista_view view = frame_box(map, &boxes[i], fmin(reach, farthest_caster),
                                    VISTA_CLAMP(lighting->canvas->height, 256, LARGEST_MAP));
        map->nearness = calloc((size_t)map->width * map->height, sizeof *map->nearness);
        if (!map->nearness)
            return VISTA_FAIL_MEMORY(error);
        VISTA_TRY(vista_view_set(scene, 1 + (uint32_t)i, &view, error));
    }
    VISTA_TRY(options->settle(options->user, error));
    for (int i = 0; i < shadows->count; i++)
        if (shadows->maps[i].nearness)
            VISTA_TRY(render_draw(&shadows->maps[i], scene, 1 + (uint32_t)i, error));
    return VISTA_OK;
}

void render_shadows_free(render_shadows *shadows)
{
    for (int i = 0; i < RENDER_CASCADES; i++)
        free(shadows->maps[i].nearness);
}

float render_sunlight(const render_shadows *shadows, vista_vec3 point, vista_vec3 normal,
                      double depth)
{
    int cascade = cascade_at(shadows, depth);
    if (cascade == shadows->count || !shadows->maps[cascade].nearness)
        return 1;
    const render_canvas *map = &shadows->maps[cascade];
    const render_camera *sun = &map->camera;
    /* Standing off the surface keeps it from shadowing itself. */
    double texel = 1 / sun->zoom;
    vista_vec3 p = vista_sub(vista_add(point, vista_times(normal, 1.5 * texel)), sun->eye);
    double x = map->width / 2.0 + vista_dot(p, sun->right) * sun->zoom - 0.5;
    double y = map->height / 2.0 - vista_dot(p, sun->up) * sun->zoom - 0.5;
    float nearness = (float)(sun->ortho_depth - vista_dot(p, sun->forward) + 1.5 * texel);
    if (!(x >= 0 && y >= 0 && x < map->width - 1 && y < map->height - 1))
        return 1;
    const float *row = map->nearness + (size_t)y * map->width + (size_t)x;
    float right = (float)(x - (int)x), down = (float)(y - (int)y), shade = 0;
    for (int i = 0; i < 4; i++)
        if (row[(i >> 1) * map->width + (i & 1)] > VISTA_MAX(nearness, 0))
            shade += (i & 1 ? right : 1 - right) * (i >> 1 ? down : 1 - down);
    return 1 - shade;
}
