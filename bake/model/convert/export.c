/* A region of a world as GLB: a node for each tile and for each instance. */
#include <stdio.h>

#include "bake/model/convert/convert.h"
#include "bake/model/convert/stored.h"
#include "bake/model/mesh/quantize.h"
#include "store/archive/archive.h"

enum { MAX_INSTANCES = 250000, MAX_TRIANGLES = 10000000 };

typedef struct exporter {
    const vista_export_options *options;
    vista_export_report *report;
    vista_archive world;
    vista_bytes manifest_blob;
    vista_manifest manifest;
    vista_glb glb;
    vista_arena arena;
    uint32_t *images, *materials, *meshes; /* by texture, material and model: 1 + index, or 0 */
    uint64_t stored_triangles;
    const vista_layer_record *layer;
    cJSON *children; /* of the layer's node */
} exporter;

static vista_status need_material(exporter *e, uint32_t index, vista_error *error)
{
    if (e->materials[index])
        return VISTA_OK;
    vista_source_material material = vista_stored_material(&e->manifest, index);
    for (vista_map *map = material.record.maps; map < material.record.maps + VISTA_MAP_COUNT;
         map++) {
        uint32_t texture = map->texture;
        if (texture == VISTA_NONE)
            continue;
        if (!e->images[texture]) {
            VISTA_TRY(vista_glb_add_stored_image(
                &e->glb, &e->world, e->manifest.textures[texture].sizes, &map->texture, error));
            e->images[texture] = map->texture + 1;
        }
        map->texture = e->images[texture] - 1;
    }
    e->materials[index] = vista_glb_add_material(&e->glb, &material) + 1;
    return VISTA_OK;
}

/* Takes a model whole, and of a tile at `origin` the triangles that touch the area. */
static vista_status take_triangles(exporter *e, const vista_mesh *mesh, const double *origin,
                                   const vista_blob_ref *imagery, vista_geometry *out,
                                   vista_error *error)
{
    uint32_t ground = VISTA_NONE;

    for (const vista_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        uint32_t end = VISTA_MIN(part->first_index + part->index_count, mesh->surface_index_count);
        for (uint32_t at = part->first_index; at < end; at += 3) {
            vista_vertex corners[3];
            vista_box box = vista_box_empty();
            for (uint32_t k = 0; k < 3; k++) {
                corners[k] = vista_mesh_vertex(mesh, vista_mesh_index(mesh, at + k));
                vista_vec3 p = vista_vec3_widen(corners[k].position);
                vista_box_include(&box, origin ? vista_add(p, vista_vec3_load(origin)) : p, 0);
            }
            if (origin && !vista_boxes_meet_in_plan(&e->options->area, &box))
                continue;
            if (part->material != VISTA_NONE)
                VISTA_TRY(need_material(e, part->material, error));
            else if (ground == VISTA_NONE)
                VISTA_TRY(
                    vista_glb_add_ground_material(&e->glb, &e->world, imagery, &ground, error));
            for (uint32_t k = 0; k < 3; k++)
                corners[k].material =
                    part->material == VISTA_NONE ? ground : e->materials[part->material] - 1;
            VISTA_TRY(vista_geometry_add_triangle(out, corners, error));
        }
    }
    out->attributes = vista_mesh_attributes(mesh) | (imagery ? VISTA_HAS_UV0 : 0);
    if (!mesh->normals)
        VISTA_TRY(vista_geometry_shade_flat(out, error));
    return vista_geometry_tidy(out, error);
}

/* Yields VISTA_NONE if nothing of it is in the area. */
static vista_status add_mesh(exporter *e, const vista_blob_ref *ref, const char *name,
                             const double *origin, const vista_blob_ref *imagery, uint32_t *index,
                             vista_error *error)
{
    vista_bytes blob;
    vista_mesh_blob parsed;
    vista_geometry geometry = {0};
    VISTA_TRY(vista_archive_read(&e->world, ref, &blob, error));
    vista_status status = vista_parse_mesh(blob, &parsed, error);
    if (status == VISTA_OK && !vista_limits_hold(parsed.needs, vista_manifest_limits(&e->manifest)))
        status = VISTA_FAIL(error, VISTA_ERROR_FORMAT, "a mesh names a material that is not there");
    if (status == VISTA_OK)
        status = take_triangles(e, &parsed.mesh, origin, imagery, &geometry, error);
    *index = status == VISTA_OK && geometry.indices.count
                 ? vista_glb_add_mesh(&e->glb, name, &geometry, VISTA_NONE)
                 : VISTA_NONE;
    e->stored_triangles += vista_geometry_triangles(&geometry);
    e->report->triangles += origin ? vista_geometry_triangles(&geometry) : 0;
    vista_geometry_free(&geometry);
    vista_bytes_free(&blob);
    return status;
}

