/* Meshes, textures and models. */
#include "tests/synth/parts.h"

vista_status synth_put(synth *s, vista_packed *packed, vista_blob_ref *ref)
{
    vista_status status = vista_writer_put(s->writer, packed, s->error);
    *ref = packed->ref;
    free(packed->frame);
    return status;
}

static uint16_t *add_quad(uint16_t *out, int a, int b, int c, int d)
{
    const int corners[] = {a, b, c, a, c, d};
    for (int i = 0; i < 6; i++)
        *out++ = (uint16_t)corners[i];
    return out;
}

static void fill_patch(const synth_patch *patch, uint16_t *positions, uint16_t *indices)
{
    const int n = patch->cells, row = n + 1;
    for (int i = 0; i < row * row; i++) {
        const double height = patch->heights ? patch->heights[i]
                              : i % 2        ? patch->bottom
                                             : patch->top;
        uint16_t *vertex = positions + (size_t)4 * i;
        vertex[0] = (uint16_t)(i % row);
        vertex[1] =
            (uint16_t)lround((height - patch->bottom) / (patch->top - patch->bottom) * UINT16_MAX);
        vertex[2] = (uint16_t)(i / row);
        if (i % row < n && i / row < n)
            indices = add_quad(indices, i, i + row, i + row + 1, i + 1);
    }
    /* A token skirt, from the first edge down to a last vertex at the origin. */
    add_quad(indices, 0, 1, row * row, row * row);
}

vista_status synth_put_patch(synth *s, const synth_patch *patch, vista_blob_ref *ref)
{
    const uint32_t n = (uint32_t)patch->cells, surface = 6 * n * n;
    const float step = (float)(patch->side / n),
                corner = patch->heights ? 0 : (float)(-patch->side / 2);
    const vista_part part = {0, surface + (patch->heights ? 6 : 0), patch->material,
                             (float)patch->side};
    vista_mesh mesh = {(n + 1) * (n + 1) + 1,
                       .offset = {corner, (float)patch->bottom, corner},
                       .scale = {step, (float)((patch->top - patch->bottom) / UINT16_MAX), step},
                       .index_count = part.index_count,
                       .index_size = 2,
                       .surface_index_count = surface,
                       .part_count = 1,
                       .parts = &part};
    uint16_t *block = calloc(4 * mesh.vertex_count + surface + 6, sizeof *block);
    if (!block)
        return VISTA_FAIL_MEMORY(s->error);
    uint16_t *indices = block + (size_t)4 * mesh.vertex_count;
    fill_patch(patch, block, indices);
    mesh.positions = block;
    mesh.indices = indices;
    vista_packed packed;
    vista_status status =
        vista_pack_mesh(&mesh, patch->features, patch->feature_count, &packed, s->error);
    free(block);
    return status == VISTA_OK ? synth_put(s, &packed, ref) : status;
}

vista_status synth_put_texture(synth *s, uint32_t width, uint64_t seed, vista_blob_ref *ref)
{
    const size_t size = (size_t)width * width + sizeof seed;
    uint8_t *bytes = calloc(size, 1);
    if (!bytes)
        return VISTA_FAIL_MEMORY(s->error);
    memcpy(bytes, &seed, sizeof seed);
    vista_packed packed;
    vista_status status = vista_pack_texture(
        &(vista_texture){width, width, VISTA_TEXTURE_KTX2, true, bytes, size}, &packed, s->error);
    free(bytes);
    return status == VISTA_OK ? synth_put(s, &packed, ref) : status;
}

static const struct {
    const char *name, *category;
    float radius;
    int levels, cells;
    bool impostor;
} models[SYNTH_MODELS] = {{"tree", "vegetation", 5, 4, 16, true},
                          {"house", "structures", 8, 3, 8, false},
                          {"rock", "props", 2, 4, 8, false},
                          {"plane", "vehicles", 20, 3, 128, false}};

float synth_model_radius(int model)
{
    return models[model].radius;
}

static vista_status add_material(synth *s, uint32_t index)
{
    vista_manifest_draft *manifest = vista_writer_manifest(s->writer);
    vista_material_record material = {.base_color = {1, 1, 1, 1}};
    vista_texture_chain chain = {0};
    for (int map = 0; map < VISTA_MAP_COUNT; map++)
        material.maps[map].texture =
            s->spec.textured && map == VISTA_MAP_BASE_COLOR ? index : VISTA_NONE;
    for (int size = 0; s->spec.textured && size < 3; size++)
        VISTA_TRY(synth_put_texture(s, 256 >> 2 * size, index, &chain.sizes[size]));
    return VISTA_PUSH(NULL, manifest->materials, material) &&
                   (!s->spec.textured || VISTA_PUSH(NULL, manifest->textures, chain))
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(s->error);
}

/* A cube that stands on its origin and whose corners touch its sphere. */
static vista_status add_model(synth *s, uint32_t index)
{
    vista_manifest_draft *manifest = vista_writer_manifest(s->writer);
    const float radius = models[index].radius, half = radius / sqrtf(3);
    vista_model_record model = {.min = {-half, 0, -half},
                                .max = {half, 2 * half, half},
                                .center = {0, half, 0},
                                .radius = radius,
                                .name = vista_manifest_text(manifest, models[index].name),
                                .category = vista_manifest_text(manifest, models[index].category),
                                .level_count = (uint32_t)models[index].levels,
                                .casts_shadows = 1};
    synth_patch patch = {.side = 2.0 * half, .top = 2.0 * half, .material = index};
    for (int level = 0; level < models[index].levels; level++) {
        patch.cells = models[index].cells >> level;
        model.errors[level] = radius * 0.01f * (float)(level * level);
        VISTA_TRY(synth_put_patch(s, &patch, &model.meshes[level]));
    }
    patch.cells = 1;
    if (models[index].impostor)
        VISTA_TRY(synth_put_patch(s, &patch, &model.meshes[VISTA_IMPOSTOR]));
    return VISTA_PUSH(NULL, manifest->models, model) && VISTA_PUSH(NULL, manifest->sets, model.name)
               ? add_material(s, index)
               : VISTA_FAIL_MEMORY(s->error);
}

vista_status synth_add_models(synth *s)
{
    for (uint32_t i = 0; i < SYNTH_MODELS; i++)
        VISTA_TRY(add_model(s, i));
    return VISTA_OK;
}
