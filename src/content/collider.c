#include "src/content/collider.h"

#include "src/base/arena.h"
#include "src/base/error.h"
#include "src/content/hierarchies.h"

static size_t most_vertices(const vista_blob_ref *ref)
{
    const size_t indices = vista_most_indices(ref);
    return VISTA_MIN(indices, (ref->size - indices * sizeof(uint16_t)) / sizeof(uint16_t[4]));
}

static size_t lay_out(const vista_blob_ref *ref, void *block, vista_collider_content *collider)
{
    vista_arena arena = {block, vista_align(sizeof *collider)};
    VISTA_CARVE(&arena, collider->mesh.bvh, vista_mesh_bvh_size(ref));
    VISTA_CARVE(&arena, collider->vertices, 3 * most_vertices(ref));
    VISTA_CARVE(&arena, collider->indices, vista_most_indices(ref));
    return arena.used;
}

static void widen(const vista_mesh *mesh, vista_collider_content *collider)
{
    for (size_t i = 0; i < mesh->vertex_count; i++)
        vista_vec3_narrow(collider->vertices + 3 * i,
                          vista_mesh_metres(mesh, mesh->positions + 4 * i));
    for (size_t at = 0; at < mesh->index_count; at++)
        collider->indices[at] = vista_mesh_index(mesh, at);
}

static vista_status prepare(vista_job *job, vista_error *error)
{
    const vista_blob_ref *ref = &job->entry->ref;
    vista_collider_content draft = {0};
    const vista_mesh *mesh = &draft.mesh.blob.mesh;
    VISTA_TRY(vista_parse_mesh(vista_job_bytes(job), &draft.mesh.blob, error));
    if (mesh->vertex_count > most_vertices(ref) || mesh->index_count > vista_most_indices(ref))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "collider: more than its reference says");
    vista_mesh_renumber(&draft.mesh.blob, vista_asset_of(job->entry));
    vista_collider_content *collider = job->content =
        vista_allocate(job->allocator, lay_out(ref, NULL, &draft));
    if (!collider)
        return VISTA_FAIL_MEMORY(error);
    *collider = draft;
    lay_out(ref, collider, collider);
    widen(mesh, collider);
    return vista_mesh_index_triangles(job, &collider->mesh, error);
}

void vista_collider_describe(vista_entry *entry, const vista_blob_ref *ref,
                             const vista_numbering *numbering)
{
    vista_collider_content unused;
    vista_entry_name(entry, ref, numbering);
    entry->prepare = prepare;
    entry->node.bytes = sizeof(vista_asset) + ref->size + lay_out(ref, NULL, &unused);
}
