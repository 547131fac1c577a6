#include "bake/terrain/window.h"

#include "bake/base/four.h"

#define MOST_TURN 0.4   /* the tangent of the angle between the map's rows and X */
#define MOST_DRIFT 0.2  /* cells */
#define MISFIT_MARGIN 2 /* for the places between those that are checked */
#define ON_EDGE 1e-3    /* steps */

enum { FEWEST_SAMPLES = 4, CHECKS = 4 };

static const vista_raster *only_raster_under(const vista_mosaic *mosaic, vista_rect rect)
{
    const vista_raster *found = NULL;
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        if (!vista_rects_meet(map->raster.to_samples.domain, rect))
            continue;
        if (found)
            return NULL;
        found = &map->raster;
    }
    return found;
}

static vista_point true_place(const vista_sample_window *w, double u, double v)
{
    const vista_tile_lattice *lattice = &w->lattice;
    const vista_point at =
        vista_warp_at(&w->raster->to_world,
                      (vista_point){w->first_column + u * w->stride, w->first_row + v * w->stride});
    return (vista_point){(at.x - lattice->origin.x) / lattice->step.x,
                         (at.z - lattice->origin.z) / lattice->step.z};
}

/* From the values at the corners, the middles of the sides and the centre, which lies at (u, v). */
static void fit_quadratic(double p[3][3], double u, double v, float factors[6])
{
    const double du = (p[1][2] - p[1][0]) / (2 * u), dv = (p[2][1] - p[0][1]) / (2 * v);
    const double uu = (p[1][2] - 2 * p[1][1] + p[1][0]) / (2 * u * u);
    const double vv = (p[2][1] - 2 * p[1][1] + p[0][1]) / (2 * v * v);
    const double uv = (p[2][2] - p[2][0] - p[0][2] + p[0][0]) / (4 * u * v);
    const double exact[6] = {p[1][1] - du * u - dv * v + uu * u * u + uv * u * v + vv * v * v,
                             du - 2 * uu * u - uv * v,
                             dv - 2 * vv * v - uv * u,
                             uu,
                             uv,
                             vv};
    const double reach[6] = {1, u, v, u * u, u * v, v * v};
    for (int i = 0; i < 6; i++) /* rounding noise would only cost bytes */
        factors[i] = fabs(exact[i]) * reach[i] < 1e-4 ? 0 : (float)exact[i];
}

static void fit_map(vista_sample_window *w)
{
    const double u = (w->width - 1) / 2.0, v = (w->height - 1) / 2.0;
    double x[3][3], z[3][3];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const vista_point at = true_place(w, column * u, row * v);
            x[row][column] = at.x, z[row][column] = at.z;
        }
    fit_quadratic(x, u, v, w->map.x);
    fit_quadratic(z, u, v, w->map.z);
}

/* In steps of the lattice. */
static double misfit(const vista_sample_window *w)
{
    double worst = 0;
    for (int i = 0; i < CHECKS * CHECKS; i++) {
        const int column = i % CHECKS * (w->width - 1) / (CHECKS - 1);
        const int row = i / CHECKS * (w->height - 1) / (CHECKS - 1);
        const vista_row_map along = vista_row_map_at(&w->map, (float)row);
        const vista_point at = true_place(w, column, row);
        worst = fmax(worst, fmax(fabs(at.x - vista_along_row(along.x, (float)column)),
                                 fabs(at.z - vista_along_row(along.z, (float)column))));
    }
    return worst;
}

static bool is_whole(float number)
{
    return number == roundf(number);
}

/* A grid that lies on the lattice loses nothing to rounding. */
static void measure_map(vista_sample_window *w)
{
    const vista_sample_map *m = &w->map;
    const float cell = fminf(m->x[1], m->z[2]);
    float bend = 0;
    bool is_on_lattice = true;
    for (int i = 0; i < 6; i++) {
        bend += i < 3 ? 0 : fmaxf(fabsf(m->x[i]), fabsf(m->z[i]));
        is_on_lattice &= is_whole(m->x[i]) && is_whole(m->z[i]);
    }
    w->misfit = (float)(MISFIT_MARGIN * misfit(w));
    w->drift = (w->misfit + (is_on_lattice ? 0 : 0.5F)) / cell;
    w->curvature = bend / 4 / cell;
}

