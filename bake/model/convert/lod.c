/* A glTF file with levels added. Its meshes are simplified together, as they stand in the scene,
 * so that triangles go where they matter and leaves in many meshes thin out as one crown. */
#include <stdio.h>

#include "bake/base/parallel.h"
#include "bake/model/convert/convert.h"
#include "bake/model/gltf/glb.h"
#include "bake/model/impostor.h"
#include "bake/model/levels.h"
#include "bake/model/read.h"
#include "store/world/world_file.h"

typedef struct mesh_plan {
    const vista_mesh_place *first; /* NULL if the mesh stays whole */
    uint32_t uses;
    vista_geometry part;               /* of the level in hand */
    uint32_t levels[VISTA_MAX_LEVELS]; /* meshes of the new file; VISTA_NONE where none is left */
} mesh_plan;

typedef struct job {
    vista_lod_report *report;
    vista_source_model posed, stored; /* as the model looks, and as its file has it */
    vista_vec3 anchor;                /* which `posed` and `whole` count from */
    vista_model_options quiet;
    vista_bytes converted;
    vista_geometry whole;
    vista_palette palette;
    vista_levels levels;
    vista_impostor impostor;
    vista_gltf gltf;
    vista_glb glb;
    mesh_plan *plans;
    uint32_t mesh_count;
} job;

/* Levels are not made of a mesh with morph targets, since they could not follow them. */
static bool must_stay_whole(const cJSON *mesh)
{
    const cJSON *primitive;
    cJSON_ArrayForEach (primitive, vista_gltf_member(mesh, "primitives"))
        if (vista_gltf_member(primitive, "targets"))
            return true;
    return false;
}

static vista_status simplify(job *j, vista_error *error)
{
    vista_geometry *all = j->levels.geometry;
    VISTA_EACH (const vista_mesh_place, p, j->stored.placements) {
        if (p->level > 0)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "it has levels already");
        mesh_plan *plan = &j->plans[p->mesh];
        plan->uses++;
        if (plan->first || vista_affine_determinant(&p->transform) == 0 ||
            must_stay_whole(j->gltf.lists[GLTF_MESHES].items[p->mesh]))
            continue;
        plan->first = p;
        size_t before = all->vertices.count;
        VISTA_TRY(vista_geometry_append(all, &j->stored.meshes.items[p->mesh].geometry,
                                        &p->transform, error));
        for (size_t v = before; v < all->vertices.count; v++)
            all->vertices.items[v].owner = p->mesh;
    }
    j->levels.count = 1;
    vista_level_plan plan = {
        .count = j->quiet.levels, .ratio = j->quiet.ratio, .threads = vista_jobs_threads(0)};
    return all->indices.count ? vista_levels_simplify(&j->levels, plan, &j->palette, error)
                              : VISTA_OK;
}

static void delete_name(cJSON *json, const char *key, const char *name)
{
    cJSON *list = vista_gltf_member(json, key), *item;
    cJSON_ArrayForEach (item, list)
        if (cJSON_IsString(item) && !strcmp(item->valuestring, name))
            break;
    if (item)
        cJSON_Delete(cJSON_DetachItemViaPointer(list, item));
    if (list && !list->child)
        cJSON_DeleteItemFromObjectCaseSensitive(json, key);
}

/* Moves every view, decompressed, and every image into the new file's one buffer. */
static void copy_bytes(job *j)
{
    vista_glb *glb = &j->glb;
    cJSON *item;
    uint32_t index = 0;
    cJSON_ArrayForEach (item, vista_gltf_member(glb->json, "bufferViews")) {
        cJSON_DeleteItemFromObjectCaseSensitive(item, "extensions");
        vista_glb_fill_view(glb, item, vista_gltf_view(&j->gltf, index++));
    }
    delete_name(glb->json, "extensionsUsed", "EXT_meshopt_compression");
    delete_name(glb->json, "extensionsRequired", "EXT_meshopt_compression");
    const vista_source_image *image = j->stored.images.items;
    cJSON_ArrayForEach (item, vista_gltf_member(glb->json, "images")) {
        if (vista_gltf_member(item, "uri") && image->file.size)
            vista_glb_fill_image(glb, item, image->file);
        image++;
    }
}

