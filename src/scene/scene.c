/* A scene's life, its configuration and its views. */
#include "src/scene/scene.h"

vista_scene *vista_scene_create(const vista_scene_options *options, vista_error *error)
{
    vista_scene_options given;
    vista_allocator allocator;
    vista_simd simd;
    vista_read_sized(&given, sizeof given, options);
    vista_read_sized(&allocator, sizeof allocator, given.allocator);
    if (vista_simd_choose(given.simd, &simd, error) != VISTA_OK)
        return NULL;
    vista_scene *scene = vista_allocate_zeroed(&allocator, 1, sizeof *scene);
    if (!scene) {
        (void)VISTA_FAIL_MEMORY(error);
        return NULL;
    }
    scene->allocator = allocator;
    scene->simd = simd;
    vista_lod_init(&scene->lod, &allocator, simd);
    if (vista_scene_configure(scene, given.config, error) == VISTA_OK)
        return scene;
    vista_scene_destroy(scene);
    return NULL;
}

void vista_scene_destroy(vista_scene *scene)
{
    if (!scene)
        return;
    const vista_allocator allocator = scene->allocator;
    vista_lod_free(&scene->lod);
    vista_config_destroy(scene->host_config);
    vista_release(&allocator, scene);
}

const char *vista_scene_simd(const vista_scene *scene)
{
    return vista_simd_name(scene->simd);
}

vista_lod *vista_scene_lod(vista_scene *scene)
{
    return &scene->lod;
}

static vista_status reconfigure(vista_scene *scene, const vista_config *base, const char *key,
                                const vista_value *value, vista_error *error)
{
    vista_settings settings;
    vista_config *config = vista_config_create(&scene->allocator);
    vista_status status =
        config ? vista_config_merge(config, base, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK && key)
        status = vista_config_set(config, key, value, error);
    if (status == VISTA_OK)
        status = vista_settings_resolve(&scene->allocator, NULL, config, &settings, error);
    if (status == VISTA_OK)
        status = vista_lod_configure(&scene->lod, &settings, error);
    vista_config_destroy(status == VISTA_OK ? scene->host_config : config);
    if (status == VISTA_OK)
        scene->host_config = config;
    return status;
}

vista_status vista_scene_configure(vista_scene *scene, const vista_config *config,
                                   vista_error *error)
{
    return reconfigure(scene, config, NULL, NULL, error);
}

vista_status vista_scene_set(vista_scene *scene, const char *key, const vista_value *value,
                             vista_error *error)
{
    return reconfigure(scene, scene->host_config, key ? key : "", value, error);
}

void vista_scene_visit_config(const vista_scene *scene, vista_config_visitor *visit, void *user)
{
    vista_settings_visit(&scene->lod.settings, visit, user);
}

vista_status vista_view_set(vista_scene *scene, uint32_t index, const vista_view *view,
                            vista_error *error)
{
    vista_view given;
    if (index >= VISTA_MAX_VIEWS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "view %u; a scene has views 0 to %d",
                          (unsigned)index, VISTA_MAX_VIEWS - 1);
    vista_read_sized(&given, sizeof given, view);
    VISTA_TRY(vista_view_complete(&given, error));
    scene->views[index].view = given;
    scene->views[index].set = view != NULL;
    return VISTA_OK;
}

const vista_frame *vista_scene_update(vista_scene *scene, double time)
{
    vista_eye eyes[VISTA_MAX_VIEWS] = {0};
    for (int i = VISTA_MAX_VIEWS - 1; i >= 0; i--) {
        const vista_view *view = &scene->views[i].view;
        if (scene->views[i].set && !view->shadow)
            eyes[view->viewer] =
                (vista_eye){true,
                            {view->position[0], view->position[1], view->position[2]},
                            view->fov,
                            view->viewport_height,
                            view->ortho_height};
    }
    vista_lod_begin(&scene->lod, time, eyes);
    for (uint32_t viewer = 0; scene->lod.deciding && viewer < VISTA_MAX_VIEWS; viewer++) {
        if (scene->lod.viewers[viewer].active) {
            vista_lod_decide_groups(&scene->lod, viewer);
            vista_lod_conclude(&scene->lod, viewer);
        }
    }
    return &scene->frame;
}
