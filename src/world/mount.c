#include "src/world/mount.h"

#include "src/base/error.h"
#include "src/content/content.h"
#include "src/lod/config.h"

/* Room for the entries of the base level, and for the page that a root's children may be in. */
enum { BASE_OVERHEAD = 48 << 10, BASE_REFERENCES = 256 };

static uint64_t base_bytes_of(const vista_manifest *m, const vista_source *source)
{
    uint64_t bytes = 0;
    for (const vista_layer_record *layer = m->layers; layer < m->layers + m->layer_count; layer++)
        if (layer->role == VISTA_ROLE_TERRAIN)
            bytes += (uint64_t)layer->floor_bytes + layer->floor_bytes / 25 +
                     vista_page_cost(&layer->roots, source) + BASE_OVERHEAD +
                     (uint64_t)BASE_REFERENCES * source->bytes_per_reference;
    return bytes;
}

vista_status vista_mount_open(const vista_allocator *allocator, const vista_world_def *def,
                              vista_mounted **mount, vista_error *error)
{
    const size_t start = vista_align(sizeof **mount);
    vista_mounted *made = *mount = vista_allocate(allocator, start + def->manifest_size);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    *made = (vista_mounted){
        .content_hash = def->content_hash, vista_config_create(allocator), .users = 1};
    const vista_bytes blob = {memcpy((char *)made + start, def->manifest, def->manifest_size),
                              def->manifest_size};
    VISTA_TRY(vista_parse_manifest(blob, &made->manifest, error));
    made->base_bytes = base_bytes_of(&made->manifest, def->source);
    return made->config ? vista_config_merge(made->config, def->config, error)
                        : VISTA_FAIL_MEMORY(error);
}

void vista_mount_release(const vista_allocator *allocator, vista_mounted *mount)
{
    if (!mount || --mount->users)
        return;
    vista_config_destroy(mount->config);
    if (VISTA_IS_FULL) {
        VISTA_FREE_ARRAY(allocator, mount->hidden_ids);
        VISTA_FREE_ARRAY(allocator, mount->hidden_sets);
    }
    vista_release(allocator, mount);
}
