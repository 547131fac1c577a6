#include "src/decode/ground_grid.h"

enum { BAND = 8 }; /* cells: triangles are listed in strips along Z, which suits GPUs and rays */

typedef struct builder {
    const vista_ground_mesh *mesh;
    vista_grid_record grid;
    vista_grid_span spans[VISTA_MAX_GRID_SIDE];
    uint16_t *strides; /* of every stored sample */
    uint16_t *outline; /* the core's outermost vertices, clockwise from above */
    uint32_t outline_count;
    uint16_t *index, *end;
} builder;

static bool is_inside(const vista_ground_record *r, const vista_row_map *along, int32_t column)
{
    const float x = vista_along_row(along->x, (float)column),
                z = vista_along_row(along->z, (float)column);
    return x >= (float)r->min[0] + 1 && x <= (float)r->max[0] - 1 && z >= (float)r->min[1] + 1 &&
           z <= (float)r->max[1] - 1;
}

vista_grid_span vista_grid_span_of(const vista_ground_record *r, const vista_grid_record *grid,
                                   int32_t row)
{
    const vista_row_map along = vista_row_map_at(&r->map, (float)(grid->first_row + row));
    vista_grid_span span = {0, grid->columns - 1};
    while (span.first <= span.last && !is_inside(r, &along, grid->first_column + span.first))
        span.first++;
    while (span.first < span.last && !is_inside(r, &along, grid->first_column + span.last))
        span.last--;
    return span;
}

/* False unless the spans hold the record's vertices, and each touches the one above it. */
static bool find_spans(builder *b)
{
    const vista_ground_record *r = b->mesh->record;
    int32_t vertex = (int32_t)vista_rim_count(r);
    for (int32_t row = 0; row < b->grid.rows; row++) {
        vista_grid_span *span = &b->spans[row];
        *span = vista_grid_span_of(r, &b->grid, row);
        span->vertex = vertex - span->first;
        vertex += span->last - span->first + 1;
        if (span->first > span->last ||
            (row && (span->first > span[-1].last || span->last < span[-1].first)))
            return false;
    }
    return (uint32_t)vertex == vista_rim_count(r) + r->inner_count;
}

static void guess_plane(vista_grid_row *guesses, int32_t column, const uint16_t *above)
{
    const int32_t rise = !above ? 0 : above[column] - (column ? above[column - 1] : 0);
    guesses->sums[column] = (uint32_t)rise << VISTA_GRID_WEIGHT_BITS;
    guesses->weights[column][0] = 1 << VISTA_GRID_WEIGHT_BITS;
    guesses->weights[column][1] = 0;
}

/* Sums wrap round, which leaves the bits that count as they are. */
void vista_grid_begin_row(vista_grid_row *restrict guesses, const vista_grid_record *grid,
                          const uint16_t *own, int32_t row)
{
    const int32_t columns = grid->columns, last = columns - 1;
    uint32_t weights[VISTA_GRID_TERMS], rest = 1 << VISTA_GRID_WEIGHT_BITS;
    for (int i = 0; i < VISTA_GRID_TERMS; i++)
        rest -= weights[i] = (uint32_t)grid->weights[i];
    for (int32_t column = 2; row > 1 && column < last; column++) {
        uint32_t sum = rest * own[column - columns] + (1 << VISTA_GRID_WEIGHT_BITS) / 2;
        for (int i = 2; i < VISTA_GRID_TERMS; i++)
            sum +=
                weights[i] *
                own[column - vista_grid_neighbours[i][0] - vista_grid_neighbours[i][1] * columns];
        guesses->sums[column] = sum;
        guesses->weights[column][0] = weights[0];
        guesses->weights[column][1] = weights[1];
    }
    for (int32_t column = 0; column < (row > 1 ? 2 : last); column++)
        guess_plane(guesses, column, row ? own - columns : NULL);
    guess_plane(guesses, last, row ? own - columns : NULL);
}

static bool read_heights(const builder *b)
{
    vista_stream stream = vista_recipe_stream(b->mesh->recipe, VISTA_TAG_HEIGHTS);
    vista_grid_row guesses;
    uint16_t *own = b->strides;
    for (int32_t row = 0, columns = b->grid.columns; row < b->grid.rows; row++, own += columns) {
        uint16_t before[2] = {0};
        vista_grid_begin_row(&guesses, &b->grid, own, row);
        for (int32_t column = 0; column < columns; column++) {
            own[column] = (uint16_t)(vista_grid_guess(&guesses, column, before) +
                                     vista_stream_signed(&stream));
            before[1] = before[0], before[0] = own[column];
        }
    }
    return !stream.overran;
}

