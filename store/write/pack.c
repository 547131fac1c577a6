#include "store/write/pack.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <xxhash.h>
#include <zstd.h>

#include "src/base/error.h"
#include "src/base/memory.h"

/* Higher levels gain under 2% on what the mesh codecs leave, at several times the cost. */
enum { ZSTD_LEVEL = 10 };

/* A recipe is mostly noise, in which a short match costs more than its bytes. */
enum { RECIPE_LEVEL = 1, RECIPE_MATCH = 7, RECIPE_HASH_BITS = 6 };

static size_t encoded_bound(const vista_table_draft *table)
{
    switch (table->codec) {
    case VISTA_CODEC_VERTEX:
    case VISTA_CODEC_UNIT: return meshopt_encodeVertexBufferBound(table->count, table->stride);
    case VISTA_CODEC_INDEX: return meshopt_encodeIndexBufferBound(table->count, UINT32_MAX);
    case VISTA_CODEC_IMAGE: return table->image_size;
    default: return table->count * table->stride;
    }
}

static size_t encode_indices(const vista_table_draft *table, uint8_t *out, size_t room)
{
    if (table->stride == 4)
        return meshopt_encodeIndexBuffer(out, room, table->records, table->count);
    uint32_t *wide = malloc(table->count * sizeof *wide + 1);
    if (!wide)
        return 0;
    for (size_t i = 0; i < table->count; i++)
        wide[i] = ((const uint16_t *)table->records)[i];
    size_t size = meshopt_encodeIndexBuffer(out, room, wide, table->count);
    free(wide);
    return size;
}

static size_t encode_units(const vista_table_draft *table, uint8_t *out, size_t room)
{
    int8_t *folded = malloc(table->count * 4 + 1);
    if (!folded)
        return 0;
    for (size_t i = 0; i < table->count; i++) {
        const int8_t *v = (const int8_t *)table->records + i * 4;
        float unit[4] = {v[0] / 127.f, v[1] / 127.f, v[2] / 127.f, v[3] / 127.f};
        meshopt_encodeFilterOct(folded + i * 4, 1, 4, 8, unit);
    }
    size_t size = meshopt_encodeVertexBuffer(out, room, folded, table->count, 4);
    free(folded);
    return size;
}

/* Returns the length written, which is 0 for a mesh codec only if memory ran out. */
static size_t encode_table(const vista_table_draft *table, uint8_t *out, size_t room)
{
    switch (table->codec) {
    case VISTA_CODEC_VERTEX:
        return meshopt_encodeVertexBuffer(out, room, table->records, table->count, table->stride);
    case VISTA_CODEC_UNIT: return encode_units(table, out, room);
    case VISTA_CODEC_INDEX: return encode_indices(table, out, room);
    default: memcpy(out, table->records, room); return room;
    }
}

/* The versions are process-wide, and newer libraries default to ones that older cannot read. */
#ifdef __GNUC__
__attribute__((constructor))
#endif
static void
pin_codec_versions(void)
{
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
}

static size_t encode_tables(const vista_table_draft *tables, uint32_t count, uint8_t *payload)
{
#ifndef __GNUC__
    pin_codec_versions();
#endif
    vista_table_entry *directory = (vista_table_entry *)(payload + sizeof(vista_blob_header));
    *(vista_blob_header *)payload = (vista_blob_header){count, 0};
    size_t size = sizeof(vista_blob_header) + count * sizeof *directory;
    for (uint32_t i = 0; i < count; i++) {
        const vista_table_draft *table = &tables[i];
        size_t length = encode_table(table, payload + size, encoded_bound(table));
        if (length == 0 && table->count > 0)
            return 0;
        directory[i] = (vista_table_entry){table->tag, (uint32_t)table->count,
                                           (uint16_t)table->stride, table->codec, (uint32_t)length};
        size += length;
    }
    return size;
}

/* A recipe's tables differ in their statistics, so each long one gets a block, and a Huffman code,
 * of its own. */
