/* What a viewer shows, cut down to one view's draw list. */
#include "src/scene/ladders.h"

/* The trees' fade with distance has this many steps, so that few batches change as one moves. */
enum { THINNING_STEPS = 64 };

typedef struct culler {
    const vista_scene *scene;
    const vista_viewer *viewer;
    const vista_frustum *frustum;
    vista_lister *lister;
    bool shadow;
} culler;

/* Up to 64 instances of one model and winding. */
typedef struct bunch {
    const vista_ladder *model;
    const vista_display *display;
    uint32_t first_slot;
    bool mirrored;
} bunch;

static void list_shown(const culler *c, const bunch *b, vista_mask lanes, float weight)
{
    VISTA_EACH_BIT (form, b->display->shown_forms)
        vista_lister_add(c->lister, vista_model_node(b->model, (unsigned)form), b->mirrored,
                         b->first_slot, b->display->shown[form] & lanes, weight);
}

/* Lists the first of the fading lanes with those that fade alike, and returns them. */
static vista_mask list_fade(const culler *c, const bunch *b, vista_mask fading, float weight)
{
    const vista_display *display = b->display;
    const unsigned first = vista_lowest_bit(fading), outgoing = display->outgoing[first];
    const float progress = vista_display_progress(display, first, c->scene->fade_clock);
    vista_mask alike = 0;
    VISTA_EACH_BIT (lane, fading)
        alike |= (vista_mask)(display->started[lane] == display->started[first] &&
                              display->outgoing[lane] == outgoing)
                 << lane;
    list_shown(c, b, alike, weight * progress);
    if (outgoing != VISTA_NO_FORM)
        vista_lister_add(c->lister, vista_model_node(b->model, outgoing), b->mirrored,
                         b->first_slot, alike, weight * (progress - 1));
    return alike;
}

static void list_bunch(const culler *c, const bunch *b, vista_mask lanes, float weight)
{
    if (c->shadow)
        lanes &= b->display->shadow;
    list_shown(c, b, lanes & ~b->display->fading, weight);
    for (vista_mask fading = lanes & b->display->fading; fading;)
        fading &= ~list_fade(c, b, fading, weight);
}

/* One view's pass over a tile of instances. */
typedef struct tile_pass {
    const vista_instance_tile *tile;
    vista_instance_view view;
    vista_planes planes;
    float weight;
    double rough; /* where trees begin to fade, or 0 if none of these does */
    vista_vec3 viewer;
} tile_pass;

static float thinning(const tile_pass *pass, const vista_spheres *spheres, size_t index,
                      double spread)
{
    double distance = vista_length(vista_sub(vista_sphere_center(spheres, index), pass->viewer));
    double left = VISTA_CLAMP(2 - (distance - spread) / pass->rough, 0, 1);
    return pass->weight * (float)ceil(left * THINNING_STEPS) / THINNING_STEPS;
}

static void list_thinned(const culler *c, const tile_pass *pass, const bunch *b, uint32_t index,
                         vista_mask lanes)
{
    const vista_cluster *cluster = &pass->tile->clusters[index];
    float nearest = thinning(pass, &pass->tile->cluster_spheres, index, cluster->spread);
    float farthest = thinning(pass, &pass->tile->cluster_spheres, index, -cluster->spread);
    if (nearest - farthest <= 4.f / THINNING_STEPS) {
        list_bunch(c, b, lanes, nearest);
        return;
    }
    VISTA_EACH_BIT (lane, lanes)
        list_bunch(c, b, vista_bit((unsigned)lane),
                   thinning(pass, &pass->tile->spheres, cluster->first + lane, 0));
}

static void cull_cluster(const culler *c, const tile_pass *pass, bunch b, uint32_t index, bool cut)
{
    const vista_brief *brief = &pass->view.clusters[index];
    c->lister->list.coarse |= brief->coarse;
    if (!brief->used_forms)
        return;
    const vista_cluster *cluster = &pass->tile->clusters[index];
    vista_mask lanes = ~(vista_mask)0, inside;
    if (cut) {
        const vista_spheres spheres = vista_spheres_from(pass->tile->spheres, cluster->first);
        lanes = c->scene->kernels->cull(&pass->planes, &spheres, cluster->count, &inside);
    }
    b.display = &pass->view.displays[index];
    b.first_slot = pass->tile->first_slot + cluster->first;
    if (pass->rough > 0)
        list_thinned(c, pass, &b, index, lanes & vista_first_bits(cluster->count));
    else
        list_bunch(c, &b, lanes, pass->weight);
}

static void cull_run(const culler *c, const tile_pass *pass, const vista_run *run)
{
    const bunch b = {&c->scene->catalog->models[run->model], .mirrored = run->mirrored};
    for (uint32_t first = run->first_cluster; first < run->end_cluster; first += VISTA_LANES) {
        const unsigned count = VISTA_MIN(run->end_cluster - first, VISTA_LANES);
        const vista_spheres spheres = vista_spheres_from(pass->tile->cluster_spheres, first);
        vista_mask touching = vista_first_bits(count), inside = touching;
        if (pass->planes.count)
            touching = c->scene->kernels->cull(&pass->planes, &spheres, count, &inside);
        VISTA_EACH_BIT (at, touching)
            cull_cluster(c, pass, b, first + (uint32_t)at, !(inside >> at & 1));
    }
}

