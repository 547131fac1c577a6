/* decoded WORLD: a line for each blob of its layers but the textures, with pages before what they
 * name: its hash, its decoded size and the FNV-1a of its decoded bytes. The web's tests compare
 * with it. */
#include <inttypes.h>
#include <stdio.h>

#include "store/archive/archive.h"

static vista_status list_blob(vista_archive *world, const vista_blob_ref *ref, vista_error *error)
{
    vista_bytes blob;
    vista_page page = {0};
    if (ref->kind == VISTA_BLOB_TEXTURE)
        return VISTA_OK;
    VISTA_TRY(vista_archive_read(world, ref, &blob, error));
    uint32_t sum = 0x811c9dc5;
    for (size_t i = 0; i < blob.size; i++)
        sum = (sum ^ blob.data[i]) * 0x01000193;
    printf("%016" PRIx64 " %zu %" PRIu32 "\n", ref->hash, blob.size, sum);
    vista_status status =
        ref->kind == VISTA_BLOB_PAGE ? vista_parse_page(blob, &page, error) : VISTA_OK;
    for (uint32_t i = 0; i < page.ref_count && status == VISTA_OK; i++)
        status = list_blob(world, &page.refs[i], error);
    vista_bytes_free(&blob);
    return status;
}

static vista_status list_world(vista_archive *world, const char *path, vista_error *error)
{
    vista_bytes blob;
    vista_manifest manifest = {0};
    VISTA_TRY(vista_archive_open(world, path, NULL, error));
    VISTA_TRY(vista_archive_read(world, &world->manifest, &blob, error));
    vista_status status = vista_parse_manifest(blob, &manifest, error);
    for (uint32_t i = 0; i < manifest.layer_count && status == VISTA_OK; i++)
        status = list_blob(world, &manifest.layers[i].roots, error);
    vista_bytes_free(&blob);
    return status;
}

int main(int argc, char **argv)
{
    vista_archive world = {0};
    vista_error error = {VISTA_ERROR_ARGUMENT, "Usage: decoded WORLD"};
    const bool is_listed = argc == 2 && list_world(&world, argv[1], &error) == VISTA_OK;
    vista_archive_close(&world);
    if (!is_listed)
        fprintf(stderr, "%s\n", error.message);
    return !is_listed;
}
