#include "store/archive/archive.h"

#include "src/base/error.h"
#include "store/bundle/bundle.h"
#include "store/bundle/tile_cache.h"
#include "store/platform/working_memory.h"

static vista_archive_kind kind_of(const char *place, const vista_file_access *files)
{
    if (vista_is_url(place))
        return VISTA_ARCHIVE_URL;
    if (files)
        return VISTA_ARCHIVE_FILE;
    if (vista_is_bundle_path(place))
        return VISTA_ARCHIVE_FOLDER;
    return vista_is_tile_cache(place) ? VISTA_ARCHIVE_CACHE : VISTA_ARCHIVE_FILE;
}

static vista_status open_file(vista_archive *archive, const vista_file_access *files,
                              const char *path, vista_error *error)
{
    const vista_status status =
        vista_world_file_open(&archive->file, archive->unpacker.allocator, files, path, error);
    if (status != VISTA_OK && error) /* it may be a URL of a kind that is not read */
        vista_hide_secrets(error->message);
    VISTA_TRY(status);
    archive->name = archive->file.path;
    archive->stored_bytes = archive->file.size;
    archive->manifest = archive->file.manifest;
    return VISTA_OK;
}

vista_status vista_archive_open_file(vista_archive *archive, const char *path, vista_error *error)
{
    *archive = (vista_archive){VISTA_ARCHIVE_FILE};
    return open_file(archive, NULL, path, error);
}

vista_status vista_archive_open(vista_archive *archive, const char *place,
                                const vista_scene_options *options, vista_error *error)
{
    vista_scene_options given;
    vista_read_sized(&given, sizeof given, options);
    *archive = (vista_archive){kind_of(place, given.files), .unpacker.allocator = given.allocator};
    if (archive->kind == VISTA_ARCHIVE_FILE)
        return open_file(archive, given.files, place, error);
    VISTA_TRY(vista_bundle_open(place, archive->kind, &given, &archive->bundle, error));
    const vista_bundle_head *head = vista_bundle_head_of(archive->bundle);
    archive->name = vista_bundle_name(archive->bundle);
    archive->stored_bytes = head->stored_bytes;
    archive->manifest = (vista_blob_ref){head->root.hash, head->decoded_size, VISTA_BLOB_MANIFEST};
    return VISTA_OK;
}

vista_status vista_archive_clone(const vista_archive *archive, vista_archive *clone,
                                 vista_error *error)
{
    *clone = (vista_archive){archive->kind, archive->name, archive->stored_bytes, archive->manifest,
                             .unpacker.allocator = archive->unpacker.allocator};
    return archive->bundle ? vista_bundle_clone(archive->bundle, &clone->bundle, error)
                           : open_file(clone, archive->file.files, archive->name, error);
}

void vista_archive_close(vista_archive *archive)
{
    vista_world_file_close(&archive->file);
    vista_bundle_close(archive->bundle);
    vista_unpacker_free(&archive->unpacker);
    *archive = (vista_archive){0};
}

vista_status vista_archive_frame(vista_archive *archive, uint64_t hash, vista_bytes *frame,
                                 vista_error *error)
{
    return archive->bundle ? vista_bundle_frame(archive->bundle, hash, frame, error)
                           : vista_world_file_frame(&archive->file, hash, frame, error);
}

uint64_t vista_archive_stored_size(vista_archive *archive, uint64_t hash)
{
    vista_location at;
    if (!archive->bundle)
        return vista_world_file_stored_size(&archive->file, hash);
    return vista_bundle_locate(archive->bundle, hash, &at) ? at.size : 0;
}

vista_status vista_archive_decode(vista_archive *archive, uint64_t hash, void *out, size_t size,
                                  vista_error *error)
{
    vista_bytes frame;
    VISTA_TRY(vista_archive_frame(archive, hash, &frame, error));
    VISTA_TRY_IN(vista_unpack(&archive->unpacker, frame, hash, out, size, error), error,
                 "%s: %016" PRIx64, archive->name, hash);
    return VISTA_OK;
}

vista_status vista_archive_read(vista_archive *archive, const vista_blob_ref *ref,
                                vista_bytes *blob, vista_error *error)
{
    uint8_t *data = vista_working_allocate(ref->size);
    if (!data)
        return VISTA_FAIL_MEMORY(error);
    *blob = (vista_bytes){data, ref->size};
    const vista_status status = vista_archive_decode(archive, ref->hash, data, ref->size, error);
    if (status != VISTA_OK)
        vista_bytes_free(blob);
    return status;
}

vista_status vista_archive_manifest(vista_archive *archive, vista_bytes *blob,
                                    vista_manifest *manifest, vista_error *error)
{
    *blob = (vista_bytes){0};
    VISTA_TRY(vista_archive_read(archive, &archive->manifest, blob, error));
    VISTA_TRY_IN(vista_parse_manifest(*blob, manifest, error), error, "%s", archive->name);
    return VISTA_OK;
}
