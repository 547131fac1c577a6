/* The tree of a tileset's JSON. */
#include <strings.h>

#include "bake/base/report.h"
#include "bake/tileset/reader.h"

enum { MAX_DEPTH = 200, MAX_TILES = 1 << 24 };

#define LARGEST_CULLED 200e3 /* metres: a larger ball is not round on a map */

bool vista_tile_enter(vista_document *d, const vista_volume *volume, vista_tile_context *context)
{
    vista_tileset_reader *r = d->reader;
    if (++context->depth > MAX_DEPTH)
        vista_gltf_fail(&d->g, NULL, "it holds itself, or is more than %d tiles deep", MAX_DEPTH);
    if (++r->tile_count > MAX_TILES)
        vista_gltf_fail(&d->g, NULL, "more than %d tiles; give the world an \"area\"", MAX_TILES);
    const vista_ball ball = vista_volume_ball(volume, &context->transform);
    if (!vista_gltf_ok(&d->g) || isinf(r->options->area.min.x) || !(ball.radius < LARGEST_CULLED))
        return vista_gltf_ok(&d->g);
    const vista_vec3 at = vista_tileset_to_world(r, ball.center);
    return vista_rect_holds(vista_rect_grown(r->options->area, ball.radius * 1.01),
                            (vista_point){at.x, at.z});
}

const cJSON *vista_first_content(vista_gltf *g, const cJSON *tile)
{
    const cJSON *several = vista_gltf_array(g, tile, "contents");
    return several ? several->child : vista_gltf_member(tile, "content");
}

static void add_metadata(vista_gltf *g, cJSON *all, const cJSON *entity)
{
    const cJSON *properties = vista_gltf_member(entity, "properties");
    for (const cJSON *p = cJSON_IsObject(properties) ? properties->child : NULL; p; p = p->next) {
        cJSON_DeleteItemFromObjectCaseSensitive(all, p->string);
        vista_gltf_need(g, cJSON_AddItemToObject(all, p->string, cJSON_Duplicate(p, true)));
    }
}

/* It follows from the path below the first tileset, so that ids survive changes to other tiles. */
static uint64_t key_of(vista_document *d, const char *path)
{
    vista_tileset_reader *r = d->reader;
    const uint64_t key = vista_hash_string(path + r->folder_length);
    const uint32_t copy = vista_index_find(&r->copies, key) + 1; /* 0 for the first */
    vista_gltf_need(&d->g, vista_index_put(NULL, &r->copies, key, copy));
    return vista_hash_mix(key, copy);
}

static vista_status read_content(vista_tileset_reader *r, const char *path, vista_content content)
{
    vista_document d;
    vista_document_begin(&d, r, path);
    const vista_bytes file = vista_document_load(&d);
    if (vista_gltf_ok(&d.g))
        vista_content_read(&d, file, content);
    return vista_document_end(&d);
}

void vista_tile_take_content(vista_document *tileset, const cJSON *tile, const cJSON *content,
                             const char *uri, const vista_tile_context *context)
{
    vista_gltf *g = &tileset->g;
    const vista_reporter *reporter = tileset->reader->options->files->reporter;
    const char *path = vista_document_resolve(tileset, content, uri);
    const uint32_t group = vista_gltf_whole(g, content, "group", VISTA_NONE);
    cJSON *properties = cJSON_CreateObject();
    if (vista_gltf_need(g, properties)) {
        add_metadata(g, properties,
                     cJSON_GetArrayItem(vista_gltf_array(g, g->json, "groups"), (int)group));
        add_metadata(g, properties, vista_gltf_member(tile, "metadata"));
        add_metadata(g, properties, vista_gltf_member(content, "metadata"));
    }
    if (vista_gltf_ok(g) &&
        (!reporter || vista_gltf_check(g, vista_check_stop(reporter, g->error))))
        vista_gltf_check(
            g, read_content(tileset->reader, path,
                            (vista_content){*context, key_of(tileset, path), properties}));
    cJSON_Delete(properties);
}

static void inherit(vista_gltf *g, const cJSON *tile, vista_tile_context *context)
{
    const char *refine = vista_gltf_text(g, tile, "refine");
    double matrix[16];
    if (*refine && strcasecmp(refine, "ADD") != 0 && strcasecmp(refine, "REPLACE") != 0)
        vista_gltf_fail(g, vista_gltf_member(tile, "refine"), "must be ADD or REPLACE");
    if (*refine)
        context->adds = !strcasecmp(refine, "ADD");
    if (vista_gltf_numbers(g, tile, "transform", matrix, 16)) {
        const vista_affine own = vista_affine_from_columns(matrix);
        context->transform = vista_affine_join(&context->transform, &own);
    }
}

static void visit(vista_document *d, const cJSON *tile, vista_tile_context context)
{
    vista_gltf *g = &d->g;
    inherit(g, tile, &context);
    const vista_volume volume = vista_volume_read(g, tile);
    if (!vista_tile_enter(d, &volume, &context))
        return;
    if (vista_gltf_member(tile, "implicitTiling")) {
        vista_implicit_walk(d, tile, &volume, &context);
        return;
    }
    const cJSON *children = vista_gltf_array(g, tile, "children"), *child;
    const bool is_replaced = !context.adds && children && children->child;
    for (const cJSON *c = is_replaced ? NULL : vista_first_content(g, tile); c;
         c = vista_next_content(c)) {
        const char *key = vista_gltf_member(c, "url") ? "url" : "uri"; /* before 1.0 */
        vista_tile_take_content(d, tile, c, vista_gltf_text(g, c, key), &context);
    }
    cJSON_ArrayForEach (child, children)
        visit(d, child, context);
}

static void check_requirements(vista_gltf *g)
{
    static const char known[] =
        "\n3DTILES_content_gltf\n3DTILES_bounding_volume_S2\n3DTILES_metadata\n";
    const char *version = vista_gltf_text(g, vista_gltf_member(g->json, "asset"), "version");
    const cJSON *list = vista_gltf_array(g, g->json, "extensionsRequired"), *name;
    if (!*version || !vista_gltf_member(g->json, "root"))
        vista_gltf_fail(g, NULL, "not a tileset: it needs asset.version and a root");
    if (*version != '0' && *version != '1')
        vista_gltf_fail(g, NULL, "3D Tiles version %.20s; only 1.0 and 1.1 are read", version);
    cJSON_ArrayForEach (name, list)
        if (cJSON_IsString(name) && !vista_is_listed(known, name->valuestring))
            vista_gltf_fail(g, NULL, "it requires the extension %.80s, which is not supported",
                            name->valuestring);
}

void vista_tileset_walk(vista_document *tileset, vista_tile_context context)
{
    vista_gltf *g = &tileset->g;
    const char *up = vista_gltf_text(g, vista_gltf_member(g->json, "asset"), "gltfUpAxis");
    context.from_gltf = !strcasecmp(up, "Z")   ? vista_affine_scaling(1)
                        : !strcasecmp(up, "X") ? (vista_affine){{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}
                                               : VISTA_AFFINE_TO_Z_UP;
    check_requirements(g);
    vista_gather_credits(tileset);
    visit(tileset, vista_gltf_member(g->json, "root"), context);
}
