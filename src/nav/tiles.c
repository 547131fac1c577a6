#include "src/nav/tiles.h"

enum { READS_PER_UPDATE = 64, DEFAULT_MAX_JOBS = 8 };
enum { READS_PER_CHECK = 4 }; /* what it costs to look through a tile for hidden things */

static const vista_allocator *allocator_of(const vista_nav_tiles *t)
{
    return &t->scene->allocator;
}

/* ---- Keeping -------------------------------------------------------------------------------- */

static vista_nav_tile *find(const vista_nav_tiles *t, const vista_nav_map *map,
                            vista_nav_place place)
{
    const uint32_t at = vista_index_find(&map->tiles, vista_nav_key(place));
    return at == VISTA_NONE ? NULL : t->list.items[at];
}

static void put_at(vista_nav_tiles *t, vista_nav_tile *tile, size_t at)
{
    t->list.items[at] = tile;
    vista_index_put(allocator_of(t), &tile->map->tiles, vista_nav_key(tile->place), (uint32_t)at);
}

/* NULL when memory runs out. */
static vista_nav_tile *find_or_add(vista_nav_tiles *t, vista_nav_map *map, vista_nav_place place)
{
    vista_nav_tile *tile = find(t, map, place);
    if (tile || !VISTA_RESERVE(allocator_of(t), t->list, t->list.count + 1) ||
        !vista_index_reserve(allocator_of(t), &map->tiles, map->tiles.count + 2) ||
        !(tile = vista_allocate_zeroed(allocator_of(t), 1, sizeof *tile)))
        return tile;
    tile->map = map;
    tile->place = place;
    put_at(t, tile, t->list.count++);
    t->bytes += sizeof *tile;
    return tile;
}

static void drop_part(vista_nav_tiles *t, vista_nav_tile *tile, vista_nav_part part)
{
    if (part == VISTA_NAV_CELLS) {
        t->bytes -= vista_nav_grid_bytes(&tile->grid);
        vista_nav_grid_free(allocator_of(t), &tile->grid);
    } else {
        t->bytes -= vista_nav_graph_bytes(&tile->graph);
        vista_nav_graph_free(allocator_of(t), &tile->graph);
    }
    tile->has[part] = false;
}

static void drop_edits(vista_nav_tiles *t, vista_nav_tile *tile)
{
    vista_nav_edits_destroy(allocator_of(t), tile->edits);
    tile->edits = NULL;
}

static void drop(vista_nav_tiles *t, vista_nav_tile *tile)
{
    const uint32_t at = vista_index_find(&tile->map->tiles, vista_nav_key(tile->place));
    put_at(t, t->list.items[--t->list.count], at);
    vista_index_remove(&tile->map->tiles, vista_nav_key(tile->place));
    drop_part(t, tile, VISTA_NAV_CELLS);
    drop_part(t, tile, VISTA_NAV_GRAPH);
    drop_edits(t, tile);
    if (tile->work)
        tile->work->tile = NULL;
    t->bytes -= sizeof *tile + tile->id_count * sizeof *tile->ids;
    vista_release(allocator_of(t), tile->ids);
    vista_release(allocator_of(t), tile);
}

/* Those of the latest survey. If memory runs out it does without. */
static void keep_ids(vista_nav_tiles *t, vista_nav_tile *tile)
{
    const vista_keys *ids = &t->surveyor.ids;
    const size_t size = ids->count * sizeof *ids->items;
    if (tile->knows_ids || (size && !(tile->ids = vista_allocate(allocator_of(t), size))))
        return;
    if (size)
        memcpy(tile->ids, ids->items, size);
    tile->knows_ids = true;
    tile->id_count = ids->count;
    t->bytes += size;
}

