/* The ground materials of a world. Their textures become two strips with a square for each, so that
 * a renderer draws any mix of them in one pass. */
#include <stdlib.h>

#include "bake/base/color.h"
#include "bake/base/parallel.h"
#include "bake/description/land_cover.h"
#include "bake/model/source/palette.h"
#include "bake/paint/paint.h"
#include "store/platform/platform.h"

enum { ALBEDO, NORMAL, ROUGHNESS, MAPS };
enum { SMALLEST_SIDE = 16, LARGEST_SIDE = 1024, LONGEST_STRIP = 16384, MAX_FILE_BYTES = 256 << 20 };

static const vista_jpeg_steps albedo_steps = {10, 10}, surface_steps = {26};

/* The shader also repeats each texture this many times more slowly, and that too must fit the
 * ground's period. */
enum { SLOWEST_REPEAT = 64 };

typedef struct layer {
    vista_mips maps[MAPS]; /* each owns its first size; none has a size if there is no file */
    vista_ground_uniform uniform;
    float roughness; /* the mean */
} layer;

typedef struct baking {
    const vista_stage *stage;
    vista_material_specs specs;
    layer layers[VISTA_MAX_GROUND_MATERIALS];
    vista_image albedos, surfaces;
} baking;

static vista_status read_map(const char *path, bool srgb, vista_mips *mips, vista_error *error)
{
    uint8_t *file;
    size_t size;
    vista_image image;
    VISTA_TRY(vista_file_read(path, MAX_FILE_BYTES, &file, &size, error));
    const vista_status status = vista_texture_decode((vista_bytes){file, size}, &image, error);
    vista_release(NULL, file);
    VISTA_TRY_IN(status, error, "%s", path);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        image.pixels[4 * i + 3] = UINT8_MAX; /* it may hold heights */
    return vista_mips_build(mips, image, srgb, 0) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status read_layer(void *user, size_t index, unsigned worker, vista_error *error)
{
    baking *b = user;
    const vista_material_spec *spec = &b->specs.items[index];
    const char *paths[MAPS] = {spec->albedo, spec->normal, spec->roughness.text};
    (void)worker;
    for (int map = 0; map < MAPS; map++)
        if (paths[map])
            VISTA_TRY_IN(read_map(paths[map], map == ALBEDO, &b->layers[index].maps[map], error),
                         error, "%s: terrain.materials[%zu]", b->stage->description->path, index);
    return VISTA_OK;
}

static uint32_t choose_side(const baking *b)
{
    uint32_t finest = 0, side = SMALLEST_SIDE;
    for (size_t i = 0; i < b->specs.count * MAPS; i++)
        finest = VISTA_MAX(finest, b->layers[i / MAPS].maps[i % MAPS].sizes->width);
    while (side < finest && side < LARGEST_SIDE && b->specs.count * 2 * side <= LONGEST_STRIP)
        side *= 2;
    return side;
}

/* It leaves `value` as it is if there is no such map. */
static void sample(const vista_mips *mips, uint32_t side, uint32_t texel, float value[4])
{
    static const vista_map repeating = {.transform = {1, 0, 0, 0, 1, 0}};
    const uint32_t row = texel / side;
    const float width = 1 / (float)side;
    if (mips->count)
        vista_mips_sample(mips, vista_mips_choose(mips, width * width), &repeating,
                          ((float)(texel % side) + 0.5F) * width, ((float)row + 0.5F) * width,
                          value);
}

/* A colour beside an albedo says what its mean is to be. */
static void find_tint(const vista_material_spec *spec, const vista_mips *albedo, float tint[3])
{
    float mean[4] = {1, 1, 1, 1};
    uint32_t color;
    sample(albedo, 1, 0, mean);
    const bool is_tinted = spec->color && vista_color_parse(spec->color, &color);
    for (int k = 0; k < 3; k++)
        tint[k] = is_tinted
                      ? vista_srgb_decode((uint8_t)(color >> (16 - 8 * k))) / fmaxf(mean[k], 1e-3F)
                      : 1;
}

static float repeats_per_metre(double metres)
{
    const double unit = (double)SLOWEST_REPEAT / VISTA_GROUND_PERIOD;
    return (float)(fmax(round(1 / metres / unit), 1) * unit);
}

static vista_status fill_layer(void *user, size_t index, unsigned worker, vista_error *error)
{
    baking *b = user;
    const vista_material_spec *spec = &b->specs.items[index];
    layer *own = &b->layers[index];
    const uint32_t side = b->albedos.width, count = side * side;
    double sums[4] = {0};
    float tint[3];
    (void)worker, (void)error;
    find_tint(spec, &own->maps[ALBEDO], tint);
    for (uint32_t i = 0; i < count; i++) {
        float albedo[4] = {1, 1, 1}, normal[4] = {0.5F, 0.5F},
              rough[4] = {(float)spec->roughness.number};
        uint8_t *color = b->albedos.pixels + 4 * (index * count + i),
                *surface = b->surfaces.pixels + 4 * (index * count + i);
        sample(&own->maps[ALBEDO], side, i, albedo);
        sample(&own->maps[NORMAL], side, i, normal);
        sample(&own->maps[ROUGHNESS], side, i, rough);
        for (int k = 0; k < 3; k++) {
            color[k] = vista_srgb_encode(albedo[k] * tint[k]);
            surface[k] = vista_unit_byte(k < 2 ? normal[k] : rough[0]);
            sums[k] += vista_srgb_decode(color[k]);
        }
        color[3] = surface[3] = UINT8_MAX;
        sums[3] += rough[0];
    }
    vista_vec3_narrow(own->uniform.mean, vista_times(vista_vec3_load(sums), 1.0 / count));
    own->uniform.repeats_per_metre = repeats_per_metre(spec->metres);
    own->roughness = (float)(sums[3] / count);
    return VISTA_OK;
}

static vista_status put_size(vista_writer *writer, const vista_image *image, bool srgb,
                             vista_blob_ref *ref, vista_error *error)
{
    uint8_t *file;
    size_t size;
    vista_packed packed = {0};
    if (!vista_image_encode_evenly(image, srgb ? albedo_steps : surface_steps, &file, &size))
        return VISTA_FAIL_MEMORY(error);
    vista_status status = vista_pack_texture(
        &(vista_texture){image->width, image->height, VISTA_TEXTURE_RGBA8, srgb, file, size},
        &packed, error);
    if (status == VISTA_OK)
        status = vista_writer_put(writer, &packed, error);
    *ref = packed.ref;
    free(file);
    free(packed.frame);
    return status;
}

/* The smaller sizes serve while the largest loads, and under a tight cap. */
static vista_status put_strip(vista_writer *writer, vista_image strip, bool srgb, uint32_t *index,
                              vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(writer);
    vista_texture_chain chain = {0};
    vista_mips mips;
    vista_status status =
        vista_mips_build(&mips, strip, srgb, 0) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    for (uint32_t mip = 0; status == VISTA_OK && strip.width >> mip >= SMALLEST_SIDE; mip += 2)
        status = put_size(writer, &mips.sizes[mip], srgb, &chain.sizes[mip / 2], error);
    vista_mips_free(&mips);
    VISTA_TRY(status);
    *index = (uint32_t)manifest->textures.count;
    return VISTA_PUSH(NULL, manifest->textures, chain) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

/* To a renderer that knows no better, it is a plain material of the mean colour. */
static bool list_material(const baking *b, vista_manifest_draft *manifest, uint32_t index)
{
    const layer *own = &b->layers[index];
    const vista_material_spec *spec = &b->specs.items[index];
    vista_material_record record = vista_default_material().record;
    record.name = vista_manifest_text(manifest, spec->where.name);
    record.metallic = 0;
    record.roughness = own->roughness;
    memcpy(record.base_color, own->uniform.mean, sizeof own->uniform.mean);
    return VISTA_PUSH(NULL, manifest->materials, record) &&
           VISTA_PUSH(NULL, manifest->ground_uniforms, own->uniform) &&
           vista_manifest_shade(
               manifest, (uint32_t)manifest->materials.count - 1,
               (vista_shading_record){VISTA_SHADING_GROUND, (uint16_t)index, spec->is_road});
}

static vista_status bake(baking *b, vista_error *error)
{
    vista_writer *writer = b->stage->writer;
    vista_manifest_draft *manifest = vista_writer_manifest(writer);
    const uint32_t count = (uint32_t)b->specs.count, threads = b->stage->options->threads;
    vista_palette_record palette = {(uint32_t)manifest->materials.count};
    VISTA_TRY(vista_jobs_run(&(vista_jobs){count, threads, b, read_layer}, error));
    const uint32_t side = choose_side(b);
    if (!vista_image_create(&b->albedos, side, side * count) ||
        !vista_image_create(&b->surfaces, side, side * count))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_jobs_run(&(vista_jobs){count, threads, b, fill_layer}, error));
    VISTA_TRY(put_strip(writer, b->albedos, true, &palette.albedos, error));
    VISTA_TRY(put_strip(writer, b->surfaces, false, &palette.surfaces, error));
    bool room = VISTA_PUSH(NULL, manifest->palette, palette) &&
                vista_land_cover_shade(b->stage->description, manifest);
    for (uint32_t i = 0; i < count; i++)
        room = room && list_material(b, manifest, i);
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status vista_bake_ground_palette(const vista_stage *stage, vista_error *error)
{
    baking b = {stage, stage->description->terrain.materials};
    const vista_status status = b.specs.count ? bake(&b, error) : VISTA_OK;
    for (size_t i = 0; i < b.specs.count * MAPS; i++) {
        vista_mips *map = &b.layers[i / MAPS].maps[i % MAPS];
        free(map->sizes->pixels);
        vista_mips_free(map);
    }
    free(b.albedos.pixels);
    free(b.surfaces.pixels);
    return status;
}
