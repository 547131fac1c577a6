#include "bake/model/mesh/quantize.h"

#include "bake/base/arena.h"
#include "pixels/image.h"

/* For coordinates that pick single texels from a palette, which must keep its full size. */
static const double widest_span = 1e5;

typedef struct arrays {
    uint16_t *positions, *short_indices;
    int8_t *normals, *tangents;
    float *uvs[2];
    uint8_t *colors;
    vista_part *parts;
} arrays;

static const vista_map *first_map(const vista_material_record *material)
{
    for (int i = 0; i < VISTA_MAP_COUNT; i++)
        if (material->maps[i].texture != VISTA_NONE)
            return &material->maps[i];
    return NULL;
}

static float measure_span(const vista_geometry *geometry, const vista_part *part,
                          const vista_map *map)
{
    if (!map)
        return 0;
    double area = 0, uv_area = 0;
    for (size_t at = part->first_index; at < part->first_index + part->index_count; at += 3) {
        area += vista_length(vista_geometry_face(geometry, at)) / 2;
        uv_area += vista_geometry_uv_area(geometry, at, map);
    }
    return (float)(uv_area > 0 ? fmin(sqrt(area / uv_area), widest_span) : widest_span);
}

static uint32_t list_parts(const vista_geometry *geometry, const vista_quantizing *how,
                           vista_part *parts)
{
    uint32_t count = 0;
    for (size_t at = 0, end; at < geometry->indices.count; at = end) {
        end = vista_geometry_run_end(geometry, at, false);
        uint32_t material = how->material_indices[vista_geometry_corner(geometry, at)->material];
        vista_part *part = &parts[count++];
        *part = (vista_part){(uint32_t)at, (uint32_t)(end - at), material, 0};
        part->texture_span =
            measure_span(geometry, part, first_map(&how->world_materials[material]));
    }
    return count;
}

static void place_grid(const vista_geometry *geometry, double step, vista_mesh *mesh)
{
    vista_box box = vista_geometry_bounds(geometry);
    for (int axis = 0; axis < 3; axis++) {
        double low = box.min[axis];
        mesh->offset[axis] = (float)(step > 0 ? floor(low / step) * step : low);
        mesh->scale[axis] = (float)(step > 0 ? step : (box.max[axis] - low) / UINT16_MAX);
    }
}

static int8_t signed_byte(float value)
{
    return (int8_t)lrintf(VISTA_CLAMP(value, -1, 1) * 127);
}

static void quantize_vertex(const vista_vertex *vertex, const vista_mesh *mesh, size_t i, arrays *a)
{
    vista_vec3 normal = vista_normalize(vista_vec3_widen(vertex->normal));
    float unit[3] = {0, 1, 0};
    if (vista_length(normal) > 0)
        vista_vec3_narrow(unit, normal);
    for (int k = 0; k < 3; k++) {
        double offset = (double)vertex->position[k] - mesh->offset[k];
        double steps = mesh->scale[k] > 0 ? floor(offset / mesh->scale[k] + 0.5) : 0;
        a->positions[i * 4 + k] = (uint16_t)VISTA_CLAMP(steps, 0, UINT16_MAX);
        a->normals[i * 4 + k] = signed_byte(unit[k]);
        a->colors[i * 4 + k] = vista_srgb_encode(vertex->color[k]);
    }
    a->colors[i * 4 + 3] = vista_unit_byte(vertex->color[3]);
    for (int k = 0; k < 4; k++) {
        /* A part without tangents, in a mesh with them, gets any unit vector. */
        a->tangents[i * 4 + k] =
            signed_byte(vertex->tangent[3] != 0 ? vertex->tangent[k] : k % 3 == 0);
        a->uvs[k / 2][i * 2 + k % 2] = vertex->uvs[k / 2][k % 2];
    }
}

static bool take_arrays(const vista_geometry *geometry, arrays *a, vista_arena *arena)
{
    size_t n = geometry->vertices.count;
    return VISTA_TAKE(arena, a->positions, n * 4) && VISTA_TAKE(arena, a->normals, n * 4) &&
           VISTA_TAKE(arena, a->tangents, n * 4) && VISTA_TAKE(arena, a->uvs[0], n * 2) &&
           VISTA_TAKE(arena, a->uvs[1], n * 2) && VISTA_TAKE(arena, a->colors, n * 4) &&
           VISTA_TAKE(arena, a->short_indices, geometry->indices.count) &&
           VISTA_TAKE(arena, a->parts, vista_geometry_triangles(geometry));
}