static size_t compress_tables(ZSTD_CCtx *context, vista_bytes payload, void *frame, size_t room)
{
    enum { SHORTEST_BLOCK = 200 };
    const vista_blob_header *header = (const vista_blob_header *)payload.data;
    const vista_table_entry *entries = (const vista_table_entry *)(header + 1);
    ZSTD_inBuffer in = {payload.data, sizeof *header + header->table_count * sizeof *entries};
    ZSTD_outBuffer out = {frame, room};
    ZSTD_CCtx_setPledgedSrcSize(context, payload.size);
    for (uint32_t i = 0; i < header->table_count; in.size += entries[i++].extent)
        if (entries[i].extent >= SHORTEST_BLOCK && in.size - in.pos >= SHORTEST_BLOCK &&
            ZSTD_compressStream2(context, &out, &in, ZSTD_e_flush) != 0)
            return SIZE_MAX;
    return ZSTD_compressStream2(context, &out, &in, ZSTD_e_end) == 0 ? out.pos : SIZE_MAX;
}

static bool compress(vista_bytes payload, bool is_recipe, vista_packed *packed)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    size_t room = ZSTD_compressBound(payload.size) + 4 * (size_t)VISTA_MAX_TABLES;
    uint8_t *frame = malloc(room);
    bool done = context && frame;
    if (done) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel,
                               is_recipe ? RECIPE_LEVEL : ZSTD_LEVEL);
        ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
        ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, is_recipe ? RECIPE_HASH_BITS : 0);
        ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, is_recipe ? RECIPE_MATCH : 0);
        packed->frame_size = is_recipe
                                 ? compress_tables(context, payload, frame, room)
                                 : ZSTD_compress2(context, frame, room, payload.data, payload.size);
        done = !ZSTD_isError(packed->frame_size);
    }
    ZSTD_freeCCtx(context);
    packed->frame = done ? realloc(frame, packed->frame_size) : NULL;
    if (!packed->frame)
        free(frame);
    return packed->frame != NULL;
}

