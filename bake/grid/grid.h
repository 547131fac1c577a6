/* What a bake asks of a world's grid. It works on a plane with +X to the east and +Z to the south,
 * and the grid says how that plane is tiled and where it lies in the stored world. bake/planar and
 * bake/geodetic each fill this table, and the pipeline chooses one. */
#ifndef VISTA_BAKE_GRID_GRID_H
#define VISTA_BAKE_GRID_GRID_H

#include "bake/base/rect.h"
#include "bake/base/report.h"
#include "bake/grid/tangent.h"
#include "src/tiles/grid.h"
#include "store/write/writer.h"

/* Metres in a degree at the equator. It is whole, so that the edges of tiles are exact. */
#define VISTA_DEGREE VISTA_PLANE_DEGREE

enum { VISTA_MAX_GRID_ROOTS = 24 };

struct vista_baked_tile;
struct vista_border_plan;
struct vista_crs;
struct vista_description;
struct vista_ground;
struct vista_ground_hit;
struct vista_ground_probe;
struct vista_ground_tile;
struct vista_layout;
struct vista_mosaic;
struct vista_placed;
struct vista_raster;
struct vista_raster_file;
struct vista_site;
struct vista_tile_order;
struct vista_tile_work;

typedef vista_status vista_sample_sink(void *user, const vista_vec3 *samples, size_t count,
                                       vista_error *error);

/* How the world is laid out, and how rasters and CRSs map to its plane. */
typedef struct vista_grid_mapping {
    /* Fills the layout, and places the mosaic's maps. `old` is the world being replaced, or NULL.
     */
    vista_status (*lay_out)(struct vista_layout *layout, struct vista_mosaic *mosaic,
                            const struct vista_description *description,
                            const vista_world_record *old, const vista_reporter *reporter,
                            vista_error *error);

    /* Both convert in place, and are false where there is no answer. */
    bool (*from_lonlat)(const struct vista_site *site, vista_point *point);
    bool (*to_lonlat)(const struct vista_site *site, vista_point *point);

    /* A raster is tried this many times, a turn round the Earth apart. */
    int raster_copies;
    /* Converts a point of a raster's CRS. `longitude` is that of the raster's middle. */
    bool (*from_raster)(const struct vista_crs *crs, const struct vista_site *site,
                        double longitude, vista_point *point);
    /* The longitude near which a raster in degrees holds a point. `middle` is the raster's own. */
    double (*raster_longitude)(const struct vista_site *site, vista_point at, double middle);
    /* Optional. Narrows `wanted` to what a raster over `extent` can give; false if that is nothing.
     */
    bool (*clip_to_raster)(vista_rect extent, vista_rect *wanted);
    /* Optional. Readies a georeferenced raster for placing. */
    vista_status (*prepare_raster)(struct vista_raster_file *file, const char *crs,
                                   const double *no_data, vista_error *error);

    /* Places a height map that is a plain image, and warns of what that had to assume. */
    void (*place_image)(const struct vista_mosaic *mosaic, struct vista_raster_file *file);
    void (*warn_of_image)(const struct vista_mosaic *mosaic, const char *path,
                          const vista_reporter *reporter);
    /* Samples from a height map's edge to that of a plain image stretched over it. */
    double image_inset;
} vista_grid_mapping;