static void write_positions(const builder *b, int32_t row)
{
    const vista_ground_record r = *b->mesh->record;
    const vista_grid_span span = b->spans[row];
    const vista_row_map along = vista_row_map_at(&r.map, (float)(b->grid.first_row + row));
    const uint16_t *strides = b->strides + (size_t)row * b->grid.columns;
    uint16_t(*positions)[4] = b->mesh->positions;
    for (int32_t i = span.first, first_column = b->grid.first_column; i <= span.last; i++) {
        const float column = (float)(first_column + i);
        uint16_t *position = positions[span.vertex + i];
        position[0] = (uint16_t)vista_inner_place(along.x, column, r.min[0], r.max[0]);
        position[1] = vista_height_of(r.steps, strides[i]);
        position[2] = (uint16_t)vista_inner_place(along.z, column, r.min[1], r.max[1]);
        position[3] = 0;
    }
}

/* From the rise across each vertex, along its row and down its column. */
static void write_normals(const builder *b, int32_t row)
{
    const vista_ground_record *r = b->mesh->record;
    const vista_sample_map *m = &r->map;
    const vista_grid_span span = b->spans[row];
    const int32_t columns = b->grid.columns, up = row > 0, down = row + 1 < b->grid.rows;
    const uint16_t *own = b->strides + (size_t)row * columns,
                   *above = own - (ptrdiff_t)up * columns, *below = own + (ptrdiff_t)down * columns;
    const float rise =
        r->scale[1] * (float)r->steps.stride / (m->x[1] * m->z[2] - m->x[2] * m->z[1]);
    const float per_row = rise / (float)(up + down), per_column = rise / 2;
    const float x[2] = {-m->z[2] * per_column / r->scale[0], m->z[1] * per_row / r->scale[0]},
                z[2] = {m->x[2] * per_column / r->scale[2], -m->x[1] * per_row / r->scale[2]};
    int32_t across[VISTA_MAX_GRID_SIDE];
    uint32_t normals[VISTA_MAX_GRID_SIDE];
    across[0] = 2 * (own[1] - own[0]);
    across[columns - 1] = 2 * (own[columns - 1] - own[columns - 2]);
    for (int32_t i = 1; i + 1 < columns; i++)
        across[i] = own[i + 1] - own[i - 1];
    for (int32_t i = 0; i < columns; i++) {
        const float u = (float)across[i], v = (float)(below[i] - above[i]);
        normals[i] = vista_pack_normal(x[0] * u + x[1] * v, 1, z[0] * u + z[1] * v);
    }
    memcpy(b->mesh->normals[span.vertex + span.first], normals + span.first,
           (size_t)(span.last - span.first + 1) * sizeof *normals);
}

static void add_triangle(builder *b, int32_t p, int32_t q, int32_t r)
{
    if (b->index < b->end)
        b->index[0] = (uint16_t)p, b->index[1] = (uint16_t)q, b->index[2] = (uint16_t)r;
    b->index += b->index < b->end ? 3 : 0;
}

/* There are fewer cells than vertices, so they fit. */
static void add_cells(builder *b)
{
    uint16_t *index = b->index;
    for (int32_t band = 0; band < b->grid.columns; band += BAND)
        for (const vista_grid_span *upper = b->spans, *lower = upper + 1;
             lower < b->spans + b->grid.rows; upper = lower++) {
            const int32_t first = VISTA_MAX(VISTA_MAX(upper->first, lower->first), band),
                          last = VISTA_MIN(VISTA_MIN(upper->last, lower->last), band + BAND);
            const uint64_t p = (uint16_t)(upper->vertex + first),
                           q = (uint16_t)(lower->vertex + first);
            const uint64_t each =
                UINT64_C(0x0001000100010001); /* four indices are written at once */
            uint64_t one = p | q << 16 | (q + 1) << 32 | p << 48, other = (q + 1) | (p + 1) << 16;
            for (int32_t column = first; column < last;
                 column++, index += 6, one += each, other += each) {
                memcpy(index, &one, 4 * sizeof *index);
                memcpy(index + 4, &other, 2 * sizeof *index);
            }
        }
    b->index = index;
}