static void cull_instances(const culler *c, const vista_showing *showing, const vista_box *box,
                           unsigned cutting)
{
    const vista_instance_tile *tile = showing->entry->content;
    tile_pass pass = {tile, vista_instance_view_on(tile, showing->instance_memory),
                      vista_frustum_planes(c->frustum, cutting, tile->origin), showing->weight,
                      .viewer = vista_sub(c->viewer->position, tile->origin)};
    const double rough = vista_rough_range(c->scene);
    if (showing->tile.layer->role == VISTA_ROLE_TREES &&
        vista_box_farthest(box, c->viewer->position) > rough)
        pass.rough = rough;
    for (uint32_t run = 0; run < tile->run_count; run++)
        if (pass.view.runs[run].used_forms || pass.view.runs[run].coarse)
            cull_run(c, &pass, &tile->runs[run]);
}

static void list_mesh(const culler *c, const vista_showing *showing)
{
    const vista_node *node = &showing->entry->node, *rasters[VISTA_MAX_TILE_BLOBS];
    const vista_mesh_content *content = showing->entry->content;
    vista_tile_draw draw = {node,
                            .weight = showing->weight,
                            .ground = showing->tile.layer->role == VISTA_ROLE_TERRAIN,
                            .part_count = node->mesh->part_count,
                            .parts = node->mesh->parts,
                            .rasters = rasters};
    if (content->has_hidden) {
        draw.part_count = (uint32_t)content->shown_parts.count;
        draw.parts = content->shown_parts.items;
    }
    vista_vec3_narrow(draw.position, vista_sub(vista_vec3_load(node->origin),
                                               vista_vec3_load(c->lister->list.origin)));
    for (uint32_t blob = 1; blob < vista_tile_blob_count(showing->tile); blob++) {
        const vista_entry *raster = vista_tile_peek(&c->scene->cache, showing->tile, blob);
        if (vista_entry_is_ready(raster))
            rasters[draw.raster_count++] = &raster->node;
    }
    vista_lister_add_tile(c->lister, &draw);
}

static vista_mask groups_in_view(const culler *c, const vista_group_block *block)
{
    const vista_vec3 eye = c->frustum->eye;
    const vista_planes planes = vista_frustum_planes(c->frustum, ~0U, eye);
    float x[VISTA_LANES], y[VISTA_LANES], z[VISTA_LANES];
    for (int lane = 0; lane < VISTA_LANES; lane++) {
        x[lane] = (float)(block->x[lane] - eye.x);
        y[lane] = (float)(block->y[lane] - eye.y);
        z[lane] = (float)(block->z[lane] - eye.z);
    }
    vista_mask inside;
    return block->live & c->scene->kernels->cull(&planes, &(vista_spheres){x, y, z, block->radius},
                                                 VISTA_LANES, &inside);
}

static void cull_crowds(const culler *c, uint32_t viewer)
{
    for (size_t i = 0; i < c->scene->crowds.count; i++) {
        const vista_crowd *crowd = c->scene->crowds.items[i];
        const struct vista_crowd_view *view = crowd ? crowd->views[viewer] : NULL;
        if (!view || view->shown_at != c->scene->cache.round)
            continue;
        const vista_mask lanes = groups_in_view(c, c->scene->lod.blocks.items[i]);
        bunch b = {vista_crowd_model(c->scene, i), &view->display, crowd->first_slot};
        c->lister->list.coarse |= lanes && view->display.coarse;
        list_bunch(c, &b, lanes & ~crowd->mirrored, 1);
        b.mirrored = true;
        list_bunch(c, &b, lanes & crowd->mirrored, 1);
    }
}

void vista_cull_view(vista_scene *scene, vista_view_slot *view)
{
    const vista_viewer *viewer = &scene->viewers[view->view.viewer];
    if (!(viewer->views >> (view - scene->views) & 1)) {
        vista_lister_skip(&view->lister);
        return;
    }
    const culler c = {scene, viewer, &view->frustum, &view->lister, view->view.shadow};
    vista_lister_begin(c.lister, view->frustum.eye, scene->cache.entries.count);
    VISTA_EACH (const vista_box, box, viewer->coarse)
        c.lister->list.coarse |= vista_frustum_touches(c.frustum, box, NULL);
    VISTA_EACH (const vista_showing, showing, viewer->showings) {
        const vista_box box = vista_tile_box(showing->tile.record);
        unsigned cutting;
        if (!vista_frustum_touches(c.frustum, &box, &cutting))
            continue;
        if (showing->instance_memory)
            cull_instances(&c, showing, &box, cutting);
        else
            list_mesh(&c, showing);
    }
    cull_crowds(&c, view->view.viewer);
    vista_lister_finish(c.lister);
    scene->out_of_memory |= c.lister->out_of_memory;
}
