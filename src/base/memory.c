#include "src/base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/error.h"
#include "src/base/lean.h"

void *vista_allocate(const vista_allocator *allocator, size_t bytes)
{
    bytes = bytes ? bytes : 1; /* so that NULL always means failure */
    if (VISTA_IS_FULL && allocator && allocator->allocate)
        return allocator->allocate(allocator->user, bytes);
    return malloc(bytes);
}

void *vista_allocate_zeroed(const vista_allocator *allocator, size_t count, size_t item_size)
{
    if (item_size && count > SIZE_MAX / item_size)
        return NULL;
    void *block = vista_allocate(allocator, count * item_size);
    if (block)
        memset(block, 0, count * item_size);
    return block;
}

void vista_release(const vista_allocator *allocator, void *block)
{
    if (!block)
        return;
    if (VISTA_IS_FULL && allocator && allocator->release)
        allocator->release(allocator->user, block);
    else
        free(block);
}

char *vista_copy_string(const vista_allocator *allocator, const char *text)
{
    size_t bytes = strlen(text) + 1;
    char *copy = vista_allocate(allocator, bytes);
    if (copy)
        memcpy(copy, text, bytes);
    return copy;
}

void vista_read_sized(void *ours, size_t our_size, const void *given)
{
    memset(ours, 0, our_size);
    if (!given)
        return;
    uint32_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    memcpy(ours, given, given_size < our_size ? given_size : our_size);
}

vista_status vista_check_sized(const void *given, const char *type, vista_error *error)
{
    uint32_t size;
    if (!VISTA_IS_FULL) /* the package sets every size itself */
        return given ? VISTA_OK : VISTA_ERROR_ARGUMENT;
    if (!given)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the %s is NULL", type);
    memcpy(&size, given, sizeof size);
    if (size <= sizeof size)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "the %s has a size of %u; set its `size` to sizeof(%s)", type,
                          (unsigned)size, type);
    return VISTA_OK;
}

bool vista_write_sized(void *given, const void *ours, size_t our_size)
{
    uint32_t given_size;
    if (vista_check_sized(given, "", NULL) != VISTA_OK)
        return false;
    memcpy(&given_size, given, sizeof given_size);
    memcpy(given, ours, given_size < our_size ? given_size : our_size);
    memcpy(given, &given_size, sizeof given_size);
    return true;
}

void vista_write_stats(void *given, const void *ours, size_t our_size, size_t first_size)
{
    const size_t start = sizeof(uint32_t);
    if (!vista_write_sized(given, ours, our_size) && given)
        memcpy((char *)given + start, (const char *)ours + start, first_size - start);
}

vista_status vista_read_allocator(vista_allocator *ours, const vista_allocator *given,
                                  vista_error *error)
{
    if (!VISTA_IS_FULL)
        given = NULL;
    if (given)
        VISTA_TRY(vista_check_sized(given, "vista_allocator", error));
    vista_read_sized(ours, sizeof *ours, given);
    ours->size = sizeof *ours;
    if (given && !ours->allocate != !ours->release)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "an allocator needs both `allocate` and `release`");
    return VISTA_OK;
}
