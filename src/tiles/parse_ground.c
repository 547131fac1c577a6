/* Parsers for what ground materials, cover and octahedral impostors add to a world. */
#include "src/tiles/tables.h"

static bool palette_is_sound(const vista_manifest *m)
{
    const vista_palette_record *palette = m->palette;
    return m->ground_layer_count >= 1 && m->ground_layer_count <= VISTA_MAX_GROUND_MATERIALS &&
           (uint64_t)palette->first_material + m->ground_layer_count <= m->material_count &&
           palette->albedos < m->texture_count && palette->surfaces < m->texture_count &&
           vista_floats_are_finite(m->ground_uniforms, (size_t)4 * m->ground_layer_count);
}

static bool shading_is_sound(const vista_manifest *m, const vista_shading_record *record)
{
    switch (record->shading) {
    case VISTA_SHADING_GROUND: return m->palette && record->value < m->ground_layer_count;
    case VISTA_SHADING_OCTAHEDRAL: return record->value >= 2;
    default: return record->shading <= VISTA_SHADING_OCTAHEDRAL;
    }
}

static bool cover_is_sound(const vista_manifest *m, const vista_cover_record *rule)
{
    return rule->model < m->model_count && rule->range >= 1 && rule->range <= 1e4F &&
           rule->density > 0 &&
           rule->density * rule->range * rule->range <= (float)VISTA_MAX_TUFTS_IN_RANGE &&
           rule->scale[0] > 0 && rule->scale[0] <= rule->scale[1] && rule->scale[1] <= 1e3F &&
           rule->keep_clear >= 0 && rule->keep_clear <= 1e4F &&
           (rule->clump_size == 0 || rule->clump_size >= 0.01F) && isfinite(rule->clump_threshold);
}

static vista_status check(const vista_manifest *m, vista_error *error)
{
    if (m->palette && !palette_is_sound(m))
        return VISTA_DAMAGED(error, "manifest: its ground materials");
    for (uint32_t i = 0; m->shadings && i < m->material_count; i++)
        if (!shading_is_sound(m, &m->shadings[i]))
            return VISTA_DAMAGED(error, "manifest: the shading of material %u", (unsigned)i);
    for (uint32_t i = 0; i < m->cover_count; i++)
        if (i >= VISTA_MAX_COVER_RULES || !cover_is_sound(m, &m->cover[i]))
            return VISTA_DAMAGED(error, "manifest: cover %u", (unsigned)i);
    for (uint32_t i = 0; m->octahedral && i < m->model_count; i++)
        if (m->octahedral[i].size &&
            !(m->octahedral[i].kind == VISTA_BLOB_MESH && vista_ref_is_sound(&m->octahedral[i])))
            return VISTA_DAMAGED(error, "manifest: the impostor of model %u", (unsigned)i);
    return VISTA_OK;
}

vista_status vista_parse_ground_tables(vista_tables *t, vista_manifest *m, vista_error *error)
{
    m->shadings =
        vista_table_of(t, VISTA_TAG_SHADINGS, sizeof *m->shadings, m->material_count, false);
    m->palette = vista_table_of(t, VISTA_TAG_PALETTE, sizeof *m->palette, 1, false);
    m->ground_uniforms =
        vista_table(t, VISTA_TAG_UNIFORMS, sizeof(float[4]), &m->ground_layer_count);
    m->cover = vista_table(t, VISTA_TAG_COVER, sizeof *m->cover, &m->cover_count);
    m->octahedral =
        vista_table_of(t, VISTA_TAG_OCTAHEDRAL, sizeof *m->octahedral, m->model_count, false);
    return t->damaged ? VISTA_DAMAGED(error, "manifest: a table has the wrong length")
                      : check(m, error);
}

vista_status vista_parse_weights(vista_bytes blob, vista_weights_blob *weights, vista_error *error)
{
    vista_tables tables = vista_tables_open(blob);
    uint32_t mask_bytes;
    VISTA_TRY(vista_parse_texture(blob, &weights->texture, error));
    const size_t side = weights->texture.width;
    weights->clearings = vista_table(&tables, VISTA_TAG_CLEARINGS, sizeof *weights->clearings,
                                     &weights->clearing_count);
    weights->masks = vista_table(&tables, VISTA_TAG_MASKS, 1, &mask_bytes);
    if (tables.damaged || weights->texture.format != VISTA_TEXTURE_RGBA8 || side < 2 ||
        side != weights->texture.height || mask_bytes % (side * side))
        return VISTA_DAMAGED(error, "weights: a table has the wrong length");
    weights->mask_count = (uint32_t)(mask_bytes / (side * side));
    return VISTA_OK;
}
