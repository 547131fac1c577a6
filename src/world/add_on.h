/* What makes a world an add-on: where it lies, what its ids become, and what it hides below it. */
#ifndef VISTA_WORLD_ADD_ON_H
#define VISTA_WORLD_ADD_ON_H

#include "src/world/stack.h"

/* Checks a whole `def` against `stack`, which the mount is to join at `slot`, and applies it. */
vista_status vista_add_on_define(vista_lod *lod, const vista_stack *stack, uint32_t slot,
                                 const vista_mount_def *def, vista_mounted *mount,
                                 vista_error *error);

/* Whether a mount above the one at `slot` hides any ids; and whether one hides this id. */
bool vista_add_ons_hide_ids(const vista_stack *stack, uint32_t slot);
bool vista_add_ons_hide_id(const vista_stack *stack, uint32_t slot, uint64_t id);

/* Whether one hides a set, by its number in the scene; and whether any mount hides anything. */
bool vista_add_ons_hide_set(const vista_stack *stack, uint32_t slot, uint32_t set);
bool vista_add_ons_hide_any(const vista_stack *stack);

#endif
