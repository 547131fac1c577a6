/* An effect: all that an emitter's particles have in common, with the defaults filled in. */
#ifndef VISTA_PARTICLES_EFFECT_H
#define VISTA_PARTICLES_EFFECT_H

#include <vistalod/particles.h>

#define VISTA_MAX_PARTICLE_MEASURE 1e6 /* of any length, speed or acceleration */

/* As in vista_emitter_def. This layout is part of the file format and never changes. */
typedef struct vista_effect {
    uint32_t kind, burst, count, key_count;
    float rate, box[3], direction[3], spread, speed, speed_jitter, acceleration[3], gravity[3];
    float size, size_jitter, lifetime, lifetime_jitter, angle_jitter, spin;
    vista_particle_key keys[VISTA_MAX_PARTICLE_KEYS];
} vista_effect;

vista_status vista_effect_of(const vista_emitter_def *def, vista_effect *effect,
                             vista_error *error);
vista_status vista_effect_check(const vista_effect *effect, vista_error *error);

/* Refuses any of `count` values that is not from `low` to `high`. */
vista_status vista_check_floats(const char *name, const float *values, int count, double low,
                                double high, vista_error *error);

/* Each level of detail has half the particles of the one before. */
uint32_t vista_effect_levels(const vista_effect *effect);

static inline uint32_t vista_kept_at(uint32_t count, uint32_t level)
{
    return (count + (1U << level) - 1) >> level;
}

/* Fewer particles are drawn larger, which makes up for part of what is missing. */
static inline float vista_growth_at(float level)
{
    return 1 + 0.3f * level;
}

#endif
