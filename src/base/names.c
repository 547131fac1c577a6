#include "src/base/names.h"

#include "src/base/hash.h"

void vista_names_free(const vista_allocator *allocator, vista_names *names)
{
    VISTA_EACH (char *, string, names->strings)
        vista_release(allocator, *string);
    VISTA_FREE_ARRAY(allocator, names->strings);
    vista_index_free(allocator, &names->index);
}

const char *vista_names_keep(const vista_allocator *allocator, vista_names *names, const char *text)
{
    uint64_t key = vista_hash_string(text);
    for (uint32_t at; (at = vista_index_find(&names->index, key)) != UINT32_MAX; key++)
        if (!strcmp(names->strings.items[at], text))
            return names->strings.items[at];
    char *copy = vista_copy_string(allocator, text);
    if (!copy || !VISTA_RESERVE(allocator, names->strings, names->strings.count + 1) ||
        !vista_index_put(allocator, &names->index, key, (uint32_t)names->strings.count)) {
        vista_release(allocator, copy);
        return NULL;
    }
    return names->strings.items[names->strings.count++] = copy;
}
