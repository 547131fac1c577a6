/* Drawing a list into a grid of samples, to be lit afterwards. */
#ifndef VISTA_TOOLS_RENDER_CANVAS_H
#define VISTA_TOOLS_RENDER_CANVAS_H

#include <vistalod/draw.h>
#include <vistalod/ground.h>

#include "pixels/image.h"
#include "src/base/array.h"
#include "src/base/error.h"
#include "src/base/vector.h"

/* The renderer's own coordinates, in which +Y is up at the camera. A zeroed one is the world's. */
typedef struct render_stage {
    vista_vec3 origin;
    double rotation[4];
} render_stage;

static inline vista_vec3 render_to_world(const render_stage *stage, vista_vec3 point)
{
    return vista_add(stage->origin, vista_rotate(stage->rotation, point));
}

static inline vista_vec3 render_to_stage(const render_stage *stage, vista_vec3 point)
{
    return vista_unrotate(stage->rotation, vista_sub(point, stage->origin));
}

typedef struct render_camera {
    vista_vec3 eye, right, up, forward;
    double zoom;        /* samples to a metre: at a depth of one metre, unless it is orthographic */
    double ortho_depth; /* above 0: it is orthographic, and sees this far */
    render_stage stage;
} render_camera;

/* To the camera's right, up and depth. */
static inline vista_vec3 render_to_view(const render_camera *camera, vista_vec3 v)
{
    return (vista_vec3){vista_dot(v, camera->right), vista_dot(v, camera->up),
                        vista_dot(v, camera->forward)};
}

typedef enum render_stuff {
    RENDER_SOLID,
    RENDER_LEAVES,
    RENDER_UNLIT,
    RENDER_BARE_GROUND,
    RENDER_DRAPED_GROUND,
    RENDER_PAINTED_GROUND
} render_stuff;

typedef struct render_surface {
    uint8_t color[3]; /* sRGB */
    uint8_t stuff;
    int8_t normal[3];
    int8_t depth;     /* in a road */
    uint32_t painted; /* among the canvas's, if that is its stuff */
} render_surface;

/* A part of a tile that has ground materials. */
typedef struct render_painted {
    const vista_mips *albedos, *surfaces, *weights;
    float uniforms[VISTA_MAX_GROUND_MATERIALS][4];
    float weights_spacing;
    vista_ground_frame frame;
    vista_vec3 origin;
    double rotation[4];
    uint32_t layer;
    float color[3];
} render_painted;

/* The water over a sample. */
typedef struct render_water {
    float nearness;
    uint8_t color[4];
} render_water;

/* Mips of the textures met so far. A zeroed one is empty. */
typedef struct render_textures {
    VISTA_ARRAY(struct render_texture *) known;
} render_textures;

typedef struct render_canvas {
    render_camera camera;
    int width, height;
    /* By sample: 1 / depth, or ortho_depth - depth. It is 0 where nothing is drawn. */
    float *nearness;
    render_surface *surfaces; /* NULL in a shadow map */
    render_water *waters;     /* NULL until any is drawn */
    /* The ground is shaded when it is lit, after more updates, so these are copies. */
    VISTA_ARRAY(render_painted) painted;
    render_textures kept;
} render_canvas;

void render_canvas_free(render_canvas *canvas);

/* NULL for a format that is not decoded, or if memory runs out. They last until the next update;
 * those of the second, until they are freed. */
const vista_mips *render_mips(render_textures *textures, const vista_node *node, float cutoff);
const vista_mips *render_kept_mips(render_textures *textures, const vista_node *node);
void render_textures_free(render_textures *textures);

render_camera render_camera_along(vista_vec3 eye, vista_vec3 forward);
vista_view render_camera_view(const render_camera *camera);

/* From the eye through a point of the canvas, as far as a depth of one metre. */
static inline vista_vec3 render_ray(const render_canvas *canvas, double x, double y)
{
    const render_camera *c = &canvas->camera;
    vista_vec3 across = vista_add(vista_times(c->right, x - canvas->width / 2.0),
                                  vista_times(c->up, canvas->height / 2.0 - y));
    return vista_add(c->forward, vista_times(across, 1 / c->zoom));
}

static inline uint32_t render_index(const vista_mesh *mesh, uint32_t at)
{
    return mesh->index_size == 2 ? ((const uint16_t *)mesh->indices)[at]
                                 : ((const uint32_t *)mesh->indices)[at];
}

/* Draws the list of one of the scene's views. */
vista_status render_draw(render_canvas *canvas, const vista_scene *scene, uint32_t view,
                         vista_error *error);

/* ---- Between draw.c and triangle.c ---------------------------------------------------------- */

typedef struct render_vertex {
    float view[3];   /* right, up and depth */
    float screen[2]; /* unless it needs clipping */
    float nearness;
    uint32_t outside; /* a bit for each side of the canvas that it lies beyond */
    bool needs_clipping;
} render_vertex;

enum { RENDER_IMPOSTOR_CORNERS = 4 };

/* An octahedral impostor that faces the camera. */
typedef struct render_impostor {
    const vista_mips *colors, *normals;
    vista_vec3 corners[RENDER_IMPOSTOR_CORNERS];
    float spokes[RENDER_IMPOSTOR_CORNERS][3];
} render_impostor;

/* One part of one placed mesh. */
typedef struct render_job {
    render_canvas *canvas;
    const vista_mesh *mesh;
    const render_vertex *vertices;
    vista_vec3 normal_axes[3];
    const vista_material *material; /* NULL on terrain */
    const vista_mips *texture;
    float weight;
    bool mirrored, is_ground;
    const render_painted *painted;   /* or NULL */
    const render_impostor *impostor; /* or NULL */
} render_job;

/* Fills in the vertex from its `view`. */
void render_project(const render_canvas *canvas, render_vertex *vertex);
void render_part(const render_job *job, const vista_part *part);

#endif
