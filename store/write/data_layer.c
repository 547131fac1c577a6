#include "store/write/data_layer.h"

#include <math.h>
#include <stdlib.h>

#include "src/base/error.h"
#include "src/base/index.h"
#include "src/tiles/geodetic.h"
#include "store/write/world_copy.h"

static const double HALF_HEIGHT = 1e6; /* data has no height, so its box spans all heights */

vista_status vista_check_layer_name(const char *name, vista_error *error)
{
    static const char *const taken[] = {
        "",        "terrain",    "trees",     "objects",   "buildings", "scenery",
        "nav",     "properties", "models",    "textures",  "emitters",  "trees.2",
        "trees.3", "trees.4",    "objects.2", "objects.3", "objects.4", "nav.2",
        "nav.3",   "nav.4",      "nav.5",     "nav.6",     "nav.7",     "nav.8"};
    for (size_t i = 0; i < VISTA_COUNT_OF(taken); i++)
        if (!strcmp(name, taken[i]))
            return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE,
                              "layers: the name \"%s\" is kept for the baker's own", name);
    return VISTA_OK;
}

vista_tile_draft vista_data_tile_draft(double bucket_size, vista_tile_key key)
{
    const double side = ldexp(bucket_size, key.level), x = key.x * side, z = key.z * side;
    return (vista_tile_draft){
        key.level,
        key.x,
        key.z,
        {x, 0, z},
        {{x, -HALF_HEIGHT, z}, {(key.x + 1.0) * side, HALF_HEIGHT, (key.z + 1.0) * side}}};
}

vista_status vista_place_data_tile(const vista_world_record *world, vista_tile_key key,
                                   vista_tile_draft *tile, vista_error *error)
{
    *tile = vista_data_tile_draft(world->bucket_size, key);
    if (world->grid == VISTA_GRID_PLANAR)
        return VISTA_OK;
    const vista_degrees area = vista_geodetic_tile(key);
    if (key.level > VISTA_GEODETIC_ROOT_LEVEL || area.west >= area.east || area.south >= area.north)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a globe has no tile %d/%d/%d",
                          (int)key.level, (int)key.x, (int)key.z);
    vista_vec3_store(tile->origin,
                     vista_ellipsoid_point((vista_geodetic){(area.west + area.east) / 2,
                                                            (area.south + area.north) / 2}));
    tile->box = vista_geodetic_box(area, world->lowest, world->highest);
    return VISTA_OK;
}

vista_status vista_add_data_tile(vista_writer *writer, vista_tile_draft tile, vista_bytes data,
                                 vista_tile_tree *tree, vista_error *error)
{
    vista_packed packed;
    VISTA_TRY(vista_pack_data(data.data, data.size, &packed, error));
    vista_status status = vista_writer_put(writer, &packed, error);
    free(packed.frame);
    VISTA_TRY(status);
    return vista_tree_add(tree, &tile, &packed.ref, 1, NULL, 0, NULL, error);
}

static vista_status check_tile(const vista_layer_def *def, uint32_t at, vista_index *seen,
                               vista_error *error)
{
    const vista_tile_key key = def->keys[at];
    const uint64_t hash = vista_hash_bytes(VISTA_FNV_START, &key, sizeof key);
    if (llabs(key.level) > VISTA_MAX_DATA_LEVEL || llabs(key.x) > VISTA_MAX_DATA_INDEX ||
        llabs(key.z) > VISTA_MAX_DATA_INDEX)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "its level must be within %d, and x and z within %d",
                          VISTA_MAX_DATA_LEVEL, VISTA_MAX_DATA_INDEX);
    if (def->sizes[at] > VISTA_MAX_BLOB_BYTES / 2 || (def->sizes[at] && !def->data[at]))
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "it needs data, of at most %d bytes",
                          VISTA_MAX_BLOB_BYTES / 2);
    if (vista_index_find(seen, hash) != VISTA_NONE)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "it is given twice");
    return vista_index_put(NULL, seen, hash, at) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status check_def(const vista_layer_def *def, vista_error *error)
{
    VISTA_TRY(vista_check_layer_name(def->name ? def->name : "", error));
    if (!(def->range >= 0 && def->range <= 1e9))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a range of %g; it must be from 0 to 1e9",
                          def->range);
    if (def->tile_count && (!def->keys || !def->data || !def->sizes))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a layer's tiles need keys, data and sizes");
    vista_index seen = {0};
    vista_status status = VISTA_OK;
    for (uint32_t i = 0; status == VISTA_OK && i < def->tile_count; i++)
        if ((status = check_tile(def, i, &seen, error)) != VISTA_OK)
            vista_error_prefix(error, "%.100s tile %d/%d/%d", def->name, (int)def->keys[i].level,
                               (int)def->keys[i].x, (int)def->keys[i].z);
    vista_index_free(NULL, &seen);
    return status;
}

static vista_status rewrite(vista_writer *writer, vista_archive *file, const vista_layer_def *def,
                            vista_tile_tree *tree, vista_error *error)
{
    VISTA_TRY(vista_world_copy(file, def->name, writer, error));
    const vista_world_record *world = &vista_writer_manifest(writer)->world;
    tree->grid = world->grid;
    for (uint32_t i = 0; i < def->tile_count; i++) {
        const vista_bytes data = {def->sizes[i] ? def->data[i] : "", def->sizes[i]};
        vista_tile_draft tile;
        VISTA_TRY_IN(vista_place_data_tile(world, def->keys[i], &tile, error), error, "%s",
                     file->name);
        VISTA_TRY(vista_add_data_tile(writer, tile, data, tree, error));
    }
    VISTA_TRY(vista_tree_join_roots(tree, error));
    return vista_writer_add_layer(writer, def->name, VISTA_ROLE_DATA, (float)def->range, tree,
                                  error);
}

vista_status vista_world_put_layer(const char *path, const vista_layer_def *def, vista_error *error)
{
    vista_layer_def given;
    vista_archive file;
    vista_writer *writer;
    vista_tile_tree tree = {0};
    VISTA_TRY(vista_check_sized(def, "vista_layer_def", error));
    vista_read_sized(&given, sizeof given, def);
    VISTA_TRY(check_def(&given, error));
    VISTA_TRY(vista_writer_begin(path, &writer, error)); /* first, as it locks out other writers */
    vista_status status = vista_archive_open_file(&file, path, error);
    if (status == VISTA_OK)
        status = rewrite(writer, &file, &given, &tree, error);
    vista_archive_close(&file);
    vista_tree_free(&tree);
    if (status == VISTA_OK)
        return vista_writer_finish(writer, error);
    vista_writer_abandon(writer);
    return status;
}
