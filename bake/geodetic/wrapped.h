/* The extra steps that a terrain tile needs on a globe. */
#ifndef VISTA_BAKE_WRAPPED_H
#define VISTA_BAKE_WRAPPED_H

#include "bake/geodetic/patch.h"
#include "bake/terrain/tile.h"

/* Hands over points that stand in for samples where those are too few to follow the Earth's curve
 * or the edge of the sea. */
vista_status vista_wrapped_extra_samples(vista_tile_work *work, vista_sample_sink *take, void *user,
                                         vista_error *error);

/* How far under the Earth's curve the tile is bound to lie between its samples. */
double vista_wrapped_shortfall(const vista_tile_work *work);

/* Wraps the finished TIN. Free the patch whatever the outcome. */
vista_status vista_wrapped_patch(vista_tile_work *work, vista_tile_key key, vista_patch *patch,
                                 vista_error *error);

/* The farthest that any of the tile's samples lies from the wrapped mesh. */
vista_status vista_wrapped_error(vista_tile_work *work, const vista_patch *patch, double *worst,
                                 vista_error *error);

#endif
