/* Streaming a scene from a world file or a bundle. */
#include "src/base/vector.h"
#include "src/bundle/locations.h"
#include "src/scene/tracing.h"
#include "store/bundle/bundle.h"
#include "store/load/loader.h"
#include "store/load/maker_thread.h"
#include "store/load/stored.h"
#include "store/platform/place.h"
#include "store/platform/platform.h"

enum { MAX_DEFAULT_THREADS = 4, NETWORK_THREADS = 6, MAX_OPENINGS = 3 };

static void load_blob(void *worker, vista_load *load)
{
    vista_load_from(worker, load);
}

static void close_worker(void *worker)
{
    const vista_allocator *allocator = ((vista_archive *)worker)->unpacker.allocator;
    vista_archive_close(worker);
    vista_release(allocator, worker);
}

static void hold_page(void *worker, uint64_t page, bool held)
{
    vista_bundle_hold(((vista_archive *)worker)->bundle, page, held);
}

static void expect_blob(void *worker, const vista_load *load)
{
    vista_bundle_expect(((vista_archive *)worker)->bundle, load->hash);
}

static void interrupt(void *worker)
{
    vista_bundle_interrupt(((vista_archive *)worker)->bundle);
}

/* `replaced` says that a failure came of the file being replaced meanwhile. */
static vista_status open_workers(const vista_archive *world, void **workers, uint32_t count,
                                 bool *replaced, vista_error *error)
{
    vista_status status = VISTA_OK;
    uint32_t opened = 0;
    while (status == VISTA_OK && opened < count) {
        vista_archive *clone = vista_allocate(world->unpacker.allocator, sizeof *clone);
        if (clone)
            workers[opened++] = clone;
        status = clone ? vista_archive_clone(world, clone, error) : VISTA_FAIL_MEMORY(error);
        *replaced = status == VISTA_OK && clone->manifest.hash != world->manifest.hash;
        if (*replaced)
            status = VISTA_FAIL(error, VISTA_ERROR_IO,
                                "%s: it keeps being replaced while it is opened", world->name);
    }
    while (status != VISTA_OK && opened)
        close_worker(workers[--opened]);
    return status;
}

static uint32_t worker_count(const vista_archive *world, const vista_scene_options *options)
{
    if (options->synchronous)
        return 1;
    if (options->loader_threads)
        return options->loader_threads;
    return world->kind == VISTA_ARCHIVE_URL
               ? NETWORK_THREADS
               : VISTA_CLAMP(vista_core_count() - 1, 1, MAX_DEFAULT_THREADS);
}

static void note_cache_fault(vista_scene *scene, const char *fault, const char *path)
{
    vista_error note;
    vista_error_write(&note, VISTA_ERROR_IO, "%s; streaming goes on without a cache", fault);
    vista_hide_folder(note.message, path);
    scene->origin.cache_fault =
        vista_names_keep(&scene->allocator, &scene->lod.names, note.message);
}

static vista_status stream_from(vista_scene *scene, vista_archive *world, vista_world_use use,
                                bool *replaced, vista_error *error)
{
    const vista_scene_options *options = &scene->origin.options;
    static const vista_worker_kind file = {load_blob, close_worker},
                                   bundle = {load_blob, close_worker, expect_blob,
                                             interrupt, hold_page,    VISTA_BYTES_PER_LOCATION};
    void *workers[VISTA_MAX_THREADS];
    const uint32_t count = worker_count(world, options);
    if (count > VISTA_MAX_THREADS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%u loader threads; at most %d are allowed",
                          (unsigned)count, VISTA_MAX_THREADS);
    vista_bytes manifest;
    vista_source source;
    VISTA_TRY(vista_archive_frame(world, world->manifest.hash, &manifest, error));
    VISTA_TRY(open_workers(world, workers, count, replaced, error));
    VISTA_TRY(vista_loader_start(&scene->allocator, world->bundle ? &bundle : &file, workers, count,
                                 !options->synchronous, &source, error));
    vista_status status = vista_scene_use_stored(scene, manifest, &source, use, error);
    if (status != VISTA_OK) {
        vista_error_prefix(error, "%s", world->name);
        source.close(source.user);
    } else if (world->bundle && vista_bundle_cache_fault(world->bundle)) {
        note_cache_fault(scene, vista_bundle_cache_fault(world->bundle), options->cache_path);
    }
    return status;
}

static vista_status stream(vista_scene *scene, const char *place, vista_world_use use,
                           vista_error *error)
{
    vista_status status = VISTA_OK;
    bool replaced = true;
    for (int opening = 0; replaced && opening < MAX_OPENINGS; opening++) {
        vista_archive world;
        VISTA_TRY(vista_archive_open(&world, place, &scene->origin.options, error));
        replaced = false;
        status = stream_from(scene, &world, use, &replaced, error);
        vista_archive_close(&world);
    }
    return status;
}

static vista_status open_world(vista_scene *scene, const char *path, vista_world_use use,
                               vista_error *error)
{
    const char *place = path ? path : "";
    vista_error unread;
    char name[VISTA_MAX_PLACE];
    VISTA_TRY(stream(scene, place, use, error ? error : &unread));
    if (vista_is_url(place) || scene->origin.options.files)
        vista_place_public(place, name, sizeof name);
    else
        vista_path_resolve(place, name, sizeof name);
    vista_scene_name_world(scene, name);
    /* Without the thread, updates make the cover. */
    if (vista_latest_stack(&scene->worlds)->mounts[scene->origin.last_slot]->manifest.cover_count)
        vista_maker_thread_start(scene, NULL);
    return VISTA_OK;
}

vista_status vista_scene_reload(vista_scene *scene, const char *path,
                                const vista_scene_options *options, vista_error *error)
{
    const vista_scene_options before = scene->origin.options;
    const vista_file_access files_before = scene->origin.files;
    vista_scene_options given;
    if (options) {
        VISTA_TRY(vista_check_sized(options, "vista_scene_options", error));
        vista_read_sized(&given, sizeof given, options);
        VISTA_TRY(vista_scene_keep_options(scene, &given, error));
    }
    const vista_status status = open_world(scene, path, (vista_world_use){0}, error);
    if (status != VISTA_OK) {
        scene->origin.options = before;
        scene->origin.files = files_before;
    }
    return status;
}

vista_status vista_scene_mount(vista_scene *scene, const char *path, const vista_mount_def *def,
                               vista_mount *mount, vista_error *error)
{
    return open_world(scene, path, (vista_world_use){true, def, mount}, error);
}

static vista_status trace_if_asked(vista_scene *scene, vista_error *error)
{
    char path[VISTA_MAX_PLACE];
    return scene->origin.options.allow_trace_variable &&
                   vista_environment("VISTALOD_TRACE", path, sizeof path)
               ? vista_trace_begin(scene, path, 0, error)
               : VISTA_OK;
}

vista_scene *vista_scene_open(const char *path, const vista_scene_options *options,
                              vista_error *error)
{
    vista_scene *scene = vista_scene_create(options, error);
    if (!scene || (vista_scene_reload(scene, path, NULL, error) == VISTA_OK &&
                   trace_if_asked(scene, error) == VISTA_OK))
        return scene;
    vista_scene_destroy(scene);
    return NULL;
}
