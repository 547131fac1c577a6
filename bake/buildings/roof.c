#include "bake/buildings/roof.h"

#include <strings.h>

enum {
    MOST_SIDES = 32,
    MOST_BENDS = 3,
    MOST_PLANES = MOST_SIDES * MOST_BENDS,
    MOST_POINTS = VISTA_PITCHED_CORNERS + MOST_PLANES,
    MOST_CUTS = 2400 /* sides times triangles, so that the pieces fit a tile */
};
#define SAME_POINT 1e-3 /* metres */
#define DENT 0.01       /* that leaves a ring convex */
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
                                          {"double_saltbox", RIDGE, &bent},
                                          {"quadruple_saltbox", RIDGE, &bent, &bent},
                                          {"side_hipped", RIDGE, &straight, &straight},
                                          {"hipped-and-gabled", RIDGE, &straight, &straight},
                                          {"shed", ONE_SLOPE, &straight},
                                          {"conical", POINT, &straight},
                                          {"spherical", POINT, &arched},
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

/* The side of the box that the main slope falls to. Bearings are mapped roughly, so it is the
 * nearest side, and the eaves stay level. */
static uint32_t front_of(const vista_pitch *pitch, const vista_corner box[4])
{
    double best = -INFINITY;
    uint32_t front = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const vista_point a = box[i].at, b = box[box[i].next].at;
        const double length = side_length(box, i);
        const double facing =
            ((b.z - a.z) * sin(pitch->bearing) + (b.x - a.x) * cos(pitch->bearing)) / length;
        const double merit = !isnan(facing) ? facing : pitch->is_across ? -length : length;
        if (merit > best + 1e-6)
            best = merit, front = i;
    }
    return front;
}

