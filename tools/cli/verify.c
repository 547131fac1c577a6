#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/base/index.h"
#include "src/base/vector.h"
#include "src/particles/tile.h"
#include "src/tiles/ellipsoid.h"
#include "src/tiles/grid.h"
#include "src/tiles/tables.h"
#include "store/offline/nav_reader.h"
#include "tools/cli/commands.h"

enum { MAX_LISTED = 1000 };

typedef struct checker {
    vista_archive world;
    vista_manifest manifest;
    vista_nav_record nav; /* zero unless the world has a sound one */
    vista_index seen;
    cJSON *problems;
    uint64_t problem_count, blobs, not_cached;
} checker;

/* All agents' layers have the same cells. */
static bool is_nav_layer(const checker *c, const char *name)
{
    for (uint32_t agent = 0; vista_nav_layer(&c->manifest, agent); agent++)
        if (!strcmp(name, vista_nav_layer_name(agent)))
            return true;
    return false;
}

static void add_problem(checker *c, const char *place, vista_error *error)
{
    vista_error_prefix(error, "%s", place);
    if (c->problem_count++ < MAX_LISTED)
        cJSON_AddItemToArray(c->problems, cJSON_CreateString(error->message));
}

/* Parses a blob and says what it needs of the manifest, and what its reference should count. */
static vista_status parse(vista_blob_kind kind, vista_bytes blob, vista_page *page,
                          vista_limits *needs, uint32_t *count, vista_error *error)
{
    vista_mesh_blob mesh;
    vista_instance_blob instances;
    vista_texture texture;
    switch (kind) {
    case VISTA_BLOB_PAGE:
        VISTA_TRY(vista_parse_page(blob, page, error));
        *needs = page->needs, *count = page->tile_count;
        return VISTA_OK;
    case VISTA_BLOB_MESH:
        VISTA_TRY(vista_parse_mesh(blob, &mesh, error));
        *needs = mesh.needs, *count = mesh.mesh.surface_index_count / 3;
        return VISTA_OK;
    case VISTA_BLOB_INSTANCES:
        VISTA_TRY(vista_parse_instances(blob, &instances, error));
        *needs = instances.needs, *count = instances.count;
        return VISTA_OK;
    case VISTA_BLOB_TEXTURE: return vista_parse_texture(blob, &texture, error);
    default: return vista_parse_data(blob, &(vista_bytes){0}, error);
    }
}

static vista_status check_content(const checker *c, const vista_blob_ref *ref, vista_bytes blob,
                                  vista_page *page, vista_error *error)
{
    vista_limits needs = {0};
    uint32_t count = ref->count;
    VISTA_TRY(parse(ref->kind, blob, page, &needs, &count, error));
    if (!vista_limits_hold(needs, vista_manifest_limits(&c->manifest)))
        return VISTA_DAMAGED(error, "blob: it names a model, material, set or raster that the "
                                    "world lacks");
    if (count != ref->count)
        return VISTA_DAMAGED(error, "reference: it counts %" PRIu32 ", and its blob %" PRIu32,
                             ref->count, count);
    return VISTA_OK;
}

static vista_status check_emitters(vista_bytes blob, vista_error *error)
{
    vista_bytes data;
    VISTA_TRY(vista_parse_data(blob, &data, error));
    return vista_parse_emitter_tile(data, &(vista_emitter_tile){0}, error);
}

static void check_blob(checker *c, const vista_blob_ref *ref, const vista_tile_record *tile,
                       const char *layer, const char *place, int depth);

/* Boxes are floats about each tile's own origin, so they agree only to a rounding. */
static bool holds(const vista_box *outer, const vista_box *inner)
{
    const double slack = 0.01 + 1e-4 * vista_length(vista_sub(vista_vec3_load(outer->max),
                                                              vista_vec3_load(outer->min)));
    for (int axis = 0; axis < 3; axis++)
        if (inner->min[axis] < outer->min[axis] - slack ||
            inner->max[axis] > outer->max[axis] + slack)
            return false;
    return true;
}

static void name_tile(char *place, size_t size, const char *layer, const vista_tile_record *tile)
{
    snprintf(place, size, "%.100s tile %d/%d/%d", layer, (int)tile->level, (int)tile->x,
             (int)tile->z);
}

static void check_children(checker *c, const vista_tile_record *parent,
                           const vista_tile_record *children, uint32_t count, const char *layer)
{
    const vista_box outer = vista_tile_box(parent);
    for (const vista_tile_record *child = children; child < children + count; child++) {
        const vista_box box = vista_tile_box(child);
        char place[256];
        vista_error error = {0};
        if (!holds(&outer, &box))
            (void)VISTA_DAMAGED(&error, "box: it sticks out of its parent's");
        else if (child->error > parent->error)
            (void)VISTA_DAMAGED(&error, "error: %g m is more than its parent's %g m", child->error,
                                parent->error);
        else
            continue;
        name_tile(place, sizeof place, layer, child);
        add_problem(c, place, &error);
    }
}

