#include "bake/model/import/phong.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

#include "bake/model/source/palette.h"

vista_phong vista_phong_plain(const char *name, float grey)
{
    vista_phong phong = {name, .record = vista_default_material().record};
    phong.record.metallic = 0;
    for (int k = 0; k < 3; k++)
        phong.record.base_color[k] = grey;
    for (int slot = 0; slot < VISTA_PHONG_SLOTS; slot++)
        phong.maps[slot].map = phong.record.maps[0];
    return phong;
}

void vista_phong_transform(vista_map *map, const double scale[2], const double offset[2])
{
    const double transform[6] = {scale[0], 0, offset[0], 0, scale[1], 1 - scale[1] - offset[1]};
    for (int i = 0; i < 6; i++)
        map->transform[i] = (float)fmin(fmax(transform[i], -1e9), 1e9);
}

static uint32_t image_named(const vista_source_model *source, const char *name)
{
    for (uint32_t i = 0; i < source->images.count; i++)
        if (!strcmp(source->images.items[i].name, name))
            return i;
    return VISTA_NONE;
}

static vista_status add_image(vista_source_model *source, const char *name,
                              vista_source_image image, uint32_t *index, vista_error *error)
{
    *index = (uint32_t)source->images.count;
    image.name = vista_arena_text(&source->arena, name, strlen(name));
    return image.name && VISTA_PUSH(NULL, source->images, image) ? VISTA_OK
                                                                 : VISTA_FAIL_MEMORY(error);
}

static vista_status find_image(vista_source_model *source, const vista_phong *phong,
                               const vista_phong_map *from, uint32_t *index, vista_error *error)
{
    *index = VISTA_NONE;
    if (!from->file || !*from->file)
        return VISTA_OK;
    vista_source_image image = {.file = from->embedded};
    /* Two libraries may each have a "wall.png" beside them. */
    const char *name =
        phong->library ? vista_source_locate(source, phong->library, from->file) : from->file;
    if (!name)
        return VISTA_FAIL_MEMORY(error);
    if ((*index = image_named(source, name)) != VISTA_NONE)
        return VISTA_OK;
    if (!image.file.size)
        VISTA_TRY(vista_source_load_image(source, phong->library, from->file, &image, error));
    else if (!(image.file.data = (uint8_t *)vista_arena_text(
                   &source->arena, (const char *)image.file.data, image.file.size)))
        return VISTA_FAIL_MEMORY(error);
    return add_image(source, name, image, index, error);
}

/* No pixels if there is no such image, or it cannot be read. */
static vista_image pixels_of(const vista_source_model *source, uint32_t index)
{
    vista_image image;
    bool read = index != VISTA_NONE && source->images.items[index].file.size &&
                vista_texture_decode(source->images.items[index].file, &image, NULL) == VISTA_OK;
    return read ? image : (vista_image){0};
}

/* Whether most of it is half seen through, as glass is. A cut-out is cheaper, and needs no sorting.
 */
static bool is_veil(const vista_image *image)
{
    float seen = vista_alpha_coverage(*image, 11), solid = vista_alpha_coverage(*image, 230);
    return seen - solid > 2 / 3.f;
}

static vista_alpha_mode alpha_mode_of(vista_source_model *source, uint32_t index)
{
    vista_source_image *image = &source->images.items[index];
    int width, height, channels = 4;
    if (image->alpha_mode != VISTA_ALPHA_OPAQUE)
        return image->alpha_mode;
    stbi_info_from_memory(image->file.data, (int)image->file.size, &width, &height, &channels);
    vista_image pixels = channels % 2 ? (vista_image){0} : pixels_of(source, index);
    /* The mask is dropped if the texture turns out opaque. */
    image->alpha_mode = pixels.pixels && is_veil(&pixels) ? VISTA_ALPHA_BLEND : VISTA_ALPHA_MASK;
    free(pixels.pixels);
    return image->alpha_mode;
}

static const uint8_t *texel(const vista_image *image, const vista_image *grid, size_t x, size_t y)
{
    size_t column = x * image->width / grid->width, row = y * image->height / grid->height;
    return image->pixels + (row * image->width + column) * 4;
}

/* Opacity is the image's alpha if it has any, and otherwise its brightness. */
static bool join_opacity(const vista_image *color, const vista_image *opacity, vista_bytes *file)
{
    bool has_alpha = vista_alpha_coverage(*opacity, 255) < 1;
    vista_image both;
    if (!vista_image_create(&both, VISTA_MAX(color->width, opacity->width),
                            VISTA_MAX(color->height, opacity->height)))
        return false;
    uint8_t *out = both.pixels;
    for (size_t y = 0; y < both.height; y++)
        for (size_t x = 0; x < both.width; x++, out += 4) {
            const uint8_t *o = texel(opacity, &both, x, y);
            memcpy(out, color->pixels ? texel(color, &both, x, y) : (uint8_t[]){255, 255, 255}, 3);
            out[3] = has_alpha ? o[3] : (uint8_t)((o[0] + o[1] + o[2]) / 3);
        }
    bool room = vista_image_encode(&both, 0, (uint8_t **)&file->data, &file->size);
    free(both.pixels);
    return room;
}

