/* The simplifiers see welded vertices. This gives each corner of their triangles one of the
 * input's vertices again, all three from one chart, so that no texture is smeared over a seam. */
#include <string.h>

#include "bake/model/chain/shape.h"

typedef struct triangle {
    const vista_shape *shape;
    const vista_weld *weld;
    uint32_t places[3];
    const float *points[3];
    vista_vec3 normal;
    uint32_t chart;
} triangle;

static uint32_t chart_of(const vista_shape *shape, uint32_t vertex)
{
    return shape->charts[shape->wedges.of[vertex]];
}

static bool faces_the_same_way(const void *user, uint32_t original)
{
    const triangle *t = user;
    const uint32_t *corners = t->shape->solid_indices + original * 3;
    const float *p = t->shape->positions;
    vista_vec3 face = vista_face_vector(p + corners[0] * 3, p + corners[1] * 3, p + corners[2] * 3);
    return vista_dot(face, t->normal) > 0.3 * vista_length(face);
}

static bool is_in_the_chart(const void *user, uint32_t original)
{
    const triangle *t = user;
    return chart_of(t->shape, t->shape->solid_indices[original * 3]) == t->chart;
}

static bool is_clear_of_seams(const triangle *t)
{
    const vista_shape *shape = t->shape;
    for (int k = 0; k < 3; k++)
        for (uint32_t v = shape->places.first[t->places[k]]; v != VISTA_NONE;
             v = shape->next_at_place[v])
            if (chart_of(shape, v) != t->chart)
                return false;
    return true;
}

/* The chart that lies under most of the triangle. Large ones weigh more, so that a wall does not
 * take the colour of a window frame. */
static uint32_t vote_for_chart(const triangle *t)
{
    static const float samples[4][3] = {
        {.34f, .33f, .33f}, {.66f, .17f, .17f}, {.17f, .66f, .17f}, {.17f, .17f, .66f}};
    uint32_t found[4], best = t->chart;
    float best_score = 0;
    for (int i = 0; i < 4; i++) {
        float point[3] = {0};
        for (int k = 0; k < 9; k++)
            point[k % 3] += samples[i][k / 3] * t->points[k / 3][k % 3];
        uint32_t under = vista_surface_nearest(&t->shape->solid, point, faces_the_same_way, t);
        if (under == VISTA_NONE)
            break;
        found[i] = chart_of(t->shape, t->shape->solid_indices[under * 3]);
        float score = 0;
        for (int j = 0; j <= i; j++)
            score += found[j] == found[i] ? sqrtf(sqrtf(t->shape->chart_areas[found[i]])) : 0;
        if (score > best_score)
            best_score = score, best = found[i];
    }
    return best;
}

/* Of the vertices at a corner that have the wedge, or without one are in the chart, the one whose
 * normal suits the triangle best. */
static uint32_t vertex_at(const triangle *t, int corner, uint32_t wedge)
{
    const vista_shape *shape = t->shape;
    uint32_t best = VISTA_NONE;
    double best_fit = 0;
    for (uint32_t v = shape->places.first[t->places[corner]]; v != VISTA_NONE;
         v = shape->next_at_place[v]) {
        if (wedge == VISTA_NONE ? chart_of(shape, v) != t->chart : t->weld->of[v] != wedge)
            continue;
        if (best == VISTA_NONE && shape->next_at_place[v] == VISTA_NONE)
            return v;
        double fit = vista_dot(t->normal, vista_vec3_widen(vista_shape_vertex(shape, v).normal));
        if (best == VISTA_NONE || fit > best_fit)
            best = v, best_fit = fit;
    }
    return best;
}

/* For a corner that lies outside the chart, which is then stretched to reach it. */
static uint32_t vertex_near(const triangle *t, int corner)
{
    const vista_shape *shape = t->shape;
    uint32_t original = vista_surface_nearest(&shape->solid, t->points[corner], is_in_the_chart, t);
    const uint32_t *corners = shape->solid_indices + original * 3;
    double gaps[3];
    int nearest = 0;
    for (int k = 0; k < 3; k++) {
        gaps[k] = vista_length(vista_sub(vista_vec3_widen(shape->positions + corners[k] * 3),
                                         vista_vec3_widen(t->points[corner])));
        nearest = gaps[k] < gaps[nearest] ? k : nearest;
    }
    return corners[nearest];
}

static vista_chain_vertex make_corner(const triangle *t, int corner, uint32_t source)
{
    vista_chain_vertex made = vista_shape_vertex(t->shape, source);
    memcpy(made.position, t->points[corner], sizeof made.position);
    /* A flat-shaded corner gets its new triangle's normal. A smooth one keeps its own, unless that
     * now points sideways. */
    double fit = vista_dot(t->normal, vista_vec3_widen(made.normal));
    if (t->shape->input->normals && vista_length(t->normal) > 0 &&
        fit < (t->shape->flat[source] ? 0.995 : 0.3))
        vista_vec3_narrow(made.normal, t->normal);
    return made;
}

static void dress_skin(triangle *t, vista_corners *out)
{
    uint32_t under = vista_surface_nearest(&t->shape->solid, t->points[0], NULL, NULL);
    t->chart = chart_of(t->shape, t->shape->solid_indices[under * 3]);
    t->chart = vote_for_chart(t);
    for (int k = 0; k < 3; k++)
        out->items[out->count++] = make_corner(t, k, vertex_near(t, k));
}

void vista_dress_triangle(const vista_shape *shape, const vista_weld *weld,
                          const uint32_t corners[3], vista_corners *out)
{
    triangle t = {.shape = shape, .weld = weld};
    for (int k = 0; k < 3; k++)
        t.points[k] = weld->positions + corners[k] * 3;
    t.normal = vista_normalize(vista_face_vector(t.points[0], t.points[1], t.points[2]));
    if (!weld->first) {
        dress_skin(&t, out);
        return;
    }
    t.chart = chart_of(shape, weld->first[corners[0]]);
    bool has_wedges = weld != &shape->places;
    for (int k = 0; k < 3; k++) {
        t.places[k] = shape->places.of[weld->first[corners[k]]];
        has_wedges = has_wedges && chart_of(shape, weld->first[corners[k]]) == t.chart;
    }
    if (!has_wedges && !is_clear_of_seams(&t))
        t.chart = vote_for_chart(&t);
    for (int k = 0; k < 3; k++) {
        uint32_t source = vertex_at(&t, k, has_wedges ? corners[k] : VISTA_NONE);
        out->items[out->count++] =
            make_corner(&t, k, source != VISTA_NONE ? source : vertex_near(&t, k));
    }
}
