/* Running one test on both grids, at places where a globe is awkward. */
#ifndef VISTA_TESTS_PLANET_SITES_H
#define VISTA_TESTS_PLANET_SITES_H

#include "tests/planet/globe.h"

/* Level ground at 10 m reaches 3 km each way from its middle. */
typedef struct site {
    const char *grid;
    double longitude, latitude;
    vista_scene *scene;
} site;

/* Calls `test` for a globe at each place and for a planar world at one, having written the height
 * map. */
void at_each_site(void (*test)(site *s));

/* The longitude and latitude some metres east and north of the middle, and the two as text. */
vista_geodetic site_place(const site *s, double east, double north, double height);
const char *site_text(const site *s, double east, double north, const char *between);
/* A rectangle, as WKT in quotes. */
const char *site_polygon(const site *s, double west, double south, double east, double north);

/* Bakes and opens a world, and holds its middle. Each text is further members, after a comma. */
void site_bake(site *s, const char *terrain, const char *members);

vista_vec3 site_position(const site *s, double east, double north, double height);
/* Metres east, up and north of the middle. */
vista_vec3 site_offset(const site *s, const double position[3]);

/* The first hit between two such places. Its kind is nothing for a miss. */
vista_hit site_ray(const site *s, vista_vec3 from, vista_vec3 to);
vista_hit site_drop(const site *s, double east, double north);

#endif
