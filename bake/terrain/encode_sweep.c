/* From a TIN over a window to its recipe. src/decode/sweep.h explains the sweep. */
#include <stdlib.h>

#include "bake/terrain/encode.h"
#include "src/decode/sweep.h"

enum { MOST = VISTA_TIN_VERTICES };

/* The sweep's row 0 is for the first side, and its last for the third. */
enum { LAST_ROW = VISTA_WINDOW_SIDE + 2 };

/* A vertex, and the row in which the sweep comes to it. */
typedef struct turn {
    uint16_t vertex, row;
} turn;

typedef struct encoder {
    vista_ground_draft draft;
    vista_sweep_state sweep;
    const vista_refiner *refiner;
    const vista_tin *tin;

    uint16_t round[MOST];  /* the rim's vertices, clockwise from above */
    turn turns[MOST];      /* all vertices, in the order of the sweep */
    uint16_t ranks[MOST];  /* by vertex: its place in that order */
    uint16_t firsts[MOST]; /* by vertex: the leftmost triangle that it is the earliest corner of */
    uint8_t earliest[VISTA_TIN_TRIANGLES]; /* by triangle: which corner that is */

    /* The front: [0, left) and [right, MOST). */
    uint16_t front[MOST];
    uint32_t left, right;
} encoder;

/* ---- The order of the sweep ----------------------------------------------------------------- */

static int32_t way_round(const vista_tin *tin, const vista_tin_point *p)
{
    const vista_tin_point *low = &tin->vertices[0], *high = &tin->vertices[3];
    const int32_t way = p->x - low->x + p->z - low->z, half = high->x - low->x + high->z - low->z;
    return p->z == low->z || p->x == high->x ? way : 2 * half - way;
}

static void list_rim(encoder *e)
{
    for (uint32_t vertex = 0; vertex < e->refiner->rim_count; vertex++) {
        const int32_t way = way_round(e->tin, &e->tin->vertices[vertex]);
        uint32_t low = 0;
        for (uint32_t high = e->refiner->rim_count; high - low > 1;) {
            const uint32_t middle = (low + high) / 2;
            *(way_round(e->tin, &e->draft.rim[middle]) > way ? &high : &low) = middle;
        }
        e->round[low] = (uint16_t)vertex;
    }
}

/* The second and fourth sides go with the rows of samples that they lie among. */
static turn turn_on_rim(const encoder *e, uint32_t index)
{
    const vista_side_record *sides = e->draft.record.sides;
    const uint32_t last = sides[0].edges + sides[1].edges;
    const uint16_t vertex = e->round[index];
    if (index <= sides[0].edges || (index >= last && index < last + sides[2].edges))
        return (turn){vertex, index < last ? 0 : LAST_ROW};
    return (turn){vertex,
                  (uint16_t)vista_round_within(e->refiner->places[vertex].v + 1, 1, LAST_ROW - 1)};
}

/* A stable counting sort. */
static void sort_by_row(const turn *turns, uint32_t count, turn *sorted)
{
    uint16_t starts[LAST_ROW + 2] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[turns[i].row + 1]++;
    for (int row = 0; row <= LAST_ROW; row++)
        starts[row + 1] += starts[row];
    for (uint32_t i = 0; i < count; i++)
        sorted[starts[turns[i].row]++] = turns[i];
}

/* Within a row: the rim on the left, the samples by column, the rim on the right. */
static void order_vertices(encoder *e)
{
    const vista_refiner *r = e->refiner;
    const uint32_t inner = e->draft.record.inner_count,
                   last = e->draft.record.sides[0].edges + e->draft.record.sides[1].edges;
    turn listed[MOST], *next = listed;
    for (uint32_t i = r->rim_count - 1; i >= last; i--)
        *next++ = turn_on_rim(e, i);
    for (uint32_t i = 0, vertex = r->rim_count; i < inner; i++, vertex++)
        e->turns[i] = (turn){(uint16_t)vertex, (uint16_t)r->places[vertex].u};
    sort_by_row(e->turns, inner, next);
    for (uint32_t i = 0; i < inner; i++, next++)
        next->row = (uint16_t)(r->places[next->vertex].v + 1);
    for (uint32_t i = 0; i < last; i++)
        *next++ = turn_on_rim(e, i);
    sort_by_row(listed, (uint32_t)(next - listed), e->turns);
    for (uint32_t i = 0; i < e->tin->vertex_count; i++)
        e->ranks[e->turns[i].vertex] = (uint16_t)i;
}

