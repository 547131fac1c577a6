#include "src/content/content.h"

#include "src/base/arena.h"
#include "src/base/error.h"
#include "src/content/hierarchies.h"
#include "src/content/textures.h"

enum { MAX_TILE_FACES = 4096, MAX_MODEL_FACES = 32 };

static vista_status fail_miscounted(vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "the blob holds more than its reference says");
}

static size_t tiles_in(const vista_blob_ref *page)
{
    return VISTA_MIN(page->count, page->size / sizeof(vista_tile_record));
}

static size_t references_in(const vista_blob_ref *page)
{
    return (page->size - tiles_in(page) * sizeof(vista_tile_record)) / sizeof *page;
}

static size_t lay_out_page(const vista_blob_ref *ref, void *block, vista_page_content *page)
{
    vista_arena arena = {block, vista_align(sizeof *page)};
    VISTA_CARVE(&arena, page->handles, references_in(ref));
    VISTA_CARVE(&arena, page->states, tiles_in(ref) * VISTA_MAX_VIEWS);
    if (VISTA_IS_FULL)
        VISTA_CARVE(&arena, page->baked_heights, tiles_in(ref));
    return arena.used;
}

/* The tiles lie in the job's own blob. */
static void move_page(const vista_page *page, vista_vec3 offset)
{
    vista_tile_record *tiles = (vista_tile_record *)page->tiles;
    for (uint32_t i = 0; i < page->tile_count; i++)
        vista_vec3_store(tiles[i].origin, vista_add(vista_vec3_load(tiles[i].origin), offset));
}

static vista_status prepare_page(vista_job *job, vista_error *error)
{
    const vista_entry *entry = job->entry;
    vista_page_content page = {.key = entry->key};
    VISTA_TRY(vista_parse_page(vista_job_bytes(job), &page.page, error));
    size_t tables = page.page.tile_count * sizeof(vista_tile_record) +
                    page.page.ref_count * sizeof(vista_blob_ref);
    if (page.page.tile_count != entry->ref.count || tables > entry->ref.size)
        return fail_miscounted(error);
    if (vista_is_moved(&vista_asset_of(entry)->placement))
        move_page(&page.page, vista_placement_metres(&vista_asset_of(entry)->placement));
    job->content = vista_allocate_zeroed(job->allocator, 1, lay_out_page(&entry->ref, NULL, &page));
    if (!job->content)
        return VISTA_FAIL_MEMORY(error);
    lay_out_page(&entry->ref, job->content, &page);
    for (uint32_t i = 0; VISTA_IS_FULL && i < page.page.tile_count; i++) {
        page.baked_heights[i][0] = page.page.tiles[i].min[1];
        page.baked_heights[i][1] = page.page.tiles[i].max[1];
    }
    *(vista_page_content *)job->content = page;
    return VISTA_OK;
}

uint64_t vista_page_cost(const vista_blob_ref *ref, const vista_source *source)
{
    vista_page_content page;
    return sizeof(vista_asset) + ref->size + lay_out_page(ref, NULL, &page) +
           (uint64_t)references_in(ref) * source->bytes_per_reference;
}

static size_t chunks_in(const vista_entry *entry)
{
    bool is_hit_by_rays =
        vista_is_tile_of(entry, VISTA_ROLE_TERRAIN) || vista_is_tile_of(entry, VISTA_ROLE_MESHES);
    return is_hit_by_rays ? vista_most_indices(&entry->ref) / VISTA_CHUNK_INDICES + 1 : 0;
}

static uint32_t faces_in(const vista_entry *entry)
{
    if (entry->is_tile)
        return vista_is_tile_of(entry, VISTA_ROLE_MESHES)
                   ? VISTA_MIN(entry->ref.count / 2, MAX_TILE_FACES)
                   : 0;
    return VISTA_MIN(entry->ref.count, MAX_MODEL_FACES);
}

static size_t lay_out_mesh(const vista_entry *entry, void *block, vista_mesh_content *mesh)
{
    vista_arena arena = {block, vista_align(sizeof *mesh)};
    /* A coarse tile is cast at only until the finest has come, so it gets the least that will do.
     */
    if (VISTA_IS_FULL && chunks_in(entry) && vista_asset_of(entry)->is_finest)
        VISTA_CARVE(&arena, mesh->bvh, vista_mesh_bvh_size(&entry->ref));
    else
        VISTA_CARVE(&arena, mesh->chunks, chunks_in(entry));
    VISTA_CARVE(&arena, mesh->face_places, faces_in(entry)); /* kernels read on into what follows */
    VISTA_CARVE(&arena, mesh->face_normals, faces_in(entry));
    VISTA_CARVE(&arena, mesh->faces, faces_in(entry));
    if (vista_is_tile_of(entry, VISTA_ROLE_TERRAIN))
        VISTA_CARVE(&arena, mesh->min_heights, 1);
    return arena.used;
}

