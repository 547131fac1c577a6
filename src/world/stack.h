/* The worlds of a scene, one over another, with their layers, models, materials and sets numbered
 * in one row. A stack never changes: to mount a world, the scene makes the next stack. */
#ifndef VISTA_WORLD_STACK_H
#define VISTA_WORLD_STACK_H

#include "src/world/chain.h"
#include "src/world/mount.h"

enum { VISTA_MAX_MOUNTS = VISTA_MAX_SOURCES };

typedef struct vista_layer {
    const char *name; /* it outlasts the stack, as nodes may */
    uint64_t key;
    const vista_layer_record *record;
    vista_layer_role role;
    const vista_grid *grid;
    const vista_numbering *numbering;
    uint32_t imagery; /* among its world's rasters; the others hold the host's data */
    vista_handle roots;
} vista_layer;

/* Whether viewers page it. The others wait for a lease that names them. */
static inline bool vista_layer_has_range(const vista_layer *layer)
{
    return vista_role_is_drawn(layer->role) ||
           (layer->role == VISTA_ROLE_DATA && layer->record->range > 0);
}

typedef struct vista_stack {
    vista_world world; /* first, so that the public pointer leads back here */
    const vista_grid *grid;
    vista_mercator mercator;
    vista_config *config; /* the worlds' own, merged */
    uint64_t base_bytes;  /* the sum of the mounts' */
    bool is_shown;

    uint32_t mount_count;
    vista_mount *mounts[VISTA_MAX_MOUNTS];
    vista_numbering numberings[VISTA_MAX_MOUNTS];

    vista_layer *layers;
    uint8_t *maps; /* by material: a bit for each map that has a texture */
    vista_lod_chain *models, *textures;

    /* Of this round: the chains that have claims, and the requests that were made for the stack. */
    uint32_t *requested_models, *requested_textures;
    uint32_t requested_model_count, requested_texture_count;
    vista_request_span base_level, leases, tiles, chains;
} vista_stack;

/* A lean build has one world, and the compiler drops what only more would need. */
static inline uint32_t vista_mount_count(const vista_stack *stack)
{
    return VISTA_IS_FULL ? stack->mount_count : 1;
}

/* The worlds of `old`, which may be NULL, with `mount` in place of the one at `place`, or on top of
 * them. Close `stack` even if this fails. */
vista_status vista_stack_open(vista_lod *lod, const vista_stack *old, uint32_t place,
                              vista_mount *mount, vista_stack **stack, vista_error *error);
void vista_stack_close(vista_lod *lod, vista_stack *stack);

/* Makes its models the ones that groups and instances are decided by. If memory runs out it can be
 * called again. */
vista_status vista_stack_register(vista_lod *lod, vista_stack *stack, vista_error *error);

/* Whether a loaded entry's numbers mean in this stack what they meant when it was requested. */
bool vista_stack_can_hold(const vista_stack *stack, const vista_entry *entry);

#endif
