/* Finding one's way in a layer's tile tree, as far as its pages are in memory. */
#ifndef VISTA_WORLD_TREE_H
#define VISTA_WORLD_TREE_H

#include "src/content/content.h"
#include "src/world/stack.h"

typedef struct vista_tile {
    vista_layer *layer;
    vista_page_content *page;
    const vista_tile_record *record;
    bool handed_over; /* its parent is a proxy of this very tile, and decides which of the two is
                         drawn */
    uint8_t depth;
} vista_tile;

/* What edits need of those who make entries for tiles. */
typedef struct vista_overlay {
    vista_index versions; /* of ground that strokes have replaced, by its base key */
    void (*make)(struct vista_overlay *overlay, vista_tile tile, vista_entry *added);
    bool lacks_detail;   /* some ground has omitted more than an observer allows */
    vista_entry waiting; /* it never arrives: a lease requests it while its ground lacks detail */
} vista_overlay;

static inline uint64_t vista_versioned_key(uint64_t base_key, uint32_t version)
{
    return vista_hash_mix(base_key, (uint64_t)version << 32);
}

/* Siblings: `first` and those after it in its page. */
typedef struct vista_tiles {
    vista_tile first;
    uint32_t count;
} vista_tiles;

static inline vista_tile vista_sibling(vista_tiles tiles, uint32_t index)
{
    tiles.first.record += index;
    return tiles.first;
}

/* The walks pass a tile by its address: a copy made just after `record` has moved would stall. */
#define VISTA_EACH_SIBLING(tile, tiles)                                                            \
    for (vista_tile tile = (tiles).first;                                                          \
         (tiles).count && (tile).record < (tiles).first.record + (tiles).count; (tile).record++)

static inline const vista_blob_ref *vista_tile_blob(vista_tile tile, uint32_t index)
{
    return &tile.page->page.refs[tile.record->first_blob + index];
}

static inline bool vista_tile_has_page(vista_tile tile)
{
    return vista_tile_child_page(&tile.page->page, tile.record) != NULL;
}

/* Its content and the textures draped on it. */
static inline uint32_t vista_tile_blob_count(vista_tile tile)
{
    return tile.record->blob_count - vista_tile_has_page(tile);
}

static inline bool vista_tile_holds(vista_tile tile, vista_blob_kind kind)
{
    return tile.record->blob_count && vista_tile_blob(tile, 0)->kind == (uint32_t)kind;
}

static inline bool vista_tile_has_children(vista_tile tile)
{
    return (tile.record->child_count || vista_tile_has_page(tile)) &&
           tile.depth < VISTA_MAX_TREE_DEPTH;
}

/* A tile of ground that has weights has them straight after its mesh. Queries and cover use only a
 * leaf's; the others are for renderers. */
enum { VISTA_WEIGHTS_BLOB = 1 };

static inline bool vista_tile_has_weights(vista_tile tile)
{
    const vista_ground_palette *palette = vista_layer_palette(tile.layer);
    return palette && !vista_tile_has_children(tile) &&
           vista_tile_blob_count(tile) > VISTA_WEIGHTS_BLOB &&
           tile.layer->numbering->first.rasters +
                   vista_tile_blob(tile, VISTA_WEIGHTS_BLOB)->extra ==
               palette->weights;
}

static inline bool vista_tile_is_own_proxy(vista_tile tile)
{
    return tile.layer->role == VISTA_ROLE_OBJECTS && tile.record->error == 0 &&
           vista_tile_holds(tile, VISTA_BLOB_MESH);
}

static inline vista_tile_state *vista_tile_state_of(vista_tile tile, uint32_t viewer)
{
    const vista_page *page = &tile.page->page;
    return tile.page->states + (size_t)viewer * page->tile_count + (tile.record - page->tiles);
}

/* These two change nothing, and are NULL if the cache has no record of the blob. */
vista_entry *vista_roots_peek(const vista_cache *cache, const vista_layer *layer);
vista_entry *vista_tile_peek(const vista_cache *cache, vista_tile tile, uint32_t blob);

/* These make a record if there is none, and are NULL only when memory runs out or the world is
 * hostile. */
vista_entry *vista_roots_entry(vista_cache *cache, vista_layer *layer);
vista_entry *vista_tile_make_entry(vista_cache *cache, vista_tile tile, uint32_t blob);

static inline vista_entry *vista_tile_entry(vista_cache *cache, vista_tile tile, uint32_t blob)
{
    vista_entry *entry = vista_handle_entry(tile.page->handles[tile.record->first_blob + blob]);
    return entry ? entry : vista_tile_make_entry(cache, tile, blob);
}

/* None while `page`, which may be NULL, is not in memory. */
vista_tiles vista_top_tiles(vista_layer *layer, const vista_entry *page);

/* The entry of the page that holds its children, or NULL if they need none. */
static inline vista_entry *vista_tile_page_entry(vista_cache *cache, vista_tile tile)
{
    return vista_tile_has_page(tile) ? vista_tile_entry(cache, tile, tile.record->blob_count - 1U)
                                     : NULL;
}

/* False, with no children, while their page is not in memory. */
bool vista_tile_children(const vista_cache *cache, const vista_tile *tile, vista_tiles *children);

#endif
