#include "src/base/spelling.h"

#include "src/base/vector.h"

enum { LONGEST = 64 }; /* letters past this are not compared */

static int fold_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Levenshtein's distance, one row at a time. */
static unsigned edit_distance(const char *a, const char *b)
{
    unsigned row[LONGEST + 1], width = 0;
    while (width < LONGEST && b[width])
        width++;
    for (unsigned j = 0; j <= width; j++)
        row[j] = j;
    for (unsigned i = 0; i < LONGEST && a[i]; i++) {
        unsigned diagonal = row[0]++;
        for (unsigned j = 1; j <= width; j++) {
            unsigned replace = diagonal + (fold_case(a[i]) != fold_case(b[j - 1]));
            diagonal = row[j];
            row[j] = VISTA_MIN(replace, VISTA_MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

/* "veg" is far from "vegetation" by edits, and yet plainly means it. */
static bool is_short_for(const char *typed, const char *known)
{
    size_t length = 0;
    while (typed[length] && fold_case(typed[length]) == fold_case(known[length]))
        length++;
    return !typed[length] && length >= 3;
}

void vista_spelling_offer(vista_spelling *spelling, const char *known)
{
    unsigned distance = edit_distance(spelling->typed, known);
    if (is_short_for(spelling->typed, known))
        distance = VISTA_MIN(distance, 2);
    if (!spelling->nearest || distance < spelling->distance) {
        spelling->nearest = known;
        spelling->distance = distance;
    }
}
