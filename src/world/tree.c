/* An entry's key is made of what the blob is and where it lies, and of nothing else in the world:
 * so a reload finds again whatever did not change. */
#include "src/world/tree.h"

#include "src/world/borders.h"

/* A page's tiles lead to other entries when the borders change, so it is another entry itself. */
static uint64_t borders_of_pages(const vista_layer *layer, const vista_blob_ref *ref)
{
    return VISTA_IS_FULL && ref->kind == VISTA_BLOB_PAGE ? layer->borders : 0;
}

static uint64_t borders_of_mesh(vista_tile tile, const vista_blob_ref *ref)
{
    if (!VISTA_IS_FULL || !tile.layer->borders || ref->kind != VISTA_BLOB_MESH)
        return 0;
    const vista_box box = vista_tile_box(tile.record);
    vista_borders borders;
    return vista_borders_find(tile.layer->stack, tile.layer->numbering->mount, vista_area_of(&box),
                              &borders);
}

static uint64_t key_of_blob(const vista_layer *layer, const vista_blob_ref *ref)
{
    return vista_hash_bytes(layer->key ^ borders_of_pages(layer, ref), ref, sizeof *ref);
}

static uint64_t base_key_in_tile(vista_tile tile, uint32_t blob)
{
    const vista_tile_record *record = tile.record;
    const int32_t place[] = {record->level, record->x, record->z};
    uint64_t key = key_of_blob(tile.layer, vista_tile_blob(tile, blob));
    key = vista_hash_bytes(key, place, sizeof place);
    return vista_hash_bytes(key, record->origin, sizeof record->origin) ^
           borders_of_mesh(tile, vista_tile_blob(tile, blob));
}

static uint64_t key_in_tile(vista_tile tile, uint32_t blob)
{
    const uint64_t key = base_key_in_tile(tile, blob);
    const uint32_t version = VISTA_IS_FULL && tile.layer->overlay
                                 ? vista_index_find(&tile.layer->overlay->versions, key)
                                 : VISTA_NONE;
    return version == VISTA_NONE ? key : vista_versioned_key(key, version);
}

static vista_entry *create_entry(vista_cache *cache, const vista_layer *layer, uint64_t key)
{
    vista_entry *entry = vista_cache_create(cache, key);
    if (entry) {
        vista_asset_of(entry)->role = layer->role;
        entry->node.layer = layer->name;
        entry->node.source = VISTA_NONE;
        if (VISTA_IS_FULL)
            vista_asset_of(entry)->edits.borders = layer->borders;
    }
    return entry;
}

vista_entry *vista_roots_peek(const vista_cache *cache, const vista_layer *layer)
{
    vista_entry *entry = vista_handle_entry(layer->roots);
    if (!entry)
        entry = vista_cache_find(cache, key_of_blob(layer, &layer->record->roots));
    return vista_entry_is_blob(entry, &layer->record->roots) ? entry : NULL;
}

vista_entry *vista_roots_entry(vista_cache *cache, vista_layer *layer)
{
    vista_entry *entry = vista_roots_peek(cache, layer);
    if (!entry) {
        entry = create_entry(cache, layer, key_of_blob(layer, &layer->record->roots));
        if (entry)
            vista_entry_describe(cache, entry, &layer->record->roots, layer->numbering);
    }
    layer->roots = vista_handle_of(entry);
    return entry;
}

static uint64_t tree_of(vista_tile tile)
{
    return tile.layer->record->roots.hash | 1; /* 0 is none */
}

static uint64_t link_of(vista_tile tile)
{
    return tile.page->key + (uint64_t)(tile.record - tile.page->page.tiles);
}

/* A page belongs to the first tile of a tree that reaches it. If others could name it too, a few
 * pages would make a walk endless. */
static bool is_for_tile(const vista_entry *entry, vista_tile tile, uint32_t blob)
{
    return vista_entry_is_blob(entry, vista_tile_blob(tile, blob)) &&
           (entry->ref.kind != VISTA_BLOB_PAGE || vista_asset_of(entry)->tree != tree_of(tile) ||
            vista_asset_of(entry)->link == link_of(tile));
}