/* Whether a tile's own vertices or instances lie in its box. The blob is known to be sound. */
static bool holds_content(const checker *c, const vista_tile_record *tile, vista_blob_kind kind,
                          vista_bytes blob)
{
    vista_box all = vista_box_empty();
    vista_mesh_blob parsed;
    vista_instance_blob instances;
    if (kind == VISTA_BLOB_MESH && vista_parse_mesh(blob, &parsed, NULL) == VISTA_OK) {
        const vista_mesh *mesh = &parsed.mesh;
        const vista_vec3 origin = vista_vec3_load(tile->origin);
        double turn[4];
        vista_grid_of(c->manifest.world->grid)->frame(origin, turn);
        for (const uint16_t *p = mesh->positions;
             p < mesh->positions + 4 * (size_t)mesh->vertex_count; p += 4) {
            const vista_vec3 at =
                vista_add(vista_vec3_widen(mesh->offset),
                          vista_mul(vista_vec3_widen(mesh->scale), (vista_vec3){p[0], p[1], p[2]}));
            vista_box_include(&all, vista_add(origin, vista_rotate(turn, at)), 0);
        }
    }
    const vista_box box = vista_tile_box(tile);
    if (kind == VISTA_BLOB_INSTANCES && vista_parse_instances(blob, &instances, NULL) == VISTA_OK) {
        /* A model need not touch its own origin, so that may lie outside by as much as its reach.
         */
        for (uint32_t run = 0, i = 0; run < instances.run_count; run++) {
            const double reach = vista_length(vista_vec3_widen(instances.runs[run].center));
            for (const uint32_t end = i + instances.runs[run].count; i < end; i++) {
                double at[3], scale = 0;
                for (int k = 0; k < 3; k++) {
                    at[k] = (double)(instances.origin[k] + instances.places[3 * (size_t)i + k]) /
                            VISTA_LATTICE;
                    scale = fmax(scale, fabsf(instances.scales[3 * (size_t)i + k]));
                }
                if (vista_box_distance(&box, vista_vec3_load(at)) > reach * scale)
                    vista_box_include(&all, vista_vec3_load(at), 0);
            }
        }
    }
    return holds(&box, &all);
}

static void check_tiles(checker *c, const vista_page *page, const char *layer, int depth)
{
    for (const vista_tile_record *tile = page->tiles; tile < page->tiles + page->tile_count;
         tile++) {
        char place[256];
        name_tile(place, sizeof place, layer, tile);
        if (tile->child_count)
            check_children(c, tile, page->tiles + tile->first_child, tile->child_count, layer);
        for (uint32_t i = 0; i < tile->blob_count; i++)
            check_blob(c, &page->refs[tile->first_blob + i], tile, layer, place, depth + 1);
    }
}

static void check_blob(checker *c, const vista_blob_ref *ref, const vista_tile_record *tile,
                       const char *layer, const char *place, int depth)
{
    /* Two references to one blob are checked apart if they say different things of it. */
    const bool is_page = ref->kind == VISTA_BLOB_PAGE;
    const uint64_t key = vista_hash_bytes(is_page ? vista_hash_string(layer) : 0, ref,
                                          offsetof(vista_blob_ref, extra));
    const bool is_new = vista_index_find(&c->seen, key) == VISTA_NONE;
    vista_error error;
    if (is_page && tile && !is_new) {
        (void)VISTA_DAMAGED(&error, "tile tree: two tiles name one page");
        add_problem(c, place, &error);
    }
    if (!ref->size || (!is_new && (!tile || ref->kind != VISTA_BLOB_MESH)))
        return; /* a mesh that tiles share is tried in the box of each */
    vista_index_put(NULL, &c->seen, key, 0);
    vista_bytes blob = {0};
    vista_page page = {0};
    vista_status status = depth > VISTA_MAX_TREE_DEPTH
                              ? VISTA_DAMAGED(&error, "tile tree: it is too deep")
                              : vista_archive_read(&c->world, ref, &blob, &error);
    if (status == VISTA_OK)
        status = check_content(c, ref, blob, &page, &error);
    if (status == VISTA_OK && ref->kind == VISTA_BLOB_DATA && !strcmp(layer, VISTA_EMITTER_LAYER))
        status = check_emitters(blob, &error);
    if (status == VISTA_OK && tile && ref->kind != VISTA_BLOB_PAGE && c->nav.cells &&
        is_nav_layer(c, layer))
        status = vista_nav_check_blob(&c->nav, tile, blob, &error);
    if (status == VISTA_ERROR_NOT_FOUND && c->world.kind == VISTA_ARCHIVE_CACHE) {
        c->not_cached += is_new;
        return;
    }
    c->blobs += is_new;
    if (status == VISTA_OK && tile && !holds_content(c, tile, ref->kind, blob))
        status = VISTA_DAMAGED(&error, "box: its content sticks out of it");
    if (status == VISTA_OK && tile)
        check_children(c, tile, page.tiles, page.top_count, layer);
    if (status != VISTA_OK)
        add_problem(c, place, &error);
    else if (page.tile_count)
        check_tiles(c, &page, layer, depth);
    vista_bytes_free(&blob);
}

