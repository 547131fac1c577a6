#include "tools/command/summary.h"

#include "store/world_file.h"

cJSON *summarize_world(const char *path, vista_error *error)
{
    vista_world_file file;
    vista_bytes blob;
    vista_manifest m;
    if (vista_world_file_open(&file, path, error) ||
        vista_world_file_read(&file, &file.manifest, &blob, error) ||
        vista_parse_manifest(blob, &m, error))
        return NULL;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "formatVersion", VISTA_FORMAT_VERSION);
    cJSON *bounds = cJSON_AddObjectToObject(report, "bounds");
    cJSON_AddItemToObject(bounds, "min", cJSON_CreateDoubleArray(m.world->bounds.min, 3));
    cJSON_AddItemToObject(bounds, "max", cJSON_CreateDoubleArray(m.world->bounds.max, 3));
    cJSON_AddNumberToObject(report, "tiles", (double)m.world->tile_count);
    cJSON_AddNumberToObject(report, "storedBytes", (double)file.size);
    cJSON_AddNumberToObject(report, "terrainTriangles", (double)m.world->terrain_triangles);
    cJSON_AddNumberToObject(report, "instances", (double)m.world->instance_count);
    cJSON_AddNumberToObject(report, "models", m.model_count);
    command_add_hash(report, "contentHash", file.manifest.hash);
    vista_bytes_free(&blob);
    vista_world_file_close(&file);
    return report;
}
