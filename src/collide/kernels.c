#include "src/collide/kernels.h"

#include "src/base/wide.h"

/* Returns a bit for each child that the walk comes to within `length`, and where it does. */
static inline unsigned meet_children(const vista_bvh_walk *walk, const vista_bvh_node *node,
                                     float length, float enters[VISTA_BVH_WIDTH])
{
    unsigned missed = 0;
    for (unsigned lane = 0; lane < VISTA_BVH_WIDTH; lane += WIDE) {
        wide enter = wide_splat(0), leave = wide_splat(length);
        for (int axis = 0; axis < 3; axis++) {
            const uint32_t falls = walk->falls[axis];
            const wide rate = wide_splat(walk->rate[axis]),
                       near = wide_shorts(node->planes[falls][axis] + lane),
                       far = wide_shorts(node->planes[1 - falls][axis] + lane);
            enter = wide_max(enter, wide_mul(wide_sub(near, wide_splat(walk->front[axis])), rate));
            leave = wide_min(leave, wide_mul(wide_sub(far, wide_splat(walk->back[axis])), rate));
        }
        wide_store(enters + lane, enter);
        missed |= wide_above(enter, leave) << lane;
    }
    return ~missed & ((1U << VISTA_BVH_WIDTH) - 1);
}

/* Pushes the children that the walk comes to but for the nearest, which it returns; or 0. */
static inline uint32_t open_node(vista_bvh_walk *walk, const vista_bvh_node *node, float length)
{
    const float *enters = walk->enters;
    const unsigned met = meet_children(walk, node, length, walk->enters);
    if (node->children[0] & VISTA_BVH_ITEM) {
        walk->bottom = node;
        walk->items = met;
        return 0;
    }
    if (!(met & (met - 1)))
        return met ? node->children[vista_lowest_bit(met)] : 0;
    unsigned nearest = vista_lowest_bit(met), count = walk->count;
    VISTA_EACH_BIT (lane, met & (met - 1)) {
        const bool is_nearer = enters[lane] < enters[nearest];
        const unsigned other = is_nearer ? nearest : (unsigned)lane;
        nearest = is_nearer ? (unsigned)lane : nearest;
        walk->stack[count].child = node->children[other];
        walk->stack[count++].enter = enters[other];
    }
    walk->count = count;
    return node->children[nearest];
}

static uint32_t next_item(vista_bvh_walk *walk, double leave)
{
    const float left = (float)VISTA_MIN(leave - walk->start, walk->length),
                length = VISTA_MAX(left, 0);
    uint32_t child = walk->is_new ? open_node(walk, walk->nodes, length) : 0;
    walk->is_new = false;
    for (;;) {
        while (child)
            child = open_node(walk, &walk->nodes[child], length);
        while (walk->items) {
            const unsigned lane = vista_lowest_bit(walk->items);
            walk->items &= walk->items - 1;
            if (walk->enters[lane] <= length && walk->bottom->children[lane])
                return walk->bottom->children[lane] & ~VISTA_BVH_ITEM;
        }
        if (!walk->count)
            return VISTA_NONE;
        walk->count--;
        child = walk->stack[walk->count].enter <= length ? walk->stack[walk->count].child : 0;
    }
}

static unsigned near_spheres(const vista_sphere_test *test, const float *x, const float *y,
                             const float *z, const float *radii)
{
    const float *d = test->direction;
    const wide dx = wide_splat(d[0]), dy = wide_splat(d[1]), dz = wide_splat(d[2]),
               margin = wide_splat(test->margin), level = wide_splat(test->level);
    unsigned missed = 0;
    for (unsigned lane = 0; lane < VISTA_BVH_WIDTH; lane += WIDE) {
        const wide radius = wide_load(radii + lane),
                   tx = wide_sub(wide_load(x + lane), wide_splat(test->origin[0])),
                   ty = wide_sub(wide_load(y + lane), wide_splat(test->origin[1])),
                   tz = wide_sub(wide_load(z + lane), wide_splat(test->origin[2]));
        wide along = wide_add(wide_add(wide_mul(tx, dx), wide_mul(ty, dy)), wide_mul(tz, dz));
        along = wide_min(wide_max(along, wide_splat(0)), wide_splat(test->length));
        const wide gx = wide_sub(tx, wide_mul(dx, along)), gy = wide_sub(ty, wide_mul(dy, along)),
                   gz = wide_sub(tz, wide_mul(dz, along)),
                   square =
                       wide_add(wide_add(wide_mul(gx, gx), wide_mul(gy, gy)), wide_mul(gz, gz));
        const wide aside = wide_abs(wide_sub(wide_mul(tx, dz), wide_mul(tz, dx))),
                   reach = wide_add(wide_mul(radius, wide_splat(test->reach)), margin),
                   width = wide_add(wide_mul(radius, wide_splat(test->sideways)), margin);
        missed |=
            (wide_above(square, wide_mul(reach, reach)) | wide_above(aside, wide_mul(width, level)))
            << lane;
    }
    return ~missed & ((1U << VISTA_BVH_WIDTH) - 1);
}

typedef struct corners {
    float x[VISTA_BVH_WIDTH], y[VISTA_BVH_WIDTH], z[VISTA_BVH_WIDTH];
} corners;

