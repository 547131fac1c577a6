/* What a scene's world holds. It lasts until the world is replaced or the scene destroyed. */
#ifndef VISTALOD_WORLD_H
#define VISTALOD_WORLD_H

#include "scene.h"

typedef struct vista_model {
    const char *name, *category;
    vista_box bounds; /* in its own space */
    double center[3], radius;
    uint32_t level_count;
    const uint32_t *triangles; /* by level */
    const float *errors;       /* by level, in metres */
    bool has_impostor, casts_shadows;
} vista_model;

typedef struct vista_world {
    uint32_t format_version;
    uint64_t content_hash;
    vista_box bounds;
    double bucket_size;
    bool georeferenced;
    double longitude, latitude; /* of x = z = 0 */
    const char *credits;        /* one to a line; show them with the world */
    const char *config;         /* JSON that the world was baked with, or "" */
    uint64_t tile_count, instance_count;
    uint64_t terrain_triangles; /* of the finest tiles, skirts aside */

    uint32_t layer_count, model_count, material_count, texture_count, set_count, raster_count;
    const char *const *layers;
    const vista_model *const *models;
    const vista_material *const *materials;
    const char *const *sets;    /* each source of instances or buildings is a named set */
    const char *const *rasters; /* images draped on the terrain; "imagery" is its colour */
} vista_world;

/* NULL if the scene has no world. */
VISTA_API const vista_world *vista_scene_world(const vista_scene *scene);

/* Between WGS 84 longitude and latitude and the world's x and z, by a transverse Mercator about
 * its origin. False if the world is not georeferenced or the point is not on its side of the
 * Earth. Any thread may call them. */
VISTA_API bool vista_world_from_lonlat(const vista_world *world, double longitude, double latitude,
                                       double *x, double *z);
VISTA_API bool vista_world_to_lonlat(const vista_world *world, double x, double z,
                                     double *longitude, double *latitude);

#endif
