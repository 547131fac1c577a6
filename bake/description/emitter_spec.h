/* An item of the description's "emitters": one effect, and where it stands. */
#ifndef VISTA_BAKE_EMITTER_SPEC_H
#define VISTA_BAKE_EMITTER_SPEC_H

#include "bake/description/keys.h"
#include "bake/earth/earth.h"

typedef struct vista_place_spec {
    double x, y, z, lon, lat;
} vista_place_spec;

typedef struct vista_particle_key_spec {
    double at, scale[2], angle, glow, opacity;
    VISTA_LIST(double) color;
} vista_particle_key_spec;

typedef struct vista_emitter_spec {
    const char *name, *source, *crs, *encoding, *texture;
    VISTA_LIST(vista_place_spec) places;
    double above, range;
    unsigned height_unit;
    vista_datum datum;
    unsigned kind; /* 1 more than a vista_particle_kind, or 0 */
    uint32_t seed, count;
    double rate, box[3], direction[3], spread, speed, speed_jitter, acceleration[3], gravity[3];
    double size, size_jitter, lifetime, lifetime_jitter, angle_jitter, spin;
    VISTA_LIST(vista_particle_key_spec) keys;
} vista_emitter_spec;

#endif
