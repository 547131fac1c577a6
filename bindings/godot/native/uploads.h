/* Turns a scene's meshes and textures into the RenderingServer's. */
#ifndef VISTA_GODOT_UPLOADS_H
#define VISTA_GODOT_UPLOADS_H

#include <vistalod/vistalod.h>

#include "godot.h"

#define rendering(method, ...) gd_call(gd.rendering, method, __VA_ARGS__)

/* What a node became. Its `user` points to this. */
typedef struct upload {
    rid texture, mesh;
    uint32_t part_count;
    int *surfaces;         /* of each part, in `mesh`; -1 while all of the part is hidden */
    uint64_t ranges;       /* a hash of those that the surfaces hold */
    uint32_t mesh_version; /* it rises when they are made anew */
    struct paint *paints;  /* of each part of a model, once that is drawn */
} upload;

/* The value of textures.compression that this GPU takes. */
const char *upload_compression(void);

/* 0 if it is a file that neither the runtime nor Godot can decode. */
rid upload_texture(const vista_scene *scene, const vista_node *node);
rid upload_flat(const vista_texture *texture);

/* Makes the node's upload hold those ranges of its mesh, unless it does already. */
void upload_ranges(const vista_scene *scene, const vista_node *node, const vista_part *ranges,
                   uint32_t count);

/* Whether the tile's images lie on the part. */
bool part_is_draped(const vista_scene *scene, const vista_part *part);

/* Frees one of the RenderingServer's, if it is not 0, and leaves 0. */
void upload_free(rid *uploaded);

void mesh_position(const vista_mesh *mesh, uint32_t vertex, float out[3]);
/* The vertex at a place among the indices, wound clockwise as Godot's front faces are. */
uint32_t mesh_corner(const vista_mesh *mesh, uint32_t place);
uint32_t clockwise(uint32_t place);

#endif
