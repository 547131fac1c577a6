/* Ground that has a vertex at some of the samples. A sweep down the rows builds it, and only what
 * the sweep cannot predict is stored. The decoder and the encoder share these steps.
 *
 * Each edge runs from an earlier vertex to a later one. The front lists, from left to right, the
 * vertices that edges already lead to, but that have not had their turn. A move picks one, and says
 * how many edges leave it. The first and the last lead to its neighbours in the front, which makes
 * two triangles; each other leads to a new vertex; and a single edge shows that the neighbours are
 * one. The ends of the front belong to the rim, whose places are known beforehand. */
#ifndef VISTA_DECODE_SWEEP_H
#define VISTA_DECODE_SWEEP_H

#include "src/decode/ground.h"

enum {
    VISTA_TAG_MOVES = VISTA_TAG('M', 'O', 'V', 'E'),  /* which vertex is next, and its edges */
    VISTA_TAG_COLUMNS = VISTA_TAG('C', 'O', 'L', 'S') /* of the inner vertices */
};

/* The table starts with a signed number: the first corner's edges. Then a move is a byte: the
 * groups to skip times 16, plus the edges. A signed number is added to either if it is
 * VISTA_MOVE_MOST. With no edges it goes back to the left, and down by as many rows as it skips.
 */
enum { VISTA_MOVE_MOST = 15 };

/* On the tile's lattice. */
typedef struct vista_sweep_vertex {
    float x, z, y;
    int32_t column;
    float normal[4]; /* x, z and y, as long as the area that it stands for */
} vista_sweep_vertex;

typedef struct vista_sweep_turn {
    uint16_t vertex, row;
    uint16_t first, last; /* its outermost earlier neighbours */
    uint16_t left, right; /* its neighbours in the front; VISTA_SWEEP_NONE beyond the rim */
    bool joins;           /* they are one */
} vista_sweep_turn;

enum { VISTA_SWEEP_NONE = UINT16_MAX };

/* In the front, a vertex is known only by a ticket. */
typedef struct vista_sweep_waiter {
    uint16_t first, last, ticket, unused;
} vista_sweep_waiter;

typedef struct vista_sweep_state {
    const vista_ground_record *record;
    uint32_t rim_count, count;
    vista_sweep_vertex *vertices; /* the rim, clockwise from above, then the inner ones */
    vista_sweep_turn *turns;      /* the first is the first corner's */
    vista_sweep_waiter *front;
    uint16_t *holders; /* by ticket: its vertex */
} vista_sweep_state;

/* Gives the size of the scratch block, and with a block lays the sweep out in it. */
size_t vista_sweep_lay_out(vista_sweep_state *sweep, const vista_ground_record *record,
                           void *block);

/* Follows the moves, and lists the turns. False unless they take every vertex once. */
bool vista_sweep_connect(const vista_sweep_state *sweep, vista_stream moves);

/* The two passes that follow, once the rim's vertices are set. They are apart so that the steps of
 * several vertices can overlap. Each calls its source for what its guess for a vertex lacks. */
typedef int32_t vista_correction(void *source, const vista_sweep_turn *turn, int32_t guess);

static inline void vista_sweep_place(const vista_sweep_state *s, vista_correction *correct,
                                     void *source)
{
    const vista_ground_record *r = s->record;
    const float low[2] = {r->min[0], r->min[1]}, high[2] = {r->max[0], r->max[1]};
    vista_row_map along = vista_row_map_at(&r->map, 0);
    int32_t least = 0;
    for (const vista_sweep_turn *turn = s->turns + 1; turn < s->turns + s->count; turn++) {
        vista_sweep_vertex *v = &s->vertices[turn->vertex];
        if (turn->row != turn[-1].row)
            along = vista_row_map_at(&r->map, turn->row), least = 0;
        if (turn->vertex < s->rim_count) {
            v->column = vista_round_within((v->x - along.x[0]) / along.x[1], 0, UINT16_MAX);
            continue;
        }
        const int32_t middle =
            (s->vertices[turn->first].column + s->vertices[turn->last].column + 1) >> 1;
        const int32_t guess = VISTA_MAX(middle, least),
                      column = (uint16_t)(guess + correct(source, turn, guess));
        *v = (vista_sweep_vertex){(float)vista_inner_place(along.x, (float)column, low[0], high[0]),
                                  (float)vista_inner_place(along.z, (float)column, low[1], high[1]),
                                  .column = column};
        least = column + 1;
    }
}

/* Twice the triangle's area long, and upward if its corners turn from +Z to +X. */
static inline void vista_sweep_normal(const vista_sweep_vertex *a, const vista_sweep_vertex *b,
                                      const vista_sweep_vertex *c, float normal[4])
{
    const float p[3] = {b->x - a->x, b->z - a->z, b->y - a->y},
                q[3] = {c->x - a->x, c->z - a->z, c->y - a->y};
    normal[0] = p[2] * q[1] - p[1] * q[2];
    normal[1] = p[0] * q[2] - p[2] * q[0];
    normal[2] = p[1] * q[0] - p[0] * q[1];
    normal[3] = 0;
}

/* The ground is taken to go on from a vertex's earlier neighbours with most of the slope that it
 * has shown there. */
static inline void vista_sweep_raise(const vista_sweep_state *s, vista_correction *correct,
                                     void *source)
{
    const vista_height_steps steps = s->record->steps;
    const float base = steps.base, per_stride = 1 / (float)steps.stride;
    for (const vista_sweep_turn *turn = s->turns + 1; turn < s->turns + s->count; turn++) {
        vista_sweep_vertex *v = &s->vertices[turn->vertex], *a = &s->vertices[turn->first],
                           *b = &s->vertices[turn->last];
        float known[4], own[4];
        for (int i = 0; i < 4; i++)
            known[i] = a->normal[i] + b->normal[i];
        if (turn->vertex >= s->rim_count) {
            const float x = v->x - (a->x + b->x) / 2, z = v->z - (a->z + b->z) / 2;
            const float y =
                (a->y + b->y) / 2 - (known[0] * x + known[1] * z) * (0.8F / (fabsf(known[2]) + 1));
            const int32_t guess = vista_round_within((y - base) * per_stride, 0, UINT16_MAX);
            v->y = vista_height_of(steps, guess + correct(source, turn, guess));
        }
        vista_sweep_normal(a, v, b, own);
        for (int i = 0; i < 4; i++)
            v->normal[i] = own[i] + known[i] / 32;
        for (int i = 0; i < 4; i++)
            a->normal[i] += own[i];
        for (int i = 0; i < 4; i++)
            b->normal[i] += own[i];
    }
}

#endif
