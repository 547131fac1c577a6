/* A leaf with a vertex at every sample. src/decode/ground_grid.h describes its recipe. */
#include <stdlib.h>

#include "bake/terrain/encode.h"
#include "src/decode/ground_grid.h"
#include "store/world/unpack.h"

enum { TERMS = VISTA_GRID_TERMS };

/* Trims the window to the samples that are vertices. False if they are too few or too many. */
static bool choose_samples(vista_ground_draft *d, vista_grid_record *grid)
{
    const vista_sample_window *window = &d->work->window;
    const vista_grid_record whole = {0, 0, (uint16_t)window->width, (uint16_t)window->height};
    int32_t low[2] = {INT32_MAX, INT32_MAX}, high[2] = {0, 0};
    for (int32_t row = 0; row < window->height; row++) {
        const vista_grid_span span = vista_grid_span_of(&d->record, &whole, row);
        if (span.first > span.last)
            continue;
        d->record.inner_count += (uint32_t)(span.last - span.first + 1);
        low[0] = VISTA_MIN(low[0], span.first), high[0] = VISTA_MAX(high[0], span.last);
        low[1] = VISTA_MIN(low[1], row), high[1] = row;
    }
    *grid = (vista_grid_record){(uint16_t)low[0], (uint16_t)low[1],
                                (uint16_t)(high[0] - low[0] + 1), (uint16_t)(high[1] - low[1] + 1)};
    return d->record.inner_count && VISTA_MIN(grid->columns, grid->rows) >= 2 &&
           VISTA_MAX(grid->columns, grid->rows) <= VISTA_MAX_GRID_SIDE;
}

static void quantize(const vista_ground_draft *d, const vista_grid_record *grid, uint16_t *strides)
{
    const vista_tile_work *w = d->work;
    const float lowest = (float)w->lowest, per_metre = 1 / w->greedy.height_step;
    for (int row = 0; row < grid->rows; row++) {
        const float *heights =
            vista_window_row(&w->window, grid->first_row + row) + grid->first_column;
        for (int column = 0; column < grid->columns; column++)
            *strides++ =
                (uint16_t)vista_strides_to(d->record.steps, (heights[column] - lowest) * per_metre);
    }
}

/* Gauss and Seidel's iteration, which needs no care where the ground is too plain to decide. */
static void solve(double sums[TERMS][TERMS + 1], int16_t weights[TERMS])
{
    double found[TERMS] = {1, 0, 0, -1};
    for (int round = 0; round < 200; round++)
        for (int i = 0; i < TERMS; i++) {
            double rest = sums[i][TERMS];
            for (int k = 0; k < TERMS; k++)
                rest -= sums[i][k] * found[k];
            found[i] += rest / (sums[i][i] + 1);
        }
    for (int i = 0; i < TERMS; i++)
        weights[i] = (int16_t)lrint(ldexp(VISTA_CLAMP(found[i], -8, 8), VISTA_GRID_WEIGHT_BITS));
}

/* Least squares, over every third row. */
static void fit_weights(vista_grid_record *grid, const uint16_t *strides)
{
    double sums[TERMS][TERMS + 1] = {{0}};
    for (int row = 2; row < grid->rows; row += 3)
        for (int column = 2; column + 1 < grid->columns; column++) {
            const uint16_t *at = &strides[row * grid->columns + column];
            int32_t terms[TERMS + 1] = {[TERMS] = at[0] - at[-grid->columns]};
            for (int i = 0; i < TERMS; i++)
                terms[i] =
                    at[-vista_grid_neighbours[i][0] - vista_grid_neighbours[i][1] * grid->columns] -
                    at[-grid->columns];
            for (int i = 0; i < TERMS; i++)
                for (int k = 0; k <= TERMS; k++)
                    sums[i][k] += (double)terms[i] * terms[k];
        }
    solve(sums, grid->weights);
}

static void put_heights(vista_ground_draft *d, const vista_grid_record *grid, const uint16_t *own)
{
    vista_grid_row guesses;
    for (int row = 0; row < grid->rows; row++, own += grid->columns) {
        uint16_t before[2] = {0};
        vista_grid_begin_row(&guesses, grid, own, row);
        for (int column = 0; column < grid->columns; column++) {
            vista_draft_signed(d, &d->heights,
                               (int16_t)(own[column] - vista_grid_guess(&guesses, column, before)));
            before[1] = before[0], before[0] = own[column];
        }
    }
}

static vista_status pack(vista_ground_draft *d, vista_grid_record *grid, vista_baked_tile *tile,
                         vista_error *error)
{
    uint16_t *strides = malloc(sizeof *strides * grid->columns * grid->rows);
    if (!strides)
        return VISTA_FAIL_MEMORY(error);
    quantize(d, grid, strides);
    fit_weights(grid, strides);
    put_heights(d, grid, strides);
    free(strides);
    return vista_ground_draft_pack(d, grid, tile, error);
}

/* The ring's triangles, and the core's outermost, come last. The step was chosen to suit the rest.
 */
static double measure_ring(vista_ground_draft *d, const vista_mesh *mesh)
{
    const vista_tile_work *w = d->work;
    const uint32_t rim = vista_rim_count(&d->record);
    const vista_strip all = vista_window_strip(&w->window);
    float worst = 0;
    for (uint32_t at = mesh->surface_index_count, plain = 0; at > 0 && plain < VISTA_MAX_GRID_SIDE;
         at -= 3) {
        vista_tin_point corners[3];
        plain++;
        for (uint32_t i = 0; i < 3; i++) {
            const uint32_t vertex = vista_mesh_index(mesh, at - 1 - i);
            const uint16_t *p = mesh->positions + (size_t)4 * vertex;
            corners[i] =
                (vista_tin_point){p[0], p[2], (float)(w->lowest + p[1] * (double)mesh->scale[1])};
            plain = vertex < rim ? 0 : plain;
        }
        worst = vista_window_measure(&w->window, &all, corners, worst).error;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        vista_draft_note_height(d, mesh->positions[4 * (size_t)i + 1]);
    return worst;
}

/* Measures what a reader will get. The error is infinite if the decoder cannot join the core to the
 * rim. */
static vista_status measure(vista_ground_draft *d, const vista_packed *packed, double *worst,
                            vista_error *error)
{
    vista_unpacker unpacker = {0};
    vista_mesh_blob blob;
    uint8_t *decoded = malloc(packed->ref.size);
    if (!decoded)
        return VISTA_FAIL_MEMORY(error);
    const bool is_made =
        vista_unpack(&unpacker, (vista_bytes){packed->frame, packed->frame_size}, packed->ref.hash,
                     decoded, packed->ref.size, NULL) == VISTA_OK &&
        vista_parse_mesh((vista_bytes){decoded, packed->ref.size}, &blob, NULL) == VISTA_OK;
    *worst = is_made ? measure_ring(d, &blob.mesh) : INFINITY;
    vista_unpacker_free(&unpacker);
    free(decoded);
    return VISTA_OK;
}

vista_status vista_encode_grid(vista_tile_work *w, float height_step, vista_baked_tile *tile,
                               double *worst, vista_error *error)
{
    vista_ground_draft d;
    vista_grid_record grid;
    vista_ground_draft_begin(&d, w, height_step);
    vista_status status = choose_samples(&d, &grid) ? pack(&d, &grid, tile, error) : VISTA_OK;
    *worst = INFINITY;
    if (tile->blob_count)
        status = measure(&d, tile->blobs, worst, error);
    tile->plan = tile->draft.box = vista_tile_box_between(w, d.low, d.high);
    vista_ground_draft_free(&d);
    return status;
}
