#include "src/decode/sweep.h"

#include "src/base/arena.h"

/* Triangles are listed in strips along Z, which suits GPUs and rays. */
enum { BANDS = 8, BAND_SHIFT = 12 };

/* So many waiters are copied whether or not they are needed, which spares a branch. */
enum { SLACK = 8, MOST_VERTICES = 1 << 14 };

/* A vertex has three edges on average, and each may bring a ticket. */
static size_t tickets_of(const vista_sweep_state *s)
{
    return (size_t)3 * s->count;
}

size_t vista_sweep_lay_out(vista_sweep_state *s, const vista_ground_record *r, void *block)
{
    vista_arena arena = {block};
    *s = (vista_sweep_state){r, vista_rim_count(r), vista_rim_count(r) + r->inner_count};
    VISTA_CARVE(&arena, s->vertices, s->count);
    VISTA_CARVE(&arena, s->turns, s->count);
    VISTA_CARVE(&arena, s->front, tickets_of(s) + (size_t)3 * SLACK);
    VISTA_CARVE(&arena, s->holders, tickets_of(s) + SLACK);
    return arena.used;
}

/* The waiters are those from `start` to `left` and from `right` to `end`. The cursor is at `right`.
 */
typedef struct front {
    vista_sweep_waiter *start, *left, *right, *end;
    uint32_t tickets;
} front;

static inline void rewind_front(front *f)
{
    f->right -= f->left - f->start;
    memmove(f->right, f->start, (size_t)(f->left - f->start) * sizeof *f->start);
    f->left = f->start;
}

static inline void skip_waiters(front *f, size_t count)
{
    if (count <= SLACK)
        memcpy(f->left, f->right, SLACK * sizeof *f->left);
    else
        memmove(f->left, f->right, count * sizeof *f->left);
    f->left += count, f->right += count;
}

/* Leaves the cursor at the waiter that the last edge leads to. */
static inline void open_edges(front *f, vista_sweep_turn *turn, uint32_t edges)
{
    const uint16_t vertex = turn->vertex;
    const bool is_left = f->left == f->start, is_right = f->right == f->end;
    if (is_left)
        *f->left++ = (vista_sweep_waiter){vertex, vertex, (uint16_t)f->tickets++};
    if (is_right)
        *--f->right = (vista_sweep_waiter){vertex, vertex, (uint16_t)f->tickets++};
    turn->left = is_left ? VISTA_SWEEP_NONE : f->left[-1].ticket;
    turn->right = is_right ? VISTA_SWEEP_NONE : f->right->ticket;
    turn->joins = edges == 1 && !is_left && !is_right;
    if (edges == 1 && is_right)
        f->right->ticket = f->left[-1].ticket;
    f->right->first = edges == 1 ? f->left[-1].first : vertex;
    f->left[-1].last = vertex;
    for (uint32_t i = 0; i < SLACK / 2; i++)
        f->left[i] = (vista_sweep_waiter){vertex, vertex, (uint16_t)(f->tickets + i)};
    for (uint32_t i = SLACK / 2; i + 2 < edges; i++)
        f->left[i] = (vista_sweep_waiter){vertex, vertex, (uint16_t)(f->tickets + i)};
    f->left += (ptrdiff_t)edges - 2;
    f->tickets += VISTA_MAX(edges, 2) - 2;
    if (is_left)
        rewind_front(f);
}

static inline uint32_t whole_count(uint32_t count, vista_stream *moves)
{
    return count < VISTA_MOVE_MOST ? count
                                   : count + ((uint32_t)vista_stream_signed(moves) & UINT16_MAX);
}

/* From the last turn back, for a ticket that was joined to another has that one's holder. */
static void redeem_tickets(const vista_sweep_state *s)
{
    for (vista_sweep_turn *turn = s->turns + s->count - 1; turn > s->turns; turn--) {
        const uint16_t right =
            turn->right == VISTA_SWEEP_NONE ? turn->right : s->holders[turn->right];
        if (turn->left != VISTA_SWEEP_NONE) {
            const uint16_t own = s->holders[turn->left];
            turn->left = s->holders[turn->left] = turn->joins ? right : own;
        }
        turn->right = right;
    }
}

bool vista_sweep_connect(const vista_sweep_state *s, vista_stream moves)
{
    vista_sweep_waiter *const end = s->front + tickets_of(s) + (size_t)2 * SLACK;
    front f = {s->front, s->front, end, end};
    uint32_t row = 0, next_left = s->rim_count - 1, next_right = 1, next_inner = s->rim_count;
    uint32_t edges = (uint16_t)vista_stream_signed(&moves);
    vista_sweep_turn *turn = s->turns;
    *turn = (vista_sweep_turn){0};
    while (next_left >= next_right) {
        uint32_t move;
        if (!edges || f.tickets + edges >= tickets_of(s) || next_inner > s->count ||
            s->count > MOST_VERTICES)
            return false;
        open_edges(&f, turn++, edges);
        while (!((move = vista_stream_byte(&moves)) & VISTA_MOVE_MOST) && !moves.overran)
            rewind_front(&f), row += move >> 4;
        const uint32_t skip = whole_count(move >> 4, &moves);
        if (skip >= (size_t)(f.end - f.right) || turn == s->turns + s->count)
            return false;
        edges = whole_count(move & VISTA_MOVE_MOST, &moves);
        skip_waiters(&f, skip);
        const vista_sweep_waiter own = *f.right++;
        const uint32_t vertex = f.left == f.start  ? next_left--
                                : f.right == f.end ? next_right++
                                                   : next_inner++;
        *turn = (vista_sweep_turn){(uint16_t)vertex, (uint16_t)row,    own.first,
                                   own.last,         VISTA_SWEEP_NONE, VISTA_SWEEP_NONE};
        s->holders[own.ticket] = (uint16_t)vertex;
        if (f.left == f.start && f.right == f.end)
            break;
    }
    if (f.left != f.start || f.right != f.end || next_left >= next_right || next_inner != s->count)
        return false;
    redeem_tickets(s);
    return true;
}

