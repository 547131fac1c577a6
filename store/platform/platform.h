/* Threads, clocks and files: everything that the store needs from the operating system. Paths are
 * UTF-8. platform_posix.c and platform_win32.c implement it, and files.c has what they share. */
#ifndef VISTA_STORE_PLATFORM_H
#define VISTA_STORE_PLATFORM_H

#include <vistalod/scene.h>

#include "src/base/error.h"

typedef struct vista_thread vista_thread;

/* NULL if the system refuses. An allocator may be NULL, and must outlast what it makes. */
vista_thread *vista_thread_start(const vista_allocator *allocator, void (*run)(void *argument),
                                 void *argument);
void vista_thread_join(vista_thread *thread);
unsigned vista_core_count(void);

/* Values that each thread has for itself, and that start as 0. mingw-w64 would take room for a
 * _Thread_local from the C heap, and end the program if there is none. */
typedef enum vista_thread_slot {
    VISTA_SLOT_ALLOCATOR,
    VISTA_SLOT_TRACK,
    VISTA_THREAD_SLOTS
} vista_thread_slot;

typedef union vista_thread_value {
    const void *pointer;
    uintptr_t number;
} vista_thread_value;

vista_thread_value vista_thread_get(vista_thread_slot slot);
void vista_thread_set(vista_thread_slot slot, vista_thread_value value);

/* A mutex with its condition variable. */
typedef struct vista_monitor vista_monitor;

vista_monitor *vista_monitor_create(const vista_allocator *allocator);
void vista_monitor_destroy(vista_monitor *monitor);
void vista_monitor_enter(vista_monitor *monitor);
void vista_monitor_leave(vista_monitor *monitor);
void vista_monitor_wait(vista_monitor *monitor);
void vista_monitor_wake_all(vista_monitor *monitor);

/* Seconds on a clock that never goes back. */
double vista_clock(void);
void vista_sleep(double seconds);

/* False if the variable is not set, is empty or does not fit. */
bool vista_environment(const char *name, char *value, size_t size);

/* The length of a regular file. Errors here and below name the path. */
vista_status vista_file_size(const char *path, uint64_t *size, vista_error *error);

/* Reads a file of at most `limit` bytes and puts a NUL after it. `data` is working memory. */
vista_status vista_file_read(const char *path, size_t limit, uint8_t **data, size_t *size,
                             vista_error *error);

/* Reads exactly `size` bytes from `offset` on. */
vista_status vista_file_read_range(const char *path, uint64_t offset, void *data, size_t size,
                                   vista_error *error);

/* A way to read a file that lets a draft replace it meanwhile. NULL where every way does. */
const vista_file_access *vista_replaceable_files(void);

void vista_file_remove(const char *path);

/* Writes a path that leads to the same file from any folder; or `path`, if that is too long. */
void vista_path_absolute(const char *path, char *absolute, size_t size);
/* The same with no link, "." or ".." in it, if the file exists, and with '/' between its names. */
void vista_path_resolve(const char *path, char *resolved, size_t size);

bool vista_is_folder(const char *path);
bool vista_is_link(const char *path); /* a symbolic one */
/* Whether both paths lead to one file or folder that exists. */
bool vista_is_same_file(const char *first, const char *second);
/* Makes a folder and those above it, unless they are there. */
vista_status vista_folder_make(const char *path, vista_error *error);
/* Call `visit` with each name in a folder. The second leaves out those that start with a dot. */
vista_status vista_folder_list_all(const char *path, void (*visit)(void *user, const char *name),
                                   void *user, vista_error *error);
vista_status vista_folder_list(const char *path, void (*visit)(void *user, const char *name),
                               void *user, vista_error *error);

/* An output that replaces its target only once it is complete. It is written as
 * "<target>.partial", so the next run overwrites whatever a killed one left behind, and a lock
 * refuses a second writer. It is in working memory. */
typedef struct vista_draft vista_draft;
#define VISTA_DRAFT_ENDING ".partial"

vista_status vista_draft_begin(const char *target, vista_draft **draft, vista_error *error);
const char *vista_draft_path(const vista_draft *draft);
vista_status vista_draft_append(vista_draft *draft, const void *data, size_t size,
                                vista_error *error);
/* Both end the draft, whatever the outcome. */
vista_status vista_draft_commit(vista_draft *draft, vista_error *error);
void vista_draft_discard(vista_draft *draft);

/* Writes a whole file by way of a draft. */
vista_status vista_file_write(const char *path, const void *data, size_t size, vista_error *error);

#endif
