/* The folder of a tileset, and the files that its tiles share. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "bake/export/tileset.h"
#include "bake/model/convert/stored.h"
#include "store/output/output.h"

enum { MAX_PATH = 4096 };

static void remove_old_file(void *user, const char *name)
{
    const vista_tileset *set = user;
    char path[2 * MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", set->folder, name);
    if (vista_has_extension(name, ".glb .json .bin .png .jpeg .ktx2"))
        vista_file_remove(path);
}

vista_status vista_tileset_prepare(vista_tileset *set, vista_error *error)
{
    const vista_map_export *job = set->reader.job;
    const char *top = vista_arena_print(&set->arena, "%s/tileset.json", job->output);
    set->folder = vista_arena_print(&set->arena, "%s/" VISTA_TILES_FOLDER, job->output);
    if (!top || !set->folder)
        return VISTA_FAIL_MEMORY(error);
    if (strlen(set->folder) >= MAX_PATH)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the output's path is too long");
    if (vista_is_folder(job->output))
        VISTA_TRY(vista_output_check(top, VISTA_FILE_TILESET, error));
    VISTA_TRY(vista_folder_make(set->folder, error));
    vista_file_remove(top); /* so that no reader takes half an export for a whole one */
    return vista_folder_list(set->folder, remove_old_file, set, error);
}

/* Not by way of a draft, which would wait for the disk at each of many thousands of files. */
vista_status vista_tileset_write(vista_tileset *set, const char *name, vista_bytes bytes,
                                 vista_error *error)
{
    char path[2 * MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", set->folder, name);
    FILE *file = fopen(path, "wb");
    const bool is_whole = file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    if (!file || fclose(file) || !is_whole)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", path, strerror(errno));
    set->bytes += bytes.size;
    return VISTA_OK;
}

static vista_status write_mesh(vista_tileset *set, vista_export_worker *worker, uint32_t model,
                               uint32_t level, vista_error *error)
{
    vista_shared_mesh *shared = &set->meshes[model][level];
    vista_geometry *geometry = &shared->mesh.geometry;
    snprintf(shared->name, sizeof shared->name, "model-%u-%u.bin", model, level);
    VISTA_TRY(vista_export_read_mesh(worker, &set->reader.manifest.models[model].meshes[level],
                                     false, &shared->mesh, error));
    VISTA_TRY(vista_geometry_tidy(geometry, error));
    shared->box = vista_geometry_bounds(geometry);
    vista_streams_add_mesh(&shared->streams, geometry, false, (vista_mesh_packing){0});
    set->triangles += vista_geometry_triangles(geometry);
    vista_geometry_free(geometry);
    const vista_bytes bytes = {shared->streams.bytes.items, shared->streams.bytes.count};
    return bytes.size ? vista_tileset_write(set, shared->name, bytes, error) : VISTA_OK;
}

vista_status vista_tileset_share_mesh(vista_tileset *set, vista_export_worker *worker,
                                      uint32_t model, uint32_t level,
                                      const vista_shared_mesh **mesh, vista_error *error)
{
    *mesh = &set->meshes[model][level];
    vista_monitor_enter(set->monitor);
    const vista_status status =
        *(*mesh)->name ? VISTA_OK : write_mesh(set, worker, model, level, error);
    vista_monitor_leave(set->monitor);
    return status;
}

/* By way of a GLB file that holds nothing else, whose writer knows the formats of glTF. */
static vista_status write_image(vista_tileset *set, vista_export_worker *worker, uint32_t texture,
                                uint32_t size, vista_error *error)
{
    vista_shared_image *image = &set->images[texture][size];
    vista_glb glb;
    uint32_t index;
    vista_glb_begin(&glb, NULL);
    image->is_written = true;
    vista_status status = vista_glb_add_stored_image(
        &glb, &worker->archive, &set->reader.manifest.textures[texture].sizes[size], &index, error);
    if (status == VISTA_OK && glb.failed)
        status = VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK && index != VISTA_NONE) {
        const cJSON *json = vista_gltf_member(glb.json, "images")->child;
        const cJSON *view = vista_gltf_member(glb.json, "bufferViews")->child;
        const size_t length = (size_t)vista_gltf_member(view, "byteLength")->valuedouble;
        const char *type = vista_gltf_member(json, "mimeType")->valuestring;
        snprintf(image->type, sizeof image->type, "%s", type);
        snprintf(image->name, sizeof image->name, "texture-%u-%u.%s", texture, size,
                 type + strlen("image/"));
        status =
            vista_tileset_write(set, image->name, (vista_bytes){glb.binary.items, length}, error);
    }
    vista_glb_abandon(&glb);
    return status;
}

vista_status vista_tileset_share_image(vista_tileset *set, vista_export_worker *worker,
                                       uint32_t texture, uint32_t size,
                                       const vista_shared_image **image, vista_error *error)
{
    *image = &set->images[texture][size];
    vista_monitor_enter(set->monitor);
    const vista_status status =
        (*image)->is_written ? VISTA_OK : write_image(set, worker, texture, size, error);
    vista_monitor_leave(set->monitor);
    return status;
}
