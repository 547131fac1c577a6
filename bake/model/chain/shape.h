/* The input of a chain, taken apart into what the simplifiers need. */
#ifndef VISTA_BAKE_CHAIN_SHAPE_H
#define VISTA_BAKE_CHAIN_SHAPE_H

#include <string.h>
#include <vistalod/chain.h>

#include "bake/model/chain/surface.h"
#include "bake/model/mesh/affine.h"

/* The input's vertices with those that are alike made one. */
typedef struct vista_weld {
    uint32_t count;
    uint32_t *of;       /* by input vertex; VISTA_NONE if no triangle has it */
    uint32_t *first;    /* an input vertex for each */
    float *positions;   /* packed x, y, z */
    uint32_t *indices;  /* the solid's triangles */
    uint32_t pin_count; /* positions after the first `count`; see pin_locked */
} vista_weld;

/* A small, separate sheet of foliage. */
typedef struct vista_card {
    uint32_t first_index, index_count; /* among the shape's card_indices */
    vista_box box;
} vista_card;

/* Every triangle belongs either to a card or to the solid. A chart is a connected piece of the
 * surface with no seam across it. */
typedef struct vista_shape {
    vista_arena arena, surface_pool; /* two threads fill it */
    const vista_chain_input *input;
    float *positions, *normals; /* of the input, packed */
    vista_weld places, wedges;  /* alike in position; and in attributes too */
    vista_weld creases;      /* and in normal too. Empty if that changes nothing, or nearly all */
    uint32_t *next_at_place; /* by input vertex: a list from places.first */
    bool *flat;              /* by input vertex: its normal is that of all its triangles */
    uint32_t *charts;        /* by wedge */
    float *chart_areas;      /* by chart */
    double area;             /* of all triangles */

    uint32_t solid_count; /* triangles */
    const uint32_t *solid_indices;
    vista_surface solid;

    vista_card *cards; /* in an order in which any first few are spread evenly */
    uint32_t card_count, card_triangles;
    uint32_t *card_indices;
    vista_box card_box;
    double card_area;
    vista_surface foliage;
} vista_shape;

/* A level while it is being made: three corners to a triangle. */
typedef struct vista_corners {
    vista_chain_vertex *items;
    uint32_t count;
} vista_corners;

/* Functions here return false if memory runs out. Free the shape either way. */
bool vista_shape_prepare(vista_shape *shape, const vista_chain_input *input);
void vista_shape_free(vista_shape *shape);

static inline vista_chain_vertex vista_shape_vertex(const vista_shape *shape, uint32_t vertex)
{
    vista_chain_vertex made = {.source = vertex};
    memcpy(made.position, shape->positions + vertex * 3, sizeof made.position);
    memcpy(made.normal, shape->normals + vertex * 3, sizeof made.normal);
    return made;
}

/* Sorts the triangles into cards and the solid, given the connected piece of each place. */
bool vista_cards_find(vista_shape *shape, const uint32_t *pieces);

/* These append about `target` triangles, or fewer, and raise `error` to what they measure. */
bool vista_cards_thin(const vista_shape *shape, uint32_t target, vista_corners *out, float *error);
bool vista_solid_simplify(const vista_shape *shape, uint32_t target, vista_corners *out,
                          float *error);

/* The first `count` of the shape's cards in a level. Each one's corners end where the next's start.
 */
typedef struct vista_kept_cards {
    vista_chain_vertex *corners;
    const uint32_t *starts;
    uint32_t count;
} vista_kept_cards;

/* Moves and scales them to cover what all the cards do. `growth` would give them the same area. */
bool vista_crown_fit(const vista_shape *shape, const vista_kept_cards *kept, double growth);

/* What the level's silhouettes gain and lose, as a share of the solid's. */
float vista_outline_change(const vista_shape *shape, vista_triangles level);

/* A closed skin round the solid, which must have an extent. Its vertices are not the input's, so it
 * has only `count`, `positions` and `indices`. */
bool vista_wrap(const vista_shape *shape, vista_weld *skin, uint32_t *triangles,
                vista_arena *arena);

/* Appends a triangle of the simplified solid, finding attributes and normals for its corners. */
void vista_dress_triangle(const vista_shape *shape, const vista_weld *weld,
                          const uint32_t corners[3], vista_corners *out);

#endif
