/* The host's own layers: a folder of files named <level>_<x>_<z>, each a tile's bytes. */
#include "bake/layers/host_layers.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

#include "store/output/output.h"
#include "store/platform/platform.h"
#include "store/write/data_layer.h"

typedef struct tile_file {
    long key[3]; /* level, x, z */
    const char *path;
} tile_file;
typedef VISTA_ARRAY(tile_file) file_list;

/* An extension may follow the key. */
static bool parse_key(const char *name, long key[3])
{
    for (int i = 0; i < 3; i++) {
        char *end;
        long limit = i ? VISTA_MAX_DATA_INDEX : VISTA_MAX_DATA_LEVEL;
        key[i] = strtol(name, &end, 10);
        if (end == name || key[i] < -limit || key[i] > limit ||
            (i < 2 ? *end != '_' : *end && *end != '.'))
            return false;
        name = end + 1;
    }
    return true;
}

static int compare_files(const void *left, const void *right)
{
    const tile_file *a = left, *b = right;
    for (int i = 0; i < 3; i++)
        if (a->key[i] != b->key[i])
            return a->key[i] < b->key[i] ? -1 : 1;
    return strcmp(a->path, b->path);
}

static vista_status list_file(vista_arena *arena, const char *folder, const char *name,
                              file_list *files, vista_error *error)
{
    tile_file file = {.path = vista_arena_print(arena, "%s/%s", folder, name)};
    if (!parse_key(name, file.key))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s/%s: a tile's file is named <level>_<x>_<z>, such as 0_-3_12, with a "
                          "level within %d and x and z within %d",
                          folder, name, VISTA_MAX_DATA_LEVEL, VISTA_MAX_DATA_INDEX);
    return file.path && VISTA_PUSH(NULL, *files, file) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status list_files(vista_arena *arena, const vista_reporter *reporter,
                               const char *folder, file_list *files, vista_error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", folder, strerror(errno));
    vista_status status = VISTA_OK;
    for (struct dirent *entry; status == VISTA_OK && (entry = readdir(listing));)
        if (entry->d_name[0] != '.' && strcmp(entry->d_name, "Thumbs.db") != 0)
            status = list_file(arena, folder, entry->d_name, files, error);
    closedir(listing);
    if (files->count == 0)
        vista_warn(reporter, "%s: the folder holds no tiles", folder);
    else
        qsort(files->items, files->count, sizeof(tile_file), compare_files);
    return status;
}

static vista_status add_file(const vista_layout *layout, vista_writer *writer,
                             const tile_file *file, vista_tile_tree *tree, vista_error *error)
{
    const vista_tile_key key = {(int32_t)file->key[0], (int32_t)file->key[1],
                                (int32_t)file->key[2]};
    vista_tile_draft tile;
    VISTA_TRY_IN(vista_place_data_tile(&vista_writer_manifest(writer)->world, key, &tile, error),
                 error, "%s", file->path);
    if (!vista_area_meets(layout, vista_tile_square(layout, key.level, key.x, key.z)))
        return VISTA_OK;
    uint8_t *data;
    size_t size;
    VISTA_TRY(vista_file_read(file->path, VISTA_MAX_BLOB_BYTES / 2, &data, &size, error));
    vista_status status = vista_add_data_tile(writer, tile, (vista_bytes){data, size}, tree, error);
    free(data);
    return status;
}

static vista_status add_layer(const vista_stage *stage, const vista_layer_spec *spec,
                              file_list *files, vista_tile_tree *tree, vista_error *error)
{
    VISTA_TRY(list_files(stage->arena, stage->reporter, spec->source, files, error));
    VISTA_EACH (const tile_file, file, *files) {
        if (file > files->items && !memcmp(file->key, file[-1].key, sizeof file->key))
            return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "%s: %s names the same tile",
                              file->path, file[-1].path);
        VISTA_TRY(vista_output_check_input(stage->options->output, file->path, error));
        VISTA_TRY(add_file(stage->layout, stage->writer, file, tree, error));
    }
    VISTA_TRY(vista_tree_join_roots(tree, error));
    return vista_writer_add_layer(stage->writer, spec->name, VISTA_ROLE_DATA, (float)spec->range,
                                  tree, error);
}

vista_status vista_bake_host_layers(const vista_stage *stage, vista_error *error)
{
    VISTA_EACH (const vista_layer_spec, spec, stage->description->layers) {
        file_list files = {0};
        vista_tile_tree tree = {.grid = stage->layout->site.grid->kind};
        VISTA_TRY(vista_blame_description(stage->reporter,
                                          vista_check_layer_name(spec->name, error), error));
        vista_status status = add_layer(stage, spec, &files, &tree, error);
        VISTA_FREE_ARRAY(NULL, files);
        vista_tree_free(&tree);
        VISTA_TRY(status);
    }
    return VISTA_OK;
}
