/* What a stack says of each of its worlds, and of them all together. */
#ifndef VISTA_WORLD_DESCRIBE_H
#define VISTA_WORLD_DESCRIBE_H

#include "src/world/stack.h"

/* Fills in `ranked` and each world's state, but for its ranges. */
void vista_stack_describe_mounts(vista_stack *stack);

/* Writes the lines of all the worlds' credits, each once. `text` needs room for all of them, and
 * two more bytes for each world. */
void vista_stack_join_credits(const vista_stack *stack, char *text);

#endif
