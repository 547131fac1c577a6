/* Materials, meshes and nodes of a GLB file. */
#include <stdlib.h>

#include "bake/model/gltf/glb.h"

static void set_floats(vista_glb *glb, cJSON *owner, const char *key, const float *values,
                       int count)
{
    vista_glb_set(glb, owner, key, cJSON_CreateFloatArray(values, count));
}

static void set_shares(vista_glb *glb, cJSON *owner, const char *key, const float *values,
                       int count)
{
    float shares[4];
    for (int i = 0; i < count; i++)
        shares[i] = VISTA_CLAMP(values[i], 0, 1);
    if (count == 1)
        vista_glb_set_number(glb, owner, key, shares[0]);
    else
        set_floats(glb, owner, key, shares, count);
}

static void add_transform(vista_glb *glb, cJSON *info, const float t[6])
{
    if (t[0] == 1 && t[1] == 0 && t[2] == 0 && t[3] == 0 && t[4] == 1 && t[5] == 0)
        return;
    cJSON *transform = vista_glb_extension(glb, info, "KHR_texture_transform");
    float angle = atan2f(-t[3], t[0]);
    set_floats(glb, transform, "offset", (float[]){t[2], t[5]}, 2);
    set_floats(glb, transform, "scale",
               (float[]){hypotf(t[0], t[3]), t[1] * sinf(angle) + t[4] * cosf(angle)}, 2);
    vista_glb_set_number(glb, transform, "rotation", angle);
}

static cJSON *add_map(vista_glb *glb, cJSON *owner, const char *key, const vista_map *map)
{
    if (map->texture == VISTA_NONE)
        return NULL;
    static const char *const names[] = {"wrapS", "wrapT", "minFilter", "magFilter"};
    uint16_t settings[] = {map->wrap_u, map->wrap_v, map->min_filter, map->mag_filter};
    cJSON *sampler = vista_glb_add(glb, GLTF_SAMPLERS),
          *texture = vista_glb_add(glb, GLTF_TEXTURES);
    for (int i = 0; i < 4; i++)
        if (settings[i])
            vista_glb_set_number(glb, sampler, names[i], settings[i]);
    vista_glb_set_number(glb, texture, "sampler", vista_glb_last(glb, GLTF_SAMPLERS));
    vista_glb_set_source(glb, texture, map->texture);
    cJSON *info = vista_glb_object(glb, owner, key);
    vista_glb_set_number(glb, info, "index", vista_glb_last(glb, GLTF_TEXTURES));
    vista_glb_set_number(glb, info, "texCoord", map->uv_set);
    add_transform(glb, info, map->transform);
    return info;
}

static void add_maps(vista_glb *glb, cJSON *json, cJSON *pbr, const vista_map *maps)
{
    add_map(glb, pbr, "baseColorTexture", &maps[VISTA_MAP_BASE_COLOR]);
    add_map(glb, pbr, "metallicRoughnessTexture", &maps[VISTA_MAP_METALLIC_ROUGHNESS]);
    add_map(glb, json, "emissiveTexture", &maps[VISTA_MAP_EMISSIVE]);
    cJSON *normal = add_map(glb, json, "normalTexture", &maps[VISTA_MAP_NORMAL]);
    cJSON *occlusion = add_map(glb, json, "occlusionTexture", &maps[VISTA_MAP_OCCLUSION]);
    if (normal)
        vista_glb_set_number(glb, normal, "scale", maps[VISTA_MAP_NORMAL].strength);
    if (occlusion)
        set_shares(glb, occlusion, "strength", &maps[VISTA_MAP_OCCLUSION].strength, 1);
}

void vista_glb_set_factors(vista_glb *glb, cJSON *pbr, const vista_material_record *material)
{
    set_shares(glb, pbr, "baseColorFactor", material->base_color, 4);
    set_shares(glb, pbr, "metallicFactor", &material->metallic, 1);
    set_shares(glb, pbr, "roughnessFactor", &material->roughness, 1);
}

