/* Reading a world's blobs and properties without a scene. */
#include <inttypes.h>
#include <vistalod/store.h>

#include "src/base/index.h"
#include "src/scene/scene.h"
#include "store/archive/inventory.h"
#include "store/archive/properties.h"
#include "store/platform/buffer.h"
#include "store/platform/working_memory.h"

struct vista_reader {
    vista_allocator allocator;
    vista_file_access files;
    vista_archive archive;
    vista_buffer result;
    VISTA_ARRAY(uint64_t) hashes;
};

static vista_status open_reader(const char *path, const vista_scene_options *given,
                                vista_reader **reader, vista_error *error)
{
    vista_scene_options options;
    vista_allocator allocator;
    if (given)
        VISTA_TRY(vista_check_sized(given, "vista_scene_options", error));
    vista_read_sized(&options, sizeof options, given);
    VISTA_TRY(vista_read_allocator(&allocator, options.allocator, error));
    vista_reader *made = *reader = vista_allocate(&allocator, sizeof *made);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    *made = (vista_reader){allocator, .result.allocator = &made->allocator};
    if (options.files)
        VISTA_TRY(vista_read_file_access(&made->files, options.files, error));
    options.size = sizeof options;
    options.allocator = &made->allocator;
    options.files = options.files ? &made->files : NULL;
    return vista_archive_open(&made->archive, path ? path : "", &options, error);
}

vista_reader *vista_reader_open_with(const char *path, const vista_scene_options *options,
                                     vista_error *error)
{
    vista_reader *reader = NULL;
    if (open_reader(path, options, &reader, error) == VISTA_OK)
        return reader;
    vista_reader_close(reader);
    return NULL;
}

vista_reader *vista_reader_open(const char *path, vista_error *error)
{
    return vista_reader_open_with(path, NULL, error);
}

void vista_reader_close(vista_reader *reader)
{
    if (!reader)
        return;
    const vista_allocator allocator = reader->allocator;
    vista_archive_close(&reader->archive);
    vista_buffer_free(&reader->result);
    VISTA_FREE_ARRAY(&allocator, reader->hashes);
    vista_release(&allocator, reader);
}

uint64_t vista_reader_content_hash(const vista_reader *reader)
{
    return reader->archive.manifest.hash;
}

vista_status vista_reader_blob(vista_reader *reader, uint64_t hash, const void **stored,
                               size_t *size, vista_error *error)
{
    vista_bytes frame;
    VISTA_TRY(vista_archive_frame(&reader->archive, hash, &frame, error));
    *stored = frame.data;
    *size = frame.size;
    return VISTA_OK;
}

static vista_status decode_frame(vista_reader *reader, vista_bytes frame, uint64_t hash,
                                 vista_error *error)
{
    vista_unpacker *unpacker = &reader->archive.unpacker;
    vista_blob_ref ref;
    VISTA_TRY(vista_unpack_describe(unpacker, frame, &ref, error));
    if (!VISTA_RESERVE(&reader->allocator, reader->result, ref.size))
        return VISTA_FAIL_MEMORY(error);
    reader->result.count = ref.size;
    return vista_unpack(unpacker, frame, hash, reader->result.items, ref.size, error);
}

vista_status vista_reader_decode(vista_reader *reader, uint64_t hash, const void **decoded,
                                 size_t *size, vista_error *error)
{
    vista_bytes frame;
    VISTA_TRY(vista_archive_frame(&reader->archive, hash, &frame, error));
    VISTA_TRY_IN(decode_frame(reader, frame, hash, error), error, "%s: %016" PRIx64,
                 reader->archive.name, hash);
    *decoded = reader->result.items;
    *size = reader->result.count;
    return VISTA_OK;
}

typedef struct listing {
    vista_reader *reader;
    vista_index seen;
} listing;

static bool list_hash(listing *l, uint64_t hash)
{
    const vista_allocator *allocator = &l->reader->allocator;
    return vista_index_find(&l->seen, hash) != VISTA_NONE ||
           (vista_index_put(allocator, &l->seen, hash, 0) &&
            VISTA_PUSH(allocator, l->reader->hashes, hash));
}

static vista_status list_item(vista_inventory *inventory, vista_inventory_item *item,
                              vista_error *error)
{
    for (uint32_t i = 0; i < item->blob_count; i++)
        if (item->blobs[i].size && !list_hash(inventory->user, item->blobs[i].hash))
            return VISTA_FAIL_MEMORY(error);
    return VISTA_OK;
}

vista_status vista_reader_hashes(vista_reader *reader, const uint64_t **hashes, size_t *count,
                                 vista_error *error)
{
    listing l = {reader};
    vista_inventory inventory = {&reader->archive, list_item, &l};
    reader->hashes.count = 0;
    vista_status status =
        list_hash(&l, reader->archive.manifest.hash) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        VISTA_WORKING_WITH(&reader->allocator, status = vista_inventory_take(&inventory, error));
    vista_index_free(&reader->allocator, &l.seen);
    VISTA_TRY(status);
    *hashes = reader->hashes.items;
    *count = reader->hashes.count;
    return VISTA_OK;
}

vista_status vista_reader_properties(vista_reader *reader, uint64_t id, const char **json,
                                     vista_error *error)
{
    reader->result.count = 0;
    VISTA_TRY(vista_archive_properties(&reader->archive, id, &reader->result, error));
    *json = (const char *)reader->result.items;
    return VISTA_OK;
}