static void add_to_outline(builder *b, const vista_grid_span *span, int32_t from, int32_t to)
{
    for (const int32_t step = from < to ? 1 : -1; from != to + step; from += step)
        b->outline[b->outline_count++] = (uint16_t)(span->vertex + from);
}

/* Goes from the end of one row to the end of the next: down the right side with a `way` of 1, and
 * up the left with -1. Where one is longer, a triangle fills the step. */
static void follow_side(builder *b, const vista_grid_span *from, int32_t way)
{
    const vista_grid_span *to = from + way;
    const int32_t start = way > 0 ? from->last : from->first, end = way > 0 ? to->last : to->first;
    if ((end - start) * way > 0) {
        add_triangle(b, from->vertex + start, to->vertex + start, to->vertex + start + way);
        add_to_outline(b, to, start + way, end);
        return;
    }
    if (end != start) {
        add_triangle(b, from->vertex + end, to->vertex + end, from->vertex + end + way);
        b->outline_count--;
        add_to_outline(b, from, start, end + way);
    }
    add_to_outline(b, to, end, end);
}

static void trace_outline(builder *b)
{
    const vista_grid_span *top = b->spans, *bottom = top + b->grid.rows - 1;
    add_to_outline(b, top, top->first, top->last);
    for (const vista_grid_span *span = top; span < bottom; span++)
        follow_side(b, span, 1);
    b->outline_count--;
    add_to_outline(b, bottom, bottom->last, bottom->first);
    for (const vista_grid_span *span = bottom; span > top; span--)
        follow_side(b, span, -1);
    b->outline_count--; /* it is back at the start */
}

static int64_t square_distance(const uint16_t *p, const uint16_t *q)
{
    const int64_t x = p[0] - q[0], z = p[2] - q[2];
    return x * x + z * z;
}

static bool faces_up(const uint16_t *p, const uint16_t *q, const uint16_t *r)
{
    return (int64_t)(q[2] - p[2]) * (r[0] - p[0]) > (int64_t)(q[0] - p[0]) * (r[2] - p[2]);
}

/* Walks round the outline and the rim together, by the shorter edge where there is a choice. */
static bool add_ring(builder *b)
{
    uint16_t(*at)[4] = b->mesh->positions;
    const uint32_t rim = vista_rim_count(b->mesh->record), count = b->outline_count;
    uint32_t start = 0;
    for (uint32_t i = 1; i < count; i++)
        if (square_distance(at[b->outline[i]], at[0]) <
            square_distance(at[b->outline[start]], at[0]))
            start = i;
    if ((size_t)(b->end - b->index) != 3 * (size_t)(rim + count))
        return false;
    uint16_t inner = b->outline[start];
    for (uint32_t i = 0, outer = 0; i < count || outer < rim;) {
        const uint16_t next_inner = b->outline[(start + i + 1) % count];
        const uint32_t own = outer < rim ? outer : 0, next = outer + 1 < rim ? outer + 1 : 0;
        const bool takes_inner =
            outer == rim ||
            (i < count && faces_up(at[inner], at[next_inner], at[own]) &&
             (!faces_up(at[inner], at[next_inner], at[next]) ||
              square_distance(at[next_inner], at[own]) < square_distance(at[inner], at[next])));
        add_triangle(b, inner, takes_inner ? next_inner : (int32_t)next, (int32_t)own);
        inner = takes_inner ? next_inner : inner;
        i += takes_inner, outer += !takes_inner;
    }
    return true;
}

enum { CELLS = VISTA_HEIGHT_CELLS };

static int32_t cell_of(const vista_ground_record *r, size_t axis, int32_t at)
{
    const int32_t cell = (at - r->min[axis]) * CELLS / (r->max[axis] - r->min[axis]);
    return VISTA_CLAMP(cell, 0, CELLS - 1);
}

/* Each cell takes the lowest of the samples in and round it. The margin is for the map's bend, and
 * for the rounding of places. */
