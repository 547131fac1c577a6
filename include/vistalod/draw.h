/* Draw lists: what each view shows. They last until the next update.
 *
 * Fades. A weight of 1 is solid. With n a dither value in [0, 1) for the pixel, keep the pixel if
 * n < w when the weight w is positive, and if n >= 1 + w when it is negative. Of two levels
 * that replace each other one is positive and one negative, so each pixel shows exactly one. */
#ifndef VISTALOD_DRAW_H
#define VISTALOD_DRAW_H

#include "scene.h"

enum { VISTA_CELL_SIZE = 1024 }; /* metres */

/* Where one instance stands. Keep a GPU buffer of these, and copy in the ranges that each frame
 * lists. A slot does not depend on any camera, so it changes only when its instance does:
 *
 *     position from the list's origin = (int16_t)(cell - origin_cell) * VISTA_CELL_SIZE + offset
 *     vertex = position + rotation * (scale * model vertex)
 *
 * This layout never changes. */
typedef struct vista_slot {
    float offset[3];
    float scale[3];
    int16_t rotation[4]; /* quaternion x, y, z, w; 32767 is 1 */
    int16_t cell[3];
    int16_t reserved;
} vista_slot;

/* One tile's mesh: terrain, a proxy, buildings or part of a scan. */
typedef struct vista_tile_draw {
    const vista_node *node;
    float position[3]; /* of the tile's origin, from the list's; the node has its rotation */
    float weight;
    bool ground; /* it is terrain */
    /* The mesh's parts, less the triangles of whatever is hidden. */
    uint32_t part_count;
    const vista_part *parts;
    /* Textures draped over it; each one's `source` says which of the world's rasters it is. */
    uint32_t raster_count;
    const vista_node *const *rasters;
} vista_tile_draw;

/* Instances of one level of one model. Draw each part of the mesh once, instanced. */
typedef struct vista_batch {
    const vista_node *node; /* its `source` and `level` are the model and the level */
    bool mirrored;          /* the front faces are clockwise */
    uint32_t count;
    const uint32_t *slots;
    const float *weights; /* one for each slot, or NULL when all are solid */
    /* Small, and the same from frame to frame for this model, level, winding and solidity: an
     * index for a table of buffers of your own, one table to a view. */
    uint32_t key;
    bool changed; /* false: the last update listed this key with the same slots and weights */
} vista_batch;

/* What a viewer shows goes through these in order, for each of its views. */
typedef enum vista_cull_stage {
    VISTA_CULL_SIZE,
    VISTA_CULL_TAGS,
    VISTA_CULL_FRUSTUM,
    VISTA_CULL_OCCLUSION,
    VISTA_CULL_STAGES = 8 /* room for more */
} vista_cull_stage;

typedef struct vista_draw_list {
    double origin[3]; /* a corner of a cell near the camera; render relative to it */
    int16_t origin_cell[3];
    uint32_t tile_count, batch_count;
    const vista_tile_draw *const *tiles;
    const vista_batch *const *batches;
    uint64_t triangle_count, instance_count; /* both halves of a fade count */
    bool coarse; /* something in view is coarser than wanted, or has yet to arrive */
    /* By stage. */
    uint32_t tiles_removed[VISTA_CULL_STAGES];
    uint64_t instances_removed[VISTA_CULL_STAGES];
    /* The tiles that occlusion removed, for tools that check or show it. Do not draw them. */
    const vista_tile_draw *const *occluded_tiles;
} vista_draw_list;

/* The list of view `index`; an empty one if that view is not set. */
VISTA_API const vista_draw_list *vista_scene_draws(const vista_scene *scene, uint32_t index);

/* For hosts without a slot buffer: writes 16 floats for each instance of the batch, a column-major
 * matrix from model space to the list's origin. It reads only `origin_cell`, `count` and `slots`,
 * so a list and a batch of your own get some of the listed instances, or another origin. */
VISTA_API void vista_batch_matrices(const vista_scene *scene, const vista_draw_list *list,
                                    const vista_batch *batch, float *matrices);

/* The slot that batches list a group by, for data of your own such as a tint or a pose. It holds
 * from the group's first update until it is removed. VISTA_NONE if its model is not the world's. */
VISTA_API uint32_t vista_group_draw_slot(const vista_scene *scene, vista_group group);

/* The node to bind for one of the world's textures. For the maps of a listed mesh it is NULL
 * only if every size of the texture has failed to load. */
VISTA_API const vista_node *vista_scene_texture(const vista_scene *scene, uint32_t texture);

enum { VISTA_MAX_OCCLUDERS = 1 << 16 };

/* Replaces your own occluders: flat, convex quads that nothing can be seen through from either
 * side, such as walls that you draw yourself. Each is 12 numbers, the x, y, z of its corners in
 * order; for a triangle, repeat the last corner. */
VISTA_API vista_status vista_scene_set_occluders(vista_scene *scene, const double *corners,
                                                 size_t count, vista_error *error);

/* The depth buffer that view `index` was culled with, or NULL if it had none: rows from the bottom,
 * of level distances in metres, and infinity where nothing occludes. It does not tilt with the
 * camera. The call draws it, so only one thread at a time may make this call. */
VISTA_API const float *vista_view_depth(const vista_scene *scene, uint32_t index, uint32_t *width,
                                        uint32_t *height);

#endif
