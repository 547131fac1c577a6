/* Streaming a scene from a world file. */
#include <stdlib.h>

#include "src/base/vector.h"
#include "store/loader.h"
#include "store/platform.h"
#include "store/stored.h"
#include "store/world_file.h"

enum { MAX_DEFAULT_THREADS = 4, MAX_OPENINGS = 3 };

struct vista_reader {
    vista_world_file file;
};

vista_reader *vista_reader_open(const char *path, vista_error *error)
{
    vista_reader *reader = malloc(sizeof *reader);
    if (!reader)
        (void)VISTA_FAIL_MEMORY(error);
    else if (vista_world_file_open(&reader->file, path ? path : "", error) == VISTA_OK)
        return reader;
    free(reader);
    return NULL;
}

void vista_reader_close(vista_reader *reader)
{
    if (reader)
        vista_world_file_close(&reader->file);
    free(reader);
}

uint64_t vista_reader_content_hash(const vista_reader *reader)
{
    return reader->file.manifest.hash;
}

vista_status vista_reader_blob(vista_reader *reader, uint64_t hash, const void **stored,
                               size_t *size, vista_error *error)
{
    vista_bytes frame;
    VISTA_TRY(vista_world_file_frame(&reader->file, hash, &frame, error));
    *stored = frame.data;
    *size = frame.size;
    return VISTA_OK;
}

static void load_from_file(void *reader, vista_load *load)
{
    vista_world_file *file = &((vista_reader *)reader)->file;
    vista_error error;
    vista_bytes frame;
    if (vista_world_file_frame(file, load->hash, &frame, &error) == VISTA_OK)
        vista_unpack_load(&file->unpacker, frame, load, file->path);
    else
        vista_load_fail(load, error.message);
}

static void close_reader(void *reader)
{
    vista_reader_close(reader);
}

/* If the file is replaced meanwhile they would not all read one world, so it starts again. */
static vista_status open_readers(const char *path, void **readers, uint32_t count,
                                 vista_error *error)
{
    for (int opening = 0; opening < MAX_OPENINGS; opening++) {
        uint32_t opened = 0;
        bool same = true;
        while (opened < count && (readers[opened] = vista_reader_open(path, error)))
            same &= vista_reader_content_hash(readers[opened++]) ==
                    vista_reader_content_hash(readers[0]);
        if (opened == count && same)
            return VISTA_OK;
        for (uint32_t i = 0; i < opened; i++)
            vista_reader_close(readers[i]);
        if (opened < count)
            return error->status;
    }
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: it keeps being replaced while it is opened",
                      path);
}

static vista_status stream(vista_scene *scene, const char *path, const vista_scene_options *options,
                           vista_error *error)
{
    static const vista_worker_kind kind = {load_from_file, close_reader};
    void *readers[VISTA_MAX_LOADER_THREADS];
    uint32_t count = options->synchronous ? 1 : options->loader_threads;
    if (count > VISTA_MAX_LOADER_THREADS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%u loader threads; at most %d are allowed",
                          (unsigned)count, VISTA_MAX_LOADER_THREADS);
    if (!count)
        count = VISTA_CLAMP(vista_core_count() - 1, 1, MAX_DEFAULT_THREADS);
    VISTA_TRY(open_readers(path, readers, count, error));
    vista_source source;
    VISTA_TRY(vista_loader_start(&kind, readers, count, !options->synchronous, &source, error));

    /* No thread touches its reader before the first load. */
    const void *manifest;
    size_t size;
    vista_status status = vista_reader_blob(readers[0], vista_reader_content_hash(readers[0]),
                                            &manifest, &size, error);
    if (status == VISTA_OK) {
        status = vista_scene_set_stored_world(scene, manifest, size, &source, error);
        if (status != VISTA_OK)
            vista_error_prefix(error, "%s", path);
    }
    if (status != VISTA_OK)
        source.close(source.user);
    return status;
}

vista_status vista_scene_reload(vista_scene *scene, const char *path,
                                const vista_scene_options *options, vista_error *error)
{
    vista_scene_options given;
    vista_error unread;
    vista_read_sized(&given, sizeof given, options);
    return stream(scene, path, &given, error ? error : &unread);
}

vista_scene *vista_scene_open(const char *path, const vista_scene_options *options,
                              vista_error *error)
{
    vista_scene *scene = vista_scene_create(options, error);
    if (!scene || vista_scene_reload(scene, path, options, error) == VISTA_OK)
        return scene;
    vista_scene_destroy(scene);
    return NULL;
}
