/* A surface in Godot has vertices of its own, so each part takes those that it uses. */
#include "uploads.h"

enum { VERTEX, NORMAL, TANGENT, COLOR, UV, UV2, INDEX = 12, ARRAY_COUNT, TRIANGLES = 3 };

typedef struct surface_arrays {
    variant arrays;
    const vista_mesh *mesh;
    uint32_t *vertices, vertex_count; /* the mesh's, in the surface's order */
} surface_arrays;

uint32_t clockwise(uint32_t place)
{
    return place + 2 - 2 * (place % 3);
}

uint32_t mesh_corner(const vista_mesh *mesh, uint32_t place)
{
    return mesh->index_size == 2 ? ((const uint16_t *)mesh->indices)[clockwise(place)]
                                 : ((const uint32_t *)mesh->indices)[clockwise(place)];
}

void mesh_position(const vista_mesh *mesh, uint32_t vertex, float out[3])
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = mesh->offset[axis] + mesh->scale[axis] * mesh->positions[4 * vertex + axis];
}

static void *add_array(const surface_arrays *s, int slot, gd_type type, size_t count)
{
    variant array;
    void *elements = gd_packed(type, count, &array);
    gd_set(s->arrays, gd_int(slot), array);
    return elements;
}

static bool lies_in(const vista_part *range, const vista_part *part)
{
    return range->first_index - part->first_index < part->index_count;
}

static void add_indices(surface_arrays *s, int32_t *out, const vista_part *part,
                        const vista_part *ranges, uint32_t range_count)
{
    uint32_t *numbers = gd_allocate(s->mesh->vertex_count, sizeof *numbers); /* from 1 */
    for (const vista_part *range = ranges; range < ranges + range_count; range++)
        for (uint32_t i = 0; lies_in(range, part) && i < range->index_count; i++) {
            const uint32_t vertex = mesh_corner(s->mesh, range->first_index + i);
            if (!numbers[vertex]) {
                s->vertices[s->vertex_count++] = vertex;
                numbers[vertex] = s->vertex_count;
            }
            *out++ = (int32_t)numbers[vertex] - 1;
        }
    gd_free(numbers);
}

static void add_positions(const surface_arrays *s)
{
    float *out = add_array(s, VERTEX, GD(PACKED_VECTOR3_ARRAY), s->vertex_count);
    for (uint32_t i = 0; i < s->vertex_count; i++)
        mesh_position(s->mesh, s->vertices[i], out + 3 * i);
}

static void copy_directions(const surface_arrays *s, const int8_t *from, int width, float *out)
{
    for (uint32_t i = 0; i < s->vertex_count; i++)
        for (int k = 0; k < width; k++)
            *out++ = (float)from[4 * s->vertices[i] + k] * (1.f / 127);
}

/* Godot rounds them down to bytes again. */
static void add_colors(const surface_arrays *s)
{
    float *out = add_array(s, COLOR, GD(PACKED_COLOR_ARRAY), s->vertex_count);
    for (uint32_t i = 0; i < s->vertex_count; i++)
        for (int k = 0; k < 4; k++)
            *out++ = ((float)s->mesh->colors[4 * s->vertices[i] + k] + .25f) * (1.f / 255);
}

static void add_uvs(const surface_arrays *s, int set)
{
    float *out = add_array(s, UV + set, GD(PACKED_VECTOR2_ARRAY), s->vertex_count);
    for (uint32_t i = 0; i < s->vertex_count; i++)
        for (int k = 0; k < 2; k++)
            *out++ = s->mesh->uvs[set][2 * s->vertices[i] + k];
}

/* UV is the place in the tile's images, and UV2.x how deep in its part the vertex lies. */
static void add_drape(const surface_arrays *s, bool has_depth)
{
    const vista_mesh *mesh = s->mesh;
    float *uv = add_array(s, UV, GD(PACKED_VECTOR2_ARRAY), s->vertex_count);
    float *depth = has_depth ? add_array(s, UV2, GD(PACKED_VECTOR2_ARRAY), s->vertex_count) : NULL;
    for (uint32_t i = 0; i < s->vertex_count; i++) {
        const uint16_t *position = mesh->positions + 4 * s->vertices[i];
        uv[2 * i] = mesh->drape[0] + mesh->drape[1] * (float)position[0];
        uv[2 * i + 1] = mesh->drape[2] + mesh->drape[3] * (float)position[2];
        if (depth) {
            depth[2 * i] = (float)mesh->normals[4 * s->vertices[i] + 3] / 127;
            depth[2 * i + 1] = 0;
        }
    }
}

