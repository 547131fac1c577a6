/* Finding the known word that a mistyped one was meant to be. */
#ifndef VISTA_BASE_SPELLING_H
#define VISTA_BASE_SPELLING_H

/* Start with only `typed` set, offer each known word, then read `nearest`. */
typedef struct vista_spelling {
    const char *typed, *nearest;
    unsigned distance;
} vista_spelling;

void vista_spelling_offer(vista_spelling *spelling, const char *known);

#endif
