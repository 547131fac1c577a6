/* Reading JSON into structs by tables of keys. */
#ifndef VISTA_BAKE_KEYS_H
#define VISTA_BAKE_KEYS_H

#include <string.h>

#include "bake/base/arena.h"
#include "src/base/array.h"
#include "store/text/json.h"

#define VISTA_FAR 1e8 /* metres */

static inline bool vista_texts_are_equal(vista_texts a, vista_texts b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (strcmp(a.items[i], b.items[i]) != 0)
            return false;
    return a.count == b.count;
}

/* With a text, the number is NaN. */
typedef struct vista_number_or_text {
    double number;
    const char *text;
} vista_number_or_text;

typedef enum vista_key_kind {
    VISTA_KEY_NUMBER,         /* double */
    VISTA_KEY_WHOLE,          /* uint32_t */
    VISTA_KEY_PAIR,           /* double[2], from two numbers or one that stands for both */
    VISTA_KEY_RANGE,          /* the same, and the first is not the greater */
    VISTA_KEY_POINT,          /* double[3]; zeros if not given */
    VISTA_KEY_FLAG,           /* bool */
    VISTA_KEY_SWITCH,         /* vista_choice, from true or false */
    VISTA_KEY_WORD,           /* an enum: 1 for the first of `words`, and 0 if not given */
    VISTA_KEY_TEXT,           /* const char * */
    VISTA_KEY_PATH,           /* the same, taken from the description's folder */
    VISTA_KEY_NUMBER_OR_TEXT, /* vista_number_or_text */
    VISTA_KEY_NUMBER_OR_PATH,
    VISTA_KEY_JSON,   /* const cJSON *: any object */
    VISTA_KEY_OBJECT, /* a struct, by `keys` */
    VISTA_KEY_LIST,   /* VISTA_LIST, by `item`; one value stands for a list of it */
    VISTA_KEY_MAP     /* the same, from an object; each item starts with its name */
} vista_key_kind;

typedef struct vista_key {
    const char *name;
    vista_key_kind kind;
    bool required;
    size_t offset;
    double min, max, fallback;    /* of numbers */
    const char *const *words;     /* NULL-ended */
    const struct vista_key *keys; /* ended by one without a name */
    const struct vista_key *item;
    size_t item_size;
} vista_key;

/* Fills the zeroed struct `out`, which then points into `json` and `arena`. `folder` is empty or
 * ends in a slash, or is NULL to leave paths as they are. Errors give the path of the key. */
vista_status vista_keys_read(const vista_key *root, const cJSON *json, const char *folder,
                             vista_arena *arena, void *out, vista_error *error);

#endif
