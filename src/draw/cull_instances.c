/* Taking a tile of instances through the stages. Its clusters go 64 at a time, whatever their runs,
 * and most of them are listed from their headers alone. */
#include "src/draw/cluster_draw.h"
#include "src/draw/stages.h"
#include "src/instance/read_ahead.h"

/* The trees' fade with distance has this many steps, so that few batches change as one moves. */
enum { THINNING_STEPS = 64 };

/* One view's pass over a tile of instances. */
typedef struct tile_pass {
    const vista_instance_tile *tile;
    vista_instance_view view;
    vista_planes planes;
    float weight, eye[3];
    double rough; /* where trees begin to fade, or 0 if none of these does */
    vista_vec3 viewer;
    vista_cylinders cylinders; /* that hold any of its instances */
    bool by_size, is_coarse;
    bool is_occluded;
} tile_pass;

/* The run that the pass has come to. */
typedef struct run_pass {
    const vista_run *run;
    const vista_lod_chain *model;
    unsigned heavy_levels;
    bool is_taken;
} run_pass;

/* What is known of up to 64 clusters. */
typedef struct cluster_masks {
    vista_mask showing, touching, inside;
    vista_mask hidden, likely_hidden;
} cluster_masks;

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

static void list_lanes(const vista_culler *c, const tile_pass *pass, const run_pass *r,
                       uint32_t index, uint32_t first, vista_mask lanes)
{
    const vista_cluster_header *header = &pass->view.clusters[index];
    const cluster_draw b = {r->model, &pass->view.displays[index], pass->tile->first_slot + first,
                            r->run->mirrored};
    const bool is_plain = !header->fading && !(header->used_levels & (header->used_levels - 1)) &&
                          (header->all_cast || !c->view->camera->view.shadow);
    if (pass->rough > 0)
        list_thinned(c, pass, &b, index, lanes);
    else if (is_plain)
        vista_gather_range(c->out,
                           vista_model_node(r->model, vista_lowest_bit(header->used_levels)),
                           b.mirrored, b.first_slot, lanes, pass->weight);
    else
        list_cluster(c, &b, lanes, pass->weight);
}

static vista_mask unoccluded_lanes(const vista_culler *c, const tile_pass *pass, const run_pass *r,
                                   vista_spheres spheres, vista_mask lanes, bool is_heavy)
{
    vista_cylinders cylinders = {spheres, pass->eye, .by_skyline_alone = !is_heavy};
    fit_cylinders(c, &cylinders, r->model, r->run->leans);
    return unoccluded(c, &cylinders, lanes, lanes);
}

static void cull_cluster(const vista_culler *c, const tile_pass *pass, const run_pass *r,
                         uint32_t index, const cluster_masks *masks, vista_mask bit)
{
    const vista_cluster_header *header = &pass->view.clusters[index];
    const uint32_t first = r->run->first + (index - r->run->first_cluster) * VISTA_LANES;
    const bool is_heavy = header->used_levels & r->heavy_levels;
    vista_mask lanes = header->present;
    if (!(masks->inside & bit) || pass->by_size || !r->is_taken) {
        const objects these = {vista_spheres_from(pass->tile->spheres, first),
                               pass->tile->clusters[index].count, pass->eye,
                               masks->inside & bit ? NULL : &pass->planes, r->is_taken};
        lanes = in_frustum(c, &these, lanes);
    }
    if (masks->hidden & bit)
        lanes = sift(c, VISTA_CULL_OCCLUSION, lanes, 0);
    else if (masks->likely_hidden & bit ||
             (is_heavy && c->view->occludes && c->view->occlusion->occluders.has_faces))
        lanes = unoccluded_lanes(c, pass, r, vista_spheres_from(pass->tile->spheres, first), lanes,
                                 is_heavy);
    if (lanes)
        list_lanes(c, pass, r, index, first, lanes);
}

/* A cluster is likely to have hidden instances if a small one in its middle would be hidden. */
static void hide_clusters(const vista_culler *c, const tile_pass *pass, uint32_t first,
                          cluster_masks *masks)
{
    const vista_instance_tile *tile = pass->tile;
    masks->hidden = pass->is_occluded ? masks->showing : 0;
    if (pass->is_occluded || !c->view->occludes)
        return;
    vista_cylinders all = pass->cylinders;
    all.spheres = vista_spheres_from(tile->cluster_spheres, first);
    all.spheres.radius = tile->max_radii + first;
    const vista_cylinders middle = {all.spheres, all.eye, 0, all.upward / 2,
                                    .by_skyline_alone = true};
    all.wider = tile->spreads + first;
    all.taller = is_y_up(c) ? tile->half_heights + first : all.wider;
    masks->likely_hidden = vista_occlusion_hide(c->view->occlusion, &middle, masks->showing);
    masks->hidden = vista_occlusion_hide(c->view->occlusion, &all, masks->likely_hidden);
}

static uint64_t shown_in(const vista_cluster_header *headers, vista_mask clusters)
{
    uint64_t shown = 0;
    VISTA_EACH_BIT (at, clusters)
        shown += headers[at].shown;
    return shown;
}

static void move_to_run(const vista_culler *c, const tile_pass *pass, uint32_t cluster, run_pass *r)
{
    if (r->model && cluster < r->run->end_cluster)
        return;
    while (cluster >= r->run->end_cluster)
        r->run++;
    r->model = vista_model_at(c->step, r->run->model);
    r->heavy_levels =
        heavy_levels(r->model, pass->view.runs[r->run - pass->tile->runs].used_levels);
    r->is_taken = vista_view_takes_class(c->view, r->model->cls);
}

