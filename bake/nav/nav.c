/* The stage that bakes navigation. It reads the layers that have just been written, through the
 * code that generates tiles in a scene, so the two give the same floors. */
#include "bake/nav/nav.h"

#include "store/offline/nav_reader.h"

enum { MAX_REGIONS = 1 << 15 };

static vista_status read_written(void *from, const vista_blob_ref *ref, vista_bytes *blob,
                                 vista_error *error)
{
    vista_nav_builder *n = from;
    vista_monitor_enter(n->writing);
    const vista_status status = vista_writer_read(n->stage->writer, ref, blob, error);
    vista_monitor_leave(n->writing);
    return status;
}

vista_status vista_nav_make_islands(vista_nav_builder *n, unsigned worker, vista_nav_place tile,
                                    vista_nav_islands *islands, vista_error *error)
{
    *islands = (vista_nav_islands){0};
    if (tile.x < n->first.x || tile.x > n->last.x || tile.z < n->first.z || tile.z > n->last.z)
        return VISTA_OK;
    VISTA_TRY(vista_nav_reader_grid(&n->readers[worker], tile, &islands->grid, error));
    if (!(islands->of_floor = malloc((islands->grid.floor_count + 1) * sizeof(uint32_t))))
        return VISTA_FAIL_MEMORY(error);
    islands->count = vista_nav_grid_islands(&islands->grid, islands->of_floor);
    return VISTA_OK;
}

void vista_nav_islands_free(vista_nav_islands *islands)
{
    vista_nav_grid_free(NULL, &islands->grid);
    free(islands->of_floor);
}

static vista_status settle(vista_nav_builder *n, vista_error *error)
{
    const vista_nav_spec *given = &n->stage->description->nav;
    const vista_world_record *world = &vista_writer_manifest(n->stage->writer)->world;
    const vista_nav_options options = {
        sizeof options, given->radius,    given->height,    given->step,
        given->slope,   given->cell_size, given->sea_level, !isnan(given->sea_level)};
    if (!given->seeds.count)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "nav.seeds: needs at least one place");
    if (given->agents.count >= VISTA_NAV_MAX_AGENTS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "nav.agents: at most %d are allowed",
                          VISTA_NAV_MAX_AGENTS - 1);
    VISTA_TRY(vista_nav_settle(&options, world, &n->spec, error));
    if (!n->agent)
        return VISTA_OK;
    const vista_agent_spec *other = &given->agents.items[n->agent - 1];
    const vista_nav_options agent = {sizeof agent, other->radius, other->height, other->step,
                                     other->slope};
    const vista_nav_record first = n->spec;
    VISTA_TRY(vista_nav_resize(&first, &agent, world, &n->spec, error));
    return n->spec.cell == first.cell
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                            "a radius of %g needs a larger nav.cellSize", other->radius);
}

static vista_status place_seed(const vista_layout *layout, const vista_place_spec *seed,
                               vista_vec3 *position, vista_error *error)
{
    const int metres = !isnan(seed->x) + !isnan(seed->z);
    const int degrees = !isnan(seed->lon) + !isnan(seed->lat);
    vista_point at = metres ? (vista_point){seed->x, seed->z} : (vista_point){seed->lon, seed->lat};
    if (metres + degrees != 2 || metres == 1)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "needs x and z, or lon and lat");
    if (degrees) {
        vista_crs lonlat = vista_crs_lonlat();
        VISTA_TRY(vista_crs_join_site(&lonlat, &layout->site, error));
        if (!vista_crs_to_world(&lonlat, &layout->site, &at))
            return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "it is too far from the origin");
    }
    *position = (vista_vec3){at.x, seed->y, at.z};
    return VISTA_OK;
}

