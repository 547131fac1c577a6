/* glTF materials, and the images that they use. */
#include "bake/model/gltf/gltf.h"

static void read_floats(vista_gltf *g, const cJSON *object, const char *key, float *out, int count)
{
    double values[4];
    if (vista_gltf_numbers(g, object, key, values, count))
        for (int i = 0; i < count; i++)
            out[i] = (float)VISTA_CLAMP(values[i], 0, 1e6);
}

static float read_float(vista_gltf *g, const cJSON *object, const char *key, double fallback)
{
    double value = vista_gltf_number(g, object, key, fallback);
    return (float)VISTA_CLAMP(value, -1e6, 1e6);
}

static void read_transform(vista_gltf *g, const cJSON *json, vista_map *map)
{
    double offset[2] = {0, 0}, scale[2] = {1, 1}, angle = vista_gltf_number(g, json, "rotation", 0);
    vista_gltf_numbers(g, json, "offset", offset, 2);
    vista_gltf_numbers(g, json, "scale", scale, 2);
    double transform[6] = {cos(angle) * scale[0],  sin(angle) * scale[1], offset[0],
                           -sin(angle) * scale[0], cos(angle) * scale[1], offset[1]};
    for (int i = 0; i < 6; i++)
        map->transform[i] = (float)VISTA_CLAMP(transform[i], -1e9, 1e9) + 0.f;
    map->uv_set = vista_gltf_whole(g, json, "texCoord", map->uv_set);
}

/* A PNG or JPEG where the texture has one, since every renderer can use those. */
static uint32_t image_of(vista_gltf *g, const cJSON *texture)
{
    const cJSON *owners[] = {texture, vista_gltf_extension(texture, "KHR_texture_basisu"),
                             vista_gltf_extension(texture, "MSFT_texture_dds")};
    uint32_t image = VISTA_NONE;
    for (size_t i = 0; i < 3 && image == VISTA_NONE; i++)
        image = vista_gltf_index(g, vista_gltf_member(owners[i], "source"), GLTF_IMAGES);
    return image;
}

static void read_map(vista_gltf *g, const cJSON *owner, const char *key, vista_map *map)
{
    const cJSON *info = vista_gltf_member(owner, key);
    const cJSON *texture = vista_gltf_follow(g, info, "index", GLTF_TEXTURES);
    if (!texture)
        return;
    const cJSON *sampler = vista_gltf_follow(g, texture, "sampler", GLTF_SAMPLERS);
    map->texture = image_of(g, texture);
    map->uv_set = vista_gltf_whole(g, info, "texCoord", 0);
    map->wrap_u = (uint16_t)vista_gltf_whole(g, sampler, "wrapS", 10497);
    map->wrap_v = (uint16_t)vista_gltf_whole(g, sampler, "wrapT", 10497);
    map->min_filter = (uint16_t)vista_gltf_whole(g, sampler, "minFilter", 0);
    map->mag_filter = (uint16_t)vista_gltf_whole(g, sampler, "magFilter", 0);
    map->strength = read_float(g, info, "scale", read_float(g, info, "strength", 1));
    read_transform(g, vista_gltf_extension(info, "KHR_texture_transform"), map);
    if (map->uv_set > 1) {
        vista_source_warn(g->source, "a %s is left out: it uses TEXCOORD_%u, and two sets are kept",
                          key, map->uv_set);
        map->texture = VISTA_NONE, map->uv_set = 0;
    }
}

static void read_surface(vista_gltf *g, const cJSON *json, vista_material_record *m)
{
    const cJSON *pbr = vista_gltf_member(json, "pbrMetallicRoughness");
    const cJSON *glossy = vista_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    if (glossy && !vista_gltf_member(pbr, "baseColorTexture")) {
        read_floats(g, glossy, "diffuseFactor", m->base_color, 4);
        read_map(g, glossy, "diffuseTexture", &m->maps[VISTA_MAP_BASE_COLOR]);
        m->metallic = 0;
        m->roughness = 1 - read_float(g, glossy, "glossinessFactor", 1);
        return;
    }
    read_floats(g, pbr, "baseColorFactor", m->base_color, 4);
    read_map(g, pbr, "baseColorTexture", &m->maps[VISTA_MAP_BASE_COLOR]);
    read_map(g, pbr, "metallicRoughnessTexture", &m->maps[VISTA_MAP_METALLIC_ROUGHNESS]);
    m->metallic = read_float(g, pbr, "metallicFactor", 1);
    m->roughness = read_float(g, pbr, "roughnessFactor", 1);
}

static vista_source_material read_material(vista_gltf *g, const cJSON *json)
{
    vista_source_material material = vista_default_material();
    vista_material_record *m = &material.record;
    material.name = vista_gltf_name(g, json);
    const cJSON *extras = vista_gltf_member(json, "extras");
    if (extras)
        material.extras = vista_pool_keep(&g->source->pool, cJSON_PrintUnformatted(extras));
    vista_gltf_need(g, material.extras);
    read_surface(g, json, m);
    read_map(g, json, "normalTexture", &m->maps[VISTA_MAP_NORMAL]);
    read_map(g, json, "occlusionTexture", &m->maps[VISTA_MAP_OCCLUSION]);
    read_map(g, json, "emissiveTexture", &m->maps[VISTA_MAP_EMISSIVE]);
    read_floats(g, json, "emissiveFactor", m->emissive, 3);
    const cJSON *strength = vista_gltf_extension(json, "KHR_materials_emissive_strength");
    for (int i = 0; i < 3; i++)
        m->emissive[i] *= read_float(g, strength, "emissiveStrength", 1);
    const char *mode = vista_gltf_text(g, json, "alphaMode");
    m->alpha_mode = !strcmp(mode, "MASK")    ? VISTA_ALPHA_MASK
                    : !strcmp(mode, "BLEND") ? VISTA_ALPHA_BLEND
                                             : VISTA_ALPHA_OPAQUE;
    if (m->alpha_mode == VISTA_ALPHA_OPAQUE && *mode && strcmp(mode, "OPAQUE") != 0)
        vista_gltf_fail(g, json, "its alphaMode must be OPAQUE, MASK or BLEND");
    m->alpha_cutoff = read_float(g, json, "alphaCutoff", 0.5);
    m->double_sided = cJSON_IsTrue(vista_gltf_member(json, "doubleSided"));
    m->unlit = vista_gltf_extension(json, "KHR_materials_unlit") != NULL;
    return material;
}

void vista_gltf_read_materials(vista_gltf *g)
{
    vista_source *source = g->source;
    for (uint32_t i = 0; vista_gltf_ok(g) && i < g->lists[GLTF_IMAGES].count; i++)
        vista_gltf_need(g, VISTA_PUSH(NULL, source->images, vista_gltf_image(g, i)));
    for (uint32_t i = 0; vista_gltf_ok(g) && i < g->lists[GLTF_MATERIALS].count; i++)
        vista_gltf_need(g, VISTA_PUSH(NULL, source->materials,
                                      read_material(g, g->lists[GLTF_MATERIALS].items[i])));
    vista_gltf_need(g, VISTA_PUSH(NULL, source->materials, vista_default_material()));
}
