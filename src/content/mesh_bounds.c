/* A mesh's chunks and lowest heights. A chunk's triangles are laid side by side, so that the
 * compiler can take several at once. */
#include "src/base/vector.h"
#include "src/content/mesh_shapes.h"

enum { CELLS = VISTA_HEIGHT_CELLS, BATCH = VISTA_CHUNK_INDICES / 3 };

/* By corner, or for the bounds by axis, and then by triangle. */
typedef struct batch {
    uint32_t first, count; /* the first index; the triangles */
    uint32_t xy[3][BATCH], z[3][BATCH];
    float min[3][BATCH], max[3][BATCH];
    float areas[BATCH]; /* twice what they cover, seen from above; exact for small ones */
} batch;

enum { LARGE = CELLS * CELLS * 4 };

typedef struct height_grid {
    vista_min_heights *min_heights;
    uint64_t per_unit[2]; /* cells, times 2^32 */
    int64_t area;         /* twice what the triangles cover, seen from above */
    bool has_overhang;
    /* The lowest of the triangles that start in a cell, by z, x and whether they reach into the
     * next in z and in x. That is one write for a triangle, not four. */
    uint16_t small[LARGE + 1];
} height_grid;

static inline int cell_of(const height_grid *grid, int axis, float value)
{
    return (int)(((unsigned)value - grid->min_heights->min[axis]) * grid->per_unit[axis] >> 32);
}

/* A large triangle on a slope would pull many cells down to its lowest corner, so its plane counts.
 */
static void lower_to_plane(const height_grid *grid, const uint16_t *const p[3], int64_t area,
                           const int first[2], const int last[2], unsigned lowest)
{
    vista_min_heights *min_heights = grid->min_heights;
    const double b[3] = {p[1][0] - p[0][0], p[1][1] - p[0][1], p[1][2] - p[0][2]};
    const double c[3] = {p[2][0] - p[0][0], p[2][1] - p[0][1], p[2][2] - p[0][2]};
    const double slope[2] = {(c[1] * b[2] - b[1] * c[2]) / (double)area,
                             (b[1] * c[0] - c[1] * b[0]) / (double)area};
    double corner = p[0][1] - 1, rise[2];
    for (size_t axis = 0; axis < 2; axis++) {
        rise[axis] = slope[axis] * 0x1p32 / (double)grid->per_unit[axis];
        corner +=
            slope[axis] * (min_heights->min[axis] - p[0][2 * axis]) + VISTA_MIN(rise[axis], 0);
    }
    for (int z = first[1]; z <= last[1]; z++) {
        for (int x = first[0]; x <= last[0]; x++) {
            const double height = VISTA_MAX(corner + rise[0] * x + rise[1] * z, lowest);
            min_heights->heights[z][x] = (uint16_t)VISTA_MIN(min_heights->heights[z][x], height);
        }
    }
}

static void lower_to_large(height_grid *grid, const vista_mesh *mesh, const batch *b, uint32_t i)
{
    const uint32_t at = b->first + 3 * i;
    const uint16_t *const p[3] = {vista_mesh_corner(mesh, at), vista_mesh_corner(mesh, at + 1),
                                  vista_mesh_corner(mesh, at + 2)};
    const int64_t area = (int64_t)(p[1][2] - p[0][2]) * (p[2][0] - p[0][0]) -
                         (int64_t)(p[1][0] - p[0][0]) * (p[2][2] - p[0][2]);
    grid->area += area;
    grid->has_overhang |= area < 0;
    if (area != 0)
        lower_to_plane(grid, p, area,
                       (int[]){cell_of(grid, 0, b->min[0][i]), cell_of(grid, 1, b->min[2][i])},
                       (int[]){cell_of(grid, 0, b->max[0][i]), cell_of(grid, 1, b->max[2][i])},
                       (unsigned)b->min[1][i]);
}

static void lower_to_batch(height_grid *grid, const vista_mesh *mesh, const batch *b)
{
    const vista_min_heights *bounds = grid->min_heights;
    float zero[2], per_unit[2];
    int32_t slots[BATCH], lowest[BATCH], area = 0, signs = 0, large = 0;
    for (int axis = 0; axis < 2; axis++) { /* they give the same cells as cell_of */
        zero[axis] = (float)bounds->min[axis] + 0.5F / CELLS;
        per_unit[axis] = (float)CELLS / (float)VISTA_MAX(bounds->max[axis] - bounds->min[axis], 1);
    }
    for (uint32_t i = 0; i < b->count; i++) {
        const int32_t x = (int32_t)((b->min[0][i] - zero[0]) * per_unit[0]),
                      z = (int32_t)((b->min[2][i] - zero[1]) * per_unit[1]),
                      wide = (int32_t)((b->max[0][i] - zero[0]) * per_unit[0]) - x,
                      deep = (int32_t)((b->max[2][i] - zero[1]) * per_unit[1]) - z;
        const int32_t is_small = -((wide | deep) < 2), own_area = (int32_t)b->areas[i] & is_small;
        slots[i] = (((z * CELLS + x) * 4 + deep * 2 + wide) & is_small) | (LARGE & ~is_small);
        lowest[i] = (int32_t)b->min[1][i];
        area += own_area, signs |= own_area, large |= ~is_small;
    }
    grid->area += area;
    grid->has_overhang |= signs < 0;
    for (uint32_t i = 0; i < b->count; i++)
        grid->small[slots[i]] = (uint16_t)VISTA_MIN(grid->small[slots[i]], lowest[i]);
    for (uint32_t i = 0; large && i < b->count; i++)
        if (slots[i] == LARGE)
            lower_to_large(grid, mesh, b, i);
}