static vista_status place_seeds(vista_nav_builder *n, vista_error *error)
{
    VISTA_EACH (const vista_place_spec, given, n->stage->description->nav.seeds) {
        vista_nav_seed seed = {.island = VISTA_NONE};
        VISTA_TRY_IN(place_seed(n->stage->layout, given, &seed.at, error), error, "nav.seeds[%zu]",
                     n->seeds.count);
        if (!VISTA_PUSH(NULL, n->seeds, seed))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

/* fmin and fmax pass over what was not given. */
static vista_status choose_tiles(vista_nav_builder *n, vista_error *error)
{
    enum { SIDE = VISTA_NAV_REGION_SIDE };
    const vista_nav_spec *given = &n->stage->description->nav;
    const vista_world_record *world = &vista_writer_manifest(n->stage->writer)->world;
    n->first = vista_nav_tile_at(&n->spec, fmax(world->bounds.min[0], given->x[0]),
                                 fmax(world->bounds.min[2], given->z[0]));
    n->last = vista_nav_tile_at(&n->spec, fmin(world->bounds.max[0], given->x[1]),
                                fmin(world->bounds.max[2], given->z[1]));
    if (!world->tile_count || n->first.x > n->last.x || n->first.z > n->last.z)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "nav: there is nothing to walk on");
    n->first_region = (vista_nav_place){vista_nav_divide_down(n->first.x, SIDE),
                                        vista_nav_divide_down(n->first.z, SIDE)};
    n->region_span =
        (vista_nav_place){vista_nav_divide_down(n->last.x, SIDE) - n->first_region.x + 1,
                          vista_nav_divide_down(n->last.z, SIDE) - n->first_region.z + 1};
    if ((double)n->region_span.x * n->region_span.z > MAX_REGIONS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "nav: it would have %.3g tiles, and the limit is %d; raise \"cellSize\", "
                          "or crop it with \"x\" and \"z\"",
                          (double)n->region_span.x * n->region_span.z * VISTA_NAV_REGION_TILES,
                          MAX_REGIONS * VISTA_NAV_REGION_TILES);
    return VISTA_OK;
}

static vista_manifest manifest_so_far(const vista_manifest_draft *draft)
{
    return (vista_manifest){&draft->world,
                            draft->strings.items,
                            draft->layers.items,
                            draft->models.items,
                            draft->materials.items,
                            .layer_count = (uint32_t)draft->layers.count,
                            .model_count = (uint32_t)draft->models.count,
                            .material_count = (uint32_t)draft->materials.count,
                            .set_count = (uint32_t)draft->sets.count,
                            .raster_count = (uint32_t)draft->rasters.count,
                            .version = VISTA_FORMAT_VERSION,
                            .colliders = draft->colliders.items};
}

static uint64_t recipe_of(const vista_nav_builder *n, const vista_manifest *m)
{
    uint64_t hash = vista_hash_bytes(vista_code_hash(), &n->spec, sizeof n->spec);
    hash = vista_hash_mix(vista_hash_mix(hash, vista_nav_key(n->first)), vista_nav_key(n->last));
    VISTA_EACH (const vista_nav_seed, seed, n->seeds)
        hash = vista_hash_bytes(hash, &seed->at, sizeof seed->at);
    for (const vista_layer_record *layer = m->layers; layer < m->layers + m->layer_count; layer++)
        if (vista_role_is_drawn(layer->role))
            hash = vista_hash_mix(vista_hash_mix(hash, layer->roots.hash),
                                  vista_hash_string(m->strings + layer->name));
    for (uint32_t i = 0; i < m->model_count; i++)
        hash = vista_hash_bytes(hash, &m->colliders[i], sizeof m->colliders[i]);
    for (uint32_t i = 0; i < m->material_count; i++)
        hash = vista_hash_mix(hash, m->materials[i].double_sided);
    return hash;
}

static vista_status check(vista_nav_builder *n, vista_error *error)
{
    VISTA_TRY(settle(n, error));
    return place_seeds(n, error);
}

static vista_status bake(vista_nav_builder *n, vista_error *error)
{
    const char *layer = vista_nav_layer_name(n->agent);
    VISTA_TRY(check(n, error));
    VISTA_TRY(choose_tiles(n, error));
    const vista_manifest manifest = manifest_so_far(vista_writer_manifest(n->stage->writer));
    const uint64_t recipe = recipe_of(n, &manifest);
    const unsigned threads = vista_jobs_threads(n->stage->options->threads);
    if (!(n->writing = vista_monitor_create(NULL)) ||
        !(n->readers = calloc(threads, sizeof *n->readers)))
        return VISTA_FAIL_MEMORY(error);
    while (n->reader_count < threads)
        n->readers[n->reader_count++] = (vista_nav_reader){manifest, read_written, n, n->spec};
    bool copied;
    VISTA_TRY(vista_writer_note_recipe(n->stage->writer, layer, recipe, error));
    VISTA_TRY(vista_nav_copy_old(n, recipe, &copied, error));
    if (!copied) {
        VISTA_TRY(vista_nav_flood(n, error));
        VISTA_TRY(vista_nav_write(n, error));
    }
    return vista_writer_add_layer(n->stage->writer, layer, VISTA_ROLE_DATA, 0, &n->tree, error);
}

static void free_builder(vista_nav_builder *n)
{
    for (size_t i = 0; n->outlines && i < vista_nav_region_count(n) * VISTA_NAV_REGION_TILES; i++) {
        free(n->outlines[i].island_sizes);
        vista_nav_graph_free(NULL, &n->outlines[i].graph);
    }
    for (unsigned i = 0; i < n->reader_count; i++)
        vista_nav_reader_close(&n->readers[i]);
    if (n->writing)
        vista_monitor_destroy(n->writing);
    free(n->readers);
    free(n->outlines);
    free(n->is_reached);
    VISTA_FREE_ARRAY(NULL, n->seeds);
    vista_tree_free(&n->tree);
}

static vista_status for_each_agent(const vista_stage *stage,
                                   vista_status (*work)(vista_nav_builder *, vista_error *),
                                   vista_error *error)
{
    const vista_nav_spec *nav = &stage->description->nav;
    vista_status status = VISTA_OK;
    for (uint32_t i = 0; nav->seeds.items && i <= nav->agents.count && status == VISTA_OK; i++) {
        vista_nav_builder n = {stage, i};
        status = work(&n, error);
        if (status != VISTA_OK && i)
            vista_error_prefix(error, "nav.agents[%u]", (unsigned)i - 1);
        free_builder(&n);
    }
    return vista_blame_description(stage->reporter, status, error);
}

vista_status vista_check_nav(const vista_stage *stage, vista_error *error)
{
    return for_each_agent(stage, check, error);
}

vista_status vista_bake_nav(const vista_stage *stage, vista_error *error)
{
    return for_each_agent(stage, bake, error);
}
