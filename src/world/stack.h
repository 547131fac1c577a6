/* The worlds of a scene, one over another, with their layers, models, materials and sets numbered
 * in one row. A stack never changes: to mount a world, the scene makes the next stack. */
#ifndef VISTA_WORLD_STACK_H
#define VISTA_WORLD_STACK_H

#include "src/world/chain.h"
#include "src/world/collider.h"
#include "src/world/mount.h"

_Static_assert((int)VISTA_MAX_MOUNTS < (int)VISTA_MAX_SOURCES, "the last source is no mount's");

struct vista_overlay;

typedef struct vista_layer {
    const char *name; /* it outlasts the stack, as nodes may */
    uint64_t key;
    const vista_layer_record *record;
    vista_layer_role role;
    const vista_grid *grid;
    const vista_numbering *numbering;
    uint32_t imagery; /* among its world's rasters; the others hold the host's data */
    vista_handle roots;
    /* A lean build has none of these. */
    const vista_ground_palette *palette; /* of ground with materials or cover; else NULL */
    bool is_water;

    struct vista_overlay *overlay; /* NULL while the scene has no edits or add-ons */
    /* Of ground that meets another world's: its stack, and a hash of its borders. Else zero. */
    const struct vista_stack *stack;
    uint64_t borders;
    bool snaps; /* in this update, its tiles appear without fading */
} vista_layer;

/* The layer of added instances belongs to no world, and follows theirs once there are any. */
static inline bool vista_layer_is_added(const vista_layer *layer)
{
    return VISTA_IS_FULL && layer->numbering->mount == VISTA_EDITS_SOURCE;
}

static inline bool vista_layer_has_instances(const vista_layer *layer)
{
    return layer->role == VISTA_ROLE_TREES || layer->role == VISTA_ROLE_OBJECTS;
}

/* Whether viewers page it. The others wait for a lease that names them. */
static inline bool vista_layer_has_range(const vista_layer *layer)
{
    return vista_role_is_drawn(layer->role) ||
           (layer->role == VISTA_ROLE_DATA && layer->record->range > 0);
}

static inline const vista_ground_palette *vista_layer_palette(const vista_layer *layer)
{
    return VISTA_IS_FULL ? layer->palette : NULL;
}

static inline bool vista_layer_is_water(const vista_layer *layer)
{
    return VISTA_IS_FULL && layer->is_water;
}

/* What is scattered, or has no id of its own, lies loose on the ground unless it is a structure: it
 * goes where the ground goes. */
static inline bool vista_lies_loose(const char *category, bool lists_ids)
{
    return !lists_ids && strcmp(category, "structures") != 0;
}

typedef struct vista_stack {
    vista_world world; /* first, so that the public pointer leads back here */
    const vista_grid *grid;
    vista_mercator mercator;
    vista_config *config; /* the worlds' own, merged */
    uint64_t base_bytes;  /* the sum of the mounts' */
    bool is_shown;
    vista_box baked_bounds; /* the world's, before edits */

    /* A world keeps its slot, which is the index of its source, until it is unmounted. The scene's
     * own has the first. */
    uint32_t slot_count, mount_count;
    vista_mounted *mounts[VISTA_MAX_MOUNTS]; /* by slot; NULL in a free one */
    vista_numbering numberings[VISTA_MAX_MOUNTS];
    /* A lean build has none of these. */
    vista_mount_state *states;      /* by slot: its offset, rank, ground and so on; not its phase */
    vista_ground_palette *palettes; /* by slot; with no layers where a world has none */
    uint8_t ranked[VISTA_MAX_MOUNTS]; /* `mount_count` slots, from the lowest world to the top */

    vista_layer *layers;
    uint8_t *maps; /* by material: a bit for each map that has a texture */
    vista_lod_chain *models, *textures;
    vista_model_collider *colliders; /* by model; a lean build has none */
    float collider_overhang;         /* the most that one reaches beyond 1 */

    /* Of this round: the chains that have claims, and the requests that were made for the stack. */
    uint32_t *requested_models, *requested_textures;
    uint32_t requested_model_count, requested_texture_count;
    vista_request_span base_level, leases, tiles, chains;
} vista_stack;

/* A lean build has one world, and the compiler drops what only more would need. */
static inline uint32_t vista_slot_count(const vista_stack *stack)
{
    return VISTA_IS_FULL ? stack->slot_count : 1;
}

/* NULL if there is none. `stack` may be NULL, and `slot` any number. */
static inline const vista_mounted *vista_mount_at(const vista_stack *stack, uint32_t slot)
{
    return stack && slot < VISTA_MAX_MOUNTS ? stack->mounts[slot] : NULL;
}

static inline vista_mount vista_mount_id(const vista_stack *stack, uint32_t slot)
{
    const vista_mounted *mount = vista_mount_at(stack, slot);
    return mount ? (vista_mount){slot, mount->sequence + 1} : (vista_mount){0};
}

/* The worlds of `old`, which may be NULL, with `mount`, or with NULL nothing, at `slot`.
 * Close `stack` even if this fails. */
vista_status vista_stack_open(vista_lod *lod, const vista_stack *old, uint32_t slot,
                              vista_mounted *mount, vista_stack **stack, vista_error *error);
void vista_stack_close(vista_lod *lod, vista_stack *stack);

/* Makes its models the ones that groups and instances are decided by. If memory runs out it can be
 * called again. */
vista_status vista_stack_register(vista_lod *lod, vista_stack *stack, vista_error *error);

/* Whether an entry's numbers and place mean in this stack what they meant when it was requested. */
bool vista_stack_numbers_alike(const vista_stack *stack, const vista_entry *entry);
/* That, and whether what a loaded entry names is there. */
bool vista_stack_can_hold(const vista_stack *stack, const vista_entry *entry);

#endif
