#include "bake/model/crown_levels.h"

#include <stdlib.h>

#include "bake/model/brightness.h"
#include "bake/model/view.h"

enum { SIDE = 128, VIEWS = 4, TRIES = 3 };

#define LEAST_AGREEMENT 0.865
#define MOST_COLOR_SHIFT 0.04

typedef struct portrait {
    bool is_covered[VIEWS][SIDE][SIDE];
    double area, color[3]; /* the second is the mean, in the sun */
} portrait;

typedef struct studio {
    const vista_palette *palette;
    vista_box box;
    vista_view_pixel pixels[SIDE * SIDE];
    float normals[SIDE * SIDE][3];
    portrait finer, coarser;
} studio;

static void take_portrait(studio *s, const vista_geometry *level, portrait *p)
{
    static const vista_vec3 directions[VIEWS] = {{4, 0, 1}, {-1, 1, 4}, {-4, 2, -2}, {2, 4, -4}},
                            sun = {0.6, 1.2, 0.6};
    vista_model_view view = {.side = SIDE, .pixels = s->pixels, .normals = s->normals};
    memset(p, 0, sizeof *p);
    for (int v = 0; v < VIEWS && vista_view_frame(&view, &s->box, directions[v]); v++) {
        vista_view_draw(&view, (vista_subject){level, s->palette});
        for (int i = 0; i < SIDE * SIDE; i++) {
            if (s->pixels[i].depth == -INFINITY)
                continue;
            const double light =
                1 + fmax(vista_dot(vista_normalize(vista_vec3_widen(s->normals[i])), sun), 0);
            p->is_covered[v][i / SIDE][i % SIDE] = true;
            p->area++;
            for (int k = 0; k < 3; k++)
                p->color[k] += light * s->pixels[i].color[k];
        }
    }
    vista_vec3_store(p->color, vista_times(vista_vec3_load(p->color), 1 / fmax(p->area, 1)));
}

static int count_covered(const portrait *p, int view, int left, int top, int side)
{
    int count = 0;
    for (int i = 0; i < side * side; i++)
        count += p->is_covered[view][top + i / side][left + i % side];
    return count;
}

/* How far the two are from what may not be noticed: 1 at the limit. The later a level comes, the
 * fewer pixels the tree has by then. */
static double unlikeness(const studio *s, uint32_t level)
{
    const int pixel = level < 3 ? 1 : level == 3 ? 2 : 4, across = SIDE / pixel;
    const double *before = s->finer.color, brightest = fmax(before[0], fmax(before[1], before[2]));
    double shared = 0, shift = 0;
    for (int i = 0; i < VIEWS * across * across; i++) {
        const int view = i / (across * across), left = i % across * pixel,
                  top = i / across % across * pixel;
        shared += fmin(count_covered(&s->finer, view, left, top, pixel),
                       count_covered(&s->coarser, view, left, top, pixel));
    }
    for (int k = 0; k < 3; k++)
        shift = fmax(shift, fabs(s->coarser.color[k] - before[k]) / fmax(brightest, 1e-6));
    const double agreement = 2 * shared / fmax(s->finer.area + s->coarser.area, 1);
    return fmax((1 - agreement) / (1 - LEAST_AGREEMENT), shift / MOST_COLOR_SHIFT);
}

/* Makes a level of about that many triangles, which replaces the one there if it is more alike. */
static vista_status try_level(studio *s, vista_levels *levels, uint32_t level, double triangles,
                              double *least, vista_error *error)
{
    vista_levels other = {.geometry = {levels->geometry[0]}};
    const vista_level_plan plan = {
        .count = 2, .ratio = (float)(triangles / vista_geometry_triangles(levels->geometry))};
    const vista_status status = vista_levels_simplify(&other, plan, s->palette, error);
    if (status == VISTA_OK && other.count == 2 &&
        other.geometry[1].indices.count < levels->geometry[level - 1].indices.count) {
        vista_levels_match_brightness(&other, s->palette);
        take_portrait(s, &other.geometry[1], &s->coarser);
        const double found = unlikeness(s, level);
        if (found < *least) {
            const vista_geometry worse = levels->geometry[level];
            levels->geometry[level] = other.geometry[1];
            levels->errors[level] = other.errors[1];
            other.geometry[1] = worse;
            *least = found;
        }
    }
    vista_geometry_free(&other.geometry[1]);
    return status;
}

static vista_status keep_crown(studio *s, vista_levels *levels, vista_error *error)
{
    take_portrait(s, levels->geometry, &s->coarser);
    for (uint32_t level = 1; level < levels->count; level++) {
        const double most = vista_geometry_triangles(&levels->geometry[level - 1]);
        double triangles = vista_geometry_triangles(&levels->geometry[level]);
        s->finer = s->coarser;
        take_portrait(s, &levels->geometry[level], &s->coarser);
        double least = unlikeness(s, level);
        int tries = 0;
        for (; least > 1 && tries < TRIES; tries++) {
            triangles *= pow(most / triangles, 0.4);
            VISTA_TRY(try_level(s, levels, level, triangles, &least, error));
        }
        if (tries)
            take_portrait(s, &levels->geometry[level], &s->coarser);
        levels->errors[level] = fmaxf(levels->errors[level], levels->errors[level - 1]);
    }
    return VISTA_OK;
}

vista_status vista_levels_keep_crown(vista_levels *levels, const vista_palette *palette,
                                     vista_error *error)
{
    studio *s = calloc(1, sizeof *s);
    if (!s)
        return VISTA_FAIL_MEMORY(error);
    s->palette = palette;
    s->box = vista_geometry_bounds(levels->geometry);
    const vista_status status = keep_crown(s, levels, error);
    free(s);
    return status;
}
