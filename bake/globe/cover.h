/* What covers a globe's ground: a colour and perhaps trees for each of FlightGear's materials. */
#ifndef VISTA_BAKE_COVER_H
#define VISTA_BAKE_COVER_H

#include "bake/world/description.h"

typedef struct vista_cover {
    bool is_known;
    uint8_t color[3]; /* sRGB */
    const char *tree; /* one of the description's models, or a built-in kind; NULL for none */
    double per_hectare;
} vista_cover;

/* The built-in kinds of tree, NULL-ended. */
extern const char *const vista_tree_kinds[];

/* Checks the description's own table. */
vista_status vista_cover_check(const vista_description *description, vista_error *error);

/* What the description says of a material, and for the rest what the built-in table says. */
vista_cover vista_cover_of(const vista_description *description, const char *material);

/* The index of the world's material of that name, which is added in that colour if it is new. */
vista_status vista_cover_material(vista_writer *writer, const char *name, const uint8_t color[3],
                                  uint32_t *index, vista_error *error);

#endif
