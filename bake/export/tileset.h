/* The parts of writing 3D Tiles. */
#ifndef VISTA_BAKE_EXPORT_TILESET_H
#define VISTA_BAKE_EXPORT_TILESET_H

#include <stdatomic.h>

#include "bake/export/columns.h"
#include "bake/export/streams.h"
#include "store/platform/platform.h"

#define VISTA_TILES_FOLDER "vistalod-tiles" /* beside tileset.json; it has all the other files */

enum { VISTA_TILE_NAME_SIZE = 40 };

/* A tile of the tileset. A zeroed one has no content and no children. */
typedef struct vista_tile_node {
    vista_affine frame; /* rigid, to the Earth */
    vista_box box;      /* in that frame */
    double error;       /* of its content, in metres */
    double size;        /* of the largest thing in it: the error of leaving it out */
    char content[VISTA_TILE_NAME_SIZE];
    VISTA_ARRAY(struct vista_tile_node) children;
} vista_tile_node;

/* One level of a model, in a file that its tiles share. */
typedef struct vista_shared_mesh {
    char name[VISTA_TILE_NAME_SIZE]; /* empty until it is written */
    vista_export_mesh mesh;          /* its parts alone are kept */
    vista_streams streams;
    vista_box box;
} vista_shared_mesh;

/* One size of a texture, likewise. */
typedef struct vista_shared_image {
    bool is_written;
    char name[VISTA_TILE_NAME_SIZE], type[16]; /* empty if glTF cannot hold it */
} vista_shared_image;

typedef struct vista_tileset {
    vista_export_reader reader;
    vista_property_texts properties;
    vista_arena arena;
    const char *folder;
    char *copyright;
    vista_tile_node *nodes; /* by listed tile */
    vista_monitor *monitor; /* guards the next two */
    vista_shared_mesh (*meshes)[VISTA_IMPOSTOR + 1];
    vista_shared_image (*images)[VISTA_MAX_TEXTURE_SIZES];
    atomic_uint_least64_t tiles, bytes, triangles, instances;
} vista_tileset;

/* ---- Files (tileset_files.c) ---------------------------------------------------------------- */

/* Makes the folder, and clears it of an earlier export. */
vista_status vista_tileset_prepare(vista_tileset *set, vista_error *error);
vista_status vista_tileset_write(vista_tileset *set, const char *name, vista_bytes bytes,
                                 vista_error *error);

/* These write the file when it is first asked for. */
vista_status vista_tileset_share_mesh(vista_tileset *set, vista_export_worker *worker,
                                      uint32_t model, uint32_t level,
                                      const vista_shared_mesh **mesh, vista_error *error);
vista_status vista_tileset_share_image(vista_tileset *set, vista_export_worker *worker,
                                       uint32_t texture, uint32_t size,
                                       const vista_shared_image **image, vista_error *error);

/* ---- Content (tile_content.c, tile_mesh.c, tile_instances.c) -------------------------------- */

/* The GLB file of one tile. */
typedef struct vista_tile_content {
    vista_tileset *set;
    vista_export_worker *worker;
    vista_tile_node *node;         /* has its frame, its error and the file's name */
    const vista_blob_ref *imagery; /* or NULL */
    vista_glb glb;
} vista_tile_content;

/* Adds a mesh of the streams, which the file `uri` has unless that is NULL. */
vista_status vista_content_add_mesh(vista_tile_content *content, const char *name,
                                    const vista_export_mesh *mesh, const vista_streams *streams,
                                    const char *uri, vista_error *error);
/* Adds a node of the last mesh. `within` places it in the tile's frame. */
cJSON *vista_content_add_node(vista_tile_content *content, const vista_affine *within);
/* Ends the file, and writes it if `status` is VISTA_OK. */
vista_status vista_content_finish(vista_tile_content *content, vista_status status,
                                  vista_error *error);

/* Each fills the node of a listed tile, and writes its content. */
vista_status vista_tileset_add_mesh(vista_tileset *set, vista_export_worker *worker, size_t index,
                                    vista_error *error);
vista_status vista_tileset_add_instances(vista_tileset *set, vista_export_worker *worker,
                                         size_t index, vista_error *error);

/* ---- The tree (tileset_tree.c) -------------------------------------------------------------- */

/* The local frame at a point of the world, on the Earth. */
vista_affine vista_tile_frame(const vista_export_worker *worker, vista_vec3 point);

/* Moves `child` into `parent`, unless it is empty, and grows the parent's box and error to hold it.
 */
vista_status vista_tile_adopt(vista_tile_node *parent, vista_tile_node *child, vista_error *error);
void vista_tile_node_free(vista_tile_node *node);

/* Writes tileset.json, and the tilesets that it names. */
vista_status vista_tileset_write_tree(vista_tileset *set, const vista_tile_node *root,
                                      vista_error *error);

#endif
