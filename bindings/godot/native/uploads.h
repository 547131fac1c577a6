/* Turns a scene's meshes and textures into the RenderingServer's. */
#ifndef VISTA_GODOT_UPLOADS_H
#define VISTA_GODOT_UPLOADS_H

#include <vistalod/vistalod.h>

#include "godot.h"

#define rendering(method, ...) gd_call(gd.rendering, method, __VA_ARGS__)

/* The value of textures.compression that this GPU takes. */
const char *upload_compression(void);

/* 0 if it is a file that the runtime could not decode. */
rid upload_texture(const vista_scene *scene, const vista_node *node);

/* Adds a surface for `part` to `target`, with those of `ranges` that lie in it. False, and there is
 * no surface, if none does. */
bool upload_surface(rid target, const vista_mesh *mesh, const vista_part *part, bool is_draped,
                    const vista_part *ranges, uint32_t range_count);

/* Frees one of the RenderingServer's, if it is not 0, and leaves 0. */
void upload_free(rid *uploaded);

void mesh_position(const vista_mesh *mesh, uint32_t vertex, float out[3]);
/* The vertex at a place among the indices, wound clockwise as Godot's front faces are. */
uint32_t mesh_corner(const vista_mesh *mesh, uint32_t place);
uint32_t clockwise(uint32_t place);

#endif
