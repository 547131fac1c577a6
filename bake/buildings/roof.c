#include "bake/buildings/roof.h"

#include <strings.h>

enum {
    MOST_SIDES = 32,
    MOST_BENDS = 3,
    MOST_PLANES = MOST_SIDES * MOST_BENDS,
    MOST_POINTS = MOST_SIDES + MOST_PLANES
};
#define SAME_POINT 1e-3 /* metres */
#define TIE 1e-9        /* decides which of two equal planes gets the face */

/* A roof's section is the lowest of these lines, as shares of its rise over shares of its run. */
typedef struct section {
    uint32_t count;
    struct {
        double start, slope;
    } lines[MOST_BENDS];
} section;

static const section straight = {1, {{0, 1}}}, bent = {2, {{0, 2}, {0.55, 0.45}}},
                     arched = {3, {{0, 3.732}, {0.366, 1}, {0.732, 0.268}}},
                     upper_half = {1, {{0.5, 1}}};

typedef enum layout { ONE_SLOPE, RIDGE, POINT } layout;

struct vista_roof_shape {
    const char *word;
    layout layout;
    const section *sides, *ends; /* a ridge with no ends has gables */
};

static const vista_roof_shape shapes[] = {{"gabled", RIDGE, &straight},
                                          {"gable", RIDGE, &straight},
                                          {"pitched", RIDGE, &straight},
                                          {"saltbox", RIDGE, &straight},
                                          {"hipped", RIDGE, &straight, &straight},
                                          {"hip", RIDGE, &straight, &straight},
                                          {"half-hipped", RIDGE, &straight, &upper_half},
                                          {"half_hipped", RIDGE, &straight, &upper_half},
                                          {"gambrel", RIDGE, &bent},
                                          {"mansard", RIDGE, &bent, &bent},
                                          {"round", RIDGE, &arched},
                                          {"skillion", ONE_SLOPE, &straight},
                                          {"lean_to", ONE_SLOPE, &straight},
                                          {"pyramidal", POINT, &straight},
                                          {"cone", POINT, &straight},
                                          {"dome", POINT, &arched},
                                          {"onion", POINT, &arched}};

const vista_roof_shape *vista_roof_shape_named(const char *word)
{
    for (size_t i = 0; i < VISTA_COUNT_OF(shapes); i++)
        if (!strcasecmp(word, shapes[i].word))
            return &shapes[i];
    return NULL;
}

static double side_length(const vista_corner box[4], uint32_t side)
{
    return vista_point_distance(box[side % 4].at, box[(side + 1) % 4].at);
}

double vista_pitch_run(const vista_pitch *pitch, const vista_corner box[4])
{
    return side_length(box, pitch->front + 1) / (pitch->shape->layout == ONE_SLOPE ? 1 : 2);
}

/* Arches are half circles, and slopes have 30 degrees, or 11 if there is only one. A wide block has
 * no taller a roof than a house. */
double vista_pitch_usual_rise(const vista_pitch *pitch, const vista_corner box[4])
{
    const double run = vista_pitch_run(pitch, box), tallest = 6;
    if (pitch->shape->sides == &arched)
        return run;
    return fmin(run * (pitch->shape->layout == ONE_SLOPE ? 0.2 : 0.577), tallest);
}

/* ---- Planes --------------------------------------------------------------------------------- */

typedef struct plane {
    vista_point from, gradient;
    double height; /* over `from` */
} plane;

typedef struct roofing {
    double rise;
    plane planes[MOST_PLANES];
    uint32_t plane_count;
    void (*visit)(void *user, const vista_roof_face *face);
    void *user;
} roofing;

static double height_on(const plane *p, vista_vec3 at)
{
    return p->height + p->gradient.x * (at.x - p->from.x) + p->gradient.z * (at.z - p->from.z);
}

/* Adds the planes that climb inward from the wall that starts at `corner`. */
static void add_slope(roofing *r, const vista_corner *ring, uint32_t corner, const section *s,
                      double run)
{
    const vista_point a = ring[corner].at, b = ring[ring[corner].next].at;
    for (uint32_t i = 0; i < s->count; i++) {
        const double scale = r->rise * s->lines[i].slope / run / vista_point_distance(a, b);
        r->planes[r->plane_count++] =
            (plane){a, {(a.z - b.z) * scale, (b.x - a.x) * scale}, r->rise * s->lines[i].start};
    }
}

static void add_ridge(roofing *r, const vista_pitch *pitch, const vista_corner box[4])
{
    const vista_roof_shape *shape = pitch->shape;
    const double run = vista_pitch_run(pitch, box);
    for (uint32_t side = 0; side < (shape->layout == ONE_SLOPE ? 1 : 4); side++)
        if (side % 2 == 0)
            add_slope(r, box, (pitch->front + side) % 4, shape->sides, run);
        else if (shape->ends)
            add_slope(r, box, (pitch->front + side) % 4, shape->ends,
                      fmin(run, side_length(box, pitch->front) / 2));
}

