/* Whoever wants tiles: a viewer, the path ahead of it, or a lease. All walk the trees alike. */
#ifndef VISTA_SELECT_OBSERVER_H
#define VISTA_SELECT_OBSERVER_H

#include "src/model/colliders.h"
#include "src/select/selection.h"

typedef enum vista_observer_kind {
    VISTA_OBSERVER_VIEWER, /* the one kind with latches */
    VISTA_OBSERVER_PATH,   /* what the viewer would want anywhere from `from` to `to` */
    VISTA_OBSERVER_LEASE
} vista_observer_kind;

typedef struct vista_observer {
    vista_step *step;
    vista_cache *cache; /* the step's */
    vista_stack *stack;
    vista_observer_kind kind;
    vista_rank rank;
    vista_cause cause;
    vista_vec3 from, to;
    double distance_per_error;

    /* Of a viewer or its path. */
    uint32_t viewer;
    vista_viewer_tiles *tiles;
    const vista_optics *optics;
    const vista_reach *reach;
    double error_scale;

    /* Of a lease. */
    double radius, max_error;
    bool without_rasters;
    const vista_model_set *models; /* those that it takes, or NULL */
    vista_entry_list *held;        /* receives what the lease is for, if not NULL */
    bool failed;                   /* some of that is failing to load */
    double slack; /* it can move so far before a tile that it has seen enters or leaves its range */
} vista_observer;

/* On the stack that is shown. */
vista_observer vista_observer_of(vista_selection *selection, vista_step *step, uint32_t viewer);

/* A viewer's latches move at most once in a round, however often it is asked. */
vista_tile_decision vista_evaluate_tile(const vista_observer *observer, const vista_tile *tile);

/* Whether a tile of ground or buildings is still refined when its error counts `scale` times less.
 */
bool vista_refines_at(const vista_observer *o, const vista_tile *tile, vista_tile_decision decision,
                      double scale);

/* Works out a viewer's reach for each bit of a tile's mask of models. */
void vista_measure_reach(const vista_step *step, const vista_stack *stack, uint32_t viewer,
                         vista_reach table[64]);

void vista_request_layer(vista_observer *observer, vista_layer *layer);

#endif
