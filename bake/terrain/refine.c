#include "bake/terrain/refine.h"

#include <stdlib.h>

#include "bake/base/four.h"

#define UNSCANNED (-1.0F)
#define EDGE_SLACK 0.01F /* cells: a sample on an edge belongs to both triangles */

#define LONGEST_FALL 1.8F /* of the limit, from one round to the next */

#define NEARLY 0.9F /* a triangle whose estimate is this near to the worst is measured */

enum { STRIP_CELLS = 1 << 18, GLANCED_ROWS = 6 };

typedef struct corner {
    float u, v, y;
} corner;

/* A triangle in a strip's own columns and rows, with its corners by rising row. */
typedef struct facet {
    corner p[3];
    float across, down; /* its slopes */
    float reach;        /* its size, in cells of the window */
    bool is_inner;      /* none of its corners is on the rim */
    bool is_thin;       /* too thin to have slopes */
} facet;

static inline facet facet_of(const vista_refiner *r, uint32_t triangle, float scale)
{
    const uint16_t *corners = r->tin->triangles[triangle].corners;
    const float v[3] = {r->places[corners[0]].v, r->places[corners[1]].v, r->places[corners[2]].v};
    const int ranks[3] = {(v[0] > v[1]) + (v[0] > v[2]), (v[1] >= v[0]) + (v[1] > v[2]),
                          (v[2] >= v[0]) + (v[2] >= v[1])};
    facet f = {0};
    for (int i = 0; i < 3; i++)
        f.p[ranks[i]] =
            (corner){r->places[corners[i]].u * scale, v[i] * scale, r->tin->vertices[corners[i]].y};
    const corner b = {f.p[1].u - f.p[0].u, f.p[1].v - f.p[0].v, f.p[1].y - f.p[0].y},
                 c = {f.p[2].u - f.p[0].u, f.p[2].v - f.p[0].v, f.p[2].y - f.p[0].y};
    const float area = b.u * c.v - b.v * c.u;
    f.is_inner = VISTA_MIN(VISTA_MIN(corners[0], corners[1]), corners[2]) >= r->rim_count;
    f.is_thin = fabsf(area) < 1e-3F;
    f.across = (b.y * c.v - c.y * b.v) / area, f.down = (c.y * b.u - b.y * c.u) / area;
    f.reach = (fabsf(b.u) + fabsf(c.u) + c.v) / scale;
    return f;
}

/* In cells: how far from its place in the facet a sample may truly lie. */
static inline float drift_in(const vista_refiner *r, const facet *f)
{
    return r->window->drift + r->window->curvature * f->reach * f->reach;
}

static inline float run_of(const corner *a, const corner *b)
{
    const float rows = b->v - a->v;
    return (b->u - a->u) / (rows > 1e-6F ? rows : 1e-6F);
}

/* For numbers that may be a little below 0. */
static inline int round_down(float number)
{
    return (int)(number + 256) - 256;
}

/* A glance skips some rows of a large triangle. */
static inline vista_strip_miss scan_facet(const facet *f, const vista_strip *s, bool is_glanced)
{
    const corner *p = f->p;
    const float whole = run_of(&p[0], &p[2]),
                runs[2] = {run_of(&p[0], &p[1]), run_of(&p[1], &p[2])};
    const int last_row = VISTA_MIN(round_down(p[2].v), s->last_row);
    const int row_step = is_glanced ? 1 + (int)((p[2].v - p[0].v) / GLANCED_ROWS) : 1;
    const four lanes = {0, 1, 2, 3};
    const four lowest = four_of(VISTA_MIN(VISTA_MIN(p[0].y, p[1].y), p[2].y)),
               highest =
                   four_of(VISTA_MAX(VISTA_MAX(p[0].y, p[1].y), p[2].y)); /* for steep slivers */
    four worst = {0};
    four_flags where = {0};
    for (int row = VISTA_MAX(-round_down(-p[0].v), s->first_row); row <= last_row;
         row += row_step) {
        const float v = (float)row, one = p[0].u + whole * (v - p[0].v),
                    other = p[1].u + runs[v >= p[1].v] * (v - p[1].v);
        const float west = VISTA_MAX(VISTA_MIN(one, other) - EDGE_SLACK, 0),
                    east = VISTA_MIN(VISTA_MAX(one, other) + EDGE_SLACK, (float)s->width - 1);
        const float base = p[0].y + f->down * (v - p[0].v) - f->across * p[0].u;
        int column = (int)VISTA_MIN(west + 0.9999F, (float)s->width - 1);
        do {
            const int at = (row - s->first_row) * s->width + column;
            const four u = lanes + (float)column;
            four error;
            memcpy(&error, s->heights + at, sizeof error);
            error -= four_min(four_max(base + f->across * u, lowest), highest);
            error = (four)((four_flags)error & (u <= east) & INT32_MAX);
            const four_flags is_worse = error > worst;
            where = (is_worse & at) | (~is_worse & where);
            worst = four_max(error, worst);
        } while ((float)(column += 4) <= east);
    }
    const int lane = four_least_lane(-worst);
    return (vista_strip_miss){worst[lane], (uint32_t)(where[lane] + lane)};
}