static void note_coarse(const vista_culler *c, const tile_pass *pass, uint32_t first,
                        vista_mask touching)
{
    run_pass r = {pass->tile->runs};
    VISTA_EACH_BIT (at, touching) {
        move_to_run(c, pass, first + (uint32_t)at, &r);
        c->out->coarse |= r.is_taken && pass->view.clusters[first + at].coarse;
    }
}

static void cull_clusters(const vista_culler *c, const tile_pass *pass, run_pass *r, uint32_t first,
                          unsigned count)
{
    const vista_cluster_header *headers = pass->view.clusters + first;
    const vista_spheres spheres = vista_spheres_from(pass->tile->cluster_spheres, first);
    const bool is_shadow = c->view->camera->view.shadow;
    cluster_masks masks = {0, vista_first_bits(count), vista_first_bits(count)};
    if (pass->planes.count)
        masks.touching = c->step->kernels->cull(&pass->planes, &spheres, count, &masks.inside);
    if (pass->is_coarse)
        note_coarse(c, pass, first, masks.touching);
    for (unsigned at = 0; at < count; at++)
        masks.showing |= (vista_mask)(is_shadow ? headers[at].some_cast : headers[at].shown != 0)
                         << at;
    /* The headers say how many a cluster shows, unless an earlier stage takes some of them. */
    const vista_mask whole = pass->by_size || c->view->matches_tags ? 0 : masks.showing;
    c->out->instances_removed[VISTA_CULL_FRUSTUM] += shown_in(headers, whole & ~masks.touching);
    masks.showing &= masks.touching | ~whole;
    hide_clusters(c, pass, first, &masks);
    c->out->instances_removed[VISTA_CULL_OCCLUSION] += shown_in(headers, whole & masks.hidden);
    VISTA_EACH_BIT (at, masks.showing & ~masks.hidden & (masks.likely_hidden | ~masks.inside)) {
        const vista_cluster *cluster = &pass->tile->clusters[first + at];
        vista_read_spheres_ahead(vista_spheres_from(pass->tile->spheres, cluster->first),
                                 cluster->count);
    }
    VISTA_EACH_BIT (at, masks.showing & ~(whole & masks.hidden)) {
        move_to_run(c, pass, first + (uint32_t)at, r);
        cull_cluster(c, pass, r, first + (uint32_t)at, &masks, vista_bit((unsigned)at));
    }
}

/* The tile's box holds its instances' spheres, and a model may stick out of its own. */
static void survey_runs(const vista_culler *c, const vista_visible_tile *visible,
                        const vista_box *box, tile_pass *pass)
{
    float overhang = 0;
    for (uint32_t i = 0; i < pass->tile->run_count; i++) {
        const vista_run *run = &pass->tile->runs[i];
        const vista_lod_chain *model = vista_model_at(c->step, run->model);
        pass->is_coarse |= pass->view.runs[i].coarse;
        if (!c->view->occludes || !pass->view.runs[i].shown)
            continue;
        fit_cylinders(c, &pass->cylinders, model, run->leans);
        overhang = VISTA_MAX(overhang, run->max_radius * (model->any_way - 1));
    }
    pass->is_occluded = vista_is_tile_occluded(c, visible->entry, vista_box_grown(*box, overhang));
}

/* Counts all that a tile shows as removed by one stage, but for what the tags remove before it. */
static void remove_tile(const vista_culler *c, const vista_visible_tile *visible,
                        vista_cull_stage stage)
{
    const vista_instance_tile *tile = visible->entry->content;
    c->out->instances_removed[stage] += visible->instance_count;
    for (uint32_t i = 0; c->view->matches_tags && i < tile->run_count; i++) {
        const uint32_t shown = vista_instance_view_on(tile, visible->instance_memory).runs[i].shown;
        if (vista_view_takes_class(c->view, vista_model_at(c->step, tile->runs[i].model)->cls))
            continue;
        c->out->instances_removed[stage] -= shown;
        c->out->instances_removed[VISTA_CULL_TAGS] += shown;
    }
}

void vista_cull_instances(const vista_culler *c, const vista_visible_tile *visible,
                          const vista_box *box)
{
    const vista_frustum *planes = &c->view->planes;
    unsigned cutting = ~0U;
    if (!vista_frustum_touches(planes, box, &cutting) && !has_smallest(c->view)) {
        remove_tile(c, visible, VISTA_CULL_FRUSTUM);
        return;
    }
    const vista_instance_tile *tile = visible->entry->content;
    tile_pass pass = {tile,
                      vista_instance_view_on(tile, visible->instance_memory),
                      vista_frustum_planes(planes, cutting, tile->origin),
                      visible->weight,
                      .rough = vista_thinning_range(c, visible, box),
                      .viewer = vista_sub(c->viewer->position, tile->origin),
                      .cylinders.eye = pass.eye,
                      .by_size = has_smallest(c->view)};
    vista_vec3_narrow(pass.eye, vista_sub(planes->eye, tile->origin));
    survey_runs(c, visible, box, &pass);
    if (pass.is_occluded && !pass.by_size && !pass.is_coarse) {
        remove_tile(c, visible, VISTA_CULL_OCCLUSION);
        return;
    }
    run_pass r = {tile->runs};
    for (uint32_t first = 0; first < tile->cluster_count; first += VISTA_LANES)
        cull_clusters(c, &pass, &r, first, VISTA_MIN(tile->cluster_count - first, VISTA_LANES));
}
