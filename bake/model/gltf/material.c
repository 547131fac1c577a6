/* glTF materials, and the images that they use. */
#include <stdlib.h>

#include "bake/model/gltf/gltf.h"
#include "bake/model/source/palette.h"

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

/* One that can be decoded where the texture has one, since every renderer can use those. */
static uint32_t image_of(vista_gltf *g, const cJSON *texture)
{
    const cJSON *owners[] = {texture, vista_gltf_extension(texture, "EXT_texture_webp"),
                             vista_gltf_extension(texture, "KHR_texture_basisu"),
                             vista_gltf_extension(texture, "MSFT_texture_dds")};
    uint32_t image = VISTA_NONE;
    for (size_t i = 0; i < 4 && image == VISTA_NONE; i++)
        image = vista_gltf_index(g, vista_gltf_member(owners[i], "source"), GLTF_IMAGES);
    if (image == VISTA_NONE && vista_gltf_ok(g))
        vista_source_warn(g->source, "a texture is left out: it has no image that can be read");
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

/* The mean of a specular and glossiness texture, which has no place in a world. */
static void multiply_by_mean(vista_gltf *g, const vista_map *map, float factors[4])
{
    vista_image image;
    if (map->texture == VISTA_NONE || !g->source->images.items[map->texture].file.size ||
        vista_texture_decode(g->source->images.items[map->texture].file, &image, NULL) != VISTA_OK)
        return;
    size_t count = (size_t)image.width * image.height;
    double sums[4] = {0};
    for (size_t i = 0; i < count * 4; i++)
        sums[i % 4] += i % 4 < 3 ? vista_srgb_decode(image.pixels[i]) : image.pixels[i] / 255.f;
    for (int k = 0; k < 4; k++)
        factors[k] *= (float)(sums[k] / (double)count);
    free(image.pixels);
}

/* A metal has almost no diffuse colour, so its specular colour is used. */
static void read_glossy(vista_gltf *g, const cJSON *glossy, vista_material_record *m)
{
    vista_map map = m->maps[VISTA_MAP_METALLIC_ROUGHNESS];
    float specular[4] = {1, 1, 1, read_float(g, glossy, "glossinessFactor", 1)},
          *color = m->base_color;
    read_floats(g, glossy, "diffuseFactor", color, 4);
    read_floats(g, glossy, "specularFactor", specular, 3);
    read_map(g, glossy, "diffuseTexture", &m->maps[VISTA_MAP_BASE_COLOR]);
    read_map(g, glossy, "specularGlossinessTexture", &map);
    multiply_by_mean(g, &map, specular);
    m->roughness = 1 - specular[3];
    m->metallic =
        color[0] + color[1] + color[2] < 0.15f && specular[0] + specular[1] + specular[2] > 0.9f;
    if (m->metallic > 0) {
        memcpy(color, specular, 3 * sizeof *color);
        m->maps[VISTA_MAP_BASE_COLOR].texture = VISTA_NONE;
    }
}

/* Glass becomes alpha-blended, for renderers without transmission. It keeps a little opacity. */
static void apply_transmission(vista_gltf *g, const cJSON *json, vista_material_record *m)
{
    const float clearest = 0.75f;
    const cJSON *glass = vista_gltf_extension(json, "KHR_materials_transmission");
    float share = VISTA_CLAMP(read_float(g, glass, "transmissionFactor", 0), 0, 1);
    if (m->maps[VISTA_MAP_METALLIC_ROUGHNESS].texture == VISTA_NONE)
        share *= 1 - VISTA_CLAMP(m->metallic, 0, 1);
    if (share > 0 && !vista_gltf_member(glass, "transmissionTexture")) {
        m->base_color[3] *= 1 - clearest * share;
        m->alpha_mode = VISTA_ALPHA_BLEND;
    }
}

/* An unlit material's other values are a fallback for readers without that extension. */
static void make_unlit(vista_material_record *m)
{
    m->unlit = true;
    memset(m->emissive, 0, sizeof m->emissive);
    for (int kind = 0; kind < VISTA_MAP_COUNT; kind++)
        m->maps[kind].texture = kind == VISTA_MAP_BASE_COLOR ? m->maps[kind].texture : VISTA_NONE;
}

static void read_surface(vista_gltf *g, const cJSON *json, vista_material_record *m)
{
    const cJSON *pbr = vista_gltf_member(json, "pbrMetallicRoughness");
    const cJSON *glossy = vista_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    if (glossy) {
        read_glossy(g, glossy, m);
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
        material.extras = vista_arena_keep(&g->source->arena, cJSON_PrintUnformatted(extras));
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
    if (m->alpha_mode == VISTA_ALPHA_OPAQUE)
        m->base_color[3] = 1;
    if (vista_gltf_extension(json, "KHR_materials_unlit"))
        make_unlit(m);
    else
        apply_transmission(g, json, m);
    return material;
}

void vista_gltf_read_materials(vista_gltf *g)
{
    vista_source_model *source = g->source;
    for (uint32_t i = 0; vista_gltf_ok(g) && i < g->lists[GLTF_IMAGES].count; i++)
        vista_gltf_need(g, VISTA_PUSH(NULL, source->images, vista_gltf_image(g, i)));
    for (uint32_t i = 0; vista_gltf_ok(g) && i < g->lists[GLTF_MATERIALS].count; i++)
        vista_gltf_need(g, VISTA_PUSH(NULL, source->materials,
                                      read_material(g, g->lists[GLTF_MATERIALS].items[i])));
    vista_gltf_need(g, VISTA_PUSH(NULL, source->materials, vista_default_material()));
}
