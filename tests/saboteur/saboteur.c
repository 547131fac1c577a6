/* Preloaded into a program, it counts the calls that change files. At the SABOTAGE_AT-th it kills
 * the program; or with SABOTAGE_FILLS_DISK set, that write and all after it find no room. If the
 * program ends by itself, it prints the count. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's own switch for RTLD_NEXT */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_long calls;

/* Whether this call is to fail. */
static bool strikes(bool needs_room)
{
    const char *at = getenv("SABOTAGE_AT");
    if (++calls < (at ? strtol(at, NULL, 10) : __LONG_MAX__))
        return false;
    if (!getenv("SABOTAGE_FILLS_DISK"))
        raise(SIGKILL);
    errno = ENOSPC;
    return needs_room;
}

static bool is_output(int file)
{
    struct stat facts;
    return file > STDERR_FILENO && fstat(file, &facts) == 0 && S_ISREG(facts.st_mode);
}

/* NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name) */
#define SABOTAGE(type, name, parameters, arguments, fails)                                         \
    __attribute__((visibility("default"))) type name parameters                                    \
    {                                                                                              \
        type(*real) parameters;                                                                    \
        *(void **)&real = dlsym(RTLD_NEXT, #name);                                                 \
        return (fails) ? -1 : real arguments;                                                      \
    }

/* clang-format off */
SABOTAGE(ssize_t, write, (int file, const void *from, size_t size), (file, from, size),
         is_output(file) && strikes(true))
SABOTAGE(ssize_t, pwrite, (int file, const void *from, size_t size, off_t at),
         (file, from, size, at), strikes(true))
SABOTAGE(ssize_t, pwrite64, (int file, const void *from, size_t size, off64_t at),
         (file, from, size, at), strikes(true))
SABOTAGE(int, fsync, (int file), (file), strikes(true))
SABOTAGE(int, rename, (const char *from, const char *to), (from, to), strikes(false))
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name) */

__attribute__((destructor)) static void report(void)
{
    fprintf(stderr, "changes: %ld\n", (long)calls);
}
