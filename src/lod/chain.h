/* The chain of rules that applies to an object, and the one rule that it comes to. */
#ifndef VISTA_LOD_CHAIN_H
#define VISTA_LOD_CHAIN_H

#include "src/lod/settings.h"

typedef struct vista_link {
    const char *prefix, *name; /* printed together, they say where the rule stands */
    const vista_rule *rule;
    const vista_rule *overrides; /* of a passport: those that `rule` has taken in; or NULL */
} vista_link;

typedef struct vista_rule_chain {
    vista_link links[VISTA_MAX_TAGS + 4];
    uint32_t count;
    uint32_t through_category; /* how many links come before the tags */
} vista_rule_chain;

/* The built-in profile, the configured one, then the category, which may be NULL. */
void vista_rule_chain_start(vista_rule_chain *chain, const vista_settings *settings,
                            const char *profile, const char *category);

/* `tags` are distinct and in byte order. */
void vista_rule_chain_add_tags(vista_rule_chain *chain, const vista_settings *settings,
                               vista_strings tags);

vista_rule vista_rule_chain_fold(const vista_rule_chain *chain);

/* Whether the rule gives the key a value, rather than inheriting one. */
bool vista_rule_sets(const vista_rule *rule, const vista_key *key);

/* Copies the keys that `over` mentions, those that it sets to "inherit" too. */
void vista_rule_override(vista_rule *rule, const vista_rule *over);

/* Writes the distinct tags to `sorted`, in byte order. */
vista_status vista_sort_tags(vista_strings given, const char *sorted[VISTA_MAX_TAGS],
                             uint32_t *count, vista_error *error);

/* Cuts `text` into its lines, of which no more than a group may have are kept. */
uint32_t vista_split_tags(char *text, const char *tags[VISTA_MAX_TAGS]);

#endif