/* A mesh goes by its index where its name would not tell it from the others. */
static void name_level(const job *j, uint32_t mesh, uint32_t level, char *name, size_t room)
{
    const char *own = j->stored.meshes.items[mesh].name;
    bool usable = *own && strlen(own) + sizeof "gf_lod..4294967295" <= room;
    for (uint32_t i = 0; usable && i < j->mesh_count; i++)
        usable = i == mesh || strcmp(own, j->stored.meshes.items[i].name) != 0;
    if (usable)
        snprintf(name, room, "gf_lod.%s.%u", own, level);
    else
        snprintf(name, room, "gf_lod.%u.%u", mesh, level);
}

static void add_mesh_level(job *j, uint32_t mesh, uint32_t level)
{
    mesh_plan *plan = &j->plans[mesh];
    const vista_geometry *original = &j->stored.meshes.items[mesh].geometry;
    const vista_geometry *shown = level && plan->first ? &plan->part : original;
    plan->levels[level] = VISTA_NONE;
    if (shown == &plan->part && shown->indices.count) {
        plan->part.attributes = original->attributes;
        char name[256];
        name_level(j, mesh, level, name, sizeof name);
        plan->levels[level] =
            vista_glb_add_mesh(&j->glb, name, &plan->part, j->gltf.lists[GLTF_MATERIALS].count);
    }
    j->report->levels[level].triangles += (uint64_t)plan->uses * vista_geometry_triangles(shown);
    j->report->levels[level].bytes +=
        plan->uses && shown->indices.count ? vista_geometry_packed_size(shown) : 0;
    vista_geometry_free(&plan->part);
}

static vista_status add_level(job *j, uint32_t level, vista_error *error)
{
    const vista_geometry *all = &j->levels.geometry[level];
    for (size_t at = 0, end; level && at < all->indices.count; at = end) {
        end = vista_geometry_run_end(all, at, true);
        mesh_plan *plan = &j->plans[vista_geometry_corner(all, at)->owner];
        vista_affine back = vista_affine_invert(&plan->first->transform);
        VISTA_TRY(vista_geometry_append_run(&plan->part, all, at, end, &back, error));
    }
    for (uint32_t mesh = 0; mesh < j->mesh_count; mesh++)
        add_mesh_level(j, mesh, level);
    j->report->levels[level].error = j->levels.errors[level];
    return VISTA_OK;
}

static void move_member(vista_glb *glb, cJSON *from, cJSON *to, const char *key)
{
    cJSON *member = cJSON_DetachItemFromObjectCaseSensitive(from, key);
    if (member)
        vista_glb_set(glb, to, key, member);
}

/* A level replaces its node with all that is below it, and is not animated with it. So such a node
 * hands its mesh to a new child. */
static cJSON *isolate_mesh(vista_glb *glb, cJSON *node)
{
    bool may_move = vista_gltf_member(glb->json, "animations") && !vista_gltf_member(node, "skin");
    if (!may_move && !vista_gltf_member(node, "children"))
        return node;
    cJSON *child;
    vista_glb_set_number(glb, vista_glb_array(glb, node, "children"), NULL,
                         vista_glb_add_node(glb, NULL, VISTA_NONE, &child));
    move_member(glb, node, child, "mesh");
    move_member(glb, node, child, "skin");
    if (vista_gltf_extension(node, "EXT_mesh_gpu_instancing"))
        move_member(glb, vista_gltf_member(node, "extensions"),
                    vista_glb_object(glb, child, "extensions"), "EXT_mesh_gpu_instancing");
    return child;
}

