/* Taking a tile, or a block of groups, through the stages. */
#include "src/draw/cluster_draw.h"
#include "src/draw/stages.h"
#include "src/model/blocks.h"

/* A mesh that is turned has a much tighter box in its own frame than in the world's axes. */
static bool is_mesh_occluded(const vista_culler *c, const vista_entry *entry, vista_box box)
{
    const vista_node *node = &entry->node;
    const bool is_turned = !vista_is_unturned(node->rotation);
    const vista_vec3 origin = is_turned ? vista_vec3_load(node->origin) : (vista_vec3){0};
    if (is_turned)
        box = vista_chunk_box(node->mesh, &((const vista_mesh_content *)entry->content)->extent);
    return vista_horizon_hides(&c->view->horizon, &box, node->rotation, origin) ||
           (c->view->occludes &&
            vista_occlusion_hides_box(c->view->occlusion, &box, is_turned ? node->rotation : NULL,
                                      origin));
}

static void list_mesh(const vista_culler *c, const vista_visible_tile *visible, bool is_hidden)
{
    const vista_node *node = &visible->entry->node, *rasters[VISTA_MAX_TILE_BLOBS];
    const vista_mesh_content *content = visible->entry->content;
    vista_tile_draw draw = {node,
                            .weight = visible->weight,
                            .ground = visible->tile.layer->role == VISTA_ROLE_TERRAIN,
                            .part_count = node->mesh->part_count,
                            .parts = node->mesh->parts,
                            .rasters = rasters};
    if (content->hidden_hash) {
        draw.part_count = (uint32_t)content->shown_parts.count;
        draw.parts = content->shown_parts.items;
    }
    vista_vec3_narrow(draw.position, vista_sub(vista_vec3_load(node->origin),
                                               vista_vec3_load(c->view->lister.list.origin)));
    for (uint32_t blob = 1; blob < vista_tile_blob_count(visible->tile); blob++) {
        const vista_entry *raster = vista_tile_peek(c->step->cache, visible->tile, blob);
        if (vista_entry_is_ready(raster))
            rasters[draw.raster_count++] = &raster->node;
    }
    vista_gather_tile(c->out, &draw, is_hidden);
}

void vista_cull_tile(const vista_culler *c, const vista_visible_tile *visible)
{
    const vista_box box = vista_tile_box(visible->tile.record);
    if (visible->instance_memory)
        vista_cull_instances(c, visible, &box);
    else if (!vista_view_takes_layer(c->view, visible->tile.layer))
        c->out->tiles_removed[VISTA_CULL_TAGS]++;
    else if (!vista_frustum_touches(&c->view->planes, &box, NULL))
        c->out->tiles_removed[VISTA_CULL_FRUSTUM]++;
    else
        list_mesh(c, visible, is_mesh_occluded(c, visible->entry, box));
}

void vista_cull_block(const vista_culler *c, size_t index)
{
    const vista_drawn_block *drawn = c->instances->blocks.items[index];
    const struct vista_block_display *view =
        drawn ? drawn->views[c->view->camera->view.viewer] : NULL;
    if (!view || view->shown_at != c->step->cache->round)
        return;
    const vista_lod_chain *model = vista_block_model(c->step, index);
    if (!model)
        return;
    const vista_group_block *block = c->step->lod->blocks.items[index];
    const vista_vec3 eye = c->view->planes.eye;
    const vista_planes planes = vista_frustum_planes(&c->view->planes, ~0U, eye);
    vista_centers centers;
    const objects groups = {vista_block_spheres(block, eye, &centers), VISTA_LANES, (float[3]){0},
                            &planes, vista_view_takes_class(c->view, block->cls)};
    cluster_draw b = {model, &view->display, drawn->first_slot};
    vista_mask lanes = in_frustum(c, &groups, view->display.present), inside;
    c->out->coarse |=
        view->display.coarse && groups.is_taken &&
        block->live & c->step->kernels->cull(&planes, &groups.spheres, VISTA_LANES, &inside);
    if (c->view->occludes) {
        vista_cylinders cylinders = {groups.spheres, groups.eye};
        vista_mask heavy = 0;
        fit_cylinders(c, &cylinders, model, true);
        VISTA_EACH_BIT (level, heavy_levels(model, view->display.shown_levels))
            heavy |= view->display.shown[level];
        lanes = unoccluded(c, &cylinders, lanes, heavy);
    }
    list_cluster(c, &b, lanes & ~drawn->mirrored, 1);
    b.mirrored = true;
    list_cluster(c, &b, lanes & drawn->mirrored, 1);
}
