/* The flood fill: within each tile from floor to floor, and then from island to island. */
#include "bake/nav/nav.h"

#include "src/nav/grid/sets.h"

static const double SEED_REACH = 2; /* metres, or cells if those are larger */

static void find_seed(const vista_nav_record *spec, const vista_nav_islands *islands,
                      vista_nav_seed *seed)
{
    double best = INFINITY;
    for (vista_nav_walk at = {0}; vista_nav_next(&islands->grid, &at);) {
        const double misfit =
            vista_nav_misfit(spec, seed->at, at.spot, SEED_REACH * VISTA_MAX(spec->cell, 1));
        if (misfit < best && vista_nav_owns(&islands->grid, at.spot))
            best = misfit, seed->island = islands->of_floor[at.floor];
    }
}

static vista_status draw_outline(const vista_nav_record *spec, vista_nav_place tile,
                                 const vista_nav_islands *islands, vista_nav_outline *outline,
                                 vista_error *error)
{
    const vista_nav_grid *grid = &islands->grid;
    VISTA_TRY(vista_nav_find_portals(NULL, grid, &outline->graph, error));
    outline->island_count = islands->count;
    outline->island_sizes = calloc(islands->count + outline->graph.count + 1, sizeof(uint32_t));
    if (!outline->island_sizes)
        return VISTA_FAIL_MEMORY(error);
    outline->portal_islands = outline->island_sizes + islands->count;
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);)
        outline->island_sizes[islands->of_floor[at.floor]] += vista_nav_owns(grid, at.spot);
    for (uint32_t i = 0; i < outline->graph.count; i++) {
        const vista_nav_spot spot = vista_nav_portal_spot(spec, tile, &outline->graph.portals[i]);
        outline->portal_islands[i] = islands->of_floor[vista_nav_floor_near(grid, spot)];
    }
    return VISTA_OK;
}

static vista_status outline_tile(vista_nav_builder *n, size_t index, unsigned worker,
                                 vista_error *error)
{
    const vista_nav_place tile = vista_nav_tile_numbered(n, index);
    vista_nav_islands islands;
    vista_status status = vista_nav_make_islands(n, worker, tile, &islands, error);
    if (status == VISTA_OK && islands.count)
        status = draw_outline(&n->spec, tile, &islands, &n->outlines[index], error);
    VISTA_EACH (vista_nav_seed, seed, n->seeds)
        if (status == VISTA_OK && vista_nav_key(tile) == vista_nav_key(vista_nav_tile_at(
                                                             &n->spec, seed->at.x, seed->at.z)))
            find_seed(&n->spec, &islands, seed);
    vista_nav_islands_free(&islands);
    if (status != VISTA_OK)
        vista_error_prefix(error, "nav tile %d/%d/%d", (int)n->spec.level, (int)tile.x,
                           (int)tile.z);
    return status;
}

static vista_status outline_region(void *user, size_t region, unsigned worker, vista_error *error)
{
    for (size_t i = 0; i < VISTA_NAV_REGION_TILES; i++)
        VISTA_TRY(outline_tile(user, region * VISTA_NAV_REGION_TILES + i, worker, error));
    return VISTA_OK;
}

static vista_status show_progress(void *user, size_t region, vista_error *error)
{
    const vista_nav_builder *n = user;
    return vista_report_progress(n->stage->reporter, "nav: flood fill",
                                 ((double)region + 1) / (double)vista_nav_region_count(n), error);
}

/* NULL beyond the regions. */
static const vista_nav_outline *outline_at(const vista_nav_builder *n, vista_nav_place tile)
{
    enum { SIDE = VISTA_NAV_REGION_SIDE };
    const int64_t x = (int64_t)tile.x - (int64_t)n->first_region.x * SIDE;
    const int64_t z = (int64_t)tile.z - (int64_t)n->first_region.z * SIDE;
    if (x < 0 || z < 0 || x / SIDE >= n->region_span.x || z / SIDE >= n->region_span.z)
        return NULL;
    const int64_t region = z / SIDE * n->region_span.x + x / SIDE;
    return &n->outlines[region * VISTA_NAV_REGION_TILES + z % SIDE * SIDE + x % SIDE];
}

static void join_neighbours(const vista_nav_builder *n, size_t index, uint32_t *sets)
{
    const vista_nav_outline *own = &n->outlines[index];
    for (uint32_t i = 0; i < own->graph.count; i++) {
        const vista_nav_portal *portal = &own->graph.portals[i];
        const vista_nav_spot beyond =
            vista_nav_portal_beyond(&n->spec, vista_nav_tile_numbered(n, index), portal);
        const vista_nav_place tile = vista_nav_tile_of(&n->spec, beyond);
        const vista_nav_outline *other = outline_at(n, tile);
        const uint32_t twin =
            other ? vista_nav_entrance(&n->spec, tile, &other->graph, beyond, portal->side)
                  : VISTA_NONE;
        if (twin != VISTA_NONE)
            vista_sets_join(sets, own->first_island + own->portal_islands[i],
                            other->first_island + other->portal_islands[twin]);
    }
}

static vista_status spread_from_seeds(vista_nav_builder *n, uint32_t *sets, vista_error *error)
{
    const size_t tiles = vista_nav_region_count(n) * VISTA_NAV_REGION_TILES;
    for (size_t index = 0; index < tiles; index++)
        join_neighbours(n, index, sets);
    VISTA_EACH (const vista_nav_seed, seed, n->seeds) {
        if (seed->island == VISTA_NONE && n->agent) /* it may be indoors, and the agent a cart */
            continue;
        if (seed->island == VISTA_NONE)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "nav.seeds[%td]: the agent cannot stand at x %.1f, z %.1f",
                              seed - n->seeds.items, seed->at.x, seed->at.z);
        const vista_nav_outline *outline =
            outline_at(n, vista_nav_tile_at(&n->spec, seed->at.x, seed->at.z));
        n->is_reached[vista_sets_lowest(sets, outline->first_island + seed->island)] = true;
    }
    for (const vista_nav_outline *outline = n->outlines; outline < n->outlines + tiles; outline++) {
        for (uint32_t i = 0; i < outline->island_count; i++) {
            const uint32_t island = outline->first_island + i;
            n->is_reached[island] = n->is_reached[vista_sets_lowest(sets, island)];
            n->spec.walkable += outline->island_sizes[i];
            n->spec.reachable += n->is_reached[island] ? outline->island_sizes[i] : 0;
        }
    }
    return n->spec.reachable ? VISTA_OK
                             : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                                          "the agent cannot stand at any of the seeds");
}

vista_status vista_nav_flood(vista_nav_builder *n, vista_error *error)
{
    const size_t tiles = vista_nav_region_count(n) * VISTA_NAV_REGION_TILES;
    if (!(n->outlines = calloc(tiles, sizeof *n->outlines)))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_jobs_run(&(vista_jobs){vista_nav_region_count(n), n->stage->options->threads, n,
                                           outline_region, show_progress},
                             error));
    uint64_t islands = 0;
    for (size_t index = 0; index < tiles; index++) {
        n->outlines[index].first_island = (uint32_t)islands;
        islands += n->outlines[index].island_count;
    }
    uint32_t *sets = islands < UINT32_MAX ? calloc(islands + 1, sizeof *sets) : NULL;
    n->is_reached = sets ? calloc(islands + 1, sizeof *n->is_reached) : NULL;
    for (uint32_t island = 0; sets && island < islands; island++)
        sets[island] = island;
    const vista_status status =
        n->is_reached ? spread_from_seeds(n, sets, error) : VISTA_FAIL_MEMORY(error);
    free(sets);
    return status;
}
