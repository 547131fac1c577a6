/* Opening, configuring and closing VistaWorld3D's source. */
#include "files.h"
#include "world.h"

/* The game's keys lie over what suits Godot. */
static vista_status read_configuration(world *w, vista_config *config)
{
    vista_config_set(config, "textures.compression", VISTA_STRING(upload_compression()), NULL);
    vista_config_set(config, "textures.mips", VISTA_BOOL(true), NULL);
    vista_config_set(config, "impostors.octahedral", VISTA_BOOL(true), NULL);
    const vista_status status =
        config_read_dictionary(config, world_value(w, WORLD_CONFIGURATION), &w->error);
    if (gd_is_true(world_value(w, WORLD_DEBUG_OVERLAY)))
        vista_config_set(config, "debug", VISTA_BOOL(true), NULL);
    return status;
}

void world_configure(world *w)
{
    vista_config *config = vista_config_create(&gd_allocator);
    w->error = (vista_error){0};
    if (read_configuration(w, config) != VISTA_OK ||
        vista_scene_configure(w->scene, config, &w->error) != VISTA_OK)
        world_fail(w, w->error.message);
    vista_config_destroy(config);
}

void world_trace(world *w)
{
    const char *path = files_system_path(world_value(w, WORLD_TRACE_PATH));
    world_check(w, vista_trace_end(w->scene, &w->error));
    if (*path && !gd_is_editor())
        world_check(w, vista_trace_begin(w->scene, path, 0, &w->error));
}

/* ---- Opening -------------------------------------------------------------------------------- */

/* It may run on a thread, so it touches only `opening`. */
static void open_scene(void *self)
{
    world *w = self;
    opening *o = &w->opening;
    const vista_scene_options options = {
        .size = sizeof options,
        .allocator = &gd_allocator,
        .config = o->config,
        .confirm_uploads = true,
        .cache_path = gd_is_true(o->cache_path) ? gd_to_text(o->cache_path) : NULL,
        .files = files_access(),
        .http = &w->downloads};
    o->scene = vista_scene_open(gd_to_text(o->path), &options, &o->error);
}

/* Waits for it, and returns its scene. */
static vista_scene *end_opening(opening *o, vista_error *error)
{
    if (gd_is_true(o->thread))
        gd_ask(o->thread, "wait_to_finish");
    vista_scene *scene = o->scene;
    if (!scene && error)
        *error = o->error;
    gd_keep(&o->thread, gd_null);
    gd_keep(&o->path, gd_null);
    gd_keep(&o->cache_path, gd_null);
    vista_config_destroy(o->config);
    *o = (opening){0};
    return scene;
}

static void take_scene(world *w)
{
    const variant self = w->object.self;
    w->error = (vista_error){0};
    w->scene = end_opening(&w->opening, &w->error);
    gd_ask(self, "update_configuration_warnings");
    if (!w->scene) {
        bodies_close(&w->bodies);
        world_fail(w, w->error.message);
        return;
    }
    w->is_loading = true;
    world_trace(w);
    renderer_open(&w->renderer, w->scene,
                  gd_to_rid(gd_ask(gd_ask(self, "get_world_3d"), "get_scenario")));
    renderer_override(&w->renderer, world_value(w, WORLD_MATERIAL_OVERRIDES));
    bodies_take_scene(&w->bodies, w->scene);
    world_place_anew(w);
    world_add_monitors(w);
    world_check_property(w, WORLD_ANCHOR);
    world_check_property(w, WORLD_MATERIAL_OVERRIDES);
    world_emit(w, "opened", gd_null);
}

void world_open(world *w)
{
    const variant source = world_value(w, WORLD_SOURCE);
    opening *o = &w->opening;
    world_close(w);
    w->error = (vista_error){0};
    w->stamp = files_stamp(source);
    if (!gd_is_true(source))
        return;
    bodies_open(&w->bodies, w->object.self);
    w->downloads = downloads_access(&w->is_closing);
    o->config = vista_config_create(&gd_allocator);
    gd_keep(&o->path, gd_string(files_world_path(source)));
    gd_keep(&o->cache_path, gd_string(files_system_path(world_value(w, WORLD_CACHE_PATH))));
    if (read_configuration(w, o->config) != VISTA_OK ||
        files_check_world(source, &w->error) != VISTA_OK) {
        o->error = w->error;
    } else if (is_url(source)) {
        gd_keep(&o->thread, gd_new("Thread"));
        o->task = (gd_task){open_scene, w};
        gd_call(o->thread, "start", gd_callable_of(&o->task));
        return;
    } else {
        open_scene(w);
    }
    take_scene(w);
}

void world_close(world *w)
{
    atomic_store(&w->is_closing, true);
    vista_scene_destroy(end_opening(&w->opening, NULL));
    bodies_close(&w->bodies);
    if (w->scene) {
        world_remove_monitors(w);
        overlay_close(&w->overlay, w->scene);
        renderer_close(&w->renderer);
        vista_scene_destroy(w->scene);
    }
    atomic_store(&w->is_closing, false);
    w->scene = NULL;
    w->closings++;
    w->has_routes = false;
    w->progress = 0;
}

/* ---- Methods -------------------------------------------------------------------------------- */

static variant reload(void *self, const variant *arguments)
{
    (void)arguments;
    world *w = self;
    const variant source = world_value(w, WORLD_SOURCE);
    bool is_done = false;
    w->error = (vista_error){0};
    w->stamp = files_stamp(source);
    if (w->scene) {
        is_done =
            world_check(w, vista_scene_reload(w->scene, files_world_path(source), NULL, &w->error));
    } else if (gd_is_true(gd_ask(w->object.self, "is_inside_tree"))) {
        world_open(w);
        is_done = w->scene || gd_is_true(w->opening.thread);
    }
    gd_ask(w->object.self, "update_configuration_warnings");
    return gd_bool(is_done);
}

void world_follow_source(world *w)
{
    if (gd_is_true(w->opening.thread) && !gd_is_true(gd_ask(w->opening.thread, "is_alive")))
        take_scene(w);
    if (w->time < w->next_check)
        return;
    w->next_check = w->time + 1;
    if (gd_is_editor() && files_stamp(world_value(w, WORLD_SOURCE)) != w->stamp)
        reload(w, NULL);
}

static variant is_open(void *self, const variant *arguments)
{
    (void)arguments;
    return gd_bool(((world *)self)->scene);
}

static variant get_last_error(void *self, const variant *arguments)
{
    (void)arguments;
    return gd_string(((world *)self)->error.message);
}

static variant wait_for_loads(void *self, const variant *arguments)
{
    (void)arguments;
    world *w = self;
    if (gd_is_true(w->opening.thread))
        take_scene(w);
    if (!w->scene)
        return gd_null;
    (w->has_routes ? vista_nav_wait : vista_scene_wait)(w->scene);
    renderer_upload(&w->renderer, INT64_MAX);
    return gd_null;
}

const gd_method world_source[] = {
    {"is_open", is_open, GD(BOOL), "Whether it is in the tree, and its source has opened."},
    {"get_last_error", get_last_error, GD(STRING), "Why the last call or load failed."},
    {"reload", reload, GD(BOOL), "Reads the source again, and loads only what a rebake changed."},
    {"wait_for_loads", wait_for_loads, GD(NIL),
     "Blocks until the loads in flight are done and uploaded."},
    {0}};
