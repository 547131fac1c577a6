#include "src/scene/occluder_shapes.h"

#include "src/base/vector.h"

enum { CELLS = VISTA_FLOOR_CELLS, PAIRING_WINDOW = 4 };

static const uint16_t *corner_at(const vista_mesh *mesh, size_t at)
{
    return mesh->positions + (size_t)4 * vista_mesh_index(mesh, at);
}

typedef struct floor_grid {
    vista_floor *floor;
    uint64_t per_unit[2]; /* cells, times 2^32 */
} floor_grid;

static int cell_of(const floor_grid *grid, int axis, unsigned value)
{
    return (int)((value - grid->floor->min[axis]) * grid->per_unit[axis] >> 32);
}

/* A large triangle on a slope would pull many cells down to its lowest corner, so its plane counts.
 */
static void lower_to_plane(const floor_grid *grid, const uint16_t *const p[3], int64_t area,
                           const int first[2], const int last[2], unsigned lowest)
{
    vista_floor *floor = grid->floor;
    const double b[3] = {p[1][0] - p[0][0], p[1][1] - p[0][1], p[1][2] - p[0][2]};
    const double c[3] = {p[2][0] - p[0][0], p[2][1] - p[0][1], p[2][2] - p[0][2]};
    const double slope[2] = {(c[1] * b[2] - b[1] * c[2]) / (double)area,
                             (b[1] * c[0] - c[1] * b[0]) / (double)area};
    double corner = p[0][1] - 1, rise[2];
    for (size_t axis = 0; axis < 2; axis++) {
        rise[axis] = slope[axis] * 0x1p32 / (double)grid->per_unit[axis];
        corner += slope[axis] * (floor->min[axis] - p[0][2 * axis]) + VISTA_MIN(rise[axis], 0);
    }
    for (int z = first[1]; z <= last[1]; z++) {
        for (int x = first[0]; x <= last[0]; x++) {
            const double height = VISTA_MAX(corner + rise[0] * x + rise[1] * z, lowest);
            floor->heights[z][x] = (uint16_t)VISTA_MIN(floor->heights[z][x], height);
        }
    }
}

/* Returns twice its area, seen from above. */
static int64_t lower_to_triangle(const floor_grid *grid, const uint16_t *const p[3])
{
    const int64_t area = (int64_t)(p[1][2] - p[0][2]) * (p[2][0] - p[0][0]) -
                         (int64_t)(p[1][0] - p[0][0]) * (p[2][2] - p[0][2]);
    const uint16_t lowest = VISTA_MIN(p[0][1], VISTA_MIN(p[1][1], p[2][1]));
    int first[2], last[2];
    for (int axis = 0, at = 0; axis < 2; axis++, at += 2) {
        first[axis] = cell_of(grid, axis, VISTA_MIN(p[0][at], VISTA_MIN(p[1][at], p[2][at])));
        last[axis] = cell_of(grid, axis, VISTA_MAX(p[0][at], VISTA_MAX(p[1][at], p[2][at])));
    }
    if (last[0] - first[0] < 2 && last[1] - first[1] < 2) {
        for (int i = 0; i < 4; i++) {
            uint16_t *height =
                &grid->floor->heights[i & 2 ? last[1] : first[1]][i & 1 ? last[0] : first[0]];
            *height = VISTA_MIN(*height, lowest);
        }
    } else if (area != 0) {
        lower_to_plane(grid, p, area, first, last, lowest);
    }
    return area;
}

void vista_floor_measure(const vista_mesh *mesh, vista_floor *floor)
{
    floor_grid grid = {floor};
    for (int axis = 0; axis < 2; axis++)
        grid.per_unit[axis] =
            (((uint64_t)CELLS << 32) - 1) / VISTA_MAX(floor->max[axis] - floor->min[axis], 1);
    memset(floor->heights, 0xff, sizeof floor->heights);
    int64_t area = 0;
    bool faces_up = mesh->scale[0] > 0 && mesh->scale[1] >= 0 && mesh->scale[2] > 0;
    for (uint32_t at = 0; at < mesh->surface_index_count; at += 3) {
        const uint16_t *const corners[3] = {corner_at(mesh, at), corner_at(mesh, at + 1),
                                            corner_at(mesh, at + 2)};
        const int64_t own = lower_to_triangle(&grid, corners);
        faces_up &= own >= 0;
        area += own;
    }
    floor->is_unbroken =
        faces_up && area > 0 &&
        area == 2 * (int64_t)(floor->max[0] - floor->min[0]) * (floor->max[1] - floor->min[1]);
}

