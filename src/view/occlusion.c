#include "src/view/occlusion.h"

#include "src/base/tangent.h"

enum { COLUMNS = VISTA_DEPTH_COLUMNS, ROWS = VISTA_DEPTH_ROWS };

static const float MIN_DEPTH = VISTA_MIN_DEPTH, EDGE_MARGIN = VISTA_EDGE_MARGIN;
/* Of a corner of the frustum: the cosine of the steepest angle from level and straight ahead. */
static const double MIN_LEVELNESS = 0.15;
/* Beyond this many metres, faces that stand on the skyline count as part of it. */
static const float NEAREST_RAISE = 256;

/* An eye may stray from its course by this share of the sweep. */
static const double STRAY = 0.1;
/* What is so many leeways away lies in nearly the same direction from every eye. */
static const float LEEWAYS_AWAY = 50;

/* False if the view does not lie ahead. */
static bool find_sight(const vista_upright *frame, const vista_view *view, double fov,
                       vista_view_span *sight)
{
    const vista_vec3 forward = vista_vec3_widen(view->forward), top = vista_vec3_widen(view->up);
    const vista_vec3 right = vista_cross(forward, top);
    const double tangent = vista_half_fov_tangent(fov);
    *sight = (vista_view_span){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, 0, 1};
    for (int i = 0; i < 4; i++) {
        const double x = tangent * view->aspect * (view->shift[0] + (i & 1 ? 1.0 : -1.0));
        const double y = tangent * (view->shift[1] + (i & 2 ? 1.0 : -1.0));
        const vista_vec3 ray =
            vista_add(forward, vista_add(vista_times(right, x), vista_times(top, y)));
        const vista_seen p = vista_see(frame, ray);
        const float length = (float)vista_length(ray);
        const float slopes[2] = {p.across / p.depth, p.height / p.depth};
        for (int axis = 0; axis < 2; axis++) {
            sight->low[axis] = VISTA_MIN(sight->low[axis], slopes[axis]);
            sight->high[axis] = VISTA_MAX(sight->high[axis], slopes[axis]);
        }
        sight->near_radius = VISTA_MAX(sight->near_radius, view->near_distance * length);
        sight->levelness = VISTA_MIN(sight->levelness, p.depth / length);
    }
    return sight->levelness >= MIN_LEVELNESS;
}

/* The sight is widened for the turn, and the buffer further for the eyes off its middle. */
static void fit_buffer(vista_upright *frame, vista_view_span *sight, int axis, float turn)
{
    const float widest = VISTA_MAX(-sight->low[axis], sight->high[axis]);
    const float for_turn = turn * (1 + widest * widest);
    const float for_eye = frame->leeway > 0 ? (1 + widest + for_turn) / (LEEWAYS_AWAY - 1) : 0;
    sight->low[axis] -= for_turn;
    sight->high[axis] += for_turn;
    frame->scale[axis] =
        ((float)(axis ? ROWS : COLUMNS) - 1) / (sight->high[axis] - sight->low[axis] + 2 * for_eye);
    frame->shift[axis] = 0.5f - (sight->low[axis] - for_eye) * frame->scale[axis];
}

bool vista_occlusion_begin(vista_occlusion *o, const vista_view *view, double fov, vista_vec3 up,
                           vista_view_course course)
{
    vista_upright *frame = &o->occluders.frame;
    frame->axes[0] = vista_normalize(vista_cross(vista_vec3_widen(view->forward), up));
    frame->axes[1] = up;
    frame->axes[2] = vista_cross(up, frame->axes[0]);
    for (int axis = 0; axis < 3; axis++)
        vista_vec3_narrow(o->occluders.axes[axis], frame->axes[axis]);
    frame->sweep = course.sweep;
    frame->slack = (float)(STRAY * vista_length(course.sweep));
    frame->leeway = (float)((1 + STRAY) * vista_length(course.sweep));
    frame->nearest = LEEWAYS_AWAY * frame->leeway;
    o->eye = vista_add(vista_vec3_load(view->position), course.sweep);
    o->occluders.has_faces = false;
    if (!find_sight(frame, view, fov, &o->sight))
        return false;
    o->sight.near_radius *= 1.0001f; /* as the view turns, it is rounded anew */
    for (int axis = 0; axis < 2; axis++)
        fit_buffer(frame, &o->sight, axis, (float)course.turn);
    return frame->scale[0] < 1e7f && frame->scale[1] < 1e7f;
}