double vista_pitch_run(const vista_pitch *pitch, const vista_corner box[4])
{
    return side_length(box, front_of(pitch, box) + 1) / (pitch->shape->layout == ONE_SLOPE ? 1 : 2);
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

/* Adds the planes that climb to the left of the eave from `a` to `b`, as vista_turn has it. */
static void add_slope(roofing *r, vista_point a, vista_point b, const section *s, double run)
{
    for (uint32_t i = 0; i < s->count; i++) {
        const double scale = r->rise * s->lines[i].slope / run / vista_point_distance(a, b);
        r->planes[r->plane_count++] =
            (plane){a, {(a.z - b.z) * scale, (b.x - a.x) * scale}, r->rise * s->lines[i].start};
    }
}

static void add_ridge(roofing *r, const vista_pitch *pitch, const vista_corner box[4])
{
    const vista_roof_shape *shape = pitch->shape;
    const uint32_t front = front_of(pitch, box);
    const double run = vista_pitch_run(pitch, box);
    for (uint32_t side = 0; side < (shape->layout == ONE_SLOPE ? 1 : 4); side++) {
        const vista_point a = box[(front + side) % 4].at, b = box[(front + side + 1) % 4].at;
        if (side % 2 == 0)
            add_slope(r, a, b, shape->sides, run);
        else if (shape->ends)
            add_slope(r, a, b, shape->ends, fmin(run, side_length(box, front) / 2));
    }
}

/* One polygon of a footprint. Its corners are in the order of their rings, the outer one first. */
typedef struct part {
    vista_corner corners[VISTA_PITCHED_CORNERS];
    uint16_t indices[3 * 2 * VISTA_PITCHED_CORNERS];
    uint32_t corner_count, index_count, outer_count;
} part;

/* The middle of its area, or if that is outside it, of its largest triangle. */
static vista_point apex_of(const part *p)
{
    vista_point mean = {0}, largest = {0};
    double total = 0, most = 0;
    for (const uint16_t *t = p->indices; t < p->indices + p->index_count; t += 3) {
        const vista_point a = p->corners[t[0]].at, b = p->corners[t[1]].at, c = p->corners[t[2]].at;
        const vista_point middle = {(a.x + b.x + c.x) / 3, (a.z + b.z + c.z) / 3};
        const double area = vista_turn(a, b, c);
        mean.x += middle.x * area, mean.z += middle.z * area, total += area;
        if (area > most)
            most = area, largest = middle;
    }
    mean.x /= total, mean.z /= total;
    for (const uint16_t *t = p->indices; t < p->indices + p->index_count; t += 3) {
        bool is_inside = true;
        for (int k = 0; k < 3; k++)
            is_inside &=
                vista_turn(p->corners[t[k]].at, p->corners[t[(k + 1) % 3]].at, mean) > -1e-6;
        if (is_inside)
            return mean;
    }
    return largest;
}

/* How far the corners reach beyond the line from `a` to `b`. */
static double overhang(const part *p, vista_point a, vista_point b)
{
    double most = 0;
    for (uint32_t i = 0; i < p->corner_count; i++)
        most = fmax(most, -vista_turn(a, b, p->corners[i].at));
    return most / vista_point_distance(a, b);
}

static bool is_convex(const part *p)
{
    bool is_so = p->outer_count == p->corner_count;
    for (uint32_t i = 0; is_so && i < p->corner_count; i++)
        is_so = overhang(p, p->corners[i].at, p->corners[p->corners[i].next].at) < DENT;
    return is_so;
}

/* Each side joins two corners, and is moved out until all the others are behind it. */
static void add_point(roofing *r, const section *s, const part *p, uint32_t most_sides)
{
    const vista_point top = apex_of(p);
    const uint32_t count = p->outer_count, sides = VISTA_MIN(count, most_sides);
    for (uint32_t i = 0; i < sides; i++) {
        const vista_point a = p->corners[i * count / sides].at,
                          b = p->corners[(i + 1) * count / sides % count].at;
        const double length = vista_point_distance(a, b), out = overhang(p, a, b);
        const vista_point shift = {(b.z - a.z) * out / length, (a.x - b.x) * out / length};
        const double run = vista_turn(a, b, top) / length + out;
        if (run > SAME_POINT)
            add_slope(r, (vista_point){a.x + shift.x, a.z + shift.z},
                      (vista_point){b.x + shift.x, b.z + shift.z}, s, run);
    }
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

/* Covers a convex part of the footprint, whose corners come in `order`, or else in their own. */
static void visit_slopes(const roofing *r, const vista_corner *corners, const uint16_t *order,
                         uint32_t count)
{
    for (uint32_t k = 0; k < r->plane_count; k++) {
        polygon p;
        p.count = count;
        for (uint32_t i = 0; i < count; i++) {
            const vista_point at = corners[order ? order[count - 1 - i] : count - 1 - i].at;
            p.points[i] = (vista_vec3){at.x, 0, at.z};
            p.points[i].y = height_on(&r->planes[k], p.points[i]);
        }
        trim_and_visit(r, &p, k);
    }
}

static void visit_gable(const roofing *r, vista_point from, vista_point to)
{
    const vista_vec3 wall[] = {
        {from.x, 0, from.z}, {from.x, r->rise, from.z}, {to.x, r->rise, to.z}, {to.x, 0, to.z}};
    polygon p;
    p.count = VISTA_COUNT_OF(wall);
    memcpy(p.points, wall, sizeof wall);
    trim_and_visit(r, &p, r->plane_count);
}

static void roof_part(roofing *r, const vista_pitch *pitch, const part *p)
{
    const bool is_whole = is_convex(p);
    vista_corner box[4];
    vista_outline_box(p->corners, p->corner_count, box);
    r->plane_count = 0;
    if (pitch->shape->layout == POINT)
        add_point(r, pitch->shape->sides, p,
                  is_whole ? MOST_SIDES : VISTA_MIN(MOST_CUTS / p->corner_count, MOST_SIDES));
    else
        add_ridge(r, pitch, box);
    if (is_whole)
        visit_slopes(r, p->corners, NULL, p->corner_count);
    for (uint32_t i = 0; !is_whole && i < p->index_count; i += 3)
        visit_slopes(r, p->corners, p->indices + i, 3);
    for (uint32_t i = 0; i < p->corner_count; i++)
        visit_gable(r, p->corners[i].at, p->corners[p->corners[i].next].at);
}

/* Takes the outer ring at `first`, and the courtyards that follow it. */
static void take_part(const vista_footprint *f, uint32_t first, part *p)
{
    uint16_t renumbered[VISTA_PITCHED_CORNERS] = {0};
    p->corner_count = p->index_count = p->outer_count = 0;
    for (uint32_t start = first; start < f->corner_count; start = first + p->corner_count) {
        uint32_t count = p->corner_count, i = start;
        double area = 0;
        do {
            area += vista_turn(f->corners[start].at, f->corners[i].at,
                               f->corners[f->corners[i].next].at);
            renumbered[i] = (uint16_t)count;
            p->corners[count] = (vista_corner){f->corners[i].at, count + 1};
            count++;
        } while ((i = f->corners[i].next) != start);
        if (start > first && area > 0)
            break;
        p->corners[count - 1].next = p->corner_count;
        p->corner_count = count;
        p->outer_count = start == first ? count : p->outer_count;
    }
    for (uint32_t i = 0; i < f->index_count && p->index_count < VISTA_COUNT_OF(p->indices); i++)
        if (f->indices[i] >= first && f->indices[i] < first + p->corner_count)
            p->indices[p->index_count++] = renumbered[f->indices[i]];
}

void vista_roof_faces(const vista_pitch *pitch, const vista_footprint *footprint,
                      void (*visit)(void *user, const vista_roof_face *face), void *user)
{
    roofing r = {pitch->rise, .visit = visit, .user = user};
    part p;
    for (uint32_t first = 0; first < footprint->corner_count; first += p.corner_count) {
        take_part(footprint, first, &p);
        roof_part(&r, pitch, &p);
    }
}
