/* Particles: emitters of camera-facing quads, yours and the world's. docs/particles.md is the
 * manual. They share their scene's rules for threads, and use its allocator and its clock. */
#ifndef VISTALOD_PARTICLES_H
#define VISTALOD_PARTICLES_H

#include "scene.h"

typedef struct vista_particles vista_particles;

typedef struct vista_particles_options {
    uint32_t size;
    /* How many particles the world's emitters may hold at once; 0: 2^20. */
    uint32_t max_world_particles;
} vista_particles_options;
#define VISTA_PARTICLES_OPTIONS_INIT VISTA_INIT(vista_particles_options)

/* `options` may be NULL. NULL on failure. Destroy it before the scene. */
VISTA_API vista_particles *vista_particles_create(vista_scene *scene,
                                                  const vista_particles_options *options,
                                                  vista_error *error);
VISTA_API void vista_particles_destroy(vista_particles *particles);

/* While paused, all particles stand still. Emitters still come and go with their tiles. */
VISTA_API void vista_particles_set_paused(vista_particles *particles, bool paused);

/* ---- Emitters ------------------------------------------------------------------------------- */

enum { VISTA_MAX_PARTICLES = 1 << 22, VISTA_MAX_PARTICLE_KEYS = 8 }; /* of one emitter */

/* Stale once the emitter is removed. All zero is no emitter. */
typedef struct vista_emitter {
    uint32_t slot, generation;
} vista_emitter;

typedef enum vista_particle_kind { VISTA_PARTICLES_CPU, VISTA_PARTICLES_GPU } vista_particle_kind;

/* A point on the curves of a particle's life, which are straight between keys. Its fields have no
 * defaults. This layout is part of the file format and never changes. */
typedef struct vista_particle_key {
    float at;       /* the share of the life, from 0 to 1; rising from key to key */
    float scale[2]; /* of the width and the height */
    float angle;
    float glow;     /* 0: it covers what is behind it; 1: it only adds its light */
    float color[4]; /* linear red, green and blue, and opacity */
    uint32_t reserved[3];
} vista_particle_key;

/* A jitter, from 0 to 1, is the most that chance takes off its value, as a share of it. */
typedef struct vista_emitter_def {
    uint32_t size;
    vista_particle_kind kind;
    uint32_t seed;
    bool burst; /* all `count` at once, rather than a stream */
    bool disabled;
    uint32_t count;    /* the most that are alive; 0: as many as the rate needs, or 100 */
    float rate;        /* births a second; 0: as many as the count allows */
    double head_start; /* it begins as if it had run for this many seconds */

    /* These three are in the emitter's own space. */
    double position[3];
    float box[3];       /* the sides of the box, about `position`, that particles start in */
    float direction[3]; /* of any length; 0: +Y */

    float spread; /* the angle that particles may stray from the direction, up to 180 */
    float speed, speed_jitter;
    float acceleration[3], gravity[3]; /* in the world's space; they add up */
    float particle_size, size_jitter;  /* 0: 1 m */
    float lifetime, lifetime_jitter;   /* 0: 1 s */
    float angle_jitter, spin;          /* the most, either way: at birth, and in each second */
    const vista_particle_key *keys;    /* none: white, and fading out */
    uint32_t key_count;
    const vista_texture *texture; /* RGBA8 in sRGB, which is copied. NULL: a soft disc */

    /* Of its group, which also has the tag "particles". */
    const char *category; /* NULL: "props" */
    const char *const *tags;
    uint32_t tag_count;
} vista_emitter_def;
#define VISTA_EMITTER_DEF_INIT VISTA_INIT(vista_emitter_def)

/* It starts at the next update. `emitter` receives the id, and may be NULL. */
VISTA_API vista_status vista_emitter_add(vista_particles *particles, const vista_emitter_def *def,
                                         vista_emitter *emitter, vista_error *error);

/* The calls below refuse the world's emitters. Removing one takes its particles with it. */
VISTA_API vista_status vista_emitter_remove(vista_particles *particles, vista_emitter emitter,
                                            vista_error *error);

/* A disabled emitter's particles live out their lives. Enabling a burst fires it anew. */
VISTA_API vista_status vista_emitter_enable(vista_particles *particles, vista_emitter emitter,
                                            bool enabled, vista_error *error);

/* Of the particles that are yet to be born. */
VISTA_API vista_status vista_emitter_set_speed(vista_particles *particles, vista_emitter emitter,
                                               float speed, vista_error *error);

