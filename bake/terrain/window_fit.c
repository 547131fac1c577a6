/* Fitting a tile's TIN to a window, and choosing how finely its heights are stored. */
#include "bake/base/four.h"
#include "bake/terrain/tile.h"

/* As multiples of the terrain's maxError. */
#define PROMISING 2.2F  /* twice the vertices may bring a tile this close to being a leaf */
#define LEAF_STEP 1     /* coarser heights would cost more in vertices than they save */
#define ROUGH_BEND 4.2F /* a sample with second differences this large stands out */
#define FULL_STEP 1.8F  /* the same, where every sample is a vertex anyway */

#define COARSE_STEP 0.12F /* of the error that a few vertices leave */
#define TURN_MARGIN 1.4F  /* drift is along X and Z, which the rows may be turned from */
#define FULL_SHARE 0.5    /* with so many samples that stand out, few could be left out */

enum { FEW_VERTICES = 256 }; /* their heights cost next to nothing, so they keep the finest step */

static float step_near(const vista_tile_work *w, float metres)
{
    return fmaxf(floorf(metres / w->greedy.height_step), 1) * w->greedy.height_step;
}

/* Whether it has room for all its samples, and borders that suit a leaf. */
static bool is_small_leaf(const vista_tile_work *w)
{
    uint32_t count = vista_window_count(&w->window);
    for (const vista_border *border = w->borders; border < w->borders + 4; border++) {
        if (border->height_step > w->terrain->height_step)
            return false;
        count += border->count;
    }
    return count <= VISTA_TIN_VERTICES;
}

/* Whether most samples are far from the line between their neighbours, along a row or a column. */
static bool is_rough(const vista_sample_window *w, float limit)
{
    uint32_t rough = 0, all = 0;
    for (int row = 1; row + 1 < w->height; row += 2)
        for (int column = 1; column + 1 < w->width; column++) {
            const float *h = &w->heights[row * w->width + column];
            const float along = fabsf(h[-1] + h[1] - 2 * *h),
                        down = fabsf(h[-w->width] + h[w->width] - 2 * *h);
            all += !isnan(along + down);
            rough += along + down > limit;
        }
    return rough > FULL_SHARE * all;
}

/* How far off a sample may be as a vertex of a grid, for its rounding and its drift on a slope. */
static float grid_error(const vista_sample_window *w, float step)
{
    const four per_step = four_of(1 / step), whole = four_of(0x1.8p23F); /* adding it rounds */
    four worst = {0};
    for (int row = 1; row + 1 < w->height; row++)
        for (int first = 1; first + 1 < w->width; first += 4) {
            four near[3][3];
            for (int i = 0; i < 9; i++)
                memcpy(&near[i / 3][i % 3],
                       vista_window_row(w, row + i / 3 - 1) + VISTA_MIN(first, w->width - 5) +
                           i % 3 - 1,
                       sizeof(four));
            const four own = near[1][1];
            const four across = four_max(
                four_max(four_abs(near[1][0] - own), four_abs(near[1][2] - own)),
                four_max(four_abs(near[0][0] - near[0][1]), four_abs(near[2][2] - near[2][1])));
            const four down = four_max(
                four_max(four_abs(near[0][1] - own), four_abs(near[2][1] - own)),
                four_max(four_abs(near[0][0] - near[1][0]), four_abs(near[2][2] - near[1][2])));
            const four rounding = four_abs(own - (own * per_step + whole - whole) * step);
            worst = four_max(worst, rounding + (across + down + 2 * step) * w->drift * TURN_MARGIN);
        }
    return four_greatest(worst);
}

/* Tries coarse steps first. The tile keeps no mesh unless one of them is within the error. */
static vista_status fit_grid(vista_tile_work *w, vista_baked_tile *tile, double *measured,
                             vista_error *error)
{
    const float max_error = (float)w->terrain->max_error, finest = w->greedy.height_step;
    for (int steps = (int)(FULL_STEP * max_error / finest); steps > 0 && !w->is_exact; steps--) {
        const float step = (float)steps * finest, in_core = grid_error(&w->window, step);
        if (in_core > max_error)
            continue;
        VISTA_TRY(vista_encode_grid(w, step, tile, measured, error));
        *measured = fmax(*measured, in_core);
        w->is_exact = *measured <= max_error;
        if (!w->is_exact)
            vista_baked_tile_free(tile);
        if (*measured > 1.5 * max_error)
            break;
    }
    return VISTA_OK;
}

/* A sample that is too far off becomes a vertex. If it is one, its height is rounded the other way.
 */
static void mend(vista_refiner *r, uint32_t at, uint16_t near)
{
    const int column = (int)at % r->window->width, row = (int)at / r->window->width;
    const float height = r->window->heights[at];
    if (vista_refiner_insert(r, column, row, near))
        return;
    for (uint32_t i = r->rim_count; i < r->tin->vertex_count; i++)
        if (r->places[i].u == (float)column && r->places[i].v == (float)row) {
            float *y = &r->tin->vertices[i].y;
            *y += *y > height ? -r->height_step : r->height_step;
            vista_refiner_forget(r);
        }
}

