#include "src/view/occlusion.h"

#include "src/base/lean.h"
#include "src/base/tangent.h"

enum { COLUMNS = VISTA_DEPTH_COLUMNS, ROWS = VISTA_DEPTH_ROWS };

static const float MIN_DEPTH = VISTA_MIN_DEPTH, EDGE_MARGIN = VISTA_EDGE_MARGIN;
/* Of a corner of the frustum: the cosine of the steepest angle from level and straight ahead. */
static const double MIN_LEVELNESS = 0.15;

/* To the right, up and ahead. */
typedef struct point {
    float across, height, depth;
} point;

static point seen(const vista_occlusion *o, double x, double y, double z)
{
    return (point){(float)(z * o->buffer.forward[0] - x * o->buffer.forward[1]), (float)y,
                   (float)(x * o->buffer.forward[0] + z * o->buffer.forward[1])};
}

/* The pixel that holds a coordinate, or the one just outside the buffer. */
static int pixel_at(float coordinate, int count)
{
    return (int)(VISTA_CLAMP(coordinate, -1, (float)count) + 1) - 1;
}

bool vista_occlusion_begin(vista_occlusion *o, const vista_view *view, double default_fov)
{
    const vista_vec3 forward = vista_vec3_widen(view->forward), up = vista_vec3_widen(view->up);
    const vista_vec3 right = vista_cross(forward, up),
                     level = vista_normalize((vista_vec3){forward.x, 0, forward.z});
    const double tangent = vista_half_fov_tangent(view->fov > 0 ? view->fov : default_fov);
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    o->eye = vista_vec3_load(view->position);
    o->buffer.forward[0] = (float)level.x;
    o->buffer.forward[1] = (float)level.z;
    o->near_radius = 0;
    for (int i = 0; i < 4; i++) {
        const double x = tangent * view->aspect * (view->shift[0] + (i & 1 ? 1.0 : -1.0));
        const double y = tangent * (view->shift[1] + (i & 2 ? 1.0 : -1.0));
        const vista_vec3 ray =
            vista_add(forward, vista_add(vista_times(right, x), vista_times(up, y)));
        const point p = seen(o, ray.x, ray.y, ray.z);
        if (p.depth < MIN_LEVELNESS * vista_length(ray))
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
        o->buffer.scale[axis] = ((float)(axis ? ROWS : COLUMNS) - 1) / (high[axis] - low[axis]);
        o->buffer.shift[axis] = 0.5f - low[axis] * o->buffer.scale[axis];
    }
    for (int column = 0; column < COLUMNS; column++)
        o->ground_ends[column] = INFINITY;
    o->buffer.is_empty = true;
    return o->buffer.scale[0] < 1e7f && o->buffer.scale[1] < 1e7f;
}

/* The depths between which a wedge, moving at these speeds along an axis, can be in a slab. */
static void cross_slab(double low, double high, double first, double second, double span[2])
{
    const double slowest = VISTA_MIN(first, second), fastest = VISTA_MAX(first, second);
    if (low > 0)
        span[0] = VISTA_MAX(span[0], fastest > 0 ? low / fastest : INFINITY);
    if (high < 0)
        span[0] = VISTA_MAX(span[0], slowest < 0 ? high / slowest : INFINITY);
    if (slowest > 0)
        span[1] = VISTA_MIN(span[1], high / slowest);
    if (fastest < 0)
        span[1] = VISTA_MIN(span[1], low / fastest);
}

/* The first and the last column that a rectangle of ground may touch. */
static void find_columns(const vista_occlusion *o, const double x[2], const double z[2],
                         int columns[2])
{
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        const point p = seen(o, x[i & 1], 0, z[i >> 1]);
        const bool is_ahead = p.depth > 0.01f * fabsf(p.across);
        const float column = p.across / p.depth * o->buffer.scale[0] + o->buffer.shift[0];
        low = is_ahead ? VISTA_MIN(low, column) : -INFINITY;
        high = is_ahead ? VISTA_MAX(high, column) : INFINITY;
    }
    columns[0] = pixel_at(low - 2, COLUMNS) + 1;
    columns[1] = pixel_at(high + 1, COLUMNS - 1);
}

