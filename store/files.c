/* Whole files, by way of the platform's calls. */
#include <stdlib.h>

#include "store/platform.h"

vista_status vista_file_read(const char *path, size_t limit, uint8_t **data, size_t *size,
                             vista_error *error)
{
    uint64_t length;
    VISTA_TRY(vista_file_size(path, &length, error));
    if (length > limit)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%s: larger than the limit of %zu bytes", path,
                          limit);
    uint8_t *bytes = malloc(length + 1);
    if (!bytes)
        return VISTA_FAIL(error, VISTA_ERROR_MEMORY, "%s: no memory to read it into", path);
    const vista_status status = vista_file_read_range(path, 0, bytes, length, error);
    if (status != VISTA_OK) {
        free(bytes);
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
