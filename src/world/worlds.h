/* The stack that a scene shows, and the next one while a world is being mounted or reloaded.
 *
 * Viewers and leases request their part of both. Entries are keyed by content, so only what differs
 * is loaded. Once that has arrived, the next stack takes the other's place in one update. */
#ifndef VISTA_WORLD_WORLDS_H
#define VISTA_WORLD_WORLDS_H

#include "src/world/stack.h"

typedef struct vista_worlds {
    vista_stack *shown, *next; /* either may be NULL */
    double deadline; /* after which the next waits only for its base level and the leases */
    bool next_is_ready;
    bool changed;       /* it took over in this update */
    bool changed_early; /* before the first update, which is to say so */
} vista_worlds;

/* The one that the scene will have once all has arrived; or NULL. */
static inline vista_stack *vista_latest_stack(const vista_worlds *worlds)
{
    return worlds->next ? worlds->next : worlds->shown;
}

/* A scene with no world is flat. */
static inline const vista_grid *vista_shown_grid(const vista_worlds *worlds)
{
    return worlds->shown ? worlds->shown->grid : &vista_planar_grid;
}

/* The model on show that a passport, which may be VISTA_NONE, belongs to; or NULL. */
static inline vista_lod_chain *vista_model_of_passport(const vista_worlds *worlds,
                                                       const vista_lod *lod, uint32_t passport)
{
    const uint32_t index = passport == VISTA_NONE ? VISTA_NONE : lod->models.items[passport].paged;
    return index == VISTA_NONE ? NULL : &worlds->shown->models[index];
}

/* The model on show with the same name as one of `stack`, or NULL. */
const vista_lod_chain *vista_model_by_name(const vista_worlds *worlds, const vista_lod *lod,
                                           const vista_stack *stack, uint32_t model);

/* Marks an entry as requested for the next stack. What bears that stack's numbers, or would be
 * acted on by the host, is withheld until it takes over. */
void vista_stage(const vista_worlds *worlds, const vista_cache *cache, vista_entry *entry);

/* Makes `stack` the one on show, and closes the old. It fails only when memory runs out. */
vista_status vista_worlds_show(vista_worlds *worlds, vista_lod *lod, vista_stack *stack,
                               vista_error *error);
/* Makes it the next. `slot` is that of the world whose source it has replaced or closed. */
void vista_worlds_queue(vista_worlds *worlds, vista_lod *lod, vista_cache *cache,
                        vista_stack *stack, uint32_t slot, double now);

/* The stages of an update: before the cache's round begins, once it has, and before it ends. The
 * first is false when memory runs out. */
bool vista_worlds_take_over(vista_worlds *worlds, vista_lod *lod, vista_cache *cache);
void vista_worlds_drop_unfit(const vista_worlds *worlds, vista_cache *cache);
void vista_worlds_conclude(vista_worlds *worlds, vista_cache *cache);

#endif
