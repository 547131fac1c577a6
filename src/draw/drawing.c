/* What the host gives for culling: its threads and its occluders. */
#include "src/draw/drawing.h"

void vista_drawing_init(vista_drawing *drawing, const vista_step *step)
{
    for (int i = 0; i < VISTA_MAX_VIEWS; i++) {
        drawing->views[i].camera = &step->cameras->views[i];
        drawing->views[i].lister = (vista_lister){step->allocator, step->kernels};
    }
}

void vista_drawing_free(vista_drawing *drawing, const vista_allocator *allocator)
{
    for (int i = 0; i < VISTA_MAX_VIEWS; i++) {
        vista_lister_free(&drawing->views[i].lister);
        if (drawing->views[i].occlusion)
            vista_release(allocator, drawing->views[i].occlusion->picture);
        vista_release(allocator, drawing->views[i].occlusion);
    }
    vista_drawing_set_runner(drawing, NULL, NULL);
    VISTA_FREE_ARRAY(allocator, drawing->occluders);
}

vista_status vista_drawing_set_runner(vista_drawing *drawing, const vista_task_runner *runner,
                                      vista_error *error)
{
    vista_task_runner given;
    if (runner)
        VISTA_TRY(vista_check_sized(runner, "vista_task_runner", error));
    vista_read_sized(&given, sizeof given, runner);
    if (runner && (!given.run || !given.threads))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a task runner needs `run` and `threads`");
    if (drawing->tasks.close)
        drawing->tasks.close(drawing->tasks.user);
    drawing->tasks = given;
    return VISTA_OK;
}

vista_status vista_drawing_set_occluders(vista_drawing *drawing, const vista_allocator *allocator,
                                         const double *corners, size_t count, vista_error *error)
{
    if (count > VISTA_MAX_OCCLUDERS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d occluders", VISTA_MAX_OCCLUDERS);
    for (size_t i = 0; i < 4 * count; i++)
        if (!corners || !vista_is_point(corners + 3 * i))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "occluder %zu has a corner that is not finite", i / 4);
    if (!VISTA_RESERVE(allocator, drawing->occluders, 4 * count))
        return VISTA_FAIL_MEMORY(error);
    drawing->occluders_revision++;
    for (drawing->occluders.count = 0; drawing->occluders.count < 4 * count; corners += 3)
        drawing->occluders.items[drawing->occluders.count++] = vista_vec3_load(corners);
    return VISTA_OK;
}
