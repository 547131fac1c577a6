/* Why a baked instance has its level. */
#include <inttypes.h>
#include <stdio.h>

#include "src/instance/instances.h"
#include "src/query/queries.h"

static const char *note_on(const vista_step *step, const vista_found_instance *found,
                           const vista_instance_view *view, const vista_state *state)
{
    const unsigned level = state->impostor ? VISTA_IMPOSTOR : state->level;
    if (found->tile->clusters[found->cluster].hidden >> found->lane & 1)
        return "It is hidden, by its id or with its set.";
    if (vista_only_clusters(step, 0))
        return "The first viewer's views all get clusters, so it is decided on the GPU.";
    if (state->reason == VISTA_REASON_UNDECIDED)
        return "Its tile is out of the first viewer's range, or all of it would be culled.";
    if (view->stamps->shown_at != step->cache->round)
        return "Its tile is not on show: a proxy stands in, or it does not fit paging.maxBytes.";
    if (state->visible && !(view->displays[found->cluster].shown[level] >> found->lane & 1))
        return "That level is not in memory, so the nearest that is stands in.";
    return NULL;
}

const vista_explanation *vista_query_explain(vista_step *step, uint64_t id, vista_error *error)
{
    static const vista_cluster_state undecided;
    const vista_found_instance found = vista_query_id(step, id);
    if (!found.tile) {
        vista_error_write(error, VISTA_ERROR_NOT_FOUND, "no instance %" PRIu64 " is in memory", id);
        return NULL;
    }
    const vista_instance_tile *tile = found.tile;
    const vista_cluster *cluster = &tile->clusters[found.cluster];
    const vista_viewer *viewer = &step->cameras->viewers[0];
    const vista_instance_view view = tile->first_view;
    const vista_cluster_state *cluster_state = view.stamps->decided_at == viewer->decision_count
                                                   ? &view.states[found.cluster]
                                                   : &undecided;
    const uint32_t model = tile->runs[cluster->run].model, index = cluster->first + found.lane;
    vista_class *cls = vista_model_at(step, model)->cls;
    const vista_decision decision = vista_cluster_decision(&cls->resolved, cluster_state, 0);
    char title[160];
    snprintf(title, sizeof title, "Instance %" PRIu64 " of \"%.100s\"", id,
             step->worlds->shown->world.models[model]->name);
    vista_subject subject = {title,
                             cls,
                             &cluster_state->latches,
                             found.lane,
                             tile->spheres.radius[index],
                             1,
                             vista_decision_state(&cls->resolved, &decision, found.lane)};
    subject.state.number = id;
    subject.state.distance = (float)vista_length(vista_sub(
        vista_add(tile->origin, vista_sphere_center(&tile->spheres, index)), viewer->decided_from));
    subject.note = note_on(step, &found, &view, &subject.state);
    return vista_lod_explain(step->lod, &subject, error);
}