bool vista_occlusion_serves(const vista_occlusion *o, const vista_view *view, double fov)
{
    const vista_upright *frame = &o->occluders.frame;
    const vista_vec3 eye = vista_sub(vista_vec3_load(view->position), o->eye);
    const double square = vista_dot(frame->sweep, frame->sweep);
    const double along = square > 0 ? vista_dot(eye, frame->sweep) / square : 0;
    const vista_vec3 astray = vista_sub(eye, vista_times(frame->sweep, VISTA_CLAMP(along, -1, 1)));
    vista_view_span sight;
    bool serves = vista_length(astray) <= frame->slack && find_sight(frame, view, fov, &sight) &&
                  sight.near_radius <= o->sight.near_radius;
    for (int axis = 0; serves && axis < 2; axis++)
        serves = sight.low[axis] >= o->sight.low[axis] && sight.high[axis] <= o->sight.high[axis];
    return serves;
}

/* To the right, up and ahead make a left-handed frame, so `ahead` is turned round. */
static vista_vec3 widened(vista_seen p)
{
    return (vista_vec3){p.across, p.height, -p.depth};
}

typedef struct seen_quad {
    vista_vec3 corners[4];
    vista_vec3 rays[4]; /* of depth 1, to the corners of its rectangle in the buffer */
} seen_quad;

/* How far an edge must be moved in for every eye of the sweep. An eye that is off by w finds
 * (a - w) x (b - w) where this one finds a x b, which differs by no more than w x (b - a). */
static double shrinkage(const vista_upright *frame, const seen_quad *quad, vista_vec3 edge)
{
    const vista_vec3 drift = vista_cross(widened(vista_see(frame, frame->sweep)), edge);
    double most = 0, longest = 0;
    for (const vista_vec3 *ray = quad->rays; ray < quad->rays + 4; ray++) {
        most = VISTA_MAX(most, fabs(vista_dot(drift, *ray)));
        longest = VISTA_MAX(longest, vista_dot(*ray, *ray));
    }
    return most + frame->slack * sqrt(longest * vista_dot(edge, edge));
}

/* From the plane through the eye and two corners, so nothing need be clipped. */
static vista_edge edge_of(const vista_upright *frame, const seen_quad *quad, int index, int side)
{
    const vista_vec3 a = quad->corners[index], b = quad->corners[(index + 1) % 4];
    const vista_vec3 inward = vista_times(vista_cross(b, a), side);
    const double shrunk = frame->leeway > 0 ? shrinkage(frame, quad, vista_sub(b, a)) : 0;
    vista_edge e = {(float)inward.x / frame->scale[0], (float)inward.y / frame->scale[1],
                    (float)(-inward.z - shrunk)};
    e.c += VISTA_MIN(e.a, 0) + VISTA_MIN(e.b, 0) - e.a * frame->shift[0] - e.b * frame->shift[1] -
           EDGE_MARGIN * (fabsf(e.a) + fabsf(e.b));
    return e;
}

/* 1 for a triangle's front, -1 for its back, and 0 if the near plane may cut it. */
static int side_seen(const vista_occlusion *o, vista_vec3 a, vista_vec3 b, vista_vec3 c)
{
    const vista_vec3 normal = vista_cross(vista_sub(b, a), vista_sub(c, a));
    const double offset = vista_dot(normal, a),
                 clearance = o->sight.near_radius + o->occluders.frame.leeway + MIN_DEPTH;
    return offset * offset <= clearance * clearance * vista_dot(normal, normal) ? 0
           : offset < 0                                                         ? 1
                                                                                : -1;
}

/* Whether the corners are all behind the eye, or all beyond one side of the buffer. */
static bool is_out_of_sight(const vista_upright *frame, const vista_seen corners[4])
{
    unsigned beyond = 7;
    for (const vista_seen *p = corners; p < corners + 4; p++) {
        const float column = p->across * frame->scale[0] + p->depth * frame->shift[0];
        beyond &= (unsigned)(p->depth <= MIN_DEPTH) | (unsigned)(column < 0) << 1 |
                  (unsigned)(column > p->depth * COLUMNS) << 2;
    }
    return beyond;
}