static vista_mesh make_mesh(const vista_geometry *geometry, const vista_quantizing *how, arrays *a)
{
    unsigned has = geometry->attributes;
    bool narrow = geometry->vertices.count <= UINT16_MAX;
    vista_mesh mesh = {
        .vertex_count = (uint32_t)geometry->vertices.count,
        .positions = a->positions,
        .normals = how->without_normals ? NULL : a->normals,
        .tangents = has & VISTA_HAS_TANGENTS ? a->tangents : NULL,
        .uvs = {has & VISTA_HAS_UV0 ? a->uvs[0] : NULL, has & VISTA_HAS_UV1 ? a->uvs[1] : NULL},
        .colors = has & VISTA_HAS_COLORS ? a->colors : NULL,
        .index_count = (uint32_t)geometry->indices.count,
        .index_size = narrow ? 2 : 4,
        .indices = narrow ? (const void *)a->short_indices : geometry->indices.items,
        .surface_index_count = (uint32_t)geometry->indices.count,
        .part_count = list_parts(geometry, how, a->parts),
        .parts = a->parts};
    place_grid(geometry, how->step, &mesh);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        quantize_vertex(&geometry->vertices.items[i], &mesh, i, a);
    for (size_t i = 0; narrow && i < mesh.index_count; i++)
        a->short_indices[i] = (uint16_t)geometry->indices.items[i];
    return mesh;
}

vista_status vista_geometry_pack(const vista_geometry *geometry, const vista_quantizing *how,
                                 vista_packed *packed, vista_error *error)
{
    vista_arena arena = {0};
    arrays a;
    vista_status status;
    if (take_arrays(geometry, &a, &arena)) {
        vista_mesh mesh = make_mesh(geometry, how, &a);
        status = vista_pack_mesh(&mesh, how->features, how->feature_count, packed, error);
    } else {
        status = VISTA_FAIL_MEMORY(error);
    }
    vista_arena_free(&arena);
    return status;
}

size_t vista_geometry_packed_size(const vista_geometry *geometry)
{
    unsigned has = geometry->attributes;
    size_t vertex = 12 + (has & VISTA_HAS_TANGENTS ? 4 : 0) + (has & VISTA_HAS_UV0 ? 8 : 0) +
                    (has & VISTA_HAS_UV1 ? 8 : 0) + (has & VISTA_HAS_COLORS ? 4 : 0);
    size_t index = geometry->vertices.count <= UINT16_MAX ? 2 : 4, runs = 0, headers = 512;
    for (size_t at = 0; at < geometry->indices.count; runs++)
        at = vista_geometry_run_end(geometry, at, true);
    return headers + geometry->vertices.count * vertex + geometry->indices.count * index +
           runs * (sizeof(vista_part) + sizeof(vista_feature));
}

vista_vertex vista_mesh_vertex(const vista_mesh *mesh, size_t index)
{
    vista_vertex vertex = VISTA_PLAIN_VERTEX;
    const uint16_t *steps = mesh->positions + index * 4;
    for (size_t k = 0; k < 3; k++) {
        vertex.position[k] = mesh->offset[k] + mesh->scale[k] * (float)steps[k];
        vertex.normal[k] = mesh->normals ? (float)mesh->normals[index * 4 + k] / 127 : 0;
    }
    for (size_t k = 0; k < 4; k++) {
        const float *uvs = mesh->uvs[k / 2], *drape = mesh->drape + k % 2 * 2;
        uint8_t color = mesh->colors ? mesh->colors[index * 4 + k] : UINT8_MAX;
        vertex.tangent[k] = mesh->tangents ? (float)mesh->tangents[index * 4 + k] / 127 : 0;
        vertex.uvs[k / 2][k % 2] =
            uvs ? uvs[index * 2 + k % 2] : drape[0] + drape[1] * (float)steps[k % 2 * 2];
        vertex.color[k] = k < 3 ? vista_srgb_decode(color) : (float)color / UINT8_MAX;
    }
    return vertex;
}

unsigned vista_mesh_attributes(const vista_mesh *mesh)
{
    return (mesh->tangents ? VISTA_HAS_TANGENTS : 0) | (mesh->uvs[0] ? VISTA_HAS_UV0 : 0) |
           (mesh->uvs[1] ? VISTA_HAS_UV1 : 0) | (mesh->colors ? VISTA_HAS_COLORS : 0);
}