/* Makes the base colour's image one that has the opacity map as its alpha. */
static vista_status apply_opacity(vista_source_model *source, const vista_map *opacity,
                                  vista_map *base, vista_error *error)
{
    char name[1024];
    snprintf(name, sizeof name, "%u, cut out by image %u", base->texture, opacity->texture);
    uint32_t index = image_named(source, name);
    if (index == VISTA_NONE) {
        vista_image cut = pixels_of(source, opacity->texture);
        const vista_source_image *own = &source->images.items[opacity->texture];
        if (!cut.pixels && own->file.size)
            vista_source_warn(source, "an opacity map is left out: %s cannot be read", own->name);
        if (!cut.pixels)
            return VISTA_OK;
        vista_image color = pixels_of(source, base->texture);
        vista_source_image joined = {0};
        bool room = join_opacity(&color, &cut, &joined.file) &&
                    vista_arena_keep(&source->arena, (void *)joined.file.data);
        free(color.pixels);
        free(cut.pixels);
        VISTA_TRY(room ? add_image(source, name, joined, &index, error) : VISTA_FAIL_MEMORY(error));
    }
    if (base->texture == VISTA_NONE)
        *base = *opacity;
    base->texture = index;
    return VISTA_OK;
}

/* Normals in tangent space are mostly (0, 0, 1), which is light blue. Heights are grey. */
static bool holds_normals(const vista_source_model *source, uint32_t index)
{
    vista_image image = pixels_of(source, index);
    double sums[3] = {0}, count = (double)image.width * image.height;
    for (size_t i = 0; image.pixels && i < (size_t)count; i++)
        for (size_t k = 0; k < 3; k++)
            sums[k] += image.pixels[i * 4 + k];
    free(image.pixels);
    return sums[2] > fmax(sums[0], sums[1]) + 40 * count;
}

static vista_status add_maps(vista_source_model *source, const vista_phong *phong,
                             vista_material_record *m, vista_error *error)
{
    vista_map maps[VISTA_PHONG_SLOTS], *base = &m->maps[VISTA_MAP_BASE_COLOR];
    for (int slot = 0; slot < VISTA_PHONG_SLOTS; slot++) {
        maps[slot] = phong->maps[slot].map;
        VISTA_TRY(find_image(source, phong, &phong->maps[slot], &maps[slot].texture, error));
    }
    *base = maps[VISTA_PHONG_DIFFUSE];
    m->maps[VISTA_MAP_EMISSIVE] = maps[VISTA_PHONG_EMISSIVE];
    m->maps[VISTA_MAP_NORMAL] = maps[VISTA_PHONG_NORMAL];
    if (maps[VISTA_PHONG_NORMAL].texture == VISTA_NONE &&
        holds_normals(source, maps[VISTA_PHONG_BUMP].texture))
        m->maps[VISTA_MAP_NORMAL] = maps[VISTA_PHONG_BUMP];
    if (base->texture != VISTA_NONE && !phong->tints)
        m->base_color[0] = m->base_color[1] = m->base_color[2] = 1;
    /* If the emissive map is missing, emission is dropped, or the whole surface would glow. */
    uint32_t glow = maps[VISTA_PHONG_EMISSIVE].texture;
    if (glow != VISTA_NONE && !source->images.items[glow].file.size)
        memset(m->emissive, 0, sizeof m->emissive);
    const vista_map *opacity = &maps[VISTA_PHONG_OPACITY];
    return opacity->texture == VISTA_NONE || opacity->texture == base->texture
               ? VISTA_OK
               : apply_opacity(source, opacity, base, error);
}

static void clamp_all(float *values, int count, float most)
{
    for (int i = 0; i < count; i++)
        values[i] = fminf(fmaxf(values[i], 0), most);
}

vista_status vista_phong_add(vista_source_model *source, const vista_phong *phong,
                             vista_error *error)
{
    vista_source_material made = {vista_import_name(source, phong->name), "", phong->record};
    vista_material_record *m = &made.record;
    clamp_all(m->base_color, 4, 1);
    clamp_all(m->emissive, 3, 1e6f);
    clamp_all(&m->metallic, 1, 1);
    clamp_all(&m->roughness, 1, 1);
    VISTA_TRY(add_maps(source, phong, m, error));
    uint32_t base = m->maps[VISTA_MAP_BASE_COLOR].texture;
    m->alpha_mode = m->base_color[3] < 1 ? VISTA_ALPHA_BLEND
                    : base != VISTA_NONE ? alpha_mode_of(source, base)
                                         : VISTA_ALPHA_OPAQUE;
    return made.name && VISTA_PUSH(NULL, source->materials, made) ? VISTA_OK
                                                                  : VISTA_FAIL_MEMORY(error);
}
