#include "store/write/manifest_draft.h"

#include "src/base/error.h"
#include "src/base/vector.h"

void vista_manifest_draft_free(vista_manifest_draft *draft)
{
    VISTA_FREE_ARRAY(NULL, draft->strings);
    VISTA_FREE_ARRAY(NULL, draft->layers);
    VISTA_FREE_ARRAY(NULL, draft->models);
    VISTA_FREE_ARRAY(NULL, draft->colliders);
    VISTA_FREE_ARRAY(NULL, draft->materials);
    VISTA_FREE_ARRAY(NULL, draft->textures);
    VISTA_FREE_ARRAY(NULL, draft->sets);
    VISTA_FREE_ARRAY(NULL, draft->rasters);
    VISTA_FREE_ARRAY(NULL, draft->ground);
    VISTA_FREE_ARRAY(NULL, draft->hidden_ids);
    VISTA_FREE_ARRAY(NULL, draft->hidden_sets);
    VISTA_FREE_ARRAY(NULL, draft->shadings);
    VISTA_FREE_ARRAY(NULL, draft->palette);
    VISTA_FREE_ARRAY(NULL, draft->ground_uniforms);
    VISTA_FREE_ARRAY(NULL, draft->cover);
    VISTA_FREE_ARRAY(NULL, draft->geoid);
    VISTA_FREE_ARRAY(NULL, draft->geoid_samples);
    VISTA_FREE_ARRAY(NULL, draft->octahedral);
}

vista_text vista_manifest_text(vista_manifest_draft *draft, const char *text)
{
    size_t size = text && *text ? strlen(text) + 1 : 0, offset = VISTA_MAX(draft->strings.count, 1);
    if (!VISTA_RESERVE(NULL, draft->strings, offset + size)) {
        draft->out_of_memory = true;
        return 0;
    }
    draft->strings.items[0] = '\0';
    draft->strings.count = offset + size;
    if (size == 0)
        return 0;
    memcpy(draft->strings.items + offset, text, size);
    return (vista_text)offset;
}

static bool pad_shadings(vista_manifest_draft *draft, size_t count)
{
    while (draft->shadings.count < count)
        if (!VISTA_PUSH(NULL, draft->shadings, (vista_shading_record){0}))
            return false;
    return true;
}

static bool pad_octahedral(vista_manifest_draft *draft, size_t count)
{
    while (draft->octahedral.count < count)
        if (!VISTA_PUSH(NULL, draft->octahedral, (vista_blob_ref){0}))
            return false;
    return true;
}

bool vista_manifest_shade(vista_manifest_draft *draft, uint32_t material, vista_shading_record how)
{
    if (!pad_shadings(draft, (size_t)material + 1))
        return false;
    draft->shadings.items[material] = how;
    return true;
}

bool vista_manifest_set_octahedral(vista_manifest_draft *draft, uint32_t model, vista_blob_ref mesh)
{
    if (!pad_octahedral(draft, (size_t)model + 1))
        return false;
    draft->octahedral.items[model] = mesh;
    return true;
}

static uint64_t bytes_of(const vista_tile_tree *tree, const vista_tree_tile *tile)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < tile->blob_count; i++)
        bytes += tree->blobs.items[tile->first_blob + i].size;
    return bytes;
}

static uint32_t floor_bytes_of(const vista_tile_tree *tree)
{
    uint64_t roots = 0, largest_refinement = 0;
    VISTA_EACH (const vista_tree_tile, tile, tree->tiles) {
        if (tile->parent != VISTA_NONE)
            continue;
        uint64_t refinement = 0;
        for (uint32_t i = tile->first_child; i != VISTA_NONE; i = tree->tiles.items[i].next_sibling)
            refinement += bytes_of(tree, &tree->tiles.items[i]);
        roots += bytes_of(tree, tile);
        largest_refinement = VISTA_MAX(largest_refinement, refinement);
    }
    return (uint32_t)VISTA_MIN(roots + largest_refinement, UINT32_MAX);
}

