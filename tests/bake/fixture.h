/* Making inputs for the baker, and reading back what it wrote. */
#ifndef VISTA_TESTS_BAKE_FIXTURE_H
#define VISTA_TESTS_BAKE_FIXTURE_H

#include <vistalod/bake.h>

#include "src/base/array.h"
#include "src/base/vector.h"
#include "store/world/world_file.h"
#include "tests/support/support.h"

#define VOID (-9999.0) /* every raster's no-data value */

typedef struct raster {
    const char *name; /* .tif holds floats, and .png bytes */
    int width, height;
    double (*value)(int column, int row, int band);
    int bands;           /* 0: 1 */
    const char *crs;     /* or NULL */
    double transform[6]; /* all zero for a plain image */
} raster;

const char *write_raster(raster spec);
/* Writes samples, band after band. */
void save_raster(const char *path, raster spec, const double *values);
double hills(int column, int row, int band);
double level_ground(int column, int row, int band); /* at 10 m */

/* A JSON member that lists the models "tree" and "rock". */
const char *test_models(void);

/* Descriptions are written with ' for ", and saved in the scratch folder. */
const char *write_description(const char *text);
extern char bake_warnings[8192]; /* of the last bake */
vista_status try_bake(const char *description, const char *output, unsigned threads);

typedef struct tile {
    vista_tile_record record;
    uint32_t role;
    const char *layer;
    bool is_leaf;
    vista_bytes blobs[4];
    vista_blob_ref refs[4];
    vista_mesh_blob mesh;
    vista_instance_blob instances;
} tile;

typedef struct instance {
    vista_vec3 at;
    uint64_t id;
    const int16_t *rotation;
    float scale;
    const char *model, *set;
    const tile *tile;
} instance;

typedef struct world {
    vista_bytes manifest_blob;
    vista_manifest manifest;
    uint64_t hash;
    VISTA_ARRAY(tile) tiles;
    VISTA_ARRAY(instance) instances;
} world;

/* Both last until the next call of either. Each bake is of a new "world.vista". */
const world *read_world(const char *path);
const world *bake(const char *format, ...) VISTA_PRINTF(1, 2);

/* Of the last bake's blobs that meet an SQL condition. */
double stored_bytes(const char *condition);

vista_vec3 vertex_at(const tile *t, uint32_t index_place);

/* The height of a tile's surface, or of the finest terrain; NaN where there is none. */
double tile_height(const tile *t, double x, double z);
double ground_height(const world *w, double x, double z);

/* Where GDAL puts each sample of a raster in the world, and its value. Voids are left out. */
typedef VISTA_ARRAY(vista_vec3) samples;
samples project_samples(const world *w, const char *path);

/* The greatest distance of the samples in a tile's box from its surface, which must cover them. */
double measure_tile(const tile *t, const samples *all);

#endif
