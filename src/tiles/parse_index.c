/* Parsers for the blobs that name other blobs: the manifest and the pages of the tile trees. */
#include "src/base/lean.h"
#include "src/tiles/tables.h"

static bool tile_numbers_are_sound(const vista_tile_record *tile)
{
    bool sound = tile->error >= 0 && isfinite(tile->error) && tile->max_radius >= 0 &&
                 isfinite(tile->max_radius) && tile->level >= -VISTA_MAX_TILE_LEVEL &&
                 tile->level <= VISTA_MAX_TILE_LEVEL;
    for (int axis = 0; axis < 3; axis++)
        sound = sound && fabs(tile->origin[axis]) < 1e15 && isfinite(tile->min[axis]) &&
                isfinite(tile->max[axis]) && tile->min[axis] <= tile->max[axis];
    return sound;
}

static bool tile_blobs_are_sound(vista_page *page, const vista_tile_record *tile)
{
    if (tile->blob_count > VISTA_MAX_TILE_BLOBS ||
        (uint64_t)tile->first_blob + tile->blob_count > page->ref_count)
        return false;
    for (uint32_t i = 0; i < tile->blob_count; i++) {
        const vista_blob_ref *ref = &page->refs[tile->first_blob + i];
        bool texture = ref->kind == VISTA_BLOB_TEXTURE;
        bool in_place = ref->kind == VISTA_BLOB_PAGE
                            ? i + 1 == tile->blob_count && !tile->child_count
                            : ref->kind < VISTA_BLOB_MANIFEST && texture == (i > 0);
        if (!in_place || !vista_ref_is_sound(ref))
            return false;
        if (texture)
            vista_need_index(&page->needs.rasters, ref->extra);
    }
    return true;
}

vista_status vista_parse_page(vista_bytes blob, vista_page *page, vista_error *error)
{
    vista_tables tables = vista_tables_open(blob);
    *page = (vista_page){0};
    const uint32_t *top_count = vista_table_of(&tables, VISTA_TAG_PAGE, 4, 1, true);
    page->tiles = vista_table(&tables, VISTA_TAG_TILES, sizeof *page->tiles, &page->tile_count);
    page->refs = vista_table(&tables, VISTA_TAG_REFS, sizeof *page->refs, &page->ref_count);
    if (tables.damaged || *top_count > page->tile_count)
        return VISTA_DAMAGED(error, "tile page: a table is missing or has the wrong length");
    page->top_count = *top_count;

    /* In breadth-first order each tile has one parent, before it: no cycles and no sharing. */
    uint64_t next_child = page->top_count;
    for (uint32_t i = 0; i < page->tile_count; i++) {
        const vista_tile_record *tile = &page->tiles[i];
        bool linked = i < next_child && (!tile->child_count || tile->first_child == next_child);
        next_child += tile->child_count;
        if (!linked || next_child > page->tile_count || !tile_numbers_are_sound(tile) ||
            !tile_blobs_are_sound(page, tile))
            return VISTA_DAMAGED(error, "tile page: tile %d/%d/%d has a bad box, link or blob",
                                 (int)tile->level, (int)tile->x, (int)tile->z);
    }
    return VISTA_OK;
}

static bool is_ref_to(const vista_blob_ref *ref, vista_blob_kind kind)
{
    return ref->kind == (uint32_t)kind && vista_ref_is_sound(ref);
}

static bool model_is_sound(const vista_manifest *manifest, const vista_model_record *model)
{
    const vista_blob_ref *impostor = &model->meshes[VISTA_IMPOSTOR];
    bool sound = model->level_count >= 1 && model->level_count <= VISTA_MAX_LEVELS &&
                 model->name < manifest->strings_size && model->category < manifest->strings_size &&
                 model->tags < manifest->strings_size && model->radius >= 0 &&
                 isfinite(model->radius) && vista_floats_are_finite(model->center, 3) &&
                 (!impostor->size || is_ref_to(impostor, VISTA_BLOB_MESH));
    for (uint32_t i = 0; sound && i < model->level_count; i++)
        sound = is_ref_to(&model->meshes[i], VISTA_BLOB_MESH) && isfinite(model->errors[i]) &&
                model->errors[i] >= (i ? model->errors[i - 1] : 0);
    return sound;
}

static bool material_is_sound(const vista_manifest *manifest, const vista_material_record *material)
{
    bool sound = material->name < manifest->strings_size &&
                 material->extras < manifest->strings_size &&
                 material->alpha_mode <= VISTA_ALPHA_BLEND;
    for (int i = 0; i < VISTA_MAP_COUNT; i++) {
        const vista_map *map = &material->maps[i];
        sound = sound && map->uv_set < 2 &&
                (map->texture == VISTA_NONE || map->texture < manifest->texture_count);
    }
    return sound;
}

static bool chain_is_sound(const vista_texture_chain *chain)
{
    bool sound = is_ref_to(&chain->sizes[0], VISTA_BLOB_TEXTURE);
    for (int i = 1; sound && i < VISTA_MAX_TEXTURE_SIZES && chain->sizes[i].size; i++)
        sound = is_ref_to(&chain->sizes[i], VISTA_BLOB_TEXTURE);
    return sound;
}

static bool texts_are_sound(const vista_manifest *manifest, const vista_text *texts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (texts[i] >= manifest->strings_size)
            return false;
    return true;
}

/* Its name and role tell a layer from the others. */
static bool layer_is_sound(const vista_manifest *m, const vista_layer_record *layer)
{
    bool sound = layer->name < m->strings_size && layer->range >= 0 &&
                 is_ref_to(&layer->roots, VISTA_BLOB_PAGE);
    for (const vista_layer_record *other = m->layers; sound && other < layer; other++)
        sound = other->role != layer->role ||
                strncmp(m->strings + other->name, m->strings + layer->name, 4096) != 0;
    return sound;
}

