/* Ground that has a vertex at every sample. Only heights are stored, each as its difference from
 * what its neighbours predict. The samples that lie inside the rim form the core, whose cells are
 * two triangles each. A ring of triangles joins it to the rim. */
#ifndef VISTA_DECODE_GROUND_GRID_H
#define VISTA_DECODE_GROUND_GRID_H

#include "src/decode/ground.h"

enum {
    VISTA_TAG_GRID = VISTA_TAG('G', 'R', 'I', 'D'), /* one vista_grid_record */
    VISTA_MAX_GRID_SIDE = 256,
    VISTA_GRID_TERMS = 7,
    VISTA_GRID_WEIGHT_BITS = 7 /* after the point */
};

typedef struct vista_grid_record {
    uint16_t first_column, first_row, columns, rows; /* of the samples that are stored */
    int16_t weights[VISTA_GRID_TERMS];
} vista_grid_record;

/* The columns of one row that are vertices, and the number that its column 0 would have. */
typedef struct vista_grid_span {
    int32_t first, last, vertex;
} vista_grid_span;

vista_grid_span vista_grid_span_of(const vista_ground_record *record, const vista_grid_record *grid,
                                   int32_t row);

/* A sample is guessed to be the one above it, plus these neighbours' differences from that one by
 * their weights. They are given as columns and rows back. */
static const int8_t vista_grid_neighbours[VISTA_GRID_TERMS][2] = {{1, 0}, {2, 0}, {-1, 1}, {1, 1},
                                                                  {2, 1}, {0, 2}, {1, 2}};

/* The guesses along one row. What the rows above contribute is summed first, for all of it at once.
 */
typedef struct vista_grid_row {
    uint32_t sums[VISTA_MAX_GRID_SIDE];
    uint32_t weights[VISTA_MAX_GRID_SIDE][2]; /* of the two samples before */
} vista_grid_row;

/* `own` is the row, after those above it. Near the edges the guess is the plane through the three
 * nearest neighbours, or as many as there are. */
void vista_grid_begin_row(vista_grid_row *guesses, const vista_grid_record *grid,
                          const uint16_t *own, int32_t row);

static inline uint16_t vista_grid_guess(const vista_grid_row *guesses, int32_t column,
                                        const uint16_t before[2])
{
    const uint32_t *weights = guesses->weights[column];
    return (uint16_t)((guesses->sums[column] + weights[1] * before[1] + weights[0] * before[0]) >>
                      VISTA_GRID_WEIGHT_BITS);
}

#endif