/* The rectangle of the buffer that a quad may touch: by axis, its low and its high side. */
static void find_rectangle(const vista_upright *frame, const vista_seen corners[4],
                           float sides[2][2])
{
    for (int axis = 0; axis < 2; axis++) {
        const float end = axis ? ROWS : COLUMNS;
        float low = end, high = 0;
        for (const vista_seen *p = corners; p < corners + 4; p++) {
            const float pixel = (axis ? p->height : p->across) / VISTA_MAX(p->depth, MIN_DEPTH) *
                                    frame->scale[axis] +
                                frame->shift[axis];
            low = VISTA_MIN(low, p->depth > MIN_DEPTH ? pixel : 0);
            high = VISTA_MAX(high, p->depth > MIN_DEPTH ? pixel : end);
        }
        sides[axis][0] = VISTA_MAX(low, 0);
        sides[axis][1] = VISTA_MIN(high, end);
    }
}

void vista_occlusion_add_quad(vista_occlusion *o, const vista_seen corners[4], bool two_sided)
{
    const vista_upright *frame = &o->occluders.frame;
    if (is_out_of_sight(frame, corners))
        return;
    seen_quad quad;
    const vista_vec3 *at = quad.corners;
    float farthest = 0, sides[2][2];
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = widened(corners[i]);
        farthest = VISTA_MAX(farthest, corners[i].depth);
    }
    const int side = side_seen(o, at[0], at[1], at[2]);
    if (!side || (side < 0 && !two_sided) || !(farthest < 1e9f))
        return;
    const vista_vec3 last_side = vista_sub(at[2], at[3]);
    if (vista_dot(last_side, last_side) != 0 && side_seen(o, at[0], at[2], at[3]) != side)
        return;
    find_rectangle(frame, corners, sides);
    vista_edge edges[4];
    for (int i = 0; i < 4; i++)
        quad.rays[i] = (vista_vec3){(sides[0][i & 1] - frame->shift[0]) / frame->scale[0],
                                    (sides[1][i >> 1] - frame->shift[1]) / frame->scale[1], -1};
    for (int i = 0; i < 4; i++)
        edges[i] = edge_of(frame, &quad, i, side);
    o->kernels->fill(&o->occluders, edges,
                     (int[]){(int)sides[1][0], vista_pixel_at(sides[1][1], ROWS - 1)}, farthest);
}

bool vista_occlusion_end(vista_occlusion *o)
{
    vista_skyline *sky = &o->occluders.skyline;
    const int first_raised = o->occluders.has_faces ? vista_slab_of(NEAREST_RAISE) : VISTA_SLABS;
    if (o->occluders.has_faces) {
        sky->first_slab = VISTA_MIN(sky->first_slab, first_raised);
        sky->end_slab = VISTA_MAX(sky->end_slab, vista_slab_of(8 * NEAREST_RAISE) + 1);
    }
    o->kernels->end_skyline(&o->occluders, first_raised);
    return !vista_skyline_is_empty(sky);
}

bool vista_occlusion_hides_box(const vista_occlusion *o, const vista_box *box,
                               const double *rotation, vista_vec3 origin)
{
    const vista_vec3 low = vista_vec3_load(box->min);
    const vista_vec3 half = vista_times(vista_sub(vista_vec3_load(box->max), low), 0.5);
    const vista_vec3 from_eye = vista_sub(origin, o->eye);
    float middle[3], reach[3];
    for (int i = 0; i < 3; i++) {
        const vista_vec3 axis = o->occluders.frame.axes[i];
        const vista_vec3 own = rotation ? vista_unrotate(rotation, axis) : axis;
        middle[i] = (float)(vista_dot(axis, from_eye) + vista_dot(own, vista_add(low, half)));
        reach[i] = (float)vista_dot((vista_vec3){fabs(own.x), fabs(own.y), fabs(own.z)}, half);
    }
    return o->kernels->hides_box(&o->occluders, middle, reach);
}

void vista_occlusion_draw_picture(const vista_occlusion *o, float *picture)
{
    const vista_skyline *sky = &o->occluders.skyline;
    for (int column = 0; column < COLUMNS; column++) {
        for (int row = 0, slab = sky->first_slab; row < ROWS; row++) {
            while (slab < sky->end_slab && sky->rows[slab * COLUMNS + column] < (float)row + 1)
                slab++;
            const int at = row * COLUMNS + column;
            const float ground = slab < sky->end_slab ? vista_slab_start(slab) : INFINITY;
            picture[at] =
                o->occluders.has_faces ? VISTA_MIN(o->occluders.depth[at], ground) : ground;
        }
    }
}
