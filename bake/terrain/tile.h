/* Baking one terrain tile. It needs only the mosaic and what its parent hands down, so tiles of a
 * level can be baked in any order. */
#ifndef VISTA_BAKE_TERRAIN_TILE_H
#define VISTA_BAKE_TERRAIN_TILE_H

#include "bake/geo/layout.h"
#include "bake/terrain/border.h"
#include "bake/terrain/drape.h"
#include "bake/terrain/greedy.h"
#include "bake/terrain/refine.h"
#include "store/write/tile_tree.h"

enum { VISTA_COARSE_VERTICES = 4096 }; /* of a tile that has children */

/* Of maxError: a parent any closer would hardly differ from its children. */
#define VISTA_COARSE_TOLERANCE 2

/* Borders are numbered: 0 and 1 run along X at low and high z, 2 and 3 along Z at low and high x.
 * Corners and children are numbered by 2 * (high z) + (high x). */
typedef struct vista_tile_order {
    int32_t level, x, z;
    float corner_heights[4];
    vista_border_ancestry borders[4];
} vista_tile_order;

static inline vista_tile_key vista_order_key(const vista_tile_order *order)
{
    return (vista_tile_key){order->level, order->x, order->z};
}

/* What all tiles share. */
typedef struct vista_terrain {
    const vista_layout *layout;
    const vista_mosaic *mosaic;
    vista_rect extent;             /* on the lattice of every tile */
    double max_error, height_step; /* of the TIN, which on a globe leaves room for wrapping it */
    vista_picture pictures[VISTA_MAX_RASTERS + 1], holes;
    size_t picture_count;
    const vista_earthworks *earthworks;
    double paint_spacing; /* of the texels that a later stage adds; infinite if there are none */
} vista_terrain;

/* The spacing that the texels of tiles must come down to within a rectangle. */
static inline double vista_terrain_texel_spacing(const vista_terrain *terrain, vista_rect rect)
{
    double finest = terrain->paint_spacing;
    for (size_t i = 0; i < terrain->picture_count; i++)
        finest = fmin(finest, vista_picture_spacing(&terrain->pictures[i], rect));
    return finest;
}

static inline int vista_terrain_texture_size(const vista_terrain *terrain, double tile_side)
{
    return vista_drape_size(vista_terrain_texel_spacing(terrain, vista_rect_everything()),
                            tile_side);
}

static inline bool vista_terrain_is_draped(const vista_terrain *terrain)
{
    return terrain->picture_count || terrain->mosaic->spec->has_far_color;
}

/* Whether there is ground to bake in a rectangle within the extent. */
static inline bool vista_terrain_reaches(const vista_terrain *terrain, vista_rect rect)
{
    const vista_mosaic *mosaic = terrain->mosaic;
    return vista_rect_has_area(rect) &&
           (!mosaic->grid->has_sea || vista_mosaic_shore(mosaic, rect) != VISTA_ALL_SEA);
}

/* One thread's working memory, and the tile that it is on. Start from zero. */
typedef struct vista_tile_work {
    const vista_terrain *terrain;
    vista_rect square, rect;    /* `rect` is the part of the square that the terrain covers */
    vista_point step;           /* of the lattice */
    double x_metres;            /* the grid's, in its middle */
    vista_tin_point corners[2]; /* of `rect`, low and high */
    double spacing;             /* of its finest samples */
    bool is_coast;              /* of a globe: some of it is sea */
    vista_border borders[4];
    bool has_skirt[4];
    bool has_holes, has_ground; /* among its samples */
    bool has_wet, has_dry;      /* the same, where a globe's sea is told by its height */
    bool is_exact;              /* within maxError, with its holes cut */
    bool has_earthworks;        /* they reach it */
    bool takes_earthworks;      /* and it is fine enough to have their vertices */
    vista_keys segments;        /* of those */
    vista_point mends[VISTA_TIN_VERTICES];
    int texture_size;
    double lowest; /* a multiple of greedy.height_step, at or below every vertex and skirt */
    vista_greedy greedy;
    bool is_on_window; /* it has been fitted to `window` */
    vista_sample_window window;
    vista_refiner refiner;
    vista_tin coarse;
    vista_cell_grid_cache cache;
} vista_tile_work;

typedef struct vista_baked_tile {
    vista_tile_draft draft;
    vista_box plan; /* see vista_ground_tile */
    vista_packed blobs[VISTA_MAX_TILE_BLOBS];
    uint32_t blob_count, child_count;
    vista_tile_order children[4];
} vista_baked_tile;

/* Frees its frames, and leaves it without blobs or children. */
void vista_baked_tile_free(vista_baked_tile *tile);

/* Free the tile whatever the outcome. */
vista_status vista_terrain_tile(vista_tile_work *work, const vista_tile_order *order,
                                vista_baked_tile *tile, vista_error *error);

/* Fits only the borders, and orders the children that the tile would have. */
vista_status vista_terrain_outline(vista_tile_work *work, const vista_tile_order *order,
                                   vista_baked_tile *tile, vista_error *error);

static inline vista_point vista_tile_place(const vista_tile_work *w, double x_steps, double z_steps)
{
    return (vista_point){w->square.min.x + x_steps * w->step.x,
                         w->square.min.z + z_steps * w->step.z};
}