bool vista_window_place(vista_sample_window *w, const vista_mosaic *mosaic,
                        const vista_tile_lattice *lattice)
{
    if (!(w->raster = only_raster_under(mosaic, lattice->rect)))
        return false;
    const vista_rect samples = vista_raster_window(w->raster, lattice->rect);
    if (vista_rect_is_empty(samples))
        return false;
    w->lattice = *lattice;
    w->first_column = (int)samples.min.x, w->first_row = (int)samples.min.z;
    w->full_width = (int)samples.max.x - w->first_column + 1;
    w->full_height = (int)samples.max.z - w->first_row + 1;
    w->stride = (VISTA_MAX(w->full_width, w->full_height) - 1) / VISTA_WINDOW_SIDE + 1;
    w->width = (w->full_width - 1) / w->stride + 1;
    w->height = (w->full_height - 1) / w->stride + 1;
    if (VISTA_MIN(w->width, w->height) < FEWEST_SAMPLES)
        return false;
    for (int far = 0; far < 2; far++) {
        const vista_point corner = far ? lattice->rect.max : lattice->rect.min;
        (far ? w->high : w->low)[0] = (float)((corner.x - lattice->origin.x) / lattice->step.x);
        (far ? w->high : w->low)[1] = (float)((corner.z - lattice->origin.z) / lattice->step.z);
    }
    fit_map(w);
    const vista_sample_map *m = &w->map;
    if (!(fabsf(m->z[1]) < MOST_TURN * m->x[1] && fabsf(m->x[2]) < MOST_TURN * m->z[2]))
        return false;
    measure_map(w);
    return w->drift < MOST_DRIFT;
}

static vista_status read_row(const vista_sample_window *w, int row, float *heights,
                             vista_error *error)
{
    enum { BATCH = 2048 };
    vista_cell cells[BATCH];
    const int per_batch = VISTA_MAX(BATCH / w->stride, 1);
    for (int first = 0; first < w->width; first += per_batch) {
        const int count = VISTA_MIN(per_batch, w->width - first);
        VISTA_TRY(vista_cell_grid_read(&w->raster->grid, w->first_column + first * w->stride,
                                       w->first_row + row * w->stride, (count - 1) * w->stride + 1,
                                       cells, error));
        for (int i = 0; i < count; i++)
            heights[first + i] = cells[(size_t)i * w->stride].height;
    }
    return VISTA_OK;
}

vista_status vista_window_read(vista_sample_window *w, vista_error *error)
{
    for (int row = 0; row < w->height; row++)
        VISTA_TRY(read_row(w, row, w->heights + (size_t)row * w->width, error));
    four lowest = four_of(w->heights[0]), highest = lowest, some;
    for (int i = 0, count = w->width * w->height; i < count; i += 4) {
        memcpy(&some, w->heights + VISTA_MIN(i, count - 4), sizeof some);
        lowest = four_min(lowest, some), highest = four_max(highest, some);
    }
    w->lowest = four_least(lowest), w->highest = four_greatest(highest);
    return VISTA_OK;
}

uint32_t vista_window_count(const vista_sample_window *w)
{
    return (uint32_t)(fminf((w->high[0] - w->low[0]) / w->map.x[1], (float)w->width) *
                      fminf((w->high[1] - w->low[1]) / w->map.z[2], (float)w->height));
}

/* The map is nearly linear, so its first derivatives serve for every step of Newton's method. */
vista_window_point vista_window_locate(const vista_sample_window *w, double x, double z)
{
    const vista_sample_map *m = &w->map;
    const double area = (double)m->x[1] * m->z[2] - (double)m->x[2] * m->z[1];
    vista_window_point at = {0, 0};
    for (int step = 0; step < 2 + 2 * (w->curvature * (float)(w->width * w->height) > 0.1F);
         step++) {
        const vista_row_map along = vista_row_map_at(m, at.v);
        const double dx = x - vista_along_row(along.x, at.u),
                     dz = z - vista_along_row(along.z, at.u);
        at.u += (float)((dx * m->z[2] - dz * m->x[2]) / area);
        at.v += (float)((dz * m->x[1] - dx * m->z[1]) / area);
    }
    return at;
}

