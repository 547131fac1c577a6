#include "store/write/world_copy.h"

#include "src/base/error.h"

typedef struct copier {
    vista_archive *file;
    vista_writer *writer;
    const char *layer;
} copier;

static vista_status copy_blobs(const copier *c, const vista_blob_ref *refs, size_t count,
                               vista_error *error)
{
    for (size_t i = 0; i < count; i++) {
        vista_bytes frame;
        if (!refs[i].size)
            continue;
        VISTA_TRY(vista_archive_frame(c->file, refs[i].hash, &frame, error));
        VISTA_TRY(vista_writer_put(
            c->writer, &(vista_packed){refs[i], (uint8_t *)frame.data, frame.size}, error));
    }
    return VISTA_OK;
}

static vista_status copy_tile(void *user, const vista_tile_record *tile,
                              const vista_blob_ref *blobs, int depth, bool *descend,
                              vista_error *error)
{
    const copier *c = user;
    const bool has_page = tile->blob_count && blobs[tile->blob_count - 1].kind == VISTA_BLOB_PAGE;
    (void)depth;
    *descend = true;
    VISTA_TRY(copy_blobs(c, blobs, tile->blob_count, error));
    if (tile->blob_count == has_page)
        return VISTA_OK;
    const vista_tile_draft draft = {tile->level, tile->x, tile->z, .error = tile->error};
    return vista_writer_list_tile(c->writer, c->layer, &draft, !has_page && !tile->child_count,
                                  blobs, error);
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define COPY_ARRAY(array, from, length)                                                            \
    (!(length) || (VISTA_RESERVE(NULL, array, length) &&                                           \
                   memcpy((array).items, from, ((array).count = (length)) * sizeof *(from))))

static vista_status copy_all(copier *c, const vista_manifest *m, const char *left_out,
                             vista_error *error)
{
    vista_manifest_draft *draft = vista_writer_manifest(c->writer);
    draft->world = *m->world;
    if (!COPY_ARRAY(draft->strings, m->strings, m->strings_size) ||
        !COPY_ARRAY(draft->ground, m->ground, (size_t)(m->ground != NULL)) ||
        !COPY_ARRAY(draft->hidden_ids, m->hidden_ids, m->hidden_id_count) ||
        !COPY_ARRAY(draft->hidden_sets, m->hidden_sets, m->hidden_set_count) ||
        !COPY_ARRAY(draft->models, m->models, m->model_count) ||
        (m->colliders && !COPY_ARRAY(draft->colliders, m->colliders, m->model_count)) ||
        !COPY_ARRAY(draft->materials, m->materials, m->material_count) ||
        !COPY_ARRAY(draft->textures, m->textures, m->texture_count) ||
        (m->shadings && !COPY_ARRAY(draft->shadings, m->shadings, m->material_count)) ||
        !COPY_ARRAY(draft->palette, m->palette, (size_t)(m->palette != NULL)) ||
        !COPY_ARRAY(draft->ground_uniforms, (const vista_ground_uniform *)m->ground_uniforms,
                    m->ground_layer_count) ||
        !COPY_ARRAY(draft->geoid, m->geoid, m->geoid != NULL) ||
        !COPY_ARRAY(draft->geoid_samples, m->geoid_samples,
                    m->geoid ? m->geoid->columns * m->geoid->rows : 0) ||
        !COPY_ARRAY(draft->cover, m->cover, m->cover_count) ||
        (m->octahedral && !COPY_ARRAY(draft->octahedral, m->octahedral, m->model_count)) ||
        !COPY_ARRAY(draft->sets, m->sets, m->set_count) ||
        !COPY_ARRAY(draft->rasters, m->rasters, m->raster_count))
        return VISTA_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < m->model_count; i++)
        VISTA_TRY(copy_blobs(c, m->models[i].meshes, VISTA_COUNT_OF(m->models->meshes), error));
    for (uint32_t i = 0; m->colliders && i < m->model_count; i++)
        VISTA_TRY(copy_blobs(c, &m->colliders[i].mesh, 1, error));
    VISTA_TRY(copy_blobs(c, m->octahedral, m->octahedral ? m->model_count : 0, error));
    for (uint32_t i = 0; i < m->texture_count; i++)
        VISTA_TRY(copy_blobs(c, m->textures[i].sizes, VISTA_MAX_TEXTURE_SIZES, error));
    for (const vista_layer_record *layer = m->layers; layer < m->layers + m->layer_count; layer++) {
        c->layer = m->strings + layer->name;
        if (layer->role == VISTA_ROLE_DATA && !strcmp(c->layer, left_out))
            continue;
        VISTA_TRY(copy_blobs(c, &layer->roots, 1, error));
        VISTA_TRY(vista_archive_walk(c->file, &layer->roots, copy_tile, c, error));
        if (!VISTA_PUSH(NULL, draft->layers, *layer))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

vista_status vista_world_copy(vista_archive *file, const char *left_out, vista_writer *writer,
                              vista_error *error)
{
    vista_bytes blob;
    vista_manifest manifest;
    vista_status status = vista_archive_manifest(file, &blob, &manifest, error);
    if (status == VISTA_OK)
        status = copy_all(&(copier){file, writer}, &manifest, left_out, error);
    vista_bytes_free(&blob);
    return status;
}
