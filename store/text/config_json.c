/* Turns JSON into keys and values. The core checks them; this file refuses only the JSON
 * that no vista_value can represent. */
#include "store/text/config_json.h"

#include <string.h>

#include "src/base/print.h"
#include "src/lod/chain.h"
#include "store/platform/working_memory.h"
#include "store/text/text.h"

#define REFUSE(error, ...) VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, __VA_ARGS__)

static vista_status read_level(const cJSON *level, double pair[2], vista_error *error)
{
    pair[0] = 1;
    pair[1] = 0;
    for (const cJSON *member = level->child; member; member = member->next) {
        bool is_error = !strcmp(member->string, "error");
        if (!is_error && strcmp(member->string, "ratio") != 0)
            return REFUSE(error, "unknown key \"%.100s\"; a level has \"ratio\" and \"error\"",
                          member->string);
        if (!cJSON_IsNumber(member))
            return REFUSE(error, "its %s must be a number", member->string);
        pair[is_error] = member->valuedouble;
    }
    return VISTA_OK;
}

/* `room` holds two doubles for each entry. */
static vista_status read_list(const cJSON *list, void *room, vista_value *value, vista_error *error)
{
    double *numbers = room;
    const char **strings = room;
    value->kind = cJSON_IsString(list->child)   ? VISTA_VALUE_STRINGS
                  : cJSON_IsObject(list->child) ? VISTA_VALUE_LEVELS
                                                : VISTA_VALUE_NUMBERS;
    value->numbers = numbers;
    value->strings = strings;
    for (const cJSON *entry = list->child; entry; entry = entry->next, value->count++) {
        vista_status status = VISTA_OK;
        if (value->kind == VISTA_VALUE_STRINGS && cJSON_IsString(entry))
            strings[value->count] = entry->valuestring;
        else if (value->kind == VISTA_VALUE_NUMBERS && cJSON_IsNumber(entry))
            numbers[value->count] = entry->valuedouble;
        else if (value->kind == VISTA_VALUE_LEVELS && cJSON_IsObject(entry))
            status = read_level(entry, numbers + 2 * value->count, error);
        else
            status = REFUSE(error, "a list holds only numbers, only strings or only levels");
        VISTA_TRY_IN(status, error, "entry %u", (unsigned)value->count);
    }
    return VISTA_OK;
}

static void blame_path(const char *const *path, uint32_t depth, vista_error *error)
{
    char dotted[256];
    vista_printer printer = vista_printer_on(dotted, sizeof dotted);
    for (uint32_t i = 0; i < depth; i++)
        vista_print(&printer, "%s%s", i ? "." : "", path[i]);
    vista_error_prefix(error, "%s", dotted);
}

