/* A model or scene as its file has it: meshes, where they are placed, materials and images. */
#ifndef VISTA_BAKE_MODEL_SOURCE_H
#define VISTA_BAKE_MODEL_SOURCE_H

#include "bake/base/arena.h"
#include "bake/model/mesh/geometry.h"
#include "bake/model/source/options.h"

enum { VISTA_CLAMP_TO_EDGE = 33071, VISTA_MIRRORED_REPEAT = 33648 }; /* glTF's wrap modes */

typedef struct vista_source_image {
    const char *name; /* for messages */
    vista_bytes file; /* empty if it is missing */
    /* What suits its pixels, in a format that has no alpha mode. Opaque until it is looked at. */
    vista_alpha_mode alpha_mode;
} vista_source_image;

typedef struct vista_source_material {
    const char *name, *extras;
    vista_material_record record; /* its texts are unset */
    vista_shading_record shading;
} vista_source_material;

typedef struct vista_source_mesh {
    const char *name;
    vista_geometry geometry;
} vista_source_mesh;

typedef struct vista_mesh_place {
    uint32_t mesh;
    uint32_t level, last_level; /* of the artist's levels, those that show it */
    vista_affine transform;     /* to metres, with +Y up */
    uint64_t object;            /* a hash of the node's path, which other nodes may share */
    const char *properties;     /* a JSON object of what the options keep, or NULL */
    uint32_t thing;             /* the same for the meshes and levels of one thing, and no others */
    uint32_t node, instance; /* in glTF: its node, and which of that one's instances from 1, or 0 */
} vista_mesh_place;

typedef struct vista_source_model {
    vista_arena arena;
    const vista_model_options *options;
    const char *name; /* the options', or the file's without its extension */
    VISTA_ARRAY(vista_source_mesh) meshes;
    VISTA_ARRAY(vista_mesh_place) placements;     /* by object, thing and level */
    VISTA_ARRAY(vista_source_material) materials; /* their maps name images */
    VISTA_ARRAY(vista_source_image) images;
    VISTA_ARRAY(const char *) files;
    uint32_t thing_count;
    bool has_hidden; /* the options hid a node */
    double unit;     /* what the file says */
    bool z_up;
    struct {
        const char *category;
        vista_choice impostor, casts_shadows;
    } passport;

    /* For the glTF of a 3D tile, and otherwise NULL. The first lists further extensions that it may
     * require, each between two line ends. The second reads the files that it names, and is given
     * the options' `user`. */
    const char *extensions;
    vista_status (*read_named)(void *user, const char *name, vista_arena *arena, vista_bytes *file,
                               vista_error *error);
} vista_source_model;

void vista_source_free(vista_source_model *source);

/* By the options, or else the passport, or else the default. */
const char *vista_source_category(const vista_source_model *source);
bool vista_source_wants_impostor(const vista_source_model *source);
bool vista_source_casts_shadows(const vista_source_model *source);

/* Appends those of `count` placements that show at `level`, moved by `transform` if given. */
vista_status vista_source_merge(const vista_source_model *source,
                                const vista_mesh_place *placements, size_t count, uint32_t level,
                                const vista_affine *transform, vista_geometry *merged,
                                vista_error *error);

/* Floats are too coarse for a map's coordinates, so what lies far from the origin is counted from
 * an anchor. This is zero for a point that is near, and else the whole numbers closest to it. */
vista_vec3 vista_anchor_near(vista_vec3 point);
/* The anchor near a placement's first corner. */
vista_vec3 vista_placement_anchor(const vista_source_model *source,
                                  const vista_mesh_place *placement);

/* Moves every placement. */
void vista_source_move(vista_source_model *source, vista_vec3 way);

/* ---- For the importers ---------------------------------------------------------------------- */

void vista_source_warn(const vista_source_model *source, const char *format, ...)
    VISTA_PRINTF(2, 3);

/* glTF's default material. */
vista_source_material vista_default_material(void);

/* The path of a file that the source names, which is also noted in `files`. It is looked for beside
 * the file `beside`, if that is not NULL, and then beside the source. */
const char *vista_source_locate(vista_source_model *source, const char *beside, const char *name);
bool vista_source_has_file(const vista_source_model *source, const char *name);

/* Finds and reads a file that the source names. `path` is for messages. */
vista_status vista_source_read_named(vista_source_model *source, const char *beside,
                                     const char *name, size_t limit, vista_arena *arena,
                                     const char **path, vista_bytes *file, vista_error *error);

/* Reads the image's file. One that is missing gets a warning and no bytes. */
vista_status vista_source_load_image(vista_source_model *source, const char *beside,
                                     const char *name, vista_source_image *image,
                                     vista_error *error);

/* Whether the material has a base colour texture that was found. */
bool vista_source_has_texture(const vista_source_model *source, uint32_t material);

/* Whether `list`, which may be NULL, has the name between two line ends. */
bool vista_is_listed(const char *list, const char *name);

/* Finds an ending such as "_LOD2", and yields the length of the name before it. */
bool vista_name_has_level(const char *name, uint32_t *level, size_t *stem_length);

/* Puts the placements in order, checks them, and applies what the options say about size. */
vista_status vista_source_finish(vista_source_model *source, vista_error *error);

/* The first step of that. Until then, each node whose name gives a level is a thing of its own. */
vista_status vista_source_order(vista_source_model *source, vista_error *error);

#endif