static void gather(batch *b, const vista_mesh *mesh)
{
    for (uint32_t i = 0, at = b->first; i < b->count; i++)
        for (int corner = 0; corner < 3; corner++, at++) {
            const uint16_t *p = vista_mesh_corner(mesh, at);
            b->xy[corner][i] = p[0] | (uint32_t)p[1] << 16;
            b->z[corner][i] = p[2];
        }
}

static inline void bound(batch *b, int axis, uint32_t i, const float values[3])
{
    const float least = VISTA_MIN(values[0], values[1]), most = VISTA_MAX(values[0], values[1]);
    b->min[axis][i] = VISTA_MIN(least, values[2]);
    b->max[axis][i] = VISTA_MAX(most, values[2]);
}

static void bound_triangles(batch *b)
{
    for (uint32_t i = 0, count = b->count; i < count; i++) {
        float x[3], y[3], z[3];
        for (int corner = 0; corner < 3; corner++) {
            x[corner] = (float)(int32_t)(b->xy[corner][i] & UINT16_MAX);
            y[corner] = (float)(int32_t)(b->xy[corner][i] >> 16);
            z[corner] = (float)(int32_t)b->z[corner][i];
        }
        bound(b, 0, i, x), bound(b, 1, i, y), bound(b, 2, i, z);
        const float area = (z[1] - z[0]) * (x[2] - x[0]) - (x[1] - x[0]) * (z[2] - z[0]);
        const float above = VISTA_MAX(area, -0x1p24F);
        b->areas[i] = VISTA_MIN(above, 0x1p24F);
    }
}

/* The bounds of several positions side by side, which fill whole vectors. They are signed, for
 * every x86 compares those. */
enum { AT_ONCE = 16, LANES = 4 * AT_ONCE };
typedef struct extent {
    int16_t low[LANES], high[LANES];
} extent;

static void begin_extent(extent *e)
{
    for (int i = 0; i < LANES; i++)
        e->low[i] = INT16_MAX, e->high[i] = INT16_MIN;
}

static void extend(extent *restrict e, const uint16_t *restrict positions, size_t count)
{
    for (size_t i = 0; i < 4 * count; i++) {
        const int16_t value = (int16_t)(positions[i] ^ 0x8000);
        e->low[i] = VISTA_MIN(e->low[i], value);
        e->high[i] = VISTA_MAX(e->high[i], value);
    }
}

static vista_chunk end_extent(extent *e)
{
    vista_chunk chunk;
    for (int half = LANES / 2; half >= 4; half /= 2)
        for (int i = 0; i < half; i++) {
            e->low[i] = VISTA_MIN(e->low[i], e->low[i + half]);
            e->high[i] = VISTA_MAX(e->high[i], e->high[i + half]);
        }
    for (int axis = 0; axis < 3; axis++) {
        chunk.min[axis] = (uint16_t)(e->low[axis] ^ 0x8000);
        chunk.max[axis] = (uint16_t)(e->high[axis] ^ 0x8000);
    }
    return chunk;
}

static vista_chunk bound_positions(const uint16_t *positions, size_t count)
{
    extent e;
    begin_extent(&e);
    for (; count > AT_ONCE; count -= AT_ONCE, positions += LANES)
        extend(&e, positions, AT_ONCE);
    extend(&e, positions, count);
    return end_extent(&e);
}

vista_chunk vista_mesh_extent(const vista_mesh *mesh)
{
    return bound_positions(mesh->positions, mesh->vertex_count);
}

static vista_chunk chunk_from(const vista_mesh *mesh, uint32_t first)
{
    const uint32_t count = VISTA_MIN(VISTA_CHUNK_INDICES, mesh->surface_index_count - first);
    uint16_t corners[VISTA_CHUNK_INDICES * 4];
    for (size_t i = 0; i < count; i++)
        memcpy(corners + 4 * i, vista_mesh_corner(mesh, first + i), 4 * sizeof *corners);
    return bound_positions(corners, count);
}

static bool stands_upright(const vista_mesh *mesh)
{
    return mesh->scale[0] > 0 && mesh->scale[1] >= 0 && mesh->scale[2] > 0;
}

