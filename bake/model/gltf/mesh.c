/* glTF meshes. Points and lines are left out. */
#include <stdlib.h>

#include "bake/model/gltf/gltf.h"

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

#define FIELD(name) offsetof(vista_vertex, name)

const vista_gltf_attribute vista_gltf_attributes[] = {
    {"POSITION", FIELD(position), GLTF_FLOAT, 3, 3, 0},
    {"NORMAL", FIELD(normal), GLTF_FLOAT, 3, 3, 0},
    {"TANGENT", FIELD(tangent), GLTF_FLOAT, 4, 4, VISTA_HAS_TANGENTS},
    {"TEXCOORD_0", FIELD(uvs[0]), GLTF_FLOAT, 2, 2, VISTA_HAS_UV0},
    {"TEXCOORD_1", FIELD(uvs[1]), GLTF_FLOAT, 2, 2, VISTA_HAS_UV1},
    {"COLOR_0", FIELD(color), GLTF_FLOAT, 3, 4, VISTA_HAS_COLORS},
    {"JOINTS_0", FIELD(joints), GLTF_UNSIGNED_SHORT, 4, 4, VISTA_HAS_SKIN},
    {"WEIGHTS_0", FIELD(weights), GLTF_FLOAT, 4, 4, VISTA_HAS_SKIN},
    {0}};

static uint16_t to_joint(double value)
{
    return value >= 0 && value < UINT16_MAX ? (uint16_t)value : UINT16_MAX;
}

static void read_attribute(vista_gltf *g, const cJSON *named, const vista_gltf_attribute *which,
                           vista_geometry *part)
{
    bool first = which == vista_gltf_attributes;
    vista_gltf_values in =
        vista_gltf_accessor(g, named, which->name, which->narrowest, which->widest,
                            first ? VISTA_NONE : (uint32_t)part->vertices.count);
    if (in.values && first && vista_gltf_check(g, vista_geometry_grow(part, in.count, 0, g->error)))
        while (part->vertices.count < in.count)
            part->vertices.items[part->vertices.count++] = VISTA_PLAIN_VERTEX;
    for (size_t v = 0; in.values && v < part->vertices.count; v++) {
        void *out = (char *)&part->vertices.items[v] + which->offset;
        for (uint32_t k = 0; k < in.width; k++) {
            double value = in.values[v * in.width + k];
            if (which->type != GLTF_FLOAT)
                ((uint16_t *)out)[k] = to_joint(value);
            else /* a bad position is kept, to be refused */
                ((float *)out)[k] = first || isfinite(value) ? (float)value : 0;
        }
    }
    part->attributes |= in.values ? which->flag : 0;
    free(in.values);
}

/* A vertex keeps its four strongest joints, of two sets. */
static void read_further_joints(vista_gltf *g, const cJSON *named, vista_geometry *part)
{
    uint32_t count = (uint32_t)part->vertices.count;
    vista_gltf_values joints = vista_gltf_accessor(g, named, "JOINTS_1", 4, 4, count);
    vista_gltf_values weights = vista_gltf_accessor(g, named, "WEIGHTS_1", 4, 4, count);
    for (size_t i = 0; joints.values && weights.values && i < (size_t)count * 4; i++) {
        vista_vertex *v = &part->vertices.items[i / 4];
        int weakest = 0;
        for (int k = 1; k < 4; k++)
            weakest = v->weights[k] < v->weights[weakest] ? k : weakest;
        if (weights.values[i] > v->weights[weakest]) {
            v->weights[weakest] = (float)weights.values[i];
            v->joints[weakest] = to_joint(joints.values[i]);
        }
    }
    free(joints.values);
    free(weights.values);
}

static void apply_morph(vista_gltf *g, const cJSON *target, double weight, vista_geometry *part)
{
    for (const vista_gltf_attribute *a = vista_gltf_attributes; a->name; a++) {
        if (a->flag == VISTA_HAS_SKIN)
            continue;
        vista_gltf_values moves =
            vista_gltf_accessor(g, target, a->name, VISTA_MIN(a->narrowest, 3), a->widest,
                                (uint32_t)part->vertices.count);
        for (size_t v = 0; moves.values && v < part->vertices.count; v++) {
            void *out = (char *)&part->vertices.items[v] + a->offset;
            for (size_t k = 0; k < moves.width; k++)
                if (isfinite(moves.values[v * moves.width + k]))
                    ((float *)out)[k] += (float)(weight * moves.values[v * moves.width + k]);
        }
        free(moves.values);
    }
}

static void apply_morphs(vista_gltf *g, const cJSON *weights, const cJSON *primitive,
                         vista_geometry *part)
{
    const cJSON *weight = weights ? weights->child : NULL, *target;
    const cJSON *targets = vista_gltf_array(g, primitive, "targets");
    cJSON_ArrayForEach (target, targets) {
        if (weight && cJSON_IsNumber(weight) && weight->valuedouble != 0)
            apply_morph(g, target, weight->valuedouble, part);
        weight = weight ? weight->next : NULL;
    }
}

