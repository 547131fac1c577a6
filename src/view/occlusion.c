#include "src/view/occlusion.h"

#include "src/base/tangent.h"

enum { COLUMNS = VISTA_DEPTH_COLUMNS, ROWS = VISTA_DEPTH_ROWS };

static const float MIN_DEPTH = 0.05f;
/* Against rounding, here and in the host's rasterizer: in pixels, and as a share of a depth. */
static const float EDGE_MARGIN = 0.02f, DEPTH_MARGIN = 0.999f;
/* Of a corner of the frustum: the cosine of the steepest angle from level and straight ahead. */
static const double MIN_LEVELNESS = 0.15;

/* To the right, up and ahead. */
typedef struct point {
    float across, height, depth;
} point;

static point seen(const vista_occlusion *o, double x, double y, double z)
{
    return (point){(float)(z * o->forward[0] - x * o->forward[1]), (float)y,
                   (float)(x * o->forward[0] + z * o->forward[1])};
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
    o->forward[0] = (float)level.x;
    o->forward[1] = (float)level.z;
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
        o->scale[axis] = ((float)(axis ? ROWS : COLUMNS) - 1) / (high[axis] - low[axis]);
        o->shift[axis] = 0.5f - low[axis] * o->scale[axis];
    }
    for (int column = 0; column < COLUMNS; column++)
        o->ground_ends[column] = INFINITY;
    o->is_empty = true;
    return o->scale[0] < 1e7f && o->scale[1] < 1e7f;
}