vista_status vista_pack_recipe(vista_blob_kind kind, const vista_table_draft *tables,
                               size_t table_count, uint64_t expanded_size, vista_packed *packed,
                               vista_error *error)
{
    vista_table_draft present[VISTA_MAX_TABLES];
    uint32_t count = 0;
    for (size_t i = 0; i < table_count && count < VISTA_MAX_TABLES; i++)
        if (tables[i].records)
            present[count++] = tables[i];

    uint64_t decoded = vista_align(sizeof(vista_blob_header) + count * sizeof(vista_table_entry));
    size_t room = decoded;
    for (uint32_t i = 0; i < count; i++) {
        decoded += vista_align(present[i].count * present[i].stride);
        room += encoded_bound(&present[i]);
    }
    decoded = expanded_size ? expanded_size : decoded;
    if (decoded > VISTA_MAX_BLOB_BYTES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%llu bytes in one blob; the limit is %d",
                          (unsigned long long)decoded, VISTA_MAX_BLOB_BYTES);

    uint8_t *payload = malloc(room);
    size_t size = payload ? encode_tables(present, count, payload) : 0;
    if (size)
        ((vista_blob_header *)payload)->expanded_size = (uint32_t)expanded_size;
    bool done = size && compress((vista_bytes){payload, size}, expanded_size, packed);
    if (done)
        packed->ref = (vista_blob_ref){XXH64(payload, size, 0), (uint32_t)decoded, kind, 0, 0};
    free(payload);
    return done ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status vista_repack(vista_bytes payload, vista_packed *packed, vista_error *error)
{
    free(packed->frame);
    packed->ref.hash = XXH64(payload.data, payload.size, 0);
    return compress(payload, ((const vista_blob_header *)payload.data)->expanded_size, packed)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

vista_status vista_pack(vista_blob_kind kind, const vista_table_draft *tables, size_t table_count,
                        vista_packed *packed, vista_error *error)
{
    return vista_pack_recipe(kind, tables, table_count, 0, packed, error);
}

vista_status vista_pack_mesh(const vista_mesh *mesh, const vista_feature *features,
                             size_t feature_count, vista_packed *packed, vista_error *error)
{
    vista_mesh_record record = {.surface_index_count = mesh->surface_index_count};
    memcpy(record.offset, mesh->offset, sizeof record.offset);
    memcpy(record.scale, mesh->scale, sizeof record.scale);
    memcpy(record.drape, mesh->drape, sizeof record.drape);
    size_t n = mesh->vertex_count;
    vista_table_draft tables[] = {
        {VISTA_TAG_MESH, VISTA_CODEC_RAW, &record, 1, sizeof record, 0},
        {VISTA_TAG_PARTS, VISTA_CODEC_RAW, mesh->parts, mesh->part_count, sizeof(vista_part), 0},
        {VISTA_TAG_POSITIONS, VISTA_CODEC_VERTEX, mesh->positions, n, 8, 0},
        {VISTA_TAG_NORMALS, VISTA_CODEC_UNIT, mesh->normals, n, 4, 0},
        {VISTA_TAG_TANGENTS, VISTA_CODEC_UNIT, mesh->tangents, n, 4, 0},
        {VISTA_TAG_UV0, VISTA_CODEC_VERTEX, mesh->uvs[0], n, 8, 0},
        {VISTA_TAG_UV1, VISTA_CODEC_VERTEX, mesh->uvs[1], n, 8, 0},
        {VISTA_TAG_COLORS, VISTA_CODEC_VERTEX, mesh->colors, n, 4, 0},
        {VISTA_TAG_INDICES, VISTA_CODEC_INDEX, mesh->indices, mesh->index_count, mesh->index_size,
         0},
        {VISTA_TAG_FEATURES, VISTA_CODEC_VERTEX, feature_count ? features : NULL, feature_count,
         sizeof *features, 0}};
    VISTA_TRY(vista_pack(VISTA_BLOB_MESH, tables, VISTA_COUNT_OF(tables), packed, error));
    packed->ref.count = mesh->surface_index_count / 3;
    return VISTA_OK;
}

vista_status vista_pack_instances(const vista_instance_blob *instances, vista_packed *packed,
                                  vista_error *error)
{
    const vista_instance_blob *b = instances;
    vista_table_draft tables[] = {
        {VISTA_TAG_ORIGIN, VISTA_CODEC_RAW, b->origin, 1, 24, 0},
        {VISTA_TAG_RUNS, VISTA_CODEC_RAW, b->runs, b->run_count, sizeof *b->runs, 0},
        {VISTA_TAG_PLACES, VISTA_CODEC_VERTEX, b->places, b->count, 12, 0},
        {VISTA_TAG_ROTATIONS, VISTA_CODEC_VERTEX, b->rotations, b->count, 8, 0},
        {VISTA_TAG_SCALES, VISTA_CODEC_VERTEX, b->scales, b->count, 12, 0},
        {VISTA_TAG_IDS, VISTA_CODEC_RAW, b->id_count ? b->ids : NULL, b->id_count, 8, 0}};
    VISTA_TRY(vista_pack(VISTA_BLOB_INSTANCES, tables, VISTA_COUNT_OF(tables), packed, error));
    packed->ref.count = b->count;
    packed->ref.extra = b->run_count;
    return VISTA_OK;
}

vista_status vista_pack_texture(const vista_texture *texture, vista_packed *packed,
                                vista_error *error)
{
    vista_texture_record record = {texture->width, texture->height, texture->format, texture->srgb};
    vista_table_draft tables[] = {
        {VISTA_TAG_TEXTURE, VISTA_CODEC_RAW, &record, 1, sizeof record, 0},
        {VISTA_TAG_BYTES, VISTA_CODEC_RAW, texture->data, texture->data_size, 1, 0}};
    if (texture->format == VISTA_TEXTURE_RGBA8)
        tables[1] = (vista_table_draft){VISTA_TAG_BYTES,
                                        VISTA_CODEC_IMAGE,
                                        texture->data,
                                        (size_t)record.width * record.height,
                                        4,
                                        texture->data_size};
    VISTA_TRY(vista_pack(VISTA_BLOB_TEXTURE, tables, VISTA_COUNT_OF(tables), packed, error));
    packed->ref.count = texture->width;
    return VISTA_OK;
}

vista_status vista_pack_data(const void *data, size_t size, vista_packed *packed,
                             vista_error *error)
{
    vista_table_draft table = {VISTA_TAG_BYTES, VISTA_CODEC_RAW, size ? data : "", size, 1, 0};
    return vista_pack(VISTA_BLOB_DATA, &table, 1, packed, error);
}