static bool starts_at(const encoder *e, uint16_t triangle, uint16_t vertex)
{
    return triangle != VISTA_NO_TRIANGLE &&
           e->tin->triangles[triangle].corners[e->earliest[triangle]] == vertex;
}

/* Corners turn from +X to +Z, so the one before a triangle's earliest is on its left. */
static void study_triangles(encoder *e)
{
    for (uint32_t i = 0; i < e->tin->triangle_count; i++) {
        const uint16_t *corners = e->tin->triangles[i].corners;
        const uint32_t a = e->ranks[corners[0]], b = e->ranks[corners[1]], c = e->ranks[corners[2]];
        const uint32_t least = VISTA_MIN(VISTA_MIN(a, b), c);
        e->earliest[i] = (uint8_t)((b == least) + 2 * (c == least));
    }
    memset(e->firsts, 0xff, e->tin->vertex_count * sizeof *e->firsts);
    for (uint32_t i = 0; i < e->tin->triangle_count; i++) {
        const vista_tin_triangle *t = &e->tin->triangles[i];
        const uint16_t vertex = t->corners[e->earliest[i]];
        e->firsts[vertex] = starts_at(e, t->across[(e->earliest[i] + 2) % 3], vertex)
                                ? e->firsts[vertex]
                                : (uint16_t)i;
    }
}

/* ---- The moves ------------------------------------------------------------------------------ */

/* Puts the later ends of a vertex's edges before the cursor, from left to right, and returns how
 * many they are. It has no need to find the end of a single edge. */
static uint32_t push_ends(encoder *e, uint16_t vertex)
{
    uint32_t count = 1;
    for (uint16_t triangle = e->firsts[vertex]; starts_at(e, triangle, vertex); count++) {
        const vista_tin_triangle *t = &e->tin->triangles[triangle];
        const int own = e->earliest[triangle];
        if (count == 1 && e->left == 0)
            e->front[e->left++] = t->corners[(own + 2) % 3];
        e->front[e->left++] = t->corners[(own + 1) % 3];
        triangle = t->across[own];
    }
    return count;
}

static void rewind_front(encoder *e)
{
    e->right -= e->left;
    memmove(e->front + e->right, e->front, e->left * sizeof *e->front);
    e->left = 0;
}

/* Replaces a vertex by the ends of its edges. The last of them is the next in the front, if any. */
static uint32_t replace_in_front(encoder *e, uint16_t vertex)
{
    const bool is_left = e->left == 0;
    const uint32_t edges = push_ends(e, vertex);
    if (e->left)
        e->right -= e->right == MOST, e->front[e->right] = e->front[--e->left];
    if (is_left)
        rewind_front(e);
    return edges;
}

/* How far a vertex is from the cursor; UINT32_MAX if it is not to the right. */
static uint32_t waiters_before(const encoder *e, uint16_t vertex)
{
    for (uint32_t i = e->right; i < MOST; i++)
        if (e->front[i] == vertex)
            return i - e->right;
    return UINT32_MAX;
}

static void put_move(encoder *e, uint32_t skip, uint32_t edges)
{
    e->draft.has_room &= vista_put_byte(&e->draft.moves, VISTA_MIN(skip, VISTA_MOVE_MOST) << 4 |
                                                             VISTA_MIN(edges, VISTA_MOVE_MOST));
    if (edges && skip >= VISTA_MOVE_MOST)
        vista_draft_signed(&e->draft, &e->draft.moves, (int32_t)skip - VISTA_MOVE_MOST);
    if (edges >= VISTA_MOVE_MOST)
        vista_draft_signed(&e->draft, &e->draft.moves, (int32_t)edges - VISTA_MOVE_MOST);
}

