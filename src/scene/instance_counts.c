/* Reading back what was decided of baked instances. */
#include "src/scene/scene.h"

vista_verdict vista_cluster_verdict(const vista_ruling *ruling,
                                    const vista_cluster_decision *decision, vista_mask left_out)
{
    vista_verdict verdict;
    vista_latches latches = decision->latches;
    latches.set &= ~left_out;
    vista_judge(ruling, &latches, NULL, &verdict);
    vista_verdict_cull(&verdict, decision->over_budget);
    return verdict;
}

void vista_instances_count(const void *user, vista_lod_stats *stats)
{
    const vista_scene *scene = user;
    VISTA_EACH (const vista_pick, pick, scene->viewers[0].picks) {
        const vista_instance_view view = vista_instance_view_on(pick->tile, pick->memory);
        if (view.stamps->decided_at != scene->viewers[0].decision)
            continue;
        for (uint32_t i = 0; i < pick->tile->cluster_count; i++) {
            const vista_cluster *cluster = &pick->tile->clusters[i];
            const vista_ruling *ruling =
                &scene->catalog->models[pick->tile->runs[cluster->run].model].cls->ruling;
            vista_verdict verdict =
                vista_cluster_verdict(ruling, &view.decisions[i], cluster->hidden);
            vista_verdict_count(ruling, &verdict, NULL, stats);
        }
    }
}
