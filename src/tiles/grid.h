/* The two grids, planar and geodetic, behind one interface. Code outside planar.c and geodetic.c
 * asks these tables for all that depends on the grid. */
#ifndef VISTA_TILES_GRID_H
#define VISTA_TILES_GRID_H

#include <vistalod/scene.h>
#include <vistalod/world.h>

#include "src/base/ray.h"
#include "src/tiles/ellipsoid.h"
#include "src/tiles/mercator.h"

/* A globe is baked on a plane of longitude and latitude, with this many metres to a degree. */
#define VISTA_PLANE_DEGREE 111320.0

/* As a world file stores it. */
typedef enum vista_grid_kind { VISTA_GRID_PLANAR, VISTA_GRID_GEODETIC } vista_grid_kind;

/* The space that tiles lie in. */
typedef struct vista_grid {
    bool has_map_axes; /* x and z alone name a place */
    double radius;     /* of the ground's curvature, in metres; 0 if it is flat */
    double (*height)(vista_vec3 point);
    vista_vec3 (*up)(vista_vec3 point);
    /* The local frame: the quaternion that turns +X to the east, +Y up and +Z to the south. */
    void (*frame)(vista_vec3 point, double rotation[4]);

    /* How far ground must be shown for the horizon to be whole; 0 if the ranges decide alone. */
    double (*horizon_distance)(vista_vec3 eye);
    /* What ground that is nowhere below the height `lowest` hides from the eye. */
    vista_horizon (*horizon)(vista_vec3 eye, double lowest);

    /* A ray straight down through a point, from above all of the world's ground. */
    vista_segment (*plumb_line)(const vista_world *world, vista_vec3 point);
    /* Bounds what lies above and below a box, at least as far as `reach`. */
    vista_box (*column)(vista_box box, double reach);
    /* Whether a box comes within `radius` of a point, seen from above. `distance` orders such
     * boxes. */
    bool (*is_within)(const vista_box *box, vista_vec3 point, double radius, double *distance);

    /* False for a place that the grid cannot hold. `map` is about the world's origin. */
    bool (*from_lonlat)(const vista_mercator *map, vista_geodetic place, vista_vec3 *point);
    bool (*to_lonlat)(const vista_mercator *map, vista_vec3 point, vista_geodetic *place);
} vista_grid;

/* How tiles are named. It is a table of its own, so that a game's update links none of it. */
typedef struct vista_tiling {
    vista_tile_key (*parent)(vista_tile_key key);
    /* Lists them row by row from the north-west, and returns how many they are. */
    unsigned (*children)(vista_tile_key key, vista_tile_key children[4]);
    /* What an area is compared with: a tile's box, or its longitudes in x and latitudes in z. */
    vista_box (*footprint)(vista_tile_key key, vista_box box);
} vista_tiling;

extern const vista_grid vista_planar_grid, vista_geodetic_grid;
extern const vista_tiling vista_planar_tiling, vista_geodetic_tiling;

static inline const vista_grid *vista_grid_of(vista_grid_kind kind)
{
    return kind == VISTA_GRID_GEODETIC ? &vista_geodetic_grid : &vista_planar_grid;
}

static inline vista_grid_kind vista_grid_kind_of(const vista_world *world)
{
    return world->geodetic ? VISTA_GRID_GEODETIC : VISTA_GRID_PLANAR;
}

static inline const vista_grid *vista_world_grid(const vista_world *world)
{
    return vista_grid_of(vista_grid_kind_of(world));
}

static inline const vista_tiling *vista_tiling_of(vista_grid_kind kind)
{
    return kind == VISTA_GRID_GEODETIC ? &vista_geodetic_tiling : &vista_planar_tiling;
}

/* How far a box reaches along one axis of the local frame at its middle. */
double vista_grid_extent(const vista_grid *grid, const vista_box *box, vista_vec3 axis);

/* Whether `above` is the tile of that key, or lies above it. */
bool vista_tile_leads_to(const vista_tiling *tiling, vista_tile_key above, vista_tile_key key);

/* A column or row of tiles one level up. */
static inline int32_t vista_half_down(int32_t index)
{
    return (index - (index & 1)) / 2;
}

/* Whether a local frame has the world's own axes. */
static inline bool vista_is_unturned(const double rotation[4])
{
    return rotation[3] == 1;
}

#endif
