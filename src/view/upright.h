/* The frame that occlusion works in. What hides what depends on where the eye is and not on how the
 * camera is tilted, so the frame stands upright: its columns are vertical at the eye. */
#ifndef VISTA_VIEW_UPRIGHT_H
#define VISTA_VIEW_UPRIGHT_H

#include "src/base/vector.h"

enum { VISTA_DEPTH_COLUMNS = 512, VISTA_DEPTH_ROWS = 256 };

#define VISTA_MIN_DEPTH 0.05f
/* Against rounding, here and in the host's rasterizer: in pixels, and as a share of a depth. */
#define VISTA_EDGE_MARGIN 0.02f
#define VISTA_DEPTH_MARGIN 0.999f

/* Along the frame's axes, from the eye. */
typedef struct vista_seen {
    float across, height, depth;
} vista_seen;

typedef struct vista_upright {
    vista_vec3 axes[3]; /* to the right, up and ahead */
    /* A point's column is across / depth * scale[0] + shift[0], and its row is the same with its
     * height. */
    float scale[2], shift[2];
    /* Occluders are shrunk so that they serve for several frames: for any eye within `slack` of the
     * line from -`sweep` to `sweep`. The farthest such eye is `leeway` off. */
    vista_vec3 sweep;
    float slack, leeway;
    float nearest; /* nothing nearer than this depth is hidden */
} vista_upright;

static inline vista_seen vista_see(const vista_upright *frame, vista_vec3 v)
{
    return (vista_seen){(float)vista_dot(frame->axes[0], v), (float)vista_dot(frame->axes[1], v),
                        (float)vista_dot(frame->axes[2], v)};
}

/* The pixel that holds a coordinate, or the one just outside those from 0 to `count` - 1. */
static inline int vista_pixel_at(float coordinate, int count)
{
    return (int)(VISTA_CLAMP(coordinate, -1, (float)count) + 1) - 1;
}

#endif
