/* The stages between what a viewer shows and what one view draws: size, tags, frustum, occlusion.
 * Each tests tiles, then clusters, then objects. */
#include "src/draw/cluster_draw.h"
#include "src/instance/read_ahead.h"
#include "src/model/blocks.h"

/* The trees' fade with distance has this many steps, so that few batches change as one moves. */
enum { THINNING_STEPS = 64 };
/* An object of fewer triangles is tested for occlusion on its own only if it is likely to be
 * hidden. */
enum { WORTH_TESTING = 24 };

/* Counts those of `lanes` that a stage does not keep, and returns the rest. */
static vista_mask sift(const vista_culler *c, vista_cull_stage stage, vista_mask lanes,
                       vista_mask kept)
{
    if (lanes & ~kept)
        c->out->instances_removed[stage] += vista_bit_count(lanes & ~kept);
    return lanes & kept;
}

/* Up to 64 objects on their way through the stages. */
typedef struct objects {
    vista_spheres spheres;
    unsigned count;
    const float *eye;           /* among the spheres */
    const vista_planes *planes; /* that may cut them, or NULL */
    bool is_taken;              /* by the view's tags */
    bool are_likely_hidden, are_hidden;
} objects;

static bool has_smallest(const vista_view_pass *view)
{
    return view->smallest > 0 || view->smallest_per_metre > 0;
}

static vista_mask large_enough(const vista_culler *c, const objects *these, vista_mask lanes)
{
    VISTA_EACH_BIT (lane, lanes) {
        const vista_vec3 away =
            vista_sub(vista_sphere_center(&these->spheres, lane), vista_vec3_widen(these->eye));
        if (these->spheres.radius[lane] < vista_smallest_radius(c->view, vista_length(away)))
            lanes &= ~vista_bit((unsigned)lane);
    }
    return lanes;
}

static vista_mask in_frustum(const vista_culler *c, const objects *these, vista_mask lanes)
{
    vista_mask inside;
    if (has_smallest(c->view))
        lanes = sift(c, VISTA_CULL_SIZE, lanes, large_enough(c, these, lanes));
    if (!these->is_taken)
        return sift(c, VISTA_CULL_TAGS, lanes, 0);
    if (!these->planes || !lanes)
        return lanes;
    return sift(c, VISTA_CULL_FRUSTUM, lanes,
                c->step->kernels->cull(these->planes, &these->spheres, these->count, &inside));
}

/* Those that hold objects of this model, whose spheres these are. */
static vista_cylinders cylinders_of(const cluster_draw *b, vista_spheres spheres, const float *eye)
{
    return (vista_cylinders){spheres, spheres.radius, eye,
                             b->leans ? b->model->any_way : b->model->sideways,
                             b->leans ? b->model->any_way : b->model->upward};
}

static vista_mask unoccluded(const vista_culler *c, const objects *these, const cluster_draw *b,
                             vista_mask lanes)
{
    vista_mask heavy = these->are_likely_hidden ? lanes : 0;
    VISTA_EACH_BIT (level, b->display->shown_levels)
        if (b->model->refs[level].count >= WORTH_TESTING)
            heavy |= b->display->shown[level];
    const vista_cylinders cylinders = cylinders_of(b, these->spheres, these->eye);
    return sift(c, VISTA_CULL_OCCLUSION, lanes,
                ~vista_occlusion_hide(c->view->occlusion, &cylinders, lanes & heavy));
}

/* One view's pass over a tile of instances. */
typedef struct tile_pass {
    const vista_instance_tile *tile;
    vista_instance_view view;
    vista_planes planes;
    float weight, eye[3];
    double rough; /* where trees begin to fade, or 0 if none of these does */
    vista_vec3 viewer;
    bool is_outside, is_occluded;
} tile_pass;

static float thinning(const tile_pass *pass, const vista_spheres *spheres, size_t index,
                      double spread)
{
    double distance = vista_length(vista_sub(vista_sphere_center(spheres, index), pass->viewer));
    double left = VISTA_CLAMP(2 - (distance - spread) / pass->rough, 0, 1);
    return pass->weight * (float)ceil(left * THINNING_STEPS) / THINNING_STEPS;
}

static void list_thinned(const vista_culler *c, const tile_pass *pass, const cluster_draw *b,
                         uint32_t index, vista_mask lanes)
{
    const vista_cluster *cluster = &pass->tile->clusters[index];
    float nearest = thinning(pass, &pass->tile->cluster_spheres, index, cluster->spread);
    float farthest = thinning(pass, &pass->tile->cluster_spheres, index, -cluster->spread);
    if (nearest - farthest <= 4.f / THINNING_STEPS) {
        list_cluster(c, b, lanes, nearest);
        return;
    }
    VISTA_EACH_BIT (lane, lanes)
        list_cluster(c, b, vista_bit((unsigned)lane),
                     thinning(pass, &pass->tile->spheres, cluster->first + lane, 0));
}

