/* A hash table from 64-bit keys to indices. A zeroed one is empty. */
#ifndef VISTA_BASE_INDEX_H
#define VISTA_BASE_INDEX_H

#include "src/base/memory.h"

typedef struct vista_index {
    uint64_t *keys;
    uint32_t *values; /* each one more than its index, so that 0 marks a free place */
    size_t count, capacity;
} vista_index;

void vista_index_free(const vista_allocator *allocator, vista_index *index);
void vista_index_clear(vista_index *index);

/* UINT32_MAX if the key is not there. */
uint32_t vista_index_find(const vista_index *index, uint64_t key);

/* These are false when memory runs out. Putting a key again replaces its value. */
bool vista_index_reserve(const vista_allocator *allocator, vista_index *index, size_t count);
bool vista_index_put(const vista_allocator *allocator, vista_index *index, uint64_t key,
                     uint32_t value);

void vista_index_remove(vista_index *index, uint64_t key);

#endif
