#include "bake/base/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "src/base/vector.h"

vista_status vista_check_stop(const vista_reporter *reporter, vista_error *error)
{
    if (reporter->should_stop && reporter->should_stop(reporter->user))
        return VISTA_FAIL(error, VISTA_ERROR_STOPPED, "the bake was stopped");
    return VISTA_OK;
}

vista_status vista_report_progress(const vista_reporter *reporter, const char *stage, double done,
                                   vista_error *error)
{
    if (reporter->progress)
        reporter->progress(reporter->user, stage, VISTA_CLAMP(done, 0, 1));
    return vista_check_stop(reporter, error);
}

void vista_report_input(const vista_reporter *reporter, const char *path)
{
    if (reporter && reporter->input && path)
        reporter->input(reporter->user, path);
}

void vista_warn(const vista_reporter *reporter, const char *format, ...)
{
    vista_error line;
    char text[sizeof line.message];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    vista_error_write(&line, VISTA_OK, "%s", text); /* which keeps it to one line */
    if (reporter->warning)
        reporter->warning(reporter->user, line.message);
}

vista_status vista_blame_description(const vista_reporter *reporter, vista_status status,
                                     vista_error *error)
{
    if (status != VISTA_OK && reporter->description_path)
        vista_error_prefix(error, "%s", reporter->description_path);
    return status;
}

void vista_defer_warning(void *arena, const char *message)
{
    vista_arena_print(arena, "%s", message);
}

void vista_report_deferred(const vista_reporter *reporter, const vista_arena *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        vista_warn(reporter, "%s", (const char *)warnings->items[i]);
}