/* The factor stops at 1, so a brighter glow keeps its hue there and has a strength. */
static void set_emission(vista_glb *glb, cJSON *json, const float glow[3])
{
    float strength = fmaxf(fmaxf(glow[0], glow[1]), fmaxf(glow[2], 1));
    set_shares(glb, json, "emissiveFactor",
               (float[]){glow[0] / strength, glow[1] / strength, glow[2] / strength}, 3);
    if (strength > 1)
        vista_glb_set_number(glb, vista_glb_extension(glb, json, "KHR_materials_emissive_strength"),
                             "emissiveStrength", strength);
}

uint32_t vista_glb_add_material(vista_glb *glb, const vista_source_material *material)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    const vista_material_record *m = &material->record;
    cJSON *json = vista_glb_add(glb, GLTF_MATERIALS);
    cJSON *pbr = vista_glb_object(glb, json, "pbrMetallicRoughness");
    cJSON *extras = *material->extras ? cJSON_Parse(material->extras) : NULL;
    vista_glb_set_text(glb, json, "name", material->name);
    if (extras)
        vista_glb_set(glb, json, "extras", extras);
    vista_glb_set_factors(glb, pbr, m);
    set_emission(glb, json, m->emissive);
    vista_glb_set_text(glb, json, "alphaMode", modes[m->alpha_mode]);
    if (m->alpha_mode == VISTA_ALPHA_MASK)
        set_shares(glb, json, "alphaCutoff", &m->alpha_cutoff, 1);
    vista_glb_set(glb, json, "doubleSided", cJSON_CreateBool(m->double_sided != 0));
    if (m->unlit)
        vista_glb_extension(glb, json, "KHR_materials_unlit");
    add_maps(glb, json, pbr, m->maps);
    return vista_glb_last(glb, GLTF_MATERIALS);
}

void vista_glb_make_unit(float v[3])
{
    vista_vec3 unit = vista_normalize(vista_vec3_widen(v));
    vista_vec3_narrow(v, vista_length(unit) > 0.5 ? unit : (vista_vec3){0, 1, 0});
}

/* Brings a vertex within what glTF allows. */
static vista_vertex conform(vista_vertex v)
{
    vista_glb_make_unit(v.normal);
    vista_glb_make_unit(v.tangent);
    v.tangent[3] = v.tangent[3] < 0 ? -1 : 1;
    float total = 0;
    for (int k = 0; k < 4; k++) {
        v.color[k] = VISTA_CLAMP(v.color[k], 0, 1);
        total += v.weights[k] = VISTA_MAX(v.weights[k], 0);
    }
    for (int k = 0; k < 4; k++) {
        v.weights[k] = total > 0 ? v.weights[k] / total : (float)(k == 0);
        v.joints[k] = v.weights[k] > 0 ? v.joints[k] : 0;
    }
    return v;
}

/* Of the accessor that was just added. */
static void set_target(vista_glb *glb, int target)
{
    vista_glb_set_number(glb, vista_glb_last_object(glb, GLTF_VIEWS), "target", target);
}

static void set_bounds(vista_glb *glb, cJSON *accessor, const vista_vertex *vertices, size_t count)
{
    vista_box box = vista_box_empty();
    for (size_t i = 0; i < count; i++)
        vista_box_include(&box, vista_vec3_widen(vertices[i].position), 0);
    vista_glb_set(glb, accessor, "min", cJSON_CreateDoubleArray(box.min, 3));
    vista_glb_set(glb, accessor, "max", cJSON_CreateDoubleArray(box.max, 3));
}

static void add_attributes(vista_glb *glb, cJSON *named, const vista_vertex *vertices, size_t count,
                           unsigned has, uint8_t *scratch)
{
    for (const vista_gltf_attribute *a = vista_gltf_attributes; a->name; a++) {
        if (a->flag && !(has & a->flag))
            continue;
        size_t size = a->widest * (a->type == GLTF_FLOAT ? sizeof(float) : sizeof(uint16_t));
        for (size_t i = 0; i < count; i++)
            memcpy(scratch + i * size, (const char *)&vertices[i] + a->offset, size);
        cJSON *accessor;
        vista_glb_set_number(
            glb, named, a->name,
            vista_glb_add_accessor(glb, scratch, a->type, a->widest, count, &accessor));
        set_target(glb, GLTF_ARRAY_BUFFER);
        if (a == vista_gltf_attributes)
            set_bounds(glb, accessor, vertices, count);
    }
}

