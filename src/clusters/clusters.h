/* Baked instances for views that cull on the GPU. An update's work here follows tiles and models; a
 * cluster is touched only when its tile comes on show, and an instance never. */
#ifndef VISTA_CLUSTERS_CLUSTERS_H
#define VISTA_CLUSTERS_CLUSTERS_H

#include "src/clusters/models.h"
#include "src/clusters/records.h"
#include "src/draw/drawing.h"

/* One view's list, and what it points to. */
typedef struct vista_cluster_pass {
    vista_cluster_list list;
    vista_cluster_view view;
    VISTA_ARRAY(vista_cluster_range) ranges;
    VISTA_ARRAY(vista_cluster_model) tagged; /* the models, less those that its tags leave out */
} vista_cluster_pass;

/* A tile on show, with all that its viewer's views ask of it. */
typedef struct vista_tile_range {
    vista_cluster_range range; /* as if it were the first */
    uint32_t instance_count;
    bool is_in_view; /* of the last view that was listed */
    const vista_box *box;
} vista_tile_range;

typedef struct vista_clusters {
    vista_record_table records;
    vista_model_table viewers[VISTA_MAX_VIEWS];
    vista_cluster_pass views[VISTA_MAX_VIEWS];
    VISTA_ARRAY(vista_tile_range) on_show; /* for the viewer being listed */
    uint8_t asking, budgeted; /* viewers: with a view that asks; and with an instance budget */
} vista_clusters;

void vista_clusters_free(vista_clusters *clusters, const vista_allocator *allocator);

/* Once the viewers have moved: sets each one's `cluster_views`. */
void vista_clusters_begin(vista_clusters *clusters, const vista_step *step, vista_cameras *cameras);

/* Once the draw lists are built, whose origins and stages the cluster lists share. */
void vista_clusters_list(vista_clusters *clusters, vista_step *step,
                         const vista_selection *selection, const vista_drawing *drawing);

/* NULL, or the first invariant that does not hold after an update. */
const char *vista_clusters_validate(const vista_clusters *clusters, const vista_step *step);

#endif
