#include "tools/command/summary.h"

#include <vistalod/vistalod.h>

#include "tools/command/nav.h"

cJSON *summary_of(const vista_world *world, double stored_bytes)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "formatVersion", world->format_version);
    cJSON *bounds = cJSON_AddObjectToObject(report, "bounds");
    cJSON_AddItemToObject(bounds, "min", cJSON_CreateDoubleArray(world->bounds.min, 3));
    cJSON_AddItemToObject(bounds, "max", cJSON_CreateDoubleArray(world->bounds.max, 3));
    cJSON_AddStringToObject(report, "grid", world->geodetic ? "geodetic" : "planar");
    if (world->geodetic) {
        cJSON *area = cJSON_AddObjectToObject(report, "area");
        const double *a = world->area, lon[] = {a[0], a[2]}, lat[] = {a[1], a[3]};
        cJSON_AddItemToObject(area, "lon", cJSON_CreateDoubleArray(lon, 2));
        cJSON_AddItemToObject(area, "lat", cJSON_CreateDoubleArray(lat, 2));
    } else if (world->georeferenced) {
        const double origin[] = {world->longitude, world->latitude};
        cJSON_AddItemToObject(report, "originLonLat", cJSON_CreateDoubleArray(origin, 2));
    }
    if (vista_world_heights(world))
        cJSON_AddStringToObject(report, "heights",
                                vista_world_heights(world) == VISTA_HEIGHTS_SEA ? "sea"
                                                                                : "ellipsoid");
    cJSON_AddNumberToObject(report, "bucketSize", world->bucket_size);
    cJSON_AddNumberToObject(report, "tiles", (double)world->tile_count);
    cJSON_AddNumberToObject(report, "storedBytes", stored_bytes);
    cJSON_AddNumberToObject(report, "terrainTriangles", (double)world->terrain_triangles);
    cJSON_AddNumberToObject(report, "instances", (double)world->instance_count);
    cJSON_AddNumberToObject(report, "models", world->model_count);
    if (*world->credits)
        cJSON_AddStringToObject(report, "credits", world->credits);
    command_add_hash(report, "contentHash", world->content_hash);
    return report;
}

vista_scene *summary_open(const char *path, vista_error *error)
{
    /* Nothing is loaded, so no cap of the world's own should stand in the way. */
    vista_config *config = vista_config_create(NULL);
    if (config)
        vista_config_set(config, "paging.maxBytes", VISTA_NUMBER(1e12), NULL);
    const vista_scene_options options = {sizeof options, .config = config, .synchronous = true};
    vista_scene *scene = vista_scene_open(path, &options, error);
    vista_config_destroy(config);
    return scene;
}

cJSON *summarize_world(const char *path, vista_error *error)
{
    vista_scene *scene = summary_open(path, error);
    vista_archive archive = {0};
    cJSON *report = scene && vista_archive_open(&archive, path, NULL, error) == VISTA_OK
                        ? summary_of(vista_scene_world(scene), (double)archive.stored_bytes)
                        : NULL;
    if (report)
        summary_add_nav(report, &archive);
    vista_archive_close(&archive);
    vista_scene_destroy(scene);
    return report;
}
