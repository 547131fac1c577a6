/* Checking a value against its key, and moving it to and from the key's field. */
#include <math.h>
#include <string.h>

#include "src/base/print.h"
#include "src/lod/keys.h"

#define REFUSE(error, ...) VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, __VA_ARGS__)

static vista_status wrong_kind(const char *expected, const vista_value *value, vista_error *error)
{
    static const char *const kinds[] = {"null",
                                        "true or false",
                                        "a number",
                                        "a string",
                                        "a list of numbers",
                                        "a list of strings",
                                        "a list of levels",
                                        "an object"};
    if (value->kind == VISTA_VALUE_STRING && value->string)
        return REFUSE(error, "expected %s, not a string (\"%.100s\")", expected, value->string);
    return REFUSE(error, "expected %s, not %s", expected,
                  (unsigned)value->kind <= VISTA_VALUE_OBJECT ? kinds[value->kind] : "that");
}

static vista_status check_number(const vista_key *key, double number, vista_error *error)
{
    bool above = key->flags & VISTA_ABOVE_MIN;
    if (!((above ? number > key->min : number >= key->min) && number <= key->max))
        return REFUSE(error, "%.10g is out of range: it must be %s %.10g and at most %.10g", number,
                      above ? "above" : "at least", key->min, key->max);
    if (key->flags & VISTA_WHOLE && number != floor(number))
        return REFUSE(error, "%.10g is not a whole number", number);
    return VISTA_OK;
}

static bool is_inherit(const vista_key *key, const vista_value *value)
{
    return key->flags & VISTA_INHERITS &&
           ((value->kind == VISTA_VALUE_NUMBER && value->number == -1) ||
            (value->kind == VISTA_VALUE_NUMBERS && value->count == 0));
}

static vista_status check_list(const vista_key *key, const vista_value *value, vista_error *error)
{
    unsigned most = key->flags & VISTA_UP_TO_FOUR ? VISTA_MAX_UPDATE_STEPS : VISTA_MAX_LEVELS - 1;
    bool rising = key->flags & VISTA_RISING;
    if (value->kind != VISTA_VALUE_NUMBERS || !value->numbers)
        return wrong_kind("a list of numbers", value, error);
    if (value->count > most)
        return REFUSE(error, "%u entries; at most %u are allowed", (unsigned)value->count, most);
    for (uint32_t i = 0; i < value->count; i++) {
        const double *number = &value->numbers[i];
        VISTA_TRY(check_number(key, *number, error));
        if (i > 0 && (rising ? *number <= number[-1] : *number >= number[-1]))
            return REFUSE(error, "the list must %s, but %.10g follows %.10g",
                          rising ? "rise" : "fall", *number, number[-1]);
    }
    return VISTA_OK;
}

static vista_status check_levels(const vista_value *value, vista_error *error)
{
    if (value->kind != VISTA_VALUE_LEVELS || !value->numbers)
        return wrong_kind("a list of {\"ratio\", \"error\"}", value, error);
    if (value->count < 1 || value->count > VISTA_MAX_LEVELS)
        return REFUSE(error, "%u levels; a model has 1 to %d", (unsigned)value->count,
                      VISTA_MAX_LEVELS);
    for (unsigned i = 0; i < value->count; i++) {
        const double *level = value->numbers + 2 * i;
        if (!(level[0] > 0 && level[0] <= 1))
            return REFUSE(error, "level %u: its ratio %.10g must be above 0 and at most 1", i,
                          level[0]);
        if (!(level[1] >= (i ? level[-1] : 0) && level[1] <= 1e9))
            return REFUSE(error, "level %u: its error %.10g must be finite and no less than %.10g",
                          i, level[1], i ? level[-1] : 0);
    }
    return VISTA_OK;
}

static vista_status check_strings(const vista_value *value, vista_error *error)
{
    if (value->kind == VISTA_VALUE_NUMBERS && value->count == 0)
        return VISTA_OK;
    if (value->kind != VISTA_VALUE_STRINGS)
        return wrong_kind("a list of strings", value, error);
    for (uint32_t i = 0; i < value->count; i++)
        if (!value->strings || !value->strings[i])
            return REFUSE(error, "entry %u is missing", (unsigned)i);
    return VISTA_OK;
}