static void add_attributes(const surface_arrays *s, const vista_part *part, bool is_draped)
{
    const vista_mesh *mesh = s->mesh;
    add_positions(s);
    if (mesh->normals)
        copy_directions(s, mesh->normals, 3,
                        add_array(s, NORMAL, GD(PACKED_VECTOR3_ARRAY), s->vertex_count));
    if (mesh->normals && mesh->tangents)
        copy_directions(s, mesh->tangents, 4,
                        add_array(s, TANGENT, GD(PACKED_FLOAT32_ARRAY), 4 * s->vertex_count));
    if (mesh->colors)
        add_colors(s);
    if (is_draped)
        add_drape(s, mesh->normals && part->material != VISTA_NONE);
    for (int set = 0; set < 2 && !is_draped; set++)
        if (mesh->uvs[set])
            add_uvs(s, set);
}

/* Adds a surface for `part`, with those of `ranges` that lie in it. False, and there is no surface,
 * if none does. */
static bool add_surface(rid target, const vista_mesh *mesh, const vista_part *part, bool is_draped,
                        const vista_part *ranges, uint32_t range_count)
{
    size_t index_count = 0;
    for (uint32_t i = 0; i < range_count; i++)
        index_count += lies_in(&ranges[i], part) ? ranges[i].index_count : 0;
    if (!index_count)
        return false;
    const size_t mark = gd_enter();
    surface_arrays s = {gd_empty(GD(ARRAY)), mesh,
                        gd_allocate(mesh->vertex_count, sizeof(uint32_t))};
    gd_call(s.arrays, "resize", gd_int(ARRAY_COUNT));
    add_indices(&s, add_array(&s, INDEX, GD(PACKED_INT32_ARRAY), index_count), part, ranges,
                range_count);
    add_attributes(&s, part, is_draped);
    rendering("mesh_add_surface_from_arrays", gd_rid(target), gd_int(TRIANGLES), s.arrays);
    gd_free(s.vertices);
    gd_leave(mark);
    return true;
}

bool part_is_draped(const vista_scene *scene, const vista_part *part)
{
    return part->material == VISTA_NONE ||
           vista_scene_world(scene)->materials[part->material]->shading == VISTA_SHADING_GROUND;
}

static uint64_t hash_of(const vista_part *ranges, uint32_t count)
{
    uint64_t hash = count;
    for (uint32_t i = 0; i < count; i++) {
        hash ^= (uint64_t)ranges[i].first_index << 32 | ranges[i].index_count;
        hash = (hash ^ hash >> 31) * 0x9e3779b97f4a7c15u;
    }
    return hash;
}

void upload_ranges(const vista_scene *scene, const vista_node *node, const vista_part *ranges,
                   uint32_t count)
{
    upload *u = node->user;
    const uint64_t hash = hash_of(ranges, count);
    if (u->mesh && u->ranges == hash)
        return;
    if (u->mesh) {
        rendering("mesh_clear", gd_rid(u->mesh));
    } else {
        u->mesh = gd_to_rid(gd_ask(gd.rendering, "mesh_create"));
        u->part_count = node->mesh->part_count;
        u->surfaces = gd_allocate(u->part_count, sizeof *u->surfaces);
    }
    u->ranges = hash;
    u->mesh_version++;
    int added = 0;
    for (uint32_t i = 0; i < u->part_count; i++) {
        const vista_part *part = &node->mesh->parts[i];
        const bool is_draped = part_is_draped(scene, part);
        u->surfaces[i] =
            add_surface(u->mesh, node->mesh, part, is_draped, ranges, count) ? added++ : -1;
    }
}
