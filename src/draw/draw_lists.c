/* Building every view's draw list, as tasks. A view's tiles are cut into slices that gather on
 * their own and are joined in order, so the lists are the same for any number of threads. */
#include "src/base/tangent.h"
#include "src/draw/culler.h"
#include "src/instance/read_ahead.h"

/* How far below its lowest point the finest ground may be drawn, in metres. */
static const double SAG = 2;

typedef struct job {
    const vista_drawing *drawing;
    const vista_step *step;
    const vista_selection *selection;
    const vista_instances *instances;
    vista_view_pass *views[VISTA_MAX_VIEWS];
    uint32_t view_count, slices;
} job;

bool vista_view_takes_class(const vista_view_pass *view, const vista_class *cls)
{
    return !view->matches_tags ||
           vista_tags_admit(
               &view->camera->only, &view->camera->without,
               &(vista_tagged){cls->resolved.model.name, cls->resolved.category, cls->traits.tags});
}

bool vista_view_takes_layer(const vista_view_pass *view, const vista_layer *layer)
{
    return !view->matches_tags || vista_tags_admit(&view->camera->only, &view->camera->without,
                                                   &(vista_tagged){layer->name});
}

static bool takes_ground(const vista_step *step, const vista_view_pass *view)
{
    bool takes = false;
    for (uint32_t i = 0; i < step->worlds->shown->world.layer_count; i++)
        takes |= step->worlds->shown->layers[i].role == VISTA_ROLE_TERRAIN &&
                 vista_view_takes_layer(view, &step->worlds->shown->layers[i]);
    return takes;
}

static vista_culler culler_of(const job *j, const vista_view_pass *view, vista_gathering *out)
{
    const uint32_t viewer = view->camera->view.viewer;
    return (vista_culler){j->step,
                          view,
                          &j->step->cameras->viewers[viewer],
                          &j->selection->viewers[viewer],
                          j->instances,
                          j->drawing,
                          out};
}

static void set_stages(const vista_step *step, vista_view_pass *pass)
{
    const vista_globals *globals = vista_globals_of(step->lod);
    const vista_view *view = &pass->camera->view;
    const double pixels =
        view->viewport_height > 0 ? view->viewport_height : globals->viewport_height;
    const double share = globals->visibility.size != 0 ? view->min_pixels / pixels : 0;
    pass->smallest = share * view->ortho_height / 2;
    pass->smallest_per_metre =
        view->ortho_height > 0
            ? 0
            : share *
                  vista_half_fov_tangent(view->fov > 0 ? view->fov : vista_default_fov(step->lod));
    pass->matches_tags =
        globals->visibility.tags != 0 && (pass->camera->only.count || pass->camera->without.count);
    pass->planes = globals->visibility.frustum != 0 ? pass->camera->frustum
                                                    : (vista_frustum){pass->camera->frustum.eye};
}

static bool gets_clusters(const job *j, const vista_view_pass *pass)
{
    return vista_gets_clusters(j->step, (uint32_t)(pass - j->drawing->views));
}

static void prepare_view(void *context, uint32_t index)
{
    const job *j = context;
    const vista_step *step = j->step;
    vista_view_pass *pass = j->views[index];
    const vista_culler c = culler_of(j, pass, NULL);
    set_stages(step, pass);
    vista_lister_begin(&pass->lister, pass->camera->frustum.eye, step->cache->entries.count,
                       j->slices);
    pass->horizon.square = 0;
    if (vista_globals_of(step->lod)->visibility.occlusion == 0 || pass->camera->view.shadow ||
        pass->camera->view.ortho_height > 0)
        return;
    if (takes_ground(step, pass))
        pass->horizon = step->worlds->shown->grid->horizon(pass->camera->frustum.eye,
                                                           step->worlds->shown->world.lowest - SAG);
    if (gets_clusters(j, pass)) /* the tiles' meshes alone do not repay drawing occluders */
        return;
    if (!pass->occlusion &&
        (pass->occlusion = vista_allocate_zeroed(step->allocator, 1, sizeof *pass->occlusion)))
        pass->occlusion->kernels = step->kernels;
    if (pass->occlusion)
        VISTA_STAGE(step, "draw occluders", pass->occludes = vista_update_occlusion(&c, pass));
}

static void gather(const job *j, uint32_t index)
{
    vista_view_pass *pass = j->views[index / j->slices];
    const uint32_t slice = index % j->slices;
    const vista_culler c = culler_of(j, pass, &pass->lister.slices[slice]);
    const size_t visible_tiles = c.tiles->visible_tiles.count,
                 total = visible_tiles + j->instances->blocks.count;
    const bool meshes_only = gets_clusters(j, pass);
    for (size_t i = total * slice / j->slices; i < total * (slice + 1) / j->slices; i++) {
        if (i < visible_tiles) {
            if (meshes_only && c.tiles->visible_tiles.items[i].instance_memory)
                continue;
            vista_read_visible_ahead(c.tiles, i);
            vista_cull_tile(&c, &c.tiles->visible_tiles.items[i]);
        } else {
            vista_cull_block(&c, i - visible_tiles);
        }
    }
    if (VISTA_IS_FULL && slice + 1 == j->slices)
        vista_cull_cover(&c);
}

static void gather_slice(void *context, uint32_t index)
{
    const job *j = context;
    VISTA_STAGE(j->step, "gather", gather(j, index));
}

static void join_slices(void *context, uint32_t index)
{
    const job *j = context;
    vista_view_pass *pass = j->views[index];
    vista_lister_end(&pass->lister);
    VISTA_EACH (const vista_box, box, j->selection->viewers[pass->camera->view.viewer].coarse)
        if (!pass->lister.list.coarse)
            pass->lister.list.coarse = vista_frustum_touches(&pass->camera->frustum, box, NULL);
}

static void run_tasks(job *j, vista_task *task, uint32_t count)
{
    const vista_task_runner *runner = &j->drawing->tasks;
    if (VISTA_IS_FULL && runner->run && count > 1)
        runner->run(runner->user, task, j, count);
    else
        for (uint32_t i = 0; i < count; i++)
            task(j, i);
}

void vista_build_draw_lists(vista_drawing *drawing, vista_step *step,
                            const vista_selection *selection, const vista_instances *instances)
{
    /* More slices than threads, since much of a viewer's surroundings is behind it. */
    const uint32_t threads = VISTA_IS_FULL && drawing->tasks.run
                                 ? VISTA_MIN(drawing->tasks.threads, VISTA_MAX_SLICES)
                                 : 1;
    job j = {drawing, step, selection, instances,
             .slices = threads > 1 ? VISTA_MIN(4 * threads, VISTA_MAX_SLICES) : 1};
    for (int i = 0; i < VISTA_MAX_VIEWS; i++) {
        vista_view_pass *pass = &drawing->views[i];
        pass->occludes = false;
        if (step->cameras->viewers[pass->camera->view.viewer].views >> i & 1)
            j.views[j.view_count++] = pass;
        else
            vista_lister_skip(&pass->lister);
    }
    run_tasks(&j, prepare_view, j.view_count);
    for (uint32_t i = 0, taken = 0; i < j.view_count; i++) {
        const uint32_t viewer = 1U << j.views[i]->camera->view.viewer;
        j.views[i]->keeps_answers = j.views[i]->occludes && !(taken & viewer);
        taken |= j.views[i]->occludes ? viewer : 0;
    }
    run_tasks(&j, gather_slice, j.view_count * j.slices);
    run_tasks(&j, join_slices, j.view_count);
    for (uint32_t i = 0; i < j.view_count; i++)
        step->out_of_memory |= j.views[i]->lister.out_of_memory;
}
