/* Whole files, by way of the platform's calls. */
#include "store/platform/platform.h"

#include "store/platform/working_memory.h"

vista_status vista_file_read(const char *path, size_t limit, uint8_t **data, size_t *size,
                             vista_error *error)
{
    uint64_t length;
    VISTA_TRY(vista_file_size(path, &length, error));
    if (length > limit)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%s: larger than the limit of %zu bytes", path,
                          limit);
    uint8_t *bytes = vista_working_allocate(length + 1);
    if (!bytes)
        return VISTA_FAIL(error, VISTA_ERROR_MEMORY, "%s: no memory to read it into", path);
    const vista_status status = vista_file_read_range(path, 0, bytes, length, error);
    if (status != VISTA_OK) {
        vista_working_release(bytes);
        return status;
    }
    bytes[length] = 0;
    *data = bytes;
    *size = length;
    return VISTA_OK;
}

vista_status vista_file_write(const char *path, const void *data, size_t size, vista_error *error)
{
    vista_draft *draft;
    VISTA_TRY(vista_draft_begin(path, &draft, error));
    const vista_status status = vista_draft_append(draft, data, size, error);
    if (status == VISTA_OK)
        return vista_draft_commit(draft, error);
    vista_draft_discard(draft);
    return status;
}

typedef struct listing {
    void (*visit)(void *user, const char *name);
    void *user;
} listing;

static void visit_unless_hidden(void *user, const char *name)
{
    const listing *l = user;
    if (*name != '.')
        l->visit(l->user, name);
}

vista_status vista_folder_list(const char *path, void (*visit)(void *user, const char *name),
                               void *user, vista_error *error)
{
    return vista_folder_list_all(path, visit_unless_hidden, &(listing){visit, user}, error);
}