/* Of up to 64 clusters: those that would hide their smallest object in their middle, and those of
 * them that are hidden whole. */
typedef struct hidden_clusters {
    vista_mask middle, whole;
} hidden_clusters;

static hidden_clusters hide_clusters(const vista_culler *c, const tile_pass *pass,
                                     const cluster_draw *b, uint32_t first, vista_mask lanes)
{
    if (pass->is_occluded)
        return (hidden_clusters){~(vista_mask)0, ~(vista_mask)0};
    if (!c->view->occludes || !lanes)
        return (hidden_clusters){0};
    const vista_cluster *clusters = pass->tile->clusters + first;
    float radii[VISTA_LANES], heights[VISTA_LANES]; /* a kernel ignores the other lanes */
    vista_spheres spheres = vista_spheres_from(pass->tile->cluster_spheres, first);
    spheres.radius = radii;
    const vista_cylinders smallest = cylinders_of(b, spheres, pass->eye);
    VISTA_EACH_BIT (at, lanes)
        radii[at] = clusters[at].min_radius;
    const vista_mask middle = vista_occlusion_hide(c->view->occlusion, &smallest, lanes);
    VISTA_EACH_BIT (at, middle) {
        radii[at] = clusters[at].max_radius * smallest.sideways + clusters[at].spread;
        heights[at] = clusters[at].max_radius * smallest.upward + clusters[at].half_height;
    }
    const vista_cylinders all = {spheres, heights, pass->eye, 1, 1};
    return (hidden_clusters){middle, vista_occlusion_hide(c->view->occlusion, &all, middle)};
}

static void cull_cluster(const vista_culler *c, const tile_pass *pass, cluster_draw b,
                         uint32_t index, objects these)
{
    const vista_cluster *cluster = &pass->tile->clusters[index];
    these.spheres = vista_spheres_from(pass->tile->spheres, cluster->first);
    these.count = cluster->count;
    b.display = &pass->view.displays[index];
    b.first_slot = pass->tile->first_slot + cluster->first;
    vista_mask lanes = in_frustum(c, &these, b.display->present);
    if (these.are_hidden)
        lanes = sift(c, VISTA_CULL_OCCLUSION, lanes, 0);
    else if (lanes && c->view->occludes)
        lanes = unoccluded(c, &these, &b, lanes);
    if (lanes && pass->rough > 0)
        list_thinned(c, pass, &b, index, lanes);
    else if (lanes)
        list_cluster(c, &b, lanes, pass->weight);
}

/* Up to 64 of a run. */
static void cull_clusters(const vista_culler *c, const tile_pass *pass, const cluster_draw *b,
                          uint32_t first, unsigned count, bool is_taken)
{
    const vista_cluster_header *headers = pass->view.clusters + first;
    const vista_spheres spheres = vista_spheres_from(pass->tile->cluster_spheres, first);
    const bool by_size = has_smallest(c->view);
    vista_mask touching = vista_first_bits(count), inside = touching, showing = 0;
    if (pass->planes.count)
        touching = c->step->kernels->cull(&pass->planes, &spheres, count, &inside);
    for (unsigned at = 0; at < count; at++) {
        const bool touches = touching >> at & 1;
        c->out->coarse |= touches && is_taken && headers[at].coarse;
        c->out->instances_removed[VISTA_CULL_FRUSTUM] += touches || by_size ? 0 : headers[at].shown;
        showing |= (vista_mask)(headers[at].shown && (touches || by_size)) << at;
    }
    const hidden_clusters hidden = hide_clusters(c, pass, b, first, showing);
    /* The headers say how many a cluster shows, unless an earlier stage takes some of them. */
    const vista_mask gone = by_size || !VISTA_IS_FULL ? 0 : showing & hidden.whole & inside;
    VISTA_EACH_BIT (at, gone)
        c->out->instances_removed[VISTA_CULL_OCCLUSION] += headers[at].shown;
    VISTA_EACH_BIT (at, showing & ~gone)
        vista_display_prefetch(&pass->view.displays[first + at], headers[at].fading);
    VISTA_EACH_BIT (at, showing & ~gone)
        cull_cluster(c, pass, *b, first + (uint32_t)at,
                     (objects){.eye = pass->eye,
                               .planes = inside >> at & 1 ? NULL : &pass->planes,
                               .is_taken = is_taken,
                               .are_likely_hidden = hidden.middle >> at & 1,
                               .are_hidden = hidden.whole >> at & 1});
}