/* The error allows for the drift, but not along the rim, where a sliver can have any slope. */
static inline vista_strip_miss scan_triangle(const vista_refiner *r, const vista_strip *s,
                                             uint32_t triangle)
{
    const facet f = facet_of(r, triangle, s->scale);
    vista_strip_miss worst = f.is_thin ? (vista_strip_miss){0} : scan_facet(&f, s, r->is_sketching);
    worst.error += worst.error > 0 && f.is_inner
                       ? (fabsf(f.across) + fabsf(f.down)) * drift_in(r, &f) * s->scale
                       : 0;
    return worst;
}

float vista_refiner_bound(const vista_refiner *r, uint32_t triangle)
{
    const facet f = facet_of(r, triangle, 1);
    const float drift = drift_in(r, &f),
                at_corners = r->height_step / 2 + (fabsf(f.across) + fabsf(f.down)) * drift;

    /* No sample lies nearer to an edge between two others than 1 over its length. */
    const bool is_sure =
        f.is_inner && !f.is_thin && r->errors[triangle] >= 0 && drift * f.reach < 0.3F;
    return is_sure ? VISTA_MAX(r->errors[triangle], at_corners) : INFINITY;
}

static void list_candidates(vista_refiner *r)
{
    const vista_sample_window *w = r->window;
    const float slack = w->misfit + 0.01F; /* a sample on a border belongs to both sides */
    const float west = w->low[0] - slack, east = w->high[0] + slack, north = w->low[1] - slack,
                south = w->high[1] + slack;
    for (int row = 0, width = w->width; row < w->height; row++) {
        const vista_row_map along = vista_row_map_at(&w->map, (float)row);
        const float *restrict heights = vista_window_row(w, row);
        float *restrict candidates = r->candidates + (size_t)row * width;
        for (int column = 0; column < width; column++) {
            const float x = vista_along_row(along.x, (float)column),
                        z = vista_along_row(along.z, (float)column), height = heights[column];
            candidates[column] =
                ((x < west) | (x > east) | (z < north) | (z > south)) ? NAN : height;
        }
    }
}

void vista_refiner_start(vista_refiner *r, vista_sample_window *window, vista_tin *tin,
                         vista_fan *fan, float height_step)
{
    r->window = window, r->tin = tin, r->fan = fan;
    r->rim_count = tin->vertex_count;
    for (uint32_t i = 0; i < tin->vertex_count; i++)
        r->places[i] = vista_window_locate(window, tin->vertices[i].x, tin->vertices[i].z);
    list_candidates(r);
    vista_refiner_set_step(r, height_step);
    r->is_sketching = true;
}

static float quantized(const vista_refiner *r, vista_window_point at)
{
    return rintf(vista_window_row(r->window, (int)at.v)[(int)at.u] / r->height_step) *
           r->height_step;
}

void vista_refiner_set_step(vista_refiner *r, float height_step)
{
    r->height_step = height_step;
    r->is_sketching = false;
    for (uint32_t i = r->rim_count; i < r->tin->vertex_count; i++)
        r->tin->vertices[i].y = quantized(r, r->places[i]);
    vista_refiner_forget(r);
}

void vista_refiner_forget(vista_refiner *r)
{
    for (uint32_t i = 0; i < r->tin->triangle_count; i++)
        r->errors[i] = UNSCANNED;
}

bool vista_refiner_insert(vista_refiner *r, int column, int row, uint16_t near)
{
    const vista_tin_point *low = &r->tin->vertices[0], *high = &r->tin->vertices[3];
    const vista_window_point at = {(float)column, (float)row};
    float *candidate = &r->candidates[row * r->window->width + column];
    if (isnan(*candidate) || r->tin->vertex_count == VISTA_TIN_VERTICES)
        return false;
    const vista_row_map along = vista_row_map_at(&r->window->map, at.v);
    const vista_tin_point vertex = {vista_inner_place(along.x, at.u, (float)low->x, (float)high->x),
                                    vista_inner_place(along.z, at.u, (float)low->z, (float)high->z),
                                    quantized(r, at)};
    r->places[r->tin->vertex_count] = at;
    *candidate = NAN;
    if (!vista_tin_insert(r->tin, vertex, near, r->fan))
        return false;
    for (uint32_t i = 0; i < r->fan->count; i++)
        r->errors[r->fan->triangles[i]] = UNSCANNED;
    return true;
}

