#include "src/particles/effect.h"

#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/base/vector.h"

#define REFUSE(error, ...) VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, __VA_ARGS__)

enum { DEFAULT_COUNT = 100, FEWEST_KEPT = 12 };

static const float MIN_KEY_GAP = 1e-4f;
static const double ROUNDING = 1e-6; /* so that a rate worked out from the count always fits it */

vista_status vista_check_floats(const char *name, const float *values, int count, double low,
                                double high, vista_error *error)
{
    for (int i = 0; i < count; i++)
        if (!(values[i] >= (float)low && values[i] <= (float)high))
            return REFUSE(error, "%s: must be from %g to %g, not %g", name, low, high, values[i]);
    return VISTA_OK;
}

static vista_status check_key(const vista_particle_key *key, bool is_first, vista_error *error)
{
    VISTA_TRY(vista_check_floats("at", &key->at, 1, 0, 1, error));
    VISTA_TRY(vista_check_floats("scale", key->scale, 2, 0, 1000, error));
    VISTA_TRY(vista_check_floats("angle", &key->angle, 1, -36000, 36000, error));
    VISTA_TRY(vista_check_floats("glow", &key->glow, 1, 0, 1, error));
    VISTA_TRY(vista_check_floats("color", key->color, 3, 0, 1000, error));
    VISTA_TRY(vista_check_floats("opacity", &key->color[3], 1, 0, 1, error));
    if (!is_first && key->at - key[-1].at < MIN_KEY_GAP)
        return REFUSE(error, "at: %g must come after the %g of the key before", key->at,
                      key[-1].at);
    return VISTA_OK;
}

static vista_status check_keys(const vista_effect *e, vista_error *error)
{
    if (e->key_count < 1 || e->key_count > VISTA_MAX_PARTICLE_KEYS)
        return REFUSE(error, "%u keys; there may be 1 to %d", (unsigned)e->key_count,
                      VISTA_MAX_PARTICLE_KEYS);
    for (unsigned i = 0; i < e->key_count; i++) {
        if (check_key(&e->keys[i], i == 0, error) == VISTA_OK)
            continue;
        vista_error_prefix(error, "keys[%u]", i);
        return VISTA_ERROR_ARGUMENT;
    }
    return VISTA_OK;
}

static vista_status check_numbers(const vista_effect *e, vista_error *error)
{
    const double most = VISTA_MAX_PARTICLE_MEASURE;
    const struct {
        const char *name;
        const float *values;
        int count;
        double low, high;
    } ranges[] = {{"lifetime", &e->lifetime, 1, 0.001, 3600},
                  {"lifetime jitter", &e->lifetime_jitter, 1, 0, 1},
                  {"rate", &e->rate, 1, 0, 1e10},
                  {"box", e->box, 3, 0, most},
                  {"direction", e->direction, 3, -most, most},
                  {"spread", &e->spread, 1, 0, 180},
                  {"speed", &e->speed, 1, 0, most},
                  {"speed jitter", &e->speed_jitter, 1, 0, 1},
                  {"acceleration", e->acceleration, 3, -most, most},
                  {"gravity", e->gravity, 3, -most, most},
                  {"size", &e->size, 1, 0, most},
                  {"size jitter", &e->size_jitter, 1, 0, 1},
                  {"angle jitter", &e->angle_jitter, 1, 0, 180},
                  {"spin", &e->spin, 1, 0, 36000}};
    for (size_t i = 0; i < VISTA_COUNT_OF(ranges); i++)
        VISTA_TRY(vista_check_floats(ranges[i].name, ranges[i].values, ranges[i].count,
                                     ranges[i].low, ranges[i].high, error));
    return VISTA_OK;
}

static double count_needed(const vista_effect *e)
{
    return ceil((double)e->rate * e->lifetime * (1 - ROUNDING));
}

vista_status vista_effect_check(const vista_effect *e, vista_error *error)
{
    VISTA_TRY(check_numbers(e, error));
    if (e->kind > VISTA_PARTICLES_GPU)
        return REFUSE(error, "kind: must be CPU or GPU");
    if (e->count < 1 || e->count > VISTA_MAX_PARTICLES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "count: must be from 1 to %d, not %u",
                          VISTA_MAX_PARTICLES, (unsigned)e->count);
    if (e->burst ? e->rate != 0 : e->rate == 0)
        return REFUSE(error, "rate: a stream has one, and a burst has none");
    if (count_needed(e) > e->count)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "rate: %g a second for %g s needs a count of %.0f, and there are %u",
                          e->rate, e->lifetime, count_needed(e), (unsigned)e->count);
    return check_keys(e, error);
}

static void fill_defaults(vista_effect *e)
{
    if (e->direction[0] == 0 && e->direction[1] == 0 && e->direction[2] == 0)
        e->direction[1] = 1;
    e->size = e->size == 0 ? 1 : e->size;
    e->lifetime = e->lifetime == 0 ? 1 : e->lifetime;
    if (e->count == 0)
        e->count = count_needed(e) > 0 ? (uint32_t)VISTA_MIN(count_needed(e), VISTA_MAX_PARTICLES)
                                       : DEFAULT_COUNT;
    if (e->rate == 0 && !e->burst)
        e->rate = (float)e->count / e->lifetime;
    if (e->key_count == 0) {
        e->keys[e->key_count++] = (vista_particle_key){0, {1, 1}, .color = {1, 1, 1, 1}};
        e->keys[e->key_count++] = (vista_particle_key){1, {1, 1}, .color = {1, 1, 1, 0}};
    }
}

vista_status vista_effect_of(const vista_emitter_def *def, vista_effect *e, vista_error *error)
{
    if (def->key_count && !def->keys)
        return REFUSE(error, "there is a count of keys, but no keys");
    *e = (vista_effect){def->kind,
                        def->burst,
                        def->count,
                        def->key_count,
                        def->rate,
                        .spread = def->spread,
                        .speed = def->speed,
                        .speed_jitter = def->speed_jitter,
                        .size = def->particle_size,
                        .size_jitter = def->size_jitter,
                        .lifetime = def->lifetime,
                        .lifetime_jitter = def->lifetime_jitter,
                        .angle_jitter = def->angle_jitter,
                        .spin = def->spin};
    memcpy(e->box, def->box, sizeof e->box);
    memcpy(e->direction, def->direction, sizeof e->direction);
    memcpy(e->acceleration, def->acceleration, sizeof e->acceleration);
    memcpy(e->gravity, def->gravity, sizeof e->gravity);
    for (uint32_t i = 0; i < def->key_count && i < VISTA_MAX_PARTICLE_KEYS; i++)
        e->keys[i] = def->keys[i];
    fill_defaults(e);
    return vista_effect_check(e, error);
}

uint32_t vista_effect_levels(const vista_effect *effect)
{
    uint32_t levels = 1;
    while (levels < VISTA_MAX_LEVELS && effect->count >> levels >= FEWEST_KEPT)
        levels++;
    return levels;
}
