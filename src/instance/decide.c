/* Deciding baked instances, by the groups' own kernels and rules.
 *
 * A cluster sleeps until the viewer may have reached its nearest threshold, and a tile until
 * its first cluster wakes: the work follows what changed, not what exists.
 *
 * A far tile, whose instances are too small on screen to tell apart, is decided seldom and all at
 * once. Its latches keep a part of their bands, and it sleeps until its distance may have changed
 * by the rest. So each answer is still one that the whole band allows. */
#include "src/instance/read_ahead.h"
#include "src/model/chains.h"

/* Of the lengths involved: more than single precision can lose in a distance. */
static const float ROUNDING = 1e-6f;
/* Once the viewer is this many metres past the end of a tile's sleep, as after a jump, nearly all
 * its clusters would wake anyway. */
static const double MOST_OVERDUE = 100;

/* The share of its bands that a far tile's latches keep. */
static const float FAR_BANDS = 0.25f;

/* One viewer deciding one run of a tile. */
typedef struct decider {
    vista_step *step;
    const vista_instance_tile *tile;
    vista_instance_view view;
    float viewer[3], viewer_length;
    double odometer;
    bool fresh, wake_all, budgeted;
    bool is_far, becomes_far;
    const vista_resolved_rule *resolved;
    const vista_thresholds *thresholds;
} decider;

/* Returns a bit for each level that is wanted. */
static unsigned want_levels(vista_wanted *wanted, const vista_decision *decision,
                            uint32_t level_count)
{
    const vista_mask meshes = decision->visible & ~decision->impostor;
    unsigned levels = (unsigned)(decision->impostor != 0) << VISTA_IMPOSTOR;
    *wanted =
        (vista_wanted){.levels[VISTA_IMPOSTOR] = decision->impostor, .shadow = decision->shadow};
    for (uint32_t level = 0; level < level_count; level++) {
        wanted->levels[level] = decision->level[level] & meshes;
        levels |= (unsigned)(wanted->levels[level] != 0) << level;
    }
    return levels;
}

vista_wanted vista_wanted_of(const vista_decision *decision)
{
    vista_wanted wanted;
    want_levels(&wanted, decision, VISTA_MAX_LEVELS);
    return wanted;
}

/* Fills in all that differs from cluster to cluster, and returns the margin for rounding. */
static float describe_cluster(const decider *d, uint32_t index, float distance,
                              vista_objects *objects)
{
    const vista_cluster *cluster = &d->tile->clusters[index];
    const vista_spheres own = vista_spheres_from(d->tile->spheres, cluster->first);
    const float margin = ROUNDING * (distance + cluster->spread + d->viewer_length);
    objects->count = cluster->count;
    objects->radius = own.radius;
    objects->x = own.x;
    objects->y = own.y;
    objects->z = own.z;
    objects->min_distance = distance - cluster->spread - margin;
    objects->max_distance = distance + cluster->spread + margin;
    objects->min_radius = cluster->min_radius;
    objects->max_radius = cluster->max_radius;
    return margin;
}

static uint64_t order_by_id(const void *tile, uint32_t cluster, unsigned lane)
{
    return vista_instance_id(tile, cluster, lane);
}

static void enter_instance_budget(const decider *d, uint32_t index, const vista_objects *objects,
                                  vista_mask incumbents)
{
    vista_lod *lod = d->step->lod;
    vista_cluster_state *cluster_state = &d->view.states[index];
    float distance[VISTA_LANES + VISTA_SIMD_PADDING];
    vista_candidates candidates;
    candidates.lanes =
        vista_wanted_lanes(&cluster_state->wanted) & ~d->tile->clusters[index].hidden;
    candidates.counts = NULL;
    candidates.owner = d->tile;
    candidates.part = index;
    candidates.order = order_by_id;
    candidates.over_budget = &cluster_state->over_budget;
    lod->kernels->measure(objects, distance);
    lod->out_of_memory |= !vista_instance_budget_enter(
        &lod->allocator, &lod->instance_budget, &candidates, d->resolved, distance, incumbents);
}