static void add_point(roofing *r, const section *s, const vista_corner *ring, uint32_t count)
{
    vista_point top = {0};
    for (uint32_t i = 0; i < count; i++)
        top.x += ring[i].at.x / count, top.z += ring[i].at.z / count;
    for (uint32_t i = 0; i < count; i++) {
        const vista_point a = ring[i].at, b = ring[ring[i].next].at;
        add_slope(r, ring, i, s, vista_turn(a, b, top) / vista_point_distance(a, b));
    }
}

/* Every corner is inside every wall, which also rules out a second ring. */
static bool is_small_and_convex(const vista_footprint *f)
{
    const vista_corner *c = f->corners;
    bool is_so = f->corner_count <= MOST_SIDES;
    for (uint32_t i = 0; is_so && i < f->corner_count; i++)
        for (uint32_t k = 0; is_so && k < f->corner_count; k++)
            is_so = vista_turn(c[i].at, c[c[i].next].at, c[k].at) > -TIE;
    return is_so;
}

/* ---- Faces ---------------------------------------------------------------------------------- */

typedef struct polygon {
    vista_vec3 points[MOST_POINTS];
    uint32_t count;
} polygon;

static void append(polygon *p, vista_vec3 point)
{
    if (p->count < MOST_POINTS &&
        (!p->count || vista_length(vista_sub(point, p->points[p->count - 1])) > SAME_POINT))
        p->points[p->count++] = point;
}

static void keep_below(polygon *p, const plane *roof, double slack)
{
    polygon kept;
    kept.count = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        const vista_vec3 a = p->points[i], b = p->points[(i + 1) % p->count];
        const double over_a = a.y - height_on(roof, a) - slack,
                     over_b = b.y - height_on(roof, b) - slack;
        if (over_a <= 0)
            append(&kept, a);
        if ((over_a <= 0) != (over_b <= 0))
            append(&kept, vista_add(a, vista_times(vista_sub(b, a), over_a / (over_a - over_b))));
    }
    p->count = kept.count;
    if (p->count > 1 &&
        vista_length(vista_sub(kept.points[0], kept.points[p->count - 1])) <= SAME_POINT)
        p->count--;
    memcpy(p->points, kept.points, p->count * sizeof *p->points);
}

/* Visits what is left of `p` under all planes but `own`. */
static void trim_and_visit(const roofing *r, polygon *p, uint32_t own)
{
    vista_vec3 area = {0};
    for (uint32_t i = 0; i < r->plane_count; i++)
        if (i != own)
            keep_below(p, &r->planes[i], i < own && own < r->plane_count ? -TIE : TIE);
    for (uint32_t i = 2; i < p->count; i++)
        area = vista_add(area, vista_cross(vista_sub(p->points[i - 1], p->points[0]),
                                           vista_sub(p->points[i], p->points[0])));
    const double size = vista_length(area);
    if (size > SAME_POINT * SAME_POINT)
        r->visit(r->user, &(vista_roof_face){p->points, p->count, vista_times(area, 1 / size)});
}

/* Covers a convex part of the footprint, whose corners come in the order of a ring. */
static void visit_slopes(const roofing *r, const vista_corner *corners, const uint16_t *order,
                         uint32_t count)
{
    for (uint32_t k = 0; k < r->plane_count; k++) {
        polygon p;
        p.count = count;
        for (uint32_t i = 0; i < count; i++) {
            const vista_point at = corners[order[count - 1 - i]].at;
            p.points[i] = (vista_vec3){at.x, 0, at.z};
            p.points[i].y = height_on(&r->planes[k], p.points[i]);
        }
        trim_and_visit(r, &p, k);
    }
}

static void visit_gable(const roofing *r, vista_point from, vista_point to)
{
    polygon p = {
        {{from.x, 0, from.z}, {from.x, r->rise, from.z}, {to.x, r->rise, to.z}, {to.x, 0, to.z}},
        4};
    trim_and_visit(r, &p, r->plane_count);
}

void vista_roof_faces(const vista_pitch *pitch, const vista_footprint *f,
                      void (*visit)(void *user, const vista_roof_face *face), void *user)
{
    roofing r = {pitch->rise, .visit = visit, .user = user};
    const bool is_convex = is_small_and_convex(f);
    if (pitch->shape->layout == POINT)
        add_point(&r, pitch->shape->sides, is_convex ? f->corners : f->box,
                  is_convex ? f->corner_count : 4);
    else
        add_ridge(&r, pitch, f->box);
    if (is_convex) {
        uint16_t ring[MOST_SIDES] = {0};
        for (uint32_t i = 1; i < f->corner_count; i++)
            ring[i] = (uint16_t)f->corners[ring[i - 1]].next;
        visit_slopes(&r, f->corners, ring, f->corner_count);
    }
    for (uint32_t i = 0; !is_convex && i < f->index_count; i += 3)
        visit_slopes(&r, f->corners, f->indices + i, 3);
    for (uint32_t i = 0; i < f->corner_count; i++)
        visit_gable(&r, f->corners[i].at, f->corners[f->corners[i].next].at);
}
