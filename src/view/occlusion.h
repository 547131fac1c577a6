/* What is surely hidden from an eye: by the ground, which makes a skyline, or by flat faces, which
 * go into a small depth buffer. A pixel of that is covered only if all of it is, and holds a depth
 * that no part of its occluder is beyond. */
#ifndef VISTA_VIEW_OCCLUSION_H
#define VISTA_VIEW_OCCLUSION_H

#include "src/view/frustum.h"

/* What a view takes in of an upright frame. */
typedef struct vista_view_span {
    float low[2], high[2]; /* across and height, over depth */
    float near_radius;     /* the near plane lies within this of the eye */
    float levelness;       /* the cosine of the widest angle from straight ahead */
} vista_view_span;

typedef struct vista_occlusion {
    const vista_view_kernels *kernels;
    vista_vec3 eye; /* the middle of those that it serves */
    vista_view_span sight;
    vista_occluders occluders;
    float *picture; /* for vista_view_depth, and NULL until that is called */
} vista_occlusion;

/* How a view is expected to move on: by twice `sweep`, and turning by up to `turn` radians. */
typedef struct vista_view_course {
    vista_vec3 sweep;
    double turn;
} vista_view_course;

/* False for a view that looks too steeply up or down for an upright frame. The skyline must be
 * built next. */
bool vista_occlusion_begin(vista_occlusion *o, const vista_view *view, double fov, vista_vec3 up,
                           vista_view_course course);

/* Whether all that it hides is also hidden from this view, given the same occluders. */
bool vista_occlusion_serves(const vista_occlusion *o, const vista_view *view, double fov);

static inline void vista_occlusion_add_field(vista_occlusion *o, const vista_height_field *field)
{
    vista_seen_field seen;
    if (vista_see_field(&o->occluders.frame, field, &seen))
        o->kernels->trace_field(&o->occluders, &seen);
}

/* The triangles 0 1 2 and 0 2 3. For one alone, corner 3 is corner 2. */
void vista_occlusion_add_quad(vista_occlusion *o, const vista_seen corners[4], bool two_sided);

/* After the last occluder. False if there was none, and then nothing may be asked. */
bool vista_occlusion_end(vista_occlusion *o);

/* Which of `lanes` are hidden. */
static inline vista_mask vista_occlusion_hide(const vista_occlusion *o,
                                              const vista_cylinders *cylinders, vista_mask lanes)
{
    return lanes ? o->kernels->hide_cylinders(&o->occluders, cylinders, lanes) : 0;
}

/* The box is turned by `rotation`, unless that is NULL, and then moved to `origin`. */
bool vista_occlusion_hides_box(const vista_occlusion *o, const vista_box *box,
                               const double *rotation, vista_vec3 origin);

/* The depth buffer with the skyline drawn into it, for a person to look at. */
void vista_occlusion_draw_picture(const vista_occlusion *o, float *picture);

/* About how many pixels a square metre covers at a distance. */
static inline double vista_occlusion_density(const vista_occlusion *o, double distance)
{
    const float *scale = o->occluders.frame.scale;
    return scale[0] * scale[1] / VISTA_MAX(distance * distance, 1e-6);
}

#endif