static void summarize_cluster(vista_cluster_header *header,
                              const vista_cluster_state *cluster_state)
{
    unsigned levels = 0;
    for (unsigned level = 0; level < VISTA_CHAIN_LEVELS; level++)
        levels |=
            (unsigned)((cluster_state->wanted.levels[level] & ~cluster_state->over_budget) != 0)
            << level;
    header->wanted_levels = (uint16_t)levels;
    header->dirty = true;
}

static void decide_cluster(const decider *d, uint32_t index, float distance, vista_objects *objects)
{
    vista_cluster_state *cluster_state = &d->view.states[index];
    vista_cluster_header *header = &d->view.clusters[index];
    if (d->fresh)
        cluster_state->latches.set = 0;
    if (d->fresh || !vista_is_planning(d->step))
        header->plan = 0;
    const vista_mask incumbents = d->budgeted
                                      ? vista_wanted_lanes(&cluster_state->wanted) &
                                            ~cluster_state->over_budget & cluster_state->latches.set
                                      : 0;
    float slack;
    const float margin = describe_cluster(d, index, distance, objects);
    bool changed = d->step->lod->kernels->latch(
        d->thresholds, objects, vista_first_bits(objects->count), &cluster_state->latches, &slack);
    header->sleep =
        vista_sleep_begin(d->odometer, slack * (1 - 8 * ROUNDING) - 2 * margin, distance);
    if (changed || d->wake_all) {
        vista_decision decision;
        vista_decide(d->resolved, &cluster_state->latches, NULL, &decision);
        cluster_state->over_budget = 0;
        header->wanted_levels = (uint16_t)want_levels(&cluster_state->wanted, &decision,
                                                      d->resolved->model.levels.count);
        header->dirty = true;
    }
    if (d->budgeted)
        enter_instance_budget(d, index, objects, incumbents);
}

/* Those of up to 64 that are awake. */
static void decide_clusters(const decider *d, uint32_t first, unsigned count)
{
    const vista_spheres centres = vista_spheres_from(d->tile->cluster_spheres, first);
    vista_objects objects = {count, .x = centres.x, .y = centres.y, .z = centres.z,
                             .viewer = {d->viewer[0], d->viewer[1], d->viewer[2]}};
    float distances[VISTA_LANES + VISTA_SIMD_PADDING];
    d->step->lod->kernels->measure(&objects, distances);
    const double now = d->wake_all || d->budgeted || d->becomes_far ? INFINITY : d->odometer;
    for (unsigned i = 0; i < count; i++)
        if (!(d->view.clusters[first + i].sleep.wake_at > now))
            decide_cluster(d, first + i, distances[i], &objects);
}

static void summarize_run(const vista_run *run, const vista_cluster_header *clusters,
                          vista_run_header *header)
{
    double wake_at = INFINITY;
    unsigned levels = 0, dirty = 0;
    for (uint32_t i = run->first_cluster; i < run->end_cluster; i++) {
        wake_at = VISTA_MIN(wake_at, clusters[i].sleep.wake_at);
        levels |= clusters[i].wanted_levels;
        dirty |= clusters[i].dirty;
    }
    header->wake_at = wake_at;
    header->wanted_levels = (uint16_t)levels;
    header->dirty = dirty;
}

static vista_thresholds with_far_bands(const vista_thresholds *whole)
{
    vista_thresholds narrow = *whole;
    for (int i = 0; i < VISTA_LATCH_COUNT; i++) {
        narrow.up[i] = narrow.first[i] + FAR_BANDS * (narrow.up[i] - narrow.first[i]);
        narrow.down[i] = narrow.first[i] + FAR_BANDS * (narrow.down[i] - narrow.first[i]);
    }
    return narrow;
}

