#include "tools/cli/flight_log.h"

#include <errno.h>
#include <string.h>

#include "tools/command/outputs.h"

static vista_status fail(const flight_log *log, vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", log->path, strerror(errno));
}

vista_status flight_log_open(flight_log *log, const char *path, vista_error *error)
{
    *log = (flight_log){path};
    if (!command_can_stream_to(path))
        VISTA_TRY(vista_draft_begin(path, &log->draft, error));
    log->file = fopen(log->draft ? vista_draft_path(log->draft) : path, "wb");
    return log->file ? VISTA_OK : fail(log, error);
}

vista_status flight_log_commit(flight_log *log, vista_error *error)
{
    FILE *file = log->file;
    log->file = NULL; /* Windows does not rename a file that the C library has open */
    if (file && (ferror(file) | fclose(file)))
        return fail(log, error);
    vista_draft *draft = log->draft;
    log->draft = NULL;
    return draft ? vista_draft_commit(draft, error) : VISTA_OK;
}

void flight_log_close(flight_log *log)
{
    if (log->file)
        fclose(log->file);
    vista_draft_discard(log->draft);
}
