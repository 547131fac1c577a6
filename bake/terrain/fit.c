/* Fitting a tile's TIN to its own samples, and measuring it against every one of them. */
#include "bake/terrain/tile.h"

enum {
    MOST_CANDIDATES = 120000, /* a tile with more samples is fitted to a share of them */
    SPARSE_CANDIDATES = 60000
};

/* Of maxError: twice the vertices may bring a tile this close to being a leaf. */
#define PROMISING 4.0

static vista_status scan(vista_tile_work *w, int stride, vista_sample_sink *take, void *user,
                         vista_error *error)
{
    const vista_mosaic *mosaic = w->terrain->mosaic;
    VISTA_TRY(vista_mosaic_scan(mosaic, &w->cache, w->rect, stride, take, user, error));
    const vista_grid_terrain *terrain = mosaic->grid->terrain;
    return terrain->extra_samples ? terrain->extra_samples(w, take, user, error) : VISTA_OK;
}

static vista_tin_point to_lattice(const vista_tile_work *w, const vista_vec3 *sample)
{
    vista_point p = vista_rect_nearest(w->rect, (vista_point){sample->x, sample->z});
    vista_point scale = {VISTA_SUBSTEPS / w->step.x, VISTA_SUBSTEPS / w->step.z};
    return (vista_tin_point){(int32_t)((p.x - w->square.min.x) * scale.x + 0.5),
                             (int32_t)((p.z - w->square.min.z) * scale.z + 0.5), (float)sample->y};
}

static void note_edges(vista_tile_work *w, const vista_vec3 *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const vista_point at = {samples[i].x, samples[i].z};
        const bool is_wet = w->terrain->mosaic->grid->has_sea && vista_is_sea_level(samples[i].y) &&
                            !vista_tile_has_imagery(w, at);
        *(is_wet ? &w->has_wet : &w->has_dry) = true;
        bool in_hole = vista_mask_holds(&w->terrain->holes, &w->cache, at);
        w->has_holes |= in_hole;
        w->has_ground |= !in_hole;
    }
}

#define CLEAR_OF_OUTLINE 1.0 /* metres */

bool vista_tile_shape_sample(const vista_tile_work *w, vista_vec3 *sample)
{
    if (!w->takes_earthworks)
        return true;
    const vista_works_near near =
        vista_earthworks_near(w->terrain->earthworks, (vista_point){sample->x, sample->z});
    sample->y = vista_shaped_height(w->terrain->earthworks, &near, sample->y);
    return near.road.distance > CLEAR_OF_OUTLINE && fabs(near.water.distance) > CLEAR_OF_OUTLINE;
}

