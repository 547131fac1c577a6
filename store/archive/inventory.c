#include "store/archive/inventory.h"

#include <string.h>

#include "src/base/error.h"

static bool is_wanted(const vista_inventory *inventory, const char *layer)
{
    return !inventory->only_layer || !strcmp(inventory->only_layer, layer);
}

static bool can_read(vista_archive *world, const vista_blob_ref *page)
{
    return world->kind != VISTA_ARCHIVE_CACHE ||
           vista_archive_frame(world, page->hash, &(vista_bytes){0}, NULL) != VISTA_ERROR_NOT_FOUND;
}

static vista_status visit_tile(void *user, const vista_tile_record *tile,
                               const vista_blob_ref *blobs, int depth, bool *descend,
                               vista_error *error)
{
    vista_inventory *inventory = user;
    vista_inventory_item item = {inventory->manifest.strings + inventory->current->name,
                                 tile,
                                 blobs,
                                 tile->blob_count,
                                 VISTA_NONE,
                                 VISTA_NONE,
                                 depth,
                                 true};
    VISTA_TRY(inventory->visit(inventory, &item, error));
    const uint32_t contents = vista_inventory_content_count(&item);
    *descend = item.descend &&
               (contents == tile->blob_count || can_read(inventory->world, &blobs[contents]));
    return VISTA_OK;
}

static vista_status visit_levels(vista_inventory *inventory, const char *layer, uint32_t source,
                                 const vista_blob_ref *levels, uint32_t count, vista_error *error)
{
    for (uint32_t level = 0; level < count && is_wanted(inventory, layer); level++) {
        vista_inventory_item item = {layer, NULL, &levels[level], 1, source, level};
        if (levels[level].size)
            VISTA_TRY(inventory->visit(inventory, &item, error));
    }
    return VISTA_OK;
}

static vista_status visit_all(vista_inventory *inventory, vista_error *error)
{
    const vista_manifest *m = &inventory->manifest;
    for (const vista_layer_record *layer = m->layers; layer < m->layers + m->layer_count; layer++) {
        vista_inventory_item roots = {
            m->strings + layer->name, NULL, &layer->roots, 1, VISTA_NONE, VISTA_NONE};
        if (!is_wanted(inventory, roots.layer))
            continue;
        inventory->current = layer;
        VISTA_TRY(inventory->visit(inventory, &roots, error));
        if (can_read(inventory->world, &layer->roots))
            VISTA_TRY(
                vista_archive_walk(inventory->world, &layer->roots, visit_tile, inventory, error));
    }
    inventory->current = NULL;
    for (uint32_t i = 0; i < m->model_count; i++)
        VISTA_TRY(
            visit_levels(inventory, "models", i, m->models[i].meshes, VISTA_IMPOSTOR + 1, error));
    for (uint32_t i = 0; m->colliders && i < m->model_count; i++)
        VISTA_TRY(visit_levels(inventory, "colliders", i, &m->colliders[i].mesh, 1, error));
    for (uint32_t i = 0; m->octahedral && i < m->model_count; i++)
        VISTA_TRY(visit_levels(inventory, "impostors", i, &m->octahedral[i], 1, error));
    for (uint32_t i = 0; i < m->texture_count; i++)
        VISTA_TRY(visit_levels(inventory, "textures", i, m->textures[i].sizes,
                               VISTA_MAX_TEXTURE_SIZES, error));
    return VISTA_OK;
}

vista_status vista_inventory_take(vista_inventory *inventory, vista_error *error)
{
    vista_bytes blob;
    vista_status status =
        vista_archive_manifest(inventory->world, &blob, &inventory->manifest, error);
    if (status == VISTA_OK)
        status = visit_all(inventory, error);
    vista_bytes_free(&blob);
    inventory->manifest = (vista_manifest){0};
    return status;
}
