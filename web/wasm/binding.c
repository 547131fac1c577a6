#include "web/wasm/binding.h"

#include "src/content/solid.h"
#include "src/content/textures.h"
#include "store/archive/properties.h"

VISTA_IMPORT(start) void host_start(void *id, vista_load *load);
VISTA_IMPORT(poll) vista_load *host_poll(void *id);
VISTA_IMPORT(cancel) void host_cancel(void *id, vista_load *load);
VISTA_IMPORT(hold) void host_hold(void *id, uint64_t page, bool held);
VISTA_IMPORT(close) void host_close(void *id);
VISTA_IMPORT(visit) void host_visit(void *unused, const vista_instance *instance);

vista_scene *vista_web_create_scene(bool confirm_uploads, vista_error *error)
{
    return vista_scene_create(
        &(vista_scene_options){sizeof(vista_scene_options), .confirm_uploads = confirm_uploads},
        error);
}

vista_source vista_web_source(uint32_t id)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): only JavaScript reads it */
    void *user = (void *)(uintptr_t)id;
    return (vista_source){sizeof(vista_source),
                          user,
                          host_start,
                          host_poll,
                          host_cancel,
                          .close = host_close,
                          host_hold,
                          VISTA_BYTES_PER_LOCATION};
}

vista_status vista_web_set_world(vista_scene *scene, vista_bytes manifest, uint64_t content_hash,
                                 const vista_config *config, uint32_t id, vista_error *error)
{
    const vista_source source = vista_web_source(id);
    const vista_world_def def = {sizeof def,   manifest.data,    manifest.size,
                                 content_hash, .config = config, .source = &source};
    return vista_scene_set_world(scene, &def, error);
}

size_t vista_web_instances_within(const vista_scene *scene, const double center[3], double radius)
{
    return vista_instances_within(scene, center, radius, host_visit, NULL);
}

const char *vista_web_world_config(vista_bytes manifest, vista_error *error)
{
    vista_manifest parsed;
    return vista_parse_manifest(manifest, &parsed, error) == VISTA_OK
               ? parsed.strings + parsed.world->config
               : NULL;
}

const vista_node *vista_web_node_of(vista_load *load)
{
    return &vista_job_of(load)->entry->node;
}

uint32_t vista_web_recipe_of(vista_load *load)
{
    const vista_texture_recipe *recipe = &vista_asset_of(vista_job_of(load)->entry)->recipe;
    uint32_t word;
    _Static_assert(sizeof word == sizeof *recipe, "a recipe travels as one number");
    memcpy(&word, recipe, sizeof word);
    return recipe->target ? word : 0;
}

size_t vista_web_room_of(vista_load *load)
{
    return vista_texture_room(vista_job_of(load)->entry);
}

void vista_web_finish_texture(vista_load *load, const vista_texture *texture)
{
    vista_job *job = vista_job_of(load);
    job->finished = vista_job_take_texture(job, texture, NULL) == VISTA_OK;
}

const vista_node *vista_web_solid_of(const vista_node *node)
{
    const vista_mesh_content *content = vista_entry_of(node)->content;
    return node->mesh ? (const vista_node *)content->solid : NULL;
}

const vista_mesh_blob *vista_web_mesh_blob(const vista_mesh *mesh)
{
    return (const vista_mesh_blob *)((const char *)mesh - offsetof(vista_mesh_blob, mesh));
}

int32_t vista_web_property_tile(uint64_t id, int bits)
{
    return vista_property_tile(id, bits);
}
