/* Paging models and textures. During a round, tiles and groups claim the levels that they need.
 * Once all claims are in, each claimed level is requested. After admission, a level that cannot be
 * drawn gets the nearest one that can. */
#ifndef VISTA_MODEL_CHAINS_H
#define VISTA_MODEL_CHAINS_H

#include "src/content/instance_tile.h"
#include "src/step/step.h"

typedef struct vista_level_request {
    uint16_t levels; /* a bit for each */
    uint8_t viewers; /* that wait for it */
    float priority;
    uint32_t parent; /* the request that it follows from; VISTA_NONE for a group's */
} vista_level_request;

/* The model is seen no nearer than `distance`, and no larger than `radius`. */
void vista_request_model(vista_step *step, vista_lod_chain *model, uint32_t viewer,
                         vista_level_request asked, float radius, float distance);

/* Whether a mesh is known to have no textures, which saves a look at its parts. */
static inline bool vista_is_plain(const vista_stack *stack, const vista_entry *mesh)
{
    return VISTA_IS_FULL && mesh && mesh->is_plain && stack->is_shown;
}

/* Those of a mesh's materials. Nothing happens if `mesh` is not loaded. */
void vista_request_textures(vista_step *step, vista_stack *stack, const vista_entry *mesh,
                            vista_level_request asked, float pixels_per_metre);

/* One that no mesh names. */
void vista_request_texture(vista_step *step, vista_stack *stack, uint32_t texture,
                           vista_level_request asked);

/* Turns the claims into requests. A stack that is not yet shown takes the claims on the shown
 * models of the same names. With `prefetch`, each model's next finer level is requested too. */
void vista_request_chains(vista_step *step, vista_stack *stack, bool prefetch);

/* Brings `substitute` up to date for this round. */
void vista_model_resolve(vista_step *step, vista_lod_chain *model);
/* Keeps levels that are being drawn in memory, with their textures. Resolve the model first. */
void vista_model_touch(vista_step *step, vista_lod_chain *model, unsigned levels);

/* Of a level that was touched in this round. */
static inline const vista_node *vista_model_node(const vista_lod_chain *model, unsigned level)
{
    return &model->entries[level].entry->node;
}

/* Whether some level can be drawn of each model that a viewer wants of a tile. */
bool vista_instances_have_models(vista_step *step, const vista_instance_tile *tile, void *memory);

/* Whether a mesh that is ready has its textures: ones that are `admitted`, or any. */
bool vista_mesh_has_textures(const vista_step *step, const vista_entry *mesh, bool admitted);
void vista_mesh_touch(vista_step *step, vista_entry *mesh);

/* The size of a texture to draw with, or NULL. */
vista_entry *vista_bound_size(const vista_cache *cache, const vista_lod_chain *texture);

#endif
