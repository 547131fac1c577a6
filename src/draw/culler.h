/* One view's culling: what its stages share. */
#ifndef VISTA_DRAW_CULLER_H
#define VISTA_DRAW_CULLER_H

#include "src/draw/drawing.h"
#include "src/model/chains.h"

typedef struct vista_culler {
    const vista_step *step;
    const vista_view_pass *view;
    const vista_viewer *viewer;
    const vista_viewer_tiles *tiles;
    const vista_instances *instances;
    const vista_drawing *drawing;
    vista_gathering *out;
} vista_culler;

/* Brings the view's occlusion up to date. False if it would hide nothing. */
bool vista_update_occlusion(const vista_culler *c, vista_view_pass *view);

/* Its occluders, in this order. Each has a hash, which changes whenever one of them may be gone.
 * `clearance` is the eye's height above the ground that is drawn, and 0 if there is none. */
double vista_ground_clearance(const vista_culler *c);
void vista_draw_ground_occluders(const vista_culler *c, vista_occlusion *o, double clearance);
void vista_draw_face_occluders(const vista_culler *c, vista_occlusion *o);
uint64_t vista_hash_ground_occluders(const vista_culler *c, const vista_occlusion *o,
                                     double clearance);
uint64_t vista_hash_face_occluders(const vista_culler *c, vista_occlusion *o);

/* These take one visible tile, all cover, or one block of groups through the stages. */
void vista_cull_tile(const vista_culler *c, const vista_visible_tile *visible);
void vista_cull_cover(const vista_culler *c);
void vista_cull_block(const vista_culler *c, size_t index);
void vista_cull_instances(const vista_culler *c, const vista_visible_tile *visible,
                          const vista_box *box);

/* The stage of tags. */
bool vista_view_takes_class(const vista_view_pass *view, const vista_class *cls);
bool vista_view_takes_layer(const vista_view_pass *view, const vista_layer *layer);

/* The stage of size: the smallest radius that the view draws at a distance. */
static inline double vista_smallest_radius(const vista_view_pass *view, double distance)
{
    return view->smallest + view->smallest_per_metre * distance;
}

/* Where the trees of a tile begin to fade with distance, or 0 if none of them does. */
static inline double vista_thinning_range(const vista_culler *c, const vista_visible_tile *visible,
                                          const vista_box *box)
{
    const double rough = vista_rough_range(c->step->lod);
    return visible->tile.layer->role == VISTA_ROLE_TREES &&
                   vista_box_farthest(box, c->viewer->position) > rough
               ? rough
               : 0;
}

#endif
