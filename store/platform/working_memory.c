#include "store/platform/working_memory.h"

#include <string.h>

#include "src/base/memory.h"
#include "store/platform/platform.h"

static const vista_allocator *lent(void)
{
    return vista_thread_get(VISTA_SLOT_ALLOCATOR).pointer;
}

const vista_allocator *vista_working_lend(const vista_allocator *allocator)
{
    const vista_allocator *before = lent();
    vista_thread_set(VISTA_SLOT_ALLOCATOR, (vista_thread_value){allocator});
    return before;
}

void *vista_working_allocate(size_t bytes)
{
    return vista_allocate(lent(), bytes);
}

void *vista_working_resize(void *block, size_t old_bytes, size_t bytes)
{
    void *moved = vista_allocate(lent(), bytes);
    if (moved && block) {
        memcpy(moved, block, old_bytes < bytes ? old_bytes : bytes);
        vista_release(lent(), block);
    }
    return moved;
}

void vista_working_release(void *block)
{
    vista_release(lent(), block);
}
