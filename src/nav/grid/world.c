#include "src/nav/grid/world.h"

#include "src/tiles/tables.h"

/* Pages that name each other many times over could make a walk endless. */
enum { MAX_VISITS = 1 << 20 };

typedef struct walk {
    const vista_nav_world *world;
    const vista_box *box;
    int32_t level;
    vista_nav_visitor *visit;
    void *user;
    vista_error *error;
    uint32_t visits;
} walk;

vista_status vista_nav_fetch(const vista_nav_world *world, const vista_blob_ref *ref,
                             const vista_parsed **blob, vista_error *error)
{
    VISTA_TRY(world->fetch(world, ref, blob, error));
    if (!vista_limits_hold((*blob)->needs, vista_manifest_limits(world->manifest)))
        return VISTA_DAMAGED(error, "blob: it names a model or material that the world lacks");
    return VISTA_OK;
}

static vista_status visit_page(walk *w, const vista_blob_ref *ref, int depth);
static vista_status visit_tiles(walk *w, const vista_page *page, uint32_t first, uint32_t count,
                                int depth);

static vista_status visit_tile(walk *w, const vista_page *page, const vista_tile_record *tile,
                               int depth)
{
    const vista_blob_ref *below = vista_tile_child_page(page, tile);
    const bool is_leaf = !below && !tile->child_count;
    vista_status status = VISTA_OK;
    if (tile->blob_count > (below != NULL))
        status = w->visit(w->user, tile, &page->refs[tile->first_blob], is_leaf, w->error);
    if (vista_nav_failed(status) || is_leaf || tile->level <= w->level)
        return status;
    return vista_nav_worse(
        status, below ? visit_page(w, below, depth + 1)
                      : visit_tiles(w, page, tile->first_child, tile->child_count, depth + 1));
}

static vista_status visit_tiles(walk *w, const vista_page *page, uint32_t first, uint32_t count,
                                int depth)
{
    if (depth > VISTA_MAX_TREE_DEPTH || (w->visits += count) > MAX_VISITS)
        return VISTA_DAMAGED(w->error, "tile tree: it is too deep or too dense");
    vista_status status = VISTA_OK;
    for (uint32_t i = first; i < first + count && !vista_nav_failed(status); i++) {
        const vista_box box = vista_tile_box(&page->tiles[i]);
        if (vista_nav_boxes_meet(&box, w->box))
            status = vista_nav_worse(status, visit_tile(w, page, &page->tiles[i], depth));
    }
    return status;
}

static vista_status visit_page(walk *w, const vista_blob_ref *ref, int depth)
{
    const vista_parsed *blob;
    VISTA_TRY(vista_nav_fetch(w->world, ref, &blob, w->error));
    return visit_tiles(w, &blob->page, 0, blob->page.top_count, depth);
}

vista_status vista_nav_visit(const vista_nav_world *world, const vista_layer_record *layer,
                             const vista_box *box, int32_t level, vista_nav_visitor *visit,
                             void *user, vista_error *error)
{
    return visit_page(&(walk){world, box, level, visit, user, error}, &layer->roots, 0);
}
