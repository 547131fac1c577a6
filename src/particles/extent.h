/* A box round an emitter's particles, found without looking at any: from the ranges of the places,
 * velocities and accelerations that it has had within a lifetime. */
#ifndef VISTA_PARTICLES_EXTENT_H
#define VISTA_PARTICLES_EXTENT_H

#include "src/particles/stream.h"

typedef struct vista_motions {
    vista_box position, velocity, acceleration;
} vista_motions;

typedef struct vista_extent {
    vista_motions recent, older; /* since `turned_at`, and for a lifetime or more before it */
    double turned_at;
    vista_vec3 direction; /* when last noted */
    vista_box box;
} vista_extent;

void vista_extent_init(vista_extent *extent, const vista_stream *s);

/* After any change to the stream. */
void vista_extent_note(vista_extent *extent, const vista_stream *s);

/* After time has passed. False if the box is sure to be the same. */
bool vista_extent_forget(vista_extent *extent, const vista_stream *s);

#endif
