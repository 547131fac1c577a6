#include "bake/model/crown_levels.h"

#include <stdlib.h>

#include "bake/model/view.h"

enum { SIDE = 96, VIEWS = 10, TRIES = 4, MOST_THICKENINGS = 10 };

#define LEAST_AGREEMENT 0.865
#define MOST_COLOR_SHIFT 0.01
#define MOST_GAIN 1.2    /* beyond it a part is missing, and no tint makes up for that */
#define THICKENING 0.002 /* of the tree's height */

typedef struct portrait {
    bool is_covered[VIEWS][SIDE][SIDE];
    double area, color[3]; /* the second is the mean, in the sun */
} portrait;

typedef struct studio {
    vista_palette *palette;
    vista_box box;
    double screen_pixel; /* in metres, where the two levels switch */
    vista_view_pixel pixels[SIDE * SIDE];
    float normals[SIDE * SIDE][3];
    portrait finer, coarser;
    bool may_reshape, has_thickened;
} studio;

/* Round the tree by the golden angle, from the horizon to 50 degrees above it. */
static vista_vec3 direction_of(int view)
{
    const double turn = 2.4 * view + 1, tilt = 50 * VISTA_RADIANS * view / (VIEWS - 1);
    return (vista_vec3){sin(turn) * cos(tilt), sin(tilt), cos(turn) * cos(tilt)};
}

static void take_portrait(studio *s, const vista_geometry *level, portrait *p)
{
    static const vista_vec3 sun = {0.6, 1.2, 0.6};
    vista_model_view view = {
        .side = SIDE, .pixels = s->pixels, .normals = s->normals, .blur = s->screen_pixel};
    double seen = 0; /* the pixels of each view have a size of their own */
    memset(p, 0, sizeof *p);
    for (int v = 0; v < VIEWS && vista_view_frame(&view, &s->box, direction_of(v)); v++) {
        vista_view_draw(&view, (vista_subject){level, s->palette});
        for (int i = 0; i < SIDE * SIDE; i++) {
            if (s->pixels[i].depth == -INFINITY)
                continue;
            const double light =
                1 + fmax(vista_dot(vista_normalize(vista_vec3_widen(s->normals[i])), sun), 0);
            p->is_covered[v][i / SIDE][i % SIDE] = true;
            p->area++;
            seen += view.width * view.height;
            for (int k = 0; k < 3; k++)
                p->color[k] += view.width * view.height * light * s->pixels[i].color[k];
        }
    }
    vista_vec3_store(p->color, vista_times(vista_vec3_load(p->color), seen > 0 ? 1 / seen : 0));
}

static int count_covered(const portrait *p, int view, int left, int top, int side)
{
    int count = 0;
    for (int i = 0; i < side * side; i++)
        count += p->is_covered[view][top + i / side][left + i % side];
    return count;
}

static double gain_of(const studio *s, int channel)
{
    const double black = 1e-6,
                 gain = (s->finer.color[channel] + black) / (s->coarser.color[channel] + black);
    return VISTA_CLAMP(gain, 1 / MOST_GAIN, MOST_GAIN);
}

/* How far the two are from what may not be noticed, once the coarser is tinted: 1 at the limit. The
 * later a level comes, the fewer pixels the tree has by then. */
static double unlikeness(const studio *s, uint32_t level)
{
    const int pixel = level < 3 ? 1 : level == 3 ? 2 : 3, across = SIDE / pixel;
    const double *before = s->finer.color, brightest = fmax(before[0], fmax(before[1], before[2]));
    double shared = 0, shift = 0;
    for (int i = 0; i < VIEWS * across * across; i++) {
        const int view = i / (across * across), left = i % across * pixel,
                  top = i / across % across * pixel;
        shared += fmin(count_covered(&s->finer, view, left, top, pixel),
                       count_covered(&s->coarser, view, left, top, pixel));
    }
    for (int k = 0; k < 3; k++)
        shift = fmax(shift,
                     fabs(gain_of(s, k) * s->coarser.color[k] - before[k]) / fmax(brightest, 1e-6));
    const double agreement = 2 * shared / fmax(s->finer.area + s->coarser.area, 1);
    return fmax((1 - agreement) / (1 - LEAST_AGREEMENT), shift / MOST_COLOR_SHIFT);
}

/* Moves all but the leaves outwards. Returns whether there are both wood and leaves. */
static bool thicken_wood(const studio *s, vista_geometry *level, double metres)
{
    size_t moved = 0;
    VISTA_EACH (vista_vertex, v, level->vertices)
        moved += !vista_palette_is_foliage(s->palette, v->material);
    if (moved == 0 || moved == level->vertices.count)
        return false;
    VISTA_EACH (vista_vertex, v, level->vertices)
        for (int axis = 0; axis < 3 && !vista_palette_is_foliage(s->palette, v->material);
             axis += 2)
            v->position[axis] += (float)(metres * v->normal[axis]);
    return true;
}

/* Vertex colours cannot brighten a texture, so a level that has none gets materials of its own. */
static bool tint_materials(vista_palette *palette, vista_geometry *level, const float gains[3])
{
    const size_t count = palette->entries.count;
    VISTA_EACH (const vista_vertex, first, level->vertices) {
        const uint32_t old = first->material;
        if (old >= count)
            continue;
        vista_palette_entry copy = palette->entries.items[old];
        for (int k = 0; k < 3; k++)
            copy.material.record.base_color[k] *= gains[k];
        VISTA_EACH (vista_vertex, v, level->vertices)
            v->material = v->material == old ? (uint32_t)palette->entries.count : v->material;
        if (!VISTA_PUSH(NULL, palette->entries, copy))
            return false;
    }
    return true;
}

