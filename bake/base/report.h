/* How a bake tells its caller of progress, warnings and faults in the description. */
#ifndef VISTA_BAKE_BASE_REPORT_H
#define VISTA_BAKE_BASE_REPORT_H

#include "bake/base/arena.h"
#include "src/base/error.h"

typedef struct vista_reporter {
    void (*progress)(void *user, const char *stage, double done); /* either may be NULL */
    void (*warning)(void *user, const char *message);
    void *user;
    const char *description_path;                /* NULL if the inputs were given directly */
    void (*input)(void *user, const char *path); /* may be NULL */
    bool (*should_stop)(void *user);             /* may be NULL */
} vista_reporter;

/* These two fail if the caller wants the bake to stop. */
vista_status vista_check_stop(const vista_reporter *reporter, vista_error *error);
vista_status vista_report_progress(const vista_reporter *reporter, const char *stage, double done,
                                   vista_error *error);
/* On any thread. The reporter and the path may be NULL. */
void vista_report_input(const vista_reporter *reporter, const char *path);
void vista_warn(const vista_reporter *reporter, const char *format, ...) VISTA_PRINTF(2, 3);

/* Puts the description's path before a failure's message, and returns `status`. */
vista_status vista_blame_description(const vista_reporter *reporter, vista_status status,
                                     vista_error *error);

/* A model is baked on any thread, so its warnings are kept in an arena and reported in order. */
void vista_defer_warning(void *arena, const char *message);
void vista_report_deferred(const vista_reporter *reporter, const vista_arena *warnings);

#endif
