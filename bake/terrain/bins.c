#include "bake/terrain/bins.h"

static const uint16_t *corner(const vista_mesh *mesh, uint32_t triangle, int which)
{
    return &mesh->positions[4 * (size_t)vista_mesh_index(mesh, 3 * triangle + which)];
}

/* Counts a triangle in the bins that its box touches, or with `list` enters it there. */
static void bin_triangle(vista_bins *bins, uint32_t triangle, uint32_t *list)
{
    int low[3] = {INT32_MAX, 0, INT32_MAX}, high[3] = {0};
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis += 2) {
            int bin = corner(&bins->mesh, triangle, i)[axis] / bins->steps;
            low[axis] = VISTA_MIN(low[axis], bin);
            high[axis] = VISTA_MAX(high[axis], bin);
        }
    for (int z = low[2]; z <= high[2]; z++)
        for (int x = low[0]; x <= high[0]; x++) {
            uint32_t at = bins->ends[z * VISTA_BINS + x]++;
            if (list)
                list[at] = triangle;
        }
}

bool vista_bins_fill(vista_bins *bins, const vista_mesh *mesh)
{
    uint32_t count = mesh->surface_index_count / 3, total = 0;
    int farthest = 0;
    for (size_t i = 0; i < 4 * (size_t)mesh->vertex_count; i += 2)
        farthest = VISTA_MAX(farthest, mesh->positions[i]);
    bins->mesh = *mesh;
    bins->steps = farthest / VISTA_BINS + 1;
    memset(bins->ends, 0, sizeof bins->ends);
    for (uint32_t i = 0; i < count; i++)
        bin_triangle(bins, i, NULL);
    for (size_t bin = 0; bin < VISTA_COUNT_OF(bins->ends); bin++) {
        uint32_t size = bins->ends[bin];
        bins->ends[bin] = total;
        total += size;
    }
    if (!VISTA_RESERVE(NULL, bins->triangles, total + 1))
        return false;
    for (uint32_t i = 0; i < count; i++)
        bin_triangle(bins, i, bins->triangles.items);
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
    return (int)VISTA_CLAMP(steps / bins->steps, 0, VISTA_BINS - 1);
}

static const vista_part *part_of(const vista_mesh *mesh, uint32_t triangle)
{
    const vista_part *part = mesh->parts;
    while (3 * triangle >= part->first_index + part->index_count)
        part++;
    return part;
}

const vista_part *vista_bins_hit(const vista_bins *bins, vista_point at, double *y,
                                 vista_vec3 *normal)
{
    const float *offset = bins->mesh.offset, *scale = bins->mesh.scale;
    vista_point p = {(at.x - offset[0]) / scale[0], (at.z - offset[2]) / scale[2]};
    int bin = bin_along(bins, p.z) * VISTA_BINS + bin_along(bins, p.x);
    for (uint32_t i = bin ? bins->ends[bin - 1] : 0; i < bins->ends[bin]; i++)
        if (hit_triangle(&bins->mesh, bins->triangles.items[i], p, y, normal)) {
            *y = offset[1] + scale[1] * *y;
            *normal =
                (vista_vec3){normal->x / scale[0], normal->y / scale[1], normal->z / scale[2]};
            return part_of(&bins->mesh, bins->triangles.items[i]);
        }
    return NULL;
}
