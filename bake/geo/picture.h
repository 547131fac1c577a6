/* Images laid over the world: photographs, splat weights and masks. One picture may be several
 * files, of which the earlier lie on top. */
#ifndef VISTA_BAKE_PICTURE_H
#define VISTA_BAKE_PICTURE_H

#include "bake/geo/colors.h"
#include "bake/geo/region.h"

enum { VISTA_PICTURE_SIZES = 24 };

typedef struct vista_picture_part {
    vista_raster raster;
    vista_cell_grid sizes[VISTA_PICTURE_SIZES]; /* each half the one before */
    int size_count;                             /* 0 until it is loaded */
    size_t source; /* which of the rasters that the picture was made of */
    vista_alpha_survey alpha;
} vista_picture_part;

/* Start with `kind` set and the rest zero. */
typedef struct vista_picture {
    vista_picture_kind kind;
    VISTA_ARRAY(vista_picture_part) parts;
    uint8_t brightest;   /* in the first channel */
    vista_region region; /* of a mask: white, and on top of the parts */
} vista_picture;

/* Reads the pixels of a part that is placed. */
vista_status vista_picture_load(vista_picture *picture, vista_picture_part *part,
                                const vista_raster_file *file, const vista_exposure *exposure,
                                vista_spill *spill, vista_error *error);
void vista_picture_free(vista_picture *picture);

/* The spacing of its finest pixels in `rect`; infinite if it has none there. */
double vista_picture_spacing(const vista_picture *picture, vista_rect rect);

/* Which of a part's sizes suits texels `width` metres wide. */
int vista_picture_size_for(const vista_picture_part *part, double width);

/* Where a point lies among the pixels of that size. False if the part does not reach it. */
bool vista_picture_locate(const vista_picture_part *part, int size, vista_point at,
                          vista_point *pixel);

/* The mean of about a square `width` metres wide, from 0 to 255. False, with zeros, where no file
 * reaches. */
bool vista_picture_sample(const vista_picture *picture, vista_cell_grid_cache *cache,
                          vista_point at, double width, float rgba[4]);

/* Whether a photograph has data there. */
bool vista_picture_covers(const vista_picture *picture, vista_cell_grid_cache *cache,
                          vista_point at);

/* From 0 for black, and where no file reaches, to 1 for white. In a file of only zeros and ones,
 * one is white. */
double vista_mask_at(const vista_picture *mask, vista_cell_grid_cache *cache, vista_point at);

static inline bool vista_picture_has_content(const vista_picture *picture)
{
    return picture->parts.count || picture->region.nodes.count;
}

static inline bool vista_mask_holds(const vista_picture *mask, vista_cell_grid_cache *cache,
                                    vista_point at)
{
    return vista_picture_has_content(mask) && vista_mask_at(mask, cache, at) > 0.5;
}

#endif
