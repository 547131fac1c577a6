/* A hash of everything that a scene tells its host, for comparing runs. */
#ifndef VISTA_TOOLS_FLIGHT_DIGEST_H
#define VISTA_TOOLS_FLIGHT_DIGEST_H

#include <vistalod/draw.h>

/* Both continue from `hash`. A batch that did not change adds nothing of its slots. */
uint64_t digest_frame(uint64_t hash, const vista_frame *frame);
uint64_t digest_draws(uint64_t hash, const vista_draw_list *list);

#endif
