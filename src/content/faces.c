/* A mesh's largest faces. */
#include "src/base/vector.h"
#include "src/content/mesh_shapes.h"

enum { PAIRING_WINDOW = 4 };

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
        const uint16_t *const p[4] = {vista_mesh_corner(mesh, at + i / 3),
                                      vista_mesh_corner(mesh, at + (i / 3 + 1) % 3),
                                      vista_mesh_corner(mesh, at + (i / 3 + 2) % 3),
                                      vista_mesh_corner(mesh, other + (i + 2) % 3)};
        if (!same_place(p[0], vista_mesh_corner(mesh, other + i % 3)) ||
            !same_place(p[2], vista_mesh_corner(mesh, other + (i + 1) % 3)))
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
            memcpy(face.corners[corner], vista_mesh_corner(mesh, at + VISTA_MIN(corner, 2)),
                   sizeof *face.corners);
        const vista_vec3 area =
            area_vector(mesh, face.corners[0], face.corners[1], face.corners[2]);
        face.area = (float)vista_length(area);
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

void vista_faces_sketch(const vista_mesh *mesh, const vista_face *faces, uint32_t count,
                        uint32_t *places, uint32_t *normals)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint16_t(*corners)[3] = faces[i].corners;
        double normal[3];
        vista_vec3_store(normal,
                         vista_normalize(area_vector(mesh, corners[0], corners[1], corners[2])));
        const float share = faces[i].area < faces->area ? faces[i].area / faces->area : 1;
        places[i] = (uint32_t)(sqrtf(share) * 254 + 1) << 24;
        normals[i] = 0;
        for (int axis = 0; axis < 3; axis++) {
            places[i] |= (uint32_t)(corners[0][axis] + corners[2][axis]) >> 9 << 8 * axis;
            normals[i] |= (uint32_t)(128.5 + 127 * normal[axis]) << 8 * axis;
        }
    }
}
