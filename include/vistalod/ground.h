/* The ground from close by: its tiling materials, and water. docs/ground.md says how to draw them.
 * A renderer that ignores all this still draws the whole world, in plain colours. */
#ifndef VISTALOD_GROUND_H
#define VISTALOD_GROUND_H

#include "query.h"

enum { VISTA_MAX_GROUND_MATERIALS = 32 };

/* One world's ground materials, as share/vistalod/ground.glsl takes them. Each is a layer. */
typedef struct vista_ground_palette {
    uint32_t layer_count;
    uint32_t first_material; /* among the world's: that of layer 0. The others follow it */
    /* Among the world's textures. Each is a square for every layer, one below another, so its mips
     * can be uploaded as those of an array. `surfaces` has a normal's x and y, and roughness. */
    uint32_t albedos, surfaces;
    uint32_t weights;      /* among the world's rasters; or VISTA_NONE */
    const float *uniforms; /* for each layer: its mean red, green and blue, and repeats a metre */
    double bucket_size;    /* a tile's side is this times 2^level */
} vista_ground_palette;

/* That of the world which a node is of, or NULL if it has no ground materials. It lasts as long as
 * vista_scene_world's answer. */
VISTA_API const vista_ground_palette *vista_node_palette(const vista_scene *scene,
                                                         const vista_node *node);

typedef struct vista_water {
    uint32_t size;
    double level;      /* the y of its surface */
    double depth;      /* from there down to the ground, in metres */
    uint32_t material; /* of its surface, among the world's */
    bool exact;        /* no further load could change this answer, be it water or none */
} vista_water;
#define VISTA_WATER_INIT VISTA_INIT(vista_water)

/* Whether a lake or a river lies at x, z, by what is in memory. `water` may be NULL. */
VISTA_API bool vista_water_at(const vista_scene *scene, double x, double z, vista_water *water);

#endif
