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

/* How a position in a tile's mesh, in metres, gives the `place` and `in_tile` that the shader code
 * takes. On a planar world the first only adds the tile's origin, and the second changes nothing.
 */
typedef struct vista_ground_frame {
    uint32_t size;
    float place[16];  /* a matrix, column by column */
    float in_tile[4]; /* x and z are multiplied by the first two, and the last two are added */
} vista_ground_frame;
#define VISTA_GROUND_FRAME_INIT VISTA_INIT(vista_ground_frame)

/* For a tile of ground or of water. False if the node has no mesh. */
VISTA_API bool vista_node_ground_frame(const vista_scene *scene, const vista_node *node,
                                       vista_ground_frame *frame);

typedef struct vista_water {
    uint32_t size;
    double level;      /* the height of its surface, which on a planar world is its y */
    double depth;      /* from there down to the ground, in metres */
    uint32_t material; /* of its surface, among the world's */
    bool exact;        /* no further load could change this answer, be it water or none */
} vista_water;
#define VISTA_WATER_INIT VISTA_INIT(vista_water)

/* Whether a lake or a river lies at x, z, by what is in memory. `water` may be NULL. */
VISTA_API bool vista_water_at(const vista_scene *scene, double x, double z, vista_water *water);
/* The same below or above a position. It works on a globe too. */
VISTA_API bool vista_water_under(const vista_scene *scene, const double position[3],
                                 vista_water *water);

#endif
