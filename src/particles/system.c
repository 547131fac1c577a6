/* The system's life, and its update. */
#include "src/particles/system.h"

enum { DEFAULT_WORLD_PARTICLES = 1 << 20 };

static const double MAX_STEP_SECONDS = 1e9;

vista_particles *vista_particles_create(vista_scene *scene, const vista_particles_options *options,
                                        vista_error *error)
{
    vista_particles_options given;
    if (options && vista_check_sized(options, "vista_particles_options", error) != VISTA_OK)
        return NULL;
    vista_read_sized(&given, sizeof given, options);
    vista_particles *p = vista_allocate(&scene->allocator, sizeof *p);
    if (!p) {
        (void)VISTA_FAIL_MEMORY(error);
        return NULL;
    }
    *p = (vista_particles){scene,
                           &scene->allocator,
                           VISTA_PICK_KERNELS(vista_particle_kernels, scene->simd),
                           scene->step.time.now,
                           .first_free = VISTA_NONE,
                           .max_world_particles = given.max_world_particles
                                                      ? given.max_world_particles
                                                      : DEFAULT_WORLD_PARTICLES};
    return p;
}

static void forget_failures(vista_particles *p)
{
    while (p->failures.count)
        vista_release(p->allocator, p->failures.items[--p->failures.count]);
}

void vista_particles_destroy(vista_particles *particles)
{
    vista_particles *p = particles;
    if (!p)
        return;
    VISTA_EACH (const vista_emitter_slot, slot, p->slots)
        if (slot->emission)
            vista_emission_remove(p, slot->emission);
    forget_failures(p);
    VISTA_FREE_ARRAY(p->allocator, p->slots);
    VISTA_FREE_ARRAY(p->allocator, p->sprites);
    VISTA_FREE_ARRAY(p->allocator, p->tiles);
    VISTA_FREE_ARRAY(p->allocator, p->order);
    VISTA_FREE_ARRAY(p->allocator, p->draws);
    VISTA_FREE_ARRAY(p->allocator, p->failures);
    vista_release(p->allocator, p);
}

void vista_particles_set_paused(vista_particles *particles, bool paused)
{
    particles->is_paused = paused;
}

/* The bits of a positive float rise with it, so their complement sorts the farthest first. */
static uint64_t order_of(const vista_particles *p, const vista_emission *e)
{
    const vista_vec3 eye = vista_vec3_load(p->scene->lod.viewers[0].position);
    const float distance = (float)vista_length(vista_sub(e->stream.attachment.box.origin, eye));
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return (uint64_t)~bits << 32 | e->id.slot;
}

static void publish(vista_particles *p)
{
    vista_particle_frame *frame = &p->frame;
    vista_sort(p->order.items, p->order.count);
    VISTA_EACH (const uint64_t, key, p->order) {
        const vista_particle_draw *draw = &p->slots.items[(uint32_t)*key].emission->draw;
        p->draws.items[frame->draw_count++] = draw;
        frame->drawn_particles += draw->count;
    }
    p->draws.count = frame->draw_count;
    frame->draws = p->draws.items;
    frame->failures = (const char *const *)p->failures.items;
    frame->failure_count = (uint32_t)p->failures.count;
    frame->emitter_count = p->emitter_count;
}

const vista_particle_frame *vista_particles_update(vista_particles *particles)
{
    vista_particles *p = particles;
    const double seconds = VISTA_MIN(p->scene->step.time.now - p->clock, MAX_STEP_SECONDS);
    const double fade_seconds = vista_globals_of(&p->scene->lod)->paging.fade_seconds;
    const float fade_step = seconds < fade_seconds ? (float)(seconds / fade_seconds) : 1;
    p->clock = p->scene->step.time.now;
    p->frame = (vista_particle_frame){0};
    p->order.count = 0;
    forget_failures(p);
    vista_particles_page(p);
    VISTA_EACH (const vista_emitter_slot, slot, p->slots) {
        vista_emission *e = slot->emission;
        if (!e)
            continue;
        vista_emission_advance(p, e, p->is_paused ? 0 : seconds);
        e->is_listed = vista_emission_show(p, e, fade_step);
        if (e->is_listed)
            p->order.items[p->order.count++] = order_of(p, e);
    }
    publish(p);
    return &p->frame;
}