static vista_status check_manifest(const vista_manifest *m, vista_error *error)
{
    if (m->version > VISTA_FORMAT_VERSION)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "format version %u is newer than %d, which this build reads",
                          (unsigned)m->version, VISTA_FORMAT_VERSION);
    if (!m->strings_size || m->strings[m->strings_size - 1] ||
        m->world->config >= m->strings_size || m->world->credits >= m->strings_size ||
        !texts_are_sound(m, m->sets, m->set_count) ||
        !texts_are_sound(m, m->rasters, m->raster_count) ||
        (VISTA_IS_FULL && !texts_are_sound(m, m->hidden_sets, m->hidden_set_count)))
        return VISTA_DAMAGED(error, "manifest: a name lies outside its strings");
    if (m->world->grid > VISTA_GRID_GEODETIC || !(fabs(m->world->lowest) <= 1e6))
        return VISTA_DAMAGED(error, "manifest: its grid");
    if (VISTA_IS_FULL && m->ground &&
        !(vista_is_point(m->ground->min) && vista_is_point(m->ground->max)))
        return VISTA_DAMAGED(error, "manifest: the box of its ground");
    if (m->layer_count > VISTA_MAX_LAYERS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d layers", VISTA_MAX_LAYERS);
    for (uint32_t i = 0; i < m->layer_count; i++)
        if (!layer_is_sound(m, &m->layers[i]))
            return VISTA_DAMAGED(error, "manifest: layer %u", (unsigned)i);
    for (uint32_t i = 0; i < m->model_count; i++)
        if (!model_is_sound(m, &m->models[i]) ||
            (VISTA_IS_FULL && m->colliders &&
             !vista_collider_is_sound(&m->colliders[i], m->material_count)))
            return VISTA_DAMAGED(error, "manifest: model %u", (unsigned)i);
    for (uint32_t i = 0; i < m->material_count; i++)
        if (!material_is_sound(m, &m->materials[i]))
            return VISTA_DAMAGED(error, "manifest: material %u", (unsigned)i);
    for (uint32_t i = 0; i < m->texture_count; i++)
        if (!chain_is_sound(&m->textures[i]))
            return VISTA_DAMAGED(error, "manifest: texture %u", (unsigned)i);
    return VISTA_OK;
}

static void read_add_on_tables(vista_tables *t, vista_manifest *m)
{
    m->ground = vista_table_of(t, VISTA_TAG_GROUND_BOX, sizeof *m->ground, 1, false);
    m->hidden_ids =
        vista_table(t, VISTA_TAG_HIDDEN_IDS, sizeof *m->hidden_ids, &m->hidden_id_count);
    m->hidden_sets =
        vista_table(t, VISTA_TAG_HIDDEN_SETS, sizeof *m->hidden_sets, &m->hidden_set_count);
}

static void read_geoid(vista_tables *t, vista_manifest *m)
{
    uint32_t count;
    const vista_geoid_record *g = m->geoid =
        vista_table_of(t, VISTA_TAG_GEOID, sizeof *g, 1, false);
    m->geoid_samples = vista_table(t, VISTA_TAG_GEOID_SAMPLES, sizeof(int16_t), &count);
    t->damaged |= g && !(g->columns > 1 && g->rows > 1 && (uint64_t)g->columns * g->rows == count &&
                         g->step >= 1e-3 && fabs(g->west) + fabs(g->south) + g->step < 1e4 &&
                         g->heights <= VISTA_HEIGHTS_ELLIPSOID);
}

vista_status vista_parse_manifest(vista_bytes blob, vista_manifest *manifest, vista_error *error)
{
    vista_tables t = vista_tables_open(blob);
    vista_manifest m;
    const uint32_t *version = vista_table_of(&t, VISTA_TAG_VERSION, sizeof *version, 1, false);
    m.version = version ? *version : 1;
    m.world = vista_table_of(&t, VISTA_TAG_WORLD, sizeof *m.world, 1, true);
    m.strings = vista_table(&t, VISTA_TAG_STRINGS, 1, &m.strings_size);
    m.layers = vista_table(&t, VISTA_TAG_LAYERS, sizeof *m.layers, &m.layer_count);
    m.models = vista_table(&t, VISTA_TAG_MODELS, sizeof *m.models, &m.model_count);
    m.colliders = VISTA_IS_FULL ? vista_table_of(&t, VISTA_TAG_COLLIDERS, sizeof *m.colliders,
                                                 m.model_count, false)
                                : NULL;
    m.materials = vista_table(&t, VISTA_TAG_MATERIALS, sizeof *m.materials, &m.material_count);
    m.textures = vista_table(&t, VISTA_TAG_TEXTURES, sizeof *m.textures, &m.texture_count);
    m.sets = vista_table(&t, VISTA_TAG_SETS, sizeof *m.sets, &m.set_count);
    m.rasters = vista_table(&t, VISTA_TAG_RASTERS, sizeof *m.rasters, &m.raster_count);
    if (VISTA_IS_FULL) {
        read_add_on_tables(&t, &m);
        read_geoid(&t, &m);
    }
    if (t.damaged)
        return VISTA_DAMAGED(error, "manifest: a table is missing or has the wrong length");
    VISTA_TRY(check_manifest(&m, error));
    if (VISTA_IS_FULL)
        VISTA_TRY(vista_parse_ground_tables(&t, &m, error));
    *manifest = m;
    return VISTA_OK;
}