static void begin_heights(height_grid *grid, vista_min_heights *min_heights)
{
    for (int axis = 0; axis < 2; axis++)
        grid->per_unit[axis] = (((uint64_t)CELLS << 32) - 1) /
                               VISTA_MAX(min_heights->max[axis] - min_heights->min[axis], 1);
    memset(min_heights->heights, 0xff, sizeof min_heights->heights);
    memset(grid->small, 0xff, sizeof grid->small);
}

static void end_heights(const height_grid *grid)
{
    vista_min_heights *min_heights = grid->min_heights;
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        const int z = cell / CELLS, x = cell % CELLS, next_z = VISTA_MIN(z + 1, CELLS - 1),
                  next_x = VISTA_MIN(x + 1, CELLS - 1);
        const uint16_t(*reach)[2] = (const uint16_t(*)[2]) & grid->small[(size_t)4 * cell];
        const uint16_t across = VISTA_MIN(reach[0][1], reach[1][1]),
                       along = VISTA_MIN(reach[1][0], reach[1][1]);
        min_heights->heights[z][x] =
            VISTA_MIN(VISTA_MIN(min_heights->heights[z][x], reach[0][0]), VISTA_MIN(across, along));
        min_heights->heights[z][next_x] = VISTA_MIN(min_heights->heights[z][next_x], across);
        min_heights->heights[next_z][x] = VISTA_MIN(min_heights->heights[next_z][x], along);
        min_heights->heights[next_z][next_x] =
            VISTA_MIN(min_heights->heights[next_z][next_x], reach[1][1]);
    }
}

/* How far from the nearest side of the grid an edge keeps. */
static int inset_of(const vista_min_heights *grid, const uint16_t *a, const uint16_t *b)
{
    int inset = UINT16_MAX;
    for (size_t axis = 0; axis < 2; axis++) {
        inset = VISTA_MIN(inset, VISTA_MAX(a[2 * axis], b[2 * axis]) - grid->min[axis]);
        inset = VISTA_MIN(inset, grid->max[axis] - VISTA_MIN(a[2 * axis], b[2 * axis]));
    }
    return inset;
}

/* A turned tile is no rectangle, but its skirts hang from its whole border, and their feet are its
 * last vertices. Returns twice the area within that border, and finds the inset. */
static int64_t measure_border(const vista_mesh *mesh, vista_min_heights *grid)
{
    const uint16_t *last_top = mesh->positions;
    int64_t area = 0;
    for (uint32_t at = 0; at < mesh->surface_index_count; at++)
        last_top = VISTA_MAX(last_top, vista_mesh_corner(mesh, at));
    for (uint32_t at = mesh->surface_index_count; at < mesh->index_count; at++) {
        const uint16_t *a = vista_mesh_corner(mesh, at),
                       *b = vista_mesh_corner(mesh, at % 3 == 2 ? at - 2 : at + 1);
        if (a > last_top || b > last_top)
            continue;
        area += (int64_t)a[0] * b[2] - (int64_t)a[2] * b[0];
        grid->inset = (uint16_t)VISTA_MAX(grid->inset, inset_of(grid, a, b));
    }
    return area;
}

static void find_min_heights(const vista_mesh *mesh, vista_min_heights *min_heights, bool is_turned)
{
    height_grid grid = {min_heights};
    batch b;
    begin_heights(&grid, min_heights);
    for (b.first = 0; b.first < mesh->surface_index_count; b.first += VISTA_CHUNK_INDICES) {
        b.count = VISTA_MIN((mesh->surface_index_count - b.first) / 3, BATCH);
        gather(&b, mesh);
        bound_triangles(&b);
        lower_to_batch(&grid, mesh, &b);
    }
    end_heights(&grid);
    const int64_t whole = is_turned ? measure_border(mesh, min_heights)
                                    : 2 * (int64_t)(min_heights->max[0] - min_heights->min[0]) *
                                          (min_heights->max[1] - min_heights->min[1]);
    /* Rounding may flip a sliver of a turned tile, which leaves its surface as closed as before. */
    min_heights->is_unbroken = stands_upright(mesh) && (is_turned || !grid.has_overhang) &&
                               grid.area > 0 && grid.area == whole;
}

void vista_mesh_measure(const vista_mesh_blob *blob, vista_chunk *chunks,
                        vista_min_heights *min_heights, bool is_turned)
{
    const vista_mesh mesh = blob->mesh; /* so that no write below can be taken to change it */
    for (uint32_t first = 0; chunks && first < mesh.surface_index_count;
         first += VISTA_CHUNK_INDICES)
        *chunks++ = chunk_from(&mesh, first);
    if (!min_heights)
        return;
    const vista_chunk all = vista_mesh_extent(&mesh);
    *min_heights =
        (vista_min_heights){{all.min[0], all.min[2]}, {all.max[0], all.max[2]}, all.max[1]};
    if (!blob->lowest) {
        find_min_heights(&mesh, min_heights, is_turned);
        return;
    }
    min_heights->is_unbroken = stands_upright(&mesh);
    memcpy(min_heights->heights, blob->lowest, sizeof min_heights->heights);
}
