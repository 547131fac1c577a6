/* A model drawn from one side, unlit and without perspective, for impostors and proxies. */
#ifndef VISTA_BAKE_MODEL_VIEW_H
#define VISTA_BAKE_MODEL_VIEW_H

#include "bake/model/source/palette.h"

typedef struct vista_view_pixel {
    float color[3]; /* linear */
    float depth;    /* from the centre towards the viewer; -INFINITY where nothing is drawn */
} vista_view_pixel;

typedef struct vista_model_view {
    vista_vec3 centre, right, up, out;
    double width, height;     /* what the picture spans, in metres */
    int side;                 /* in pixels */
    vista_view_pixel *pixels; /* the caller's; rows from the top */
    float (*normals)[3];      /* likewise, not of unit length; or NULL */
    double blur;              /* textures are filtered over this many metres; 0: over a pixel */
} vista_model_view;

/* Some or all of a model's triangles. */
typedef struct vista_subject {
    const vista_geometry *geometry;
    const vista_palette *palette; /* NULL: it is opaque, with vertex colours */
    bool shows_backs;             /* even of one-sided materials, as a proxy does */
    const uint32_t *triangles;    /* NULL: all */
    size_t count;
} vista_subject;

/* Four from the sides, and last one from above. */
enum { VISTA_SIDE_VIEWS = 5 };
vista_vec3 vista_view_side(int index);

/* Looks at a box from the direction `out`, so that it fills the picture. False if the box shows no
 * area from there. */
bool vista_view_frame(vista_model_view *view, const vista_box *box, vista_vec3 out);

/* What is translucent is drawn in that share of its pixels. */
void vista_view_draw(const vista_model_view *view, vista_subject subject);

/* Yields the mean of the pixels that are drawn, and returns their area in square metres. */
double vista_view_mean(const vista_model_view *view, vista_view_pixel *mean);

#endif
