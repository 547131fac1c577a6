/* Writing FlightGear scenery, and asking a globe what it holds. */
#ifndef VISTA_TESTS_GLOBE_H
#define VISTA_TESTS_GLOBE_H

#include <vistalod/vistalod.h>

#include "src/tiles/ellipsoid.h"
#include "store/platform/buffer.h"
#include "tests/bake/fixture.h"

/* A grid of triangles over west, south, east and north. Its western half has the first material and
 * is a list; its eastern half has the second, and is strips and fans. */
typedef struct btg_spec {
    int version, cells;
    double area[4];
    const char *materials[2];
    double (*height)(double longitude, double latitude);
    const char *lights; /* a material: its first two vertices are lights that shine along +Y */
} btg_spec;

vista_buffer btg_bytes(btg_spec spec);

/* Paths are in the scratch folder, and their folders are made. One that ends in .gz is gzipped. */
const char *write_btg(const char *path, btg_spec spec);
const char *write_text(const char *path, const char *text);

/* Bakes to globe.vista, and opens that without threads. */
vista_scene *bake_globe(const char *format, ...) VISTA_PRINTF(1, 2);
vista_scene *open_globe(void);

/* Loads all round a place. The state lasts until the next call. */
const vista_lease_state *hold(vista_scene *scene, double longitude, double latitude, double radius);

/* The height of the finest ground, which must be there. */
double height_at(vista_scene *scene, double longitude, double latitude);

#endif