/* Copies those of the two that are not NULL. */
static bool keep(vista_nav_tiles *t, vista_nav_tile *tile, const vista_nav_grid *grid,
                 const vista_nav_graph *graph)
{
    if (grid && !tile->has[VISTA_NAV_CELLS]) {
        tile->has[VISTA_NAV_CELLS] = vista_nav_grid_copy(allocator_of(t), grid, &tile->grid);
        tile->grid.prices = tile->map->prices;
        t->bytes += vista_nav_grid_bytes(&tile->grid);
    }
    if (graph && !tile->has[VISTA_NAV_GRAPH]) {
        tile->has[VISTA_NAV_GRAPH] = vista_nav_graph_copy(allocator_of(t), graph, &tile->graph);
        t->bytes += vista_nav_graph_bytes(&tile->graph);
    }
    return (!grid || tile->has[VISTA_NAV_CELLS]) && (!graph || tile->has[VISTA_NAV_GRAPH]);
}

static bool may_be_meshed_anew(const vista_nav_tiles *t, const vista_nav_tile *tile,
                               const vista_box *box)
{
    const vista_area area = vista_area_of(box);
    return tile->stroke_count && tile->stroke_count != vista_nav_stroke_count(t->scene) &&
           vista_areas_meet(&tile->strokes_area, &area);
}

bool vista_nav_change_reaches(const vista_nav_tiles *t, const vista_nav_map *map,
                              vista_nav_place place, const vista_change *change)
{
    const vista_nav_tile *tile = find(t, map, place);
    if (change->box) {
        const vista_box around = vista_nav_surroundings(&map->spec, place);
        return vista_nav_boxes_meet(&around, change->box) ||
               (tile && may_be_meshed_anew(t, tile, change->box));
    }
    if (!change->ids || !tile || !tile->knows_ids)
        return true;
    for (size_t i = 0; i < change->id_count; i++)
        for (size_t own = 0; own < tile->id_count; own++)
            if (tile->ids[own] == change->ids[i])
                return true;
    return false;
}

void vista_nav_tiles_forget(vista_nav_tiles *t, const vista_change *change)
{
    for (size_t at = t->list.count; at-- > 0;)
        if (vista_nav_change_reaches(t, t->list.items[at]->map, t->list.items[at]->place, change))
            drop(t, t->list.items[at]);
    if (change->box || change->ids)
        return;
    for (uint32_t i = 0; i < t->map_count; i++)
        t->maps[i]->is_settled = false;
    vista_nav_surveyor_free(allocator_of(t), &t->surveyor);
}

static uint32_t age_of(const vista_nav_tiles *t, const vista_nav_tile *tile)
{
    return VISTA_MIN(t->round - tile->used_at[VISTA_NAV_CELLS],
                     t->round - tile->used_at[VISTA_NAV_GRAPH]);
}

/* Cells go before graphs, which are small and which long routes need many of. */
void vista_nav_tiles_end(vista_nav_tiles *t)
{
    const uint64_t target = t->options.max_bytes - t->options.max_bytes / 8;
    if (t->bytes <= t->options.max_bytes ||
        !VISTA_RESERVE(allocator_of(t), t->ages, t->list.count) ||
        !VISTA_RESERVE(allocator_of(t), t->oldest, t->list.count))
        return;
    for (size_t at = 0; at < t->list.count; at++)
        t->ages.items[at] = (uint64_t)~age_of(t, t->list.items[at]) << 32 | at;
    vista_sort(t->ages.items, t->list.count);
    for (t->oldest.count = 0; t->oldest.count < t->list.count; t->oldest.count++)
        t->oldest.items[t->oldest.count] = t->list.items[(uint32_t)t->ages.items[t->oldest.count]];
    VISTA_EACH (vista_nav_tile *, tile, t->oldest)
        if (t->bytes > target && (*tile)->used_at[VISTA_NAV_CELLS] != t->round)
            drop_part(t, *tile, VISTA_NAV_CELLS);
    VISTA_EACH (vista_nav_tile *, tile, t->oldest)
        if (t->bytes > target && age_of(t, *tile) > 0 && !(*tile)->work)
            drop(t, *tile);
}

/* ---- Maps ----------------------------------------------------------------------------------- */

