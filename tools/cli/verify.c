#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/base/index.h"
#include "src/tiles/tables.h"
#include "store/archive.h"
#include "tools/cli/commands.h"

enum { MAX_LISTED = 1000 };

typedef struct checker {
    vista_archive world;
    vista_manifest manifest;
    vista_index seen;
    cJSON *problems;
    uint64_t problem_count, blobs, not_cached;
} checker;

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

static void check_blob(checker *c, const vista_blob_ref *ref, const char *layer, const char *place,
                       int depth);

static void check_tiles(checker *c, const vista_page *page, const char *layer, int depth)
{
    for (const vista_tile_record *tile = page->tiles; tile < page->tiles + page->tile_count;
         tile++) {
        char place[256];
        snprintf(place, sizeof place, "%.100s tile %d/%d/%d", layer, (int)tile->level, (int)tile->x,
                 (int)tile->z);
        for (uint32_t i = 0; i < tile->blob_count; i++)
            check_blob(c, &page->refs[tile->first_blob + i], layer, place, depth + 1);
    }
}

static void check_blob(checker *c, const vista_blob_ref *ref, const char *layer, const char *place,
                       int depth)
{
    /* Two references to one blob are checked apart if they say different things of it. */
    const uint64_t key = vista_hash_bytes(ref->hash, ref, offsetof(vista_blob_ref, extra));
    if (!ref->size || vista_index_find(&c->seen, key) != VISTA_NONE)
        return;
    vista_index_put(NULL, &c->seen, key, 0);
    vista_error error;
    vista_bytes blob = {0};
    vista_page page = {0};
    vista_status status = depth > VISTA_MAX_TREE_DEPTH
                              ? VISTA_DAMAGED(&error, "tile tree: it is too deep")
                              : vista_archive_read(&c->world, ref, &blob, &error);
    if (status == VISTA_OK)
        status = check_content(c, ref, blob, &page, &error);
    if (status == VISTA_ERROR_NOT_FOUND && c->world.kind == VISTA_ARCHIVE_CACHE) {
        c->not_cached++;
        return;
    }
    c->blobs++;
    if (status != VISTA_OK)
        add_problem(c, place, &error);
    else if (page.tile_count)
        check_tiles(c, &page, layer, depth);
    vista_bytes_free(&blob);
}

static void check_world(checker *c)
{
    const vista_manifest *m = &c->manifest;
    char place[256];
    for (uint32_t i = 0; i < m->model_count; i++) {
        for (uint32_t level = 0; level <= VISTA_IMPOSTOR; level++) {
            snprintf(place, sizeof place, "model \"%.100s\" level %u",
                     m->strings + m->models[i].name, (unsigned)level);
            if (level < m->models[i].level_count || level == VISTA_IMPOSTOR)
                check_blob(c, &m->models[i].meshes[level], "", place, 0);
        }
    }
    for (uint32_t i = 0; i < m->texture_count; i++) {
        for (uint32_t size = 0; size < VISTA_MAX_TEXTURE_SIZES; size++) {
            snprintf(place, sizeof place, "texture %u size %u", (unsigned)i, (unsigned)size);
            check_blob(c, &m->textures[i].sizes[size], "", place, 0);
        }
    }
    for (uint32_t i = 0; i < m->layer_count; i++) {
        const char *layer = m->strings + m->layers[i].name;
        snprintf(place, sizeof place, "the roots of %.100s", layer);
        check_blob(c, &m->layers[i].roots, layer, place, 0);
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
    return c.problem_count ? command_fail("%s is damaged", operands[0]) : EXIT_SUCCESS;
}

const command verify_command = {.name = "verify",
                                .operands = "WORLD",
                                .summary = "Check every blob and reference of a world or bundle.",
                                .example = "vistalod verify alps.vista",
                                .min_operands = 1,
                                .max_operands = 1,
                                .run = run};