static size_t mesh_content_size(const vista_entry *entry)
{
    vista_mesh_content mesh;
    return lay_out_mesh(entry, NULL, &mesh);
}

uint64_t vista_mesh_cost(const vista_entry *entry)
{
    return sizeof(vista_asset) + entry->ref.size + mesh_content_size(entry);
}

void vista_mesh_renumber(const vista_mesh_blob *blob, const vista_asset *asset)
{
    const vista_limits first = asset->first;
    vista_part *parts = (vista_part *)blob->mesh.parts;
    vista_feature *features = (vista_feature *)blob->features;
    for (uint32_t i = 0; first.materials && i < blob->mesh.part_count; i++)
        parts[i].material = vista_renumber(parts[i].material, first.materials);
    for (uint32_t i = 0; first.sets && i < blob->feature_count; i++)
        features[i].set = vista_renumber(features[i].set, first.sets);
    for (uint32_t i = 0; asset->placement.id_mask && i < blob->feature_count; i++)
        features[i].id ^= asset->placement.id_mask;
}

static void set_depths(const vista_mesh *mesh, bool of_materials, int8_t depth)
{
    for (const vista_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        const size_t end =
            VISTA_MIN(part->first_index + part->index_count, mesh->surface_index_count);
        for (size_t at = part->first_index;
             (part->material != VISTA_NONE) == of_materials && at < end; at++)
            ((int8_t *)mesh->normals)[4 * (size_t)vista_mesh_index(mesh, at) + 3] = depth;
    }
}

/* A vertex lies inside the parts that have a material unless bare ground has it too. Edited ground
 * has its depths from the mesh that it was made of. */
void vista_mesh_mark_depths(const vista_mesh_blob *blob)
{
    if (!blob->needs.materials || !blob->mesh.normals)
        return;
    set_depths(&blob->mesh, true, INT8_MAX);
    set_depths(&blob->mesh, false, 0);
}

static vista_status prepare_mesh(vista_job *job, vista_error *error)
{
    const vista_entry *entry = job->entry;
    vista_mesh_blob blob;
    VISTA_TRY(vista_parse_mesh(vista_job_bytes(job), &blob, error));
    if (VISTA_IS_FULL)
        vista_mesh_renumber(&blob, vista_asset_of(entry));
    if (VISTA_IS_FULL && vista_is_tile_of(entry, VISTA_ROLE_TERRAIN) &&
        !vista_asset_of(entry)->edits.is_remeshed)
        vista_mesh_mark_depths(&blob);
    uint32_t surface = chunks_in(entry) ? blob.mesh.surface_index_count : 0;
    if (surface > chunks_in(entry) * VISTA_CHUNK_INDICES)
        return fail_miscounted(error);
    vista_mesh_content *mesh = vista_allocate(job->allocator, mesh_content_size(entry));
    if (!mesh)
        return VISTA_FAIL_MEMORY(error);
    *mesh = (vista_mesh_content){blob};
    lay_out_mesh(entry, mesh, mesh);
    if (surface) {
        vista_mesh_measure(&blob, mesh->chunks, mesh->min_heights,
                           !vista_is_unturned(entry->node.rotation));
    } else {
        mesh->chunks = NULL;
        mesh->bvh = NULL;
        mesh->min_heights = NULL;
    }
    if (!entry->is_tile || !vista_is_unturned(entry->node.rotation))
        mesh->extent = vista_mesh_extent(&blob.mesh);
    mesh->face_count = vista_faces_find(&blob.mesh, mesh->faces, faces_in(entry));
    vista_faces_sketch(&blob.mesh, mesh->faces, mesh->face_count, mesh->face_places,
                       mesh->face_normals);
    job->content = mesh;
    job->mesh = &mesh->blob.mesh;
    return VISTA_IS_FULL && mesh->bvh ? vista_mesh_index_triangles(job, mesh, error) : VISTA_OK;
}

static vista_status prepare_data(vista_job *job, vista_error *error)
{
    vista_bytes data;
    VISTA_TRY(vista_parse_data(vista_job_bytes(job), &data, error));
    job->data = data.data;
    job->data_size = data.size;
    return VISTA_OK;
}

static void describe_node(vista_entry *entry, vista_node_kind kind, vista_preparer *prepare,
                          uint64_t bytes)
{
    entry->is_node = true;
    entry->prepare = prepare;
    entry->node.kind = kind;
    entry->node.bytes = sizeof(vista_asset) + bytes;
}

