/* A GLB file's JSON, its one buffer and its container. */
#include "bake/model/gltf/glb.h"

#include <stdlib.h>

#include "store/platform/platform.h"
#include "store/world/world_file.h"

void vista_glb_begin(vista_glb *glb, cJSON *json)
{
    *glb = (vista_glb){.json = json ? json : cJSON_CreateObject()};
    cJSON_DeleteItemFromObjectCaseSensitive(glb->json, "buffers");
    for (int list = 0; list < GLTF_LIST_COUNT; list++)
        glb->counts[list] =
            (uint32_t)cJSON_GetArraySize(vista_gltf_member(glb->json, vista_gltf_list_names[list]));
    cJSON *asset = vista_glb_object(glb, glb->json, "asset");
    vista_glb_set_text(glb, asset, "version", "2.0");
    vista_glb_set_text(glb, asset, "generator", "Vistalod " VISTA_VERSION);
}

cJSON *vista_glb_set(vista_glb *glb, cJSON *owner, const char *key, cJSON *value)
{
    if (key && cJSON_IsObject(owner))
        cJSON_DeleteItemFromObjectCaseSensitive(owner, key);
    if (key ? cJSON_IsObject(owner) && cJSON_AddItemToObject(owner, key, value)
            : cJSON_AddItemToArray(owner, value))
        return value;
    cJSON_Delete(value);
    glb->failed = true;
    return NULL;
}

void vista_glb_set_number(vista_glb *glb, cJSON *owner, const char *key, double number)
{
    vista_glb_set(glb, owner, key, cJSON_CreateNumber(number));
}

void vista_glb_set_text(vista_glb *glb, cJSON *owner, const char *key, const char *text)
{
    vista_glb_set(glb, owner, key, cJSON_CreateString(text));
}

cJSON *vista_glb_object(vista_glb *glb, cJSON *owner, const char *key)
{
    cJSON *found = key ? vista_gltf_member(owner, key) : NULL;
    return cJSON_IsObject(found) ? found : vista_glb_set(glb, owner, key, cJSON_CreateObject());
}

cJSON *vista_glb_array(vista_glb *glb, cJSON *owner, const char *key)
{
    cJSON *found = vista_gltf_member(owner, key);
    return cJSON_IsArray(found) ? found : vista_glb_set(glb, owner, key, cJSON_CreateArray());
}

void vista_glb_list_name(vista_glb *glb, const char *key, const char *name)
{
    cJSON *list = vista_glb_array(glb, glb->json, key), *item;
    cJSON_ArrayForEach (item, list)
        if (cJSON_IsString(item) && !strcmp(item->valuestring, name))
            return;
    vista_glb_set_text(glb, list, NULL, name);
}

cJSON *vista_glb_extension(vista_glb *glb, cJSON *owner, const char *name)
{
    vista_glb_list_name(glb, "extensionsUsed", name);
    return vista_glb_object(glb, vista_glb_object(glb, owner, "extensions"), name);
}

cJSON *vista_glb_add(vista_glb *glb, vista_gltf_list list)
{
    glb->counts[list]++;
    return vista_glb_object(glb, vista_glb_array(glb, glb->json, vista_gltf_list_names[list]),
                            NULL);
}

cJSON *vista_glb_last_object(const vista_glb *glb, vista_gltf_list list)
{
    const cJSON *items = vista_gltf_member(glb->json, vista_gltf_list_names[list]);
    return items && items->child ? items->child->prev : NULL; /* cJSON links them so */
}

void vista_glb_seal_last(vista_glb *glb, vista_gltf_list list)
{
    cJSON *items = vista_gltf_member(glb->json, vista_gltf_list_names[list]);
    cJSON *last = vista_glb_last_object(glb, list);
    char *text = last ? cJSON_PrintUnformatted(last) : NULL;
    cJSON *raw = text ? cJSON_CreateRaw(text) : NULL;
    free(text);
    if (raw)
        cJSON_ReplaceItemViaPointer(items, last, raw);
}

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

/* With realloc, which can grow a large block without holding it twice. */
static bool reserve(vista_glb *glb, size_t size)
{
    if (size <= glb->binary.capacity)
        return true;
    uint8_t *grown = size < SIZE_MAX / 2 ? realloc(glb->binary.items, size + size / 2) : NULL;
    if (grown)
        glb->binary.items = grown, glb->binary.capacity = size + size / 2;
    return grown != NULL;
}

size_t vista_glb_append(vista_glb *glb, vista_bytes bytes)
{
    size_t offset = glb->binary.count, end = offset + padded(bytes.size);
    if (!reserve(glb, end + 1)) {
        glb->failed = true;
        return 0;
    }
    memset(glb->binary.items + offset, 0, end - offset);
    if (bytes.size)
        memcpy(glb->binary.items + offset, bytes.data, bytes.size);
    glb->binary.count = end;
    return offset;
}

