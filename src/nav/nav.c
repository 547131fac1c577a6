/* Navigation's life in a scene, its update, and the host's blocks. */
#include "src/nav/nav.h"

enum { DEFAULT_STEPS = 8192, DEFAULT_MAX_TILES = 65536, DEFAULT_MAX_BYTES = 64 << 20 };
enum { MAX_RANGE_TILES = 8 };
enum { MAX_SOUGHT_IDS = 64 }; /* with more, it is quicker to make the tiles again */

vista_nav *vista_nav_of(const vista_scene *scene, vista_error *error)
{
    if (!scene->nav)
        vista_error_write(error, VISTA_ERROR_NOT_FOUND,
                          "the scene has no navigation: call vista_nav_start first");
    return (vista_nav *)scene->nav;
}

/* Ring by ring, so that the nearest are made first. */
static void foresee_around(vista_nav_tiles *tiles, vista_vec3 viewer)
{
    vista_nav_map *map = tiles->maps[0];
    const vista_nav_place own = vista_nav_tile_at(&map->spec, viewer.x, viewer.z);
    const double side = map->spec.cell * map->spec.cells, range = tiles->options.range;
    const int rings = (int)VISTA_MIN(ceil(range / side), MAX_RANGE_TILES);
    for (int ring = 0; ring <= rings; ring++) {
        for (int z = -ring; z <= ring; z++) {
            for (int x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring) {
                const vista_nav_place place = {own.x + x, own.z + z};
                const vista_box box = vista_nav_surroundings(&map->spec, place);
                if (vista_box_ground_distance(&box, viewer) <= range)
                    vista_nav_foresee(tiles, map, place, VISTA_NAV_CELLS);
            }
        }
    }
}

static void keep_ready(vista_nav_tiles *tiles)
{
    if (tiles->options.range == 0 || vista_nav_need_map(tiles, tiles->maps[0], NULL) != VISTA_OK)
        return;
    for (int i = 0; i < VISTA_MAX_VIEWS; i++)
        if (tiles->scene->cameras.viewers[i].views)
            foresee_around(tiles, tiles->scene->cameras.viewers[i].position);
}

static void take_in(vista_scene *scene, vista_change change)
{
    vista_nav *nav = vista_nav_of(scene, NULL);
    if (change.id_count > MAX_SOUGHT_IDS)
        change = (vista_change){0};
    for (uint32_t i = 0; i < nav->trip_count; i++) {
        vista_trip *trip = nav->order[i];
        /* One that is being delivered has no id, and its points must last. */
        if (trip->id.generation && vista_trip_has_touched(trip, &change))
            vista_trip_begin(trip);
    }
    vista_nav_tiles_forget(&nav->tiles, &change);
}

/* The scene gives the box of an edit by its model's sphere, or by the ground that it moves. */
static void take_in_from_scene(vista_scene *scene, vista_change change)
{
    vista_box grown;
    if (change.box) {
        grown = vista_box_grown(*change.box, VISTA_NAV_EDIT_MARGIN);
        change.box = &grown;
    }
    take_in(scene, change);
}

static void update(vista_scene *scene)
{
    vista_nav *nav = vista_nav_of(scene, NULL);
    if (scene->frame.world_changed)
        take_in(scene, (vista_change){0});
    scene->pins.refs.count = 0;
    vista_nav_tiles_begin(&nav->tiles);
    vista_nav_serve_routes(nav);
    keep_ready(&nav->tiles);
    vista_nav_tiles_end(&nav->tiles);
    vista_pins_record(&scene->pins, scene->lod.recorder);
}

static vista_status settle_options(const vista_scene *scene, vista_nav_options *options,
                                   vista_error *error)
{
    VISTA_TRY(vista_nav_settle(options, scene->worlds.shown->mounts[0]->manifest.world,
                               &(vista_nav_record){0}, error));
    if (!(options->range >= 0 && vista_is_length(options->range)))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "nav: the range must be finite and not negative");
    if (options->steps_per_update && options->steps_per_update < VISTA_MIN_NAV_STEPS)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "nav: an update needs at least %d steps, not %u", VISTA_MIN_NAV_STEPS,
                          (unsigned)options->steps_per_update);
    if (!options->steps_per_update)
        options->steps_per_update = DEFAULT_STEPS;
    if (!options->max_tiles)
        options->max_tiles = DEFAULT_MAX_TILES;
    if (!options->max_bytes)
        options->max_bytes = DEFAULT_MAX_BYTES;
    return VISTA_OK;
}

vista_status vista_nav_start(vista_scene *scene, const vista_nav_options *options,
                             vista_error *error)
{
    vista_nav_options given;
    if (options)
        VISTA_TRY(vista_check_sized(options, "vista_nav_options", error));
    vista_read_sized(&given, sizeof given, options);
    if (scene->nav)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "the scene has navigation already");
    if (!scene->worlds.shown)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the scene has no world to navigate");
    VISTA_TRY(settle_options(scene, &given, error));
    vista_nav *nav = vista_allocate_zeroed(&scene->allocator, 1, sizeof *nav);
    if (!nav)
        return VISTA_FAIL_MEMORY(error);
    nav->module = (vista_module){update, vista_nav_stop, take_in_from_scene};
    nav->tiles = (vista_nav_tiles){scene, given};
    if (vista_nav_use_map(&nav->tiles, &(vista_nav_kind){0}, &(vista_nav_map *){NULL}, error)) {
        vista_release(&scene->allocator, nav);
        return VISTA_ERROR_MEMORY;
    }
    nav->first_free = VISTA_NONE;
    for (int i = 0; i < VISTA_MAX_TRIPS; i++) {
        nav->trips[i].tiles = &nav->tiles;
        nav->order[i] = &nav->trips[i];
    }
    scene->nav = &nav->module;
    return VISTA_OK;
}

