/* The default task runner: threads that sleep between runs. The caller works too. */

#include <stdlib.h>
#include <vistalod/store.h>

#include "store/platform.h"

enum { VISTA_MAX_TASK_THREADS = 64 };

typedef struct pool {
    vista_monitor *monitor;
    vista_task *task;
    void *context;
    uint32_t next, count, unfinished;
    bool closing;
    vista_thread *threads[VISTA_MAX_TASK_THREADS];
} pool;

/* Called inside the monitor, which it leaves while it works. */
static void take_tasks(pool *p)
{
    while (p->next < p->count) {
        const uint32_t index = p->next++;
        vista_monitor_leave(p->monitor);
        p->task(p->context, index);
        vista_monitor_enter(p->monitor);
        if (--p->unfinished == 0)
            vista_monitor_wake_all(p->monitor);
    }
}

static void work(void *user)
{
    pool *p = user;
    vista_monitor_enter(p->monitor);
    for (take_tasks(p); !p->closing; take_tasks(p))
        vista_monitor_wait(p->monitor);
    vista_monitor_leave(p->monitor);
}

static void run(void *user, vista_task *task, void *context, uint32_t count)
{
    pool *p = user;
    vista_monitor_enter(p->monitor);
    p->task = task;
    p->context = context;
    p->next = 0;
    p->count = p->unfinished = count;
    vista_monitor_wake_all(p->monitor);
    take_tasks(p);
    while (p->unfinished)
        vista_monitor_wait(p->monitor);
    vista_monitor_leave(p->monitor);
}

static void close_pool(void *user)
{
    pool *p = user;
    vista_monitor_enter(p->monitor);
    p->closing = true;
    vista_monitor_wake_all(p->monitor);
    vista_monitor_leave(p->monitor);
    for (int i = 0; i < VISTA_MAX_TASK_THREADS && p->threads[i]; i++)
        vista_thread_join(p->threads[i]);
    vista_monitor_destroy(p->monitor);
    free(p);
}

vista_status vista_scene_use_threads(vista_scene *scene, uint32_t threads, vista_error *error)
{
    if (threads > VISTA_MAX_TASK_THREADS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%u threads; at most %d are allowed",
                          (unsigned)threads, VISTA_MAX_TASK_THREADS);
    if (threads == 0)
        threads = vista_core_count() < VISTA_MAX_TASK_THREADS ? vista_core_count()
                                                              : VISTA_MAX_TASK_THREADS;
    if (threads == 1)
        return vista_scene_set_task_runner(scene, NULL, error);
    pool *p = calloc(1, sizeof *p);
    if (!p || !(p->monitor = vista_monitor_create())) {
        free(p);
        return VISTA_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i + 1 < threads; i++) {
        if (!(p->threads[i] = vista_thread_start(work, p))) {
            close_pool(p);
            return VISTA_FAIL(error, VISTA_ERROR_MEMORY, "the system refused a thread");
        }
    }
    return vista_scene_set_task_runner(
        scene, &(vista_task_runner){sizeof(vista_task_runner), threads, p, run, close_pool}, error);
}
