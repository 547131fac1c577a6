#include "src/lod/chain.h"

#include <string.h>

#include "src/base/error.h"

/* clang-format off */
#define PROFILE(pixel_error, draw, min_size, impostor, shadow, ...) \
    {sizeof(vista_rule), 1, pixel_error, draw, min_size, impostor, shadow, 0, 7, __VA_ARGS__, {3, {2, 4, 8}}}

/* After the numbers come screenSizes, distances and updateDistances. */
static const vista_rule built_in_profiles[VISTA_BUILT_IN_PROFILES] = {
    PROFILE(8, 3000, .008, 150,  40, {4, {.4,  .2,  .1,   .05}}, {4, {12,  30,  60, 120}}, {3, {20,  50, 120}}),
    PROFILE(4, 8000, .004, 250,  80, {4, {.3,  .14, .06,  .03}}, {4, {20,  50, 100, 200}}, {3, {30,  80, 200}}),
    PROFILE(2,    0, .002, 400, 150, {4, {.2,  .1,  .04,  .02}}, {4, {30,  75, 150, 300}}, {3, {50, 120, 300}}),
    PROFILE(1,    0, .001, 800, 300, {4, {.12, .06, .025, .01}}, {4, {50, 120, 250, 500}}, {3, {80, 200, 500}})};
/* clang-format on */

static void add_link(vista_rule_chain *chain, const vista_settings *settings, vista_section section,
                     const char *name)
{
    static const char *const prefixes[] = {"profiles.", "categories.", "tags."};
    const vista_named *named = vista_settings_find(settings, section, name);
    if (named)
        chain->links[chain->count++] =
            (vista_link){prefixes[section], named->name, &named->rule, NULL};
}

void vista_rule_chain_start(vista_rule_chain *chain, const vista_settings *settings,
                            const char *profile, const char *category)
{
    int base = 2; /* a profile of the user's starts from "high" */
    for (int i = 0; i < VISTA_BUILT_IN_PROFILES; i++)
        if (!strcmp(profile, vista_built_in_profile_names[i]))
            base = i;
    chain->links[0] = (vista_link){"built-in ", vista_built_in_profile_names[base],
                                   &built_in_profiles[base], NULL};
    chain->count = 1;
    add_link(chain, settings, VISTA_SECTION_PROFILES, profile);
    add_link(chain, settings, VISTA_SECTION_CATEGORIES, category);
    chain->through_category = chain->count;
}

void vista_rule_chain_add_tags(vista_rule_chain *chain, const vista_settings *settings,
                               vista_strings tags)
{
    for (uint32_t i = 0; i < tags.count; i++)
        add_link(chain, settings, VISTA_SECTION_TAGS, tags.items[i]);
}

bool vista_rule_sets(const vista_rule *rule, const vista_key *key)
{
    vista_value value;
    return vista_key_read(key, rule, &value) &&
           (key->type == VISTA_KEY_LIST ? value.count > 0 : value.number >= 0);
}

static void copy_key(vista_rule *to, const vista_rule *from, const vista_key *key)
{
    vista_value value;
    if (vista_key_read(key, from, &value))
        vista_key_write(key, to, &value);
}

vista_rule vista_rule_chain_fold(const vista_rule_chain *chain)
{
    vista_rule rule = *chain->links[0].rule;
    double max_instances = rule.max_instances;
    for (uint32_t i = 1; i < chain->count; i++) {
        const vista_rule *link = chain->links[i].rule;
        double scale = link->scale > 0 ? rule.scale * link->scale : rule.scale;
        for (const vista_key *key = vista_rule_keys; key->name; key++)
            if (vista_rule_sets(link, key))
                copy_key(&rule, link, key);
        rule.scale = scale;
        if (i < chain->through_category) /* a budget is the category's, whatever the tags say */
            max_instances = rule.max_instances;
    }
    rule.max_instances = max_instances;
    return rule;
}

void vista_rule_override(vista_rule *rule, const vista_rule *over)
{
    for (const vista_key *key = vista_rule_keys; key->name; key++)
        copy_key(rule, over, key);
}

uint32_t vista_split_tags(char *text, const char *tags[VISTA_MAX_TAGS])
{
    uint32_t count = 0;
    while (*text && count < VISTA_MAX_TAGS) {
        char *end = text + strcspn(text, "\n");
        if (end > text)
            tags[count++] = text;
        text = end + (*end != '\0');
        *end = '\0';
    }
    return count;
}

vista_status vista_sort_tags(vista_strings given, const char *sorted[VISTA_MAX_TAGS],
                             uint32_t *count, vista_error *error)
{
    *count = 0;
    for (uint32_t i = 0; i < given.count; i++) {
        const char *tag = given.items ? given.items[i] : NULL;
        if (!tag)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "tag %u is NULL", (unsigned)i);
        uint32_t place = 0;
        while (place < *count && strcmp(sorted[place], tag) < 0)
            place++;
        if (place < *count && !strcmp(sorted[place], tag))
            continue;
        if (*count == VISTA_MAX_TAGS)
            return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d tags", VISTA_MAX_TAGS);
        memmove(sorted + place + 1, sorted + place, ((*count)++ - place) * sizeof *sorted);
        sorted[place] = tag;
    }
    return VISTA_OK;
}
