/* Painted terrain: ground materials and their weights, far colour, cover and water. */
#ifndef VISTA_BAKE_PAINT_H
#define VISTA_BAKE_PAINT_H

#include "bake/geo/picture.h"
#include "bake/stage/stage.h"

/* Where a material lies, or where cover may grow. */
typedef struct vista_placing {
    const vista_scatter_spec *spec;
    uint32_t mask; /* among the painting's masks, or VISTA_NONE */
    double clump_threshold;
} vista_placing;

/* What painting keeps between its stages. A zeroed one is empty. */
typedef struct vista_painting {
    VISTA_ARRAY(vista_picture) masks;
    VISTA_ARRAY(vista_placing) materials, cover;
    VISTA_ARRAY(uint32_t) cover_masks; /* the masks that a tile's weights carry */
    vista_picture imagery;
    double texel_spacing; /* what sizes the tiles' textures */
} vista_painting;

/* placing.c: loads the masks, and yields the spacing that they ask of the terrain's texels. That is
 * infinite for terrain that gets none. */
vista_status vista_painting_begin(const vista_stage *stage, vista_painting *painting,
                                  double *spacing, vista_error *error);
void vista_painting_free(vista_painting *painting);
/* Adds the rules of cover to the manifest. */
vista_status vista_list_cover(const vista_stage *stage, const vista_painting *painting,
                              vista_error *error);

/* palette.c: lists the ground materials, and stores their textures. */
vista_status vista_bake_ground_palette(const vista_stage *stage, vista_error *error);

/* paint.c: adds textures to the tiles of `ground`, and water and cover to the world. It comes after
 * all that stands on the ground. */
vista_status vista_paint_terrain(const vista_stage *stage, const vista_painting *painting,
                                 vista_ground *ground, vista_error *error);

#endif