static void lower_to_core(const builder *b)
{
    const vista_ground_record *r = b->mesh->record;
    const vista_sample_map *m = &r->map;
    const float wide = (float)(r->max[0] - r->min[0]) / CELLS,
                deep = (float)(r->max[1] - r->min[1]) / CELLS;
    const float area = m->x[1] * m->z[2] - m->x[2] * m->z[1],
                side = VISTA_MAX(b->grid.first_column + b->grid.columns,
                                 b->grid.first_row + b->grid.rows);
    const float u[2] = {m->z[2] / area, -m->x[2] / area}, v[2] = {-m->z[1] / area, m->x[1] / area};
    float bend = 0;
    for (int i = 3; i < 6; i++)
        bend += (fabsf(m->x[i]) + fabsf(m->z[i])) * side * side;
    const float reach[2] = {
        fabsf(u[0]) * (wide / 2 + bend + 1) + fabsf(u[1]) * (deep / 2 + bend + 1) + 0.5F,
        fabsf(v[0]) * (wide / 2 + bend + 1) + fabsf(v[1]) * (deep / 2 + bend + 1) + 0.5F};
    const float last[2] = {(float)b->grid.columns - 1, (float)b->grid.rows - 1};
    /* As many for every cell, so that the branches are foreseen. */
    const int32_t counts[2] = {vista_round_within(2 * reach[0] + 1.5F, 1, last[0] + 1),
                               vista_round_within(2 * reach[1] + 1.5F, 1, last[1] + 1)};
    for (int32_t cell = 0; cell < CELLS * CELLS; cell++) {
        const int32_t across = cell % CELLS, down = cell / CELLS;
        const float x = (float)r->min[0] + ((float)across + 0.5F) * wide - m->x[0],
                    z = (float)r->min[1] + ((float)down + 0.5F) * deep - m->z[0];
        const float column = u[0] * x + u[1] * z - (float)b->grid.first_column,
                    row = v[0] * x + v[1] * z - (float)b->grid.first_row;
        const int32_t west = vista_round_within(column - reach[0], 0, last[0]),
                      east = vista_round_within(column + reach[0], 0, last[0]),
                      south = vista_round_within(row + reach[1], 0, last[1]);
        const int32_t north = vista_round_within(row - reach[1], 0, last[1]);
        uint16_t least = UINT16_MAX;
        for (int32_t k = 0; k < counts[1]; k++) {
            const uint16_t *own =
                b->strides + (ptrdiff_t)VISTA_MIN(north + k, south) * b->grid.columns;
            for (int32_t i = 0; i < counts[0]; i++)
                least = VISTA_MIN(least, own[VISTA_MIN(west + i, east)]);
        }
        b->mesh->lowest[down][across] = vista_height_of(r->steps, least);
    }
}

static void lower_to_triangle(const vista_ground_mesh *mesh, const uint16_t corners[3])
{
    int32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        const int32_t p = mesh->positions[corners[0]][axis], q = mesh->positions[corners[1]][axis],
                      r = mesh->positions[corners[2]][axis];
        low[axis] = VISTA_MIN(VISTA_MIN(p, q), r), high[axis] = VISTA_MAX(VISTA_MAX(p, q), r);
    }
    const int32_t west = cell_of(mesh->record, 0, low[0]), east = cell_of(mesh->record, 0, high[0]);
    for (int32_t z = cell_of(mesh->record, 1, low[2]), south = cell_of(mesh->record, 1, high[2]);
         z <= south; z++)
        for (int32_t x = west; x <= east; x++)
            mesh->lowest[z][x] = (uint16_t)VISTA_MIN(mesh->lowest[z][x], low[1]);
}

bool vista_expand_grid(const vista_ground_mesh *mesh)
{
    vista_stream head = vista_recipe_stream(mesh->recipe, VISTA_TAG_GRID);
    builder b = {mesh, .index = mesh->indices,
                 .end = mesh->indices + (size_t)3 * vista_ground_triangles(mesh->record)};
    vista_stream_read(&head, &b.grid, sizeof b.grid);
    const size_t samples = (size_t)b.grid.columns * b.grid.rows;
    if (VISTA_MIN(b.grid.columns, b.grid.rows) < 2 ||
        VISTA_MAX(b.grid.columns, b.grid.rows) > VISTA_MAX_GRID_SIDE || !find_spans(&b) ||
        !(b.strides = vista_recipe_scratch(mesh->recipe, 5 * samples * sizeof *b.strides)) ||
        !read_heights(&b))
        return false;
    b.outline = b.strides + samples;
    for (int32_t row = 0; row < b.grid.rows; row++) {
        write_positions(&b, row);
        write_normals(&b, row);
    }
    add_cells(&b);
    trace_outline(&b);
    const uint16_t *ring = b.index;
    if (!b.outline_count || !add_ring(&b))
        return false;
    if (!mesh->lowest)
        return true;
    lower_to_core(&b);
    for (; ring < b.end; ring += 3)
        lower_to_triangle(mesh, ring);
    return true;
}
