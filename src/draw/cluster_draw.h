/* Putting instances that have passed every stage into batches, with the weights of their fades. */
#ifndef VISTA_DRAW_CLUSTER_DRAW_H
#define VISTA_DRAW_CLUSTER_DRAW_H

#include "src/draw/culler.h"

/* Up to 64 instances of one model and winding. */
typedef struct cluster_draw {
    const vista_lod_chain *model;
    const vista_display *display;
    uint32_t first_slot;
    bool mirrored;
} cluster_draw;

static inline void list_shown(const vista_culler *c, const cluster_draw *b, vista_mask lanes,
                              float weight)
{
    VISTA_EACH_BIT (level, b->display->shown_levels)
        vista_gather_range(c->out, vista_model_node(b->model, (unsigned)level), b->mirrored,
                           b->first_slot, b->display->shown[level] & lanes, weight);
}

/* Lists the first of the fading lanes with those that fade alike, and returns them. */
static inline vista_mask list_fade(const vista_culler *c, const cluster_draw *b, vista_mask fading,
                                   float weight)
{
    const vista_display *display = b->display;
    const unsigned first = vista_lowest_bit(fading), outgoing = display->outgoing[first];
    const float progress = vista_display_progress(display, first, c->step->time.fade_clock);
    vista_mask alike = 0;
    VISTA_EACH_BIT (lane, fading)
        alike |= (vista_mask)(display->started[lane] == display->started[first] &&
                              display->outgoing[lane] == outgoing)
                 << lane;
    list_shown(c, b, alike, weight * progress);
    if (outgoing != VISTA_NO_LEVEL)
        vista_gather_range(c->out, vista_model_node(b->model, outgoing), b->mirrored, b->first_slot,
                           alike, weight * (progress - 1));
    return alike;
}

static inline void list_cluster(const vista_culler *c, const cluster_draw *b, vista_mask lanes,
                                float weight)
{
    if (c->view->camera->view.shadow)
        lanes &= b->display->shadow;
    list_shown(c, b, lanes & ~b->display->fading, weight);
    for (vista_mask fading = lanes & b->display->fading; fading;)
        fading &= ~list_fade(c, b, fading, weight);
}

#endif