/* False when memory runs out. */
static bool tint(vista_palette *palette, vista_geometry *level, const float gains[3])
{
    if (!(level->attributes & VISTA_HAS_COLORS)) {
        const float most =
            fmaxf(fabsf(gains[0] - 1), fmaxf(fabsf(gains[1] - 1), fabsf(gains[2] - 1)));
        return most < MOST_COLOR_SHIFT || tint_materials(palette, level, gains);
    }
    VISTA_EACH (vista_vertex, v, level->vertices)
        for (int k = 0; k < 3; k++)
            v->color[k] = fminf(v->color[k] * gains[k], 1);
    return true;
}

/* A trunk of few sides is thinner than it was, and larger leaves hide more of it, so the tree loses
 * the bark's colour. Thickening it costs no triangles. Yields the tint, and returns the
 * unlikeness that is left. */
static double match_wood(studio *s, vista_geometry *geometry, uint32_t level, float gains[3])
{
    const double step = THICKENING * (s->box.max[1] - s->box.min[1]);
    take_portrait(s, geometry, &s->coarser);
    double least = s->may_reshape ? unlikeness(s, level) : 0;
    for (int i = 0;; i++) {
        for (int k = 0; k < 3; k++)
            gains[k] = (float)gain_of(s, k);
        if (least <= 1 || i == MOST_THICKENINGS || !thicken_wood(s, geometry, step))
            return least;
        take_portrait(s, geometry, &s->coarser);
        const double found = unlikeness(s, level);
        if (found >= least) {
            thicken_wood(s, geometry, -step);
            return least;
        }
        least = found;
        s->has_thickened = true;
    }
}

/* Makes a level of about that many triangles, which replaces the one there if it is more alike. */
static vista_status try_level(studio *s, vista_levels *levels, uint32_t level, double triangles,
                              double *least, float gains[3], vista_error *error)
{
    vista_levels other = {.geometry = {levels->geometry[0]}};
    const vista_level_plan plan = {
        .count = 2, .ratio = (float)(triangles / vista_geometry_triangles(levels->geometry))};
    const vista_status status = vista_levels_simplify(&other, plan, s->palette, error);
    if (status == VISTA_OK && other.count == 2 &&
        other.geometry[1].indices.count < levels->geometry[level - 1].indices.count) {
        float its_gains[3];
        const double found = match_wood(s, &other.geometry[1], level, its_gains);
        if (found < *least) {
            const vista_geometry worse = levels->geometry[level];
            levels->geometry[level] = other.geometry[1];
            levels->errors[level] = other.errors[1];
            other.geometry[1] = worse;
            *least = found;
            memcpy(gains, its_gains, sizeof its_gains);
        }
    }
    vista_geometry_free(&other.geometry[1]);
    return status;
}

static vista_status keep_crown(studio *s, vista_levels *levels, vista_error *error)
{
    /* How many pixels across a tree is at each switch, in the profile "high". */
    static const double sizes[] = {288, 144, 58, 29};
    const double across =
        vista_length(vista_sub(vista_vec3_load(s->box.max), vista_vec3_load(s->box.min)));
    for (uint32_t level = 1; level < levels->count; level++) {
        const double most = vista_geometry_triangles(&levels->geometry[level - 1]);
        double triangles = vista_geometry_triangles(&levels->geometry[level]);
        s->screen_pixel = across / sizes[VISTA_MIN(level, VISTA_COUNT_OF(sizes)) - 1];
        take_portrait(s, &levels->geometry[level - 1], &s->finer);
        float gains[3];
        double least = match_wood(s, &levels->geometry[level], level, gains);
        for (int tries = 0; least > 1 && tries < TRIES; tries++) {
            triangles *= pow(most / triangles, 0.4);
            VISTA_TRY(try_level(s, levels, level, triangles, &least, gains, error));
        }
        /* A last level that still pops, and saves little, is not worth having. */
        if (least > 1 && level > 1 && level + 1 == levels->count &&
            vista_geometry_triangles(&levels->geometry[level]) > 0.8 * most) {
            vista_geometry_free(&levels->geometry[--levels->count]);
            break;
        }
        if (!tint(s->palette, &levels->geometry[level], gains))
            return VISTA_FAIL_MEMORY(error);
        float moved = 0;
        if (s->has_thickened)
            VISTA_TRY(
                vista_geometry_distance(levels->geometry, &levels->geometry[level], &moved, error));
        levels->errors[level] =
            fmaxf(fmaxf(levels->errors[level], moved), levels->errors[level - 1]);
    }
    return VISTA_OK;
}

vista_status vista_levels_keep_crown(vista_levels *levels, vista_palette *palette, bool may_reshape,
                                     vista_error *error)
{
    studio *s = calloc(1, sizeof *s);
    if (!s)
        return VISTA_FAIL_MEMORY(error);
    s->palette = palette;
    s->may_reshape = may_reshape;
    s->box = vista_geometry_bounds(levels->geometry);
    const vista_status status = keep_crown(s, levels, error);
    free(s);
    return status;
}
