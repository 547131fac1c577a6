/* Following a path of names to its key, or to the nearest one that exists. */
#include <string.h>

#include "src/base/print.h"
#include "src/base/spelling.h"
#include "src/lod/keys.h"

static const char *top_name(const vista_key *key)
{
    return key->group ? key->group : key->name;
}

static const vista_key *find_key(const vista_key *keys, const char *group, vista_spelling *spelling)
{
    for (const vista_key *key = keys; key->name; key++) {
        if (group ? !key->group || strcmp(key->group, group) != 0 : key->group != NULL)
            continue;
        if (!strcmp(key->name, spelling->typed))
            return key;
        vista_spelling_offer(spelling, key->name);
    }
    return NULL;
}

/* The right word in the wrong place is the commoner slip, and spelling would not find it. */
static vista_status unknown_key(const vista_spelling *spelling, vista_error *error)
{
    if (find_key(vista_rule_keys, NULL, &(vista_spelling){.typed = spelling->typed}))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                          "unknown key here; it belongs in a rule: under profiles.NAME, "
                          "categories.NAME, tags.NAME or passports.NAME.rule");
    for (const vista_key *key = vista_global_keys; key->name; key++)
        if (!strcmp(key->name, spelling->typed))
            return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                              "unknown key; did you mean \"%s%s%s\"%s?",
                              key->group ? key->group : "", key->group ? "." : "", key->name,
                              key->group ? "" : " at the top level");
    return VISTA_FAIL(
        error, VISTA_ERROR_NOT_FOUND, "unknown key; did you mean \"%s\"?%s", spelling->nearest,
        strchr(spelling->typed, '.') ? " In JSON, write a dotted path as nested objects" : "");
}

/* These follow as much of the path as they know, and leave in `used` how much that was. */
static vista_status follow_named(const char *const *path, uint32_t depth, vista_place *place,
                                 uint32_t *used, vista_error *error)
{
    if (depth == 1)
        return VISTA_OK;
    place->name = path[(*used)++];
    if (!*place->name)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the name is empty");
    if (place->section == VISTA_SECTION_MATCH)
        place->key = &vista_match_key;
    if (depth == 2 || place->key)
        return VISTA_OK;
    const vista_key *keys = vista_rule_keys;
    vista_spelling spelling = {.typed = path[(*used)++]};
    if (place->section == VISTA_SECTION_PASSPORTS && strcmp(spelling.typed, "rule") != 0) {
        keys = vista_passport_keys;
        vista_spelling_offer(&spelling, "rule");
    } else if (place->section == VISTA_SECTION_PASSPORTS) {
        if (depth == 3)
            return VISTA_OK;
        spelling.typed = path[(*used)++];
    }
    place->key = find_key(keys, NULL, &spelling);
    return place->key ? VISTA_OK : unknown_key(&spelling, error);
}

static vista_status follow(const char *const *path, uint32_t depth, vista_place *place,
                           uint32_t *used, vista_error *error)
{
    vista_spelling spelling = {.typed = path[0]};
    for (place->section = 0; place->section < VISTA_SECTION_COUNT; place->section++) {
        if (!strcmp(path[0], vista_section_names[place->section]))
            return follow_named(path, depth, place, used, error);
        vista_spelling_offer(&spelling, vista_section_names[place->section]);
    }
    const vista_key *key = vista_global_keys;
    for (; key->name && strcmp(top_name(key), path[0]) != 0; key++)
        vista_spelling_offer(&spelling, top_name(key));
    if (!key->name)
        return unknown_key(&spelling, error);
    if (key->group && depth == 1)
        return VISTA_OK;
    spelling = (vista_spelling){.typed = key->group ? path[(*used)++] : path[0]};
    place->key = find_key(vista_global_keys, key->group, &spelling);
    return place->key ? VISTA_OK : unknown_key(&spelling, error);
}

vista_status vista_key_locate(const char *const *path, uint32_t depth, const vista_value *value,
                              vista_place *place, vista_error *error)
{
    uint32_t used = 1;
    *place = (vista_place){0};
    vista_status status = follow(path, depth, place, &used, error);
    if (status == VISTA_OK && place->key) /* a longer path makes an object of the key's value */
        status = vista_key_check(
            place->key, used < depth ? VISTA_VALUE(.kind = VISTA_VALUE_OBJECT) : value, error);
    else if (status == VISTA_OK && value->kind != VISTA_VALUE_OBJECT)
        status = VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "expected an object of keys");
    if (status != VISTA_OK) {
        char dotted[256];
        vista_printer printer = vista_printer_on(dotted, sizeof dotted);
        for (uint32_t i = 0; i < used; i++)
            vista_print(&printer, "%s%s", i ? "." : "", path[i]);
        vista_error_prefix(error, "%s", dotted);
    }
    return status;
}
