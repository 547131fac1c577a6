#include "bake/description/keys.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bake/model/source/options.h"
#include "src/base/spelling.h"

typedef struct reader {
    const char *folder;
    vista_arena *arena;
    vista_error *error;
    char path[512]; /* to the value being read */
} reader;

#define REFUSE(r, ...)                                                                             \
    (vista_error_write((r)->error, VISTA_ERROR_ARGUMENT, __VA_ARGS__),                             \
     *(r)->path ? vista_error_prefix((r)->error, "%s", (r)->path) : (void)0, VISTA_ERROR_ARGUMENT)

static vista_status read_value(reader *r, const vista_key *key, const cJSON *json, char *out);

/* Reads a member, or else item `index`, of the value at the path. */
static vista_status read_child(reader *r, const vista_key *key, const cJSON *json, const char *name,
                               size_t index, char *out)
{
    size_t length = strlen(r->path), room = sizeof r->path - length;
    if (name)
        snprintf(r->path + length, room, "%s%s", length ? "." : "", name);
    else
        snprintf(r->path + length, room, "[%zu]", index);
    vista_status status = read_value(r, key, json, out + key->offset);
    r->path[length] = '\0';
    return status;
}

static vista_status read_number(reader *r, const vista_key *key, const cJSON *json, double *out)
{
    if (!cJSON_IsNumber(json))
        return REFUSE(r, "must be a number%s", cJSON_IsString(json) ? ", without quotes" : "");
    *out = json->valuedouble;
    if (key->kind == VISTA_KEY_WHOLE && *out != floor(*out))
        return REFUSE(r, "must be a whole number, not %g", *out);
    if (*out < key->min || *out > key->max)
        return REFUSE(r, "must be from %.10g to %.10g, not %.10g", key->min, key->max, *out);
    return VISTA_OK;
}

static vista_status read_whole(reader *r, const vista_key *key, const cJSON *json, uint32_t *out)
{
    double number;
    VISTA_TRY(read_number(r, key, json, &number));
    *out = (uint32_t)number;
    return VISTA_OK;
}

static vista_status read_pair(reader *r, const vista_key *key, const cJSON *json, double out[2])
{
    bool single = cJSON_IsNumber(json);
    if (!single && (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != 2))
        return REFUSE(r, "must be a list of two numbers");
    VISTA_TRY(read_number(r, key, single ? json : json->child, &out[0]));
    VISTA_TRY(read_number(r, key, single ? json : json->child->next, &out[1]));
    if (key->kind == VISTA_KEY_RANGE && out[0] > out[1])
        return REFUSE(r, "the lower number comes first");
    return VISTA_OK;
}

static vista_status read_point(reader *r, const vista_key *key, const cJSON *json, double out[3])
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != 3)
        return REFUSE(r, "must be three numbers, in [ ]");
    for (const cJSON *item = json->child; item; item = item->next)
        VISTA_TRY(read_number(r, key, item, out++));
    return VISTA_OK;
}

static vista_status read_flag(reader *r, const vista_key *key, const cJSON *json, void *out)
{
    if (!cJSON_IsBool(json))
        return REFUSE(r, "must be true or false");
    if (key->kind == VISTA_KEY_FLAG)
        *(bool *)out = cJSON_IsTrue(json);
    else
        *(vista_choice *)out = cJSON_IsTrue(json) ? VISTA_YES : VISTA_NO;
    return VISTA_OK;
}

static vista_status read_word(reader *r, const vista_key *key, const cJSON *json, unsigned *out)
{
    char known[128] = "";
    for (unsigned i = 0; key->words[i]; i++) {
        if (cJSON_IsString(json) && !strcmp(json->valuestring, key->words[i])) {
            *out = i + 1;
            return VISTA_OK;
        }
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s\"%s\"", i ? " or " : "",
                 key->words[i]);
    }
    return REFUSE(r, "must be %s", known);
}

static vista_status read_text(reader *r, const vista_key *key, const cJSON *json, const char **out)
{
    if (!cJSON_IsString(json) || !*json->valuestring)
        return REFUSE(r, "must be a string that is not empty");
    *out = json->valuestring;
    if ((key->kind != VISTA_KEY_PATH && key->kind != VISTA_KEY_NUMBER_OR_PATH) || !r->folder)
        return VISTA_OK;
    char *path = (char *)vista_arena_print(r->arena, "%s%s", **out == '/' ? "" : r->folder, *out);
    if (!path)
        return VISTA_FAIL_MEMORY(r->error);

    for (char *c = path + strlen(path) - strlen(*out); *c;
         c++) /* it may have been written on Windows */
        *c = *c == '\\' ? '/' : *c;
    *out = path;
    return VISTA_OK;
}

