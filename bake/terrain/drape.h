/* Pictures on the terrain: each tile gets its own piece of each, as a texture. */
#ifndef VISTA_BAKE_DRAPE_H
#define VISTA_BAKE_DRAPE_H

#include "bake/geo/picture.h"
#include "bake/terrain/mosaic.h"

/* The texels on a side of a tile's textures: the same for a whole level. */
int vista_drape_size(double spacing, double tile_side);

/* The width of a tile's texels if they are too wide for that spacing, and otherwise 0. */
double vista_drape_shortfall(double spacing, double tile_side);

/* Where on the plane the texel at these shares of the way across a surface lies. */
typedef vista_point vista_texel_placer(const void *surface, double u, double v);

/* Where a tile's textures lie. */
typedef struct vista_drape {
    const vista_mosaic *mosaic;
    vista_cell_grid_cache *cache;
    vista_rect square;
    vista_texel_placer *place;
    const void *surface;
    int size;
} vista_drape;

#define VISTA_BARE_GROUND                                                                          \
    {                                                                                              \
        112, 116, 92                                                                               \
    } /* sRGB: where no imagery reaches */

/* The outermost texels' centres lie on the tile's borders, so neighbours agree along them. */
void vista_drape_fill(const vista_picture *picture, const vista_drape *drape, vista_cell *texels);
vista_status vista_drape_pack(const vista_picture *picture, const vista_drape *drape,
                              vista_packed *packed, vista_error *error);

typedef enum vista_drape_kind {
    VISTA_DRAPE_DATA,
    VISTA_DRAPE_PHOTOGRAPH,
    VISTA_DRAPE_PAINT
} vista_drape_kind;

/* Stores a square of texels: as JPEG if they are colours, and otherwise as PNG. */
vista_status vista_drape_encode(const vista_cell *texels, int size, vista_drape_kind kind,
                                vista_packed *packed, vista_error *error);

#endif
