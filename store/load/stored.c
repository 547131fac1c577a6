/* From blobs as they are stored to what the core takes. */
#include "store/load/stored.h"

#include "src/scene/scene.h"
#include "store/platform/place.h"

static vista_status unpack_load(vista_unpacker *unpacker, vista_bytes frame, vista_load *load,
                                vista_error *error)
{
    void *buffer = vista_load_buffer(load);
    const vista_status status =
        buffer ? vista_unpack(unpacker, frame, load->hash, buffer, load->size, error)
               : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        vista_load_finish(load);
    else
        vista_error_prefix(error, "%016llx", (unsigned long long)load->hash);
    return status;
}

void vista_load_from(vista_archive *archive, vista_load *load)
{
    vista_error error;
    vista_bytes frame;
    if (vista_archive_frame(archive, load->hash, &frame, &error) == VISTA_OK) {
        if (unpack_load(&archive->unpacker, frame, load, &error) == VISTA_OK)
            return;
        vista_error_prefix(&error, "%s", archive->name);
    }
    vista_hide_folder(error.message, archive->name); /* it goes into logs and traces */
    vista_load_fail(load, error.message);
}

void vista_load_decode(vista_load *load, const void *stored, size_t size)
{
    vista_unpacker unpacker = {vista_job_of(load)->allocator};
    vista_error error;
    if (unpack_load(&unpacker, (vista_bytes){stored, size}, load, &error) != VISTA_OK)
        vista_load_fail(load, error.message);
    vista_unpacker_free(&unpacker);
}

static vista_status set_world(vista_scene *scene, vista_world_def def, vista_config *config,
                              vista_world_use use, vista_error *error)
{
    vista_manifest manifest;
    VISTA_TRY(
        vista_parse_manifest((vista_bytes){def.manifest, def.manifest_size}, &manifest, error));
    const char *json = manifest.strings + manifest.world->config;
    if (*json)
        VISTA_TRY(vista_config_read_json(config, json, strlen(json), "its configuration", error));
    def.config = config;
    return use.is_add_on ? vista_scene_mount_world(scene, &def, use.def, use.mount, error)
                         : vista_scene_set_world(scene, &def, error);
}

vista_status vista_scene_use_stored(vista_scene *scene, vista_bytes manifest,
                                    const vista_source *source, vista_world_use use,
                                    vista_error *error)
{
    vista_unpacker unpacker = {&scene->allocator};
    vista_blob_ref ref = {0};
    vista_status status = vista_unpack_describe(&unpacker, manifest, &ref, error);
    void *decoded = vista_allocate(&scene->allocator, ref.size + 1);
    vista_config *config = vista_config_create(&scene->allocator);
    if (status == VISTA_OK)
        status = decoded && config
                     ? vista_unpack(&unpacker, manifest, ref.hash, decoded, ref.size, error)
                     : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = set_world(scene,
                           (vista_world_def){sizeof(vista_world_def), decoded, ref.size, ref.hash,
                                             .source = source},
                           config, use, error);
    vista_config_destroy(config);
    vista_release(&scene->allocator, decoded);
    vista_unpacker_free(&unpacker);
    return status;
}

vista_status vista_scene_set_stored_world(vista_scene *scene, const void *manifest, size_t size,
                                          const vista_source *source, vista_error *error)
{
    return vista_scene_use_stored(scene, (vista_bytes){manifest, size}, source,
                                  (vista_world_use){0}, error);
}

vista_status vista_scene_mount_stored_world(vista_scene *scene, const void *manifest, size_t size,
                                            const vista_source *source, const vista_mount_def *def,
                                            vista_mount *mount, vista_error *error)
{
    return vista_scene_use_stored(scene, (vista_bytes){manifest, size}, source,
                                  (vista_world_use){true, def, mount}, error);
}
