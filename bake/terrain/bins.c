#include "bake/terrain/bins.h"

static const uint16_t *corner(const vista_mesh *mesh, uint32_t triangle, int which)
{
    return &mesh->positions[4 * (size_t)vista_mesh_index(mesh, 3 * triangle + which)];
}

enum { BIN_COUNT = VISTA_BINS * VISTA_BINS };

/* Counts a triangle in the bins that its box touches, or with `list` enters it there. Its far
 * edges do not count, so that each cell of a regular grid can lie in one bin. */
static inline void bin_triangle(vista_bins *bins, uint32_t triangle, uint32_t *list)
{
    const uint16_t *a = corner(&bins->mesh, triangle, 0), *b = corner(&bins->mesh, triangle, 1),
                   *c = corner(&bins->mesh, triangle, 2);
    uint32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis += 2) {
        low[axis] = VISTA_MIN(a[axis], VISTA_MIN(b[axis], c[axis])) * bins->shrink >> 16;
        const uint32_t last = VISTA_MAX(a[axis], VISTA_MAX(b[axis], c[axis]));
        high[axis] = (last - (last > 0)) * bins->shrink >> 16;
    }
    for (uint32_t z = low[2]; z <= high[2]; z++)
        for (uint32_t x = low[0]; x <= high[0]; x++) {
            const uint32_t at = bins->lists.items[z * VISTA_BINS + x]++;
            if (list)
                list[at] = triangle;
        }
}

bool vista_bins_fill(vista_bins *bins, const vista_mesh *mesh)
{
    uint32_t count = mesh->surface_index_count / 3, total = BIN_COUNT, farthest = 1;
    for (size_t i = 0; i < 4 * (size_t)mesh->vertex_count; i += 2)
        farthest = VISTA_MAX(farthest, mesh->positions[i]);
    bins->mesh = *mesh;
    bins->shrink = VISTA_BINS * 65536 / farthest;
    for (int axis = 0; axis < 3; axis++)
        bins->steps_in_metre[axis] = 1.0 / mesh->scale[axis];
    if (!VISTA_RESERVE(NULL, bins->lists, BIN_COUNT))
        return false;
    bins->lists.count = BIN_COUNT;
    memset(bins->lists.items, 0, BIN_COUNT * sizeof *bins->lists.items);
    for (uint32_t i = 0; i < count; i++)
        bin_triangle(bins, i, NULL);
    for (size_t bin = 0; bin < BIN_COUNT; bin++) {
        uint32_t size = bins->lists.items[bin];
        bins->lists.items[bin] = total;
        total += size;
    }
    if (!VISTA_RESERVE(NULL, bins->lists, total))
        return false;
    for (uint32_t i = 0; i < count; i++)
        bin_triangle(bins, i, bins->lists.items);
    return true;
}

/* All in the steps of the mesh's positions. */
static bool hit_triangle(const vista_mesh *mesh, uint32_t triangle, vista_point p, double *y,
                         vista_vec3 *normal)
{
    const double slack = 1e-9;
    const uint16_t *a = corner(mesh, triangle, 0), *b = corner(mesh, triangle, 1),
                   *c = corner(mesh, triangle, 2);
    vista_vec3 ab = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    vista_vec3 ac = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    *normal = vista_cross(ab, ac);
    double x = p.x - a[0], z = p.z - a[2];
    double toward_b = z * ac.x - x * ac.z, toward_c = x * ab.z - z * ab.x;
    if (normal->y <= 0 || VISTA_MIN(toward_b, toward_c) < -slack * normal->y ||
        toward_b + toward_c > (1 + slack) * normal->y)
        return false;
    *y = a[1] + (toward_b * ab.y + toward_c * ac.y) / normal->y;
    return true;
}

static int bin_along(const vista_bins *bins, double steps)
{
    const uint64_t whole = (uint64_t)VISTA_CLAMP(steps, 0, UINT16_MAX);
    return (int)VISTA_MIN(whole * bins->shrink >> 16, VISTA_BINS - 1);
}

static const vista_part *part_of(const vista_mesh *mesh, uint32_t triangle)
{
    const vista_part *part = mesh->parts;
    while (3 * triangle >= part->first_index + part->index_count)
        part++;
    return part;
}

/* Tries the triangles of the bin that holds `within`. */
static inline uint32_t hit_bin(const vista_bins *bins, vista_point within, vista_point p, double *y,
                               vista_vec3 *normal)
{
    const uint32_t *lists = bins->lists.items;
    const int bin = bin_along(bins, within.z) * VISTA_BINS + bin_along(bins, within.x);
    for (uint32_t i = bin ? lists[bin - 1] : BIN_COUNT; i < lists[bin]; i++)
        if (hit_triangle(&bins->mesh, lists[i], p, y, normal))
            return lists[i];
    return VISTA_NONE;
}

const vista_part *vista_bins_hit(const vista_bins *bins, vista_point at, double *y,
                                 vista_vec3 *normal)
{
    const float *offset = bins->mesh.offset;
    const double *steps = bins->steps_in_metre;
    const vista_point p = {(at.x - offset[0]) * steps[0], (at.z - offset[2]) * steps[2]};
    uint32_t triangle = hit_bin(bins, p, p, y, normal);
    for (int i = 0; triangle == VISTA_NONE && i < 4; i++) { /* at the edge of the mesh or a hole */
        const vista_point beside = {p.x + (i & 1 ? 0.5 : -0.5), p.z + (i & 2 ? 0.5 : -0.5)};
        triangle = hit_bin(bins, beside, p, y, normal);
    }
    if (triangle == VISTA_NONE)
        return NULL;
    *y = offset[1] + bins->mesh.scale[1] * *y;
    *normal = vista_mul(*normal, vista_vec3_load(steps));
    return part_of(&bins->mesh, triangle);
}