/* Returns the greatest error that is left, or infinity if it has split any triangle. */
static float split_above(vista_refiner *r, float limit, uint32_t most)
{
    const vista_strip all = {r->candidates, r->window->width, 0, r->window->height - 1, 1};
    float left = 0;
    for (uint32_t i = 0; i < r->tin->triangle_count; i++) {
        if (r->errors[i] < 0) {
            const vista_strip_miss worst = scan_triangle(r, &all, i);
            r->errors[i] = worst.error, r->worst[i] = worst.at;
        }
        if (r->errors[i] <= limit || r->tin->vertex_count >= most) {
            left = VISTA_MAX(left, r->errors[i]);
            continue;
        }
        r->errors[i] = UNSCANNED;
        vista_refiner_insert(r, (int)r->worst[i] % all.width, (int)r->worst[i] / all.width,
                             (uint16_t)i);
        left = INFINITY;
    }
    return left;
}

/* A round goes on until its splits have nearly died out, and leaves the rest to the next. The
 * vertices grow by less than the square of the limit's fall, which tells how far it may fall. */
float vista_refiner_run(vista_refiner *r, float tolerance, uint32_t most)
{
    const uint32_t room = VISTA_MIN(most + most / 2, VISTA_TIN_VERTICES);
    float limit = split_above(r, INFINITY, room), left = limit;
    for (uint32_t before = r->tin->vertex_count;
         left > tolerance && r->tin->vertex_count < VISTA_MIN(most - most / 20, room);) {
        const uint32_t count = r->tin->vertex_count;
        const float fall = VISTA_MIN(powf((float)most / (float)count, 0.4F), LONGEST_FALL);
        if ((float)(count - before) <= (float)count * (fall - 1) / 4)
            limit = VISTA_MAX(VISTA_MIN(limit, left) / fall, tolerance);
        before = count;
        left = split_above(r, limit, room);
    }
    while (isinf(left))
        left = split_above(r, limit, room);
    return left;
}

vista_strip_miss vista_refiner_measure(const vista_refiner *r, const vista_strip *strip,
                                       uint32_t triangle, float least)
{
    const uint16_t *at = r->tin->triangles[triangle].corners;
    const vista_tin_point *v = r->tin->vertices;
    return vista_window_measure(r->window, strip, (vista_tin_point[]){v[at[0]], v[at[1]], v[at[2]]},
                                least);
}

typedef struct survey {
    vista_refiner *refiner;
    float notable, worst;
} survey;

static void take_in(vista_sample_window *w, const vista_strip *s, uint32_t at)
{
    const int column = ((int)at % s->width + w->stride / 2) / w->stride,
              row = ((int)at / s->width + s->first_row + w->stride / 2) / w->stride;
    w->heights[VISTA_MIN(row, w->height - 1) * w->width + VISTA_MIN(column, w->width - 1)] =
        s->heights[at];
}

static void survey_strip(survey *job, const vista_strip *s)
{
    vista_refiner *r = job->refiner;
    for (uint32_t i = 0; i < r->tin->triangle_count; i++) {
        const facet f = facet_of(r, i, s->scale);
        const float slack = (drift_in(r, &f) + 1) * s->scale,
                    least = VISTA_MIN(job->worst, job->notable);
        if (f.p[2].v + slack < (float)s->first_row || f.p[0].v - slack > (float)s->last_row ||
            (f.is_inner && !f.is_thin && scan_triangle(r, s, i).error < NEARLY * least))
            continue;
        const vista_strip_miss worst = vista_refiner_measure(r, s, i, least);
        job->worst = VISTA_MAX(job->worst, worst.error);
        if (worst.error > job->notable)
            take_in(r->window, s, worst.at);
    }
}

vista_status vista_refiner_survey(vista_refiner *r, float notable, float *worst, vista_error *error)
{
    const vista_sample_window *w = r->window;
    const int rows = STRIP_CELLS / w->full_width + 1;
    vista_cell *cells = calloc((size_t)rows * w->full_width + 3, sizeof *cells);
    vista_status status = cells ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    survey job = {r, notable};
    for (int first = 0; first < w->full_height && status == VISTA_OK; first += rows) {
        const vista_strip s = {&cells->height, w->full_width, first,
                               VISTA_MIN(first + rows, w->full_height) - 1, (float)w->stride};
        for (int row = first; row <= s.last_row && status == VISTA_OK; row++)
            status = vista_cell_grid_read(&w->raster->grid, w->first_column, w->first_row + row,
                                          s.width, cells + (size_t)(row - first) * s.width, error);
        if (status == VISTA_OK)
            survey_strip(&job, &s);
    }
    free(cells);
    *worst = job.worst;
    return status;
}
