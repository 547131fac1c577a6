/* What a model's animations show on a clear summer's day, from close by. */
#ifndef VISTA_BAKE_FLIGHTGEAR_DAYTIME_H
#define VISTA_BAKE_FLIGHTGEAR_DAYTIME_H

#include "bake/flightgear/property_list.h"

/* True if the node has no condition, or its condition holds by day. */
bool vista_holds_by_day(const vista_property *node);

/* Appends to `hidden` the names that the file's animations hide, each before a line end. Yields
 * whether they hide the whole model. NULL when memory runs out. */
const char *vista_hidden_by_day(vista_arena *arena, const vista_property *root, const char *hidden,
                                bool *hides_all);

/* The last animation of that type that acts on the whole model by day and has the child `needed`,
 * or NULL. */
const vista_property *vista_whole_animation(const vista_property *root, const char *type,
                                            const char *needed);

#endif
