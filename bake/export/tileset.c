/* A world as 3D Tiles. Each layer keeps its tree, and the tileset's root adds the layers together.
 */
#include "bake/export/tileset.h"

static vista_vec3 middle_of(const vista_box *box)
{
    return vista_times(vista_add(vista_vec3_load(box->min), vista_vec3_load(box->max)), 0.5);
}

static vista_tile_node empty_node(const vista_export_worker *worker, vista_box box)
{
    return (vista_tile_node){vista_tile_frame(worker, middle_of(&box)), vista_box_empty()};
}

static vista_status export_tile(void *user, size_t index, unsigned thread, vista_error *error)
{
    vista_tileset *set = user;
    vista_export_worker *worker = &set->reader.workers.items[thread];
    const vista_listed_tile *tile = &set->reader.tiles.items[index];
    set->nodes[index] = empty_node(worker, vista_tile_box(&tile->record));
    if (vista_tile_holds(tile, VISTA_BLOB_INSTANCES))
        return vista_tileset_add_instances(set, worker, index, error);
    /* The coarsest level of a leaf's instances does what the leaf's own proxy would. */
    const bool is_own_proxy = tile->layer->role == VISTA_ROLE_OBJECTS && tile->record.error == 0;
    return vista_tile_holds(tile, VISTA_BLOB_MESH) && !is_own_proxy
               ? vista_tileset_add_mesh(set, worker, index, error)
               : VISTA_OK;
}

static vista_status show_progress(void *user, size_t index, vista_error *error)
{
    (void)error;
    const vista_tileset *set = user;
    vista_export_progress(&set->reader, index, set->reader.tiles.count);
    return VISTA_OK;
}

static vista_status join_tiles(vista_tileset *set, vista_tile_node *root, vista_error *error)
{
    for (size_t i = set->reader.tiles.count; i--;) {
        const uint32_t parent = set->reader.tiles.items[i].parent;
        VISTA_TRY(vista_tile_adopt(parent == VISTA_NONE ? root : &set->nodes[parent],
                                   &set->nodes[i], error));
    }
    return root->children.count ? vista_tileset_write_tree(set, root, error)
                                : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                                             "%s: nothing is drawn there", set->reader.job->world);
}

static vista_status allocate(vista_tileset *set, vista_error *error)
{
    const vista_manifest *m = &set->reader.manifest;
    const char *credits = m->strings + m->world->credits;
    if (!VISTA_TAKE(&set->arena, set->nodes, set->reader.tiles.count) ||
        !VISTA_TAKE(&set->arena, set->meshes, m->model_count) ||
        !VISTA_TAKE(&set->arena, set->images, m->texture_count) ||
        !(set->copyright = vista_arena_text(&set->arena, credits, strlen(credits))) ||
        !(set->monitor = vista_monitor_create(NULL)))
        return VISTA_FAIL_MEMORY(error);
    for (char *end = set->copyright; (end = strchr(end, '\n'));) /* where viewers split it */
        *end = end[1] ? ';' : '\0';
    return VISTA_OK;
}

static vista_status write_tileset(vista_tileset *set, vista_error *error)
{
    const vista_export_reader *reader = &set->reader;
    if (!reader->tiles.count)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s: nothing lies in that area",
                          reader->job->world);
    VISTA_TRY(allocate(set, error));
    VISTA_TRY(vista_property_texts_read(&set->properties, &set->reader, error));
    VISTA_TRY(vista_tileset_prepare(set, error));
    VISTA_TRY(vista_jobs_run(
        &(vista_jobs){reader->tiles.count, reader->job->threads, set, export_tile, show_progress},
        error));
    vista_tile_node root = empty_node(reader->workers.items, reader->manifest.world->bounds);
    const vista_status status = join_tiles(set, &root, error);
    vista_tile_node_free(&root);
    return status;
}

static void release(vista_tileset *set)
{
    for (size_t i = 0; set->nodes && i < set->reader.tiles.count; i++)
        vista_tile_node_free(&set->nodes[i]);
    for (size_t model = 0; set->meshes && model < set->reader.manifest.model_count; model++)
        for (size_t level = 0; level <= VISTA_IMPOSTOR; level++) {
            vista_export_mesh_free(&set->meshes[model][level].mesh);
            vista_streams_free(&set->meshes[model][level].streams);
        }
    if (set->monitor)
        vista_monitor_destroy(set->monitor);
    vista_property_texts_free(&set->properties);
    vista_arena_free(&set->arena);
    vista_export_close(&set->reader);
}

vista_status vista_export_tileset(vista_map_export *job, vista_error *error)
{
    vista_tileset set = {0};
    vista_status status = vista_export_open(&set.reader, job, error);
    if (status == VISTA_OK)
        status = write_tileset(&set, error);
    job->tiles = set.tiles;
    job->bytes = set.bytes;
    job->triangles = set.triangles;
    job->instances = set.instances;
    release(&set);
    return status;
}
