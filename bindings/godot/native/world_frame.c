/* VistaWorld3D's work in each frame: follow the cameras and bodies, update, draw and announce. */
#include <math.h>

#include "camera.h"
#include "world.h"

/* Godot's editor shows 20 layers, and uses those from 24 on. Several cameras take one each between.
 */
enum { FIRST_CAMERA_LAYER = 20, CAMERA_LAYERS = ((1 << MAX_CAMERAS) - 1) << FIRST_CAMERA_LAYER };

/* Uploads may take these shares of the time between frames: in play, and while the picture is so
 * far from whole that a slow frame matters less, as at the start or after a jump. */
static const double UPLOAD_SHARE = 0.02, LOADING_UPLOAD_SHARE = 0.5, LOADING_BELOW = 0.5;
static const double SLOWEST_FRAME = 0.1;

/* ---- Where it is ---------------------------------------------------------------------------- */

/* A globe's middle is far from all that can be seen, so it is anchored amid its land. */
static void find_anchor(world *w)
{
    const vista_world *info = vista_scene_world(w->scene);
    const variant given = world_value(w, WORLD_ANCHOR);
    const bool is_given = is_place(given);
    double at[3] = {0}, level[4];
    for (int axis = 0; is_given && axis < 3; axis++)
        at[axis] = gd_to_float(gd_get(given, gd_int(axis)));
    if (info->geodetic && !is_given)
        vista_world_from_lonlat(info, (double[]){info->longitude, info->latitude, 0}, at);
    vista_world_frame(info, at, level);
    w->anchor = pose_of(at, level);
}

static void place(world *w, bool is_forced)
{
    const variant transform = gd_ask(w->object.self, "get_global_transform");
    const pose node = pose_from_godot(gd_ask(transform, "orthonormalized"));
    world_check_scale(w, transform);
    const pose from_anchor = pose_inverse(&w->anchor), to_node = pose_inverse(&node);
    const pose to_godot = pose_product(&node, &from_anchor);
    if (!is_forced && pose_equals(&to_godot, &w->to_godot))
        return;
    w->to_godot = to_godot;
    w->to_world = pose_product(&w->anchor, &to_node);
    renderer_place(&w->renderer, &to_godot);
    bodies_place(&w->bodies, &to_godot, (uint32_t)gd_to_int(world_value(w, WORLD_COLLISION_LAYER)));
}

void world_place_anew(world *w)
{
    find_anchor(w);
    place(w, true);
}

/* ---- Cameras -------------------------------------------------------------------------------- */

static uint32_t find_cameras(const world *w, variant cameras[MAX_CAMERAS])
{
    const variant self = w->object.self;
    return gd_is_true(gd_ask(self, "is_visible_in_tree"))
               ? cameras_find(self, gd_ask(self, "get_world_3d"), cameras, MAX_CAMERAS)
               : 0;
}

/* Each camera is to see only the levels that were chosen for it. */
static uint32_t take_layer(variant camera, uint32_t index, uint32_t render_layers)
{
    const uint32_t mask = (uint32_t)gd_to_int(gd_ask(camera, "get_cull_mask"));
    const uint32_t own = 1u << (FIRST_CAMERA_LAYER + index);
    rendering("camera_set_cull_mask", gd_ask(camera, "get_camera_rid"),
              gd_int((mask & ~(uint32_t)CAMERA_LAYERS) | own));
    return mask & render_layers ? own : 0;
}

/* A viewport of no size has no view. */
static void set_views(world *w, uint32_t index, variant camera)
{
    const double range = gd_to_float(world_value(w, WORLD_SHADOW_RANGE));
    const uint32_t first = VIEWS_PER_CAMERA * index;
    vista_view view = camera_view(camera, &w->to_world);
    view.viewer = index;
    const vista_view casters = camera_shadow_view(&view, vista_scene_world(w->scene), range);
    const bool is_seen = vista_view_set(w->scene, first + CAMERA_VIEW, &view, NULL) == VISTA_OK;
    if (!is_seen)
        vista_view_set(w->scene, first + CAMERA_VIEW, NULL, NULL);
    vista_view_set(w->scene, first + SHADOW_VIEW, is_seen && range > 0 ? &casters : NULL, NULL);
    if (index == 0)
        w->first_view = view;
}

static void follow_cameras(world *w)
{
    variant cameras[MAX_CAMERAS];
    const uint32_t count = find_cameras(w, cameras);
    const uint32_t layers = (uint32_t)gd_to_int(world_value(w, WORLD_RENDER_LAYERS));
    for (uint32_t i = 0; i < count; i++) {
        set_views(w, i, cameras[i]);
        renderer_set_layers(&w->renderer, i,
                            count > 1 ? take_layer(cameras[i], i, layers) : layers);
    }
    for (uint32_t i = VIEWS_PER_CAMERA * count; i < VIEWS_PER_CAMERA * w->camera_count; i++)
        vista_view_set(w->scene, i, NULL, NULL);
    w->camera_count = count;
}

/* ---- A frame -------------------------------------------------------------------------------- */

static void announce(world *w, const vista_frame *frame)
{
    float progress = w->camera_count > 0;
    for (uint32_t i = 0; i < w->camera_count; i++)
        progress = fminf(progress, vista_view_progress(w->scene, VIEWS_PER_CAMERA * i));
    for (uint32_t i = 0; i < frame->failure_count; i++)
        world_fail(w, frame->failures[i]);
    if (frame->world_changed)
        world_emit(w, "world_changed", gd_null);
    if (progress != w->progress)
        world_emit(w, "progress_changed", gd_float(progress));
    if (w->is_loading && progress == 1)
        world_emit(w, "loaded", gd_null);
    w->is_loading = progress < (w->is_loading ? 1 : LOADING_BELOW);
    w->progress = progress;
}

static void upload_some(world *w, double seconds)
{
    const double share = w->is_loading ? LOADING_UPLOAD_SHARE : UPLOAD_SHARE;
    renderer_upload(&w->renderer,
                    gd_microseconds() + (int64_t)(1e6 * share * fmin(seconds, SLOWEST_FRAME)));
}

static void draw_overlay(world *w)
{
    if (gd_is_true(world_value(w, WORLD_DEBUG_OVERLAY)) && w->camera_count)
        overlay_draw(&w->overlay, w->scene, w->object.self, &w->first_view,
                     &w->renderer.pictures[0].stage);
    else
        overlay_close(&w->overlay, w->scene);
}

void world_process(world *w, bool is_paused)
{
    const double seconds = gd_to_float(gd_ask(w->object.self, "get_process_delta_time"));
    w->time += seconds;
    world_follow_source(w);
    if (!w->scene)
        return;
    const int64_t start = gd_microseconds();
    place(w, false);
    follow_cameras(w);
    const vista_frame *frame = vista_scene_update(w->scene, w->time);
    if (w->renderer.sprites.particles)
        vista_particles_set_paused(w->renderer.sprites.particles, is_paused);
    renderer_draw(&w->renderer, frame);
    upload_some(w, seconds);
    const char *failure = bodies_take_frame(&w->bodies, frame);
    if (failure)
        world_fail(w, failure);
    announce(w, frame);
    draw_overlay(w);
    w->frame_microseconds = gd_microseconds() - start;
}

void world_process_physics(world *w)
{
    if (w->scene)
        place(w, false);
    if (!gd_is_editor())
        bodies_follow(&w->bodies, &w->to_world, gd_to_float(world_value(w, WORLD_BODY_RADIUS)));
}
