#include "bake/model/import/assimp_material.h"

#include <assimp/material.h>
#include <stdlib.h>

#include "bake/model/import/phong.h"

static const char *file_name(const char *path)
{
    for (const char *c = path; *c; c++)
        path = *c == '/' || *c == '\\' ? c + 1 : path;
    return path;
}

static vista_bytes embedded_file(const struct aiScene *scene, const char *path)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (*path == '*' ? strtoul(path + 1, NULL, 10) == i
                         : !strcmp(file_name(texture->mFilename.data), file_name(path)))
            return (vista_bytes){(uint8_t *)texture->pcData,
                                 texture->mHeight ? 0 : texture->mWidth};
    }
    return (vista_bytes){0};
}

static int integer_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index)
{
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static uint16_t wrap_of(int mode)
{
    return mode == aiTextureMapMode_Clamp    ? VISTA_CLAMP_TO_EDGE
           : mode == aiTextureMapMode_Mirror ? VISTA_MIRRORED_REPEAT
                                             : 0;
}

/* Fills a map that is still empty, whose name lies in `path`. */
static void read_map(const struct aiScene *scene, const struct aiMaterial *material,
                     enum aiTextureType type, struct aiString *path, vista_phong_map *out)
{
    struct aiUVTransform t;
    unsigned floats = sizeof t / sizeof(float);
    if (out->file || aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), path) ||
        !path->length)
        return;
    out->file = path->data;
    out->embedded = embedded_file(scene, path->data);
    out->map.uv_set = integer_of(material, AI_MATKEY_UVWSRC(type, 0)) == 1;
    out->map.wrap_u = wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0)));
    out->map.wrap_v = wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0)));
    /* FlipUVs has negated the offset in v. */
    if (!aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&t, &floats))
        vista_phong_transform(&out->map, (double[]){t.mScaling.x, t.mScaling.y},
                              (double[]){t.mTranslation.x, -t.mTranslation.y});
}

static void read_factors(const struct aiMaterial *material, vista_phong *phong)
{
    vista_material_record *m = &phong->record;
    struct aiColor4D color;
    float opacity = 1;
    if (!aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color))
        memcpy(m->base_color, &color, 3 * sizeof(float));
    if (!aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &color))
        memcpy(m->emissive, &color, sizeof m->emissive);
    if (phong->maps[VISTA_PHONG_EMISSIVE].file)
        m->emissive[0] = m->emissive[1] = m->emissive[2] = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    m->base_color[3] = opacity > 0 ? opacity : 1; /* exporters differ on which way it counts */
    m->double_sided = integer_of(material, AI_MATKEY_TWOSIDED) != 0;
}

/* COLLADA's "constant" shading, which scans use, has its one colour as its emission. */
static void make_unlit(vista_phong *phong)
{
    vista_phong_map *maps = phong->maps;
    if (!maps[VISTA_PHONG_DIFFUSE].file)
        maps[VISTA_PHONG_DIFFUSE] = maps[VISTA_PHONG_EMISSIVE];
    maps[VISTA_PHONG_EMISSIVE].file = NULL;
    float *glow = phong->record.emissive;
    if (glow[0] + glow[1] + glow[2] > 0)
        memcpy(phong->record.base_color, glow, 3 * sizeof *glow);
    memset(glow, 0, 3 * sizeof *glow);
    phong->record.unlit = true;
}

vista_status vista_assimp_add_material(vista_source_model *source, const struct aiScene *scene,
                                       const struct aiMaterial *material, vista_error *error)
{
    static const struct {
        enum aiTextureType type;
        vista_phong_slot slot;
    } kinds[] = {{aiTextureType_DIFFUSE, VISTA_PHONG_DIFFUSE},
                 {aiTextureType_BASE_COLOR, VISTA_PHONG_DIFFUSE},
                 {aiTextureType_OPACITY, VISTA_PHONG_OPACITY},
                 {aiTextureType_EMISSIVE, VISTA_PHONG_EMISSIVE},
                 {aiTextureType_EMISSION_COLOR, VISTA_PHONG_EMISSIVE},
                 {aiTextureType_NORMALS, VISTA_PHONG_NORMAL},
                 {aiTextureType_NORMAL_CAMERA, VISTA_PHONG_NORMAL},
                 {aiTextureType_HEIGHT, VISTA_PHONG_BUMP}};
    struct aiString name, paths[VISTA_PHONG_SLOTS];
    bool named = !aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    vista_phong phong = vista_phong_plain(named ? name.data : "", 1);
    for (size_t i = 0; i < VISTA_COUNT_OF(kinds); i++)
        read_map(scene, material, kinds[i].type, &paths[kinds[i].slot], &phong.maps[kinds[i].slot]);
    read_factors(material, &phong);
    if (integer_of(material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading)
        make_unlit(&phong);
    return vista_phong_add(source, &phong, error);
}
