/* A small town on the Earth, for the tests of mapping formats. */
#ifndef VISTA_TESTS_BAKE_TOWN_H
#define VISTA_TESTS_BAKE_TOWN_H

#include "tests/bake/fixture.h"

/* The south-west corner of its hall, which lies 16 km from the world's origin, and its first rock.
 */
#define HALL_LON 7.6003
#define HALL_LAT 43.7304
#define ROCK_LON 7.6021
#define ROCK_LAT 43.7312

/* Hills with imagery, two buildings, three rocks, scattered trees and credits. */
const world *bake_town(void);

/* By GDAL alone: the Earth-centred place of a point above sea level, or else the ellipsoid. */
vista_vec3 on_earth(double longitude, double latitude, double height, bool above_sea);

#endif