void vista_glb_fill_view(vista_glb *glb, cJSON *view, vista_bytes bytes)
{
    const size_t offset = vista_glb_append(glb, bytes);
    vista_glb_set_number(glb, view, "buffer", 0);
    vista_glb_set_number(glb, view, "byteOffset", (double)offset);
    vista_glb_set_number(glb, view, "byteLength", (double)bytes.size);
}

uint32_t vista_glb_add_view(vista_glb *glb, vista_bytes bytes)
{
    vista_glb_fill_view(glb, vista_glb_add(glb, GLTF_VIEWS), bytes);
    return vista_glb_last(glb, GLTF_VIEWS);
}

cJSON *vista_glb_add_accessor_of(vista_glb *glb, uint32_t view, uint32_t component_type,
                                 uint32_t width, size_t count)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    cJSON *made = vista_glb_add(glb, GLTF_ACCESSORS);
    vista_glb_set_number(glb, made, "bufferView", view);
    vista_glb_set_number(glb, made, "componentType", component_type);
    vista_glb_set_number(glb, made, "count", (double)count);
    vista_glb_set_text(glb, made, "type", types[width]);
    return made;
}

uint32_t vista_glb_add_accessor(vista_glb *glb, const void *values, uint32_t component_type,
                                uint32_t width, size_t count, cJSON **accessor)
{
    size_t size = count * width * (component_type == GLTF_UNSIGNED_SHORT ? 2 : 4);
    cJSON *made = vista_glb_add_accessor_of(
        glb, vista_glb_add_view(glb, (vista_bytes){values, size}), component_type, width, count);
    if (accessor)
        *accessor = made;
    return vista_glb_last(glb, GLTF_ACCESSORS);
}

void vista_glb_abandon(vista_glb *glb)
{
    cJSON_Delete(glb->json);
    free(glb->binary.items);
    glb->json = NULL;
    glb->binary.items = NULL;
    glb->binary.count = glb->binary.capacity = 0;
}

enum { PIECES = 5 };

typedef struct piece {
    const void *data;
    size_t size;
} piece;

/* A file's bytes in order, which lie in here, in `text` and in the writer's buffer. */
typedef struct container {
    char *text;
    uint32_t header[5], chunk[2];
    piece pieces[PIECES];
    size_t size;
} container;

/* Free `text` whatever the outcome. */
static vista_status lay_out(vista_glb *glb, container *c, vista_error *error)
{
    const size_t binary = glb->binary.count;
    if (binary && !glb->counts[GLTF_BUFFERS])
        vista_glb_add(glb, GLTF_BUFFERS);
    if (binary)
        vista_glb_set_number(glb, cJSON_GetArrayItem(vista_gltf_member(glb->json, "buffers"), 0),
                             "byteLength", (double)binary);
    if (!(c->text = glb->failed ? NULL : cJSON_PrintUnformatted(glb->json)))
        return VISTA_FAIL_MEMORY(error);
    const size_t length = strlen(c->text), json = padded(length);
    const size_t size = sizeof c->header + json + (binary ? sizeof c->chunk + binary : 0);
    if (size > INT32_MAX)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "the GLB file would be larger than 2 GiB");
    *c = (container){c->text,
                     {GLB_MAGIC, 2, (uint32_t)size, (uint32_t)json, GLB_JSON},
                     {(uint32_t)binary, GLB_BINARY},
                     {{c->header, sizeof c->header},
                      {c->text, length},
                      {"   ", json - length},
                      {c->chunk, binary ? sizeof c->chunk : 0},
                      {glb->binary.items, binary}},
                     size};
    return VISTA_OK;
}

static vista_status join_pieces(const container *c, vista_bytes *file, vista_error *error)
{
    uint8_t *bytes = malloc(c->size), *end = bytes;
    if (!bytes)
        return VISTA_FAIL_MEMORY(error);
    for (const piece *p = c->pieces; p < c->pieces + PIECES; end += p++->size)
        if (p->size)
            memcpy(end, p->data, p->size);
    *file = (vista_bytes){bytes, c->size};
    return VISTA_OK;
}

static vista_status write_pieces(const container *c, const char *path, vista_error *error)
{
    vista_draft *draft;
    VISTA_TRY(vista_draft_begin(path, &draft, error));
    vista_status status = VISTA_OK;
    for (int i = 0; i < PIECES && status == VISTA_OK; i++)
        if (c->pieces[i].size)
            status = vista_draft_append(draft, c->pieces[i].data, c->pieces[i].size, error);
    if (status == VISTA_OK)
        return vista_draft_commit(draft, error);
    vista_draft_discard(draft);
    return status;
}

vista_status vista_glb_finish(vista_glb *glb, vista_bytes *file, vista_error *error)
{
    container c;
    vista_status status = lay_out(glb, &c, error);
    if (status == VISTA_OK)
        status = join_pieces(&c, file, error);
    free(c.text);
    vista_glb_abandon(glb);
    return status;
}

vista_status vista_glb_save(vista_glb *glb, const char *path, vista_error *error)
{
    container c;
    vista_status status = lay_out(glb, &c, error);
    if (status == VISTA_OK)
        status = write_pieces(&c, path, error);
    free(c.text);
    vista_glb_abandon(glb);
    return status;
}