/* False if some vertex has no earlier neighbour, or no later one. */
static bool put_moves(encoder *e)
{
    e->right = MOST;
    vista_draft_signed(&e->draft, &e->draft.moves,
                       (int32_t)replace_in_front(e, e->turns[0].vertex));
    for (uint32_t i = 1, row = 1; i < e->tin->vertex_count; i++) {
        const uint16_t vertex = e->turns[i].vertex;
        const uint32_t own_row = e->turns[i].row;
        while (row < own_row && own_row < LAST_ROW) {
            const uint32_t rows = VISTA_MIN(own_row - row, VISTA_MOVE_MOST);
            put_move(e, rows, 0), rewind_front(e), row += rows;
        }
        uint32_t skip = waiters_before(e, vertex);
        if (skip == UINT32_MAX) {
            put_move(e, 0, 0), rewind_front(e);
            skip = waiters_before(e, vertex);
        }
        if (skip == UINT32_MAX)
            return false;
        for (uint32_t k = 0; k < skip; k++)
            e->front[e->left++] = e->front[e->right++];
        e->right++;
        put_move(e, skip, replace_in_front(e, vertex));
    }
    return true;
}

/* ---- The inner vertices --------------------------------------------------------------------- */

static uint16_t vertex_of(const encoder *e, const vista_sweep_turn *own)
{
    return e->turns[own - e->sweep.turns].vertex;
}

static int32_t correct_column(void *user, const vista_sweep_turn *own, int32_t guess)
{
    encoder *e = user;
    const int32_t correction = (int32_t)e->refiner->places[vertex_of(e, own)].u - guess;
    vista_draft_signed(&e->draft, &e->draft.columns, correction);
    return correction;
}

static int32_t correct_height(void *user, const vista_sweep_turn *own, int32_t guess)
{
    encoder *e = user;
    vista_ground_draft *d = &e->draft;
    const int32_t y = vista_steps_up(d->work, e->tin->vertices[vertex_of(e, own)].y),
                  correction = vista_strides_to(d->record.steps, (float)y) - guess;
    vista_draft_note_height(d, y);
    vista_draft_signed(d, &d->heights, correction);
    return correction;
}

/* Runs the decoder's own sweep, and writes what it guesses wrong. */
static bool put_inner(encoder *e)
{
    vista_ground_draft *d = &e->draft;
    vista_sweep_state *s = &e->sweep;
    void *scratch = malloc(vista_sweep_lay_out(s, &d->record, NULL));
    vista_sweep_lay_out(s, &d->record, scratch);
    d->has_room &= scratch != NULL;
    const bool is_whole =
        d->has_room &&
        vista_sweep_connect(s, (vista_stream){d->moves.items, d->moves.items + d->moves.count});
    if (is_whole) {
        for (uint32_t i = 0; i < s->rim_count; i++)
            s->vertices[i] =
                (vista_sweep_vertex){(float)d->rim[i].x, (float)d->rim[i].z, .y = d->rim[i].y};
        vista_sweep_place(s, correct_column, e);
        vista_sweep_raise(s, correct_height, e);
    }
    free(scratch);
    return is_whole;
}

vista_status vista_encode_sweep(vista_tile_work *w, vista_baked_tile *tile, vista_error *error)
{
    encoder *e = calloc(1, sizeof *e);
    if (!e)
        return VISTA_FAIL_MEMORY(error);
    e->refiner = &w->refiner, e->tin = &w->greedy.tin;
    vista_ground_draft_begin(&e->draft, w, w->refiner.height_step);
    e->draft.record.inner_count = e->tin->vertex_count - w->refiner.rim_count;
    list_rim(e);
    order_vertices(e);
    study_triangles(e);
    const vista_status status = (put_moves(e) && put_inner(e)) || !e->draft.has_room
                                    ? vista_ground_draft_pack(&e->draft, NULL, tile, error)
                                    : vista_terrain_mesh(w, tile, error);
    vista_ground_draft_free(&e->draft);
    free(e);
    return status;
}