static int find_choice(const vista_key *key, const char *name)
{
    for (int i = 0; key->choices[i]; i++)
        if (!strcmp(key->choices[i], name))
            return i;
    return -1;
}

static vista_status check_string(const vista_key *key, const vista_value *value, vista_error *error)
{
    if (value->kind == VISTA_VALUE_NULL && key->flags & VISTA_NULLABLE)
        return VISTA_OK;
    if (value->kind != VISTA_VALUE_STRING || !value->string)
        return wrong_kind("a string", value, error);
    if (key->type == VISTA_KEY_NAME || find_choice(key, value->string) >= 0)
        return VISTA_OK;
    char known[128];
    vista_printer printer = vista_printer_on(known, sizeof known);
    for (int i = 0; key->choices[i]; i++)
        vista_print(&printer, "%s\"%s\"", i ? ", " : "", key->choices[i]);
    return REFUSE(error, "\"%.100s\" is not one of %s", value->string, known);
}

vista_status vista_key_check(const vista_key *key, const vista_value *value, vista_error *error)
{
    if (is_inherit(key, value))
        return VISTA_OK;
    switch (key->type) {
    case VISTA_KEY_FLAG:
        return value->kind == VISTA_VALUE_BOOL ? VISTA_OK
                                               : wrong_kind("true or false", value, error);
    case VISTA_KEY_NUMBER:
        return value->kind == VISTA_VALUE_NUMBER ? check_number(key, value->number, error)
                                                 : wrong_kind("a number", value, error);
    case VISTA_KEY_LIST: return check_list(key, value, error);
    case VISTA_KEY_LEVELS: return check_levels(value, error);
    case VISTA_KEY_STRINGS: return check_strings(value, error);
    default: return check_string(key, value, error);
    }
}

void vista_key_write(const vista_key *key, void *base, const vista_value *value)
{
    void *field = (char *)base + key->offset;
    vista_list *list = field;
    vista_levels *levels = field;
    switch (key->type) {
    case VISTA_KEY_FLAG: *(double *)field = value->number != 0; break;
    case VISTA_KEY_NUMBER: *(double *)field = is_inherit(key, value) ? -1 : value->number; break;
    case VISTA_KEY_CHOICE: *(double *)field = find_choice(key, value->string); break;
    case VISTA_KEY_NAME:
        *(const char **)field = value->kind == VISTA_VALUE_NULL ? NULL : value->string;
        break;
    case VISTA_KEY_STRINGS:
        *(vista_strings *)field = (vista_strings){value->count, value->strings};
        break;
    case VISTA_KEY_LIST:
        list->count = is_inherit(key, value) ? 0 : value->count;
        for (uint32_t i = 0; i < list->count; i++)
            list->values[i] = value->numbers[i];
        break;
    case VISTA_KEY_LEVELS:
        levels->count = value->count;
        memcpy(levels->pairs, value->numbers, value->count * sizeof *levels->pairs);
        break;
    }
}

bool vista_key_read(const vista_key *key, const void *base, vista_value *value)
{
    const void *field = (const char *)base + key->offset;
    *value = (vista_value){.size = sizeof *value};
    switch (key->type) {
    case VISTA_KEY_FLAG:
    case VISTA_KEY_NUMBER:
        value->kind = key->type == VISTA_KEY_FLAG ? VISTA_VALUE_BOOL : VISTA_VALUE_NUMBER;
        value->number = *(const double *)field;
        return !isnan(value->number);
    case VISTA_KEY_CHOICE:
    case VISTA_KEY_NAME:
        value->string =
            key->choices ? key->choices[(int)*(const double *)field] : *(const char *const *)field;
        value->kind = value->string ? VISTA_VALUE_STRING : VISTA_VALUE_NULL;
        return true;
    case VISTA_KEY_STRINGS:
        value->kind = VISTA_VALUE_STRINGS;
        value->strings = ((const vista_strings *)field)->items;
        break;
    case VISTA_KEY_LIST:
        value->kind = VISTA_VALUE_NUMBERS;
        value->numbers = ((const vista_list *)field)->values;
        break;
    case VISTA_KEY_LEVELS:
        value->kind = VISTA_VALUE_LEVELS;
        value->numbers = (const double *)((const vista_levels *)field)->pairs;
        break;
    }
    value->count = *(const uint32_t *)field; /* every kind of list starts with its count */
    return value->count != VISTA_NONE;
}