vista_entry *vista_tile_peek(const vista_cache *cache, vista_tile tile, uint32_t blob)
{
    vista_entry *entry = vista_handle_entry(tile.page->handles[tile.record->first_blob + blob]);
    if (entry)
        return entry;
    entry = vista_cache_find(cache, key_in_tile(tile, blob));
    return is_for_tile(entry, tile, blob) ? entry : NULL;
}

static void describe_in_tile(const vista_cache *cache, vista_entry *entry, vista_tile tile,
                             const vista_blob_ref *ref)
{
    const vista_tile_record *record = tile.record;
    entry->is_tile = true;
    if (VISTA_IS_FULL)
        vista_asset_of(entry)->is_finest = !vista_tile_has_children(tile);
    entry->box = vista_tile_box(record);
    entry->node.tile = vista_tile_key_of(record);
    memcpy(entry->node.origin, record->origin, sizeof record->origin);
    tile.layer->grid->frame(vista_vec3_load(record->origin), entry->node.rotation);
    if (ref->kind == VISTA_BLOB_TEXTURE) {
        entry->node.source = vista_renumber(ref->extra, tile.layer->numbering->first.rasters);
        vista_asset_of(entry)->recipe.uses =
            ref->extra == tile.layer->imagery ? VISTA_USE_COLOR : VISTA_USE_EXACT;
        if (vista_layer_palette(tile.layer) && entry->node.source == tile.layer->palette->weights)
            vista_asset_of(entry)->recipe.uses |= VISTA_USE_WEIGHTS;
    }
    if (VISTA_IS_FULL && tile.layer->role == VISTA_ROLE_TERRAIN && ref->kind != VISTA_BLOB_PAGE)
        vista_asset_of(entry)->edits =
            (vista_edit_state){base_key_in_tile(tile, 0), borders_of_mesh(tile, ref),
                               .tolerance = vista_tile_has_children(tile) ? record->error / 2 : 0,
                               tile.layer->overlay ? INFINITY : 0};
    if (VISTA_IS_FULL && tile.layer->is_water && ref->kind == VISTA_BLOB_MESH)
        vista_asset_of(entry)->edits.borders = borders_of_mesh(tile, ref);
    vista_entry_describe(cache, entry, ref, tile.layer->numbering);
    if (vista_layer_is_added(tile.layer))
        tile.layer->overlay->make(tile.layer->overlay, tile, entry);
}

vista_entry *vista_tile_make_entry(vista_cache *cache, vista_tile tile, uint32_t blob)
{
    uint64_t key = key_in_tile(tile, blob);
    vista_entry *entry = vista_cache_find(cache, key);
    if (!entry) {
        entry = create_entry(cache, tile.layer, key);
        if (entry)
            describe_in_tile(cache, entry, tile, vista_tile_blob(tile, blob));
    }
    if (!is_for_tile(entry, tile, blob))
        return NULL;
    if (VISTA_IS_FULL && tile.layer->overlay) /* edits may have stretched it */
        entry->box = vista_tile_box(tile.record);
    vista_asset_of(entry)->tree = tree_of(tile);
    vista_asset_of(entry)->link = link_of(tile);
    tile.page->handles[tile.record->first_blob + blob] = vista_handle_of(entry);
    return entry;
}

vista_tiles vista_top_tiles(vista_layer *layer, const vista_entry *page)
{
    if (!vista_entry_is_ready(page))
        return (vista_tiles){0};
    vista_page_content *content = page->content;
    return (vista_tiles){{layer, content, content->page.tiles}, content->page.top_count};
}

bool vista_tile_children(const vista_cache *cache, const vista_tile *tile, vista_tiles *children)
{
    bool known = true;
    if (!vista_tile_has_children(*tile)) {
        *children = (vista_tiles){0};
    } else if (vista_tile_has_page(*tile)) {
        const vista_entry *page = vista_tile_peek(cache, *tile, tile->record->blob_count - 1U);
        known = vista_entry_is_ready(page);
        *children = vista_top_tiles(tile->layer, page);
    } else {
        *children = (vista_tiles){*tile, tile->record->child_count};
        children->first.record = tile->page->page.tiles + tile->record->first_child;
    }
    children->first.handed_over = vista_tile_is_own_proxy(*tile);
    children->first.depth = tile->depth + 1;
    return known;
}
