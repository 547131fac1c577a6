/* Reading 3D Tiles 1.0 and 1.1: all that a viewer shows once it has refined every tile. */
#ifndef VISTA_BAKE_TILESET_TILESET_H
#define VISTA_BAKE_TILESET_TILESET_H

#include "bake/base/rect.h"
#include "bake/earth/earth.h"
#include "bake/model/source/source.h"

/* Whether a scene's source names a tileset: a JSON file, a .3tz or a folder with a tileset.json. */
bool vista_is_tileset_path(const char *path);
/* The same, but a JSON file must look like one inside. */
bool vista_is_tileset(const char *path);

/* The folder's name for a tileset.json, and otherwise the file's. NULL without memory. */
const char *vista_tileset_name(const char *path, vista_arena *arena);

typedef struct vista_tileset_site {
    bool is_on_earth;   /* or it is in plain metres */
    vista_point middle; /* its longitude and latitude; NaN also if it covers much of the Earth */
} vista_tileset_site;

vista_status vista_tileset_find_site(const char *path, vista_tileset_site *site,
                                     vista_error *error);

typedef struct vista_tileset_options {
    const vista_model_options *files; /* its source, keep, output, reporter and warn */
    const char *set;                  /* whose name the ids follow from */
    const char *id_key;               /* the property that names a feature, or NULL */
    const vista_earth *earth;         /* NULL if the world is not on the Earth */
    vista_vec3 offset;                /* added last */
    double yaw;                       /* of a tileset in plain metres */
    vista_rect area;                  /* tiles that miss it are not read */
} vista_tileset_options;

/* An instance, or a part of the merged mesh such as a building. */
typedef struct vista_tileset_feature {
    uint64_t id;
    const char *properties; /* a JSON object, or NULL */
    bool is_named;          /* by the tileset; what is neither that nor an instance needs no id */
    bool is_merged, is_instance;
} vista_tileset_feature;

typedef struct vista_tileset_instance {
    vista_vec3 position;
    vista_pose pose;
    uint32_t mesh, feature;
} vista_tileset_instance;

enum { VISTA_MERGED_MESH }; /* the first mesh: all that is not instanced */

typedef struct vista_tileset_source {
    /* It has no placements. In the merged mesh, an owner is 1 more than the index of a feature, or
     * 0. The other meshes are models, or else empty. */
    vista_source_model source;
    VISTA_ARRAY(const char *) categories; /* by mesh; NULL where the tileset names none */
    vista_vec3 anchor;                    /* which the merged mesh counts from, in whole metres */
    VISTA_ARRAY(vista_tileset_instance) instances;
    VISTA_ARRAY(vista_tileset_feature) features;
    VISTA_ARRAY(const char *) credits;
} vista_tileset_source;

/* Yields it in the world's coordinates. Free it whatever the outcome. Errors name the file. */
vista_status vista_tileset_read(vista_tileset_source *tileset, const vista_tileset_options *options,
                                vista_error *error);
void vista_tileset_source_free(vista_tileset_source *tileset);

#endif
