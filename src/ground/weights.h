/* Reading a tile's weights at a point. */
#ifndef VISTA_GROUND_WEIGHTS_H
#define VISTA_GROUND_WEIGHTS_H

#include "src/ground/space.h"
#include "src/tiles/blob.h"

/* Some of a tile's texels, or all. The outermost of a tile lie on its borders. */
typedef struct vista_texel_window {
    double corner[2]; /* x and z of the first */
    double per_metre[2];
    uint32_t columns, rows; /* at least 2 each */
} vista_texel_window;

/* The four texels round a point, row by row, and how far it lies between them. */
typedef struct vista_texel_square {
    size_t indices[4];
    float across, down;
} vista_texel_square;

static inline vista_texel_window vista_tile_window(const vista_tile_space *space, uint32_t texels)
{
    return (vista_texel_window){{space->corner[0], space->corner[1]},
                                {(texels - 1) / space->size[0], (texels - 1) / space->size[1]},
                                texels,
                                texels};
}

vista_texel_square vista_texels_round(const vista_texel_window *window, double x, double z);

/* The layer that is drawn on top at a point, which is in the axes of the pattern; or
 * VISTA_NO_LAYER. `texels` are 4 bytes each. */
uint32_t vista_layer_at(const uint8_t *texels, const vista_texel_square *square, vista_vec3 point);

#endif
