/* Models for the tests to work on, and a look inside the worlds that they become. */
#ifndef VISTA_TESTS_MODEL_FIXTURES_H
#define VISTA_TESTS_MODEL_FIXTURES_H

#include "bake/model/baked.h"
#include "bake/model/gltf/glb.h"
#include "store/archive/archive.h"
#include "tests/support/support.h"

/* Shapes are tidy. A square of `cells` by `cells` quads from the origin, over hills this high. */
vista_geometry make_hills(int cells, double side, double height);
/* Flat-shaded, of radius 1. The half with x above 0 has u from 0.6 to 0.9, the other 0.1 to 0.4. */
vista_geometry make_ball(int rings);
/* Separate cards, a fifth of a metre wide, in a cube of 2 m. */
vista_geometry make_crown(int cards);

double area_of(const vista_geometry *geometry);

/* Saves the shape as a GLB file with one material, and frees it. `texture` may be NULL; with
 * alpha it is a double-sided cut-out. */
const char *save_model(const char *name, vista_geometry shape, const float color[3],
                       const vista_image *texture);

/* A green disc on a transparent ground. */
const vista_image *leaf_texture(void);

/* JSON with ' for ". */
const char *json_file(const char *name, const char *json);

/* A .gltf file whose buffer 0 and view 0 hold the bytes. `members` has ' for ". */
const char *gltf_file(const char *name, const void *bytes, size_t size, const char *members);

/* One triangle in one node. FBX parts its numbers by commas; COLLADA's parts are XML with ' for ",
 * and its effect may name the images "color" ("color map.png") and "cut" ("cut.png"). */
const char *fbx_file(int up_axis, int centimetres, const char *vertices, const char *translation);
const char *collada_file(const char *asset, const char *vertices, const char *transform,
                         const char *profile);

/* Saves a copy in the format of a GDAL driver. */
const char *convert_image(const char *path, const char *driver, const char *name);

/* Of a GLB file. Release it with cJSON_Delete. */
cJSON *json_in(const char *glb);

typedef struct opened_world {
    vista_archive file;
    vista_manifest manifest;
    vista_arena arena;
} opened_world;

/* Bakes "world.vista" in the scratch folder from a description with ' for ". */
const char *bake_description(const char *json);
void open_world(opened_world *world, const char *path);
void close_world(opened_world *world);
/* These last until the world is closed. */
vista_bytes read_blob(opened_world *world, const vista_blob_ref *ref);
vista_mesh_blob read_mesh(opened_world *world, const vista_blob_ref *ref);

typedef struct tiles {
    size_t count;
    struct tile {
        vista_tile_record record;
        vista_blob_ref content;
        int depth;
    } items[256];
} tiles;

/* Of the world's one layer, parents first. They last until the next call. */
const tiles *list_tiles(opened_world *world, vista_layer_role role);

#endif
