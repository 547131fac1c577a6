#include "src/content/solid.h"

#include "src/base/arena.h"

/* A stretch that is shown begins and ends with a feature or a part, and all lie in rising order. */
static void copy_stretch(const vista_mesh_blob *whole, const vista_part *stretch, uint32_t *feature,
                         vista_mesh_blob *copy)
{
    vista_mesh *mesh = &copy->mesh;
    const size_t size = mesh->index_size;
    const uint32_t end = stretch->first_index + stretch->index_count;
    for (; *feature < whole->feature_count && whole->features[*feature].first_index < end;
         ++*feature) {
        vista_feature moved = whole->features[*feature];
        if (moved.first_index < stretch->first_index)
            continue;
        moved.first_index += mesh->index_count - stretch->first_index;
        ((vista_feature *)copy->features)[copy->feature_count++] = moved;
    }
    memcpy((char *)mesh->indices + size * mesh->index_count,
           (const char *)whole->mesh.indices + size * stretch->first_index,
           size * stretch->index_count);
    mesh->surface_index_count = mesh->index_count += stretch->index_count;
}

static void copy_shown(const vista_mesh_content *content, vista_mesh_blob *copy)
{
    const vista_part *whole = content->blob.mesh.parts;
    vista_part *parts = (vista_part *)copy->mesh.parts;
    copy->feature_count = copy->mesh.index_count = copy->mesh.surface_index_count = 0;
    for (uint32_t i = 0, next = 0, feature = 0; i < copy->mesh.part_count; i++) {
        const uint32_t end = whole[i].first_index + whole[i].index_count;
        parts[i] = whole[i];
        parts[i].first_index = copy->mesh.index_count;
        for (; next < content->shown_parts.count &&
               content->shown_parts.items[next].first_index < end;
             next++)
            copy_stretch(&content->blob, &content->shown_parts.items[next], &feature, copy);
        parts[i].index_count = copy->mesh.index_count - parts[i].first_index;
    }
}

static size_t lay_out(void *block, vista_mesh_blob *copy)
{
    vista_arena arena = {block, vista_align(sizeof(vista_solid))};
    const char *indices;
    VISTA_CARVE(&arena, copy->features, copy->feature_count);
    VISTA_CARVE(&arena, copy->mesh.parts, copy->mesh.part_count);
    VISTA_CARVE(&arena, indices, (size_t)copy->mesh.index_count * copy->mesh.index_size);
    copy->mesh.indices = indices;
    return arena.used;
}

const vista_node *vista_solid_node(const vista_allocator *allocator, const vista_entry *entry)
{
    vista_mesh_content *content = entry->content;
    if (!entry->node.mesh || !content->hidden_hash || !vista_mesh_is_solid(content))
        return &entry->node;
    vista_mesh_blob copy = content->blob;
    if (!content->solid &&
        !(content->solid = vista_allocate_zeroed(allocator, 1, lay_out(NULL, &copy))))
        return NULL;
    vista_solid *solid = content->solid;
    lay_out(solid, &copy);
    if (solid->hidden_hash != content->hidden_hash) {
        copy_shown(content, &copy);
    } else {
        copy.feature_count = solid->blob.feature_count;
        copy.mesh.index_count = copy.mesh.surface_index_count = solid->blob.mesh.index_count;
    }
    /* The rest is copied each time, as the host may have set `user` or released the data. */
    *solid = (vista_solid){entry->node, copy, content->hidden_hash};
    solid->node.mesh = &solid->blob.mesh;
    return &solid->node;
}
