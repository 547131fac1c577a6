/* Navigation in the full core. Its worker is one more source of web/src/core.ts, whose "loads" are
 * jobs; they run in another instance of this core, which web/src/full/nav-worker.ts makes. */
#include "src/nav/job.h"
#include "web/wasm/binding.h"

VISTA_IMPORT(start) void host_start_job(void *id, vista_nav_job *job);
VISTA_IMPORT(poll) vista_nav_job *host_poll_job(void *id);
VISTA_IMPORT(close) void host_close_worker(void *id);
VISTA_IMPORT(route) vista_route_callback host_route;

enum { MAX_JOBS = 12 }; /* enough to keep one worker busy between two frames */

vista_status vista_web_request_route(vista_scene *scene, vista_route_def *def, vista_route *route,
                                     vista_error *error)
{
    def->done = host_route;
    return vista_route_request(scene, def, route, error);
}

vista_status vista_web_set_nav_worker(vista_scene *scene, uint32_t id, vista_error *error)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): only JavaScript reads it */
    const vista_nav_worker worker = {sizeof worker,  MAX_JOBS,      (void *)(uintptr_t)id,
                                     host_start_job, host_poll_job, .close = host_close_worker};
    return vista_nav_set_worker(scene, &worker, error);
}

void vista_web_nav_order(const vista_nav_job *job, vista_bytes *order)
{
    const vista_nav_work *work = (const vista_nav_work *)job;
    *order = (vista_bytes){work->order, work->order_size};
}

void vista_web_nav_fulfil(void *order, vista_bytes *result)
{
    vista_nav_work work = {.order = order};
    vista_nav_job_run(&work.job);
    *result = (vista_bytes){work.result, work.result ? work.result_size : 0};
}

void *vista_web_nav_result(vista_nav_job *job, size_t size)
{
    vista_nav_work *work = (vista_nav_work *)job;
    return work->result = size ? vista_allocate(work->allocator, size) : NULL;
}
