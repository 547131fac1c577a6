/* The parts of reading a tileset. All its JSON is read as gltf.h reads glTF's, so the first failure
 * in a file is kept, and callers check only before they use memory. */
#ifndef VISTA_BAKE_TILESET_READER_H
#define VISTA_BAKE_TILESET_READER_H

#include "bake/model/gltf/gltf.h"
#include "bake/tileset/tileset.h"
#include "src/base/index.h"

/* What a world cannot hold. */
typedef enum vista_omission {
    VISTA_OMITTED_POINT_CLOUDS,
    VISTA_OMITTED_POINTS_AND_LINES,
    VISTA_OMITTED_VECTOR_TILES,
    VISTA_OMITTED_ID_TEXTURES,
    VISTA_OMITTED_METADATA,
    VISTA_OMISSION_COUNT
} vista_omission;

/* A mesh that may become a model, and one of its places in the tileset. */
typedef struct vista_mesh_use {
    vista_affine transform;
    uint32_t mesh, feature;
    bool is_instanced;
} vista_mesh_use;

typedef struct vista_tileset_reader {
    const vista_tileset_options *options;
    vista_tileset_source *out;
    vista_error *error;
    vista_arena arena;
    const char *archive;  /* the .3tz file, which then begins every path; or NULL */
    size_t folder_length; /* of the first tileset's path */
    bool is_blamed;       /* the error names its file */

    vista_earth earth; /* zeroed for a tileset in plain metres */
    vista_affine turn; /* applied after that */

    vista_index images, materials, meshes; /* by the hash of what they hold */
    vista_index features;                  /* by id */
    vista_index copies; /* by the hash of a path or an id: how often it came before */
    VISTA_ARRAY(vista_mesh_use) uses;
    size_t tile_count, id_key_count, omitted[VISTA_OMISSION_COUNT];
} vista_tileset_reader;

/* ---- Files (files.c) ------------------------------------------------------------------------ */

/* One file, or a part of one, that has JSON. It must not move while it is open. */
typedef struct vista_document {
    vista_gltf g;
    vista_tileset_reader *reader;
    vista_source_model source;
    vista_model_options options; /* `source` is its path */
} vista_document;

/* Finds the first tileset's path. */
vista_status vista_tileset_locate(vista_tileset_reader *reader, const char *given,
                                  const char **path);

/* Begins a document with no JSON yet. End it whatever the outcome. */
void vista_document_begin(vista_document *d, vista_tileset_reader *reader, const char *path);
/* Reads its file, unpacked if it is gzipped. The bytes last as long as the document. */
vista_bytes vista_document_load(vista_document *d);
/* `binary` is the buffer that has no URI. */
void vista_document_parse(vista_document *d, vista_bytes json, vista_bytes binary);
vista_status vista_document_end(vista_document *d);

/* The path of the file that a URI names. `place` is for errors, and may be NULL. */
const char *vista_document_resolve(vista_document *d, const cJSON *place, const char *uri);

/* Takes `size` bytes off the front of `rest`, or fails. */
vista_bytes vista_document_take(vista_document *d, vista_bytes *rest, uint64_t size);
uint32_t vista_document_word(vista_document *d, vista_bytes *rest);

static inline bool vista_has_magic(vista_bytes file, const char *magic)
{
    return file.size >= 4 && !memcmp(file.data, magic, 4);
}

/* ---- Bounding volumes (volume.c) ------------------------------------------------------------ */

typedef struct vista_volume {
    enum { VISTA_VOLUME_OTHER, VISTA_VOLUME_BOX, VISTA_VOLUME_REGION, VISTA_VOLUME_SPHERE } kind;
    double numbers[12];
} vista_volume;

typedef struct vista_ball {
    vista_vec3 center;
    double radius;
} vista_ball;

vista_volume vista_volume_read(vista_gltf *g, const cJSON *tile);
/* That of a child in an implicit tree. Bit 0 of `child` is its half in x, and so on. */
vista_volume vista_volume_divide(vista_volume volume, unsigned child, bool is_octree);
/* The radius is infinite for a volume of another kind. */
vista_ball vista_volume_ball(const vista_volume *volume, const vista_affine *transform);

/* ---- Tiles (walk.c, implicit.c) ------------------------------------------------------------- */

/* What a tile inherits. */
typedef struct vista_tile_context {
    vista_affine transform;
    vista_affine from_gltf; /* from glTF's up axis to Z */
    bool adds;              /* its children are shown with it, and not in its place */
    unsigned depth;
} vista_tile_context;

void vista_tileset_walk(vista_document *tileset, vista_tile_context context);

/* Counts a tile, and says whether it may touch the area. */
bool vista_tile_enter(vista_document *d, const vista_volume *volume, vista_tile_context *context);

