/* How the inspector names and writes things. Each phrase comes back by value, for one use. */
#ifndef VISTA_TOOLS_INSPECT_WORDS_H
#define VISTA_TOOLS_INSPECT_WORDS_H

#include <cJSON.h>
#include <vistalod/scene.h>

#include "tools/command/tile_name.h"
#include "tools/inspect/history.h"

typedef struct phrase {
    char text[1024];
} phrase;

phrase say(const char *format, ...) VISTA_PRINTF(1, 2);
phrase say_bytes(double bytes);                                          /* "1.5 MiB" */
phrase say_seconds(double seconds);                                      /* "120 ms", "2.4 s" */
phrase say_time(double seconds);                                         /* "0:42.10" */
phrase say_tile(const char *layer, int32_t level, int32_t x, int32_t z); /* "terrain/2/0/-1" */
phrase say_node(const past_node *node);

/* The configuration key behind an eviction, or NULL. */
const char *key_of_cause(uint32_t cause);

/* Prints a text with no control character, which a terminal might obey. */
void print_plain(const char *text);

/* As command_report, but lists of objects become tables and lists of texts lines. */
void print_tables(cJSON *report);

/* Adds an empty object to a list. */
cJSON *add_row(cJSON *list);

#endif
