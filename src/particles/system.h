/* The state behind vista_particles, and what its files call of each other. */
#ifndef VISTA_PARTICLES_SYSTEM_H
#define VISTA_PARTICLES_SYSTEM_H

#include "src/particles/extent.h"
#include "src/particles/kernels.h"
#include "src/scene/scene.h"

/* A texture, shared by all the emitters that were given its pixels. They follow the struct. */
typedef struct vista_sprite {
    vista_texture texture;
    uint64_t hash;
    uint32_t users;
} vista_sprite;

/* One emitter at work. */
typedef struct vista_emission {
    vista_emitter id;
    vista_group group, followed;
    vista_sprite *sprite; /* or NULL */
    uint32_t tile;        /* the node's index, if it is the world's; else VISTA_NONE */
    float range;

    vista_attachment own_attachment;
    vista_basis matrix, carrier; /* the host's, and that of the group that it follows */
    vista_vec3 velocity;         /* over its last step, even if that was a jump */
    double head_start;
    float time_scale;
    bool is_new, starts; /* at the next update */
    bool has_changed;    /* since its group was last fitted to it */
    vista_stream stream;
    vista_extent extent;

    /* How it is shown. These two move towards what the rules want, over a fade. */
    float level, opacity;
    bool is_listed; /* by the last update */
    vista_particle_step step;
    uint32_t changes[2 * VISTA_MAX_CHANGES];
    vista_particle_draw draw;
} vista_emission;

typedef struct vista_emitter_slot {
    vista_emission *emission; /* or NULL */
    uint32_t generation, next_free;
} vista_emitter_slot;

/* A node of the layer "emitters" that has been taken in. */
typedef struct vista_taken_tile {
    uint64_t hash;
    bool is_taken, is_resident;
} vista_taken_tile;

struct vista_particles {
    vista_scene *scene;
    const vista_allocator *allocator;
    const vista_particle_kernels *kernels;
    double clock; /* the scene's, at the last update */

    VISTA_ARRAY(vista_emitter_slot) slots;
    uint32_t first_free, emitter_count;
    VISTA_ARRAY(vista_sprite *) sprites;

    VISTA_ARRAY(vista_taken_tile) tiles; /* by node */
    uint64_t next_tick;                  /* the scene's, if no update is missed; or 0 */
    uint32_t world_emitters, world_particles, max_world_particles;

    vista_keys order; /* these two have room for every slot */
    VISTA_ARRAY(const vista_particle_draw *) draws;
    VISTA_ARRAY(char *) failures;
    vista_particle_frame frame;
    bool is_paused;
};

/* sprites.c */
vista_status vista_sprite_acquire(vista_particles *p, const vista_texture *texture,
                                  vista_sprite **sprite, vista_error *error);
void vista_sprite_release(vista_particles *p, vista_sprite *sprite);

/* emissions.c. Of `def` it reads all that is not in an effect, but the texture. */
vista_status vista_emission_add(vista_particles *p, const vista_effect *effect,
                                const vista_emitter_def *def, vista_sprite *sprite,
                                vista_emission **emission, vista_error *error);
void vista_emission_remove(vista_particles *p, vista_emission *e);
/* The memory for its particles. False if there is none to be had. */
bool vista_emission_take_memory(vista_particles *p, vista_emission *e);
void vista_emission_free_memory(vista_particles *p, vista_emission *e);

static inline bool vista_emission_is_finished(const vista_emission *e)
{
    return !e->starts && e->stream.clock >= e->stream.ends_at;
}

/* advance.c: lets time pass, and fits the group to the particles. */
void vista_emission_advance(vista_particles *p, vista_emission *e, double seconds);
void vista_emission_fit_group(vista_particles *p, const vista_emission *e);

/* show.c: whether it is to be drawn, in which case its `draw` is ready. */
bool vista_emission_show(vista_particles *p, vista_emission *e, float fade_step);

/* paged.c: keeps the world's emitters to the tiles that are in memory. */
void vista_particles_page(vista_particles *p);

#endif
