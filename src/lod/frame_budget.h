/* The reactive frame budget: a scale that steps down when frames are late and up when early. */
#ifndef VISTA_LOD_FRAME_BUDGET_H
#define VISTA_LOD_FRAME_BUDGET_H

#include "src/lod/keys.h"

typedef struct vista_frame_budget {
    vista_budget shown;
    double window_ms, window_frames;
    double last_ms; /* of the frame before this update; negative if it is not known */
    bool reported;  /* since the last update */
} vista_frame_budget;

void vista_frame_budget_configure(vista_frame_budget *budget, const vista_globals *globals);
void vista_frame_budget_report(vista_frame_budget *budget, const vista_globals *globals,
                               double milliseconds);

/* Once for each update, with the time since the one before; 0 if there is no clock. */
void vista_frame_budget_tick(vista_frame_budget *budget, const vista_globals *globals,
                             double seconds);

#endif
