#include "store/load/maker_thread.h"

#include "src/scene/scene.h"
#include "store/load/loader.h"

static void make(void *worker, vista_load *load)
{
    (void)worker;
    vista_additions_load(load);
}

static void close_nothing(void *worker)
{
    (void)worker;
}

vista_status vista_maker_thread_start(vista_scene *scene, vista_error *error)
{
    static const vista_worker_kind kind = {make, close_nothing};
    vista_source *worker = &scene->edits.additions.maker.worker;
    return worker->start ? VISTA_OK
                         : vista_loader_start(&scene->allocator, &kind, (void *[]){NULL}, 1,
                                              !scene->origin.options.synchronous, worker, error);
}