static int32_t read_correction(void *stream, const vista_sweep_turn *turn, int32_t guess)
{
    (void)turn, (void)guess;
    return vista_stream_signed(stream);
}

static void write_vertices(const vista_sweep_state *s, const vista_ground_mesh *mesh)
{
    const float *scale = s->record->scale;
    const float stretch[2] = {scale[1] / scale[0], scale[1] / scale[2]};
    const vista_sweep_vertex *restrict vertices = s->vertices;
    uint16_t(*restrict positions)[4] = mesh->positions;
    int8_t(*restrict normals)[4] = mesh->normals;
    for (size_t i = s->rim_count, count = s->count; i < count; i++) {
        const vista_sweep_vertex *v = &vertices[i];
        const uint32_t normal =
            vista_pack_normal(v->normal[0] * stretch[0], v->normal[2], v->normal[1] * stretch[1]);
        const uint16_t position[4] = {(uint16_t)v->x, (uint16_t)v->y, (uint16_t)v->z};
        memcpy(positions[i], position, sizeof position);
        memcpy(normals[i], &normal, sizeof normal);
    }
}

static size_t band_of(const vista_sweep_state *s, const vista_sweep_turn *turn)
{
    return VISTA_MIN((int32_t)s->vertices[turn->vertex].x >> BAND_SHIFT, BANDS - 1);
}

static inline void add_triangle(const vista_sweep_state *s, uint16_t **index, uint16_t a,
                                uint16_t b, uint16_t c)
{
    const uint16_t corners[3] = {a, b, c};
    float normal[4];
    vista_sweep_normal(&s->vertices[a], &s->vertices[b], &s->vertices[c], normal);
    for (int corner = 0; corner < 3; corner++) {
        *(*index)++ = corners[corner];
        for (int i = 0; i < 4; i++)
            s->vertices[corners[corner]].normal[i] += normal[i];
    }
}

/* It also sums the true normals. */
static void write_triangles(const vista_sweep_state *s, uint16_t *indices)
{
    const vista_sweep_turn *const end = s->turns + s->count;
    uint32_t counts[BANDS] = {0};
    uint16_t *bands[BANDS];
    for (const vista_sweep_turn *turn = s->turns + 1; turn < end; turn++) {
        counts[band_of(s, turn)] +=
            (turn->left != VISTA_SWEEP_NONE) + (turn->right != VISTA_SWEEP_NONE);
        memset(s->vertices[turn->vertex].normal, 0, sizeof s->vertices->normal);
    }
    for (int band = 0; band < BANDS; indices += (size_t)3 * counts[band++])
        bands[band] = indices;
    for (const vista_sweep_turn *turn = s->turns + 1; turn < end; turn++) {
        uint16_t *index = bands[band_of(s, turn)];
        if (turn->left != VISTA_SWEEP_NONE)
            add_triangle(s, &index, turn->first, turn->left, turn->vertex);
        if (turn->right != VISTA_SWEEP_NONE)
            add_triangle(s, &index, turn->last, turn->vertex, turn->right);
        bands[band_of(s, turn)] = index;
    }
}

bool vista_expand_sweep(const vista_ground_mesh *mesh)
{
    const vista_recipe *recipe = mesh->recipe;
    vista_stream columns = vista_recipe_stream(recipe, VISTA_TAG_COLUMNS),
                 heights = vista_recipe_stream(recipe, VISTA_TAG_HEIGHTS);
    vista_sweep_state s;
    void *scratch = vista_recipe_scratch(recipe, vista_sweep_lay_out(&s, mesh->record, NULL));
    vista_sweep_lay_out(&s, mesh->record, scratch);
    if (!scratch || !vista_sweep_connect(&s, vista_recipe_stream(recipe, VISTA_TAG_MOVES)))
        return false;
    for (uint32_t i = 0; i < s.rim_count; i++) {
        const uint16_t *p = mesh->positions[i];
        s.vertices[i] = (vista_sweep_vertex){p[0], p[2], .y = p[1]};
    }
    vista_sweep_place(&s, read_correction, &columns);
    vista_sweep_raise(&s, read_correction, &heights);
    write_triangles(&s, mesh->indices);
    write_vertices(&s, mesh);
    return !columns.overran && !heights.overran;
}
