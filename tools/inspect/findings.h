/* What is wrong with a whole run, and with one moment of it. */
#ifndef VISTA_TOOLS_INSPECT_FINDINGS_H
#define VISTA_TOOLS_INSPECT_FINDINGS_H

#include "tools/inspect/words.h"

/* A list of {kind, time, key, text}, which is empty for a healthy run. */
cJSON *findings_of(const history *past);

/* Adds the run's totals, its hash and the state of its recording. */
void add_totals(cJSON *report, const history *past);

typedef struct question {
    double at, window;     /* seconds; it looks `window` either side */
    const double *near;    /* x and z, or NULL */
    const tile_name *tile; /* or NULL */
    size_t limit;
} question;

/* A list of {kind, time, tile, cause, key, text}, the worst first. */
cJSON *answers_to(const history *past, const question *asked);

#endif