static void cull_run(const vista_culler *c, const tile_pass *pass, const vista_run *run,
                     uint32_t shown)
{
    const cluster_draw b = {vista_model_at(c->step, run->model), .mirrored = run->mirrored,
                            .leans = run->leans};
    const bool is_taken = vista_view_takes_class(c->view, b.model->cls);
    if (!has_smallest(c->view) && (!is_taken || pass->is_outside)) {
        c->out->instances_removed[is_taken ? VISTA_CULL_FRUSTUM : VISTA_CULL_TAGS] += shown;
        return;
    }
    for (uint32_t first = run->first_cluster; first < run->end_cluster; first += VISTA_LANES)
        cull_clusters(c, pass, &b, first, VISTA_MIN(run->end_cluster - first, VISTA_LANES),
                      is_taken);
}

/* A tile that is turned has a much tighter box in its own frame than in the world's axes. */
static bool is_below_horizon(const vista_culler *c, const vista_entry *entry, const vista_box *box)
{
    const vista_mesh *mesh = entry->node.mesh;
    if (!(c->view->horizon.square > 0))
        return false;
    if (!mesh)
        return vista_horizon_hides(&c->view->horizon, box, (double[]){0, 0, 0, 1}, (vista_vec3){0});
    const vista_box own =
        vista_chunk_box(mesh, &((const vista_mesh_content *)entry->content)->extent);
    return vista_horizon_hides(&c->view->horizon, &own, entry->node.rotation,
                               vista_vec3_load(entry->node.origin));
}

static bool is_tile_occluded(const vista_culler *c, const vista_visible_tile *visible,
                             vista_box box)
{
    return is_below_horizon(c, visible->entry, &box) ||
           (c->view->occludes && vista_occlusion_hides_box(c->view->occlusion, &box));
}

/* The tile's box holds its instances' spheres. */
static float overhang_of(const vista_culler *c, const tile_pass *pass)
{
    float most = 0;
    for (const vista_run *run = pass->tile->runs;
         c->view->occludes && run < pass->tile->runs + pass->tile->run_count; run++)
        most =
            VISTA_MAX(most, run->max_radius * (vista_model_at(c->step, run->model)->any_way - 1));
    return most;
}

static void cull_instances(const vista_culler *c, const vista_visible_tile *visible,
                           const vista_box *box)
{
    const vista_instance_tile *tile = visible->entry->content;
    const vista_frustum *planes = &c->view->planes;
    tile_pass pass = {tile, vista_instance_view_on(tile, visible->instance_memory),
                      .weight = visible->weight,
                      .viewer = vista_sub(c->viewer->position, tile->origin)};
    unsigned cutting = ~0U;
    pass.is_outside = !vista_frustum_touches(planes, box, &cutting);
    if (!pass.is_outside || has_smallest(c->view)) {
        vista_read_headers_ahead(tile, &pass.view);
        pass.planes = vista_frustum_planes(planes, cutting, tile->origin);
        pass.rough = vista_thinning_range(c, visible, box);
        pass.is_occluded =
            is_tile_occluded(c, visible, vista_box_grown(*box, overhang_of(c, &pass)));
        vista_vec3_narrow(pass.eye, vista_sub(planes->eye, tile->origin));
    }
    for (uint32_t run = 0; run < tile->run_count; run++)
        if (pass.view.runs[run].shown || pass.view.runs[run].coarse)
            cull_run(c, &pass, &tile->runs[run], pass.view.runs[run].shown);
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
        cull_instances(c, visible, &box);
    else if (!vista_view_takes_layer(c->view, visible->tile.layer))
        c->out->tiles_removed[VISTA_CULL_TAGS]++;
    else if (!vista_frustum_touches(&c->view->planes, &box, NULL))
        c->out->tiles_removed[VISTA_CULL_FRUSTUM]++;
    else
        list_mesh(c, visible, is_tile_occluded(c, visible, box));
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
    cluster_draw b = {model, &view->display, drawn->first_slot, .leans = true};
    vista_mask lanes = in_frustum(c, &groups, view->display.present), inside;
    c->out->coarse |=
        view->display.coarse && groups.is_taken &&
        block->live & c->step->kernels->cull(&planes, &groups.spheres, VISTA_LANES, &inside);
    if (c->view->occludes)
        lanes = unoccluded(c, &groups, &b, lanes);
    list_cluster(c, &b, lanes & ~drawn->mirrored, 1);
    b.mirrored = true;
    list_cluster(c, &b, lanes & drawn->mirrored, 1);
}
