/* The JSON objects that a world keeps for its instances and buildings. */
#ifndef VISTA_BAKE_WORLD_PROPERTIES_H
#define VISTA_BAKE_WORLD_PROPERTIES_H

#include <cJSON.h>

#include "bake/base/arena.h"
#include "bake/geo/layout.h"
#include "store/write/writer.h"

typedef struct vista_property_line {
    uint64_t id;
    const char *line;
} vista_property_line;

typedef struct vista_property_table {
    VISTA_ARRAY(vista_property_line) kept;
    vista_arena lines;
} vista_property_table;

vista_status vista_properties_keep(vista_property_table *table, uint64_t id,
                                   const cJSON *properties, vista_error *error);
/* The same for JSON on one line. */
vista_status vista_properties_keep_text(vista_property_table *table, uint64_t id, const char *json,
                                        vista_error *error);

/* Writes them as the layer "properties". */
vista_status vista_bake_properties(const vista_layout *layout, vista_property_table *properties,
                                   vista_writer *writer, vista_error *error);

#endif
