/* Resampling a photograph a square of texels at a time, which is many times quicker than one by
 * one: the warp is asked only at a few points, and each pixel is fetched once. */
#ifndef VISTA_BAKE_PICTURE_PATCH_H
#define VISTA_BAKE_PICTURE_PATCH_H

#include "bake/geo/picture.h"

enum { VISTA_PATCH_TEXELS = 32 }; /* the most on a side */

typedef struct vista_picture_patch {
    vista_point places[3][3]; /* by row: the corner texels, and the points halfway between them */
    double width;             /* of a texel, in metres */
    int size, stride;         /* texels on a side, and from one row to the next */
    vista_cell *texels;
} vista_picture_patch;

/* False unless one file covers all of it, is opaque there, and is hardly bent. */
bool vista_picture_fill_patch(const vista_picture *picture, vista_cell_grid_cache *cache,
                              const vista_picture_patch *patch);

#endif
