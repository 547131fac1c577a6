#include "bake/base/parallel.h"

#include "src/base/vector.h"
#include "store/platform/platform.h"

enum { MAX_THREADS = 256, WINDOW_PER_THREAD = 16 };

typedef struct thread_pool {
    const vista_jobs *jobs;
    vista_monitor *monitor;
    size_t window, next, committed;
    size_t failed; /* the lowest index that failed, or the count */
    bool committing;
    bool done[MAX_THREADS * WINDOW_PER_THREAD]; /* by index modulo the window */
    unsigned worker_count;
    vista_error error;
} thread_pool;

unsigned vista_jobs_threads(unsigned asked)
{
    unsigned threads = asked ? asked : vista_core_count();
    return VISTA_MIN(threads, MAX_THREADS);
}

size_t vista_jobs_window(unsigned asked)
{
    return (size_t)vista_jobs_threads(asked) * WINDOW_PER_THREAD;
}

static void note_outcome(thread_pool *c, size_t index, vista_status status,
                         const vista_error *error)
{
    if (status != VISTA_OK && index < c->failed) {
        c->failed = index;
        c->error = *error;
        c->error.status = status;
    }
}

/* The thread that finishes the oldest job commits it and the finished ones after it, with the
 * monitor unlocked. */
static void commit_finished(thread_pool *c)
{
    while (!c->committing && c->committed < c->failed && c->done[c->committed % c->window]) {
        vista_error error = {0};
        size_t index = c->committed;
        c->committing = true;
        vista_monitor_leave(c->monitor);
        vista_status status =
            c->jobs->commit ? c->jobs->commit(c->jobs->user, index, &error) : VISTA_OK;
        vista_monitor_enter(c->monitor);
        note_outcome(c, index, status, &error);
        c->committing = c->done[index % c->window] = false;
        c->committed++;
    }
    vista_monitor_wake_all(c->monitor);
}

static void work(void *argument)
{
    thread_pool *c = argument;
    vista_monitor_enter(c->monitor);
    unsigned worker = c->worker_count++;
    while (c->next < c->failed) {
        if (c->next >= c->committed + c->window) {
            vista_monitor_wait(c->monitor);
            continue;
        }
        vista_error error = {0};
        size_t index = c->next++;
        vista_monitor_leave(c->monitor);
        vista_status status = c->jobs->work(c->jobs->user, index, worker, &error);
        vista_monitor_enter(c->monitor);
        note_outcome(c, index, status, &error);
        c->done[index % c->window] = true;
        commit_finished(c);
    }
    vista_monitor_leave(c->monitor);
}

vista_status vista_jobs_run(const vista_jobs *jobs, vista_error *error)
{
    thread_pool c = {jobs, vista_monitor_create(NULL), vista_jobs_window(jobs->threads),
                     .failed = jobs->count};
    if (!c.monitor)
        return VISTA_FAIL_MEMORY(error);
    vista_thread *helpers[MAX_THREADS];
    size_t thread_count = VISTA_MIN(vista_jobs_threads(jobs->threads), jobs->count);
    for (size_t i = 1; i < thread_count; i++)
        helpers[i] = vista_thread_start(NULL, work, &c); /* one that fails to start is not missed */
    work(&c);
    for (size_t i = 1; i < thread_count; i++)
        vista_thread_join(helpers[i]);
    vista_monitor_destroy(c.monitor);
    if (c.failed == jobs->count)
        return VISTA_OK;
    if (error)
        *error = c.error;
    return c.error.status;
}