/* The columns and rows of a strip that a triangle may cover. */
static vista_window cells_under(const vista_sample_window *w, const vista_strip *s,
                                const vista_tin_point corners[3])
{
    vista_window_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        const vista_window_point at = vista_window_locate(w, corners[i].x, corners[i].z);
        low = (vista_window_point){VISTA_MIN(low.u, at.u), VISTA_MIN(low.v, at.v)};
        high = (vista_window_point){VISTA_MAX(high.u, at.u), VISTA_MAX(high.v, at.v)};
    }
    const float reach = high.u - low.u + high.v - low.v,
                slack = (0.02F + w->drift + w->curvature * reach * reach) * s->scale - 0.5F;
    const float width = (float)s->width, top = (float)s->first_row, bottom = (float)s->last_row + 1;
    const int column = vista_round_within(low.u * s->scale - slack, 0, width),
              row = vista_round_within(low.v * s->scale - slack, top, bottom);
    return (vista_window){column, row,
                          vista_round_within(high.u * s->scale + slack + 1, 0, width) - column,
                          vista_round_within(high.v * s->scale + slack + 1, top, bottom) - row};
}

/* A triangle on the lattice. */
typedef struct plane {
    vista_tin_point corner;
    vista_point b, c, slope; /* the other corners are from the first */
    double area, girth;
} plane;

/* How far off a height is; 0 if its place is more than about `margin` steps outside. */
static inline double error_at(const plane *p, vista_point at, float height, double margin)
{
    const double x = at.x - p->corner.x, z = at.z - p->corner.z;
    const double s = x * p->c.z - z * p->c.x, t = z * p->b.x - x * p->b.z;
    const double error = fabs(p->corner.y + p->slope.x * x + p->slope.z * z - height);
    return VISTA_MIN(VISTA_MIN(s, t), p->area - s - t) >= -margin * p->girth ? error : 0;
}

/* The map is quick and nearly right, so it picks the samples whose true places are worth finding.
 */
vista_strip_miss vista_window_measure(const vista_sample_window *w, const vista_strip *s,
                                      const vista_tin_point corners[3], float least)
{
    const vista_tin_point *a = corners, *b = a + 1, *c = a + 2;
    plane p = {*a, {b->x - a->x, b->z - a->z}, {c->x - a->x, c->z - a->z}};
    p.area = p.b.x * p.c.z - p.b.z * p.c.x;
    p.girth = fabs(p.b.x) + fabs(p.b.z) + fabs(p.c.x) + fabs(p.c.z);
    if (p.area <= 0)
        return (vista_strip_miss){INFINITY};
    p.slope = (vista_point){((b->y - a->y) * p.c.z - (c->y - a->y) * p.b.z) / p.area,
                            ((c->y - a->y) * p.b.x - (b->y - a->y) * p.c.x) / p.area};
    const double misfit = w->misfit + ON_EDGE,
                 doubt = (fabs(p.slope.x) + fabs(p.slope.z)) * w->misfit;
    const vista_window cells = cells_under(w, s, corners);
    vista_strip_miss worst = {least};
    for (int row = cells.row; row < cells.row + cells.height; row++) {
        const vista_row_map along = vista_row_map_at(&w->map, (float)row / s->scale);
        for (int column = cells.column; column < cells.column + cells.width; column++) {
            const uint32_t at = (uint32_t)((row - s->first_row) * s->width + column);
            const float u = (float)column / s->scale;
            const vista_point near = {vista_along_row(along.x, u), vista_along_row(along.z, u)};
            const double rough = error_at(&p, near, s->heights[at], misfit);
            if (rough == 0 || rough + doubt <= worst.error)
                continue;
            const vista_point place =
                true_place(w, (double)column / s->scale, (double)row / s->scale);
            const float error = (float)error_at(&p, place, s->heights[at], ON_EDGE);
            worst = error > worst.error ? (vista_strip_miss){error, at} : worst;
        }
    }
    return worst;
}
