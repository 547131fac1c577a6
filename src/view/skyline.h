/* What the ground hides: for each column and each slab of depth, the row below which all
 * that is farther is out of sight.
 *
 * A line of sight that starts above unbroken ground and reaches a point below it has met the ground
 * on the way. So any line that lies below the ground hides all that is behind and beneath it, as
 * long as no gap comes first. */
#ifndef VISTA_VIEW_SKYLINE_H
#define VISTA_VIEW_SKYLINE_H

#include "src/base/bits.h"
#include "src/base/simd.h"
#include "src/tiles/layout.h"
#include "src/view/upright.h"

enum {
    VISTA_STRIP_COLUMNS = 4, /* the ground is traced for so many at once */
    VISTA_STRIPS = VISTA_DEPTH_COLUMNS / VISTA_STRIP_COLUMNS,
    VISTA_SLABS = 144 /* eight to each doubling of the depth, from 2 m on */
};

typedef struct vista_skyline {
    int first_slab, end_slab; /* the others are 0 before these, and stale after them */
    float ground_ends[VISTA_STRIPS +
                      VISTA_SIMD_PADDING]; /* the depth up to which the ground has no gap */
    float highest[VISTA_STRIPS + VISTA_SIMD_PADDING]; /* of the rows so far, at any depth */
    float rows[VISTA_SLABS * VISTA_DEPTH_COLUMNS + VISTA_SIMD_PADDING]; /* by slab, then column */
} vista_skyline;

/* Heights that the ground never falls below, in cells. Places are relative to the eye. */
typedef struct vista_height_field {
    vista_vec3 corner, cell[2], rise; /* `cell` runs along x and z; `rise` is a height of 1 */
    const uint16_t *heights;          /* by z, then x */
    uint16_t highest;
    float inset; /* so many cells from each side, the ground may be another tile's */
} vista_height_field;

/* A build: begin, add the gaps, and trace the fields with the nearest first. Each slab then holds
 * its own ridges, and must still take over those of the slabs before it. The ground has no other
 * gaps within `reach` of the eye, seen from above. Zeroed memory is an empty skyline. */
void vista_skyline_begin(vista_skyline *sky, const vista_upright *frame, double reach);
/* The box is relative to the eye, in a frame whose up is Y. Its heights do not count. */
void vista_skyline_add_gap(vista_skyline *sky, const vista_upright *frame, const vista_box *box);

/* A field as the eye sees it, for a kernel to trace. Places are in cells, along x (0) and z (1). */
typedef struct vista_seen_field {
    const uint16_t *heights;
    float eye[2], ahead[2], aside[2]; /* the last two for a metre of depth, and one across */
    float tilt[2];                    /* how much a height of 0 rises with each cell */
    float base, rise;                 /* above the eye: a height of 0 at the eye, and each 1 more */
    float inset, slip;                /* `slip`: how far a height may stand beside its cell */
    float top_row;                    /* none of it is higher */
    int first_strip, last_strip;
} vista_seen_field;

/* False if it cannot be traced. */
bool vista_see_field(const vista_upright *frame, const vista_height_field *field,
                     vista_seen_field *seen);

/* Across over depth, at the left (0) or right (1) side of a strip. */
static inline float vista_strip_slope(const vista_upright *frame, float strip, int side)
{
    const float margin = side ? VISTA_STRIP_COLUMNS + VISTA_EDGE_MARGIN : -VISTA_EDGE_MARGIN;
    return (strip * VISTA_STRIP_COLUMNS + margin - frame->shift[0]) * (1 / frame->scale[0]);
}

static inline bool vista_skyline_is_empty(const vista_skyline *sky)
{
    return sky->end_slab == 0;
}

/* A float's exponent and its first three bits are its logarithm in eighths. */
enum { VISTA_SLAB_SHIFT = 20, VISTA_SLAB_BIAS = 128 * 8 };

/* Slab 0, which hides nothing, also takes what is nearer than 2 m. The depth must be positive. */
static inline int vista_slab_of(float depth)
{
    return VISTA_MAX((int)(vista_float_bits(depth) >> VISTA_SLAB_SHIFT) - VISTA_SLAB_BIAS, 0);
}

static inline float vista_slab_start(int slab)
{
    const uint32_t bits = (uint32_t)(slab + VISTA_SLAB_BIAS) << VISTA_SLAB_SHIFT;
    float depth;
    memcpy(&depth, &bits, sizeof depth);
    return depth;
}

#endif
