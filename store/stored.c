/* From blobs as they are stored to what the core takes. */
#include "store/stored.h"

#include "src/base/error.h"

void vista_unpack_load(vista_unpacker *unpacker, vista_bytes frame, vista_load *load,
                       const char *origin)
{
    vista_error error;
    void *buffer = vista_load_buffer(load);
    vista_status status =
        buffer ? vista_unpack(unpacker, frame, load->hash, buffer, load->size, &error)
               : VISTA_FAIL_MEMORY(&error);
    if (status == VISTA_OK) {
        vista_load_finish(load);
        return;
    }
    vista_error_prefix(&error, "%s%s%016llx", origin ? origin : "", origin ? ": " : "",
                       (unsigned long long)load->hash);
    vista_load_fail(load, error.message);
}

void vista_load_decode(vista_load *load, const void *stored, size_t size)
{
    vista_unpacker unpacker = {0};
    vista_unpack_load(&unpacker, (vista_bytes){stored, size}, load, NULL);
    vista_unpacker_free(&unpacker);
}

static vista_status set_world(vista_scene *scene, vista_world_def def, vista_config *config,
                              vista_error *error)
{
    vista_manifest manifest;
    VISTA_TRY(
        vista_parse_manifest((vista_bytes){def.manifest, def.manifest_size}, &manifest, error));
    const char *json = manifest.strings + manifest.world->config;
    if (*json)
        VISTA_TRY(vista_config_read_json(config, json, strlen(json), "its configuration", error));
    def.config = config;
    return vista_scene_set_world(scene, &def, error);
}

vista_status vista_scene_set_stored_world(vista_scene *scene, const void *manifest, size_t size,
                                          const vista_source *source, vista_error *error)
{
    const vista_bytes frame = {manifest, size};
    vista_unpacker unpacker = {0};
    vista_blob_ref ref = {0};
    vista_status status = vista_unpack_describe(&unpacker, frame, &ref, error);
    void *decoded = vista_allocate(NULL, ref.size + 1);
    vista_config *config = vista_config_create(NULL);
    if (status == VISTA_OK)
        status = decoded && config
                     ? vista_unpack(&unpacker, frame, ref.hash, decoded, ref.size, error)
                     : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = set_world(scene,
                           (vista_world_def){sizeof(vista_world_def), decoded, ref.size, ref.hash,
                                             .source = source},
                           config, error);
    vista_config_destroy(config);
    vista_release(NULL, decoded);
    vista_unpacker_free(&unpacker);
    return status;
}
