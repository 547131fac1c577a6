#include "tools/render/view.h"

#include <vistalod/world.h>

#include "src/tiles/grid.h"

enum { WIDEST_FRAMED = 7000 }; /* metres */

render_extremes render_survey(const vista_scene *scene, vista_vec3 around, double radius)
{
    const vista_draw_list *list = vista_scene_draws(scene, 0);
    render_extremes found = {{0, INFINITY, 0}, {0, -INFINITY, 0}};
    for (uint32_t i = 0; i < list->tile_count + list->tiles_removed[VISTA_CULL_OCCLUSION]; i++) {
        const vista_tile_draw *tile =
            i < list->tile_count ? list->tiles[i] : list->occluded_tiles[i - list->tile_count];
        const vista_node *node = tile->node;
        const vista_mesh *mesh = node->mesh;
        vista_vec3 start = vista_add(vista_vec3_load(node->origin), vista_vec3_widen(mesh->offset));
        for (uint32_t at = 0; tile->ground && at < mesh->surface_index_count; at++) {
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

vista_status render_look(vista_scene *scene, const render_options *options,
                         const render_camera *camera, double fov, vista_error *error)
{
    vista_view view = render_camera_view(camera);
    view.fov = (float)fov;
    view.aspect = (float)options->width / (float)options->height;
    view.viewport_height = (float)options->height;
    VISTA_TRY(vista_view_set(scene, 0, &view, error));
    return options->settle(options->user, error);
}

/* Has view 0 draw the ground round a point, as far as the default ranges reach. */
static vista_status look_down(vista_scene *scene, const render_options *options, vista_vec3 at,
                              vista_error *error)
{
    const double survey_height = 7000;
    at.y = vista_scene_world(scene)->bounds.max[1] + survey_height;
    render_camera above = render_camera_along(at, (vista_vec3){0, -1, 0});
    render_options coarse = *options;
    coarse.width = coarse.height = 1024;
    return render_look(scene, &coarse, &above, 140, error);
}

/* The top of the greatest rise in the middle of the world. Its y is not finite without ground. */
static vista_status find_summit(vista_scene *scene, const render_options *options,
                                vista_vec3 *summit, vista_error *error)
{
    const double reach = 9000, middle = 0.8;
    const vista_box *box = &vista_scene_world(scene)->bounds;
    vista_vec3 size = vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min));
    double side = middle * fmin(size.x, size.z), greatest_rise = -1;
    int across = (int)VISTA_CLAMP(ceil(side / (2 * reach)), 1, 6);
    summit->y = -INFINITY;
    for (int row = 0; row < across; row++)
        for (int column = 0; column < across; column++) {
            vista_vec3 share = {0.5 + middle * ((column + 0.5) / across - 0.5), 0,
                                0.5 + middle * ((row + 0.5) / across - 0.5)};
            vista_vec3 at = vista_add(vista_vec3_load(box->min), vista_mul(size, share));
            VISTA_TRY(look_down(scene, options, at, error));
            render_extremes ground = render_survey(scene, at, fmin(side / 3, reach));
            if (ground.highest.y - ground.lowest.y > greatest_rise)
                greatest_rise = ground.highest.y - ground.lowest.y, *summit = ground.highest;
        }
    return VISTA_OK;
}

/* From the lowest of the sides on which the default sun comes from the left or the right. */
static vista_vec3 find_standpoint(const vista_scene *scene, vista_vec3 summit, double standoff)
{
    static const double bearings[] = {150, 120, 180, 330, 300, 0};
    const vista_box *box = &vista_scene_world(scene)->bounds;
    vista_vec3 best = summit;
    double lowest = INFINITY;
    for (size_t i = 0; i < VISTA_COUNT_OF(bearings); i++) {
        vista_vec3 way = {sin(bearings[i] * VISTA_RADIANS), 0, -cos(bearings[i] * VISTA_RADIANS)};
        vista_vec3 eye = vista_add(summit, vista_times(way, standoff));
        vista_vec3 ahead = vista_add(summit, vista_times(way, standoff * 0.8));
        double ground = render_survey(scene, ahead, standoff / 3).highest.y;
        bool beyond_the_edge =
            vista_length(vista_box_gap(box, (vista_vec3){eye.x, box->min[1], eye.z})) > 0;
        double rating = fmax(ground, box->min[1]) + (beyond_the_edge ? standoff : 0);
        if (rating < lowest) {
            lowest = rating, best = eye;
            best.y = fmax(ground + standoff / 14, summit.y - standoff / 14);
        }
    }
    return best;
}

static void include_batch(vista_box *box, const vista_scene *scene, const vista_draw_list *list,
                          const vista_batch *batch)
{
    const vista_box *own = &vista_scene_world(scene)->models[batch->node->source]->bounds;
    for (uint32_t i = 0; i < batch->count; i++) {
        float m[16];
        vista_batch one = {.node = batch->node, .count = 1, .slots = batch->slots + i};
        vista_batch_matrices(scene, list, &one, m);
        for (int corner = 0; corner < 8; corner++) {
            vista_vec3 at = vista_add(vista_vec3_load(list->origin), vista_vec3_widen(m + 12));
            for (size_t axis = 0; axis < 3; axis++)
                at = vista_add(at, vista_times(vista_vec3_widen(m + 4 * axis),
                                               (corner >> axis & 1 ? own->max : own->min)[axis]));
            vista_box_include(box, at, 0);
        }
    }
}

/* The box round what view 0 draws, if that is instances alone. Otherwise it is empty. */
static vista_box measure_instances(const vista_scene *scene)
{
    const vista_draw_list *list = vista_scene_draws(scene, 0);
    vista_box box = vista_box_empty();
    for (uint32_t i = 0; !list->tile_count && i < list->batch_count; i++)
        include_batch(&box, scene, list, list->batches[i]);
    return box;
}

/* Looks at the middle of a box from the south-east. */
static void frame_box(render_options *options, const vista_box *box)
{
    vista_vec3 size = vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min));
    vista_vec3 target = vista_add(vista_vec3_load(box->min), vista_times(size, 0.5));
    double width = fmax(vista_length(size), 0.01),
           narrow = fmin(1.0 * options->width / options->height, 1);
    /* What is flat can be seen from closer by. */
    double framed = fmin(width, WIDEST_FRAMED) * fmin(0.36 + size.y / width / 2, 0.55);
    double distance = framed / tan(options->fov * VISTA_RADIANS / 2) / narrow;
    vista_vec3 way = vista_normalize((vista_vec3){0.5, 0.45, 0.866});
    vista_vec3_store(options->eye, vista_add(target, vista_times(way, distance)));
    vista_vec3_store(options->look, target);
}

