/* Opening a glTF or GLB file: its chunks, its version and the extensions that it requires. */
#include "bake/model/gltf/gltf.h"
#include "store/platform/platform.h"
#include "store/text/json.h"
#include "store/text/text.h"

enum { MAX_FILE_BYTES = INT32_MAX };

static const char *const known_extensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
    "KHR_draco_mesh_compression", "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission", "KHR_materials_unlit",
    "KHR_mesh_quantization", "KHR_node_visibility", "KHR_texture_basisu", "KHR_texture_transform",
    "MSFT_lod", "MSFT_texture_dds",
    /* The rest are ignored: a world cannot store what they add, and the model works without it. */
    "EXT_lights_image_based", "KHR_animation_pointer", "KHR_lights_punctual",
    "KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion", "KHR_materials_ior", "KHR_materials_iridescence",
    "KHR_materials_sheen", "KHR_materials_specular", "KHR_materials_variants",
    "KHR_materials_volume", "KHR_xmp_json_ld"};

static uint32_t word_at(vista_bytes file, size_t offset)
{
    uint32_t word = 0;
    if (offset + sizeof word <= file.size)
        memcpy(&word, file.data + offset, sizeof word);
    return word;
}

/* Returns the JSON chunk. */
static vista_bytes split_chunks(vista_gltf *g, vista_bytes file)
{
    vista_bytes json = {0};
    size_t length = word_at(file, 8);
    if (file.size < 20 || length > file.size)
        vista_gltf_fail(g, NULL, "the file is cut short at %zu bytes", file.size);
    else if (word_at(file, 4) != 2)
        vista_gltf_fail(g, NULL, "GLB version %u; only 2 is read", word_at(file, 4));
    for (size_t at = 12; vista_gltf_ok(g) && at + 8 <= length;
         at += 8 + (size_t)word_at(file, at)) {
        vista_bytes chunk = {file.data + at + 8, word_at(file, at)};
        if (chunk.size > length - at - 8)
            vista_gltf_fail(g, NULL, "the chunk at byte %zu runs past the end of the file", at);
        else if (word_at(file, at + 4) == GLB_JSON && !json.data)
            json = chunk;
        else if (word_at(file, at + 4) == GLB_BINARY && !g->chunk.data)
            g->chunk = chunk;
    }
    if (!json.data)
        vista_gltf_fail(g, NULL, "the GLB file has no JSON chunk");
    while (json.size && !json.data[json.size - 1]) /* some exporters pad it with zeros */
        json.size--;
    return json;
}

static vista_bytes decode_text(vista_gltf *g, vista_bytes file)
{
    char *text = NULL;
    if (vista_gltf_ok(g) &&
        vista_gltf_check(g, vista_text_decode(file.data, file.size, &text, &file.size, g->error)))
        vista_gltf_need(g, (file.data = vista_arena_keep(&g->arena, text)) != NULL);
    return file;
}

static void parse(vista_gltf *g, vista_bytes file)
{
    const char *path = g->source->options->source;
    uint8_t *bytes;
    if (!file.size) {
        if (!vista_gltf_check(
                g, vista_file_read(path, MAX_FILE_BYTES, &bytes, &file.size, g->error)) ||
            !vista_gltf_need(g, vista_arena_keep(&g->arena, bytes)))
            return;
        file.data = bytes;
    }
    file = word_at(file, 0) == GLB_MAGIC ? split_chunks(g, file) : decode_text(g, file);
    if (vista_gltf_need(g, file.data) &&
        !vista_gltf_check(g,
                          vista_json_parse((const char *)file.data, file.size, &g->json, g->error)))
        vista_error_prefix(g->error, "not glTF");
}

static void check_requirements(vista_gltf *g)
{
    const cJSON *asset = vista_gltf_member(g->json, "asset"), *required;
    const char *version = vista_gltf_text(g, asset, "version");
    if (!*version)
        vista_gltf_fail(g, NULL, "not glTF: it has no asset.version");
    else if (version[0] != '2' || (version[1] && version[1] != '.'))
        vista_gltf_fail(g, NULL, "glTF version %s; only 2 is read", version);
    const cJSON *list = vista_gltf_array(g, g->json, "extensionsRequired");
    cJSON_ArrayForEach (required, list) {
        const char *name = cJSON_IsString(required) ? required->valuestring : "(not a name)";
        bool known = vista_is_listed(g->source->extensions, name);
        for (size_t i = 0; i < VISTA_COUNT_OF(known_extensions); i++)
            known |= !strcmp(name, known_extensions[i]);
        if (!known)
            vista_gltf_fail(g, NULL, "it requires the extension %s, which is not supported", name);
    }
}

/* cJSON's lists are linked, so indexing them would take quadratic time. */
static void index_list(vista_gltf *g, vista_gltf_list which)
{
    cJSON *list = vista_gltf_array(g, g->json, vista_gltf_list_names[which]), *item;
    g->lists[which].items =
        vista_arena_take(&g->arena, (size_t)cJSON_GetArraySize(list), sizeof(cJSON *));
    if (!vista_gltf_need(g, g->lists[which].items))
        return;
    cJSON_ArrayForEach (item, list) {
        if (!cJSON_IsObject(item))
            vista_gltf_fail(g, item, "must be an object");
        g->lists[which].items[g->lists[which].count++] = item;
    }
}

static void index_lists(vista_gltf *g, vista_gltf_list end)
{
    for (vista_gltf_list which = 0; which < end; which++)
        index_list(g, which);
    vista_gltf_need(g, VISTA_TAKE(&g->arena, g->buffers, g->lists[GLTF_BUFFERS].count) &&
                           VISTA_TAKE(&g->arena, g->views, g->lists[GLTF_VIEWS].count) &&
                           VISTA_TAKE(&g->arena, g->decoded, g->lists[GLTF_ACCESSORS].count) &&
                           VISTA_TAKE(&g->arena, g->mesh_is_read, g->lists[GLTF_MESHES].count) &&
                           VISTA_TAKE(&g->arena, g->parents, g->lists[GLTF_NODES].count));
}

void vista_gltf_open(vista_gltf *g, vista_source_model *source, vista_bytes file,
                     vista_error *error)
{
    *g = (vista_gltf){.source = source, .error = error};
    parse(g, file);
    check_requirements(g);
    index_lists(g, GLTF_LIST_COUNT);
}

void vista_gltf_take_json(vista_gltf *g, vista_bytes text)
{
    text = decode_text(g, text);
    if (vista_gltf_ok(g))
        vista_gltf_check(g,
                         vista_json_parse((const char *)text.data, text.size, &g->json, g->error));
    index_lists(g, vista_gltf_member(g->json, "bufferViews") ? GLTF_VIEWS + 1 : 0);
}

vista_status vista_gltf_close(vista_gltf *g)
{
    cJSON_Delete(g->json);
    vista_arena_free(&g->arena);
    return g->status;
}
