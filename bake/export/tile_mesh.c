/* A tile of terrain, buildings, a scan or proxies, as a tile of the tileset. */
#include <stdio.h>

#include "bake/export/table.h"
#include "bake/export/tileset.h"

/* A tile that has children is quantized to this share of its error. */
#define STEP_OF_ERROR (1.0 / 16)

/* Each vertex goes its own way, so that the tile bends with the Earth. */
static void move_to_earth(const vista_export_worker *worker, vista_vec3 origin,
                          vista_geometry *geometry, vista_tile_node *node)
{
    const vista_affine to_world = vista_export_local_frame(worker->reader, origin);
    const vista_affine to_tile = vista_affine_invert(&node->frame);
    VISTA_EACH (vista_vertex, vertex, geometry->vertices) {
        vista_vec3 at = vista_affine_point(&to_world, vista_vec3_widen(vertex->position));
        at = vista_affine_point(&to_tile, vista_earth_from_world(&worker->earth, at));
        vista_vec3_narrow(vertex->position, at);
        vista_box_include(&node->box, vista_vec3_widen(vertex->position), 0);
        if (isnan(at.x)) /* which finishing the file refuses */
            node->box.max[0] = INFINITY;
    }
}

static vista_status fill(vista_tile_content *c, const vista_listed_tile *tile,
                         const vista_export_mesh *mesh, vista_error *error)
{
    vista_tile_node *node = c->node;
    const vista_vec3 low = vista_vec3_load(node->box.min);
    const vista_vec3 size = vista_sub(vista_vec3_load(node->box.max), low);
    if (!isfinite(node->size = vista_length(size)))
        return VISTA_OK;
    node->error = tile->is_leaf ? 0 : tile->record.error;
    const double step = fmax(fmax(fmax(size.x, size.y), fmax(size.z, 1)) / UINT16_MAX,
                             tile->is_leaf ? 0 : tile->record.error * STEP_OF_ERROR);
    vista_streams streams = {0};
    vista_streams_add_mesh(&streams, &mesh->geometry, c->imagery != NULL,
                           (vista_mesh_packing){step, low, (uint32_t)mesh->features.count});
    const vista_status status = vista_content_add_mesh(
        c, c->set->reader.manifest.strings + tile->layer->name, mesh, &streams, NULL, error);
    vista_streams_free(&streams);
    vista_affine from_steps = vista_affine_scaling(step);
    from_steps.origin = low;
    vista_content_add_node(c, &from_steps);
    if (mesh->features.count)
        vista_glb_add_table(&c->glb, mesh->features.items, mesh->features.count,
                            &c->set->properties);
    node->box = vista_box_grown(node->box, step);
    return status;
}

/* The upper tiles of a globe are continents of sea round what is exported. */
static bool dwarfs_the_area(const vista_export_reader *reader, const vista_listed_tile *tile)
{
    const vista_box *area = &reader->ground_area;
    const double degrees = fmax(area->max[0] - area->min[0], area->max[2] - area->min[2]);
    return !reader->grid->has_map_axes && tile->layer->role == VISTA_ROLE_TERRAIN &&
           !tile->is_leaf && ldexp(1.0 / 8, tile->record.level) > 2 * degrees;
}

vista_status vista_tileset_add_mesh(vista_tileset *set, vista_export_worker *worker, size_t index,
                                    vista_error *error)
{
    const vista_listed_tile *tile = &set->reader.tiles.items[index];
    const vista_vec3 origin = vista_vec3_load(tile->record.origin);
    vista_tile_content content = {set, worker, &set->nodes[index],
                                  tile->imagery.size ? &tile->imagery : NULL};
    vista_export_mesh mesh = {0};
    if (dwarfs_the_area(&set->reader, tile))
        return VISTA_OK;
    vista_status status = vista_export_read_mesh(worker, &tile->content, true, &mesh, error);
    if (status == VISTA_OK)
        status = vista_geometry_tidy(&mesh.geometry, error);
    if (status == VISTA_OK && mesh.geometry.indices.count) {
        content.node->frame = vista_tile_frame(worker, origin);
        snprintf(content.node->content, sizeof content.node->content, "%zu.glb", index);
        move_to_earth(worker, origin, &mesh.geometry, content.node);
        set->triangles += vista_geometry_triangles(&mesh.geometry);
        vista_glb_begin(&content.glb, NULL);
        status = vista_content_finish(&content, fill(&content, tile, &mesh, error), error);
    }
    vista_export_mesh_free(&mesh);
    return status;
}
