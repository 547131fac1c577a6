/* Telling what a tile's content is, and the containers b3dm, i3dm and cmpt. */
#include "bake/tileset/reader.h"

enum { MAX_NESTING = 250 }; /* of tiles and composites together */

/* Takes the header's first three words, and returns the rest of the container. */
static vista_bytes open_container(vista_document *d, vista_bytes *file)
{
    enum { HEADER = 12 };
    vista_document_word(d, file);
    const uint32_t version = vista_document_word(d, file), length = vista_document_word(d, file);
    if (version != 1)
        vista_gltf_fail(&d->g, NULL, "its version is %u; only 1 is read", version);
    return vista_document_take(d, file, (uint64_t)length - HEADER);
}

static void read_batch_table(vista_document *d, vista_bytes json, vista_bytes binary, double count,
                             vista_property_rows *rows)
{
    vista_document table;
    if (!(count >= 0 && count < UINT32_MAX))
        vista_gltf_fail(&d->g, NULL, "its feature table has a length of %g", count);
    if (!vista_gltf_ok(&d->g))
        return;
    vista_document_begin(&table, d->reader, d->options.source);
    vista_document_parse(&table, json, binary);
    vista_batch_table_read(&table, (uint32_t)count, rows);
    vista_gltf_check(&d->g, vista_document_end(&table));
}

/* An i3dm has its glTF, or the URI of one. */
static uint32_t read_instanced_model(vista_document *d, vista_bytes body, bool is_embedded,
                                     const vista_content *content)
{
    uint32_t mesh = VISTA_NONE;
    vista_document file;
    const char *path = d->options.source;
    if (!is_embedded) {
        while (body.size && body.data[body.size - 1] <= ' ')
            body.size--;
        const char *uri =
            body.size ? vista_arena_text(&d->g.arena, (const char *)body.data, body.size) : "";
        path = vista_gltf_need(&d->g, uri) ? vista_document_resolve(d, NULL, uri) : "";
    }
    if (!vista_gltf_ok(&d->g))
        return mesh;
    vista_document_begin(&file, d->reader, path);
    body = is_embedded ? body : vista_document_load(&file);
    if (vista_gltf_ok(&file.g))
        vista_gltf_check(&file.g, vista_model_read_whole(d->reader, path, body, content, &mesh));
    vista_gltf_check(&d->g, vista_document_end(&file));
    return mesh;
}

/* `d` gets the feature table as its JSON. */
static void read_batched(vista_document *d, vista_bytes file, vista_content content)
{
    const bool is_instanced = vista_has_magic(file, "i3dm");
    vista_bytes body = open_container(d, &file), tables[4];
    uint32_t lengths[4];
    double count = 0, center[3] = {0};
    for (size_t i = 0; i < 4; i++)
        lengths[i] = vista_document_word(d, &body);
    const bool is_embedded = !is_instanced || vista_document_word(d, &body);
    for (size_t i = 0; i < 4; i++)
        tables[i] = vista_document_take(d, &body, lengths[i]);
    vista_document_parse(d, tables[0], tables[1]);
    vista_table_global(&d->g, is_instanced ? "INSTANCES_LENGTH" : "BATCH_LENGTH", "UINT32", &count,
                       1);
    read_batch_table(d, tables[2], tables[3], count, &content.batch);
    if (is_instanced) {
        vista_instances_read(d, &content, read_instanced_model(d, body, is_embedded, &content));
    } else {
        vista_table_global(&d->g, "RTC_CENTER", "FLOAT32", center, 3);
        content.context.transform.origin =
            vista_affine_point(&content.context.transform, vista_vec3_load(center));
        if (vista_gltf_ok(&d->g))
            vista_gltf_check(
                &d->g, vista_model_read_content(d->reader, d->options.source, body, &content));
    }
    vista_property_rows_free(&content.batch);
}

static void read_composite(vista_document *d, vista_bytes file, vista_content content)
{
    vista_bytes body = open_container(d, &file);
    const uint32_t count = vista_document_word(d, &body);
    if (++content.context.depth > MAX_NESTING)
        vista_gltf_fail(&d->g, NULL, "its composites are nested too deep");
    for (uint32_t i = 0; i < count && vista_gltf_ok(&d->g); i++) {
        vista_bytes header = body;
        vista_document_take(d, &header, 8);
        const vista_bytes inner = vista_document_take(d, &body, vista_document_word(d, &header));
        vista_content own = content;
        vista_document part;
        if (!vista_gltf_ok(&d->g))
            return;
        own.key = vista_hash_mix(content.key, i);
        vista_document_begin(&part, d->reader, d->options.source);
        vista_content_read(&part, inner, own);
        vista_gltf_check(&d->g, vista_document_end(&part));
    }
}

static bool is_json(vista_bytes file)
{
    const uint8_t *brace = file.size ? memchr(file.data, '{', file.size) : NULL;
    for (const uint8_t *c = file.data; brace && c < brace; c++)
        if (*c > ' ' && *c < 0x80) /* above that, a byte order mark */
            return false;
    return brace != NULL;
}

void vista_content_read(vista_document *d, vista_bytes file, vista_content content)
{
    vista_gltf *g = &d->g;
    const bool has_json = is_json(file);
    if (has_json)
        vista_document_parse(d, file, (vista_bytes){0});
    if (!vista_gltf_ok(g))
        return;
    if (vista_gltf_member(g->json, "root"))
        vista_tileset_walk(d, content.context);
    else if (vista_has_magic(file, "vctr") || vista_has_magic(file, "geom") ||
             vista_gltf_member(g->json, "type"))
        d->reader->omitted[VISTA_OMITTED_VECTOR_TILES]++;
    else if (has_json || vista_has_magic(file, "glTF"))
        vista_gltf_check(g, vista_model_read_content(d->reader, d->options.source, file, &content));
    else if (vista_has_magic(file, "b3dm") || vista_has_magic(file, "i3dm"))
        read_batched(d, file, content);
    else if (vista_has_magic(file, "cmpt"))
        read_composite(d, file, content);
    else if (vista_has_magic(file, "pnts"))
        d->reader->omitted[VISTA_OMITTED_POINT_CLOUDS]++;
    else
        vista_gltf_fail(g, NULL, "it is not glTF, b3dm, i3dm, cmpt or a tileset");
}
