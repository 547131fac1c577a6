/* The tree of a tileset, and its JSON. */
#include <stdio.h>

#include "bake/export/tileset.h"

enum { MOST_TILES_IN_FILE = 128 }; /* a branch that has more goes into a tileset of its own */

#define LEAST_ERROR 0.002 /* by which a parent's exceeds its children's, even when rounded */

vista_affine vista_tile_frame(const vista_export_worker *worker, vista_vec3 point)
{
    const vista_affine near = vista_earth_near(&worker->earth, point);
    vista_affine local = vista_export_local_frame(worker->reader, point);
    local.origin = (vista_vec3){0, 0, 0};
    return vista_affine_join(&near, &local);
}

void vista_tile_node_free(vista_tile_node *node)
{
    VISTA_EACH (vista_tile_node, child, node->children)
        vista_tile_node_free(child);
    VISTA_FREE_ARRAY(NULL, node->children);
}

vista_status vista_tile_adopt(vista_tile_node *parent, vista_tile_node *child, vista_error *error)
{
    /* An empty tile would show a hole in place of a parent that has content. */
    if (!*child->content && (*parent->content || child->children.count < 2)) {
        VISTA_EACH (vista_tile_node, below, child->children)
            VISTA_TRY(vista_tile_adopt(parent, below, error));
        return VISTA_OK;
    }
    if (!VISTA_PUSH(NULL, parent->children, *child))
        return VISTA_FAIL_MEMORY(error);
    const vista_affine from_earth = vista_affine_invert(&parent->frame);
    const vista_affine to_parent = vista_affine_join(&from_earth, &child->frame);
    vista_box_include_moved(&parent->box, &child->box, &to_parent);
    parent->size = fmax(parent->size, child->size);
    /* Viewers skip a tile whose error is no less than its parent's. */
    parent->error = fmax(fmax(parent->error, child->error + LEAST_ERROR),
                         *parent->content ? LEAST_ERROR : parent->size);
    *child = (vista_tile_node){0};
    return VISTA_OK;
}

/* The GLB writer's helpers build the JSON, and note when memory runs out. */
typedef struct tree_writer {
    vista_tileset *set;
    vista_glb json;
    unsigned file_count;
} tree_writer;

static double to_millimetres(double metres)
{
    return round(metres * 1000) / 1000;
}

static void set_volume(vista_glb *json, cJSON *tile, const vista_tile_node *node)
{
    const vista_box box = vista_box_grown(node->box, 0.005); /* for the rounding */
    const vista_vec3 low = vista_vec3_load(box.min);
    const vista_vec3 half = vista_times(vista_sub(vista_vec3_load(box.max), low), 0.5);
    double numbers[12];
    vista_vec3_store(numbers, vista_affine_point(&node->frame, vista_add(low, half)));
    vista_vec3_store(numbers + 3, vista_times(node->frame.x, half.x));
    vista_vec3_store(numbers + 6, vista_times(node->frame.z, -half.z));
    vista_vec3_store(numbers + 9, vista_times(node->frame.y, half.y));
    for (size_t i = 0; i < VISTA_COUNT_OF(numbers); i++)
        numbers[i] = to_millimetres(numbers[i]);
    vista_glb_set(json, vista_glb_object(json, tile, "boundingVolume"), "box",
                  cJSON_CreateDoubleArray(numbers, VISTA_COUNT_OF(numbers)));
}

static void describe(vista_glb *json, cJSON *tile, const vista_tile_node *node, const char *uri)
{
    set_volume(json, tile, node);
    vista_glb_set_number(json, tile, "geometricError", to_millimetres(node->error));
    /* Viewers add a child when its own box is near enough, and replace with all at once. */
    if (node->children.count || !*node->content)
        vista_glb_set_text(json, tile, "refine", *node->content ? "REPLACE" : "ADD");
    if (*uri)
        vista_glb_set_text(json, vista_glb_object(json, tile, "content"), "uri", uri);
}

static size_t count_tiles(const vista_tile_node *node, bool *is_cut)
{
    size_t count = 1;
    VISTA_EACH (const vista_tile_node, child, node->children)
        count += count_tiles(child, is_cut);
    *is_cut = count > MOST_TILES_IN_FILE;
    return *is_cut ? 1 : count;
}

static vista_status write_file(tree_writer *w, const vista_tile_node *root, const char *name,
                               vista_error *error);

/* `folder` leads from the file to the tiles. */
static vista_status add_tile(tree_writer *w, cJSON *tile, const vista_tile_node *node,
                             const char *folder, bool is_root, vista_error *error)
{
    char name[VISTA_TILE_NAME_SIZE], uri[sizeof VISTA_TILES_FOLDER + VISTA_TILE_NAME_SIZE] = "";
    bool is_cut = false;
    if (!is_root)
        count_tiles(node, &is_cut);
    if (is_cut)
        snprintf(name, sizeof name, "tileset-%u.json", w->file_count++);
    if (is_cut || *node->content)
        snprintf(uri, sizeof uri, "%s%s", folder, is_cut ? name : node->content);
    describe(&w->json, tile, node, uri);
    if (is_cut)
        return write_file(w, node, name, error);
    VISTA_EACH (const vista_tile_node, child, node->children) {
        cJSON *list = vista_glb_array(&w->json, tile, "children");
        VISTA_TRY(add_tile(w, vista_glb_object(&w->json, list, NULL), child, folder, false, error));
    }
    return VISTA_OK;
}

static vista_status save(tree_writer *w, const cJSON *top, const char *name, vista_error *error)
{
    vista_tileset *set = w->set;
    const char *path = vista_arena_print(&set->arena, "%s/tileset.json", set->reader.job->output);
    char *text = path && !w->json.failed ? cJSON_PrintUnformatted(top) : NULL;
    if (!text)
        return VISTA_FAIL_MEMORY(error);
    const vista_bytes bytes = {(const uint8_t *)text, strlen(text)};
    set->bytes += name ? 0 : bytes.size;
    const vista_status status = name ? vista_tileset_write(set, name, bytes, error)
                                     : vista_file_write(path, bytes.data, bytes.size, error);
    cJSON_free(text);
    return status;
}

/* The topmost has no `name`. */
static vista_status write_file(tree_writer *w, const vista_tile_node *root, const char *name,
                               vista_error *error)
{
    vista_glb *json = &w->json;
    cJSON *top = cJSON_CreateObject(), *asset = vista_glb_object(json, top, "asset");
    vista_glb_set_text(json, vista_glb_object(json, asset, "extras"), "generator", "Vistalod");
    vista_glb_set_text(json, asset, "version", "1.1");
    vista_glb_set_number(json, top, "geometricError",
                         to_millimetres(name ? root->error : fmax(root->size, root->error)));
    vista_status status = add_tile(w, vista_glb_object(json, top, "root"), root,
                                   name ? "" : VISTA_TILES_FOLDER "/", true, error);
    if (status == VISTA_OK)
        status = save(w, top, name, error);
    cJSON_Delete(top);
    return status;
}

vista_status vista_tileset_write_tree(vista_tileset *set, const vista_tile_node *root,
                                      vista_error *error)
{
    return write_file(&(tree_writer){set}, root, NULL, error);
}
