/* The source of the terrain: height maps side by side or over one another. Real data hides filled
 * voids, and otherwise the earlier map hides the later. */
#ifndef VISTA_BAKE_MOSAIC_H
#define VISTA_BAKE_MOSAIC_H

#include "bake/description/description.h"
#include "bake/geo/raster.h"
#include "src/base/array.h"

typedef struct vista_height_map {
    const vista_raster_source *source;
    vista_raster raster;
    vista_rect land; /* the part of the plane that it gives ground to */
    VISTA_ARRAY(const struct vista_height_map *) overlapping;
} vista_height_map;

typedef struct vista_mosaic {
    const vista_bake_grid *grid;
    const vista_terrain_spec *spec;
    const vista_area_spec *area;
    vista_raster_sources sources; /* all that the description names */
    VISTA_ARRAY(vista_height_map) maps;
    vista_rect extent;
    double spacing;         /* of the finest map */
    bool is_regular;        /* its samples lie on a square grid along the world's axes */
    double lowest, highest; /* once loaded */
} vista_mosaic;

/* Call it once the list of maps is final. False when memory runs out. */
bool vista_mosaic_link(vista_mosaic *mosaic);
void vista_mosaic_free(vista_mosaic *mosaic);

/* The height between the samples. Beyond the maps, their edges continue outward. */
double vista_mosaic_height(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                           vista_point at);

/* The spacing of the finest map whose land meets `rect`, which is infinite at sea. A flat world has
 * the one spacing all over. */
double vista_mosaic_spacing(const vista_mosaic *mosaic, vista_rect rect);

/* Bounds all the land. Across the date line, it goes on past the Earth's edge. */
vista_rect vista_mosaic_span(const vista_mosaic *mosaic);

typedef enum vista_shore { VISTA_ALL_SEA = 1, VISTA_ALL_LAND = 2, VISTA_COAST = 3 } vista_shore;

/* Of a rectangle on a globe, less its edges. */
vista_shore vista_mosaic_shore(const vista_mosaic *mosaic, vista_rect rect);

/* The point itself if a map covers it, and otherwise the nearest on a map's edge. */
vista_point vista_mosaic_nearest(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                                 vista_point at);

/* The normal of the slope across `reach` metres to each side. */
vista_vec3 vista_mosaic_normal(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                               vista_point at, double reach);

/* Appends the shares of the way from `from` to `to` at which a row or column of samples crosses
 * it, in no order. The way must be only a few samples long. False when memory runs out. */
typedef VISTA_ARRAY(double) vista_shares;
bool vista_mosaic_crossings(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                            vista_point from, vista_point to, vista_shares *shares);

/* About how many samples lie in `rect`. */
double vista_mosaic_count(const vista_mosaic *mosaic, vista_rect rect);

/* Hands over the samples in `rect` that are not hidden, in batches, from every `stride`th row and
 * column. */

vista_status vista_mosaic_scan(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                               vista_rect rect, int stride, vista_sample_sink *take, void *user,
                               vista_error *error);

#endif