static vista_vec3 area_vector(const vista_mesh *mesh, const uint16_t *a, const uint16_t *b,
                              const uint16_t *c)
{
    const vista_vec3 scale = vista_vec3_widen(mesh->scale);
    return vista_times(
        vista_cross(vista_mul(scale, (vista_vec3){b[0] - a[0], b[1] - a[1], b[2] - a[2]}),
                    vista_mul(scale, (vista_vec3){c[0] - a[0], c[1] - a[1], c[2] - a[2]})),
        0.5);
}

static bool same_place(const uint16_t *a, const uint16_t *b)
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/* Makes a quad of the triangles at two places, if they share an edge and about a plane. */
static bool pair_up(const vista_mesh *mesh, uint32_t at, uint32_t other, vista_face *face)
{
    for (uint32_t i = 0; i < 9; i++) {
        const uint16_t *const p[4] = {
            corner_at(mesh, at + i / 3), corner_at(mesh, at + (i / 3 + 1) % 3),
            corner_at(mesh, at + (i / 3 + 2) % 3), corner_at(mesh, other + (i + 2) % 3)};
        if (!same_place(p[0], corner_at(mesh, other + i % 3)) ||
            !same_place(p[2], corner_at(mesh, other + (i + 1) % 3)))
            continue;
        const vista_vec3 first = area_vector(mesh, p[0], p[1], p[2]),
                         second = area_vector(mesh, p[0], p[2], p[3]);
        if (vista_dot(first, second) <= 0.98 * vista_length(first) * vista_length(second))
            return false;
        for (int corner = 0; corner < 4; corner++)
            memcpy(face->corners[corner], p[corner], sizeof *face->corners);
        face->area += (float)vista_length(second);
        return true;
    }
    return false;
}

/* The faces kept so far, with the smallest on top. */
typedef struct face_heap {
    vista_face *faces;
    uint32_t count, capacity;
} face_heap;

static void sink(const face_heap *heap, uint32_t at, vista_face face)
{
    for (uint32_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && heap->faces[child + 1].area < heap->faces[child].area;
        if (face.area <= heap->faces[child].area)
            break;
        heap->faces[at] = heap->faces[child];
    }
    heap->faces[at] = face;
}

static void offer(face_heap *heap, vista_face face)
{
    if (heap->count == heap->capacity) {
        if (face.area > heap->faces->area)
            sink(heap, 0, face);
        return;
    }
    uint32_t at = heap->count++;
    for (; at > 0 && heap->faces[(at - 1) / 2].area > face.area; at = (at - 1) / 2)
        heap->faces[at] = heap->faces[(at - 1) / 2];
    heap->faces[at] = face;
}

static void offer_part(const vista_mesh *mesh, const vista_part *part, face_heap *heap)
{
    const uint32_t end =
        VISTA_MIN(part->first_index + part->index_count, mesh->surface_index_count);
    unsigned paired = 0; /* a bit for each triangle from this one on */
    for (uint32_t at = part->first_index; at < end; at += 3, paired >>= 1) {
        vista_face face = {.material = part->material};
        for (uint32_t corner = 0; corner < 4; corner++)
            memcpy(face.corners[corner], corner_at(mesh, at + VISTA_MIN(corner, 2)),
                   sizeof *face.corners);
        face.area = (float)vista_length(
            area_vector(mesh, face.corners[0], face.corners[1], face.corners[2]));
        if (paired & 1 || !(face.area > 0) ||
            (heap->count == heap->capacity && 2 * face.area < heap->faces->area))
            continue;
        for (uint32_t ahead = 1; ahead <= PAIRING_WINDOW && at + 3 * ahead < end; ahead++) {
            if (!(paired >> ahead & 1) && pair_up(mesh, at, at + 3 * ahead, &face)) {
                paired |= 1U << ahead;
                break;
            }
        }
        offer(heap, face);
    }
}

uint32_t vista_faces_find(const vista_mesh *mesh, vista_face *faces, uint32_t capacity)
{
    face_heap heap = {faces, 0, capacity};
    for (uint32_t part = 0; capacity && part < mesh->part_count; part++)
        offer_part(mesh, &mesh->parts[part], &heap);
    const uint32_t count = heap.count;
    while (heap.count > 1) {
        const vista_face smallest = faces[0];
        heap.count--;
        sink(&heap, 0, faces[heap.count]);
        faces[heap.count] = smallest;
    }
    return count;
}