void vista_occlusion_add_gap(vista_occlusion *o, const vista_box *box)
{
    const double x[2] = {box->min[0] - o->eye.x, box->max[0] - o->eye.x};
    const double z[2] = {box->min[2] - o->eye.z, box->max[2] - o->eye.z};
    const float *f = o->buffer.forward;
    if (x[f[0] > 0] * f[0] + z[f[1] > 0] * f[1] < 0)
        return;
    int columns[2] = {0, COLUMNS - 1};
    if (VISTA_IS_FULL)
        find_columns(o, x, z, columns);
    for (int column = columns[0]; column <= columns[1]; column++) {
        const double left =
            ((double)column - EDGE_MARGIN - o->buffer.shift[0]) / o->buffer.scale[0];
        const double right = left + (1 + 2 * EDGE_MARGIN) / o->buffer.scale[0];
        double span[2] = {0, INFINITY};
        cross_slab(x[0], x[1], f[0] - left * f[1], f[0] - right * f[1], span);
        cross_slab(z[0], z[1], f[1] + left * f[0], f[1] + right * f[0], span);
        if (span[0] <= span[1])
            o->ground_ends[column] = VISTA_MIN(o->ground_ends[column], (float)span[0]);
    }
}

/* Marks only the highest pixel that is covered. vista_occlusion_end_ground fills in below. */
static void mark_column(vista_occlusion *o, int column, int row, float depth)
{
    if (row >= 0 && depth < o->ground_ends[column]) {
        float *pixel = &o->buffer.depth[row * COLUMNS + column];
        *pixel = VISTA_MIN(*pixel, depth);
    }
}

static bool is_in_sight(const vista_outline *line, int step)
{
    return line->depth + line->depth_step * (float)step > MIN_DEPTH &&
           line->depth + line->depth_step * (float)(step + 1) > MIN_DEPTH &&
           line->columns[step + 1] >= 1 && line->columns[step] < COLUMNS + 1;
}

static void mark_outline(vista_occlusion *o, const vista_outline *line, int end)
{
    int step = 0;
    while (end > 0 && !is_in_sight(line, end - 1))
        end--;
    if (!end)
        return;
    while (!is_in_sight(line, step))
        step++;
    /* What the steps so far leave of the column that the last one ended in. Of the first column
     * that is nothing, unless the line comes in from beyond the edge. */
    int column = (int)line->columns[step] - 1, shared_row = column < 0 ? ROWS : -1;
    float shared_depth = 0;
    for (column = VISTA_MAX(column, 0); step < end; step++) {
        const int next = (int)line->columns[step + 1] - 1;
        const int row =
            (int)line->rows[step] - 2; /* the one below that which the step runs through */
        const float depth = line->farthest[step];
        shared_row = VISTA_MIN(shared_row, row);
        shared_depth = VISTA_MAX(shared_depth, depth);
        for (; column < next; column++, shared_row = row, shared_depth = depth)
            mark_column(o, column, shared_row, shared_depth);
    }
}

void vista_occlusion_add_ridge(vista_occlusion *o, const vista_ridge *ridge)
{
    point from = seen(o, ridge->start.x, ridge->start.y, ridge->start.z);
    point step = seen(o, ridge->step.x, ridge->step.y, ridge->step.z);
    const uint16_t *heights = ridge->heights;
    ptrdiff_t stride = ridge->stride;
    if (step.across * from.depth < from.across * step.depth) { /* take it from left to right */
        from.across += step.across * (float)ridge->count;
        from.depth += step.depth * (float)ridge->count;
        step = (point){-step.across, step.height, -step.depth};
        heights += (ridge->count - 1) * stride;
        stride = -stride;
    }
    vista_outline *line = &o->outline;
    line->across = from.across;
    line->across_step = step.across;
    line->depth = from.depth;
    line->depth_step = step.depth;
    line->min_depth = MIN_DEPTH;
    for (int i = 0; i < ridge->count; i++)
        line->heights[i] = from.height + step.height * (float)heights[i * stride];
    o->kernels->project(
        line, (unsigned)ridge->count,
        (vista_pixel_axis[]){{o->buffer.scale[0], o->buffer.shift[0], 0, COLUMNS},
                             {o->buffer.scale[1], o->buffer.shift[1], EDGE_MARGIN, ROWS}});
    if (o->buffer.is_empty)
        o->kernels->clear(&o->buffer);
    mark_outline(o, line, ridge->count);
}

