#include "store/offline/nav_reader.h"

enum { KEPT_BYTES = 128 << 20 };

static vista_status keep(vista_nav_reader *r, const vista_blob_ref *ref, uint64_t key,
                         vista_error *error)
{
    vista_bytes bytes;
    vista_parsed *parsed = calloc(1, sizeof *parsed);
    if (!parsed || !VISTA_PUSH(NULL, r->blobs, parsed)) {
        free(parsed);
        return VISTA_FAIL_MEMORY(error);
    }
    VISTA_TRY(r->read(r->from, ref, &bytes, error));
    r->bytes += bytes.size;
    VISTA_TRY(vista_parse_blob(ref->kind, bytes, parsed, error));
    return vista_index_put(NULL, &r->index, key, (uint32_t)r->blobs.count - 1)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static vista_status fetch(const vista_nav_world *world, const vista_blob_ref *ref,
                          const vista_parsed **blob, vista_error *error)
{
    vista_nav_reader *r = world->user;
    const uint64_t key = vista_hash_mix(ref->hash, ref->kind);
    if (vista_index_find(&r->index, key) == VISTA_NONE)
        VISTA_TRY(keep(r, ref, key, error));
    *blob = r->blobs.items[vista_index_find(&r->index, key)];
    return VISTA_OK;
}

static void forget(vista_nav_reader *r)
{
    VISTA_EACH (vista_parsed *, blob, r->blobs) {
        vista_bytes_free(&(*blob)->bytes);
        free(*blob);
    }
    r->blobs.count = r->bytes = 0;
    vista_index_clear(&r->index);
}

static vista_status read_archive(void *archive, const vista_blob_ref *ref, vista_bytes *blob,
                                 vista_error *error)
{
    return vista_archive_read(archive, ref, blob, error);
}

vista_status vista_nav_reader_open(vista_nav_reader *r, vista_archive *archive,
                                   const vista_nav_options *options, vista_error *error)
{
    *r = (vista_nav_reader){.read = read_archive, .from = archive};
    VISTA_TRY(vista_archive_manifest(archive, &r->manifest_blob, &r->manifest, error));
    VISTA_TRY(vista_nav_check_world(r->manifest.world, error));
    r->is_baked = !options->ignore_layer && vista_nav_layer(&r->manifest, 0);
    return r->is_baked ? vista_nav_read_record(&(vista_nav_world){&r->manifest, fetch, r},
                                               vista_nav_layer(&r->manifest, 0), &r->spec, error)
                       : vista_nav_settle(options, r->manifest.world, &r->spec, error);
}

void vista_nav_reader_close(vista_nav_reader *r)
{
    forget(r);
    VISTA_FREE_ARRAY(NULL, r->blobs);
    vista_index_free(NULL, &r->index);
    vista_nav_surveyor_free(NULL, &r->surveyor);
    vista_bytes_free(&r->manifest_blob);
}

vista_status vista_nav_reader_survey(vista_nav_reader *r, vista_nav_place tile, vista_error *error)
{
    const vista_nav_world world = {&r->manifest, fetch, r};
    const vista_nav_scenery scenery = {&world, 1, .notes_materials = true};
    return vista_nav_take_survey(NULL, &scenery, &r->spec, tile, &r->surveyor, error);
}

vista_status vista_nav_reader_grid(vista_nav_reader *r, vista_nav_place tile, vista_nav_grid *grid,
                                   vista_error *error)
{
    const vista_nav_world world = {&r->manifest, fetch, r};
    const vista_nav_address at = {&world, vista_nav_layer(&r->manifest, 0), &r->spec, tile};
    vista_nav_grid stored;
    *grid = (vista_nav_grid){0};
    if (r->bytes > KEPT_BYTES)
        forget(r);
    VISTA_TRY(r->is_baked ? vista_nav_read_grid(at, &stored, error)
                          : vista_nav_reader_survey(r, tile, error));
    const bool made = r->is_baked
                          ? vista_nav_grid_copy(NULL, &stored, grid)
                          : vista_nav_voxelize(NULL, &r->spec, tile, &r->surveyor.survey, grid);
    return made ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}