/* Reads one of the tile's contents. `uri` stands for its own. */
void vista_tile_take_content(vista_document *tileset, const cJSON *tile, const cJSON *content,
                             const char *uri, const vista_tile_context *context);
/* The first of a tile's contents, or NULL; and the one after. */
const cJSON *vista_first_content(vista_gltf *g, const cJSON *tile);
static inline const cJSON *vista_next_content(const cJSON *content)
{
    return content->string ? NULL : content->next;
}

void vista_implicit_walk(vista_document *tileset, const cJSON *root, const vista_volume *volume,
                         const vista_tile_context *context);

/* ---- Tables of properties (components.c, batch_table.c, property_table.c) ------------------- */

typedef struct vista_component {
    const char *name, *old_name; /* in 1.1 and in 1.0 */
    size_t size;
    bool is_signed, is_float;
} vista_component;

/* By either name. It fails, and is NULL, for any other. */
const vista_component *vista_component_named(vista_gltf *g, const cJSON *place, const char *name);
/* Fails unless the bytes hold it. */
double vista_component_at(vista_gltf *g, const cJSON *place, const vista_component *type,
                          vista_bytes bytes, uint64_t index);
/* A number, or a list of them for a vector. An integer that a double cannot hold becomes text. */
cJSON *vista_element_at(vista_gltf *g, const cJSON *place, const vista_component *type,
                        uint32_t width, vista_bytes bytes, uint64_t index);
/* The components in a SCALAR, VEC3, MAT4 and so on. */
uint32_t vista_element_width(vista_gltf *g, const cJSON *place, const char *type);

/* A JSON object of properties, or NULL, for each feature. A zeroed one is empty. */
typedef VISTA_ARRAY(cJSON *) vista_property_rows;

/* Takes over `value`, which may be NULL after a failure. */
void vista_property_rows_set(vista_gltf *g, vista_property_rows *rows, size_t row, const char *key,
                             cJSON *value);
void vista_property_rows_free(vista_property_rows *rows);

/* The bytes of a column of a feature table or batch table, from its byteOffset on. */
vista_bytes vista_table_column(vista_gltf *g, const cJSON *column);
/* A value of the whole feature table. Leaves `values` as they are if it is absent. */
bool vista_table_global(vista_gltf *g, const char *key, const char *type, double *values,
                        int count);
void vista_batch_table_read(vista_document *table, uint32_t count, vista_property_rows *rows);

/* A table of a glTF file's EXT_structural_metadata. */
void vista_property_table_read(vista_document *model, const cJSON *table,
                               vista_property_rows *rows);

/* ---- Content (content.c, instanced.c, model.c) ---------------------------------------------- */

typedef struct vista_content {
    vista_tile_context context;
    uint64_t key;              /* which the ids of its features follow from */
    const cJSON *properties;   /* of its group, its tile and itself */
    vista_property_rows batch; /* of a b3dm or i3dm */
} vista_content;

/* `file` is the document's, or a part of it. */
void vista_content_read(vista_document *d, vista_bytes file, vista_content content);

/* The model of an i3dm, at each place in its feature table. */
void vista_instances_read(vista_document *table, const vista_content *content, uint32_t mesh);

/* Takes all that a glTF file shows. */
vista_status vista_model_read_content(vista_tileset_reader *reader, const char *path,
                                      vista_bytes file, const vista_content *content);
/* Takes it as one mesh with Y up. That is VISTA_NONE if it has no triangles. */
vista_status vista_model_read_whole(vista_tileset_reader *reader, const char *path,
                                    vista_bytes file, const vista_content *content, uint32_t *mesh);

/* ---- The result (gather.c, place.c) --------------------------------------------------------- */

/* Returns the index of the feature that has these properties, over the content's. It is `number`
 * there. Without a `row` or inherited properties it is nameless, unless `is_named`. */
uint32_t vista_gather_feature(vista_document *d, const vista_content *content, uint64_t number,
                              const cJSON *row, bool is_named);
/* Gives a mesh of the document the tileset's materials. */
void vista_gather_materials(vista_document *d, vista_geometry *geometry);
/* Then returns the index of its equal among the tileset's meshes. It may take over the geometry. */
uint32_t vista_gather_mesh(vista_document *d, vista_source_mesh *mesh, const char *category);
void vista_gather_credits(vista_document *d);

/* From the tileset's coordinates to the world's. */
vista_vec3 vista_tileset_to_world(const vista_tileset_reader *reader, vista_vec3 point);
/* Appends to the merged mesh. `owner` is for vertices that have none. */
vista_status vista_tileset_merge(vista_tileset_reader *reader, const vista_geometry *geometry,
                                 const vista_affine *transform, uint32_t owner);
/* Makes instances of the uses of meshes, or merges them. */
vista_status vista_tileset_settle_uses(vista_tileset_reader *reader);

#endif
