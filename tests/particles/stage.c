#include "tests/particles/stage.h"

stage stage_on(vista_scene *scene)
{
    require(scene);
    stage s = {scene, vista_particles_create(scene, NULL, &test_error)};
    require(s.particles);
    set_number(&s, "paging.fadeSeconds", 0);
    look_from(&s, 0, 0, 20);
    return s;
}

stage stage_open(void)
{
    return stage_on(vista_scene_create(NULL, &test_error));
}

void stage_close(stage *s)
{
    for (int slot = 0; slot < STAGE_SLOTS; slot++)
        free(s->buffers[slot]);
    vista_particles_destroy(s->particles);
    vista_scene_destroy(s->scene);
}

void set_number(stage *s, const char *key, double number)
{
    assert_ok(vista_scene_set(s->scene, key, VISTA_NUMBER(number), &test_error));
}

void look_from(stage *s, double x, double y, double z)
{
    const vista_view view = {sizeof view, .position = {x, y, z}};
    assert_ok(vista_view_set(s->scene, 0, &view, &test_error));
}

vista_emitter add(stage *s, vista_emitter_def def)
{
    vista_emitter emitter;
    def.size = sizeof def;
    assert_ok(vista_emitter_add(s->particles, &def, &emitter, &test_error));
    return emitter;
}

vista_emitter_state state_of(const stage *s, vista_emitter emitter)
{
    vista_emitter_state state = VISTA_EMITTER_STATE_INIT;
    assert_ok(vista_emitter_read(s->particles, emitter, &state, &test_error));
    return state;
}

static void copy_changes(stage *s, const vista_particle_draw *draw)
{
    float **buffer = &s->buffers[draw->emitter.slot];
    if (!*buffer)
        require(*buffer = calloc(draw->float_count, sizeof(float)));
    s->generations[draw->emitter.slot] = draw->emitter.generation;
    for (const uint32_t *pair = draw->changes; pair < draw->changes + 2 * draw->change_count;
         pair += 2) {
        require(pair[0] + pair[1] <= draw->float_count);
        memcpy(*buffer + pair[0], draw->floats + pair[0], sizeof(float) * pair[1]);
    }
}

void tick(stage *s, int ticks, double seconds)
{
    for (; ticks > 0; ticks--) {
        vista_scene_update(s->scene, s->time += seconds);
        s->frame = vista_particles_update(s->particles);
        for (uint32_t slot = 0; slot < STAGE_SLOTS; slot++) {
            if (!draw_of(s, (vista_emitter){slot, s->generations[slot]})) {
                free(s->buffers[slot]);
                s->buffers[slot] = NULL;
            }
        }
        for (uint32_t i = 0; i < s->frame->draw_count; i++) {
            require(s->frame->draws[i]->emitter.slot < STAGE_SLOTS);
            copy_changes(s, s->frame->draws[i]);
        }
    }
}

const vista_particle_draw *draw_of(const stage *s, vista_emitter emitter)
{
    for (uint32_t i = 0; i < s->frame->draw_count; i++)
        if (!memcmp(&s->frame->draws[i]->emitter, &emitter, sizeof emitter))
            return s->frame->draws[i];
    return NULL;
}

double field_of(const stage *s, const vista_particle_draw *draw, uint32_t particle, int field)
{
    require(draw && particle < draw->count);
    return s
        ->buffers[draw->emitter.slot][field * draw->field_step + particle * draw->particle_step];
}

vista_vec3 place_of(const stage *s, const vista_particle_draw *draw, uint32_t particle)
{
    const vista_vec3 offset = {field_of(s, draw, particle, VISTA_PARTICLE_X),
                               field_of(s, draw, particle, VISTA_PARTICLE_Y),
                               field_of(s, draw, particle, VISTA_PARTICLE_Z)};
    return vista_add(vista_vec3_load(draw->origin), offset);
}

uint32_t count_alive(const stage *s, vista_emitter emitter)
{
    const vista_particle_draw *draw = draw_of(s, emitter);
    uint32_t alive = 0;
    for (uint32_t i = 0; draw && i < draw->count; i++)
        alive += field_of(s, draw, i, VISTA_PARTICLE_WIDTH) > 0;
    return alive;
}

void assert_alike(const stage *a, const vista_particle_draw *of_a, const stage *b,
                  const vista_particle_draw *of_b, double tolerance)
{
    require(of_a && of_b && of_a->count == of_b->count && count_alive(a, of_a->emitter) > 0);
    assert_int_equal(count_alive(a, of_a->emitter), count_alive(b, of_b->emitter));
    for (uint32_t i = 0; i < of_a->count; i++) {
        if (field_of(a, of_a, i, VISTA_PARTICLE_WIDTH) == 0)
            continue;
        assert_near(vista_length(vista_sub(place_of(a, of_a, i), place_of(b, of_b, i))), 0,
                    tolerance);
        for (int field = VISTA_PARTICLE_WIDTH; field < VISTA_PARTICLE_FIELDS; field++)
            assert_near(field_of(a, of_a, i, field), field_of(b, of_b, i, field),
                        field == VISTA_PARTICLE_ANGLE ? 100 * tolerance : tolerance);
    }
}

vista_emitter_def lively(void)
{
    static const vista_particle_key keys[] = {{0.1f, {0.5f, 1}, 0, 1, {1, 0.6f, 0.1f, 0.4f}},
                                              {0.4f, {1, 2}, 30, 0.5f, {0.2f, 1, 0.3f, 1}},
                                              {0.9f, {2, 0.5f}, -60, 0, {0.1f, 0.2f, 1, 0.3f}}};
    return (vista_emitter_def){sizeof(vista_emitter_def),
                               .seed = 7,
                               .count = 403,
                               .box = {1, 0.5f, 2},
                               .direction = {1, 3, 0},
                               .spread = 35,
                               .speed = 6,
                               .speed_jitter = 0.5f,
                               .acceleration = {-1, 0, 0.5f},
                               .gravity = {0, -5, 0},
                               .particle_size = 0.5f,
                               .size_jitter = 0.4f,
                               .lifetime = 2,
                               .lifetime_jitter = 0.3f,
                               .angle_jitter = 180,
                               .spin = 90,
                               .keys = keys,
                               .key_count = VISTA_COUNT_OF(keys)};
}

vista_emitter_def unruled(vista_emitter_def def)
{
    static const char *const tags[] = {"lod.off"};
    def.tags = tags;
    def.tag_count = 1;
    return def;
}