/* It bends the paths of those in flight too, and so rewrites them all. */
VISTA_API vista_status vista_emitter_set_gravity(vista_particles *particles, vista_emitter emitter,
                                                 const float gravity[3], vista_error *error);

/* How fast its time runs: 1 at first, and 0 to pause. */
VISTA_API vista_status vista_emitter_set_time_scale(vista_particles *particles,
                                                    vista_emitter emitter, float scale,
                                                    vista_error *error);

/* An affine matrix, by columns, from the emitter's space to the world or to the group that it
 * follows: a bone's, for example. Births are spread along the way since the last update, and
 * particles stay where they are born. */
VISTA_API vista_status vista_emitter_set_matrix(vista_particles *particles, vista_emitter emitter,
                                                const double matrix[16], vista_error *error);

/* It moves and turns with the group; all zero is none. If the group is removed it stays put. */
VISTA_API vista_status vista_emitter_follow(vista_particles *particles, vista_emitter emitter,
                                            vista_group group, vista_error *error);

typedef struct vista_emitter_state {
    uint32_t size;
    vista_group group; /* its own: read, explain or force it, but do not move or remove it */
    bool finished;     /* no particle is alive, and none is to come */
    vista_box bounds;  /* they hold its particles */
} vista_emitter_state;
#define VISTA_EMITTER_STATE_INIT VISTA_INIT(vista_emitter_state)

/* Of any emitter, the world's too. */
VISTA_API vista_status vista_emitter_read(const vista_particles *particles, vista_emitter emitter,
                                          vista_emitter_state *state, vista_error *error);

/* ---- Drawing -------------------------------------------------------------------------------- */

/* The fields of a CPU particle, which is ready to draw. A dead one has no width. Those of a GPU
 * particle, as many, describe its birth, and only the shader need read them. */
typedef enum vista_particle_field {
    VISTA_PARTICLE_X,
    VISTA_PARTICLE_Y,
    VISTA_PARTICLE_Z,
    VISTA_PARTICLE_WIDTH,
    VISTA_PARTICLE_HEIGHT,
    VISTA_PARTICLE_ANGLE, /* counter-clockwise on the screen */
    VISTA_PARTICLE_GLOW,
    VISTA_PARTICLE_RED,
    VISTA_PARTICLE_GREEN,
    VISTA_PARTICLE_BLUE,
    VISTA_PARTICLE_OPACITY,
    VISTA_PARTICLE_FIELDS
} vista_particle_field;

/* One emitter. Keep a GPU buffer for it for as long as each update lists it. */
typedef struct vista_particle_draw {
    vista_emitter emitter;
    vista_particle_kind kind;
    uint32_t views;   /* a bit for each view that sees it */
    uint32_t count;   /* draw this many instances of a quad */
    double origin[3]; /* positions are relative to this */

    /* Field f of particle i is floats[f * field_step + i * particle_step]. */
    const float *floats;
    uint32_t float_count, field_step, particle_step;
    /* What to copy to your buffer: pairs of a first float and a count. */
    const uint32_t *changes;
    uint32_t change_count;

    const float *uniforms;  /* for the shader's array vista_uniforms */
    uint32_t uniform_count; /* of vec4 */

    const vista_texture *texture; /* or NULL */
    uint64_t texture_hash;        /* the same for equal textures */
} vista_particle_draw;

typedef struct vista_particle_frame {
    uint32_t draw_count, failure_count;
    const vista_particle_draw *const *draws; /* the farthest from the first viewer first */
    const char *const *failures;             /* one for each tile of emitters that was refused */
    uint32_t emitter_count;                  /* drawn or not */
    uint32_t
        starved_count; /* of the world's, not drawn for want of max_world_particles or memory */
    uint64_t drawn_particles, stepped_particles;
} vista_particle_frame;

/* Call it after each vista_scene_update, before you release the data of the nodes that arrived.
 * With no view set, it lists all that the rules show. The frame lasts until the next update, or
 * until an emitter is removed. */
VISTA_API const vista_particle_frame *vista_particles_update(vista_particles *particles);

/* GLSL 3.30 or ES 3.00, for a vertex shader that draws either kind. It declares the instanced
 * inputs `float vista_field0` to `vista_field10`, `uniform vec4 vista_uniforms[]`, and
 *
 *     struct vista_corner { vec3 center; vec2 offset; vec2 uv; vec4 color; float glow; };
 *     vista_corner vista_particle_corner();
 *
 * for vertices 0 to 3 of a strip. `offset` is in metres along the camera's right and up. */
VISTA_API const char *vista_particle_glsl(void);

#endif
