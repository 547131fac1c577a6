#include "tools/flight/flight.h"

#include "src/base/vector.h"
#include "src/trace/digest.h"
#include "store/platform/platform.h"
#include "tools/flight/cascades.h"

static void read_key(void *user, const char *const *path, uint32_t depth, const vista_value *value)
{
    flight *f = user;
    if (depth == 1 && !strcmp(path[0], "fov"))
        f->fov = value->number;
    if (depth == 2 && !strcmp(path[0], "ranges")) /* the three add up to the bare range */
        f->range += value->number;
}

vista_status flight_begin(flight *f, vista_scene *scene, const char *world,
                          const vista_scene_options *options, vista_error *error)
{
    *f = (flight){scene, holes_open(world, options, error), .stats = VISTA_PAGING_STATS_INIT};
    vista_scene_visit_config(scene, read_key, f);
    vista_mount mounts[VISTA_MAX_MOUNTS];
    if (f->holes && vista_scene_mounts(scene, mounts) > 1)
        holes_follow(f->holes, scene, mounts[0]);
    return f->holes ? VISTA_OK : VISTA_ERROR_IO;
}

void flight_end(flight *f)
{
    holes_close(f->holes);
    f->holes = NULL;
}

/* A flight may never be ready, so holes also count from the first frame that has none, or that
 * reports a failure. */
static void count_flaws(flight *f, const vista_view *view)
{
    const bool has_holes = holes_count(f->holes, view, f->range, f->list).holes > 0;
    f->hole_frames += has_holes && (f->was_ready || f->was_whole);
    f->coarse_frames += f->is_coarse;
    f->was_whole |= (!has_holes && f->list->tile_count > 0) || f->stats.given_up;
    if (!f->was_ready && vista_view_progress(f->scene, 0) == 1) {
        f->was_ready = true;
        f->ready_frame = f->frames;
        f->coarse_frames = 0;
    }
}

static vista_status set_views(const flight *f, const vista_view *camera, vista_error *error)
{
    VISTA_TRY(vista_view_set(f->scene, 0, camera, error));
    for (uint32_t i = 0; i < f->cascades; i++) {
        const vista_view cascade =
            cascade_view(vista_scene_world(f->scene), camera, i, f->cascades);
        VISTA_TRY(vista_view_set(f->scene, 1 + i, &cascade, error));
    }
    return VISTA_OK;
}

static void digest(flight *f)
{
    f->hash = vista_digest_frame(f->hash, f->frame);
    for (uint32_t view = 0; view <= f->cascades; view++) {
        f->hash = vista_digest_draws(f->hash, vista_scene_draws(f->scene, view));
        f->hash = vista_digest_clusters(f->hash, vista_scene_clusters(f->scene, view));
    }
}

vista_status flight_step(flight *f, double time, vista_view view, vista_error *error)
{
    view.fov = (float)f->fov;
    view.aspect = 16.f / 9;
    view.clusters = f->clusters;
    VISTA_TRY(set_views(f, &view, error));
    const double start = vista_clock();
    f->frame = vista_scene_update(f->scene, time);
    f->update_ms = (vista_clock() - start) * 1000;
    f->list = vista_scene_draws(f->scene, 0);
    vista_paging_read_stats(f->scene, &f->stats);
    f->peak_nodes = VISTA_MAX(f->peak_nodes, f->stats.nodes);
    f->peak_bytes = VISTA_MAX(f->peak_bytes, f->stats.bytes);
    f->peak_instances = VISTA_MAX(f->peak_instances, f->stats.instances);
    const vista_cluster_list *clusters = vista_scene_clusters(f->scene, 0);
    f->is_coarse = f->list->coarse || (clusters && clusters->coarse);
    digest(f);
    count_flaws(f, &view);
    f->frames++;
    return VISTA_OK;
}
