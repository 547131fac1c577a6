/* What covers a globe's ground: a colour and perhaps trees for each of FlightGear's materials. */
#ifndef VISTA_BAKE_LAND_COVER_H
#define VISTA_BAKE_LAND_COVER_H

#include "bake/description/description.h"
#include "bake/geo/spill.h"
#include "store/write/writer.h"

typedef struct vista_land_cover {
    bool is_known;
    uint32_t material; /* in the world */
    uint8_t color[3];  /* sRGB */
    const char *tree;  /* one of the description's models, or a built-in kind; NULL for none */
    double per_hectare;
} vista_land_cover;

/* The built-in kinds of tree, NULL-ended. */
extern const char *const vista_tree_kinds[];

/* Checks the description's own table. */
vista_status vista_land_cover_check(const vista_flightgear_spec *flightgear,
                                    vista_model_specs models, vista_error *error);

/* What the description says of a material, and for the rest what the built-in table says. */
vista_land_cover vista_land_cover_of(const vista_flightgear_spec *flightgear, const char *material);

/* Lists the world's first materials: the sea's, and for FlightGear one for each name in the tables.
 * Their numbers do not depend on the scenery, so every shard of a bake has the same. */
vista_status vista_land_cover_list(const vista_flightgear_spec *flightgear, vista_writer *writer,
                                   vista_error *error);

/* Marks those that name a ground material. False when memory runs out. */
bool vista_land_cover_shade(const vista_description *description, vista_manifest_draft *manifest);

/* Their colours, with an alpha of 0 for the sea. False when memory runs out. */
typedef VISTA_ARRAY(vista_cell) vista_land_cover_colors;
bool vista_land_cover_list_colors(const vista_flightgear_spec *flightgear,
                                  vista_land_cover_colors *colors);

#endif
