/* How long the player saw less than was wanted, and what each moment of that waited for. */
#ifndef VISTA_TOOLS_INSPECT_WAITS_H
#define VISTA_TOOLS_INSPECT_WAITS_H

#include "tools/inspect/history.h"

typedef enum wait_cause {
    WAIT_FOR_ROOM,
    WAIT_FOR_RETRY,
    WAIT_FOR_DELIVERY,
    WAIT_FOR_TURN,
    WAIT_FOR_SOURCE,
    WAIT_FOR_UPLOAD,
    WAIT_FOR_FADE,
    WAIT_CAUSES
} wait_cause;

typedef struct wait_sum {
    double seconds;
    uint32_t first; /* frame */
} wait_sum;

/* It leaves out blinks, and the first moments of the run and after each jump. False when memory
 * runs out. */
bool waits_of(const history *past, wait_sum sums[WAIT_CAUSES]);

#endif
