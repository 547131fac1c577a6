/* A building's colours and the shape of its roof, from OpenStreetMap's tags or from columns. */
#ifndef VISTA_BAKE_LOOKS_H
#define VISTA_BAKE_LOOKS_H

#include "bake/buildings/town.h"

/* Mappers write all sorts of things, so what cannot be read is counted and is no bad row. */
typedef struct vista_unread_looks {
    size_t count, first_row;
    char first[128]; /* its tag and its text */
} vista_unread_looks;

/* Once the building has its box and its height. Storeys, unlike metres, leave out the roof, so one
 * whose height `is_to_eaves` grows. */
void vista_looks_read(const vista_rows *rows, const vista_buildings_spec *spec, bool is_to_eaves,
                      vista_building *building, vista_unread_looks *unread);

#endif
