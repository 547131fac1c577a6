/* Carves one block into arrays. With no block it only measures, so that one function gives both a
 * layout and its size. */
#ifndef VISTA_BASE_ARENA_H
#define VISTA_BASE_ARENA_H

#include "src/base/memory.h"

typedef struct vista_arena {
    void *block;
    size_t used;
} vista_arena;

static inline void *vista_carve(vista_arena *arena, size_t count, size_t item_size)
{
    size_t start = arena->used;
    arena->used += vista_align(count * item_size);
    return arena->block ? (char *)arena->block + start : NULL;
}

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers */
#define VISTA_CARVE(arena, array, count) ((array) = vista_carve(arena, count, sizeof *(array)))

#endif
