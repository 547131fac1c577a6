/* Walking a layer's tile tree. */
#include "store/archive/archive.h"

#include "src/base/error.h"
#include "src/base/index.h"

typedef struct tile_walk {
    vista_archive *archive;
    vista_tile_visitor *visit;
    void *user;
    vista_error *error;
    vista_index seen; /* the pages so far */
} tile_walk;

static vista_status walk_page(tile_walk *walk, const vista_blob_ref *ref, int depth);

static vista_status walk_tiles(tile_walk *walk, const vista_page *page, uint32_t first,
                               uint32_t count, int depth)
{
    if (count && depth >= VISTA_MAX_TREE_DEPTH)
        return VISTA_FAIL(walk->error, VISTA_ERROR_LIMIT, "%s: a tile tree is deeper than %d",
                          walk->archive->name, VISTA_MAX_TREE_DEPTH);
    for (uint32_t i = 0; i < count; i++) {
        const vista_tile_record *tile = &page->tiles[first + i];
        const vista_blob_ref *blobs = tile->blob_count ? page->refs + tile->first_blob : NULL;
        bool descend = true;
        VISTA_TRY(walk->visit(walk->user, tile, blobs, depth, &descend, walk->error));
        const vista_blob_ref *below = vista_tile_child_page(page, tile);
        if (descend)
            VISTA_TRY(
                below ? walk_page(walk, below, depth + 1)
                      : walk_tiles(walk, page, tile->first_child, tile->child_count, depth + 1));
    }
    return VISTA_OK;
}

static vista_status walk_page(tile_walk *walk, const vista_blob_ref *ref, int depth)
{
    vista_bytes blob;
    vista_page page;
    /* Otherwise a few pages could make the walk endless. */
    if (vista_index_find(&walk->seen, ref->hash) != VISTA_NONE)
        return VISTA_FAIL(walk->error, VISTA_ERROR_FORMAT,
                          "%s: damaged tile tree: two tiles name one page", walk->archive->name);
    if (!vista_index_put(walk->archive->unpacker.allocator, &walk->seen, ref->hash, 0))
        return VISTA_FAIL_MEMORY(walk->error);
    VISTA_TRY(vista_archive_read(walk->archive, ref, &blob, walk->error));
    vista_status status = vista_parse_page(blob, &page, walk->error);
    if (status == VISTA_OK)
        status = walk_tiles(walk, &page, 0, page.top_count, depth);
    else
        vista_error_prefix(walk->error, "%s", walk->archive->name);
    vista_bytes_free(&blob);
    return status;
}

vista_status vista_archive_walk(vista_archive *archive, const vista_blob_ref *page,
                                vista_tile_visitor *visit, void *user, vista_error *error)
{
    tile_walk walk = {archive, visit, user, error};
    const vista_status status = walk_page(&walk, page, 0);
    vista_index_free(archive->unpacker.allocator, &walk.seen);
    return status;
}
