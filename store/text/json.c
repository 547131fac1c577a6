#include "store/text/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/memory.h"
#include "store/platform/working_memory.h"
#include "store/text/text.h"

enum { MAX_FILE_BYTES = 256 << 20, MAX_PATH = 256 };

static vista_status fail_at(const char *text, const char *place, const char *cause,
                            vista_error *error)
{
    size_t line = 1, column = 1;
    for (const char *c = text; c < place; c++) {
        bool ends_line = *c == '\n' || (*c == '\r' && (c + 1 == place || c[1] != '\n'));
        line += ends_line;
        column = ends_line ? 1 : column + ((*c & 0xc0) != 0x80);
    }
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu, column %zu: %s", line, column, cause);
}

static const char *skip_space(const char *at, const char *end)
{
    while (at < end && *at && strchr(" \t\r\n", *at))
        at++;
    return at;
}

/* Explains a common mistake, such as a comment, if one starts at `at`. */
static const char *slip_at(const char *text, const char *at, const char *end)
{
    static const char *const slips[][2] = {{"//", "JSON has no comments"},
                                           {"/*", "JSON has no comments"},
                                           {"'", "JSON strings take double quotes"},
                                           {"NaN", "a number must be finite"},
                                           {"Infinity", "a number must be finite"},
                                           {"-Infinity", "a number must be finite"},
                                           {"“", "JSON strings take straight quotes"},
                                           {"True", "JSON has true, false and null in lower case"},
                                           {"False", "JSON has true, false and null in lower case"},
                                           {"```", "a Markdown fence is not JSON"}};
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        size_t length = strlen(slips[i][0]);
        if ((size_t)(end - at) >= length && !memcmp(at, slips[i][0], length))
            return slips[i][1];
    }
    if (at == end || (*at != '}' && *at != ']'))
        return NULL;
    while (at > text && skip_space(at - 1, at) == at)
        at--;
    return at > text && at[-1] == ',' ? "a stray comma comes before this bracket" : NULL;
}

static int depth_at(const char *text, const char *place)
{
    int depth = 0;
    bool in_string = false;
    for (const char *c = text; c < place; c += 1 + (in_string && *c == '\\' && c + 1 < place)) {
        in_string ^= *c == '"';
        depth += in_string ? 0 : (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
    }
    return depth;
}

/* cJSON stops on what it cannot read or, where it wanted a key, one byte later. */
static vista_status explain_failure(const char *text, const char *stop, const char *end,
                                    vista_error *error)
{
    if (depth_at(text, stop) >= CJSON_NESTING_LIMIT)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "nested more than %d deep",
                          CJSON_NESTING_LIMIT);
    for (int back = stop > text; back >= 0; back--) {
        const char *slip = slip_at(text, stop - back, end);
        if (slip)
            return fail_at(text, stop - back, slip, error);
    }
    return fail_at(text, stop,
                   skip_space(stop + 1, end) >= end
                       ? "the JSON is cut short, or has a stray bracket at its end"
                       : "not valid JSON",
                   error);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static vista_status check_keys(const cJSON *object, const char *path, vista_error *error)
{
    size_t count = 0;
    const size_t room = (size_t)cJSON_GetArraySize(object);
    const char *few[32],
        **keys = room <= VISTA_COUNT_OF(few) ? few : vista_working_allocate(room * sizeof *keys);
    if (!keys)
        return VISTA_FAIL_MEMORY(error);
    for (const cJSON *member = object->child; member; member = member->next)
        keys[count++] = member->string;
    qsort(keys, count, sizeof *keys, compare_keys);
    vista_status status = VISTA_OK;
    for (size_t i = 1; i < count && status == VISTA_OK; i++)
        if (!strcmp(keys[i - 1], keys[i]))
            status = VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s%s%s: the key appears twice", path,
                                *path ? "." : "", keys[i]);
    if (keys != few)
        vista_working_release(keys);
    return status;
}

/* `path` is the key path of `value`; each recursive call extends it and then restores it. */
static vista_status check_value(const cJSON *value, char path[MAX_PATH], vista_error *error)
{
    if (cJSON_IsNumber(value) && !isfinite(value->valuedouble))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: the number is too large", path);
    if (cJSON_IsObject(value))
        VISTA_TRY(check_keys(value, path, error));
    size_t length = strlen(path), index = 0;
    for (const cJSON *child = value->child; child; child = child->next, index++) {
        if (!child->child && (!cJSON_IsNumber(child) || isfinite(child->valuedouble)))
            continue;
        if (cJSON_IsObject(value))
            snprintf(path + length, MAX_PATH - length, "%s%s", length ? "." : "", child->string);
        else
            snprintf(path + length, MAX_PATH - length, "[%zu]", index);
        VISTA_TRY(check_value(child, path, error));
    }
    return VISTA_OK;
}

vista_status vista_json_parse(const char *text, size_t length, cJSON **json, vista_error *error)
{
    const char *end = text + length, *stop = text;
    if (skip_space(text, end) == end)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "empty where JSON was expected");
    cJSON *parsed = cJSON_ParseWithLengthOpts(text, length, &stop, false);
    if (!parsed)
        return explain_failure(text, stop, end, error);
    char path[MAX_PATH] = "";
    stop = skip_space(stop, end);
    vista_status status = stop < end ? fail_at(text, stop, "text after the end of the JSON", error)
                                     : check_value(parsed, path, error);
    if (status == VISTA_OK)
        *json = parsed;
    else
        cJSON_Delete(parsed);
    return status;
}

vista_status vista_json_read(const char *path, cJSON **json, vista_error *error)
{
    char *text;
    size_t length;
    VISTA_TRY(vista_text_read(path, MAX_FILE_BYTES, &text, &length, error));
    vista_status status = vista_json_parse(text, length, json, error);
    vista_working_release(text);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", path);
    return status;
}

cJSON *vista_json_add(cJSON *to, const char *key, cJSON *value, bool *whole)
{
    if (key ? cJSON_AddItemToObject(to, key, value) : cJSON_AddItemToArray(to, value))
        return value;
    *whole = false;
    cJSON_Delete(value);
    return NULL;
}