/* One corner of each of eight triangles. */
static inline void gather(const uint16_t *positions, const uint32_t *indices, corners *out)
{
    uint32_t xy[VISTA_BVH_WIDTH], zw[VISTA_BVH_WIDTH];
    for (size_t lane = 0; lane < VISTA_BVH_WIDTH; lane++) {
        const uint16_t *position = positions + (size_t)4 * indices[3 * lane];
        memcpy(&xy[lane], position, sizeof *xy);
        memcpy(&zw[lane], position + 2, sizeof *zw);
    }
    for (size_t lane = 0; lane < VISTA_BVH_WIDTH; lane++) {
        out->x[lane] = (float)(int32_t)(xy[lane] & UINT16_MAX);
        out->y[lane] = (float)(int32_t)(xy[lane] >> 16);
        out->z[lane] = (float)(int32_t)(zw[lane] & UINT16_MAX);
    }
}

static inline wide project(const float row[4], const corners *c, unsigned lane)
{
    return wide_add(
        wide_add(wide_mul(wide_load(c->x + lane), wide_splat(row[0])),
                 wide_mul(wide_load(c->y + lane), wide_splat(row[1]))),
        wide_add(wide_mul(wide_load(c->z + lane), wide_splat(row[2])), wide_splat(row[3])));
}

static inline unsigned lies_beyond(const wide at[3], wide half_side)
{
    return wide_above(wide_min(wide_min(at[0], at[1]), at[2]), half_side) |
           wide_above(wide_sub(wide_splat(0), half_side), wide_max(wide_max(at[0], at[1]), at[2]));
}

/* The rectangle misses a triangle if it is wholly left of one edge and wholly right of another. */
static inline unsigned miss_triangles(const vista_end_view *view, const corners c[3], unsigned lane)
{
    const wide width = wide_splat(view->half_sides[0]), height = wide_splat(view->half_sides[1]);
    wide u[3], v[3];
    unsigned left = 0, right = 0;
    for (int i = 0; i < 3; i++)
        u[i] = project(view->rows[0], c + i, lane), v[i] = project(view->rows[1], c + i, lane);
    for (int i = 0; i < 3; i++) {
        const wide du = wide_sub(u[(i + 1) % 3], u[i]), dv = wide_sub(v[(i + 1) % 3], v[i]),
                   turn = wide_sub(wide_mul(u[i], dv), wide_mul(v[i], du)),
                   spread = wide_add(wide_mul(width, wide_abs(dv)), wide_mul(height, wide_abs(du)));
        left |= wide_above(turn, spread);
        right |= wide_above(wide_sub(wide_splat(0), spread), turn);
    }
    return (left & right) | lies_beyond(u, width) | lies_beyond(v, height);
}

static unsigned near_triangles(const vista_end_view *view, const vista_mesh *mesh, uint32_t first,
                               uint32_t count)
{
    enum { INDICES = 3 * VISTA_BVH_WIDTH };
    const uint16_t *narrow = mesh->indices;
    const uint32_t *broad = mesh->indices;
    uint32_t indices[INDICES];
    if (count == VISTA_BVH_WIDTH && mesh->index_size == sizeof *narrow)
        for (size_t i = 0; i < INDICES; i++)
            indices[i] = narrow[first + i];
    else
        for (size_t i = 0; i < INDICES; i++) {
            const size_t at = first + VISTA_MIN(i, 3 * count - 1);
            indices[i] = mesh->index_size == sizeof *narrow ? narrow[at] : broad[at];
        }
    corners c[3];
    for (int i = 0; i < 3; i++)
        gather(mesh->positions, indices + i, c + i);
    unsigned missed = 0;
    for (unsigned lane = 0; lane < VISTA_BVH_WIDTH; lane += WIDE)
        missed |= miss_triangles(view, c, lane) << lane;
    return ~missed & ((1U << count) - 1);
}

static vista_edge_sides edge_sides(const vista_edge_test *test, const float *x, const float *y,
                                   const float *z, const float *radii, unsigned count)
{
    const wide ux = wide_splat(test->up[0]), uy = wide_splat(test->up[1]),
               uz = wide_splat(test->up[2]), inner = wide_splat(test->radius - test->width),
               outer = wide_splat(test->radius + test->width);
    vista_mask inside = 0, outside = 0;
    for (unsigned lane = 0; lane < count; lane += WIDE) {
        const wide tx = wide_sub(wide_load(x + lane), wide_splat(test->center[0])),
                   ty = wide_sub(wide_load(y + lane), wide_splat(test->center[1])),
                   tz = wide_sub(wide_load(z + lane), wide_splat(test->center[2]));
        const wide gap = wide_sub(wide_length(wide_sub(wide_mul(ty, uz), wide_mul(tz, uy)),
                                              wide_sub(wide_mul(tz, ux), wide_mul(tx, uz)),
                                              wide_sub(wide_mul(tx, uy), wide_mul(ty, ux))),
                                  wide_load(radii + lane));
        inside |= (vista_mask)wide_above(inner, gap) << lane;
        outside |= (vista_mask)wide_above(gap, outer) << lane;
    }
    const vista_mask all = vista_first_bits(count);
    return (vista_edge_sides){inside & all, ~(inside | outside) & all};
}

const vista_collide_kernels WIDE_NAME(vista_collide_kernels) = {next_item, near_spheres,
                                                                near_triangles, edge_sides};
