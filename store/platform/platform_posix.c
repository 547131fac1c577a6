/* NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's own switch for flock */
#define _DEFAULT_SOURCE
#include "store/platform/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "src/base/memory.h"
#include "store/platform/working_memory.h"

struct vista_thread {
    const vista_allocator *allocator;
    pthread_t handle;
    void (*run)(void *);
    void *argument;
};

struct vista_monitor {
    const vista_allocator *allocator;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

struct vista_draft {
    int descriptor;
    char *target; /* it lies after the path */
    char path[];
};

static void *thread_main(void *argument)
{
    vista_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

vista_thread *vista_thread_start(const vista_allocator *allocator, void (*run)(void *argument),
                                 void *argument)
{
    vista_thread *thread = vista_allocate(allocator, sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (vista_thread){allocator, .run = run, argument};
    if (pthread_create(&thread->handle, NULL, thread_main, thread) == 0)
        return thread;
    vista_release(allocator, thread);
    return NULL;
}

void vista_thread_join(vista_thread *thread)
{
    if (!thread)
        return;
    pthread_join(thread->handle, NULL);
    vista_release(thread->allocator, thread);
}

unsigned vista_core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (unsigned)cores : 1;
}

static _Thread_local vista_thread_value thread_values[VISTA_THREAD_SLOTS];

vista_thread_value vista_thread_get(vista_thread_slot slot)
{
    return thread_values[slot];
}

void vista_thread_set(vista_thread_slot slot, vista_thread_value value)
{
    thread_values[slot] = value;
}

vista_monitor *vista_monitor_create(const vista_allocator *allocator)
{
    vista_monitor *monitor = vista_allocate(allocator, sizeof *monitor);
    if (monitor) {
        monitor->allocator = allocator;
        pthread_mutex_init(&monitor->mutex, NULL);
        pthread_cond_init(&monitor->changed, NULL);
    }
    return monitor;
}

void vista_monitor_destroy(vista_monitor *monitor)
{
    if (monitor) {
        pthread_mutex_destroy(&monitor->mutex);
        pthread_cond_destroy(&monitor->changed);
        vista_release(monitor->allocator, monitor);
    }
}

void vista_monitor_enter(vista_monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void vista_monitor_leave(vista_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void vista_monitor_wait(vista_monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void vista_monitor_wake_all(vista_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

double vista_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void vista_sleep(double seconds)
{
    if (!(seconds > 0))
        return;
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool vista_environment(const char *name, char *value, size_t size)
{
    const char *found = getenv(name);
    return found && *found && (size_t)snprintf(value, size, "%s", found) < size;
}

static vista_status system_failure(const char *path, vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", path, strerror(errno));
}

vista_status vista_file_size(const char *path, uint64_t *size, vista_error *error)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return system_failure(path, error);
    if (!S_ISREG(facts.st_mode))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", path,
                          S_ISDIR(facts.st_mode) ? "is a folder, not a file" : "not a plain file");
    *size = (uint64_t)facts.st_size;
    return VISTA_OK;
}

vista_status vista_file_read_range(const char *path, uint64_t offset, void *data, size_t size,
                                   vista_error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return system_failure(path, error);
    vista_status status = VISTA_OK;
    for (size_t done = 0; done < size && status == VISTA_OK;) {
        const ssize_t length =
            pread(descriptor, (char *)data + done, size - done, (off_t)(offset + done));
        if (length > 0)
            done += (size_t)length;
        else if (length == 0)
            status = VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: truncated", path);
        else if (errno != EINTR)
            status = system_failure(path, error);
    }
    close(descriptor);
    return status;
}

const vista_file_access *vista_replaceable_files(void)
{
    return NULL;
}

void vista_file_remove(const char *path)
{
    unlink(path);
}

void vista_path_absolute(const char *path, char *absolute, size_t size)
{
    const size_t length = *path != '/' && getcwd(absolute, size) ? strlen(absolute) : 0;
    if (length && length + strlen(path) + 2 <= size)
        snprintf(absolute + length, size - length, "/%s", path);
    else
        snprintf(absolute, size, "%s", path);
}

void vista_path_resolve(const char *path, char *resolved, size_t size)
{
    char real[PATH_MAX];
    snprintf(resolved, size, "%s", realpath(path, real) ? real : path);
}

bool vista_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool vista_is_link(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode);
}

bool vista_is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

vista_status vista_folder_make(const char *path, vista_error *error)
{
    char *part = vista_copy_string(NULL, path);
    vista_status status = part ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    for (size_t end = 1; status == VISTA_OK && path[end - 1]; end++) {
        if (path[end] && path[end] != '/')
            continue;
        part[end] = 0;
        if (mkdir(part, 0777) != 0 && !vista_is_folder(part))
            status = system_failure(part, error);
        part[end] = path[end];
    }
    vista_release(NULL, part);
    return status;
}

vista_status vista_folder_list_all(const char *path, void (*visit)(void *user, const char *name),
                                   void *user, vista_error *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return system_failure(path, error);
    for (const struct dirent *entry; (entry = readdir(folder));)
        visit(user, entry->d_name);
    closedir(folder);
    return VISTA_OK;
}

static void end_draft(vista_draft *draft)
{
    if (draft->descriptor >= 0)
        close(draft->descriptor);
    vista_working_release(draft);
}

static vista_status claim_draft(vista_draft *draft, vista_error *error)
{
    struct stat facts, claimed;
    if (stat(draft->target, &facts) == 0 && !S_ISREG(facts.st_mode))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: exists and is not a plain file",
                          draft->target);
    draft->descriptor = open(draft->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (draft->descriptor < 0)
        return system_failure(draft->target, error);
    /* The other writer may have renamed the file to the target between our open and our lock. */
    if (flock(draft->descriptor, LOCK_EX | LOCK_NB) != 0 || stat(draft->path, &facts) != 0 ||
        fstat(draft->descriptor, &claimed) != 0 || facts.st_ino != claimed.st_ino)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: another process is writing it",
                          draft->target);
    return ftruncate(draft->descriptor, 0) == 0 ? VISTA_OK : system_failure(draft->target, error);
}

vista_status vista_draft_begin(const char *target, vista_draft **draft, vista_error *error)
{
    size_t path_size = strlen(target) + sizeof VISTA_DRAFT_ENDING;
    vista_draft *made = vista_working_allocate(sizeof *made + 2 * path_size);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    made->descriptor = -1;
    made->target = made->path + path_size;
    snprintf(made->target, path_size, "%s", target);
    snprintf(made->path, path_size, "%s" VISTA_DRAFT_ENDING, target);
    vista_status status = claim_draft(made, error);
    if (status == VISTA_OK)
        *draft = made;
    else
        end_draft(made);
    return status;
}

const char *vista_draft_path(const vista_draft *draft)
{
    return draft->path;
}

vista_status vista_draft_append(vista_draft *draft, const void *data, size_t size,
                                vista_error *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(draft->descriptor, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return system_failure(draft->target, error);
        done += written > 0 ? (size_t)written : 0;
    }
    return VISTA_OK;
}

vista_status vista_draft_commit(vista_draft *draft, vista_error *error)
{
    if (fsync(draft->descriptor) == 0 && rename(draft->path, draft->target) == 0) {
        end_draft(draft);
        return VISTA_OK;
    }
    vista_status status = system_failure(draft->target, error);
    vista_draft_discard(draft);
    return status;
}

void vista_draft_discard(vista_draft *draft)
{
    if (!draft)
        return;
    unlink(draft->path);
    end_draft(draft);
}