static vista_status take_candidates(void *user, const vista_vec3 *samples, size_t count,
                                    vista_error *error)
{
    vista_tile_work *w = user;
    note_edges(w, samples, count);
    for (size_t i = 0; i < count; i++) {
        vista_vec3 sample = samples[i];
        if (vista_tile_shape_sample(w, &sample) &&
            !VISTA_PUSH(NULL, w->greedy.candidates, (vista_candidate){to_lattice(w, &sample), 0}))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

void vista_tile_choose_height_step(vista_tile_work *w, double low, double high)
{
    const vista_mosaic *mosaic = w->terrain->mosaic;
    for (int border = 0; border < 4; border++)
        for (uint32_t i = 0; i < w->borders[border].count; i++) {
            const vista_border_vertex *v = &w->borders[border].vertices[i];
            low = fmin(low, v->height - (w->has_skirt[border] ? v->skirt : 0));
            high = fmax(high, v->height);
        }
    double step = w->terrain->height_step;
    if (w->has_earthworks && w->step.x <= VISTA_EARTHWORK_STEP)
        step = fmin(step, VISTA_EARTHWORK_HEIGHT_STEP);
    while ((high - low) / step > mosaic->grid->terrain->max_height_steps)
        step *= 2;
    w->greedy.height_step = (float)step;
    w->lowest = (floor(low / step) - 1) * step;
}

vista_tin_point vista_tile_border_point(const vista_tile_work *w, int border, uint32_t index)
{
    const vista_border_vertex *v = &w->borders[border].vertices[index];
    vista_tin_point p = w->corners[border % 2];
    *(border < 2 ? &p.x : &p.z) = v->at;
    p.y = roundf(v->height / w->greedy.height_step) * w->greedy.height_step;
    return p;
}

/* Inserts by bisection, which avoids slivers. Inserted in order, each vertex would rebuild a long
 * fan. */
static void insert_between(vista_tile_work *w, int border, uint32_t first, uint32_t last)
{
    if (last - first < 2)
        return;
    uint32_t middle = (first + last) / 2;
    vista_greedy *g = &w->greedy;
    vista_tin_insert(&g->tin, vista_tile_border_point(w, border, middle),
                     (uint16_t)(g->tin.triangle_count - 1), &g->fan);
    insert_between(w, border, first, middle);
    insert_between(w, border, middle, last);
}

void vista_tile_start_tin(vista_tile_work *w)
{
    vista_tin_point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = vista_tile_border_point(w, i / 2, i % 2 ? w->borders[i / 2].count - 1 : 0);
    vista_tin_start(&w->greedy.tin, corners);
    for (int border = 0; border < 4; border++)
        insert_between(w, border, 0, w->borders[border].count - 1);
}

/* False if the edges that were to be pinned are too many. */
static bool start_fit(vista_tile_work *w, bool pinning_edges)
{
    vista_tile_start_tin(w);
    bool pinned = !pinning_edges || vista_tile_pin_edges(w);
    vista_greedy_start(&w->greedy);
    return pinned;
}

static double measure_candidates(const vista_greedy *g)
{
    double worst = 0;
    uint16_t triangle = 0;
    VISTA_EACH (const vista_candidate, c, g->candidates) {
        float error = (float)fabs(vista_tin_height(&g->tin, c->point, &triangle) - c->point.y);
        worst = VISTA_MAX(worst, error);
    }
    return worst;
}

/* Mending may take a sample out of the tolerance again, and its vertex an edge across an outline.
 */
static bool refine_round_earthworks(vista_tile_work *w, double max_error, double *left)
{
    vista_greedy *g = &w->greedy;
    for (uint32_t round = 0, before = 0; round < 3 && before != g->tin.vertex_count; round++) {
        if (!vista_tile_mend_earthworks(w, before))
            return false;
        before = g->tin.vertex_count;
        vista_greedy_start(g);
        *left = vista_greedy_refine(g, max_error, VISTA_TIN_VERTICES);
    }
    return true;
}

/* Fits a tile all of whose samples are candidates, and returns its error. */
static double fit_dense(vista_tile_work *w, bool must_be_leaf)
{
    vista_greedy *g = &w->greedy;
    double max_error = w->terrain->max_error;
    start_fit(w, false);
    double left = vista_greedy_refine(g, VISTA_COARSE_TOLERANCE * max_error, VISTA_COARSE_VERTICES);
    bool is_small = g->candidates.count < 2 * (size_t)VISTA_TIN_VERTICES;
    if (!w->is_coast && (left <= PROMISING * max_error || is_small)) {
        w->coarse = g->tin;
        bool pinned = !vista_tile_has_edges(w) || start_fit(w, true);
        left = vista_greedy_refine(g, max_error, VISTA_TIN_VERTICES);
        if (w->takes_earthworks && pinned && left <= max_error)
            pinned = refine_round_earthworks(w, max_error, &left);
        double error = left <= max_error || must_be_leaf ? measure_candidates(g) : left;
        w->is_exact = (pinned && error <= max_error) || must_be_leaf;
        if (w->is_exact)
            return error;
        g->tin = w->coarse;
    }
    return measure_candidates(g);
}

typedef struct survey {
    vista_tile_work *work;
    vista_misses *misses;
    uint16_t triangle;
} survey;

static vista_status measure_samples(void *user, const vista_vec3 *samples, size_t count,
                                    vista_error *error)
{
    (void)error;
    const int32_t bin_size = VISTA_TILE_STEPS * VISTA_SUBSTEPS / VISTA_MISS_SIDE + 1;
    survey *s = user;
    if (!s->work->is_on_window)
        note_edges(s->work, samples, count);
    for (size_t i = 0; i < count; i++) {
        vista_tin_point p = to_lattice(s->work, &samples[i]);
        float off = (float)fabs(vista_tin_height(&s->work->greedy.tin, p, &s->triangle) - p.y);
        int bin = p.z / bin_size * VISTA_MISS_SIDE + p.x / bin_size;
        if (off > s->misses->errors[bin])
            s->misses->errors[bin] = off, s->misses->samples[bin] = p;
        s->misses->worst = VISTA_MAX(s->misses->worst, off);
    }
    return VISTA_OK;
}

vista_status vista_tile_measure(vista_tile_work *w, vista_misses *misses, vista_error *error)
{
    misses->worst = 0;
    memset(misses->errors, 0, sizeof misses->errors);
    return scan(w, 1, measure_samples, &(survey){w, misses}, error);
}

/* Fits a tile to a share of its samples. If those missed something much larger than the error of
 * the fit, such as an islet, the misses join them for a second try. */
static vista_status fit_sparse(vista_tile_work *w, double *measured, vista_error *error)
{
    vista_greedy *g = &w->greedy;
    double tolerance = VISTA_COARSE_TOLERANCE * w->terrain->max_error;
    vista_misses misses;
    for (int attempt = 0;; attempt++) {
        start_fit(w, false);
        double expected = fmax(vista_greedy_refine(g, tolerance, VISTA_COARSE_VERTICES), tolerance);
        VISTA_TRY(vista_tile_measure(w, &misses, error));
        *measured = misses.worst;
        for (int bin = 0; bin < VISTA_MISS_BINS; bin++)
            if (misses.errors[bin] > expected &&
                !VISTA_PUSH(NULL, g->candidates, (vista_candidate){misses.samples[bin], 0}))
                return VISTA_FAIL_MEMORY(error);
        w->is_exact =
            *measured <= w->terrain->max_error && !vista_tile_has_edges(w) && !w->is_coast;
        if (attempt == 1 || *measured < 2 * expected)
            return VISTA_OK;
    }
}

/* Their vertices lie between the samples, where the ground is within the heights of those round the
 * tile too. */
static void widen_for_earthworks(vista_tile_work *w, double *low, double *high)
{
    const vista_earthworks *works = w->terrain->earthworks;
    const vista_mosaic *mosaic = w->terrain->mosaic;
    *low = fmin(*low, fmax(fmin(*low, mosaic->highest) - 2 * w->spacing, mosaic->lowest));
    *high = fmax(*high, fmin(fmax(*high, mosaic->lowest) + 2 * w->spacing, mosaic->highest));
    VISTA_EACH (const uint64_t, index, w->segments)
        for (const vista_path_point *p = &works->points.items[*index], *last = p + 1; p <= last;
             p++) {
            const vista_work *work = &works->works.items[p->work];
            *low = fmin(*low, p->height - work->depth - 1);
            *high = fmax(*high, p->height + work->shoulder);
        }
}

static vista_status fit_list(vista_tile_work *w, bool must_be_leaf, double *measured,
                             vista_error *error)
{
    const vista_mosaic *mosaic = w->terrain->mosaic;
    double samples = vista_mosaic_count(mosaic, w->rect);
    int stride = samples <= MOST_CANDIDATES ? 1 : (int)ceil(sqrt(samples / SPARSE_CANDIDATES));
    double low = stride == 1 ? INFINITY : mosaic->lowest,
           high = stride == 1 ? -INFINITY : mosaic->highest;
    w->greedy.candidates.count = 0;
    VISTA_TRY(scan(w, stride, take_candidates, w, error));
    VISTA_EACH (const vista_candidate, c, w->greedy.candidates) {
        low = VISTA_MIN(low, c->point.y);
        high = VISTA_MAX(high, c->point.y);
    }
    if (w->takes_earthworks)
        widen_for_earthworks(w, &low, &high);
    vista_tile_choose_height_step(w, low, high);
    if (stride > 1)
        return fit_sparse(w, measured, error);
    *measured = fit_dense(w, must_be_leaf);
    return VISTA_OK;
}

static vista_status take_edges(void *work, const vista_vec3 *samples, size_t count,
                               vista_error *error)
{
    (void)error;
    note_edges(work, samples, count);
    return VISTA_OK;
}

/* A window knows nothing of holes, of earthworks, or of the Earth's curve. */
static vista_status open_window(vista_tile_work *w, vista_error *error)
{
    const vista_terrain *terrain = w->terrain;
    const vista_tile_lattice lattice = {w->square.min, w->step, w->rect};
    vista_sample_window *window = &w->window;
    if (!terrain->mosaic->grid->terrain->fits_windows || w->takes_earthworks ||
        w->corners[1].x - w->corners[0].x < 2 || w->corners[1].z - w->corners[0].z < 2 ||
        !vista_window_place(window, terrain->mosaic, &lattice))
        return VISTA_OK;
    if (terrain->mosaic->spec->holes.count)
        VISTA_TRY(scan(w, 1, take_edges, w, error));
    if (!w->has_holes)
        VISTA_TRY(vista_window_read(window, error));
    w->is_on_window = !w->has_holes;
    w->has_ground |= w->is_on_window;
    return VISTA_OK;
}

vista_status vista_tile_fit(vista_tile_work *w, vista_baked_tile *tile, double *measured,
                            vista_error *error)
{
    w->has_holes = w->has_ground = w->has_wet = w->has_dry = w->is_exact = w->is_on_window = false;
    VISTA_TRY(open_window(w, error));
    if (w->is_on_window)
        VISTA_TRY(vista_tile_fit_window(w, tile, measured, error));
    /* A tile that can have no children does its best with a list, whose vertices may lie anywhere.
     */
    if (w->is_on_window && (w->is_exact || !vista_tile_must_be_leaf(w)))
        return VISTA_OK;
    w->is_on_window = false;
    return fit_list(w, vista_tile_must_be_leaf(w), measured, error);
}
