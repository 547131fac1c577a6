/* What a scene's world holds, with all that is mounted on it (mount.h). It lasts until the next
 * frame that says `world_changed`, a mount before the first update, or the scene's end. */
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
    double longitude, latitude; /* of x = z = 0; on a globe, of the middle of `area` */
    /* A globe: positions are Earth-centred, with +X through longitude 0 and +Z to the north. */
    bool geodetic;
    double area[4];         /* of its land: west, south, east (which may pass 180) and north */
    double lowest, highest; /* of its ground: see vista_world_heights */
    const char *credits;    /* one to a line; show them with the world */
    const char *config;     /* JSON that the world was baked with, or "" */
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

/* Any thread may call the rest.
 *
 * Between a place (WGS 84 longitude and latitude, and height in metres) and a position. The two may
 * be one array. A planar world is a transverse Mercator about its origin: false if it is not
 * georeferenced, or the place is not on its side of the Earth. */
VISTA_API bool vista_world_from_lonlat(const vista_world *world, const double place[3],
                                       double position[3]);
VISTA_API bool vista_world_to_lonlat(const vista_world *world, const double position[3],
                                     double place[3]);

/* The same for `count` of each. They give NaN where those return false, and return how many they
 * converted. */
VISTA_API size_t vista_world_from_lonlat_many(const vista_world *world, const double *places,
                                              size_t count, double *positions);
VISTA_API size_t vista_world_to_lonlat_many(const vista_world *world, const double *positions,
                                            size_t count, double *places);

/* What a height counts from. The sea's level is that of the EGM96 geoid, as in SRTM. A GPS receiver
 * and 3D Tiles count from the WGS 84 ellipsoid, which lies up to 107 m from it. */
typedef enum vista_heights {
    VISTA_HEIGHTS_UNKNOWN,
    VISTA_HEIGHTS_SEA,
    VISTA_HEIGHTS_ELLIPSOID
} vista_heights;

/* Those of the world's places. Unknown if it is not on the Earth, or is of format version 1. */
VISTA_API vista_heights vista_world_heights(const vista_world *world);

/* Gives the height of a place in the other kind. False if the world's heights are unknown, or the
 * place is far from all that the world has. */
VISTA_API bool vista_world_convert_height(const vista_world *world, const double place[3],
                                          vista_heights from, vista_heights to, double *height);

/* The quaternion x, y, z, w that stands things upright at a position: it turns +X to the east, +Y
 * up and -Z to the north. On a planar world, or with NULL, it turns nothing. */
VISTA_API void vista_world_frame(const vista_world *world, const double position[3],
                                 double rotation[4]);

/* FlightGear's number for the bucket that holds a place; VISTA_NONE if there is no such place. */
VISTA_API uint32_t vista_bucket_index(double longitude, double latitude);
/* West, south, east and north. False if no bucket has that number. */
VISTA_API bool vista_bucket_area(uint32_t index, double area[4]);

#endif
