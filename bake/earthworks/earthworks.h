/* Roads, rivers and lakes, as they shape the ground. Once they are indexed, any thread may ask. */
#ifndef VISTA_BAKE_EARTHWORKS_H
#define VISTA_BAKE_EARTHWORKS_H

#include "bake/geo/region.h"
#include "src/base/index.h"
#include "src/base/sort.h"

/* Metres. No segment is longer, so that a TIN of its cross-sections follows it. */
#define VISTA_SECTION_SPACING 12.0
#define VISTA_LEAST_SHOULDER 4.0 /* metres */
#define VISTA_LOWEST_LAND 1.5    /* metres, where there is a sea */

typedef enum vista_work_kind { VISTA_ROAD, VISTA_RIVER, VISTA_LAKE } vista_work_kind;

typedef struct vista_work {
    vista_work_kind kind;
    float half_width;  /* 0 for a lake, whose path is its shore */
    float shoulder;    /* over this distance from its edge, the ground returns to its own height */
    float depth;       /* of water */
    double level;      /* of water; NaN until it is settled, unless it was given */
    uint32_t material; /* of a road or a bed, among the world's; or VISTA_NONE */
    uint32_t color;    /* of water, as 0xRRGGBB */
    vista_region region; /* of a lake */
    bool is_sea;         /* a lake at 0 that gets no surface of water. It is the last work */
} vista_work;

/* A segment runs from each point to the next, but for the last of a path. */
typedef struct vista_path_point {
    vista_point at;
    float height; /* of a road's bed, or of the water's surface; NaN until it is settled */
    uint32_t work : 31, is_last : 1;
} vista_path_point;

enum { VISTA_LAKE_BINS = 64 }; /* on a side */

/* Start with `grid` and `extent` set, and the rest zero. Places are on the grid's plane, and
 * distances are metres on the ground. */
typedef struct vista_earthworks {
    const vista_bake_grid *grid;
    vista_rect extent; /* of the terrain */
    VISTA_ARRAY(vista_work) works;
    VISTA_ARRAY(vista_path_point) points;

    double cell_size;
    vista_keys entries; /* sorted: a cell's row and column in 16 bits each, over a segment that
                           reaches it */
    vista_index firsts; /* from a cell to its first entry */
    vista_keys lakes;   /* sorted: a bin, over a lake whose bounds reach it */
    uint32_t lake_starts[VISTA_LAKE_BINS * VISTA_LAKE_BINS + 1];
} vista_earthworks;

static inline bool vista_earthworks_have_sea(const vista_earthworks *e)
{
    return e->works.count && e->works.items[e->works.count - 1].is_sea;
}

/* Lakes and rivers come before the roads. */
static inline bool vista_earthworks_have_water(const vista_earthworks *e)
{
    return vista_earthworks_have_sea(e) || (e->works.count && e->works.items->kind != VISTA_ROAD);
}

/* The road, or the water, that bears most on a point. */
typedef struct vista_nearest_work {
    const vista_work *work; /* NULL if none is near */
    double distance; /* to the edge of all roads, or all water: negative within. Or infinite */
    double height;
    vista_point centre; /* the nearest point of a road's or river's line */
} vista_nearest_work;

typedef struct vista_works_near {
    vista_nearest_work road, water;
    vista_point at;
} vista_works_near;

/* ---- index.c. The first two are false when memory runs out. --------------------------------- */

/* Adds a path to the last work. */
bool vista_earthworks_add_path(vista_earthworks *works, const vista_point *points, size_t count);
/* Call it again after adding more. */
bool vista_earthworks_index(vista_earthworks *works);
void vista_earthworks_free(vista_earthworks *e);

/* Visits the entries of the cells that a rectangle meets, until `visit` says false. A segment may
 * come several times. Returns whether it never did. */
typedef bool vista_segment_visitor(void *user, const vista_path_point *segment);
bool vista_earthworks_visit(const vista_earthworks *works, vista_rect rect,
                            vista_segment_visitor *visit, void *user);

/* The entries of the cell that holds a point. Their lower 32 bits are segments. */
size_t vista_earthworks_cell(const vista_earthworks *e, vista_point at, const uint64_t **entries);
/* The lake that holds a point, or NULL. */
const vista_work *vista_lake_at(const vista_earthworks *e, vista_point at);

/* Whether any changes the ground in a rectangle. */
bool vista_earthworks_reach(const vista_earthworks *works, vista_rect rect);
/* It changes with all that bears on a rectangle, and is 0 if nothing does. */
uint64_t vista_earthworks_hash(const vista_earthworks *e, vista_rect rect);

/* ---- shape.c -------------------------------------------------------------------------------- */

/* How far from the edge of water its bed comes to its full depth. */
double vista_work_shelf(const vista_work *work);

vista_works_near vista_earthworks_near(const vista_earthworks *e, vista_point at);

/* The lowest surface of the rivers that hold a point and have their heights; or NaN. */
double vista_lowest_river_at(const vista_earthworks *e, vista_point at);

/* The ground, where it would have the height `natural` without them. */
double vista_shaped_height(const vista_earthworks *e, const vista_works_near *near, double natural);

/* Whether a road or water comes within `distance` of a point. */
bool vista_earthworks_cover(const vista_earthworks *works, vista_point at, double distance);

#endif