/* How terrain tiles are fitted, stored and probed. */
typedef struct vista_grid_terrain {
    double error_share;      /* of maxError, that a TIN may use */
    double max_height_steps; /* in a tile; beyond that, its step is doubled */
    bool fits_windows;       /* finish_tile can store a TIN that was fitted to a window */
    int border_pieces;       /* a border is sampled in at least this many even pieces */

    /* The part of the plane that a height map gives ground to. */
    vista_rect (*land_of)(const struct vista_layout *layout, const struct vista_raster *raster);
    /* Optional. Moves a point to where the mosaic holds it; false at sea. */
    bool (*find_land)(const struct vista_mosaic *mosaic, vista_point *at);
    /* Sets the extent that the terrain's tiles cover, and returns the level of its roots. */
    int (*root_level)(const struct vista_layout *layout, const struct vista_mosaic *mosaic,
                      vista_rect *extent);

    /* Optional. They add the ground's curvature to a tile, its borders and its samples. */
    void (*begin_tile)(struct vista_tile_work *work);
    void (*begin_border)(struct vista_tile_work *work, int border, struct vista_border_plan *plan);
    vista_status (*extra_samples)(struct vista_tile_work *work, vista_sample_sink *take, void *user,
                                  vista_error *error);
    /* Metres: how much deeper than needed a tile's skirts are, and its longest side. */
    double (*skirt_margin)(const struct vista_tile_work *work);
    double (*longest_side)(const struct vista_tile_work *work);
    /* Turns the fitted TIN into blobs, and orders the tile's children. */
    vista_status (*finish_tile)(struct vista_tile_work *work, const struct vista_tile_order *order,
                                struct vista_baked_tile *tile, vista_error *error);
    /* Writes the layer "terrain", once the ground has all its tiles. */
    vista_status (*write_layer)(const struct vista_mosaic *mosaic, struct vista_ground *ground,
                                vista_writer *writer, const vista_reporter *reporter,
                                vista_error *error);

    /* Optional: without them, a tile's children follow one another. The first readies the ground
     * for the second, which gives NULL for a tile that it lacks. */
    void (*sort)(struct vista_ground *ground);
    const struct vista_ground_tile *(*find)(const struct vista_ground *ground, vista_tile_key key);
    /* Optional. Where on the plane a texel lies that is draped at this x and z of a tile's frame.
     */
    vista_point (*draped_at)(const vista_tangent *frame, vista_point local);

    /* The leaf under a point, or NULL; and where the probe's leaf lies at a point. */
    const struct vista_ground_tile *(*leaf_at)(const struct vista_ground *ground, vista_point at);
    struct vista_ground_hit (*hit)(const struct vista_ground_probe *probe, vista_point at);
} vista_grid_terrain;

typedef struct vista_bake_grid {
    vista_grid_kind kind; /* for the world file, and for the tables of src/tiles/grid.h */
    bool has_sea;         /* where no map gives ground, there is sea at a height of 0 */
    int leaf_level;       /* of the largest leaves of instances */

    /* A tile's rectangle on the plane, and the origin of its local frame in the world. */
    vista_rect (*square)(double bucket_size, vista_tile_key key);
    vista_vec3 (*origin)(double bucket_size, vista_tile_key key);
    /* Lists tiles that cover at least the four of `level` round the plane's origin, row by row from
     * the north-west. Returns how many they are. */
    unsigned (*roots)(int level, vista_tile_key roots[VISTA_MAX_GRID_ROOTS]);
    /* Metres on the ground in one unit along X, and how far along X some metres reach. */
    double (*x_scale)(double z);
    double (*x_reach)(double z, double metres);
    /* The tile of a level that holds a point. */
    vista_tile_key (*tile_at)(double bucket_size, int level, vista_point at);
    /* From the plane into the world; and back, to the longitude that is nearest `near`. */
    vista_vec3 (*wrap)(vista_point at, double height);
    vista_vec3 (*unwrap)(vista_vec3 point, double near);
    /* Optional. Moves an upright instance from the plane into the world. */
    struct vista_placed (*to_world)(struct vista_placed placed);

    const vista_grid_mapping *mapping;
    const vista_grid_terrain *terrain;
} vista_bake_grid;

/* Whether x and z alone name a place in the stored world. */
static inline bool vista_has_map_axes(const vista_bake_grid *grid)
{
    return vista_grid_of(grid->kind)->has_map_axes;
}

/* Metres on the ground in one unit along X. It is clamped near a pole. */
static inline double vista_x_metres(const vista_bake_grid *grid, double z)
{
    return fmax(grid->x_scale(z), 0.01);
}

/* Metres on the ground between two points that are near each other. */
static inline double vista_metres_between(const vista_bake_grid *grid, vista_point a, vista_point b)
{
    const double x = (a.x - b.x) * vista_x_metres(grid, (a.z + b.z) / 2), z = a.z - b.z;
    return sqrt(x * x + z * z);
}

/* Bounds all that lies within some metres of a small rectangle. */
static inline vista_rect vista_rect_widened(const vista_bake_grid *grid, vista_rect r,
                                            double metres)
{
    const double x = metres / vista_x_metres(grid, fmax(fabs(r.min.z), fabs(r.max.z)) + metres);
    return (vista_rect){{r.min.x - x, r.min.z - metres}, {r.max.x + x, r.max.z + metres}};
}

/* On a globe, X repeats every turn. Gives the repeat that is nearest to `near`. */
static inline double vista_x_beside(const vista_bake_grid *grid, double x, double near)
{
    const double turn = 360 * VISTA_DEGREE;
    return vista_has_map_axes(grid) ? x : x + turn * round((near - x) / turn);
}

/* The local frame that a tile with this origin has. */
static inline vista_tangent vista_frame_at(const vista_bake_grid *grid, vista_vec3 origin)
{
    vista_tangent frame = {origin};
    vista_grid_of(grid->kind)->frame(origin, frame.rotation);
    return frame;
}

#endif