void vista_nav_stop(vista_scene *scene)
{
    vista_nav *nav = vista_nav_of(scene, NULL);
    if (!nav)
        return;
    for (int i = 0; i < VISTA_MAX_TRIPS; i++)
        vista_trip_free(&nav->trips[i]);
    vista_nav_tiles_free(&nav->tiles);
    VISTA_FREE_ARRAY(&scene->allocator, nav->requests);
    VISTA_FREE_ARRAY(&scene->allocator, nav->queue);
    vista_release(&scene->allocator, nav);
    scene->nav = NULL;
    scene->pins.refs.count = 0;
    vista_pins_record(&scene->pins, scene->lod.recorder);
}

vista_status vista_nav_set_worker(vista_scene *scene, const vista_nav_worker *worker,
                                  vista_error *error)
{
    vista_nav *nav = vista_nav_of(scene, error);
    vista_nav_worker given;
    if (!nav)
        return VISTA_ERROR_NOT_FOUND;
    if (worker)
        VISTA_TRY(vista_check_sized(worker, "vista_nav_worker", error));
    vista_read_sized(&given, sizeof given, worker);
    if (worker && (!given.start || !given.poll))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a nav worker needs `start` and `poll`");
    vista_nav_tiles_set_worker(&nav->tiles, worker);
    return VISTA_OK;
}

void vista_nav_wait(vista_scene *scene)
{
    const vista_nav *nav = vista_nav_of(scene, NULL);
    vista_scene_wait(scene);
    if (nav && nav->tiles.works.count && nav->tiles.worker.wait)
        nav->tiles.worker.wait(nav->tiles.worker.user);
}

static bool is_box(const vista_box *box)
{
    return box && vista_is_point(box->min) && vista_is_point(box->max) &&
           box->min[0] <= box->max[0] && box->min[1] <= box->max[1] && box->min[2] <= box->max[2];
}

vista_status vista_nav_block_box(vista_scene *scene, const vista_box *box, vista_nav_block *block,
                                 vista_error *error)
{
    vista_nav *nav = vista_nav_of(scene, error);
    if (!nav)
        return VISTA_ERROR_NOT_FOUND;
    if (!is_box(box))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "a block's box must be finite, and its min not above its max");
    uint32_t slot = 0;
    while (slot < nav->tiles.barriers.count && nav->tiles.barriers.items[slot].generation & 1)
        slot++;
    if (slot >= VISTA_MAX_NAV_BLOCKS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d blocks", VISTA_MAX_NAV_BLOCKS);
    if (slot == nav->tiles.barriers.count &&
        !VISTA_PUSH(&scene->allocator, nav->tiles.barriers, (vista_nav_barrier){0}))
        return VISTA_FAIL_MEMORY(error);
    vista_nav_barrier *barrier = &nav->tiles.barriers.items[slot];
    *barrier = (vista_nav_barrier){*box, barrier->generation + 1};
    take_in(scene, (vista_change){box});
    if (block)
        *block = (vista_nav_block){slot, barrier->generation};
    return VISTA_OK;
}

vista_status vista_nav_unblock(vista_scene *scene, vista_nav_block block, vista_error *error)
{
    vista_nav *nav = vista_nav_of(scene, error);
    if (!nav)
        return VISTA_ERROR_NOT_FOUND;
    vista_nav_barrier *barrier =
        block.slot < nav->tiles.barriers.count ? &nav->tiles.barriers.items[block.slot] : NULL;
    if (!barrier || barrier->generation != block.generation || !(block.generation & 1))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                          "no such block: id %u:%u is stale or was never given",
                          (unsigned)block.slot, (unsigned)block.generation);
    barrier->generation++;
    take_in(scene, (vista_change){&barrier->box});
    return VISTA_OK;
}

void vista_nav_read_stats(const vista_scene *scene, vista_nav_stats *stats)
{
    const vista_nav *nav = vista_nav_of(scene, NULL);
    vista_nav_stats own = VISTA_NAV_STATS_INIT;
    if (nav) {
        const vista_nav_tiles *t = &nav->tiles;
        const vista_nav_map *map = t->maps[0];
        const double cell = map->is_settled ? map->spec.cell : 0;
        own = (vista_nav_stats){sizeof own,
                                nav->live_count,
                                nav->steps,
                                (uint32_t)t->works.count,
                                t->bytes,
                                t->read_count,
                                t->made_count,
                                cell,
                                cell * map->spec.cells,
                                map->layer != NULL};
    }
    vista_write_stats(stats, &own, sizeof own,
                      offsetof(vista_nav_stats, is_baked) + sizeof own.is_baked);
}