static void link_levels(job *j, cJSON *node, uint32_t mesh)
{
    static const char *const shared[] = {"matrix", "translation", "rotation",
                                         "scale",  "skin",        "extensions"};
    vista_glb *glb = &j->glb;
    uint32_t first = glb->counts[GLTF_NODES];
    for (uint32_t level = 1; level < j->levels.count; level++) {
        char name[256];
        cJSON *other;
        name_level(j, mesh, level, name, sizeof name);
        vista_glb_add_node(glb, name, j->plans[mesh].levels[level], &other);
        for (size_t i = 0;
             j->plans[mesh].levels[level] != VISTA_NONE && i < sizeof shared / sizeof *shared; i++)
            if (vista_gltf_member(node, shared[i]))
                vista_glb_set(glb, other, shared[i],
                              cJSON_Duplicate(vista_gltf_member(node, shared[i]), true));
    }
    cJSON *ids = vista_glb_array(glb, vista_glb_extension(glb, node, "MSFT_lod"), "ids");
    for (uint32_t id = first; id < glb->counts[GLTF_NODES]; id++)
        vista_glb_set_number(glb, ids, NULL, id);
}

static void link_nodes(job *j)
{
    cJSON *node;
    uint32_t left = j->gltf.lists[GLTF_NODES].count;
    cJSON_ArrayForEach (node, vista_gltf_member(j->glb.json, "nodes")) {
        if (left-- == 0) /* the rest are new */
            break;
        uint32_t mesh = vista_gltf_index(&j->gltf, vista_gltf_member(node, "mesh"), GLTF_MESHES);
        if (mesh != VISTA_NONE && j->plans[mesh].first && j->levels.count > 1)
            link_levels(j, isolate_mesh(&j->glb, node), mesh);
    }
}

/* Its node is in no scene, like the levels': not every reader knows the extension that hides one.
 */
static vista_status add_impostor(job *j, vista_error *error)
{
    vista_glb *glb = &j->glb;
    VISTA_TRY(vista_impostor_bake(&j->posed, &j->whole, &j->palette, glb->counts[GLTF_MATERIALS],
                                  &j->impostor, error));
    j->report->impostor = j->impostor.cards.indices.count > 0;
    if (!j->report->impostor)
        return VISTA_OK;
    vista_glb_fill_image(glb, vista_glb_add(glb, GLTF_IMAGES), j->impostor.atlas);
    j->impostor.material.record.maps[VISTA_MAP_BASE_COLOR].texture =
        vista_glb_last(glb, GLTF_IMAGES);
    uint32_t materials = vista_glb_add_material(glb, &j->impostor.material) + 1;
    uint32_t mesh = vista_glb_add_mesh(glb, "Impostor", &j->impostor.cards, materials);
    cJSON *node;
    vista_glb_add_node(glb, "Impostor", mesh, &node);
    vista_glb_move_node(glb, node, j->anchor);
    return VISTA_OK;
}

static void add_passport(job *j)
{
    vista_glb *glb = &j->glb;
    const vista_lod_report *report = j->report;
    cJSON *passport = vista_glb_object(glb, vista_glb_object(glb, glb->json, "extras"), "passport");
    cJSON *levels = vista_glb_set(glb, passport, "levels", cJSON_CreateArray());
    for (uint32_t i = 0; i < report->level_count; i++) {
        cJSON *level = vista_glb_object(glb, levels, NULL);
        vista_glb_set_number(glb, level, "ratio",
                             (double)report->levels[i].triangles /
                                 (double)report->levels->triangles);
        vista_glb_set_number(glb, level, "error", report->levels[i].error);
    }
    vista_glb_set(glb, passport, "impostor", cJSON_CreateBool(report->impostor));
    vista_glb_set(glb, passport, "castShadows",
                  cJSON_CreateBool(vista_source_casts_shadows(&j->posed)));
    if (j->quiet.category)
        vista_glb_set_text(glb, passport, "category", j->quiet.category);
}

