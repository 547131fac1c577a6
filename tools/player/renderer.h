/* An OpenGL 3.3 renderer for a scene's draw lists, on the public API alone. It is meant to be read
 * as the reference for integrating an engine. */
#ifndef VISTA_TOOLS_PLAYER_RENDERER_H
#define VISTA_TOOLS_PLAYER_RENDERER_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <vistalod/vistalod.h>

#include "tools/player/support.h"

enum { MAIN_VIEW, SHADOW_VIEW, RENDERER_VIEWS };

typedef struct renderer renderer;

/* NULL on failure. The OpenGL context must be current for all of these. With `clusters` it can draw
 * views that ask for them, and needs OpenGL 4.3. */
renderer *renderer_create(vista_scene *scene, bool clusters, vista_error *error);
void renderer_destroy(renderer *r);

/* After each update: uploads what arrived and frees what left. */
vista_status renderer_take_frame(renderer *r, const vista_frame *frame, vista_error *error);

/* The orthographic view that casts the sun's shadows about a camera. Fine shadows have a larger
 * map, and reach farther as the camera climbs. */
vista_view renderer_sun_view(const vista_scene *scene, const vista_view *camera, bool is_fine);

void renderer_draw_shadows(renderer *r, const vista_view *sun);

typedef struct look {
    vista_view camera; /* with its fov and aspect */
    bool shadows, by_level;
    float haze_metres, seconds;
} look;

/* Into the framebuffer and viewport that are bound. */
void renderer_draw(renderer *r, const look *l);

/* Of the main view's last update, the GPU's included. */
uint64_t renderer_count_triangles(const renderer *r);

/* ---- Shared with the player's other parts --------------------------------------------------- */

/* A zeroed one is empty. */
typedef struct gpu_buffer {
    GLuint name;
    size_t bytes;
} gpu_buffer;

/* It keeps its contents. Returns whether its name has changed. */
bool gpu_buffer_reserve(gpu_buffer *buffer, size_t bytes);
void gpu_buffer_write(const gpu_buffer *buffer, size_t offset, const void *data, size_t bytes);
void gpu_buffer_free(gpu_buffer *buffer);

static inline const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): as OpenGL wants it */
}

#define GLSL(...) #__VA_ARGS__

/* 0 on failure. The sources follow "#version 330", slots.glsl and `shared`. */
GLuint renderer_program(const char *shared, const char *vertex, const char *fragment,
                        vista_error *error);
/* The same, but it follows "#version 430". */
GLuint renderer_compute_program(const char *source, vista_error *error);

/* From positions relative to `origin` to clip space, by columns. */
void renderer_matrix(const vista_view *view, const double origin[3], float matrix[16]);

#endif