static vista_status read_either(reader *r, const vista_key *key, const cJSON *json,
                                vista_number_or_text *out)
{
    out->number = NAN;
    return cJSON_IsString(json) ? read_text(r, key, json, &out->text)
                                : read_number(r, key, json, &out->number);
}

static void set_fallbacks(const vista_key *keys, char *out)
{
    for (const vista_key *key = keys; key->name; key++) {
        double *numbers = (double *)(void *)(out + key->offset);
        if (key->kind == VISTA_KEY_OBJECT)
            set_fallbacks(key->keys, out + key->offset);
        else if (key->kind == VISTA_KEY_NUMBER || key->kind == VISTA_KEY_NUMBER_OR_TEXT ||
                 key->kind == VISTA_KEY_NUMBER_OR_PATH)
            numbers[0] = key->fallback;
        else if (key->kind == VISTA_KEY_PAIR || key->kind == VISTA_KEY_RANGE)
            numbers[0] = numbers[1] = key->fallback;
    }
}

static vista_status refuse_key(reader *r, const vista_key *keys, const char *typed)
{
    vista_spelling spelling = {.typed = typed};
    for (const vista_key *key = keys; key->name; key++)
        vista_spelling_offer(&spelling, key->name);
    return VISTA_FAIL(r->error, VISTA_ERROR_NOT_FOUND, "%s%s%s: unknown key; the nearest is \"%s\"",
                      r->path, *r->path ? "." : "", typed, spelling.nearest);
}

static vista_status read_object(reader *r, const vista_key *keys, const cJSON *json, char *out)
{
    if (!cJSON_IsObject(json))
        return REFUSE(r, "must be an object, in { }");
    set_fallbacks(keys, out);
    for (const cJSON *member = json->child; member; member = member->next) {
        const vista_key *key = keys;
        while (key->name && strcmp(key->name, member->string) != 0)
            key++;
        if (!key->name)
            return refuse_key(r, keys, member->string);
        VISTA_TRY(read_child(r, key, member, key->name, 0, out));
    }
    for (const vista_key *key = keys; key->name; key++)
        if (key->required && !cJSON_GetObjectItemCaseSensitive(json, key->name))
            return REFUSE(r, "needs \"%s\"", key->name);
    return VISTA_OK;
}

static vista_status read_items(reader *r, const vista_key *key, const cJSON *json, void *out)
{
    bool named = key->kind == VISTA_KEY_MAP, single = !named && !cJSON_IsArray(json);
    if (named && !cJSON_IsObject(json))
        return REFUSE(r, "must be an object, in { }");
    VISTA_LIST(char) list = {.count = single ? 1 : (size_t)cJSON_GetArraySize(json)};
    list.items = vista_arena_take(r->arena, list.count, key->item_size);
    if (!list.items)
        return VISTA_FAIL_MEMORY(r->error);
    memcpy(out, &list, sizeof list);
    if (single)
        return read_value(r, key->item, json, list.items);
    size_t index = 0;
    for (const cJSON *child = json->child; child; child = child->next, index++) {
        char *item = list.items + index * key->item_size;
        if (named)
            memcpy(item, &child->string, sizeof child->string);
        VISTA_TRY(read_child(r, key->item, child, named ? child->string : NULL, index, item));
    }
    return VISTA_OK;
}

static vista_status read_value(reader *r, const vista_key *key, const cJSON *json, char *out)
{
    void *field = out;
    switch (key->kind) {
    case VISTA_KEY_NUMBER: return read_number(r, key, json, field);
    case VISTA_KEY_WHOLE: return read_whole(r, key, json, field);
    case VISTA_KEY_PAIR:
    case VISTA_KEY_RANGE: return read_pair(r, key, json, field);
    case VISTA_KEY_POINT: return read_point(r, key, json, field);
    case VISTA_KEY_FLAG:
    case VISTA_KEY_SWITCH: return read_flag(r, key, json, field);
    case VISTA_KEY_WORD: return read_word(r, key, json, field);
    case VISTA_KEY_TEXT:
    case VISTA_KEY_PATH: return read_text(r, key, json, field);
    case VISTA_KEY_NUMBER_OR_TEXT:
    case VISTA_KEY_NUMBER_OR_PATH: return read_either(r, key, json, field);
    case VISTA_KEY_OBJECT: return read_object(r, key->keys, json, out);
    case VISTA_KEY_LIST:
    case VISTA_KEY_MAP: return read_items(r, key, json, field);
    default:
        *(const cJSON **)field = json;
        return cJSON_IsObject(json) ? VISTA_OK : REFUSE(r, "must be an object, in { }");
    }
}

vista_status vista_keys_read(const vista_key *root, const cJSON *json, const char *folder,
                             vista_arena *arena, void *out, vista_error *error)
{
    return read_value(&(reader){folder, arena, error, ""}, root, json, out);
}