/* The buffer is cleared only when the first occluder comes, as in many views none does. */
static void open_buffer(vista_occlusion *o)
{
    if (o->is_empty)
        o->kernels->clear_depth(o->depth, ROWS * COLUMNS);
    o->is_empty = false;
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

void vista_occlusion_add_gap(vista_occlusion *o, const vista_box *box)
{
    const double x[2] = {box->min[0] - o->eye.x, box->max[0] - o->eye.x};
    const double z[2] = {box->min[2] - o->eye.z, box->max[2] - o->eye.z};
    const float *f = o->forward;
    if (x[f[0] > 0] * f[0] + z[f[1] > 0] * f[1] < 0)
        return;
    for (int column = 0; column < COLUMNS; column++) {
        const double left = ((double)column - EDGE_MARGIN - o->shift[0]) / o->scale[0];
        const double right = left + (1 + 2 * EDGE_MARGIN) / o->scale[0];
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
        float *pixel = &o->depth[row * COLUMNS + column];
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
    o->kernels->project(line, (unsigned)ridge->count,
                        (vista_pixel_axis[]){{o->scale[0], o->shift[0], 0, COLUMNS},
                                             {o->scale[1], o->shift[1], EDGE_MARGIN, ROWS}});
    open_buffer(o);
    mark_outline(o, line, ridge->count);
}

void vista_occlusion_end_ground(vista_occlusion *o)
{
    if (!o->is_empty)
        o->kernels->drop_depth(o->depth, COLUMNS, ROWS);
}

/* A pixel lies wholly inside where a column + b row + c is not negative. */
typedef struct edge {
    float a, b, c;
} edge;

/* From the plane through the eye and two corners, so nothing need be clipped. */
static edge edge_of(const vista_occlusion *o, vista_vec3 inward)
{
    const point n = seen(o, inward.x, inward.y, inward.z);
    edge e = {n.across / o->scale[0], n.height / o->scale[1], n.depth};
    e.c += VISTA_MIN(e.a, 0) + VISTA_MIN(e.b, 0) - e.a * o->shift[0] - e.b * o->shift[1] -
           EDGE_MARGIN * (fabsf(e.a) + fabsf(e.b));
    return e;
}

static void fill_inside(vista_occlusion *o, const edge edges[4], const int rows[2], float depth)
{
    float inverses[4];
    for (int i = 0; i < 4; i++)
        inverses[i] = edges[i].a != 0 ? -1 / edges[i].a : 0;
    for (int row = VISTA_MAX(rows[0], 0); row <= VISTA_MIN(rows[1], ROWS - 1); row++) {
        float left = -1, right = COLUMNS;
        for (int i = 0; i < 4; i++) {
            const float rest = edges[i].b * (float)row + edges[i].c, crossing = rest * inverses[i];
            left = edges[i].a > 0 ? VISTA_MAX(left, crossing) : left;
            right = edges[i].a < 0                ? VISTA_MIN(right, crossing)
                    : edges[i].a == 0 && rest < 0 ? -1
                                                  : right;
        }
        const int first = pixel_at(left, COLUMNS) + 1, last = pixel_at(right, COLUMNS - 1);
        if (first <= last) {
            open_buffer(o);
            o->kernels->lower_depth(o->depth + row * COLUMNS + first, (unsigned)(last - first + 1),
                                    depth);
        }
    }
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

void vista_occlusion_add_quad(vista_occlusion *o, const vista_vec3 corners[4], bool two_sided)
{
    const bool is_triangle = vista_length(vista_sub(corners[2], corners[3])) == 0;
    const int side = side_seen(o, corners[0], corners[1], corners[2]);
    if (!side || (side < 0 && !two_sided) ||
        (!is_triangle && side_seen(o, corners[0], corners[2], corners[3]) != side))
        return;
    float farthest = 0, lowest = INFINITY, highest = -INFINITY;
    edge edges[4];
    for (int i = 0; i < 4; i++) {
        const point p = seen(o, corners[i].x, corners[i].y, corners[i].z);
        const float row = p.height / VISTA_MAX(p.depth, MIN_DEPTH) * o->scale[1] + o->shift[1];
        farthest = VISTA_MAX(farthest, p.depth);
        lowest = VISTA_MIN(lowest, p.depth > MIN_DEPTH ? row : 0);
        highest = VISTA_MAX(highest, p.depth > MIN_DEPTH ? row : ROWS);
        edges[i] = edge_of(o, vista_times(vista_cross(corners[(i + 1) % 4], corners[i]), side));
    }
    if (farthest > MIN_DEPTH && farthest < 1e9f)
        fill_inside(o, edges, (int[]){pixel_at(lowest, ROWS), pixel_at(highest, ROWS)}, farthest);
}

/* Between two opposite corners, in the buffer's axes. */
static bool hides(const vista_occlusion *o, point low, point high)
{
    if (o->is_empty || !(low.depth > MIN_DEPTH))
        return false;
    const float close = 1 / low.depth, distant = 1 / high.depth,
                depth = low.depth * DEPTH_MARGIN - MIN_DEPTH;
    const int top = pixel_at(high.height * (high.height > 0 ? close : distant) * o->scale[1] +
                                 o->shift[1] + EDGE_MARGIN,
                             ROWS - 1);
    const int left = pixel_at(low.across * (low.across < 0 ? close : distant) * o->scale[0] +
                                  o->shift[0] - EDGE_MARGIN,
                              COLUMNS - 1);
    const int right = pixel_at(high.across * (high.across > 0 ? close : distant) * o->scale[0] +
                                   o->shift[0] + EDGE_MARGIN,
                               COLUMNS - 1);
    const int first = VISTA_MAX(left, 0), last = VISTA_MAX(right, 0);
    const float *row = o->depth + VISTA_MAX(top, 0) * COLUMNS + first;
    if (*row >= depth)
        return false;
    const int bottom = pixel_at(low.height * (low.height < 0 ? close : distant) * o->scale[1] +
                                    o->shift[1] - EDGE_MARGIN,
                                ROWS - 1);
    return o->kernels->is_nearer(row, (unsigned)(last - first + 1),
                                 (unsigned)(VISTA_MAX(top, 0) - VISTA_MAX(bottom, 0) + 1), -COLUMNS,
                                 depth);
}

bool vista_occlusion_hides_cylinder(const vista_occlusion *o, const float center[3], float radius,
                                    float half_height)
{
    const float across = center[2] * o->forward[0] - center[0] * o->forward[1];
    const float depth = center[0] * o->forward[0] + center[2] * o->forward[1];
    return hides(o, (point){across - radius, center[1] - half_height, depth - radius},
                 (point){across + radius, center[1] + half_height, depth + radius});
}

bool vista_occlusion_hides_box(const vista_occlusion *o, const vista_box *box)
{
    const vista_vec3 half =
        vista_times(vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min)), 0.5);
    const vista_vec3 middle = vista_add(vista_sub(vista_vec3_load(box->min), o->eye), half);
    const point p = seen(o, middle.x, middle.y, middle.z);
    const double along = fabsf(o->forward[0]), aside = fabsf(o->forward[1]);
    const point reach = {(float)(half.z * along + half.x * aside), (float)half.y,
                         (float)(half.x * along + half.z * aside)};
    return hides(o,
                 (point){p.across - reach.across, p.height - reach.height, p.depth - reach.depth},
                 (point){p.across + reach.across, p.height + reach.height, p.depth + reach.depth});
}
