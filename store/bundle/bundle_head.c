#include "store/bundle/bundle_head.h"

#include <stdio.h>

#include "store/platform/working_memory.h"
#include "store/text/json.h"
#include "store/text/text.h"

static const char *text_at(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static double number_at(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static vista_status read_head(const cJSON *json, vista_bundle_head *head, vista_error *error)
{
    const cJSON *root = cJSON_GetObjectItemCaseSensitive(json, "root");
    const vista_head_values values = {text_at(json, "format"),
                                      text_at(json, "contentHash"),
                                      number_at(json, "version"),
                                      number_at(json, "storedBytes"),
                                      text_at(root, "pack"),
                                      text_at(root, "directory"),
                                      number_at(root, "offset"),
                                      number_at(root, "size"),
                                      number_at(root, "directorySize"),
                                      number_at(root, "decodedSize")};
    return vista_bundle_head_read(&values, head, error);
}

vista_status vista_bundle_head_parse(vista_bytes text, vista_bundle_head *head, vista_error *error)
{
    char *utf8 = NULL;
    cJSON *json = NULL;
    size_t length;
    *head = (vista_bundle_head){0};
    VISTA_TRY(vista_text_decode(text.size ? (const void *)text.data : "", text.size, &utf8, &length,
                                error));
    vista_status status =
        utf8[strspn(utf8, " \t\r\n")] == '<'
            ? VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it is a web page, not a bundle's manifest")
            : vista_json_parse(utf8, length, &json, error);
    if (status == VISTA_OK)
        status = read_head(json, head, error);
    cJSON_Delete(json);
    vista_working_release(utf8);
    return status;
}

static void add_hash(cJSON *object, const char *key, uint64_t hash, bool *whole)
{
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    vista_json_add(object, key, cJSON_CreateString(digits), whole);
}

static void add_model(cJSON *entry, const vista_manifest *manifest, const vista_model_record *model,
                      bool *whole)
{
    vista_json_add(entry, "name", cJSON_CreateString(manifest->strings + model->name), whole);
    cJSON *levels = vista_json_add(entry, "levels", cJSON_CreateArray(), whole);
    for (uint32_t i = 0; i < model->level_count; i++) {
        cJSON *level = vista_json_add(levels, NULL, cJSON_CreateObject(), whole);
        add_hash(level, "hash", model->meshes[i].hash, whole);
        vista_json_add(level, "triangles", cJSON_CreateNumber(model->meshes[i].count), whole);
    }
}

static void add_head(cJSON *json, const vista_bundle_head *head, bool *whole)
{
    add_hash(json, "contentHash", head->root.hash, whole);
    vista_json_add(json, "storedBytes", cJSON_CreateNumber((double)head->stored_bytes), whole);
    cJSON *root = vista_json_add(json, "root", cJSON_CreateObject(), whole);
    add_hash(root, "pack", head->root.pack, whole);
    vista_json_add(root, "offset", cJSON_CreateNumber(head->root.offset), whole);
    vista_json_add(root, "size", cJSON_CreateNumber(head->root.size), whole);
    vista_json_add(root, "decodedSize", cJSON_CreateNumber(head->decoded_size), whole);
    add_hash(root, "directory", head->root.directory, whole);
    vista_json_add(root, "directorySize", cJSON_CreateNumber(head->root.directory_size), whole);
}

static void add_contents(cJSON *json, const vista_manifest *manifest, bool *whole)
{
    cJSON *layers = vista_json_add(json, "layers", cJSON_CreateArray(), whole);
    for (uint32_t i = 0; i < manifest->layer_count; i++) {
        cJSON *layer = vista_json_add(layers, NULL, cJSON_CreateObject(), whole);
        vista_json_add(layer, "name",
                       cJSON_CreateString(manifest->strings + manifest->layers[i].name), whole);
        add_hash(layer, "roots", manifest->layers[i].roots.hash, whole);
        vista_json_add(layer, "decodedSize", cJSON_CreateNumber(manifest->layers[i].roots.size),
                       whole);
    }
    cJSON *models = vista_json_add(json, "models", cJSON_CreateArray(), whole);
    for (uint32_t i = 0; i < manifest->model_count; i++)
        add_model(vista_json_add(models, NULL, cJSON_CreateObject(), whole), manifest,
                  &manifest->models[i], whole);
}

char *vista_bundle_head_print(const vista_bundle_head *head, const vista_manifest *manifest)
{
    cJSON *json = cJSON_CreateObject();
    bool whole = true;
    vista_json_add(json, "format", cJSON_CreateString(VISTA_BUNDLE_FORMAT), &whole);
    vista_json_add(json, "version", cJSON_CreateNumber(manifest->version), &whole);
    add_head(json, head, &whole);
    add_contents(json, manifest, &whole);
    char *text = whole ? cJSON_PrintUnformatted(json) : NULL;
    cJSON_Delete(json);
    return text;
}
