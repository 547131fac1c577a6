/* The columns and extras that a world was baked to keep, looked up by id. */
#ifndef VISTALOD_PROPERTIES_H
#define VISTALOD_PROPERTIES_H

#include "base.h"

/* The id of the instance or building whose row, in the named set, had `own_id` in its id column. */
VISTA_API uint64_t vista_id_in_set(const char *set, const char *own_id);

/* Reads the properties of an id from a world or bundle as a JSON object, which you release with
 * vista_properties_free. VISTA_ERROR_NOT_FOUND if it has none. It reads only a small part of the
 * world, but waits for it: call it away from the frame, on any thread. */
VISTA_API vista_status vista_properties_read(const char *path, uint64_t id, char **json,
                                             vista_error *error);
VISTA_API void vista_properties_free(char *json);

#endif
