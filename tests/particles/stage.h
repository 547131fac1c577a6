/* A scene with particles, and a host that keeps its copies of them as a renderer would. */
#ifndef VISTA_TESTS_PARTICLES_STAGE_H
#define VISTA_TESTS_PARTICLES_STAGE_H

#include <vistalod/vistalod.h>

#include "src/base/vector.h"
#include "tests/support/support.h"

enum { STAGE_SLOTS = 16 };

typedef struct stage {
    vista_scene *scene;
    vista_particles *particles;
    const vista_particle_frame *frame;
    double time;
    float *buffers[STAGE_SLOTS]; /* by slot: made from the listed changes alone */
    uint32_t generations[STAGE_SLOTS];
} stage;

/* Its view is 20 m along +Z from the origin, and looks at it. Nothing fades. */
stage stage_on(vista_scene *scene);
stage stage_open(void);
void stage_close(stage *s);

void set_number(stage *s, const char *key, double number);
void look_from(stage *s, double x, double y, double z);
vista_emitter add(stage *s, vista_emitter_def def);
vista_emitter_state state_of(const stage *s, vista_emitter emitter);

/* Updates `ticks` times, `seconds` apart. */
void tick(stage *s, int ticks, double seconds);

/* NULL if the last update did not list it. */
const vista_particle_draw *draw_of(const stage *s, vista_emitter emitter);

/* These read the host's copy of a CPU emitter. */
double field_of(const stage *s, const vista_particle_draw *draw, uint32_t particle, int field);
vista_vec3 place_of(const stage *s, const vista_particle_draw *draw, uint32_t particle);
uint32_t count_alive(const stage *s, vista_emitter emitter);

/* The same particles are alive, and each of their fields is within `tolerance`. */
void assert_alike(const stage *a, const vista_particle_draw *of_a, const stage *b,
                  const vista_particle_draw *of_b, double tolerance);

/* It uses every parameter but the texture. */
vista_emitter_def lively(void);

/* `def`, for a group that the rules leave alone. */
vista_emitter_def unruled(vista_emitter_def def);

#endif