static void decide_run(decider *d, uint32_t viewer, uint32_t index)
{
    const vista_run *run = &d->tile->runs[index];
    vista_class *cls = vista_model_at(d->step, run->model)->cls;
    d->thresholds = vista_class_thresholds(d->step->lod, cls, viewer);
    d->resolved = &cls->resolved;
    d->budgeted = cls->resolved.max_instances > 0 && cls->resolved.tagged_level != VISTA_FORCE_OFF;
    vista_thresholds narrowed;
    if (d->is_far && !d->budgeted) {
        narrowed = with_far_bands(d->thresholds);
        d->thresholds = &narrowed;
    }
    for (uint32_t first = run->first_cluster; first < run->end_cluster; first += VISTA_LANES)
        decide_clusters(d, first, VISTA_MIN(run->end_cluster - first, VISTA_LANES));
    d->thresholds = NULL;
    summarize_run(run, d->view.clusters, &d->view.runs[index]);
    d->view.stamps->budgeted |= d->budgeted;
}

/* How far the viewer may travel before a far tile is decided again; 0 if the tile is not far. It is
 * far a whole band later than its size says, so that no latch of a larger instance is affected. */
static double lag_of(const vista_step *step, uint32_t viewer, const vista_selected_tile *selected)
{
    const vista_globals *globals = vista_globals_of(step->lod);
    const vista_optics *optics = &step->lod->viewers[viewer].optics;
    const double h = globals->hysteresis, distance = selected->distance;
    const double pixels = 2 * selected->tile->max_radius *
                          vista_pixels_per_metre(optics, distance * (1 - h) / (1 + h));
    const double lag = distance * (1 - FAR_BANDS) * h / (1 + FAR_BANDS * h);
    return optics->half_height == 0 && pixels < globals->far_pixels ? lag : 0;
}

static void decide_tile(vista_step *step, uint32_t viewer, const vista_selected_tile *selected,
                        vista_instance_view view)
{
    const vista_instance_tile *tile = selected->tile;
    const vista_viewer *own = &step->cameras->viewers[viewer];
    vista_instance_stamps *stamps = view.stamps;
    const bool fresh = stamps->decided_at + 1 < own->decision_count ||
                       stamps->latch_revision != step->lod->latch_revision;
    const bool wake_all = fresh || stamps->viewer_revision != own->revision;
    stamps->decided_at = own->decision_count;
    /* When a tile becomes far, and when it then wakes, changes its answers. So neither may follow
     * from its clusters' sleeps, which differ with the kernels' width. */
    const bool sleeps = !wake_all && !stamps->budgeted && own->odometer < stamps->wake_at;
    const double lag = sleeps && stamps->is_far ? 0 : lag_of(step, viewer, selected);
    if (sleeps && lag == 0)
        return;

    const vista_vec3 from = vista_sub(own->position, tile->origin);
    decider d = {step,
                 tile,
                 view,
                 .viewer_length = (float)vista_length(from),
                 .odometer = own->odometer,
                 .fresh = fresh,
                 .wake_all = wake_all,
                 .is_far = lag > 0,
                 .becomes_far = lag > 0 && !stamps->is_far};
    vista_vec3_narrow(d.viewer, from);
    const bool every_run = wake_all || stamps->budgeted || d.becomes_far;
    stamps->is_far = d.is_far;
    stamps->latch_revision = step->lod->latch_revision;
    stamps->viewer_revision = own->revision;
    stamps->budgeted = false;
    stamps->wake_at = INFINITY;
    for (uint32_t run = 0; run < tile->run_count; run++) {
        if (every_run || own->odometer >= view.runs[run].wake_at)
            decide_run(&d, viewer, run);
        stamps->wake_at = VISTA_MIN(stamps->wake_at, view.runs[run].wake_at);
    }
    if (d.is_far)
        stamps->wake_at = own->odometer + lag;
}