static vista_status set_list(vista_config *config, const char *const *path, uint32_t depth,
                             const cJSON *list, vista_error *error)
{
    vista_value value = {.size = sizeof value};
    void *room =
        vista_working_allocate(((size_t)cJSON_GetArraySize(list) + 1) * 2 * sizeof(double));
    vista_status status = room ? read_list(list, room, &value, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = vista_config_set_path(config, path, depth, &value, error);
    else
        blame_path(path, depth, error);
    vista_working_release(room);
    return status;
}

static vista_value single_value(const cJSON *json)
{
    vista_value value = {.size = sizeof value, .string = json->valuestring};
    value.kind = cJSON_IsObject(json)   ? VISTA_VALUE_OBJECT
                 : cJSON_IsString(json) ? VISTA_VALUE_STRING
                 : cJSON_IsNumber(json) ? VISTA_VALUE_NUMBER
                 : cJSON_IsBool(json)   ? VISTA_VALUE_BOOL
                                        : VISTA_VALUE_NULL;
    value.number = cJSON_IsBool(json) ? cJSON_IsTrue(json) : json->valuedouble;
    return value;
}

/* The core refuses an object at the greatest depth, so `path` always has room for the next name. */
static vista_status set_tree(vista_config *config, const char **path, uint32_t depth,
                             const cJSON *json, vista_error *error)
{
    if (depth == 0 && !cJSON_IsObject(json))
        return REFUSE(error, "a configuration is an object of keys");
    if (cJSON_IsArray(json))
        return set_list(config, path, depth, json, error);
    vista_value value = single_value(json);
    if (depth > 0)
        VISTA_TRY(vista_config_set_path(config, path, depth, &value, error));
    for (const cJSON *member = json->child; member; member = member->next) {
        path[depth] = member->string;
        if (depth > 0 || strcmp(member->string, "$schema") != 0)
            VISTA_TRY(set_tree(config, path, depth + 1, member, error));
    }
    return VISTA_OK;
}

static vista_status set_all_or_nothing(vista_config *config, const char **path, uint32_t depth,
                                       const cJSON *json, vista_error *error)
{
    vista_config *draft = vista_config_create(&config->allocator);
    vista_status status =
        draft ? set_tree(draft, path, depth, json, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = vista_config_merge(config, draft, error);
    vista_config_destroy(draft);
    return status;
}

vista_status vista_config_read_tree(vista_config *config, const cJSON *json, vista_error *error)
{
    const char *path[VISTA_MAX_KEY_DEPTH];
    return set_all_or_nothing(config, path, 0, json, error);
}

vista_status vista_config_read_json(vista_config *config, const char *text, size_t size,
                                    const char *name, vista_error *error)
{
    const vista_allocator *lent_before = vista_working_lend(&config->allocator);
    char *utf8 = NULL;
    cJSON *json = NULL;
    vista_status status = vista_text_decode(text, size, &utf8, &size, error);
    if (status == VISTA_OK)
        status = vista_json_parse(utf8, size, &json, error);
    if (status == VISTA_OK)
        status = vista_config_read_tree(config, json, error);
    if (status != VISTA_OK && name)
        vista_error_prefix(error, "%s", name);
    cJSON_Delete(json);
    vista_working_release(utf8);
    vista_working_lend(lent_before);
    return status;
}

static vista_status read_file(vista_config *config, const char *path, vista_error *error)
{
    cJSON *json;
    VISTA_TRY(vista_json_read(path, &json, error));
    vista_status status = vista_config_read_tree(config, json, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", path);
    cJSON_Delete(json);
    return status;
}

vista_status vista_config_read_file(vista_config *config, const char *path, vista_error *error)
{
    vista_status status;
    VISTA_WORKING_WITH(&config->allocator, status = read_file(config, path, error));
    return status;
}

static vista_status read_setting(vista_config *config, const char *setting, vista_error *error)
{
    size_t key_length = strcspn(setting, "=");
    if (!setting[key_length])
        return REFUSE(error, "\"%.100s\" is not KEY=VALUE", setting);
    const char *text = setting + key_length + 1;
    vista_key_path path;
    cJSON *json;
    VISTA_TRY(vista_key_split(setting, key_length, *text == '{', &path, error));
    vista_status status = vista_json_parse(text, strlen(text), &json, error);
    if (status == VISTA_OK) {
        status = set_all_or_nothing(config, path.names, path.depth, json, error);
        cJSON_Delete(json);
    } else if (*text && strchr("[{\"", *text)) {
        blame_path(path.names, path.depth, error);
    } else {
        status = vista_config_set_path(config, path.names, path.depth, VISTA_STRING(text), error);
    }
    return status;
}

vista_status vista_config_read_setting(vista_config *config, const char *setting,
                                       vista_error *error)
{
    vista_status status;
    VISTA_WORKING_WITH(&config->allocator, status = read_setting(config, setting, error));
    return status;
}

static vista_status add_model(vista_lod *lod, const vista_named *named, vista_error *error)
{
    vista_rule rule = VISTA_RULE_INIT;
    vista_rule_override(&rule, &named->rule);
    vista_passport passport = {sizeof passport,
                               named->name,
                               named->levels.count == VISTA_NONE ? 0 : named->levels.count,
                               .impostor = named->impostor == 1,
                               .casts_no_shadow = named->cast_shadows == 0,
                               .rule = &rule};
    for (uint32_t i = 0; i < passport.level_count; i++) {
        passport.ratios[i] = (float)named->levels.pairs[i][0];
        passport.errors[i] = (float)named->levels.pairs[i][1];
    }
    return vista_lod_add_model(lod, &passport, error);
}

/* A passport has the keys of an override, and so is read and checked as one. */
static vista_status read_passports(const cJSON *models, vista_settings *settings,
                                   vista_error *error)
{
    const char *path[VISTA_MAX_KEY_DEPTH] = {"passports"};
    vista_error refusal;
    vista_config *config = vista_config_create(NULL);
    if (!config)
        return VISTA_FAIL_MEMORY(error);
    vista_status status = set_tree(config, path, 1, models, &refusal);
    if (status == VISTA_OK)
        status = vista_settings_resolve(NULL, NULL, config, settings, &refusal);
    vista_config_destroy(config);
    if (status == VISTA_OK)
        return VISTA_OK;
    size_t length = strlen(*path);
    bool has_path = !strncmp(refusal.message, *path, length);
    return VISTA_FAIL(error, status, "models%s%s", has_path ? "" : ": ",
                      refusal.message + (has_path ? length : 0));
}

vista_status vista_lod_read_models(vista_lod *lod, const cJSON *models, vista_error *error)
{
    vista_settings settings;
    vista_status status = VISTA_OK;
    VISTA_TRY(read_passports(models, &settings, error));
    VISTA_EACH (const vista_named, named, settings.sections[VISTA_SECTION_PASSPORTS])
        status = status == VISTA_OK ? add_model(lod, named, error) : status;
    vista_settings_free(&settings);
    return status;
}