/* Makes room by dropping the oldest map that no request uses. */
static bool drop_idle_map(vista_nav_tiles *t)
{
    uint32_t idle = 1;
    while (idle < t->map_count && t->maps[idle]->users)
        idle++;
    if (idle == t->map_count)
        return false;
    for (size_t at = t->list.count; at-- > 0;)
        if (t->list.items[at]->map == t->maps[idle])
            drop(t, t->list.items[at]);
    vista_nav_map_destroy(allocator_of(t), t->maps[idle]);
    for (t->map_count--; idle < t->map_count; idle++)
        t->maps[idle] = t->maps[idle + 1];
    return true;
}

vista_status vista_nav_use_map(vista_nav_tiles *t, const vista_nav_kind *kind, vista_nav_map **map,
                               vista_error *error)
{
    uint32_t at = 0;
    while (at < t->map_count && !vista_nav_map_is_of(t->maps[at], kind))
        at++;
    if (at == t->map_count) {
        if (at == VISTA_COUNT_OF(t->maps) && !drop_idle_map(t))
            return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                              "routes of more than %d kinds, by size and costs, would be waiting",
                              VISTA_MAX_ROUTE_KINDS);
        if (!(t->maps[at = t->map_count] = vista_nav_map_create(t->scene, kind)))
            return VISTA_FAIL_MEMORY(error);
        t->map_count++;
    }
    *map = t->maps[at];
    (*map)->users++;
    return VISTA_OK;
}

vista_status vista_nav_need_map(vista_nav_tiles *t, vista_nav_map *map, vista_error *error)
{
    vista_nav_map *own = t->maps[0];
    if (map->is_settled)
        return VISTA_OK;
    if (map != own)
        VISTA_TRY(vista_nav_need_map(t, own, error));
    const vista_status status = map == own
                                    ? vista_nav_map_settle_own(t->scene, &t->options, own, error)
                                    : vista_nav_map_settle(t->scene, own, map, error);
    map->is_settled = status == VISTA_OK;
    if (status == VISTA_NAV_LATER)
        t->needed_pins = t->scene->pins.refs.count;
    return status;
}

/* ---- Making --------------------------------------------------------------------------------- */

static void take_back(vista_nav_tiles *t, vista_nav_work *work)
{
    vista_nav_tile *tile = work->tile;
    if (tile && work->edits) {
        tile->work = NULL;
        tile->edits = work->edits;
        work->edits = NULL;
    } else if (tile) {
        vista_nav_grid grid;
        vista_nav_graph graph;
        tile->work = NULL;
        tile->failure = vista_nav_work_result(work, &grid, &graph);
        if (tile->failure == VISTA_OK && !keep(t, tile, &grid, &graph))
            tile->failure = VISTA_ERROR_MEMORY;
        t->made_count++;
    }
    vista_nav_work_destroy(work);
}

void vista_nav_tiles_begin(vista_nav_tiles *t)
{
    t->round++;
    for (vista_nav_job *job; t->works.count && (job = t->worker.poll(t->worker.user));) {
        VISTA_EACH (vista_nav_work *, each, t->works)
            if (&(*each)->job == job)
                *each = t->works.items[--t->works.count];
        take_back(t, (vista_nav_work *)job);
    }
    t->orders_left = t->worker.start ? t->worker.max_jobs - (uint32_t)t->works.count : 1;
    t->reads_left = READS_PER_UPDATE;
}

void vista_nav_tiles_set_worker(vista_nav_tiles *t, const vista_nav_worker *worker)
{
    if (t->worker.close)
        t->worker.close(t->worker.user);
    while (t->works.count)
        vista_nav_work_destroy(t->works.items[--t->works.count]);
    VISTA_EACH (vista_nav_tile *, tile, t->list)
        (*tile)->work = NULL;
    vista_read_sized(&t->worker, sizeof t->worker, worker);
    if (worker && !t->worker.max_jobs)
        t->worker.max_jobs = DEFAULT_MAX_JOBS;
    t->orders_left = 0;
}

