/* A world's models do not bend, so a skinned mesh is baked as its joints stand. */
#include <stdlib.h>

#include "bake/model/gltf/gltf.h"

static vista_affine world_transform(vista_gltf *g, uint32_t node)
{
    vista_affine transform = vista_affine_scaling(1);
    for (uint32_t steps = 0; node != VISTA_NONE && vista_gltf_ok(g); node = g->parents[node]) {
        const cJSON *json = g->lists[GLTF_NODES].items[node];
        vista_affine own = vista_gltf_node_transform(g, json);
        transform = vista_affine_join(&own, &transform);
        if (++steps > g->lists[GLTF_NODES].count)
            vista_gltf_fail(g, json, "it is its own ancestor");
    }
    return transform;
}

static void read_joints(vista_gltf *g, const cJSON *skin, vista_affine *joints, uint32_t count)
{
    vista_gltf_values binds =
        vista_gltf_accessor(g, skin, "inverseBindMatrices", 16, 16, VISTA_NONE);
    if (binds.values && binds.count < count)
        vista_gltf_fail(g, skin, "it has fewer inverseBindMatrices than joints");
    const cJSON *list = vista_gltf_array(g, skin, "joints"), *joint;
    size_t i = 0;
    cJSON_ArrayForEach (joint, list) {
        vista_affine bind = vista_affine_scaling(1);
        vista_affine world = world_transform(g, vista_gltf_index(g, joint, GLTF_NODES));
        if (binds.values)
            bind = vista_affine_from_columns(binds.values + i * 16);
        joints[i++] = vista_affine_join(&world, &bind);
    }
    free(binds.values);
}

/* False if the vertex names a joint that is not there. */
static bool pose_vertex(vista_vertex *vertex, const vista_affine *joints, uint32_t count)
{
    const float *weights = vertex->weights;
    double total = weights[0] + weights[1] + weights[2] + weights[3];
    vista_affine blend = vista_affine_scaling(total > 0 ? 0 : 1);
    for (int k = 0; k < 4 && total > 0; k++) {
        if (weights[k] == 0)
            continue;
        if (vertex->joints[k] >= count)
            return false;
        const vista_affine *joint = &joints[vertex->joints[k]];
        double share = weights[k] / total;
        blend = (vista_affine){vista_add(blend.x, vista_times(joint->x, share)),
                               vista_add(blend.y, vista_times(joint->y, share)),
                               vista_add(blend.z, vista_times(joint->z, share)),
                               vista_add(blend.origin, vista_times(joint->origin, share))};
    }
    vista_affine for_normals = vista_affine_for_normals(&blend);
    vista_vertex_transform(vertex, &blend, &for_normals);
    return true;
}

void vista_gltf_pose(vista_gltf *g, vista_mesh_place *placement, const cJSON *skin)
{
    uint32_t mesh = placement->mesh;
    vista_source_model *source = g->source;
    uint32_t count = (uint32_t)cJSON_GetArraySize(vista_gltf_array(g, skin, "joints"));
    vista_source_mesh copy = {.name = source->meshes.items[mesh].name};
    vista_affine *joints = vista_arena_take(&g->arena, count, sizeof *joints);
    if (!vista_gltf_need(g, joints && VISTA_PUSH(NULL, source->meshes, copy)) || !joints)
        return;
    vista_geometry *posed = &source->meshes.items[source->meshes.count - 1].geometry;
    vista_gltf_check(
        g, vista_geometry_append(posed, &source->meshes.items[mesh].geometry, NULL, g->error));
    read_joints(g, skin, joints, count);
    vista_vec3 anchor = count ? vista_anchor_near(joints->origin) : (vista_vec3){0, 0, 0};
    for (uint32_t i = 0; i < count; i++)
        joints[i].origin = vista_sub(joints[i].origin, anchor);
    VISTA_EACH (vista_vertex, vertex, posed->vertices)
        if (vista_gltf_ok(g) && !pose_vertex(vertex, joints, count))
            vista_gltf_fail(g, skin, "a vertex of '%s' names a joint that it lacks", copy.name);
    placement->mesh = (uint32_t)source->meshes.count - 1;
    placement->transform.origin = anchor;
}
