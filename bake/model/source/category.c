#include "bake/model/source/category.h"

#include <string.h>
#include <strings.h>

#include "src/base/spelling.h"

enum { LONG_NAME = 8, LONGEST = 64 };

static const char *const built_in[] = {"props",    "vegetation", "characters",
                                       "vehicles", "structures", NULL};

const char *vista_category_spelling(const char *category)
{
    const char *word = category + strspn(category, " ");
    for (const char *const *name = built_in; *name; name++) {
        const size_t length = strlen(*name);
        if (!strncasecmp(word, *name, length) && !word[length + strspn(word + length, " .")])
            return *name;
    }
    return category;
}

/* Turns full-width letters, U+FF01 to U+FF5E, into ASCII, and drops spaces of any width. */
static void to_plain_letters(const char *text, char plain[LONGEST + 1])
{
    size_t length = 0;
    for (const unsigned char *c = (const unsigned char *)text; *c && length < LONGEST; c++) {
        const unsigned code =
            *c >> 4 == 0xe && c[1] && c[2] ? (c[0] & 15) << 12 | (c[1] & 63) << 6 | (c[2] & 63) : 0;
        if (code >= 0xff01 && code <= 0xff5e)
            plain[length++] = (char)(code - 0xff01 + '!'), c += 2;
        else if (code == 0x3000)
            c += 2;
        else if (*c != ' ')
            plain[length++] = (char)*c;
    }
    plain[length] = '\0';
}

const char *vista_category_mistyped(const char *category, const cJSON *rules)
{
    char plain[LONGEST + 1];
    to_plain_letters(category, plain);
    vista_spelling spelling = {.typed = plain};
    for (const char *const *name = built_in; *name; name++)
        vista_spelling_offer(&spelling, *name);
    for (const cJSON *rule = cJSON_IsObject(rules) ? rules->child : NULL; rule; rule = rule->next)
        vista_spelling_offer(&spelling, rule->string);
    if (!strcmp(category, spelling.nearest) || cJSON_GetObjectItemCaseSensitive(rules, category))
        return NULL;
    /* A short name may be only one edit away, since two often give another real word. */
    return spelling.distance <= (strlen(spelling.nearest) >= LONG_NAME ? 2U : 1U) ? spelling.nearest
                                                                                  : NULL;
}