/* A world's bounds hold its instances' spheres, which are far larger than flat things are. */
static vista_status close_in(vista_scene *scene, render_options *options, vista_error *error)
{
    vista_vec3 eye = vista_vec3_load(options->eye);
    render_camera camera =
        render_camera_along(eye, vista_normalize(vista_sub(vista_vec3_load(options->look), eye)));
    VISTA_TRY(render_look(scene, options, &camera, options->fov, error));
    vista_box drawn = measure_instances(scene);
    if (drawn.min[0] <= drawn.max[0])
        frame_box(options, &drawn);
    return VISTA_OK;
}

/* Stray points stretch the bounds, but leave the origin among the others. */
static vista_box round_origin(vista_box box)
{
    for (int axis = 0; axis < 3; axis += 2) {
        double side = fmin(box.max[axis] - box.min[axis], WIDEST_FRAMED);
        box.min[axis] = VISTA_CLAMP(-side / 2, box.min[axis], box.max[axis] - side);
        box.max[axis] = box.min[axis] + side;
    }
    return box;
}

/* A globe's land from the south, and the more steeply the more there is of it. */
static void frame_land(const vista_world *world, render_options *options)
{
    const double *area = world->area, metres_to_a_degree = 111000;
    const double degrees =
        fmax((area[2] - area[0]) * cos(world->latitude * VISTA_RADIANS), area[3] - area[1]);
    const double distance =
        fmin(degrees, 130) * metres_to_a_degree * 0.42 / tan(options->fov * VISTA_RADIANS / 2);
    const double steepness = VISTA_CLAMP(degrees * 2, 25, 90) * VISTA_RADIANS;
    double frame[4];
    vista_world_from_lonlat(world, (double[]){world->longitude, world->latitude, 0}, options->look);
    vista_world_frame(world, options->look, frame);
    const vista_vec3 back = {0, distance * sin(steepness), distance * cos(steepness)};
    vista_vec3_store(options->eye,
                     vista_add(vista_vec3_load(options->look), vista_rotate(frame, back)));
}

/* A small world is shown whole, from the south-east; in a large one, a summit is. */
vista_status render_choose_view(vista_scene *scene, render_options *options, vista_error *error)
{
    const double farthest_standoff = 8000;
    if (!vista_world_grid(vista_scene_world(scene))->has_map_axes) {
        frame_land(vista_scene_world(scene), options);
        return VISTA_OK;
    }
    vista_box box = vista_scene_world(scene)->bounds;
    double width = vista_length(vista_sub(vista_vec3_load(box.max), vista_vec3_load(box.min)));
    vista_vec3 summit = {0, -INFINITY, 0};
    if (width > WIDEST_FRAMED)
        VISTA_TRY(find_summit(scene, options, &summit, error));
    if (!isfinite(summit.y)) {
        box = round_origin(box);
        frame_box(options, &box);
        return close_in(scene, options, error);
    }
    double standoff = fmin(farthest_standoff, width / 3);
    VISTA_TRY(look_down(scene, options, summit, error));
    vista_vec3_store(options->eye, find_standpoint(scene, summit, standoff));
    vista_vec3_store(options->look, (vista_vec3){summit.x, summit.y - standoff / 8, summit.z});
    return VISTA_OK;
}