/* Measures the samples that the refiner cannot vouch to be within `limit`, and mends the worst
 * under each triangle if `mends`. */
static float measure(vista_refiner *r, float limit, bool mends)
{
    const vista_strip all = vista_window_strip(r->window);
    float worst = 0;
    for (uint32_t i = 0; i < r->tin->triangle_count; i++) {
        const float bound = vista_refiner_bound(r, i);
        const vista_strip_miss miss =
            bound <= limit ? (vista_strip_miss){bound}
                           : vista_refiner_measure(r, &all, i, VISTA_MIN(worst, limit));
        worst = VISTA_MAX(worst, miss.error);
        if (mends && miss.error > limit)
            mend(r, miss.at, (uint16_t)i);
    }
    return worst;
}

static float prove(vista_refiner *r, float max_error)
{
    enum { TRIES = 3 };
    for (int try = 0; try < TRIES; try++) {
        const float worst = measure(r, max_error, true);
        if (worst <= max_error)
            return worst;
    }
    return measure(r, max_error, false);
}

/* Starts with the finest step, and takes a coarser one once it is clear what the tile will be. */
static float fit_coarse(vista_tile_work *w, bool is_small)
{
    vista_refiner *r = &w->refiner;
    const float max_error = (float)w->terrain->max_error,
                tolerance = VISTA_COARSE_TOLERANCE * max_error;
    vista_tile_start_tin(w);
    vista_refiner_start(r, &w->window, &w->greedy.tin, &w->greedy.fan, w->greedy.height_step);
    const float first = vista_refiner_run(r, max_error, r->rim_count + FEW_VERTICES);
    const bool is_far = !is_small && COARSE_STEP * first > 2 * LEAF_STEP * max_error;
    const float step = is_far ? COARSE_STEP * first : first > max_error ? LEAF_STEP * max_error : 0;
    vista_refiner_set_step(r, step_near(w, step));
    return is_small ? 0 : vista_refiner_run(r, tolerance, VISTA_COARSE_VERTICES);
}

static vista_status fit_whole(vista_tile_work *w, vista_baked_tile *tile, double *measured,
                              vista_error *error)
{
    vista_refiner *r = &w->refiner;
    const float max_error = (float)w->terrain->max_error;
    const bool is_small = is_small_leaf(w);
    if (is_small && w->window.width > 5 && is_rough(&w->window, ROUGH_BEND * max_error))
        VISTA_TRY(fit_grid(w, tile, measured, error));
    if (w->is_exact)
        return VISTA_OK;
    const float coarse = fit_coarse(w, is_small);
    *measured = is_small ? 0 : measure(r, 0.9F * coarse, false);
    w->is_exact = !is_small && *measured <= max_error;
    if (w->is_exact || coarse > PROMISING * max_error)
        return VISTA_OK;
    if (!is_small)
        w->coarse = w->greedy.tin;
    const bool is_done = vista_refiner_run(r, max_error, UINT16_MAX) <= max_error;
    const float proven = is_done || is_small ? prove(r, max_error) : INFINITY;
    w->is_exact = proven <= max_error;
    if (w->is_exact || is_small)
        *measured = proven;
    else
        w->greedy.tin = w->coarse;
    return VISTA_OK;
}

/* If the stride missed something much larger than the error of the fit, such as an islet, the
 * window takes it in for a second try. */
static vista_status fit_strided(vista_tile_work *w, double *measured, vista_error *error)
{
    const float max_error = (float)w->terrain->max_error;
    float worst = 0;
    for (int attempt = 0; attempt < 2; attempt++) {
        const float left = fit_coarse(w, false);
        const float expected = fmaxf(left, VISTA_COARSE_TOLERANCE * max_error);
        VISTA_TRY(vista_refiner_survey(&w->refiner, attempt ? INFINITY : 1.25F * expected, &worst,
                                       error));
        if (worst <= 1.5F * expected)
            break;
    }
    *measured = worst;
    if (worst > max_error)
        return VISTA_OK;
    vista_misses misses;
    VISTA_TRY(vista_tile_measure(w, &misses, error));
    *measured = misses.worst;
    w->is_exact = misses.worst <= max_error;
    return VISTA_OK;
}

vista_status vista_tile_fit_window(vista_tile_work *w, vista_baked_tile *tile, double *measured,
                                   vista_error *error)
{
    const vista_mosaic *mosaic = w->terrain->mosaic;
    const bool is_whole = w->window.stride == 1;
    const double low = is_whole ? w->window.lowest : mosaic->lowest,
                 high = is_whole ? w->window.highest : mosaic->highest;
    const double slack =
        COARSE_STEP * (high - low) + 2 * FULL_STEP * w->terrain->max_error; /* for rounding */
    vista_tile_choose_height_step(w, low - slack, high + slack);
    return is_whole ? fit_whole(w, tile, measured, error) : fit_strided(w, measured, error);
}
