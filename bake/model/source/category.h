/* The names of the categories that every scene has. */
#ifndef VISTA_BAKE_CATEGORY_H
#define VISTA_BAKE_CATEGORY_H

#include <cJSON.h>

/* A built-in one in its own spelling, such as "vegetation" for "Vegetation"; any other as it is. */
const char *vista_category_spelling(const char *category);

/* The known category that an unknown one nearly spells, or NULL. The keys of `rules`, which may be
 * NULL, are known too. */
const char *vista_category_mistyped(const char *category, const cJSON *rules);

#endif