/* Which of a primitive's indices is the given corner of the given triangle. */
static size_t corner_of(uint32_t mode, size_t triangle, size_t corner)
{
    if (mode == TRIANGLE_STRIP)
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    if (mode == TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    return triangle * 3 + corner;
}

static void read_triangles(vista_gltf *g, const cJSON *primitive, uint32_t mode,
                           vista_geometry *part)
{
    vista_gltf_values in = vista_gltf_accessor(g, primitive, "indices", 1, 1, VISTA_NONE);
    size_t count = in.values ? in.count : part->vertices.count;
    size_t triangles = mode == TRIANGLES ? count / 3 : VISTA_MAX(count, 2) - 2;
    if (vista_gltf_ok(g))
        vista_gltf_check(g, vista_geometry_grow(part, 0, triangles * 3, g->error));
    for (size_t i = 0; vista_gltf_ok(g) && i < triangles * 3; i++) {
        size_t at = corner_of(mode, i / 3, i % 3);
        double index = in.values ? in.values[at] : (double)at;
        if (index >= 0 && index < (double)part->vertices.count)
            part->indices.items[part->indices.count++] = (uint32_t)index;
        else
            vista_gltf_fail(g, primitive, "index %.0f is past its %zu vertices", index,
                            part->vertices.count);
    }
    free(in.values);
}

static void read_primitive(vista_gltf *g, const cJSON *weights, const cJSON *primitive,
                           vista_geometry *part)
{
    const cJSON *named = vista_gltf_member(primitive, "attributes");
    uint32_t mode = vista_gltf_whole(g, primitive, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN || !cJSON_IsObject(named))
        vista_gltf_fail(g, primitive, "it needs attributes, and a mode from 0 to 6");
    if (mode < TRIANGLES || !vista_gltf_member(named, "POSITION"))
        return;
    bool has_normals = vista_gltf_member(named, "NORMAL");
    bool is_draco = vista_gltf_extension(primitive, "KHR_draco_mesh_compression");
    if (is_draco)
        vista_gltf_decode_draco(g, primitive);
    for (const vista_gltf_attribute *which = vista_gltf_attributes; which->name; which++)
        if (has_normals || which->flag != VISTA_HAS_TANGENTS) /* they go with the normals */
            read_attribute(g, named, which, part);
    if (g->mark_owners)
        g->mark_owners(g, primitive, part);
    read_further_joints(g, named, part);
    apply_morphs(g, weights, primitive, part);
    read_triangles(g, primitive, is_draco ? TRIANGLES : mode, part);
    if (is_draco)
        vista_gltf_forget_draco(g, primitive);
    uint32_t material =
        vista_gltf_index(g, vista_gltf_member(primitive, "material"), GLTF_MATERIALS);
    VISTA_EACH (vista_vertex, vertex, part->vertices)
        vertex->material = material == VISTA_NONE ? g->lists[GLTF_MATERIALS].count : material;
    if (!has_normals && vista_gltf_ok(g))
        vista_gltf_check(g, vista_geometry_shade_flat(part, g->error));
}

static void read_primitives(vista_gltf *g, const cJSON *mesh, const cJSON *weights,
                            vista_geometry *whole)
{
    const cJSON *primitive;
    const cJSON *primitives = vista_gltf_array(g, mesh, "primitives");
    cJSON_ArrayForEach (primitive, primitives) {
        vista_geometry part = {0};
        read_primitive(g, weights, primitive, &part);
        if (vista_gltf_ok(g) && !whole->vertices.items) {
            *whole = part;
            continue;
        }
        if (vista_gltf_ok(g))
            vista_gltf_check(g, vista_geometry_append(whole, &part, NULL, g->error));
        vista_geometry_free(&part);
    }
}

void vista_gltf_read_mesh(vista_gltf *g, uint32_t index)
{
    if (!vista_gltf_ok(g) || g->mesh_is_read[index])
        return;
    g->mesh_is_read[index] = true;
    const cJSON *mesh = g->lists[GLTF_MESHES].items[index];
    read_primitives(g, mesh, vista_gltf_array(g, mesh, "weights"),
                    &g->source->meshes.items[index].geometry);
}

uint32_t vista_gltf_morph(vista_gltf *g, uint32_t mesh, const cJSON *weights)
{
    vista_source_model *source = g->source;
    vista_source_mesh copy = {.name = source->meshes.items[mesh].name};
    if (!vista_gltf_need(g, VISTA_PUSH(NULL, source->meshes, copy)))
        return mesh;
    uint32_t index = (uint32_t)source->meshes.count - 1;
    read_primitives(g, g->lists[GLTF_MESHES].items[mesh], weights,
                    &source->meshes.items[index].geometry);
    return index;
}