/* With no worker, it is done when this returns. */
static void start_work(vista_nav_tiles *t, vista_nav_tile *tile, vista_nav_work *work)
{
    tile->work = work;
    work->tile = tile;
    t->orders_left--;
    if (t->worker.start) {
        t->works.items[t->works.count++] = work;
        t->worker.start(t->worker.user, &work->job);
    } else {
        vista_nav_job_run(&work->job);
        take_back(t, work);
    }
}

static bool has_room_for_work(vista_nav_tiles *t)
{
    return VISTA_RESERVE(allocator_of(t), t->works, t->works.count + 1);
}

static vista_status place_order(vista_nav_tiles *t, vista_nav_tile *tile, vista_nav_order *order,
                                vista_error *error)
{
    order->blocks = t->boxes.items;
    order->block_count = t->boxes.count;
    order->prices = tile->map->prices;
    vista_nav_work *work =
        has_room_for_work(t) ? vista_nav_work_create(allocator_of(t), order) : NULL;
    if (!work)
        return VISTA_FAIL_MEMORY(error);
    start_work(t, tile, work);
    return VISTA_OK;
}

/* Has the worker read the tile's edits, if it has a place free. */
static vista_status order_edits(vista_nav_tiles *t, vista_nav_tile *tile, vista_error *error)
{
    vista_nav_work *work = t->orders_left && has_room_for_work(t)
                               ? vista_nav_reading_create(allocator_of(t), tile->edits)
                               : NULL;
    if (!work) {
        drop_edits(t, tile);
        return t->orders_left ? VISTA_FAIL_MEMORY(error) : VISTA_NAV_LATER;
    }
    tile->edits = NULL;
    start_work(t, tile, work);
    return VISTA_NAV_LATER;
}

/* After this the tile has its edits, if there are any. */
static vista_status need_edits(vista_nav_tiles *t, vista_nav_tile *tile, vista_error *error)
{
    const vista_box around = vista_nav_surroundings(&tile->map->spec, tile->place);
    if (!tile->edits)
        VISTA_TRY(vista_nav_edits_list(t->scene, &around, &tile->edits, error));
    vista_nav_edits *edits = tile->edits;
    if (!edits)
        return VISTA_OK;
    if (!edits->is_read) {
        tile->strokes_area = edits->strokes.filter.area;
        tile->stroke_count = vista_nav_stroke_count(t->scene);
        if (vista_nav_edits_need_save(edits))
            return order_edits(t, tile, error);
        vista_nav_edits_read(allocator_of(t), edits);
    }
    const vista_status status = edits->status;
    if (status != VISTA_OK) {
        vista_error_write(error, status, "%s", edits->error.message);
        drop_edits(t, tile);
    }
    return status;
}

/* The latest survey or check was the tile's, and it needs its edits no more. */
static void finish_with_edits(vista_nav_tiles *t, vista_nav_tile *tile)
{
    if (!t->surveyor.survey.strokes.count)
        tile->stroke_count = 0;
    t->surveyor.survey.strokes = (vista_edit_list){0};
    drop_edits(t, tile);
}

static vista_nav_address address_of(const vista_nav_world *own, const vista_nav_tile *tile)
{
    return (vista_nav_address){own, tile->map->layer, &tile->map->spec, tile->place};
}

static vista_status read_grid(vista_nav_tiles *t, const vista_nav_tile *tile, vista_nav_grid *grid,
                              vista_error *error)
{
    const vista_nav_world own = vista_nav_world_at(t->scene, 0);
    VISTA_TRY(vista_nav_read_grid(address_of(&own, tile), grid, error));
    grid->has_materials &= tile->map->prices.count > 0;
    return VISTA_OK;
}

static vista_status survey(vista_nav_tiles *t, vista_nav_tile *tile, vista_error *error)
{
    vista_nav_world worlds[VISTA_MAX_MOUNTS];
    VISTA_TRY(need_edits(t, tile, error));
    vista_nav_scenery scenery = vista_nav_scenery_of(t->scene, tile->edits, worlds);
    scenery.notes_materials = tile->map->prices.count > 0;
    VISTA_TRY(vista_nav_take_survey(allocator_of(t), &scenery, &tile->map->spec, tile->place,
                                    &t->surveyor, error));
    keep_ids(t, tile);
    return VISTA_OK;
}

