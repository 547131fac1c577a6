/* Filling in a vista_error. */
#ifndef VISTA_BASE_ERROR_H
#define VISTA_BASE_ERROR_H

#include <vistalod/base.h>

#if defined(__MINGW32__) && !defined(__clang__) /* where "printf" means one that has no %zu */
#define VISTA_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define VISTA_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define VISTA_PRINTF(text, first)
#endif

void vista_error_write(vista_error *error, vista_status status, const char *format, ...)
    VISTA_PRINTF(3, 4);

/* Puts "<context>: " before the message, as a failure travels up to whoever knows the file. */
void vista_error_prefix(vista_error *error, const char *format, ...) VISTA_PRINTF(2, 3);

/* Records a failure and yields its status. A macro, so that analysers see it is not VISTA_OK. */
#define VISTA_FAIL(error, status, ...) (vista_error_write(error, status, __VA_ARGS__), (status))
#define VISTA_FAIL_MEMORY(error) VISTA_FAIL(error, VISTA_ERROR_MEMORY, "out of memory")

/* Returns from the calling function if `call` fails. */
#define VISTA_TRY(call)                                                                            \
    do {                                                                                           \
        vista_status tried = (call);                                                               \
        if (tried != VISTA_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

/* The same, but first puts a formatted context before the message. */
#define VISTA_TRY_IN(call, error, ...)                                                             \
    do {                                                                                           \
        vista_status tried = (call);                                                               \
        if (tried != VISTA_OK)                                                                     \
            return vista_error_prefix(error, __VA_ARGS__), tried;                                  \
    } while (0)

#endif