static vista_status read_stored(job *j, vista_error *error)
{
    if (!vista_is_gltf_path(j->quiet.source))
        VISTA_TRY(vista_source_to_glb(&j->posed, &j->converted, error));
    j->stored.options = &j->quiet;
    vista_gltf_open(&j->gltf, &j->stored, j->converted, error);
    j->gltf.unposed = true;
    vista_gltf_read_scene(&j->gltf);
    VISTA_TRY(j->gltf.status);
    j->mesh_count = j->gltf.lists[GLTF_MESHES].count;
    if (!VISTA_TAKE(&j->stored.arena, j->plans, j->mesh_count))
        return VISTA_FAIL_MEMORY(error);
    return vista_source_finish(&j->stored, error);
}

/* Returns the anchor that the source then counts from. */
static vista_vec3 bring_near(vista_source_model *source)
{
    vista_vec3 anchor = vista_placement_anchor(source, source->placements.items);
    vista_source_move(source, vista_times(anchor, -1));
    return anchor;
}

static vista_box bounds_of(const job *j)
{
    vista_box box = vista_geometry_bounds(&j->whole);
    vista_vec3_store(box.min, vista_add(vista_vec3_load(box.min), j->anchor));
    vista_vec3_store(box.max, vista_add(vista_vec3_load(box.max), j->anchor));
    return box;
}

static vista_status build(job *j, vista_error *error)
{
    VISTA_TRY(vista_palette_bake(&j->palette, &j->posed, error));
    VISTA_TRY(read_stored(j, error));
    j->anchor = bring_near(&j->posed);
    bring_near(&j->stored);
    VISTA_TRY(vista_source_merge(&j->posed, j->posed.placements.items, j->posed.placements.count, 0,
                                 NULL, &j->whole, error));
    VISTA_TRY(simplify(j, error));
    *j->report = (vista_lod_report){
        .level_count = j->levels.count, .bounds = bounds_of(j), .hash = j->levels.hash};
    cJSON *copy = cJSON_Duplicate(j->gltf.json, true);
    if (!copy)
        return VISTA_FAIL_MEMORY(error);
    vista_glb_begin(&j->glb, copy);
    copy_bytes(j);
    vista_glb_mend_meshes(&j->glb, &j->gltf);
    vista_glb_mend_materials(&j->glb, &j->gltf);
    delete_name(copy, "extensionsRequired", "KHR_materials_pbrSpecularGlossiness");
    for (uint32_t level = 0; level < j->levels.count; level++)
        VISTA_TRY(add_level(j, level, error));
    link_nodes(j);
    if (vista_source_wants_impostor(&j->posed))
        VISTA_TRY(add_impostor(j, error));
    add_passport(j);
    return j->gltf.status;
}

vista_status vista_lod_write(const vista_model_options *options, const char *output,
                             vista_lod_report *report, vista_error *error)
{
    job j = {.report = report,
             .quiet = {.source = options->source,
                       .category = options->category,
                       .levels = options->levels,
                       .ratio = options->ratio},
             .palette.previews_only = true};
    vista_status status = vista_source_read(&j.posed, options, error);
    if (status == VISTA_OK && (status = build(&j, error)) != VISTA_OK)
        vista_error_prefix(error, "%s", options->source);
    if (status == VISTA_OK)
        status = vista_glb_save(&j.glb, output, error);
    for (uint32_t i = 0; j.plans && i < j.mesh_count; i++)
        vista_geometry_free(&j.plans[i].part);
    vista_glb_abandon(&j.glb);
    vista_gltf_close(&j.gltf);
    vista_impostor_free(&j.impostor);
    vista_levels_free(&j.levels);
    vista_palette_free(&j.palette);
    vista_geometry_free(&j.whole);
    vista_bytes_free(&j.converted);
    vista_source_free(&j.stored);
    vista_source_free(&j.posed);
    return status;
}