/* Fits the TIN within the borders, and sets `is_exact`. A leaf that is a full grid gets its
 * mesh instead. */
vista_status vista_tile_fit(vista_tile_work *work, vista_baked_tile *tile, double *measured,
                            vista_error *error);

vista_status vista_tile_fit_window(vista_tile_work *work, vista_baked_tile *tile, double *measured,
                                   vista_error *error);

/* Keeps the terrain's step unless heights from `low` to `high`, and the borders', would then need
 * more than 16 bits. */
void vista_tile_choose_height_step(vista_tile_work *work, double low, double high);
vista_tin_point vista_tile_border_point(const vista_tile_work *work, int border, uint32_t index);
/* Starts the TIN with the borders' vertices. */
void vista_tile_start_tin(vista_tile_work *work);

/* The worst sample in each part of the tile. */
enum { VISTA_MISS_SIDE = 64, VISTA_MISS_BINS = VISTA_MISS_SIDE * VISTA_MISS_SIDE };
typedef struct vista_misses {
    float worst, errors[VISTA_MISS_BINS];
    vista_tin_point samples[VISTA_MISS_BINS];
} vista_misses;

/* Measures the TIN against every sample. */
vista_status vista_tile_measure(vista_tile_work *work, vista_misses *misses, vista_error *error);

/* The normal on a border, which the neighbour finds too; and the slope there along X, or else Z. */
vista_vec3 vista_tile_rim_normal(vista_tile_work *work, vista_point at);
double vista_tile_rim_slope(vista_tile_work *work, vista_point at, bool along_x);

/* The first two numbers of a mesh's `drape`. */
void vista_tile_drape(const vista_tile_work *work, float drape[2]);
/* The tile's box between two heights, which count steps from its lowest. */
vista_box vista_tile_box_between(const vista_tile_work *work, int32_t low, int32_t high);

bool vista_tile_is_hole(vista_tile_work *work, double x_steps, double z_steps);

static inline bool vista_is_sea_level(double height)
{
    return fabs(height) < 1e-30; /* a made-up 0 has its last bit set */
}

/* The imagery, or NULL. Where it has data, a height of 0 does not count as sea. */
static inline const vista_picture *vista_terrain_imagery(const vista_terrain *terrain)
{
    return terrain->mosaic->spec->imagery.count ? terrain->pictures : NULL;
}

static inline bool vista_tile_has_imagery(vista_tile_work *work, vista_point at)
{
    const vista_picture *imagery = vista_terrain_imagery(work->terrain);
    return imagery && vista_picture_covers(imagery, &work->cache, at);
}

/* Whether holes, a shore or earthworks run through it. */
static inline bool vista_tile_has_edges(const vista_tile_work *work)
{
    return work->has_holes || work->has_earthworks || (work->has_wet && work->has_dry);
}

/* Adds the samples next to holes and shores to the TIN. False if they are too many. */
bool vista_tile_pin_edges(vista_tile_work *work);
bool vista_tile_drops(vista_tile_work *work, const uint16_t corners[3]);

/* Fills `segments`. False when memory runs out. */
bool vista_tile_list_segments(vista_tile_work *work);
/* These add their vertices, and then more where an edge crosses an outline. Both are false if
 * there is no room. */
bool vista_tile_pin_earthworks(vista_tile_work *work);
bool vista_tile_mend_earthworks(vista_tile_work *work, uint32_t first_new_vertex);

/* Gives a sample the height that earthworks leave it. False if their own vertices stand for it. */
bool vista_tile_shape_sample(const vista_tile_work *work, vista_vec3 *sample);

static inline bool vista_tile_shows_earthworks(const vista_tile_work *work)
{
    return work->takes_earthworks && work->is_exact;
}

/* The road, or else the water, that the middle of a triangle of the TIN lies in; or NULL. */
const vista_work *vista_tile_work_under(const vista_tile_work *work, const uint16_t corners[3]);
/* A road is lit by its own bed, and not by the slopes beside it. False off the roads. */
bool vista_tile_road_normal(const vista_tile_work *work, vista_point at, vista_vec3 *normal);

/* Turns the finished TIN into a mesh with normals and skirts, and sets the tile's box. A tile that
 * is a hole all over gets no mesh. */
vista_status vista_terrain_mesh(vista_tile_work *work, vista_baked_tile *tile, vista_error *error);

/* The same for a TIN on a window, which is stored as a recipe where the sweep can build it. */
vista_status vista_encode_sweep(vista_tile_work *work, vista_baked_tile *tile, vista_error *error);
/* Makes a mesh of every sample, and measures it near the rim. */
vista_status vista_encode_grid(vista_tile_work *work, float height_step, vista_baked_tile *tile,
                               double *worst, vista_error *error);

/* Whether the tile is as fine as its samples, so that children would add nothing. */
bool vista_tile_must_be_leaf(const vista_tile_work *work);

/* Sets the tile's final error, and orders its children if it needs any. */
void vista_tile_decide_children(vista_tile_work *work, const vista_tile_order *order,
                                vista_baked_tile *tile);

/* Adds a texture of each picture to a tile that has a mesh. */
vista_status vista_tile_add_textures(vista_tile_work *work, vista_texel_placer *place,
                                     const void *surface, vista_baked_tile *tile,
                                     vista_error *error);

#endif
