/* A world's whole grid in flat arrays, and a plain search over it: what the tests compare routes
 * with. It shares no searching code with src/nav. */
#ifndef VISTA_TESTS_NAV_PLAIN_H
#define VISTA_TESTS_NAV_PLAIN_H

#include <vistalod/nav.h>

#include "src/nav/grid/grid.h"

enum { PLAIN_BUCKETS = 33 };

typedef struct plain_node {
    vista_nav_floor floor;
    float cost; /* negative once it is settled */
} plain_node;

typedef struct plain_entry {
    uint32_t key; /* the bits of its estimate, which sort as that does */
    uint32_t node;
    uint16_t x, z;
} plain_entry;

typedef struct plain_grid {
    vista_nav_record spec;
    vista_nav_place corner; /* in cells */
    uint32_t width, depth;
    uint32_t *starts; /* by cell */
    VISTA_ARRAY(plain_node) nodes;
    uint8_t *came_by; /* for each node: the way, from which a route can be traced */
    /* A radix heap: an entry lies by the highest bit in which its key differs from the least. On
     * frontiers this long it is much quicker than a binary heap. */
    VISTA_ARRAY(plain_entry) heap[PLAIN_BUCKETS];
    uint32_t least;
    uint64_t expanded; /* by the last search */
} plain_grid;

/* The world's layer, or else the grid that those options generate. Free it whatever the outcome. */
vista_status plain_load(plain_grid *grid, const char *world, const vista_nav_options *options,
                        vista_error *error);
void plain_free(plain_grid *grid);

/* Where a node stands. */
void plain_position(const plain_grid *grid, uint32_t node, double position[3]);
/* The lowest floor at a place, or VISTA_NONE. */
uint32_t plain_node_at(const plain_grid *grid, double x, double z);

/* Call it before each search. */
void plain_reset(plain_grid *grid);
/* A* to `to`, which returns the length in metres or infinity. With VISTA_NONE it is Dijkstra's
 * search of all that can be reached, and plain_distance then gives each node's. */
double plain_search(plain_grid *grid, uint32_t from, uint32_t to);
double plain_distance(const plain_grid *grid, uint32_t node);

#endif
