/* Checks routes against a world's triangles, with none of navigation's code. */
#ifndef VISTA_TESTS_NAV_TERRAIN_CHECK_H
#define VISTA_TESTS_NAV_TERRAIN_CHECK_H

#include "tests/nav/walker.h"

/* The world may have terrain, buildings, and upright instances that are at least a metre thick. */
void terrain_check_begin(const char *path, double radius, double slope);
/* Fails unless every 5 cm of the route is on ground that is gentle enough, and clear of the rest.
 */
void terrain_check(const answer *a);

#endif
