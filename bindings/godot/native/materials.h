/* Gives each surface its shader, values and textures. A texture's node changes with distance, so
 * this is looked at in every frame that draws the surface, and Godot is told only what differs. */
#ifndef VISTA_GODOT_MATERIALS_H
#define VISTA_GODOT_MATERIALS_H

#include "uploads.h"

enum { MAP_ALBEDOS = VISTA_MAP_COUNT, MAP_SURFACES, MAP_WEIGHTS, MAP_COUNT };
enum { SHADER_COUNT = 64 };

/* The material of one part of a mesh, as Godot was last told. */
typedef struct paint {
    uint32_t version, shader;
    rid material, textures[MAP_COUNT];
    float weight;
    bool is_overridden;
} paint;

typedef struct materials {
    const vista_scene *scene;
    variant overrides; /* a material for each of some names */
    uint32_t version;  /* raise it when those change */
    variant shaders[SHADER_COUNT];
} materials;

void materials_open(materials *m, const vista_scene *scene);
void materials_close(materials *m);

/* Call it when the world has changed. */
void materials_take_world(materials *m);

void materials_paint_model(materials *m, const vista_node *node);
/* `paints` has one for each part of the tile's mesh. */
void materials_paint_tile(materials *m, const vista_tile_draw *tile, rid instance, paint *paints);

void paints_free(paint *paints, uint32_t count);

#endif