/* Sends back to sleep the clusters that the viewer has only been passing by. */
static void extend_sleeps(const vista_viewer *own, const vista_selected_tile *selected)
{
    const vista_instance_tile *tile = selected->tile;
    const vista_instance_view view = vista_instance_view_on(tile, selected->memory);
    const double overdue = own->odometer - view.stamps->wake_at;
    if (overdue < 0 || overdue > MOST_OVERDUE || view.stamps->viewer_revision != own->revision)
        return;
    const vista_vec3 from = vista_sub(own->position, tile->origin);
    const float viewer_length = (float)vista_length(from);
    for (uint32_t i = 0, awake = 0; i < tile->cluster_count; i++) {
        vista_sleep_state *sleep = &view.clusters[i].sleep;
        if (own->odometer < sleep->wake_at)
            continue;
        const float distance =
            (float)vista_length(vista_sub(vista_sphere_center(&tile->cluster_spheres, i), from));
        const float radius = tile->cluster_spheres.radius[i];
        const float margin = 2 * ROUNDING * (distance + radius + viewer_length);
        if (vista_sleep_extend(sleep, own->odometer, distance, radius, margin))
            continue;
        awake++;
        if (awake <= VISTA_CLUSTERS_AHEAD)
            vista_read_state_ahead(tile, &view, i);
    }
}

static void request_models(vista_step *step, uint32_t viewer, vista_selected_tile *selected,
                           const vista_run_header *headers)
{
    selected->has_requested = true;
    for (uint32_t i = 0; i < selected->tile->run_count; i++) {
        const vista_run *run = &selected->tile->runs[i];
        vista_level_request asked = {headers[i].wanted_levels, (uint8_t)(1U << viewer),
                                     selected->priority, selected->request};
        if (asked.levels)
            vista_request_model(step, vista_model_at(step, run->model), viewer, asked,
                                run->max_radius, selected->distance);
    }
}

void vista_instances_decide(vista_step *step, uint32_t viewer, const vista_viewer_tiles *tiles)
{
    const vista_viewer *own = &step->cameras->viewers[viewer];
    bool budgeted = false;
    for (size_t i = 0, extended = 0; i < tiles->selected_tiles.count; i++) {
        vista_read_selected_ahead(tiles, i, own->odometer);
        /* Early, so that the clusters that stay awake arrive from memory meanwhile. */
        while (VISTA_IS_FULL &&
               extended <= VISTA_MIN(i + VISTA_CLUSTER_LEAD, tiles->selected_tiles.count - 1))
            extend_sleeps(own, &tiles->selected_tiles.items[extended++]);
        vista_selected_tile *selected = &tiles->selected_tiles.items[i];
        const vista_instance_view view = vista_instance_view_on(selected->tile, selected->memory);
        decide_tile(step, viewer, selected, view);
        /* While the tile is at hand, unless it or one before it must wait for the instance_budget.
         */
        budgeted |= view.stamps->budgeted;
        if (VISTA_IS_FULL && !budgeted)
            request_models(step, viewer, selected, view.runs);
    }
}

/* The instance budget's outcome is known only once every tile has been decided. */
static void summarize_after_budget(const vista_selected_tile *selected, vista_instance_view view)
{
    for (uint32_t i = 0; i < selected->tile->cluster_count; i++)
        summarize_cluster(&view.clusters[i], &view.states[i]);
    for (uint32_t i = 0; i < selected->tile->run_count; i++)
        summarize_run(&selected->tile->runs[i], view.clusters, &view.runs[i]);
}

bool vista_instances_request_models(vista_step *step, uint32_t viewer,
                                    const vista_viewer_tiles *tiles)
{
    const vista_viewer *own = &step->cameras->viewers[viewer];
    bool undecided = false;
    VISTA_EACH (vista_selected_tile, selected, tiles->selected_tiles) {
        if (selected->has_requested)
            continue;
        const vista_instance_view view = vista_instance_view_on(selected->tile, selected->memory);
        if (view.stamps->decided_at != own->decision_count) {
            undecided = true;
            continue;
        }
        if (view.stamps->budgeted && step->lod->deciding)
            summarize_after_budget(selected, view);
        request_models(step, viewer, selected, view.runs);
    }
    return undecided;
}
