#include "tests/faults/failing.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <unistd.h>
#include <vistalod/store.h>
#ifdef _WIN32
#include <windows.h>
#define sched_yield SwitchToThread
#define pthread_self GetCurrentThreadId
#else
#include <pthread.h>
#include <sched.h>
#endif

#include "tests/support/support.h"

static atomic_long left[FAILURE_KINDS];
static atomic_bool has_failed;
static atomic_uintptr_t only_thread;

static bool is_due(failure kind)
{
    if (only_thread && only_thread != (uintptr_t)pthread_self())
        return false;
    const bool due = atomic_fetch_sub(&left[kind], 1) == 1;
    if (due)
        has_failed = true;
    return due;
}

void failing_arm(failure kind, long nth)
{
    has_failed = false;
    left[kind] = nth;
}

void failing_spare_other_threads(bool spare)
{
    only_thread = spare ? (uintptr_t)pthread_self() : 0;
}

bool failing_disarm(void)
{
    for (int kind = 0; kind < FAILURE_KINDS; kind++)
        left[kind] = 0;
    return has_failed;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names */
#define WRAP(type, name, parameters, arguments, kind, failed)                                      \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        if (!is_due(kind))                                                                         \
            return __real_##name arguments;                                                        \
        errno = (kind) == FAIL_READ ? EIO : ENOMEM;                                                \
        return failed;                                                                             \
    }

/* clang-format off */
WRAP(void *, malloc, (size_t size), (size), FAIL_ALLOCATION, NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), FAIL_ALLOCATION, NULL)
WRAP(void *, realloc, (void *block, size_t size), (block, size), FAIL_ALLOCATION, NULL)
WRAP(char *, strdup, (const char *text), (text), FAIL_ALLOCATION, NULL)
WRAP(void *, ZSTD_createCCtx, (void), (), FAIL_ALLOCATION, NULL)
#ifdef _WIN32
/* A DLL's function is called through a pointer, so that is what is wrapped. */
extern __typeof__(ReadFile) *__real___imp_ReadFile;
static BOOL WINAPI read_file(HANDLE file, void *to, DWORD size, DWORD *length, OVERLAPPED *at)
{
    if (!is_due(FAIL_READ))
        return __real___imp_ReadFile(file, to, size, length, at);
    SetLastError(ERROR_CRC);
    return FALSE;
}
__typeof__(ReadFile) *__wrap___imp_ReadFile = read_file;
#else
WRAP(ssize_t, pread, (int file, void *to, size_t size, off_t at), (file, to, size, at), FAIL_READ, -1)
#endif

/* A sweep would spend its time in the pauses between tries. */
void __wrap_vista_sleep(double seconds);
/* clang-format on */
void __wrap_vista_sleep(double seconds)
{
    (void)seconds;
    sched_yield();
}

static void *allocate_soundly(void *user, size_t size)
{
    (void)user;
    return __real_malloc(size);
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

static void *json_allocate(size_t size)
{
    return is_due(FAIL_JSON_ALLOCATION) ? NULL : allocate_soundly(NULL, size);
}

static sqlite3_mem_methods sqlite_heap;

static void *sqlite_allocate(int size)
{
    return is_due(FAIL_SQLITE_ALLOCATION) ? NULL : sqlite_heap.xMalloc(size);
}

static void *sqlite_resize(void *block, int size)
{
    return is_due(FAIL_SQLITE_ALLOCATION) ? NULL : sqlite_heap.xRealloc(block, size);
}

static void release(void *user, void *block)
{
    (void)user;
    free(block);
}

void failing_install(void)
{
    /* Linked statically, SQLite's allocations would count as ours too. */
    const vista_allocator sound = {sizeof sound, NULL, allocate_soundly, release};
    assert_ok(vista_sqlite_set_allocator(&sound, &test_error));
    require(!sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_heap));
    sqlite3_mem_methods failing = sqlite_heap;
    failing.xMalloc = sqlite_allocate;
    failing.xRealloc = sqlite_resize;
    require(!sqlite3_config(SQLITE_CONFIG_MALLOC, &failing));
#ifndef _WIN32
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    files->xSetSystemCall(files, "pread", (sqlite3_syscall_ptr)__wrap_pread);
    files->xSetSystemCall(files, "pread64", (sqlite3_syscall_ptr)__wrap_pread);
#endif
    cJSON_InitHooks(&(cJSON_Hooks){json_allocate, free});
}