void vista_occlusion_end_ground(vista_occlusion *o)
{
    if (!o->buffer.is_empty)
        o->kernels->drop_depth(o->buffer.depth, COLUMNS, ROWS);
}

/* From the plane through the eye and two corners, so nothing need be clipped. */
static vista_edge edge_of(const vista_occlusion *o, vista_vec3 inward)
{
    const point n = seen(o, inward.x, inward.y, inward.z);
    vista_edge e = {n.across / o->buffer.scale[0], n.height / o->buffer.scale[1], n.depth};
    e.c += VISTA_MIN(e.a, 0) + VISTA_MIN(e.b, 0) - e.a * o->buffer.shift[0] -
           e.b * o->buffer.shift[1] - EDGE_MARGIN * (fabsf(e.a) + fabsf(e.b));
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
static bool is_out_of_sight(const vista_occlusion *o, const point corners[4])
{
    unsigned beyond = 7;
    for (const point *p = corners; p < corners + 4; p++) {
        const float column = p->across * o->buffer.scale[0] + p->depth * o->buffer.shift[0];
        beyond &= (unsigned)(p->depth <= MIN_DEPTH) | (unsigned)(column < 0) << 1 |
                  (unsigned)(column > p->depth * COLUMNS) << 2;
    }
    return beyond;
}

void vista_occlusion_add_quad(vista_occlusion *o, const vista_vec3 corners[4], bool two_sided)
{
    point points[4];
    for (int i = 0; i < 4; i++)
        points[i] = seen(o, corners[i].x, corners[i].y, corners[i].z);
    if (is_out_of_sight(o, points))
        return;
    const int side = side_seen(o, corners[0], corners[1], corners[2]);
    if (!side || (side < 0 && !two_sided))
        return;
    const vista_vec3 last_side = vista_sub(corners[2], corners[3]);
    if (vista_dot(last_side, last_side) != 0 &&
        side_seen(o, corners[0], corners[2], corners[3]) != side)
        return;
    float farthest = 0, lowest = INFINITY, highest = -INFINITY;
    vista_edge edges[4];
    for (int i = 0; i < 4; i++) {
        const point p = points[i];
        const float row =
            p.height / VISTA_MAX(p.depth, MIN_DEPTH) * o->buffer.scale[1] + o->buffer.shift[1];
        farthest = VISTA_MAX(farthest, p.depth);
        lowest = VISTA_MIN(lowest, p.depth > MIN_DEPTH ? row : 0);
        highest = VISTA_MAX(highest, p.depth > MIN_DEPTH ? row : ROWS);
        edges[i] = edge_of(o, vista_times(vista_cross(corners[(i + 1) % 4], corners[i]), side));
    }
    const int bottom = pixel_at(lowest, ROWS);
    if (farthest < 1e9f)
        o->kernels->fill(&o->buffer, edges,
                         (int[]){VISTA_MAX(bottom, 0), pixel_at(highest, ROWS - 1)}, farthest);
}

bool vista_occlusion_end(vista_occlusion *o)
{
    if (!o->buffer.is_empty)
        o->kernels->find_deepest(&o->buffer);
    return !o->buffer.is_empty;
}

bool vista_occlusion_hides_box(const vista_occlusion *o, const vista_box *box)
{
    const vista_vec3 half =
        vista_times(vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min)), 0.5);
    const vista_vec3 middle = vista_add(vista_sub(vista_vec3_load(box->min), o->eye), half);
    const point p = seen(o, middle.x, middle.y, middle.z);
    const double along = fabsf(o->buffer.forward[0]), aside = fabsf(o->buffer.forward[1]);
    const float reach[3] = {(float)(half.z * along + half.x * aside), (float)half.y,
                            (float)(half.x * along + half.z * aside)};
    return o->kernels->hides_box(&o->buffer, (float[]){p.across, p.height, p.depth}, reach);
}