static void check_nav_record(checker *c)
{
    vista_error error;
    vista_nav_reader reader;
    const vista_nav_options defaults = VISTA_NAV_OPTIONS_INIT;
    const vista_status status = vista_nav_reader_open(&reader, &c->world, &defaults, &error);
    if (status == VISTA_OK)
        c->nav = reader.spec;
    else if (status != VISTA_ERROR_NOT_FOUND || c->world.kind != VISTA_ARCHIVE_CACHE)
        add_problem(c, "the record of nav", &error);
    vista_nav_reader_close(&reader);
}

static void check_world(checker *c)
{
    const vista_manifest *m = &c->manifest;
    char place[256];
    if (vista_nav_layer(m, 0))
        check_nav_record(c);
    for (uint32_t i = 0; i < m->model_count; i++) {
        for (uint32_t level = 0; level <= VISTA_IMPOSTOR; level++) {
            snprintf(place, sizeof place, "model \"%.100s\" level %u",
                     m->strings + m->models[i].name, (unsigned)level);
            if (level < m->models[i].level_count || level == VISTA_IMPOSTOR)
                check_blob(c, &m->models[i].meshes[level], NULL, "", place, 0);
        }
        snprintf(place, sizeof place, "the collider of \"%.100s\"", m->strings + m->models[i].name);
        if (m->colliders)
            check_blob(c, &m->colliders[i].mesh, NULL, "", place, 0);
        if (m->octahedral)
            check_blob(c, &m->octahedral[i], NULL, "", place, 0);
    }
    for (uint32_t i = 0; i < m->texture_count; i++) {
        for (uint32_t size = 0; size < VISTA_MAX_TEXTURE_SIZES; size++) {
            snprintf(place, sizeof place, "texture %u size %u", (unsigned)i, (unsigned)size);
            check_blob(c, &m->textures[i].sizes[size], NULL, "", place, 0);
        }
    }
    for (uint32_t i = 0; i < m->layer_count; i++) {
        const char *layer = m->strings + m->layers[i].name;
        snprintf(place, sizeof place, "the roots of %.100s", layer);
        check_blob(c, &m->layers[i].roots, NULL, layer, place, 0);
    }
}

static void report(checker *c)
{
    if (!command_wants_json()) {
        for (const cJSON *each = c->problems->child; each; each = each->next)
            puts(each->valuestring);
        printf("%" PRIu64 " blobs checked, %" PRIu64 " %s\n", c->blobs, c->problem_count,
               c->problem_count == 1 ? "problem" : "problems");
        cJSON_Delete(c->problems);
        return;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "blobs", (double)c->blobs);
    if (c->world.kind == VISTA_ARCHIVE_CACHE)
        cJSON_AddNumberToObject(json, "notCached", (double)c->not_cached);
    cJSON_AddNumberToObject(json, "problemCount", (double)c->problem_count);
    cJSON_AddItemToObject(json, "problems", c->problems);
    command_report(json);
}

static int run(const char *const *operands)
{
    vista_error error;
    vista_bytes blob = {0};
    checker c = {.problems = cJSON_CreateArray()};
    if (!c.problems)
        return command_fail("out of memory");
    if (vista_archive_open(&c.world, operands[0], NULL, &error) == VISTA_OK &&
        vista_archive_manifest(&c.world, &blob, &c.manifest, &error) == VISTA_OK) {
        c.blobs++;
        check_world(&c);
    } else {
        add_problem(&c, "the manifest", &error);
    }
    report(&c);
    vista_bytes_free(&blob);
    vista_index_free(NULL, &c.seen);
    vista_archive_close(&c.world);
    if (!c.problem_count)
        return EXIT_SUCCESS;
    return command_fail(c.blobs ? "%s is damaged" : "%s cannot be read as a world", operands[0]);
}

const command verify_command = {
    .name = "verify",
    .operands = "WORLD",
    .summary = "Check every blob, reference, box and error of a world, bundle or cache.",
    .example = "vistalod verify alps.vista",
    .min_operands = 1,
    .max_operands = 1,
    .run = run};
