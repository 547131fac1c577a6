#include "bake/model/source/palette.h"

#include <stdlib.h>

static vista_texture_use use_of(const vista_material_record *material, int kind)
{
    bool base = kind == VISTA_MAP_BASE_COLOR;
    return (vista_texture_use){
        material->maps[kind].texture, base || kind == VISTA_MAP_EMISSIVE,
        base && material->alpha_mode != VISTA_ALPHA_OPAQUE,
        base && material->alpha_mode == VISTA_ALPHA_MASK ? fminf(material->alpha_cutoff, 1) : 0,
        false};
}

static vista_status add_texture(vista_palette *palette, vista_bytes file, vista_texture_use use,
                                vista_error *error)
{
    if (!VISTA_PUSH(NULL, palette->textures, (vista_baked_texture){0}))
        return VISTA_FAIL_MEMORY(error);
    use.preview_only = palette->previews_only;
    return vista_texture_bake(file, use, &palette->textures.items[palette->textures.count - 1],
                              error);
}

/* Yields VISTA_NONE for an image that is missing or cannot be read. */
static vista_status find_texture(vista_palette *palette, const vista_source_model *source,
                                 vista_texture_use use, uint32_t *index, vista_error *error)
{
    *index = VISTA_NONE;
    if (use.image == VISTA_NONE || !source->images.items[use.image].file.size)
        return VISTA_OK;
    uint32_t at = 0;
    for (; at < palette->textures.count; at++) {
        const vista_texture_use *has = &palette->textures.items[at].use;
        if (has->image == use.image && has->srgb == use.srgb && has->alpha == use.alpha &&
            has->cutoff == use.cutoff)
            break;
    }
    const vista_source_image *image = &source->images.items[use.image];
    vista_error cause;
    vista_status status =
        at < palette->textures.count ? VISTA_OK : add_texture(palette, image->file, use, &cause);
    if (status == VISTA_ERROR_FORMAT)
        vista_source_warn(source, "a texture is left out: image %u (%s): %s", use.image,
                          image->name, cause.message);
    else if (status != VISTA_OK)
        return VISTA_FAIL(error, status, "image %u (%s): %s", use.image, image->name,
                          cause.message);
    if (palette->textures.items[at].size_count || palette->textures.items[at].preview.count)
        *index = at;
    return VISTA_OK;
}

static const vista_baked_texture *base_texture(const vista_palette *palette, uint32_t material)
{
    uint32_t index =
        palette->entries.items[material].material.record.maps[VISTA_MAP_BASE_COLOR].texture;
    return index == VISTA_NONE ? NULL : &palette->textures.items[index];
}

static vista_status bake_entry(vista_palette *palette, const vista_source_model *source,
                               uint32_t index, bool has_colors, vista_error *error)
{
    vista_source_material *material = &palette->entries.items[index].material;
    vista_material_record *record = &material->record;
    material->name = vista_arena_text(&palette->arena, material->name, strlen(material->name));
    material->extras =
        vista_arena_text(&palette->arena, material->extras, strlen(material->extras));
    if (!material->name || !material->extras)
        return VISTA_FAIL_MEMORY(error);
    for (int kind = 0; kind < (palette->previews_only ? 1 : VISTA_MAP_COUNT); kind++)
        VISTA_TRY(find_texture(palette, source, use_of(record, kind), &record->maps[kind].texture,
                               error));
    /* An alpha test that nothing fails only costs time. */
    const vista_baked_texture *base = base_texture(palette, index);
    if (record->alpha_mode == VISTA_ALPHA_MASK && record->base_color[3] == 1 && !has_colors &&
        base && base->solid_share == 1)
        record->alpha_mode = VISTA_ALPHA_OPAQUE;
    return VISTA_OK;
}

vista_status vista_palette_bake(vista_palette *palette, const vista_source_model *source,
                                vista_error *error)
{
    VISTA_EACH (const vista_source_material, material, source->materials)
        if (!VISTA_PUSH(NULL, palette->entries, (vista_palette_entry){*material, false}))
            return VISTA_FAIL_MEMORY(error);
    bool has_colors = false;
    VISTA_EACH (const vista_source_mesh, mesh, source->meshes) {
        has_colors |= mesh->geometry.attributes & VISTA_HAS_COLORS;
        for (size_t at = 0; palette->entries.items && at < mesh->geometry.indices.count; at += 3)
            palette->entries.items[vista_geometry_corner(&mesh->geometry, at)->material].used =
                true;
    }
    for (uint32_t i = 0; palette->entries.items && i < palette->entries.count; i++)
        if (palette->entries.items[i].used)
            VISTA_TRY(bake_entry(palette, source, i, has_colors, error));
    return VISTA_OK;
}

void vista_palette_free(vista_palette *palette)
{
    VISTA_EACH (vista_baked_texture, texture, palette->textures)
        vista_baked_texture_free(texture);
    VISTA_FREE_ARRAY(NULL, palette->textures);
    VISTA_FREE_ARRAY(NULL, palette->entries);
    vista_arena_free(&palette->arena);
}