/* Adds a child to the layer's node. The first call creates that node. */
static cJSON *add_node(exporter *e, const char *name, uint32_t mesh, const double position[3])
{
    vista_glb *glb = &e->glb;
    cJSON *node;
    if (!e->children) {
        vista_glb_add_root(
            glb, vista_glb_add_node(glb, e->manifest.strings + e->layer->name, VISTA_NONE, &node));
        e->children = vista_glb_array(glb, node, "children");
    }
    vista_glb_set_number(glb, e->children, NULL, vista_glb_add_node(glb, name, mesh, &node));
    vista_glb_move_node(glb, node, vista_vec3_load(position));
    return node;
}

static vista_status add_tile(exporter *e, const vista_tile_record *tile,
                             const vista_blob_ref *blobs, vista_error *error)
{
    const vista_blob_ref *imagery = NULL;
    for (const vista_blob_ref *ref = blobs; ref < blobs + tile->blob_count; ref++)
        if (vista_blob_is_imagery(&e->manifest, ref))
            imagery = ref;
    char name[48];
    uint32_t mesh;
    snprintf(name, sizeof name, "%d/%d/%d", tile->level, tile->x, tile->z);
    VISTA_TRY(add_mesh(e, blobs, name, tile->origin, imagery, &mesh, error));
    if (mesh == VISTA_NONE)
        return VISTA_OK;
    cJSON *node = add_node(e, name, mesh, tile->origin);
    e->report->tiles++;
    double frame[4];
    vista_grid_of(e->manifest.world->grid)->frame(vista_vec3_load(tile->origin), frame);
    if (!vista_is_unturned(frame))
        vista_glb_set(&e->glb, node, "rotation", cJSON_CreateDoubleArray(frame, 4));
    return VISTA_OK;
}

static vista_status add_instance(exporter *e, const vista_instance_blob *blob, size_t at,
                                 uint32_t index, vista_error *error)
{
    double position[3], rotation[4], length = 0;
    for (int k = 0; k < 3; k++)
        position[k] = (double)(blob->origin[k] + blob->places[at * 3 + k]) / VISTA_LATTICE;
    if (!vista_boxes_meet_in_plan(&e->options->area, &(vista_box){{position[0], 0, position[2]},
                                                                  {position[0], 0, position[2]}}))
        return VISTA_OK;
    const vista_model_record *model = &e->manifest.models[index];
    const vista_blob_ref *ref =
        &model->meshes[VISTA_MIN(e->options->level, model->level_count - 1)];
    const char *name = e->manifest.strings + model->name;
    uint32_t mesh = e->meshes[index] - 1;
    if (mesh == VISTA_NONE)
        VISTA_TRY(add_mesh(e, ref, name, NULL, NULL, &mesh, error));
    e->meshes[index] = mesh + 1;
    for (int k = 0; k < 4; k++)
        length = hypot(length, blob->rotations[at * 4 + k]);
    for (int k = 0; k < 4; k++)
        rotation[k] = length > 0 ? blob->rotations[at * 4 + k] / length : k == 3;
    cJSON *node = add_node(e, name, mesh, position);
    vista_glb_set(&e->glb, node, "rotation", cJSON_CreateDoubleArray(rotation, 4));
    vista_glb_set(&e->glb, node, "scale", cJSON_CreateFloatArray(blob->scales + at * 3, 3));
    vista_glb_seal_last(&e->glb, GLTF_NODES);
    e->report->instances++;
    e->report->triangles += ref->count;
    return VISTA_OK;
}

static vista_status add_instances(exporter *e, const vista_blob_ref *ref, vista_error *error)
{
    vista_bytes blob;
    vista_instance_blob parsed;
    VISTA_TRY(vista_archive_read(&e->world, ref, &blob, error));
    vista_status status = vista_parse_instances(blob, &parsed, error);
    if (status == VISTA_OK && !vista_limits_hold(parsed.needs, vista_manifest_limits(&e->manifest)))
        status =
            VISTA_FAIL(error, VISTA_ERROR_FORMAT, "an instance names a model that is not there");
    for (uint32_t run = 0, at = 0; status == VISTA_OK && run < parsed.run_count; run++)
        for (uint32_t i = 0; status == VISTA_OK && i < parsed.runs[run].count; i++)
            status = add_instance(e, &parsed, at++, parsed.runs[run].model, error);
    vista_bytes_free(&blob);
    return status;
}

