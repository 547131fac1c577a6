/* A small depth buffer that says what is surely hidden from an eye.
 *
 * What hides what depends on where the eye is and not on how the camera is tilted, so the buffer
 * stands upright: its columns are vertical in the world. A ridge then covers whole columns below
 * its outline, at the cost of one write for each. A pixel is covered only if all of it is, and
 * holds a depth that no part of its occluder is beyond. */
#ifndef VISTA_VIEW_OCCLUSION_H
#define VISTA_VIEW_OCCLUSION_H

#include "src/view/frustum.h"

typedef struct vista_occlusion {
    const vista_view_kernels *kernels;
    vista_vec3 eye;
    float near_radius;                      /* the near plane lies within this of the eye */
    vista_outline outline;                  /* scratch */
    float ground_ends[VISTA_DEPTH_COLUMNS]; /* the depth up to which the ground has no gap */
    vista_depth_buffer buffer;
} vista_occlusion;

/* False for a view that looks too steeply up or down for an upright buffer. */
bool vista_occlusion_begin(vista_occlusion *o, const vista_view *view, double default_fov);

/* Ground comes first: its gaps, then its ridges, then vista_occlusion_end_ground. A line of sight
 * that starts above unbroken ground and reaches a point below it has met the ground on the way. */
void vista_occlusion_add_gap(vista_occlusion *o, const vista_box *box);

/* Level steps that lie below the ground, along a line from `start`, which is relative to the eye.
 */
typedef struct vista_ridge {
    vista_vec3 start, step; /* start.y is the height of a value of 0, and step.y that of each 1 */
    const uint16_t *heights;
    int stride; /* among the heights */
    int count;  /* at most VISTA_RIDGE_STEPS */
} vista_ridge;
void vista_occlusion_add_ridge(vista_occlusion *o, const vista_ridge *ridge);
void vista_occlusion_end_ground(vista_occlusion *o);

/* The triangles 0 1 2 and 0 2 3, relative to the eye. For one alone, corner 3 is corner 2. */
void vista_occlusion_add_quad(vista_occlusion *o, const vista_vec3 corners[4], bool two_sided);

/* After the last occluder. False if there was none, and then nothing may be asked. */
bool vista_occlusion_end(vista_occlusion *o);

/* Which of `lanes` are hidden. */
static inline vista_mask vista_occlusion_hide(const vista_occlusion *o,
                                              const vista_cylinders *cylinders, vista_mask lanes)
{
    return lanes ? o->kernels->hide_cylinders(&o->buffer, cylinders, lanes) : 0;
}

bool vista_occlusion_hides_box(const vista_occlusion *o, const vista_box *box);

/* About how many pixels a square metre covers at a distance. */
static inline double vista_occlusion_density(const vista_occlusion *o, double distance)
{
    return o->buffer.scale[0] * o->buffer.scale[1] / VISTA_MAX(distance * distance, 1e-6);
}

#endif