/* The vertices of a run of tidy geometry lie together. */
static void add_primitive(vista_glb *glb, cJSON *primitive, const vista_geometry *geometry,
                          size_t at, size_t end)
{
    const uint32_t *indices = geometry->indices.items + at;
    uint32_t low = UINT32_MAX, high = 0;
    for (size_t i = 0; i < end - at; i++)
        low = VISTA_MIN(low, indices[i]), high = VISTA_MAX(high, indices[i] + 1);
    void *scratch = calloc(VISTA_MAX((size_t)(high - low) * 4, end - at) + 1, sizeof(float));
    vista_vertex *vertices = calloc(high - low, sizeof *vertices);
    if (!scratch || !vertices) {
        glb->failed = true;
        free(scratch);
        free(vertices);
        return;
    }
    for (uint32_t v = low; v < high; v++)
        vertices[v - low] = conform(geometry->vertices.items[v]);
    add_attributes(glb, vista_glb_object(glb, primitive, "attributes"), vertices, high - low,
                   geometry->attributes, scratch);
    free(vertices);
    bool narrow = high - low <= UINT16_MAX;
    for (size_t i = 0; i < end - at; i++)
        if (narrow)
            ((uint16_t *)scratch)[i] = (uint16_t)(indices[i] - low);
        else
            ((uint32_t *)scratch)[i] = indices[i] - low;
    uint32_t type = narrow ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT;
    vista_glb_set_number(glb, primitive, "indices",
                         vista_glb_add_accessor(glb, scratch, type, 1, end - at, NULL));
    set_target(glb, GLTF_ELEMENT_ARRAY_BUFFER);
    free(scratch);
}

uint32_t vista_glb_add_mesh(vista_glb *glb, const char *name, const vista_geometry *geometry,
                            uint32_t material_count)
{
    cJSON *mesh = vista_glb_add(glb, GLTF_MESHES),
          *primitives = vista_glb_array(glb, mesh, "primitives");
    if (*name)
        vista_glb_set_text(glb, mesh, "name", name);
    for (size_t at = 0, end; at < geometry->indices.count; at = end) {
        end = vista_geometry_run_end(geometry, at, false);
        cJSON *primitive = vista_glb_object(glb, primitives, NULL);
        uint32_t material = vista_geometry_corner(geometry, at)->material;
        if (material < material_count)
            vista_glb_set_number(glb, primitive, "material", material);
        add_primitive(glb, primitive, geometry, at, end);
    }
    return vista_glb_last(glb, GLTF_MESHES);
}

uint32_t vista_glb_add_node(vista_glb *glb, const char *name, uint32_t mesh, cJSON **node)
{
    cJSON *made = vista_glb_add(glb, GLTF_NODES);
    if (name)
        vista_glb_set_text(glb, made, "name", name);
    if (mesh != VISTA_NONE)
        vista_glb_set_number(glb, made, "mesh", mesh);
    if (node)
        *node = made;
    return vista_glb_last(glb, GLTF_NODES);
}

void vista_glb_move_node(vista_glb *glb, cJSON *node, vista_vec3 to)
{
    if (vista_length(to) > 0)
        vista_glb_set(glb, node, "translation",
                      cJSON_CreateDoubleArray((double[]){to.x, to.y, to.z}, 3));
}

void vista_glb_add_root(vista_glb *glb, uint32_t node)
{
    if (!glb->counts[GLTF_SCENES])
        vista_glb_add(glb, GLTF_SCENES);
    const cJSON *chosen = vista_gltf_member(glb->json, "scene");
    int index = cJSON_IsNumber(chosen) ? chosen->valueint : 0;
    vista_glb_set_number(glb, glb->json, "scene", index);
    cJSON *scene = cJSON_GetArrayItem(vista_gltf_member(glb->json, "scenes"), index);
    vista_glb_set_number(glb, vista_glb_array(glb, scene, "nodes"), NULL, node);
}
