#include "src/nav/job.h"

#include "src/base/arena.h"

/* Each block starts with one of these. Its pointers mean nothing until it is laid out again. */
typedef struct result {
    vista_status status;
    vista_nav_grid grid;
    vista_nav_graph graph;
} result;

static void carve_grid(vista_arena *arena, vista_nav_grid *grid)
{
    VISTA_CARVE(arena, grid->starts, grid->width ? vista_nav_cell_count(grid) + 1 : 0);
    VISTA_CARVE(arena, grid->floors, grid->floor_count);
    VISTA_CARVE(arena, grid->materials, grid->has_materials ? grid->floor_count : 0);
}

static size_t lay_out_order(void *block, vista_nav_order *order)
{
    vista_arena arena = {block, vista_align(sizeof *order)};
    VISTA_CARVE(&arena, order->survey.bodies.items, order->survey.bodies.count);
    VISTA_CARVE(&arena, order->survey.triangles.items, order->survey.triangles.count);
    VISTA_CARVE(&arena, order->survey.grounds.items, order->survey.grounds.count);
    VISTA_CARVE(&arena, order->survey.strokes.items, order->survey.strokes.count);
    VISTA_CARVE(&arena, order->prices.by_material, order->prices.count);
    VISTA_CARVE(&arena, order->blocks, order->block_count);
    carve_grid(&arena, &order->grid);
    return arena.used;
}

static size_t lay_out_result(void *block, result *r)
{
    vista_arena arena = {block, vista_align(sizeof *r)};
    carve_grid(&arena, &r->grid);
    VISTA_CARVE(&arena, r->graph.portals, r->graph.count);
    VISTA_CARVE(&arena, r->graph.costs, (size_t)r->graph.count * r->graph.count);
    return arena.used;
}

static void copy_items(const void *to, const void *from, size_t count, size_t item_size)
{
    if (count)
        memcpy((void *)to, from, count * item_size);
}
#define COPY(to, from, field, count)                                                               \
    copy_items((to)->field, (from)->field, count, sizeof *(to)->field)

static void copy_grid(const vista_nav_grid *to, const vista_nav_grid *from)
{
    COPY(to, from, starts, from->width ? vista_nav_cell_count(from) + 1 : 0);
    COPY(to, from, floors, from->floor_count);
    COPY(to, from, materials, from->has_materials ? from->floor_count : 0);
}

vista_nav_work *vista_nav_work_create(const vista_allocator *allocator,
                                      const vista_nav_order *order)
{
    vista_nav_order copy = *order;
    const size_t size = lay_out_order(NULL, &copy);
    vista_nav_work *work = vista_allocate(allocator, vista_align(sizeof *work) + size);
    if (!work)
        return NULL;
    *work = (vista_nav_work){.allocator = allocator,
                             .order = (char *)work + vista_align(sizeof *work),
                             .order_size = size};
    lay_out_order(work->order, &copy);
    *(vista_nav_order *)work->order = copy;
    COPY(&copy, order, survey.bodies.items, order->survey.bodies.count);
    COPY(&copy, order, survey.triangles.items, order->survey.triangles.count);
    COPY(&copy, order, survey.grounds.items, order->survey.grounds.count);
    COPY(&copy, order, survey.strokes.items, order->survey.strokes.count);
    COPY(&copy, order, prices.by_material, order->prices.count);
    COPY(&copy, order, blocks, order->block_count);
    copy_grid(&copy.grid, &order->grid);
    return work;
}

vista_nav_work *vista_nav_reading_create(const vista_allocator *allocator, vista_nav_edits *edits)
{
    vista_nav_work *work = vista_allocate(allocator, sizeof *work);
    if (work)
        *work = (vista_nav_work){.allocator = allocator, .edits = edits};
    return work;
}

void vista_nav_work_destroy(vista_nav_work *work)
{
    vista_nav_edits_destroy(work->allocator, work->edits);
    vista_release(work->allocator, work->result);
    vista_release(work->allocator, work);
}

static vista_status make_tile(const vista_allocator *allocator, const vista_nav_order *o,
                              result *made)
{
    const bool has_floors =
        o->grid.width ? vista_nav_grid_copy(allocator, &o->grid, &made->grid)
                      : vista_nav_voxelize(allocator, &o->spec, o->tile, &o->survey, &made->grid);
    made->grid.prices = o->prices;
    if (!has_floors ||
        !vista_nav_grid_block(allocator, &o->spec, &made->grid, o->blocks, o->block_count))
        return VISTA_ERROR_MEMORY;
    return vista_nav_make_graph(allocator, &o->spec, &made->grid, &made->graph, NULL);
}

static void fulfil(vista_nav_work *work)
{
    vista_nav_order order = *(const vista_nav_order *)work->order;
    result made = {0};
    lay_out_order(work->order, &order);
    made.status = make_tile(work->allocator, &order, &made);

    result copy = made.status == VISTA_OK ? made : (result){made.status};
    work->result_size = lay_out_result(NULL, &copy);
    work->result = vista_allocate(work->allocator, work->result_size);
    if (work->result) {
        lay_out_result(work->result, &copy);
        *(result *)work->result = copy;
    }
    if (work->result && made.status == VISTA_OK) {
        copy_grid(&copy.grid, &made.grid);
        COPY(&copy, &made, graph.portals, made.graph.count);
        COPY(&copy, &made, graph.costs, (size_t)made.graph.count * made.graph.count);
    }
    vista_nav_grid_free(work->allocator, &made.grid);
    vista_nav_graph_free(work->allocator, &made.graph);
}

void vista_nav_job_run(vista_nav_job *job)
{
    vista_nav_work *work = (vista_nav_work *)job;
    if (work->edits)
        vista_nav_edits_read(work->allocator, work->edits);
    else
        fulfil(work);
}

vista_status vista_nav_work_result(const vista_nav_work *work, vista_nav_grid *grid,
                                   vista_nav_graph *graph)
{
    if (!work->result)
        return VISTA_ERROR_MEMORY;
    result made = *(const result *)work->result;
    lay_out_result(work->result, &made);
    *grid = made.grid;
    *graph = made.graph;
    return made.status;
}
