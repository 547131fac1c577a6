/* How the tiles of a globe are named.
 *
 * A tile is 2^level eighths of a degree from north to south, and z counts those southward from the
 * equator. x counts its own widths eastward from longitude 0. At level 0 it is one of FlightGear's
 * buckets, or within a degree of a pole a third of one. Finer tiles are quarters, and coarser ones
 * are as wide as they are high, or as their widest bucket. */
#ifndef VISTA_TILES_GEODETIC_H
#define VISTA_TILES_GEODETIC_H

#include "src/tiles/grid.h"

enum { VISTA_GEODETIC_ROOT_LEVEL = 9, VISTA_GEODETIC_ROOTS = 24 };

typedef struct vista_degrees {
    double west, south, east, north;
} vista_degrees;

/* A tile's rectangle. Near the roots it may reach past a pole or the date line. */
vista_degrees vista_geodetic_square(vista_tile_key key);

/* The part of that which is on the Earth. It has no area for a key that names no tile. */
vista_degrees vista_geodetic_tile(vista_tile_key key);

/* The Earth-centred box round a rectangle between two heights. */
vista_box vista_geodetic_box(vista_degrees area, double lowest, double highest);

/* The tile of a level that holds a place, which must be within 180 and 90 degrees. */
vista_tile_key vista_geodetic_tile_at(int level, double longitude, double latitude);

/* Lists those that lie on the Earth, from the north-west, and returns how many they are. */
unsigned vista_geodetic_children(vista_tile_key key, vista_tile_key children[4]);
vista_tile_key vista_geodetic_root(unsigned index);

#endif
