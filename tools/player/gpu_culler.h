/* Runs clusters.glsl for the views that get clusters. It needs OpenGL 4.3. */
#ifndef VISTA_TOOLS_PLAYER_GPU_CULLER_H
#define VISTA_TOOLS_PLAYER_GPU_CULLER_H

#include "tools/player/renderer.h"

/* A zeroed one does nothing, and can be closed. */
typedef struct gpu_culler {
    GLuint program;
    gpu_buffer records, states[VISTA_MAX_VIEWS]; /* which last; the states are by viewer */
    gpu_buffer view, ranges, models;             /* of the list being run */
    gpu_buffer draws[RENDERER_VIEWS], instances[RENDERER_VIEWS]; /* the results */
} gpu_culler;

bool gpu_culler_open(gpu_culler *c, vista_error *error);
void gpu_culler_close(gpu_culler *c);

/* After each update, once the frame's slots are in their buffer. */
void gpu_culler_run(gpu_culler *c, const vista_scene *scene, const vista_frame *frame,
                    const gpu_buffer *slots);

/* Those of a view's indirect draws. It waits for the GPU. */
uint64_t gpu_culler_count_triangles(const gpu_culler *c, const vista_scene *scene, int view);

#endif