vista_status vista_palette_append(vista_palette *palette, vista_source_material material,
                                  const vista_bytes images[VISTA_MAP_COUNT], vista_error *error)
{
    for (int kind = 0; kind < VISTA_MAP_COUNT; kind++) {
        if (!images[kind].size)
            continue;
        vista_texture_use use = use_of(&material.record, kind);
        material.record.maps[kind].texture = (uint32_t)palette->textures.count;
        VISTA_TRY(add_texture(palette, images[kind], use, error));
    }
    return VISTA_PUSH(NULL, palette->entries, (vista_palette_entry){material, true})
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

bool vista_palette_is_foliage(const vista_palette *palette, uint32_t material)
{
    const vista_baked_texture *base = base_texture(palette, material);
    return base && base->use.alpha && base->solid_share < 0.85f;
}

bool vista_palette_can_sample(const vista_palette *palette, const vista_geometry *geometry)
{
    VISTA_EACH (const vista_vertex, vertex, geometry->vertices) {
        const vista_baked_texture *base = base_texture(palette, vertex->material);
        if (base && !base->preview.count)
            return false;
    }
    return true;
}

float vista_palette_look(const vista_palette *palette, const vista_vertex *vertex, float uv_area,
                         float color[4])
{
    const vista_material_record *m = &palette->entries.items[vertex->material].material.record;
    const vista_map *map = &m->maps[VISTA_MAP_BASE_COLOR];
    const vista_baked_texture *base = base_texture(palette, vertex->material);
    const float *uv = vertex->uvs[map->uv_set];
    const float plain = base ? 0.25f : 1;
    float texel[4] = {plain, plain, plain, 1};
    if (base && base->preview.count)
        vista_mips_sample(&base->preview, vista_mips_choose(&base->preview, uv_area), map, uv[0],
                          uv[1], texel);
    for (int k = 0; k < 4; k++)
        color[k] = texel[k] * m->base_color[k] * vertex->color[k];
    if (m->alpha_mode == VISTA_ALPHA_MASK)
        return color[3] >= m->alpha_cutoff ? 1 : 0;
    return m->alpha_mode == VISTA_ALPHA_OPAQUE ? 1 : VISTA_CLAMP(color[3], 0, 1);
}

float vista_palette_uv_area(const vista_palette *palette, const vista_geometry *geometry, size_t at)
{
    uint32_t material = vista_geometry_corner(geometry, at)->material;
    return vista_geometry_uv_area(
        geometry, at, &palette->entries.items[material].material.record.maps[VISTA_MAP_BASE_COLOR]);
}

static vista_status store_texture(const vista_baked_texture *texture, vista_writer *writer,
                                  uint32_t *index, vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(writer);
    vista_texture_chain chain = {0};
    for (uint32_t i = 0; i < texture->size_count; i++)
        chain.sizes[i] = texture->sizes[i].ref;
    for (*index = 0; *index < manifest->textures.count; ++*index)
        if (!memcmp(&manifest->textures.items[*index], &chain, sizeof chain))
            return VISTA_OK;
    for (uint32_t i = 0; i < texture->size_count; i++)
        VISTA_TRY(vista_writer_put(writer, &texture->sizes[i], error));
    return VISTA_PUSH(NULL, manifest->textures, chain) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status vista_palette_store(vista_palette *palette, vista_writer *writer, vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(writer);
    if (palette->world_indices)
        return VISTA_OK;
    if (!VISTA_TAKE(&palette->arena, palette->world_indices, palette->entries.count))
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < palette->entries.count; i++) {
        const vista_palette_entry *entry = &palette->entries.items[i];
        if (!entry->used)
            continue;
        vista_material_record record = entry->material.record;
        record.name = vista_manifest_text(manifest, entry->material.name);
        record.extras = vista_manifest_text(manifest, entry->material.extras);
        for (vista_map *map = record.maps; map < record.maps + VISTA_MAP_COUNT; map++)
            if (map->texture != VISTA_NONE)
                VISTA_TRY(store_texture(&palette->textures.items[map->texture], writer,
                                        &map->texture, error));
        palette->world_indices[i] = (uint32_t)manifest->materials.count;
        if (!VISTA_PUSH(NULL, manifest->materials, record) ||
            (entry->material.shading.shading &&
             !vista_manifest_shade(manifest, palette->world_indices[i], entry->material.shading)))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

vista_status vista_palette_pack_mesh(const vista_palette *palette, vista_writer *writer,
                                     const vista_geometry *geometry, vista_quantizing how,
                                     vista_packed *packed, vista_error *error)
{
    how.world_materials = vista_writer_manifest(writer)->materials.items;
    how.material_indices = palette->world_indices;
    return vista_geometry_pack(geometry, &how, packed, error);
}

vista_status vista_palette_put_mesh(const vista_palette *palette, vista_writer *writer,
                                    const vista_geometry *geometry, vista_quantizing how,
                                    vista_blob_ref *ref, vista_error *error)
{
    vista_packed packed;
    VISTA_TRY(vista_palette_pack_mesh(palette, writer, geometry, how, &packed, error));
    vista_status status = vista_writer_put(writer, &packed, error);
    *ref = packed.ref;
    free(packed.frame);
    return status;
}
