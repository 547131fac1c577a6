/* A sweep is conservative advancement. The gap between two convex shapes is a convex function of
 * the distance that one has moved, so a step along its tangent never passes the contact, and a gap
 * that has stopped closing never closes again. */
#include "src/collide/contact.h"

enum { MAX_STEPS = 32 };
static const double TOUCH = 1e-5;    /* metres of gap that count as none */
static const double PARALLEL = 1e-5; /* a slope that is sliding: normals reach hosts as floats */
static const double SKIN = 0.05;     /* of its radius, a capsule may be sunk and still slide */

/* The nearest points of the probe's segment and of the other shape's core. */
typedef struct pair {
    vista_vec3 own, other;
    double square; /* of their distance */
} pair;

typedef struct core {
    const vista_vec3 *corners; /* of a triangle, or the two ends of a capsule */
    double radius;
    bool is_triangle;
    vista_vec3 normal; /* of a triangle, by its winding; zero if it has no area */
} core;

static vista_vec3 along(vista_vec3 from, vista_vec3 way, double share)
{
    return vista_add(from, vista_times(way, share));
}

static double share_of(double part, double whole)
{
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

/* Of the segments from `p` along `u`, and from `q` along `v`. */
static pair nearest_of_segments(vista_vec3 p, vista_vec3 u, vista_vec3 q, vista_vec3 v)
{
    const vista_vec3 w = vista_sub(p, q);
    const double uu = vista_dot(u, u), uv = vista_dot(u, v), vv = vista_dot(v, v),
                 uw = vista_dot(u, w), vw = vista_dot(v, w);
    const double guess = share_of(uv * vw - uw * vv, uu * vv - uv * uv);
    const double t = share_of(uv * guess + vw, vv), s = share_of(uv * t - uw, uu);
    pair found = {along(p, u, s), along(q, v, t)};
    const vista_vec3 gap = vista_sub(found.own, found.other);
    found.square = vista_dot(gap, gap);
    return found;
}

static bool lies_over(const core *triangle, vista_vec3 point)
{
    bool over = vista_dot(triangle->normal, triangle->normal) > 0;
    for (int i = 0; i < 3; i++) {
        const vista_vec3 from = triangle->corners[i], to = triangle->corners[(i + 1) % 3];
        over &= vista_dot(vista_cross(vista_sub(to, from), vista_sub(point, from)),
                          triangle->normal) >= 0;
    }
    return over;
}

static double height_over(const core *triangle, vista_vec3 point)
{
    return vista_dot(vista_sub(point, triangle->corners[0]), triangle->normal);
}

/* Unless the segment's point that is nearest to the plane lies over the face, an edge is as near as
 * any of the triangle. */
static pair nearest_of_triangle(const core *triangle, vista_vec3 start, vista_vec3 way)
{
    const double first = height_over(triangle, start), rise = vista_dot(way, triangle->normal);
    const double share = rise < 0 ? share_of(first, -rise) : share_of(-first, rise),
                 height = first + rise * share;
    const vista_vec3 lowest = along(start, way, share), *corners = triangle->corners;
    if (lies_over(triangle, lowest))
        return (pair){lowest, along(lowest, triangle->normal, -height), height * height};
    pair best = {.square = INFINITY};
    for (int i = 0; i < 3; i++) {
        const pair edge = nearest_of_segments(start, way, corners[i],
                                              vista_sub(corners[(i + 1) % 3], corners[i]));
        best = edge.square < best.square ? edge : best;
    }
    return best;
}

/* Where the cores themselves meet, there is no nearest way out. It is then to the side of the
 * triangle that the capsule's middle is on, or across both capsules. */
static void part_cores(const vista_probe *probe, const core *other, vista_vec3 middle,
                       vista_contact *contact)
{
    const vista_vec3 axis = vista_sub(other->corners[1], other->corners[0]);
    const vista_vec3 ways[] = {vista_times(other->normal, height_over(other, middle) < 0 ? -1 : 1),
                               vista_cross(axis, probe->half_axis),
                               vista_cross(axis, (vista_vec3){0, 0, 1}),
                               {1, 0, 0}};
    const vista_vec3 *way = ways;
    while (!(vista_dot(*way, *way) > 1e-18))
        way++;
    contact->normal = vista_normalize(*way);
    contact->depth = probe->radius + other->radius +
                     fabs(vista_dot(probe->half_axis, contact->normal)) -
                     vista_dot(vista_sub(middle, other->corners[0]), contact->normal);
}

/* How they lie when the probe has moved `distance`. The depth is negative across a gap. */
static vista_contact measure(const vista_probe *probe, const core *other, double distance)
{
    const vista_vec3 middle = along(probe->ray.origin, probe->ray.direction, distance),
                     start = vista_sub(middle, probe->half_axis),
                     way = vista_times(probe->half_axis, 2), *corners = other->corners;
    const pair nearest =
        other->is_triangle
            ? nearest_of_triangle(other, start, way)
            : nearest_of_segments(start, way, corners[0], vista_sub(corners[1], corners[0]));
    const double apart = sqrt(nearest.square);
    vista_contact contact = {distance, probe->radius + other->radius - apart};
    if (apart > 1e-9)
        contact.normal = vista_times(vista_sub(nearest.own, nearest.other), 1 / apart);
    else
        part_cores(probe, other, middle, &contact);
    contact.point = along(nearest.other, contact.normal, other->radius);
    return contact;
}

static bool is_still(const vista_probe *probe)
{
    return vista_dot(probe->ray.direction, probe->ray.direction) == 0;
}

static bool advance(const vista_probe *probe, const core *other, double distance,
                    vista_contact *contact)
{
    for (int steps = 0; distance <= probe->ray.leave; steps++) {
        *contact = measure(probe, other, distance);
        if (is_still(probe))
            return contact->depth > 0;
        const double closing = -vista_dot(probe->ray.direction, contact->normal);
        if (!(closing > PARALLEL))
            return false;
        if (contact->depth >= -TOUCH || steps == MAX_STEPS) {
            contact->depth = distance > 0 ? 0 : VISTA_MAX(contact->depth, 0);
            return true;
        }
        distance -= contact->depth / closing;
    }
    return false;
}

bool vista_sweep_triangle(const vista_probe *probe, const vista_vec3 corners[3],
                          vista_contact *contact)
{
    const core triangle = {corners, 0, true,
                           vista_normalize(vista_cross(vista_sub(corners[1], corners[0]),
                                                       vista_sub(corners[2], corners[0])))};
    const vista_segment *ray = &probe->ray;
    const double height = height_over(&triangle, along(ray->origin, ray->direction, ray->enter));
    const double gap =
        fabs(height) - fabs(vista_dot(probe->half_axis, triangle.normal)) - probe->radius;
    const double closing = vista_dot(ray->direction, triangle.normal) * (height < 0 ? 1 : -1);
    /* A capsule that is a little sunk would otherwise catch on the edges within a flat floor. */
    if (closing <= PARALLEL && gap > (is_still(probe) ? 0 : -SKIN * probe->radius))
        return false;
    return advance(probe, &triangle, ray->enter + (gap > 0 ? gap / closing : 0), contact);
}

/* Widens `span` to where |from + t * way| is within the radius and t is within `bounds`. */
static void join_span(vista_vec3 from, vista_vec3 way, double radius, const vista_segment *bounds,
                      double span[2])
{
    const double square = vista_dot(way, way);
    const double middle = square > 0 ? -vista_dot(from, way) / square : 0;
    const vista_vec3 off = along(from, way, middle);
    const double room = radius * radius - vista_dot(off, off);
    if (room < 0)
        return;
    const double half = square > 0 ? sqrt(room / square) : INFINITY;
    const double enter = VISTA_MAX(middle - half, bounds->enter),
                 leave = VISTA_MIN(middle + half, bounds->leave);
    if (enter <= leave)
        span[0] = VISTA_MIN(span[0], enter), span[1] = VISTA_MAX(span[1], leave);
}

/* A capsule is two balls and the cylinder between them. */
static bool cast_capsule(const vista_segment *ray, const vista_vec3 ends[2], double radius,
                         vista_contact *contact)
{
    const vista_vec3 axis = vista_sub(ends[1], ends[0]), from = vista_sub(ray->origin, ends[0]);
    const double square = vista_dot(axis, axis), start = vista_dot(from, axis),
                 rise = vista_dot(ray->direction, axis);
    vista_segment line = {.enter = -INFINITY, .leave = INFINITY};
    double span[2] = {INFINITY, -INFINITY};
    for (int end = 0; end < 2; end++)
        join_span(vista_sub(ray->origin, ends[end]), ray->direction, radius, &line, span);
    if (square > 0 && vista_clip_axis(&line, start, rise, 0, square))
        join_span(along(from, axis, -start / square), along(ray->direction, axis, -rise / square),
                  radius, &line, span);
    const double distance = span[0] >= ray->enter ? span[0] : span[1];
    if (span[0] > span[1] || !(distance >= ray->enter && distance <= ray->leave))
        return false;
    const vista_vec3 at = along(from, ray->direction, distance);
    *contact =
        (vista_contact){distance, 0, along(at, axis, -share_of(vista_dot(at, axis), square))};
    return true;
}

bool vista_probe_capsule(const vista_probe *probe, const vista_vec3 ends[2], double radius,
                         vista_contact *contact)
{
    return vista_is_swept(probe) ? advance(probe, &(core){ends, radius}, probe->ray.enter, contact)
                                 : cast_capsule(&probe->ray, ends, radius, contact);
}
