/* How properties are stored: a data layer whose tiles divide the ids by their hash. A tile of level
 * -n, with z = 0, holds the ids whose hash starts with the n bits of its x. Its bytes are lines
 * of the form "<id in decimal> <JSON object>\n". */
#ifndef VISTA_STORE_PROPERTIES_H
#define VISTA_STORE_PROPERTIES_H

#include <vistalod/properties.h>

#include "src/base/hash.h"
#include "store/archive/archive.h"
#include "store/platform/buffer.h"

#define VISTA_PROPERTIES_LAYER "properties"

enum { VISTA_MAX_PROPERTY_BITS = 24 };

static inline int32_t vista_property_tile(uint64_t id, int bits)
{
    return (int32_t)(vista_hash_mix(0, id) >> 32 >> (32 - bits));
}

/* Reads an id that is a whole number, as a spreadsheet may have left it: 0042, 42 or 42.0. */
bool vista_id_parse(const char *text, uint64_t *value);

/* Appends the properties of an id as JSON, with a NUL. */
vista_status vista_archive_properties(vista_archive *world, uint64_t id, vista_buffer *json,
                                      vista_error *error);

#endif
