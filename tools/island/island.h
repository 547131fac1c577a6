/* `vistalod-island`: makes the inputs of the demo's world from a seed. */
#ifndef VISTA_TOOLS_ISLAND_H
#define VISTA_TOOLS_ISLAND_H

#include <stdio.h>

#include "bake/model/mesh/geometry.h"
#include "pixels/color.h"
#include "pixels/noise.h"

enum { ISLAND_SIDE = 40960, ISLAND_SAMPLES = 2049, MAX_VILLAGES = 28 }; /* the side is in metres */
enum { TREE_LINE = 1150, SNOW_LINE = 1400 };
enum { STREETS = 7, MAX_LAKES = 6 };

/* Values on a square grid that spans the island, with x = z = 0 in its middle. */
typedef struct field {
    int side;
    float *values;
} field;

typedef struct village {
    double x, z, radius;
    vista_vec3 gates[STREETS]; /* where its streets end in open country */
    int gate_count;
} village;

typedef struct lake {
    double x, z, radius, level;
} lake;

typedef struct island {
    uint32_t seed;
    const char *folder;
    field heights;
    field relief; /* metres above the surroundings */
    village villages[MAX_VILLAGES];
    lake lakes[MAX_LAKES];
    int village_count, lake_count;
} island;

/* These end the program with a message, if memory ran out or the call failed. */
void *need(void *memory);
void check(vista_status status);
extern vista_error island_error;

/* These two print nothing but errors. The path lasts until the next call. */
const char *island_path(const island *land, const char *name);
void island_write(const island *land, const char *name, const void *bytes, size_t size);

FILE *begin_list(const island *land, const char *name, const char *header);
void end_list(const island *land, const char *name, FILE *list);
#define ROADS_HEADER "WKT,width\n"
void write_road(FILE *list, const vista_vec3 *points, size_t count, double width);
void write_point(FILE *list, vista_vec3 point, bool is_first); /* as part of WKT */

static inline vista_vec3 heading(double yaw)
{
    return (vista_vec3){sin(yaw * VISTA_RADIANS), 0, -cos(yaw * VISTA_RADIANS)};
}

/* From 0 to 1, advancing `state`. */
double random_share(uint64_t *state);

field field_create(int side);
double field_position(const field *f, int index);
float field_at(const field *f, double x, double z);
/* Rise over run. */
float field_slope(const field *f, double x, double z);
/* A smoothed copy; `radius` is in samples. */
field field_blur(const field *f, int radius);

void raise_land(island *land);
void found_villages(island *land); /* and writes villages.csv */
void dig_lakes(island *land);
void write_lanes(const island *land);
void write_textures(const island *land);
void paint_land(const island *land);
void write_models(const island *land);
void write_puff(const island *land);
void write_view(const island *land);

/* The top of a house's chimney, in its own space. */
vista_vec3 chimney_of(const char *house);

/* Of those that have textures; NULL past the last. */
const char *material_name(size_t index);

/* To the nearest village, or lake, in its own radii. */
float remoteness(const island *land, double x, double z);
double lake_distance(const island *land, double x, double z);

/* How much of the ground at a point is wooded, from 0 to 1. */
float woodland_at(const island *land, double x, double z);

#endif