vista_status vista_manifest_add_layer(vista_manifest_draft *draft, const char *name,
                                      vista_layer_role role, float range,
                                      const vista_tile_tree *tree, vista_blob_ref roots,
                                      vista_error *error)
{
    vista_world_record *world = &draft->world;
    vista_layer_record layer = {roots, vista_manifest_text(draft, name), role, range,
                                role == VISTA_ROLE_TERRAIN ? floor_bytes_of(tree) : 0};
    if (draft->layers.count >= VISTA_MAX_LAYERS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d layers", VISTA_MAX_LAYERS);
    if (!VISTA_PUSH(NULL, draft->layers, layer))
        return VISTA_FAIL_MEMORY(error);
    if (role == VISTA_ROLE_DATA) /* its boxes span all heights, so they are no bounds */
        return VISTA_OK;
    const bool is_ground = role == VISTA_ROLE_TERRAIN && tree->tiles.count;
    if (is_ground && !draft->ground.count && !VISTA_PUSH(NULL, draft->ground, vista_box_empty()))
        return VISTA_FAIL_MEMORY(error);
    if (world->tile_count == 0)
        world->bounds = vista_box_empty();
    world->tile_count += tree->tiles.count;
    VISTA_EACH (const vista_tree_tile, tile, tree->tiles) {
        vista_box_join(&world->bounds, &tile->draft.box);
        if (is_ground)
            vista_box_join(draft->ground.items, &tile->draft.box);
        if (tile->blob_count == 0)
            continue;
        const vista_blob_ref *content = &tree->blobs.items[tile->first_blob];
        if (content->kind == VISTA_BLOB_INSTANCES)
            world->instance_count += content->count;
        else if (role == VISTA_ROLE_TERRAIN && tile->height == 0)
            world->terrain_triangles += content->count;
    }
    return VISTA_OK;
}

#define RAW_TABLE(tag, array)                                                                      \
    {                                                                                              \
        tag, VISTA_CODEC_RAW, (array).count ? (array).items : NULL, (array).count,                 \
            sizeof *(array).items, 0                                                               \
    }

vista_status vista_manifest_pack(vista_manifest_draft *draft, vista_packed *packed,
                                 vista_error *error)
{
    vista_manifest_text(draft, ""); /* the strings are never empty */
    if (draft->out_of_memory ||
        (draft->shadings.count && !pad_shadings(draft, draft->materials.count)) ||
        (draft->octahedral.count && !pad_octahedral(draft, draft->models.count)))
        return VISTA_FAIL_MEMORY(error);
    vista_table_draft tables[] = {
        {VISTA_TAG_WORLD, VISTA_CODEC_RAW, &draft->world, 1, sizeof draft->world, 0},
        {VISTA_TAG_VERSION, VISTA_CODEC_RAW, &(uint32_t){VISTA_FORMAT_VERSION}, 1, 4, 0},
        RAW_TABLE(VISTA_TAG_STRINGS, draft->strings),
        RAW_TABLE(VISTA_TAG_GROUND_BOX, draft->ground),
        RAW_TABLE(VISTA_TAG_HIDDEN_IDS, draft->hidden_ids),
        RAW_TABLE(VISTA_TAG_HIDDEN_SETS, draft->hidden_sets),
        RAW_TABLE(VISTA_TAG_LAYERS, draft->layers),
        RAW_TABLE(VISTA_TAG_MODELS, draft->models),
        RAW_TABLE(VISTA_TAG_COLLIDERS, draft->colliders),
        RAW_TABLE(VISTA_TAG_MATERIALS, draft->materials),
        RAW_TABLE(VISTA_TAG_TEXTURES, draft->textures),
        RAW_TABLE(VISTA_TAG_SETS, draft->sets),
        RAW_TABLE(VISTA_TAG_RASTERS, draft->rasters),
        RAW_TABLE(VISTA_TAG_SHADINGS, draft->shadings),
        RAW_TABLE(VISTA_TAG_PALETTE, draft->palette),
        RAW_TABLE(VISTA_TAG_UNIFORMS, draft->ground_uniforms),
        RAW_TABLE(VISTA_TAG_COVER, draft->cover),
        RAW_TABLE(VISTA_TAG_GEOID, draft->geoid),
        RAW_TABLE(VISTA_TAG_GEOID_SAMPLES, draft->geoid_samples),
        RAW_TABLE(VISTA_TAG_OCTAHEDRAL, draft->octahedral)};
    return vista_pack(VISTA_BLOB_MANIFEST, tables, VISTA_COUNT_OF(tables), packed, error);
}
