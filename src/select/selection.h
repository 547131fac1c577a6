/* Which tiles each viewer wants, and which of those it can draw now. */
#ifndef VISTA_SELECT_SELECTION_H
#define VISTA_SELECT_SELECTION_H

#include "src/content/instance_tile.h"
#include "src/step/step.h"

/* A tile of instances that is in memory and in a viewer's range. */
typedef struct vista_selected_tile {
    vista_instance_tile *tile;
    void *memory; /* the viewer's state of it */
    float distance, priority;
    uint32_t request;
    bool has_requested; /* its models, in this update */
} vista_selected_tile;

/* A tile that is drawn in each of the viewer's views that it falls in. */
typedef struct vista_visible_tile {
    vista_tile tile;
    vista_entry *entry;
    void *instance_memory; /* the viewer's state of a tile of instances; else NULL */
    float weight;
    uint32_t instance_count; /* that it shows, once its displays are set */
} vista_visible_tile;

/* How far away the models of one bit of a tile's mask can still be seen. */
typedef struct vista_reach {
    float distance, per_radius;
    float smallest; /* in an orthographic view, a smaller radius is never seen */
    uint64_t alike; /* the bits that have this very reach */
} vista_reach;

typedef struct vista_viewer_tiles {
    VISTA_ARRAY(vista_selected_tile) selected_tiles;
    VISTA_ARRAY(vista_visible_tile) visible_tiles;
    VISTA_ARRAY(vista_box) coarse; /* where it shows less than it wants */
    double whole_ground;           /* all ground that is nearer than this is drawn */
    vista_reach reach[64];
} vista_viewer_tiles;

typedef struct vista_selection {
    vista_viewer_tiles viewers[VISTA_MAX_VIEWS];
} vista_selection;

void vista_selection_free(vista_selection *selection, const vista_allocator *allocator);
void vista_selection_begin(vista_selection *selection, const vista_step *step);

/* Requests the coarsest ground, whoever is looking. */
void vista_request_base_level(vista_step *step, vista_stack *stack);
/* Requests the tiles that the viewers want and, of the stack on show, those that they are heading
 * for. Returns whether any is on the move. */
bool vista_select_tiles(vista_selection *selection, vista_step *step, vista_stack *stack);

/* After admission. Errors of ground and buildings count `error_scale` times less, if that is
 * over 1. */
void vista_select_visible(vista_selection *selection, vista_step *step, uint32_t viewer,
                          double error_scale);

#endif