void vista_entry_name(vista_entry *entry, const vista_blob_ref *ref,
                      const vista_numbering *numbering)
{
    vista_entry_assign(entry, numbering);
    entry->ref = *ref;
    entry->node.hash = ref->hash;
}

void vista_entry_describe(const vista_cache *cache, vista_entry *entry, const vista_blob_ref *ref,
                          const vista_numbering *numbering)
{
    vista_entry_name(entry, ref, numbering);
    switch (ref->kind) {
    case VISTA_BLOB_PAGE:
        entry->prepare = prepare_page;
        entry->node.bytes = vista_page_cost(ref, vista_source_of(cache, entry));
        break;
    case VISTA_BLOB_MESH:
        describe_node(entry, VISTA_NODE_MESH, prepare_mesh, ref->size + mesh_content_size(entry));
        break;
    case VISTA_BLOB_TEXTURE: vista_texture_describe(cache, entry); break;
    case VISTA_BLOB_INSTANCES:
        describe_node(entry, VISTA_NODE_INSTANCES, vista_instance_tile_prepare,
                      vista_instance_tile_size(ref));
        break;
    default: describe_node(entry, VISTA_NODE_DATA, prepare_data, ref->size);
    }
}

bool vista_entry_is_blob(const vista_entry *entry, const vista_blob_ref *ref)
{
    return entry && !entry->blank && !memcmp(&entry->ref, ref, sizeof *ref);
}

bool vista_entry_fits(const vista_entry *entry, vista_limits limits)
{
    switch (entry->blank ? VISTA_BLOB_DATA : entry->ref.kind) {
    case VISTA_BLOB_PAGE:
        return vista_limits_hold(((const vista_page_content *)entry->content)->page.needs, limits);
    case VISTA_BLOB_MESH:
        return vista_limits_hold(((const vista_mesh_content *)entry->content)->blob.needs, limits);
    case VISTA_BLOB_INSTANCES:
        return vista_limits_hold(((const vista_instance_tile *)entry->content)->needs, limits);
    default: return true;
    }
}

/* Moves a table to `at` in the block, if there is one, and returns where the next goes. */
static size_t move_table(void *table_field, size_t size, char *block, size_t at)
{
    const void *table;
    memcpy(&table, table_field, sizeof table);
    if (block && size) {
        table = memcpy(block + at, table, size);
        memcpy(table_field, &table, sizeof table);
    }
    return at + vista_align(size);
}

static bool keeps_triangles(const vista_mesh_content *content)
{
    return VISTA_PICKS_MODELS || vista_mesh_is_solid(content);
}

/* Draw lists are made from the parts and features. Rays and leases need the triangles too. */
static size_t move_kept_tables(vista_mesh_content *content, char *block)
{
    vista_mesh_blob *blob = &content->blob;
    vista_mesh *mesh = &blob->mesh;
    size_t at = move_table(&blob->features, blob->feature_count * sizeof *blob->features, block, 0);
    at = move_table(&mesh->parts, mesh->part_count * sizeof *mesh->parts, block, at);
    if (!keeps_triangles(content))
        return at;
    at = move_table(&mesh->positions, sizeof(uint16_t[4]) * mesh->vertex_count, block, at);
    return move_table(&mesh->indices, (size_t)mesh->index_size * mesh->index_count, block, at);
}

static void *release_mesh(const vista_allocator *allocator, vista_mesh_content *content)
{
    vista_mesh *mesh = &content->blob.mesh;
    char *block = vista_allocate(allocator, move_kept_tables(content, NULL));
    if (!block)
        return NULL;
    move_kept_tables(content, block);
    if (!keeps_triangles(content))
        mesh->indices = mesh->positions = NULL;
    mesh->normals = mesh->tangents = NULL;
    mesh->uvs[0] = mesh->uvs[1] = NULL;
    mesh->colors = NULL;
    return block;
}

bool vista_entry_release_data(const vista_allocator *allocator, vista_entry *entry)
{
    void *kept = NULL;
    const bool is_ground = vista_is_tile_of(entry, VISTA_ROLE_TERRAIN);
    if (vista_is_weights(entry))
        return false;
    if (entry->node.kind == VISTA_NODE_TEXTURE)
        ((vista_texture *)entry->content)->data = NULL;
    else if (entry->node.kind != VISTA_NODE_MESH || is_ground ||
             !(kept = release_mesh(allocator, entry->content)))
        return false;
    vista_release(allocator, entry->blob);
    entry->blob = kept;
    return true;
}
