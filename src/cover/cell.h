/* A square of one rule's ground cover, as its loader has made it. */
#ifndef VISTA_COVER_CELL_H
#define VISTA_COVER_CELL_H

#include <vistalod/draw.h>

#include "src/edit/orders.h"
#include "src/ground/weights.h"
#include "src/tiles/grid.h"

enum {
    VISTA_PATCHES = 4, /* on a cell's side */
    VISTA_BANDS = 8    /* each holds an even share of a patch, and fades out on its own */
};

typedef struct vista_patch {
    float center[3], radius;          /* from the cell's corner */
    uint32_t starts[VISTA_BANDS + 1]; /* among the cell's slots. The first band is seen farthest */
} vista_patch;

/* Its slots follow it. */
typedef struct vista_cover_cell {
    vista_vec3 corner;
    uint32_t count, first_slot;
    vista_patch patches[VISTA_PATCHES * VISTA_PATCHES];
} vista_cover_cell;

static inline vista_slot *vista_cell_slots(const vista_cover_cell *cell)
{
    return (vista_slot *)(cell + 1);
}

/* In the tile's space, from a cell's corner, whose y is 0. */
typedef struct vista_ground_triangle {
    float x[3], y[3], z[3];
    uint32_t layer; /* of its part's material; VISTA_NONE where the weights say */
} vista_ground_triangle;

typedef struct vista_clearing {
    float x[3], z[3];
} vista_clearing;

/* What a model covers of the ground, in its own x and z. It is empty unless it is a structure. */
typedef struct vista_base {
    float min[2], max[2];
} vista_base;

/* All that a cell is made from. The scene's thread copies it, as the tile may leave meanwhile. */
typedef struct vista_cover_order {
    vista_cover_record rule;
    const vista_grid *grid;
    vista_tile_space space;
    vista_vec3 corner; /* of the cell, in that space */
    vista_vec3 offset; /* of its world */
    double side;
    float reach; /* of the model from its origin, at its largest */
    VISTA_ARRAY(vista_ground_triangle) triangles;
    VISTA_ARRAY(vista_clearing) clearings;
    vista_texel_window window;
    VISTA_ARRAY(uint8_t) texels, mask; /* the second may be empty */
    vista_excerpt additions;
    VISTA_ARRAY(vista_base) bases; /* by the number of a name in the journal */
} vista_cover_order;

/* The candidates on a cell's side: one to each square of a grid, and as many in every patch. */
static inline uint32_t vista_cell_candidates(const vista_cover_record *rule, double side)
{
    return VISTA_PATCHES * (uint32_t)ceil(sqrt((double)rule->density) * side / VISTA_PATCHES);
}

static inline size_t vista_cell_bytes(size_t slots)
{
    return sizeof(vista_cover_cell) + slots * sizeof(vista_slot);
}

/* sow.c: for a job whose order is a vista_cover_order. It gives the same bytes on every CPU. */
vista_preparer vista_sow_cell;

static inline bool vista_is_cover(const vista_entry *entry)
{
    return VISTA_IS_FULL && entry->prepare == vista_sow_cell;
}

/* clearings.c. The first adds those under the structures that edits have added. */
vista_status vista_clear_additions(vista_cover_order *order, const vista_allocator *allocator,
                                   vista_error *error);
bool vista_clearing_is_near(const vista_clearing *clearing, float x, float z, float distance);

#endif
