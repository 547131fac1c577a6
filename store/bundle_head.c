#include "store/bundle_head.h"

#include <stdio.h>
#include <stdlib.h>

#include "store/json.h"
#include "store/text.h"

static bool read_hash(const cJSON *object, const char *key, uint64_t *hash)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    if (!text || strspn(text, "0123456789abcdef") != 16 || text[16])
        return false;
    *hash = strtoull(text, NULL, 16);
    return true;
}

static double number_at(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static bool read_size(const cJSON *object, const char *key, uint32_t *size)
{
    const double number = number_at(object, key);
    if (!(number >= 0 && number <= VISTA_MAX_BLOB_BYTES))
        return false;
    *size = (uint32_t)number;
    return true;
}

static vista_status read_head(const cJSON *json, vista_bundle_head *head, vista_error *error)
{
    const char *format = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "format"));
    const cJSON *root = cJSON_GetObjectItemCaseSensitive(json, "root");
    const double version = number_at(json, "version"), stored = number_at(json, "storedBytes");
    if (!format || strcmp(format, VISTA_BUNDLE_FORMAT) != 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "not the manifest of a Vistalod bundle");
    if (version > VISTA_BUNDLE_VERSION)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "bundle version %g is newer than %d, which this build reads", version,
                          VISTA_BUNDLE_VERSION);
    vista_location *at = &head->root;
    if (!(version >= 1 && stored >= 0 && stored < 0x1p63) ||
        !read_hash(json, "contentHash", &at->hash) || !read_hash(root, "pack", &at->pack) ||
        !read_hash(root, "directory", &at->directory) || !read_size(root, "offset", &at->offset) ||
        !read_size(root, "size", &at->size) ||
        !read_size(root, "directorySize", &at->directory_size) ||
        !read_size(root, "decodedSize", &head->decoded_size) || !head->decoded_size)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "damaged: \"version\", \"contentHash\", \"storedBytes\" or \"root\" is "
                          "missing or malformed");
    head->stored_bytes = (uint64_t)stored;
    return VISTA_OK;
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
    free(utf8);
    return status;
}

static void add_hash(cJSON *object, const char *key, uint64_t hash)
{
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    cJSON_AddStringToObject(object, key, digits);
}

static cJSON *add_entry(cJSON *list)
{
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(list, entry);
    return entry;
}

static void add_model(cJSON *entry, const vista_manifest *manifest, const vista_model_record *model)
{
    cJSON_AddStringToObject(entry, "name", manifest->strings + model->name);
    cJSON *levels = cJSON_AddArrayToObject(entry, "levels");
    for (uint32_t i = 0; i < model->level_count; i++) {
        cJSON *level = add_entry(levels);
        add_hash(level, "hash", model->meshes[i].hash);
        cJSON_AddNumberToObject(level, "triangles", model->meshes[i].count);
    }
}

char *vista_bundle_head_print(const vista_bundle_head *head, const vista_manifest *manifest)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "format", VISTA_BUNDLE_FORMAT);
    cJSON_AddNumberToObject(json, "version", VISTA_BUNDLE_VERSION);
    add_hash(json, "contentHash", head->root.hash);
    cJSON_AddNumberToObject(json, "storedBytes", (double)head->stored_bytes);
    cJSON *root = cJSON_AddObjectToObject(json, "root");
    add_hash(root, "pack", head->root.pack);
    cJSON_AddNumberToObject(root, "offset", head->root.offset);
    cJSON_AddNumberToObject(root, "size", head->root.size);
    cJSON_AddNumberToObject(root, "decodedSize", head->decoded_size);
    add_hash(root, "directory", head->root.directory);
    cJSON_AddNumberToObject(root, "directorySize", head->root.directory_size);
    cJSON *layers = cJSON_AddArrayToObject(json, "layers");
    for (uint32_t i = 0; i < manifest->layer_count; i++) {
        cJSON *layer = add_entry(layers);
        cJSON_AddStringToObject(layer, "name", manifest->strings + manifest->layers[i].name);
        add_hash(layer, "roots", manifest->layers[i].roots.hash);
        cJSON_AddNumberToObject(layer, "decodedSize", manifest->layers[i].roots.size);
    }
    cJSON *models = cJSON_AddArrayToObject(json, "models");
    for (uint32_t i = 0; i < manifest->model_count; i++)
        add_model(add_entry(models), manifest, &manifest->models[i]);
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}
