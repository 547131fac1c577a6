/* Making and destroying a scene. */
#include "src/scene/scene.h"

#include <vistalod/trace.h>

/* A zeroed stamp must never read as "the one before this". */
enum { FIRST_STAMP = 2 };

static void count_instances(const void *user, vista_lod_stats *stats)
{
    const vista_scene *scene = user;
    vista_instances_count(&scene->step, &scene->selection.viewers[0], stats);
}

static void init(vista_scene *scene, const vista_scene_options *options)
{
    scene->step =
        (vista_step){&scene->allocator, VISTA_PICK_KERNELS(vista_view_kernels, scene->simd),
                     &scene->cache,     &scene->lod,
                     &scene->worlds,    &scene->cameras,
                     .time.offset = NAN};
    if (VISTA_IS_FULL)
        scene->step.collide_kernels = VISTA_PICK_KERNELS(vista_collide_kernels, scene->simd);
    vista_lod_init(&scene->lod, &scene->allocator, scene->simd);
    scene->lod.count_instances = count_instances;
    scene->lod.scene = scene;
    scene->cache = (vista_cache){&scene->allocator, vista_scene_hooks(scene),
                                 .entry_size = sizeof(vista_asset),
                                 .confirm_uploads = options->confirm_uploads, .round = FIRST_STAMP};
    for (int i = 0; i < VISTA_MAX_VIEWS; i++)
        scene->cameras.viewers[i].decision_count = FIRST_STAMP;
    vista_drawing_init(&scene->drawing, &scene->step);
    scene->hidden.allocator = &scene->allocator;
    if (VISTA_IS_FULL) {
        vista_edits_init(&scene->edits, &scene->step);
        scene->cover.edits = &scene->edits;
        scene->drawing.cover = &scene->cover;
    }
    scene->planning.planner.allocator = scene->allocator;
}

vista_status vista_read_file_access(vista_file_access *ours, const vista_file_access *given,
                                    vista_error *error)
{
    vista_file_access files;
    VISTA_TRY(vista_check_sized(given, "vista_file_access", error));
    vista_read_sized(&files, sizeof files, given);
    if (!files.open || !files.read || !files.close)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "a vista_file_access needs `open`, `read` and `close`");
    *ours = files;
    return VISTA_OK;
}

vista_status vista_scene_keep_options(vista_scene *scene, const vista_scene_options *options,
                                      vista_error *error)
{
    const char *cache = options->cache_path;
    if (cache && !(cache = vista_names_keep(&scene->allocator, &scene->lod.names, cache)))
        return VISTA_FAIL_MEMORY(error);
    if (options->files)
        VISTA_TRY(vista_read_file_access(&scene->origin.files, options->files, error));
    scene->origin.options = *options;
    scene->origin.options.size = sizeof *options;
    scene->origin.options.allocator = &scene->allocator;
    scene->origin.options.config = NULL;
    scene->origin.options.cache_path = cache;
    scene->origin.options.files = options->files ? &scene->origin.files : NULL;
    return VISTA_OK;
}

vista_scene *vista_scene_create(const vista_scene_options *options, vista_error *error)
{
    vista_scene_options given;
    vista_allocator allocator;
    vista_simd simd;
    if (options && vista_check_sized(options, "vista_scene_options", error) != VISTA_OK)
        return NULL;
    vista_read_sized(&given, sizeof given, options);
    if (vista_read_allocator(&allocator, given.allocator, error) != VISTA_OK ||
        vista_simd_choose(given.simd, &simd, error) != VISTA_OK)
        return NULL;
    vista_scene *scene = vista_allocate_zeroed(&allocator, 1, sizeof *scene);
    if (!scene) {
        (void)VISTA_FAIL_MEMORY(error);
        return NULL;
    }
    scene->allocator = allocator;
    scene->simd = simd;
    init(scene, &given);
    if ((!VISTA_IS_FULL || vista_scene_keep_options(scene, &given, error) == VISTA_OK) &&
        vista_scene_configure(scene, given.config, error) == VISTA_OK)
        return scene;
    if (VISTA_IS_FULL) /* a page drops all of a lean core's memory with its scene */
        vista_scene_destroy(scene);
    return NULL;
}

void vista_scene_destroy(vista_scene *scene)
{
    if (!scene)
        return;
    const vista_allocator allocator = scene->allocator;
    if (VISTA_IS_FULL && scene->nav)
        scene->nav->stop(scene);

    if (vista_is_on(scene->tracing))
        vista_trace_end(scene, NULL);
    vista_cache_free(&scene->cache);
    vista_leases_free(&scene->leases, &allocator);
    vista_instances_free(&scene->instances, &allocator);
    vista_hidden_free(&scene->hidden);
    vista_selection_free(&scene->selection, &allocator);
    vista_drawing_free(&scene->drawing, &allocator);
    if (VISTA_IS_FULL) {
        VISTA_FREE_ARRAY(&allocator, scene->pins.refs);
        vista_plan_free(&scene->planning, &allocator);
        vista_clusters_free(&scene->clusters, &allocator);
        vista_lines_free(scene);
        vista_edits_free(&scene->edits);
        vista_cover_free(&scene->cover, &allocator);
    }
    vista_stack_close(&scene->lod, scene->worlds.shown);
    vista_stack_close(&scene->lod, scene->worlds.next);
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