/* A leaf of instances and its proxy share a key. The instances are exported, and not the proxy. */
static vista_status visit_named(void *user, const vista_tile_record *tile,
                                const vista_blob_ref *blobs, int depth, bool *descend,
                                vista_error *error)
{
    (void)depth;
    exporter *e = user;
    const vista_tile_key *key = e->options->tile;
    *descend = vista_tile_leads_to(vista_tiling_of(e->manifest.world->grid),
                                   vista_tile_key_of(tile), *key);
    if (!*descend || tile->level != key->level || !tile->blob_count)
        return VISTA_OK;
    if (blobs->kind == VISTA_BLOB_INSTANCES)
        return add_instances(e, blobs, error);
    const bool is_own_proxy = e->layer->role == VISTA_ROLE_OBJECTS && tile->error == 0;
    return blobs->kind == VISTA_BLOB_MESH && !is_own_proxy ? add_tile(e, tile, blobs, error)
                                                           : VISTA_OK;
}

static vista_status visit(void *user, const vista_tile_record *tile, const vista_blob_ref *blobs,
                          int depth, bool *descend, vista_error *error)
{
    (void)depth;
    exporter *e = user;
    vista_box box = vista_tile_box(tile);
    *descend = vista_boxes_meet_in_plan(&e->options->area, &box);
    if (!*descend || !tile->blob_count)
        return VISTA_OK;
    if (e->report->instances > MAX_INSTANCES || e->stored_triangles > MAX_TRIANGLES)
        return VISTA_FAIL(
            error, VISTA_ERROR_LIMIT,
            "the region holds more than %d instances or %d triangles; choose a smaller area",
            MAX_INSTANCES, MAX_TRIANGLES);
    if (blobs->kind == VISTA_BLOB_INSTANCES)
        return add_instances(e, blobs, error);
    bool leaf = !tile->child_count && blobs[tile->blob_count - 1].kind != VISTA_BLOB_PAGE;
    if (blobs->kind != VISTA_BLOB_MESH || e->layer->role == VISTA_ROLE_OBJECTS ||
        !(leaf || tile->error < e->options->max_error))
        return VISTA_OK;
    *descend = false;
    return add_tile(e, tile, blobs, error);
}

static vista_status add_layers(exporter *e, vista_error *error)
{
    vista_manifest *m = &e->manifest;
    VISTA_TRY(vista_archive_manifest(&e->world, &e->manifest_blob, m, error));
    if (!vista_grid_of(m->world->grid)->has_map_axes && !e->options->tile)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a globe is exported one --tile at a time");
    if (!VISTA_TAKE(&e->arena, e->images, m->texture_count) ||
        !VISTA_TAKE(&e->arena, e->materials, m->material_count) ||
        !VISTA_TAKE(&e->arena, e->meshes, m->model_count))
        return VISTA_FAIL_MEMORY(error);
    if (m->strings[m->world->credits])
        vista_glb_set_text(&e->glb, vista_glb_object(&e->glb, e->glb.json, "asset"), "copyright",
                           m->strings + m->world->credits);
    for (e->layer = m->layers; e->layer < m->layers + m->layer_count; e->layer++) {
        e->children = NULL;
        const char *only = e->options->layer;
        if (vista_role_is_drawn(e->layer->role) &&
            (!only || !strcmp(only, m->strings + e->layer->name)))
            VISTA_TRY(vista_archive_walk(&e->world, &e->layer->roots,
                                         e->options->tile ? visit_named : visit, e, error));
    }
    if (!e->report->triangles && e->options->tile)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "no such tile holds a mesh or instances");
    const vista_box *world = &m->world->bounds;
    if (!e->report->triangles)
        return VISTA_FAIL(
            error, VISTA_ERROR_NOT_FOUND,
            "nothing lies in that area; the world has x from %.0f to %.0f and z from %.0f to %.0f",
            world->min[0], world->max[0], world->min[2], world->max[2]);
    return VISTA_OK;
}

vista_status vista_export(const vista_export_options *options, vista_export_report *report,
                          vista_error *error)
{
    exporter e = {.options = options, .report = report};
    *report = (vista_export_report){0};
    VISTA_TRY(vista_archive_open(&e.world, options->world, NULL, error));
    vista_glb_begin(&e.glb, NULL);
    vista_status status = add_layers(&e, error);
    if (status == VISTA_OK)
        status = vista_glb_save(&e.glb, options->output, error);
    else if (error && !strstr(error->message, options->world))
        vista_error_prefix(error, "%s", options->world);
    vista_glb_abandon(&e.glb);
    vista_arena_free(&e.arena);
    vista_bytes_free(&e.manifest_blob);
    vista_archive_close(&e.world);
    return status;
}
