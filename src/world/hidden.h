/* Hidden instances and buildings: the host's list, and the marks that it and the add-ons' leave on
 * tiles. */
#ifndef VISTA_WORLD_HIDDEN_H
#define VISTA_WORLD_HIDDEN_H

#include "src/world/worlds.h"

typedef struct vista_hidden {
    const vista_allocator *allocator;
    vista_index ids;    /* to their place in `list` */
    vista_keys list;    /* of the same ids */
    vista_keys changed; /* since the last update */
    vista_index sets;   /* by the hash of the name */
    bool sets_changed;
} vista_hidden;

void vista_hidden_free(vista_hidden *hidden);

bool vista_hidden_has_set(const vista_hidden *hidden, const char *set);
vista_status vista_hidden_put_ids(vista_hidden *hidden, const uint64_t *ids, size_t count,
                                  bool hide, vista_error *error);
/* The first refuses a set that is neither hidden nor one of the worlds'. */
vista_status vista_hidden_check_set(const vista_hidden *hidden, const vista_worlds *worlds,
                                    const char *set, vista_error *error);
vista_status vista_hidden_put_set(vista_hidden *hidden, const char *set, bool hide,
                                  vista_error *error);

/* Whether the host or an add-on hides a thing of the world at `slot`; and whether they hide any. */
bool vista_hidden_has(const vista_hidden *hidden, const vista_stack *stack, uint32_t slot,
                      uint64_t id, uint32_t set);
bool vista_hidden_has_any(const vista_hidden *hidden, const vista_stack *stack);

/* Marks one entry that has arrived, or all that the latest changes reach. False when memory runs
 * out. */
bool vista_hidden_mark(const vista_hidden *hidden, const vista_stack *stack, vista_entry *entry);
bool vista_hidden_apply(vista_hidden *hidden, const vista_worlds *worlds, vista_cache *cache);

#endif
