/* Baked instances for a renderer that culls on the GPU. A view that sets `clusters` gets them as
 * clusters, which change only when tiles come and go, and the compute shader clusters.glsl turns
 * those into indirect draws. Its draw list (draw.h) still has the tiles' meshes and the groups.
 *
 * The structs that the shader reads have its layout, which never changes: copy them as they are.
 * All lasts until the next update. */
#ifndef VISTALOD_CLUSTERS_H
#define VISTALOD_CLUSTERS_H

#include "draw.h"

/* Up to 64 neighbouring instances of one model and winding, in consecutive slots. */
typedef struct vista_cluster_record {
    float offset[3], radius; /* of a sphere that holds them; placed as a slot is */
    int16_t cell[3];
    uint16_t count;
    uint32_t first_slot, model;
    uint32_t hidden[2]; /* a bit for each instance */
    float max_radius;   /* of one instance */
    uint32_t mirrored;
} vista_cluster_record;

typedef struct vista_cluster_change {
    uint32_t first, count;
    const vista_cluster_record *records;
} vista_cluster_change;

/* Keep one GPU buffer of records for all views, and copy in the changes of every update. */
typedef struct vista_cluster_frame {
    uint32_t capacity; /* every record in use is below this; it never falls */
    uint32_t change_count;
    const vista_cluster_change *const *changes;
} vista_cluster_frame;

VISTA_API const vista_cluster_frame *vista_scene_cluster_frame(const vista_scene *scene);

enum {
    VISTA_RANGE_THINS = 1,  /* trees, which fade out from `thinning` to twice as far */
    VISTA_RANGE_APPEARS = 2 /* it was not on show in the update before, so its states are void */
};

/* The clusters of one tile that is on show. */
typedef struct vista_cluster_range {
    uint32_t first;
    uint32_t end; /* how many clusters this range and those before it have */
    float weight; /* of the tile's fade */
    uint32_t flags;
} vista_cluster_range;

/* Below the first of these, threshold i leads from level i to the next. */
enum {
    VISTA_THRESHOLD_SMALL = 7,
    VISTA_THRESHOLD_FAR,
    VISTA_THRESHOLD_IMPOSTOR,
    VISTA_THRESHOLD_SHADOW,
    VISTA_THRESHOLDS
};

/* How a model's instances are decided, and what is drawn for each level. */
typedef struct vista_cluster_model {
    float center[3], radius;
    float thresholds[VISTA_THRESHOLDS]; /* distances; 1e30 where it has none */
    uint32_t by_radius; /* a bit for each threshold that is multiplied by the instance's radius */
    uint32_t by_height; /* and for each that is compared with the viewer's `half_height` */
    /* For each level that may be chosen, the nearest that is in memory, or VISTA_NONE. */
    uint32_t substitutes[VISTA_IMPOSTOR + 1];
    /* For each level, the `first_draw` of its batch, or VISTA_NONE. If the model has mirrored
     * clusters, their batch is the next. */
    uint32_t draws[VISTA_IMPOSTOR + 1];
    uint32_t reserved;
} vista_cluster_model;

enum {
    VISTA_CLUSTERS_SHADOW = 1,        /* it is a shadow view */
    VISTA_CLUSTERS_CLEAR_LATCHES = 2, /* the rules have changed */
    VISTA_CLUSTERS_END_FADES = 4      /* the viewer has jumped, or nothing fades */
};

/* The shader's uniform block. Positions are relative to the draw list's origin. */
typedef struct vista_cluster_view {
    float planes[24];            /* six of a, b, c, d, facing inward */
    float viewer[3], hysteresis; /* levels are chosen from here */
    float eye[3], smallest;      /* the view's `min_pixels`, as a radius at the eye */
    int32_t origin_cell[3];      /* the draw list's */
    float smallest_per_metre;    /* how that radius grows with distance */
    float half_height, thinning; /* of an orthographic viewer; the rough range */
    uint32_t flags;
    uint32_t fade_ticks; /* since the update before; a fade takes 4096 */
    uint32_t range_count, draw_count;
    /* Of clusters, from the first range on. A viewer's first list decides all that are on show,
     * and its others none; the ranges that may be in view come first. */
    uint32_t decided_count, in_view_count;
} vista_cluster_view;

/* One part of one batch. It begins as the indexed indirect command of OpenGL, Vulkan and Direct3D;
 * the shader fills in `instance_count` and `first_instance`. */
typedef struct vista_indirect_draw {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t first_instance;
    uint32_t part_count; /* in a batch's first draw, else 0 */
    uint32_t scratch[2];
} vista_indirect_draw;

/* What the shader writes for each instance that a draw has. */
typedef struct vista_drawn_instance {
    uint32_t slot;
    float weight;
} vista_drawn_instance;

/* One level of one model. Part i of its mesh is draw `first_draw` + i. */
typedef struct vista_cluster_batch {
    const vista_node *node;
    bool mirrored;
    uint32_t first_draw;
} vista_cluster_batch;

enum { VISTA_CLUSTER_PASSES = 4 };

/* After every update, run each pass of each list, in the order of the views. */
typedef struct vista_cluster_list {
    const vista_cluster_view *view;
    const vista_cluster_range *ranges;
    const vista_cluster_model *models; /* by the world's numbers */
    const vista_indirect_draw *draws;
    const vista_cluster_batch *const *batches;
    uint32_t model_count, batch_count;
    uint32_t viewer;                            /* whose buffer of states to bind */
    uint32_t work_groups[VISTA_CLUSTER_PASSES]; /* for each pass; it may be 0 */
    uint64_t max_instances; /* the shader writes no more, counting both halves of a fade */
    bool coarse;            /* a level that the viewer may need has yet to arrive */
} vista_cluster_list;

/* NULL if the baked instances of view `index` are in its draw list. They are when it does not ask
 * for clusters, and while the predictive budget or an instance budget on one of the world's models
 * is in force. */
VISTA_API const vista_cluster_list *vista_scene_clusters(const vista_scene *scene, uint32_t index);

#endif
