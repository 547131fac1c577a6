/* The stages between what a viewer shows and what one view draws: size, tags, frustum, occlusion.
 * Each tests tiles, then clusters, then objects. These take objects through them. */
#ifndef VISTA_DRAW_STAGES_H
#define VISTA_DRAW_STAGES_H

#include "src/draw/culler.h"

/* An object of fewer triangles is light: it is tested for occlusion on its own only if it is likely
 * to be hidden. */
enum { WORTH_TESTING = 24 };

/* Counts those of `lanes` that a stage does not keep, and returns the rest. */
static inline vista_mask sift(const vista_culler *c, vista_cull_stage stage, vista_mask lanes,
                              vista_mask kept)
{
    if (lanes & ~kept)
        c->out->instances_removed[stage] += vista_bit_count(lanes & ~kept);
    return lanes & kept;
}

/* Up to 64 objects on their way through the stages. */
typedef struct objects {
    vista_spheres spheres;
    unsigned count;
    const float *eye;           /* among the spheres */
    const vista_planes *planes; /* that may cut them, or NULL */
    bool is_taken;              /* by the view's tags */
} objects;

static inline bool has_smallest(const vista_view_pass *view)
{
    return view->smallest > 0 || view->smallest_per_metre > 0;
}

static inline vista_mask large_enough(const vista_culler *c, const objects *these, vista_mask lanes)
{
    VISTA_EACH_BIT (lane, lanes) {
        const vista_vec3 away =
            vista_sub(vista_sphere_center(&these->spheres, lane), vista_vec3_widen(these->eye));
        if (these->spheres.radius[lane] < vista_smallest_radius(c->view, vista_length(away)))
            lanes &= ~vista_bit((unsigned)lane);
    }
    return lanes;
}

static inline vista_mask in_frustum(const vista_culler *c, const objects *these, vista_mask lanes)
{
    vista_mask inside;
    if (has_smallest(c->view))
        lanes = sift(c, VISTA_CULL_SIZE, lanes, large_enough(c, these, lanes));
    if (!these->is_taken)
        return sift(c, VISTA_CULL_TAGS, lanes, 0);
    if (!these->planes || !lanes)
        return lanes;
    return sift(c, VISTA_CULL_FRUSTUM, lanes,
                c->step->kernels->cull(these->planes, &these->spheres, these->count, &inside));
}

/* Instances stand along Y, which on a globe is not up. */
static inline bool is_y_up(const vista_culler *c)
{
    return c->view->occlusion->occluders.frame.axes[1].y == 1;
}

/* Makes the cylinders large enough for objects of this model. */
static inline void fit_cylinders(const vista_culler *c, vista_cylinders *cylinders,
                                 const vista_lod_chain *model, bool leans)
{
    leans |= !is_y_up(c);
    cylinders->sideways = VISTA_MAX(cylinders->sideways, leans ? model->any_way : model->sideways);
    cylinders->upward = VISTA_MAX(cylinders->upward, leans ? model->any_way : model->upward);
}

static inline unsigned heavy_levels(const vista_lod_chain *model, unsigned levels)
{
    VISTA_EACH_BIT (level, levels)
        if (model->refs[level].count < WORTH_TESTING)
            levels &= ~(1U << level);
    return levels;
}

/* Only the `tested` of the lanes may be taken out. */
static inline vista_mask unoccluded(const vista_culler *c, const vista_cylinders *cylinders,
                                    vista_mask lanes, vista_mask tested)
{
    return sift(c, VISTA_CULL_OCCLUSION, lanes,
                ~vista_occlusion_hide(c->view->occlusion, cylinders, lanes & tested));
}

#endif
