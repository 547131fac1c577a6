/* The host's calls on its emitters. */
#include "src/particles/system.h"

#define REFUSE(error, ...) VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, __VA_ARGS__)

static const double MAX_HEAD_START = 1e9, MAX_TIME_SCALE = 1000;

static vista_status find(const vista_particles *p, vista_emitter id, vista_emission **e,
                         vista_error *error)
{
    *e = id.slot < p->slots.count ? p->slots.items[id.slot].emission : NULL;
    if (*e && (*e)->id.generation == id.generation)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                      "no such emitter: id %u:%u is stale or was never given", (unsigned)id.slot,
                      (unsigned)id.generation);
}

static vista_status find_own(const vista_particles *p, vista_emitter id, vista_emission **e,
                             vista_error *error)
{
    VISTA_TRY(find(p, id, e, error));
    return (*e)->tile == VISTA_NONE
               ? VISTA_OK
               : REFUSE(error, "the emitter is the world's: only its group's rules can change it");
}

static vista_status check_def(const vista_emitter_def *def, vista_error *error)
{
    if (!vista_is_point(def->position))
        return REFUSE(error, "the position " VISTA_NOT_A_POINT);
    if (!(def->head_start >= 0 && def->head_start <= MAX_HEAD_START))
        return REFUSE(error, "head start: must be from 0 to %g, not %g", MAX_HEAD_START,
                      def->head_start);
    return VISTA_OK;
}

vista_status vista_emitter_add(vista_particles *particles, const vista_emitter_def *def,
                               vista_emitter *emitter, vista_error *error)
{
    vista_emitter_def given;
    vista_effect effect;
    vista_sprite *sprite = NULL;
    vista_emission *e;
    VISTA_TRY(vista_check_sized(def, "vista_emitter_def", error));
    vista_read_sized(&given, sizeof given, def);
    VISTA_TRY(check_def(&given, error));
    VISTA_TRY(vista_effect_of(&given, &effect, error));
    if (given.texture)
        VISTA_TRY(vista_sprite_acquire(particles, given.texture, &sprite, error));
    const vista_status status = vista_emission_add(particles, &effect, &given, sprite, &e, error);
    vista_sprite_release(particles, sprite);
    VISTA_TRY(status);
    if (!vista_emission_take_memory(particles, e)) {
        vista_emission_remove(particles, e);
        return VISTA_FAIL_MEMORY(error);
    }
    if (emitter)
        *emitter = e->id;
    return VISTA_OK;
}

vista_status vista_emitter_remove(vista_particles *particles, vista_emitter emitter,
                                  vista_error *error)
{
    vista_emission *e;
    VISTA_TRY(find_own(particles, emitter, &e, error));
    vista_emission_remove(particles, e);
    return VISTA_OK;
}

vista_status vista_emitter_enable(vista_particles *particles, vista_emitter emitter, bool enabled,
                                  vista_error *error)
{
    vista_emission *e;
    VISTA_TRY(find_own(particles, emitter, &e, error));
    e->starts = enabled && (e->stream.effect.burst || !e->stream.is_running);
    if (!enabled)
        vista_stream_stop(&e->stream);
    vista_emission_fit_group(particles, e);
    return VISTA_OK;
}

static void note_change(vista_emission *e)
{
    vista_extent_note(&e->extent, &e->stream);
    e->has_changed = true;
}

vista_status vista_emitter_set_speed(vista_particles *particles, vista_emitter emitter, float speed,
                                     vista_error *error)
{
    vista_emission *e;
    VISTA_TRY(find_own(particles, emitter, &e, error));
    VISTA_TRY(vista_check_floats("speed", &speed, 1, 0, VISTA_MAX_PARTICLE_MEASURE, error));
    vista_stream_set_speed(&e->stream, speed);
    note_change(e);
    return VISTA_OK;
}

vista_status vista_emitter_set_gravity(vista_particles *particles, vista_emitter emitter,
                                       const float gravity[3], vista_error *error)
{
    vista_emission *e;
    VISTA_TRY(find_own(particles, emitter, &e, error));
    if (!gravity)
        return REFUSE(error, "gravity: must be three numbers");
    VISTA_TRY(vista_check_floats("gravity", gravity, 3, -VISTA_MAX_PARTICLE_MEASURE,
                                 VISTA_MAX_PARTICLE_MEASURE, error));
    vista_stream_set_gravity(&e->stream, gravity);
    note_change(e);
    return VISTA_OK;
}

vista_status vista_emitter_set_time_scale(vista_particles *particles, vista_emitter emitter,
                                          float scale, vista_error *error)
{
    vista_emission *e;
    VISTA_TRY(find_own(particles, emitter, &e, error));
    VISTA_TRY(vista_check_floats("time scale", &scale, 1, 0, MAX_TIME_SCALE, error));
    e->time_scale = scale;
    return VISTA_OK;
}

static bool is_affine(const double m[16])
{
    bool sound = vista_is_point(m + 12) && fabs(m[15] - 1) < 1e-4;
    for (int i = 0; i < 12; i++)
        sound &= fabs(m[i]) <= (i % 4 == 3 ? 1e-4 : VISTA_MAX_PARTICLE_MEASURE);
    return sound;
}

vista_status vista_emitter_set_matrix(vista_particles *particles, vista_emitter emitter,
                                      const double matrix[16], vista_error *error)
{
    vista_emission *e;
    VISTA_TRY(find_own(particles, emitter, &e, error));
    if (!matrix || !is_affine(matrix))
        return REFUSE(error, "matrix: must be finite and by columns, with a last row of 0 0 0 1");
    e->matrix = (vista_basis){
        {vista_vec3_load(matrix), vista_vec3_load(matrix + 4), vista_vec3_load(matrix + 8)},
        vista_vec3_load(matrix + 12)};
    e->has_changed = true;
    return VISTA_OK;
}

vista_status vista_emitter_follow(vista_particles *particles, vista_emitter emitter,
                                  vista_group group, vista_error *error)
{
    vista_emission *e;
    VISTA_TRY(find_own(particles, emitter, &e, error));
    if (group.slot || group.generation)
        VISTA_TRY(vista_check_groups(&particles->scene->lod, &group, 1, error));
    if (group.slot == e->group.slot && group.generation == e->group.generation)
        return REFUSE(error, "an emitter cannot follow its own group");
    e->followed = group;
    e->carrier = vista_basis_identity();
    e->has_changed = true;
    return VISTA_OK;
}

vista_status vista_emitter_read(const vista_particles *particles, vista_emitter emitter,
                                vista_emitter_state *state, vista_error *error)
{
    vista_emission *e;
    VISTA_TRY(vista_check_sized(state, "vista_emitter_state", error));
    VISTA_TRY(find(particles, emitter, &e, error));
    const vista_emitter_state ours = {0, e->group, vista_emission_is_finished(e), e->extent.box};
    vista_write_sized(state, &ours, sizeof ours);
    return VISTA_OK;
}
