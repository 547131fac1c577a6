/* Gives each surface its shader, values and textures. A texture's node changes with distance, so
 * this is looked at in every frame that draws the surface, and Godot is told only what differs. */
#ifndef VISTA_GODOT_MATERIALS_H
#define VISTA_GODOT_MATERIALS_H

#include "uploads.h"

enum { MAP_ALBEDOS = VISTA_MAP_COUNT, MAP_SURFACES, MAP_WEIGHTS, MAP_COUNT };
enum { SHADER_COUNT = 64 };

/* One part of a mesh. */
typedef struct surface {
    int index; /* among the Godot mesh's, or -1 while all of it is hidden */
    uint32_t version, shader;
    rid material, textures[MAP_COUNT];
    float weight;
    bool is_overridden;
} surface;

/* What a node became. Its `user` points to this. */
typedef struct upload {
    rid texture, mesh;
    uint32_t surface_count;
    surface *surfaces;
} upload;

typedef struct materials {
    const vista_scene *scene;
    variant overrides; /* a material for each of some names */
    uint32_t version;  /* raise it when those or the world change */
    variant shaders[SHADER_COUNT];
} materials;

/* Whether the tile's images lie on the part. */
bool material_is_draped(const vista_scene *scene, const vista_part *part);

/* `tile` is NULL for a model. */
void materials_apply(materials *m, const vista_node *node, const vista_tile_draw *tile);

void materials_free(materials *m);

#endif
