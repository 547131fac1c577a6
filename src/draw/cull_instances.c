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
    bool by_size, is_coarse, is_fading;
    bool is_occluded, has_answers;
} tile_pass;

/* The run that the pass has come to. */
typedef struct run_pass {
    const vista_run *run;
    const vista_lod_chain *model;
    unsigned heavy_levels;
    bool is_taken;
} run_pass;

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

static uint32_t first_of(const run_pass *r, uint32_t cluster)
{
    return r->run->first + (cluster - r->run->first_cluster) * VISTA_LANES;
}

static void cull_cluster(const vista_culler *c, const tile_pass *pass, const run_pass *r,
                         uint32_t index, bool is_inside, vista_mask occluded)
{
    const uint32_t first = first_of(r, index);
    vista_mask lanes = pass->view.clusters[index].present;
    if (!is_inside || pass->by_size || !r->is_taken) {
        const objects these = {vista_spheres_from(pass->tile->spheres, first),
                               pass->tile->clusters[index].count, pass->eye,
                               is_inside ? NULL : &pass->planes, r->is_taken};
        lanes = in_frustum(c, &these, lanes);
    }
    if ((lanes = sift(c, VISTA_CULL_OCCLUSION, lanes, ~occluded)))
        list_lanes(c, pass, r, index, first, lanes);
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

static vista_mask hide_instances(const vista_culler *c, const tile_pass *pass, const run_pass *r,
                                 uint32_t index, bool is_likely)
{
    const vista_cluster_header *header = &pass->view.clusters[index];
    const bool is_heavy = header->used_levels & r->heavy_levels;
    if (!is_likely && !is_heavy)
        return 0;
    vista_cylinders cylinders = {vista_spheres_from(pass->tile->spheres, first_of(r, index)),
                                 pass->eye, .by_skyline_alone = !is_heavy};
    fit_cylinders(c, &cylinders, r->model, r->run->leans);
    return vista_occlusion_hide(c->view->occlusion, &cylinders, header->present);
}

/* Finds what is hidden in some of 64 clusters. One is likely to have hidden instances if a thin
 * one in its middle would be hidden. */
static void hide_clusters(const vista_culler *c, const tile_pass *pass, run_pass r, uint32_t first,
                          vista_mask clusters, vista_mask *occluded)
{
    const vista_instance_tile *tile = pass->tile;
    const vista_occlusion *o = c->view->occlusion;
    vista_cylinders all = pass->cylinders;
    all.spheres = vista_spheres_from(tile->cluster_spheres, first);
    all.spheres.radius = tile->max_radii + first;
    const vista_cylinders middle = {all.spheres, all.eye, .upward = all.upward};
    all.wider = tile->spreads + first;
    all.taller = is_y_up(c) ? tile->half_heights + first : all.wider;
    const vista_mask likely = vista_occlusion_hide(o, &middle, clusters);
    const vista_mask whole = vista_occlusion_hide(o, &all, likely);
    VISTA_EACH_BIT (at, likely & ~whole)
        vista_read_spheres_ahead(
            vista_spheres_from(tile->spheres, tile->clusters[first + at].first), VISTA_LANES);
    VISTA_EACH_BIT (at, whole)
        occluded[at] = ~(vista_mask)0;
    VISTA_EACH_BIT (at, (o->occluders.has_faces ? clusters : likely) & ~whole) {
        move_to_run(c, pass, first + (uint32_t)at, &r);
        occluded[at] = hide_instances(c, pass, &r, first + (uint32_t)at, likely >> at & 1);
    }
}

static void cull_clusters(const vista_culler *c, const tile_pass *pass, run_pass *r, uint32_t first,
                          unsigned count)
{
    const vista_cluster_header *headers = pass->view.clusters + first;
    const vista_spheres spheres = vista_spheres_from(pass->tile->cluster_spheres, first);
    const bool is_shadow = c->view->camera->view.shadow;
    vista_mask showing = 0, touching = vista_first_bits(count), inside = touching, gone = 0;
    vista_mask own[VISTA_LANES],
        *occluded = c->view->keeps_answers ? pass->view.occluded + first : own;
    if (pass->planes.count)
        touching = c->step->kernels->cull(&pass->planes, &spheres, count, &inside);
    if (pass->is_coarse)
        note_coarse(c, pass, first, touching);
    for (unsigned at = 0; at < count; at++)
        showing |= (vista_mask)(is_shadow ? headers[at].some_cast : headers[at].shown != 0) << at;
    if (!pass->has_answers || pass->is_occluded) {
        memset(occluded, pass->is_occluded ? UINT8_MAX : 0, count * sizeof *occluded);
        if (c->view->occludes && !pass->is_occluded)
            hide_clusters(c, pass, *r, first, showing & touching, occluded);
    }
    /* The headers say how many a cluster shows, unless an earlier stage takes some of them. */
    if (!pass->by_size && !c->view->matches_tags) {
        for (unsigned at = 0; c->view->occludes && at < count; at++)
            gone |= (vista_mask) !(headers[at].present & ~occluded[at]) << at;
        c->out->instances_removed[VISTA_CULL_FRUSTUM] += shown_in(headers, showing & ~touching);
        c->out->instances_removed[VISTA_CULL_OCCLUSION] +=
            shown_in(headers, showing & touching & gone);
        showing &= touching & ~gone;
    }
    VISTA_EACH_BIT (at, pass->is_fading ? showing : 0)
        if (headers[at].fading)
            vista_display_prefetch(&pass->view.displays[first + at], true);
    VISTA_EACH_BIT (at, showing) {
        move_to_run(c, pass, first + (uint32_t)at, r);
        cull_cluster(c, pass, r, first + (uint32_t)at, inside >> at & 1, occluded[at]);
    }
}

/* Returns how far instances may stick out of the tile's box, which holds their spheres. */
static float survey_runs(const vista_culler *c, tile_pass *pass, float *model_reach)
{
    float overhang = 0;
    for (uint32_t i = 0; i < pass->tile->run_count; i++) {
        const vista_run *run = &pass->tile->runs[i];
        const vista_lod_chain *model = vista_model_at(c->step, run->model);
        pass->is_coarse |= pass->view.runs[i].coarse;
        pass->is_fading |= pass->view.runs[i].fading;
        if (!c->view->occludes)
            continue;
        fit_cylinders(c, &pass->cylinders, model, run->leans);
        overhang = VISTA_MAX(overhang, run->max_radius * (model->any_way - 1));
        *model_reach += model->sideways + model->upward + model->any_way;
    }
    return overhang;
}

/* Tests the tile as a whole, unless its answers from an earlier update still hold. The Earth's
 * horizon is for this update's eye alone. */
static void begin_occlusion(const vista_culler *c, const vista_box *box, tile_pass *pass)
{
    vista_instance_stamps *stamps = pass->view.stamps;
    const vista_view_pass *view = c->view;
    float model_reach = 0;
    const vista_box grown = vista_box_grown(*box, survey_runs(c, pass, &model_reach));
    const bool is_below_horizon =
        view->horizon.square > 0 &&
        vista_horizon_hides(&view->horizon, &grown, (double[]){0, 0, 0, 1}, (vista_vec3){0});
    pass->has_answers = view->keeps_answers && stamps->occluded_in == view->kept.build &&
                        stamps->model_reach == model_reach && !is_below_horizon;
    if (pass->has_answers) {
        pass->is_occluded = stamps->is_occluded;
        return;
    }
    pass->is_occluded = is_below_horizon ||
                        (view->occludes &&
                         vista_occlusion_hides_box(view->occlusion, &grown, NULL, (vista_vec3){0}));
    if (!view->keeps_answers)
        return;
    stamps->occluded_in = is_below_horizon ? 0 : view->kept.build;
    stamps->model_reach = model_reach;
    stamps->is_occluded = pass->is_occluded;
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
    begin_occlusion(c, box, &pass);
    if (pass.is_occluded && !pass.by_size && !pass.is_coarse) {
        remove_tile(c, visible, VISTA_CULL_OCCLUSION);
        return;
    }
    run_pass r = {tile->runs};
    for (uint32_t first = 0; first < tile->cluster_count; first += VISTA_LANES)
        cull_clusters(c, &pass, &r, first, VISTA_MIN(tile->cluster_count - first, VISTA_LANES));
}