static vista_status make(vista_nav_tiles *t, vista_nav_tile *tile, vista_error *error)
{
    vista_nav_order order = {tile->map->spec, tile->place};
    if (tile->origin == VISTA_NAV_GENERATED) {
        VISTA_TRY(survey(t, tile, error));
        order.survey = t->surveyor.survey;
    } else {
        VISTA_TRY(read_grid(t, tile, &order.grid, error));
    }
    vista_status status = VISTA_OK;
    if (order.grid.floor_count || order.survey.bodies.count)
        status = place_order(t, tile, &order, error);
    else
        keep(t, tile, &(vista_nav_grid){0}, &(vista_nav_graph){0});
    if (tile->edits)
        finish_with_edits(t, tile);
    return status;
}

static vista_status read(vista_nav_tiles *t, vista_nav_tile *tile, vista_nav_part part,
                         vista_error *error)
{
    const vista_nav_world own = vista_nav_world_at(t->scene, 0);
    const bool wants_cells = part == VISTA_NAV_CELLS;
    vista_nav_grid grid;
    vista_nav_graph graph;
    VISTA_TRY(wants_cells ? read_grid(t, tile, &grid, error)
                          : vista_nav_read_graph(address_of(&own, tile), &graph, error));
    t->reads_left -= wants_cells;
    t->read_count += wants_cells;
    return keep(t, tile, wants_cells ? &grid : NULL, wants_cells ? NULL : &graph)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

/* Whether the scene differs there from what the layer was baked from. */
static vista_status check(vista_nav_tiles *t, vista_nav_tile *tile, bool *is_altered,
                          vista_error *error)
{
    vista_nav_world worlds[VISTA_MAX_MOUNTS];
    if (t->scene->edits.journal.serial && t->reads_left < READS_PER_CHECK)
        return VISTA_NAV_LATER;
    VISTA_TRY(need_edits(t, tile, error));
    const vista_nav_scenery scenery = vista_nav_scenery_of(t->scene, tile->edits, worlds);
    if (scenery.hides && t->reads_left < READS_PER_CHECK)
        return VISTA_NAV_LATER;
    VISTA_TRY(vista_nav_find_alterations(allocator_of(t), &scenery, &tile->map->spec, tile->place,
                                         &t->surveyor, error));
    *is_altered = t->surveyor.is_altered;
    if (scenery.hides || tile->edits)
        t->reads_left -= READS_PER_CHECK;
    if (scenery.hides)
        keep_ids(t, tile);
    if (tile->edits && !*is_altered)
        finish_with_edits(t, tile);
    return VISTA_OK;
}

static vista_status decide_origin(vista_nav_tiles *t, vista_nav_tile *tile, vista_error *error)
{
    const vista_nav_map *map = tile->map;
    const vista_nav_world own = vista_nav_world_at(t->scene, 0);
    bool has_layer = map->layer != NULL, is_altered = false;
    uint64_t uses = 0;
    if (has_layer && map->priced)
        VISTA_TRY(vista_nav_read_uses(address_of(&own, tile), &uses, &has_layer, error));
    if (has_layer && vista_nav_scene_is_altered(t->scene))
        VISTA_TRY(check(t, tile, &is_altered, error));
    tile->origin = !has_layer || is_altered ? VISTA_NAV_GENERATED
                   : uses & map->priced     ? VISTA_NAV_REPRICED
                                            : VISTA_NAV_BAKED;
    return VISTA_OK;
}

static bool list_blocks(vista_nav_tiles *t, const vista_nav_tile *tile)
{
    const vista_box around = vista_nav_surroundings(&tile->map->spec, tile->place);
    t->boxes.count = 0;
    VISTA_EACH (const vista_nav_barrier, barrier, t->barriers)
        if (barrier->generation & 1 && vista_nav_boxes_meet(&barrier->box, &around) &&
            !VISTA_PUSH(allocator_of(t), t->boxes, barrier->box))
            return false;
    return true;
}

/* It does nothing if the round has no more to spend on it. */
static vista_status try_to_get(vista_nav_tiles *t, vista_nav_tile *tile, vista_nav_part part,
                               uint32_t spared_orders, vista_error *error)
{
    if (!tile->origin)
        VISTA_TRY(decide_origin(t, tile, error));
    if (!list_blocks(t, tile))
        return VISTA_FAIL_MEMORY(error);
    if (tile->origin == VISTA_NAV_BAKED && !t->boxes.count)
        return t->reads_left ? read(t, tile, part, error) : VISTA_OK;
    return t->orders_left > spared_orders ? make(t, tile, error) : VISTA_OK;
}

/* The blobs stay pinned only while some of them are awaited. */
static vista_status get(vista_nav_tiles *t, vista_nav_tile *tile, vista_nav_part part,
                        uint32_t spared_orders, vista_error *error)
{
    if (tile->work || tile->failure || tile->tried_at[part] == t->round)
        return VISTA_NAV_LATER;
    const size_t pinned = t->scene->pins.refs.count;
    const vista_status status = try_to_get(t, tile, part, spared_orders, error);
    if (status == VISTA_NAV_LATER)
        tile->tried_at[part] = t->round;
    else
        t->scene->pins.refs.count = pinned;
    return status == VISTA_OK && !tile->has[part] ? VISTA_NAV_LATER : status;
}

static vista_status report_failure(vista_nav_tile *tile, vista_error *error)
{
    const vista_status status = tile->failure;
    tile->failure = VISTA_OK;
    return status == VISTA_ERROR_LIMIT
               ? VISTA_FAIL(error, status, "it has more than %d ways in", VISTA_NAV_MAX_PORTALS)
               : VISTA_FAIL_MEMORY(error);
}

vista_status vista_nav_need(vista_nav_tiles *t, vista_nav_map *map, vista_nav_place place,
                            vista_nav_part part, const vista_nav_tile **found, vista_error *error)
{
    vista_nav_tile *tile = find_or_add(t, map, place);
    if (!tile)
        return VISTA_FAIL_MEMORY(error);
    *found = tile;
    tile->used_at[part] = t->round;
    if (tile->has[part])
        return VISTA_OK;
    const vista_status status =
        tile->failure ? report_failure(tile, error) : get(t, tile, part, 0, error);
    if (status == VISTA_NAV_LATER && !t->needed_pins)
        t->needed_pins = t->scene->pins.refs.count;
    if (vista_nav_failed(status))
        vista_error_prefix(error, "nav tile %d/%d/%d", (int)map->spec.level, (int)place.x,
                           (int)place.z);
    return status;
}

void vista_nav_foresee(vista_nav_tiles *t, vista_nav_map *map, vista_nav_place place,
                       vista_nav_part part)
{
    vista_nav_tile *tile = find_or_add(t, map, place);
    if (!tile)
        return;
    tile->used_at[part] = t->round;
    /* Some of a worker's places are left for what other routes cannot go on without. */
    if (!tile->has[part])
        get(t, tile, part, t->worker.max_jobs / 4, NULL);
}

void vista_nav_tiles_free(vista_nav_tiles *t)
{
    const vista_allocator *allocator = allocator_of(t);
    vista_nav_tiles_set_worker(t, NULL);
    vista_nav_tiles_forget(t, &(vista_change){0});
    while (t->map_count)
        vista_nav_map_destroy(allocator, t->maps[--t->map_count]);
    VISTA_FREE_ARRAY(allocator, t->list);
    VISTA_FREE_ARRAY(allocator, t->barriers);
    VISTA_FREE_ARRAY(allocator, t->works);
    VISTA_FREE_ARRAY(allocator, t->boxes);
    VISTA_FREE_ARRAY(allocator, t->ages);
    VISTA_FREE_ARRAY(allocator, t->oldest);
}
