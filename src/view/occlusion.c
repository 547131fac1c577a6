#include "src/view/occlusion.h"

#include "src/base/tangent.h"

enum { COLUMNS = VISTA_DEPTH_COLUMNS, ROWS = VISTA_DEPTH_ROWS };

static const float MIN_DEPTH = VISTA_MIN_DEPTH, EDGE_MARGIN = VISTA_EDGE_MARGIN;
/* Of a corner of the frustum: the cosine of the steepest angle from level and straight ahead. */
static const double MIN_LEVELNESS = 0.15;
/* Beyond this many metres, faces that stand on the skyline count as part of it. */
static const float NEAREST_RAISE = 256;

bool vista_occlusion_begin(vista_occlusion *o, const vista_view *view, vista_vec3 up,
                           double default_fov)
{
    const vista_vec3 forward = vista_vec3_widen(view->forward), top = vista_vec3_widen(view->up);
    const vista_vec3 right = vista_cross(forward, top);
    const double tangent = vista_half_fov_tangent(view->fov > 0 ? view->fov : default_fov);
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    vista_upright *frame = &o->occluders.frame;
    frame->axes[0] = vista_normalize(vista_cross(forward, up));
    frame->axes[1] = up;
    frame->axes[2] = vista_cross(up, frame->axes[0]);
    for (int axis = 0; axis < 3; axis++)
        vista_vec3_narrow(o->occluders.axes[axis], frame->axes[axis]);
    o->eye = vista_vec3_load(view->position);
    o->near_radius = 0;
    o->levelness = 1;
    for (int i = 0; i < 4; i++) {
        const double x = tangent * view->aspect * (view->shift[0] + (i & 1 ? 1.0 : -1.0));
        const double y = tangent * (view->shift[1] + (i & 2 ? 1.0 : -1.0));
        const vista_vec3 ray =
            vista_add(forward, vista_add(vista_times(right, x), vista_times(top, y)));
        const vista_seen p = vista_see(frame, ray);
        o->levelness = VISTA_MIN(o->levelness, (float)(p.depth / vista_length(ray)));
        if (o->levelness < MIN_LEVELNESS)
            return false;
        const float slopes[2] = {p.across / p.depth, p.height / p.depth};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = VISTA_MIN(low[axis], slopes[axis]);
            high[axis] = VISTA_MAX(high[axis], slopes[axis]);
        }
        o->near_radius =
            VISTA_MAX(o->near_radius, (float)(view->near_distance * vista_length(ray)));
    }
    for (int axis = 0; axis < 2; axis++) {
        frame->scale[axis] = ((float)(axis ? ROWS : COLUMNS) - 1) / (high[axis] - low[axis]);
        frame->shift[axis] = 0.5f - low[axis] * frame->scale[axis];
    }
    o->occluders.has_faces = false;
    return frame->scale[0] < 1e7f && frame->scale[1] < 1e7f;
}

/* To the right, up and ahead make a left-handed frame, so `ahead` is turned round. */
static vista_vec3 widened(vista_seen p)
{
    return (vista_vec3){p.across, p.height, -p.depth};
}

/* From the plane through the eye and two corners, so nothing need be clipped. */
static vista_edge edge_of(const vista_upright *frame, vista_vec3 inward)
{
    vista_edge e = {(float)inward.x / frame->scale[0], (float)inward.y / frame->scale[1],
                    (float)-inward.z};
    e.c += VISTA_MIN(e.a, 0) + VISTA_MIN(e.b, 0) - e.a * frame->shift[0] - e.b * frame->shift[1] -
           EDGE_MARGIN * (fabsf(e.a) + fabsf(e.b));
    return e;
}

/* 1 for a triangle's front, -1 for its back, and 0 if the near plane may cut it. */
static int side_seen(const vista_occlusion *o, vista_vec3 a, vista_vec3 b, vista_vec3 c)
{
    const vista_vec3 normal = vista_cross(vista_sub(b, a), vista_sub(c, a));
    const double offset = vista_dot(normal, a), clearance = o->near_radius + MIN_DEPTH;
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

void vista_occlusion_add_quad(vista_occlusion *o, const vista_seen corners[4], bool two_sided)
{
    const vista_upright *frame = &o->occluders.frame;
    if (is_out_of_sight(frame, corners))
        return;
    const vista_vec3 at[4] = {widened(corners[0]), widened(corners[1]), widened(corners[2]),
                              widened(corners[3])};
    const int side = side_seen(o, at[0], at[1], at[2]);
    if (!side || (side < 0 && !two_sided))
        return;
    const vista_vec3 last_side = vista_sub(at[2], at[3]);
    if (vista_dot(last_side, last_side) != 0 && side_seen(o, at[0], at[2], at[3]) != side)
        return;
    float farthest = 0, lowest = INFINITY, highest = -INFINITY;
    vista_edge edges[4];
    for (int i = 0; i < 4; i++) {
        const vista_seen p = corners[i];
        const float row =
            p.height / VISTA_MAX(p.depth, MIN_DEPTH) * frame->scale[1] + frame->shift[1];
        farthest = VISTA_MAX(farthest, p.depth);
        lowest = VISTA_MIN(lowest, p.depth > MIN_DEPTH ? row : 0);
        highest = VISTA_MAX(highest, p.depth > MIN_DEPTH ? row : ROWS);
        edges[i] = edge_of(frame, vista_times(vista_cross(at[(i + 1) % 4], at[i]), side));
    }
    const int bottom = vista_pixel_at(lowest, ROWS);
    if (farthest < 1e9f)
        o->kernels->fill(&o->occluders, edges,
                         (int[]){VISTA_MAX(bottom, 0), vista_pixel_at(highest, ROWS - 1)},
                         farthest);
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

const float *vista_occlusion_picture(vista_occlusion *o)
{
    const vista_skyline *sky = &o->occluders.skyline;
    if (!o->occluders.has_faces)
        o->kernels->clear(&o->occluders);
    for (int column = 0; column < COLUMNS; column++) {
        for (int slab = sky->first_slab, row = 0; slab < sky->end_slab; slab++) {
            const float top = sky->rows[slab * COLUMNS + column];
            for (; row < ROWS && (float)row + 1 <= top; row++) {
                float *pixel = &o->occluders.depth[row * COLUMNS + column];
                *pixel = VISTA_MIN(*pixel, vista_slab_start(slab));
            }
        }
    }
    return o->occluders.depth;
}
