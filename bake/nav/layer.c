/* Storing the floors that the seeds lead to, and the graph over them. */
#include <vistalod/scene.h>

#include "bake/nav/nav.h"
#include "src/base/index.h"

enum { GRAPH = VISTA_NAV_REGION_TILES };
static const double SKY = 1e6;

/* A region's blobs: its tiles', and then its own. Those that it lacks have no frame. */
typedef struct region_blobs {
    vista_packed blobs[GRAPH + 1];
} region_blobs;

typedef struct pass {
    vista_nav_builder *n;
    region_blobs *window;
    size_t window_size;
} pass;

typedef struct region_graph {
    vista_nav_member members[VISTA_NAV_REGION_TILES];
    uint64_t uses[VISTA_NAV_REGION_TILES];
    VISTA_ARRAY(vista_nav_portal) portals;
    VISTA_ARRAY(uint16_t) costs;
} region_graph;

/* ---- Making --------------------------------------------------------------------------------- */

static bool is_reached(const vista_nav_builder *n, const vista_nav_outline *outline)
{
    for (uint32_t i = 0; i < outline->island_count; i++)
        if (outline->island_sizes[i] && n->is_reached[outline->first_island + i])
            return true;
    return false;
}

static bool prune(const vista_nav_builder *n, const vista_nav_outline *outline,
                  vista_nav_islands *islands)
{
    bool *removed = calloc(islands->grid.floor_count + 1, sizeof *removed);
    for (uint32_t i = 0; removed && i < islands->grid.floor_count; i++)
        removed[i] = !n->is_reached[outline->first_island + islands->of_floor[i]];
    if (removed)
        vista_nav_grid_remove(&islands->grid, removed);
    free(removed);
    return removed != NULL;
}

static bool append(region_graph *region, size_t member, const vista_nav_graph *graph)
{
    const size_t costs = (size_t)graph->count * graph->count;
    region->members[member] = (vista_nav_member){(uint32_t)region->portals.count, graph->count,
                                                 (uint32_t)region->costs.count};
    if (!VISTA_RESERVE(NULL, region->portals, region->portals.count + graph->count) ||
        !VISTA_RESERVE(NULL, region->costs, region->costs.count + costs))
        return false;
    for (size_t i = 0; i < graph->count; i++)
        region->portals.items[region->portals.count++] = graph->portals[i];
    for (size_t i = 0; i < costs; i++)
        region->costs.items[region->costs.count++] = graph->costs[i];
    return true;
}

static vista_status pack_grid(const vista_nav_grid *grid, vista_packed *packed, vista_error *error)
{
    bool is_bare = true;
    for (uint32_t i = 0; i < grid->floor_count; i++)
        is_bare &= vista_nav_material(grid, i) == VISTA_NAV_BARE;
    const vista_table_draft tables[] = {{VISTA_TAG_BYTES, VISTA_CODEC_RAW, "", 0, 1},
                                        {VISTA_TAG_NAV_STARTS, VISTA_CODEC_VERTEX, grid->starts,
                                         vista_nav_cell_count(grid) + 1, sizeof *grid->starts},
                                        {VISTA_TAG_NAV_FLOORS, VISTA_CODEC_VERTEX, grid->floors,
                                         grid->floor_count, sizeof *grid->floors},
                                        {VISTA_TAG_NAV_MATERIALS, VISTA_CODEC_RAW,
                                         is_bare ? NULL : grid->materials, grid->floor_count,
                                         sizeof *grid->materials}};
    return vista_pack(VISTA_BLOB_DATA, tables, VISTA_COUNT_OF(tables), packed, error);
}

static vista_status pack_graph(const region_graph *g, vista_packed *packed, vista_error *error)
{
    const vista_table_draft tables[] = {
        {VISTA_TAG_BYTES, VISTA_CODEC_RAW, "", 0, 1},
        {VISTA_TAG_NAV_MEMBERS, VISTA_CODEC_RAW, g->members, VISTA_NAV_REGION_TILES,
         sizeof *g->members},
        {VISTA_TAG_NAV_USES, VISTA_CODEC_RAW, g->uses, VISTA_NAV_REGION_TILES, sizeof *g->uses},
        {VISTA_TAG_NAV_PORTALS, VISTA_CODEC_VERTEX, g->portals.items, g->portals.count,
         sizeof *g->portals.items},
        {VISTA_TAG_NAV_COSTS, VISTA_CODEC_RAW, g->costs.items, g->costs.count,
         sizeof *g->costs.items}};
    return vista_pack(VISTA_BLOB_DATA, tables, VISTA_COUNT_OF(tables), packed, error);
}

static vista_status make_tile(vista_nav_builder *n, size_t index, unsigned worker,
                              region_graph *region, vista_packed *packed, vista_error *error)
{
    vista_nav_islands islands;
    vista_nav_graph graph = {0};
    vista_status status =
        vista_nav_make_islands(n, worker, vista_nav_tile_numbered(n, index), &islands, error);
    if (status == VISTA_OK)
        status = prune(n, &n->outlines[index], &islands)
                     ? vista_nav_make_graph(NULL, &n->spec, &islands.grid, &graph, error)
                     : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = append(region, index % VISTA_NAV_REGION_TILES, &graph)
                     ? pack_grid(&islands.grid, packed, error)
                     : VISTA_FAIL_MEMORY(error);
    region->uses[index % VISTA_NAV_REGION_TILES] = vista_nav_grid_uses(&islands.grid);
    vista_nav_graph_free(NULL, &graph);
    vista_nav_islands_free(&islands);
    return status;
}

static vista_status make_region(void *user, size_t region, unsigned worker, vista_error *error)
{
    const pass *p = user;
    vista_packed *blobs = p->window[region % p->window_size].blobs;
    region_graph graph = {0};
    vista_status status = VISTA_OK;
    bool has_tiles = false;
    for (size_t i = 0; i < VISTA_NAV_REGION_TILES && status == VISTA_OK; i++) {
        const size_t index = region * VISTA_NAV_REGION_TILES + i;
        if (!is_reached(p->n, &p->n->outlines[index]))
            continue;
        has_tiles = true;
        status = make_tile(p->n, index, worker, &graph, &blobs[i], error);
    }
    if (status == VISTA_OK && has_tiles)
        status = pack_graph(&graph, &blobs[GRAPH], error);
    VISTA_FREE_ARRAY(NULL, graph.portals);
    VISTA_FREE_ARRAY(NULL, graph.costs);
    return status;
}

/* ---- Storing -------------------------------------------------------------------------------- */

static vista_tile_key key_of(const vista_nav_builder *n, size_t region, size_t blob)
{
    const vista_nav_place place =
        blob == GRAPH ? vista_nav_region_at(n, region)
                      : vista_nav_tile_numbered(n, region * VISTA_NAV_REGION_TILES + blob);
    return (vista_tile_key){n->spec.level + (blob == GRAPH ? VISTA_NAV_REGION_LEVELS : 0), place.x,
                            place.z};
}

static void free_blobs(region_blobs *region)
{
    for (size_t i = 0; i <= GRAPH; i++)
        free(region->blobs[i].frame);
    *region = (region_blobs){0};
}

static vista_status store_region(vista_nav_builder *n, size_t region, const vista_packed *blobs,
                                 vista_error *error)
{
    uint32_t children[GRAPH + 1];
    for (size_t i = 0, count = 0; i <= GRAPH; i++) {
        if (!blobs[i].frame)
            continue;
        const vista_tile_key key = key_of(n, region, i);
        const vista_rect square = vista_tile_square(n->stage->layout, key.level, key.x, key.z);
        const vista_tile_draft tile = {
            key.level,
            key.x,
            key.z,
            {square.min.x, 0, square.min.z},
            {{square.min.x, -SKY, square.min.z}, {square.max.x, SKY, square.max.z}}};
        VISTA_TRY(vista_writer_put(n->stage->writer, &blobs[i], error));
        VISTA_TRY(vista_tree_add(&n->tree, &tile, &blobs[i].ref, 1, children,
                                 i == GRAPH ? count : 0, &children[count], error));
        count++;
    }
    return vista_report_progress(n->stage->reporter, "nav",
                                 ((double)region + 1) / (double)vista_nav_region_count(n), error);
}

static vista_status commit_region(void *user, size_t region, vista_error *error)
{
    const pass *p = user;
    region_blobs *made = &p->window[region % p->window_size];
    vista_monitor_enter(p->n->writing);
    const vista_status status = store_region(p->n, region, made->blobs, error);
    vista_monitor_leave(p->n->writing);
    free_blobs(made);
    return status;
}

/* The tile is stored as a root, so that a reader finds it at once. This frees its frame. */
static vista_status store_record(vista_nav_builder *n, vista_packed *record, vista_error *error)
{
    const vista_status status = vista_writer_put(n->stage->writer, record, error);
    free(record->frame);
    VISTA_TRY(status);
    VISTA_TRY(vista_tree_join_roots(&n->tree, error));
    return vista_tree_add(&n->tree, &(vista_tile_draft){VISTA_NAV_RECORD_LEVEL}, &record->ref, 1,
                          NULL, 0, NULL, error);
}

vista_status vista_nav_write(vista_nav_builder *n, vista_error *error)
{
    const unsigned threads = n->stage->options->threads;
    pass p = {n, .window_size = vista_jobs_window(threads)};
    if (!(p.window = calloc(p.window_size, sizeof *p.window)))
        return VISTA_FAIL_MEMORY(error);
    const vista_status status = vista_jobs_run(
        &(vista_jobs){vista_nav_region_count(n), threads, &p, make_region, commit_region}, error);
    for (size_t i = 0; i < p.window_size; i++)
        free_blobs(&p.window[i]);
    free(p.window);
    vista_packed record;
    VISTA_TRY(status);
    VISTA_TRY(vista_pack_data(&n->spec, sizeof n->spec, &record, error));
    return store_record(n, &record, error);
}

/* ---- Copying, in the same order, which gives the same bytes --------------------------------- */

typedef struct old_layer {
    vista_previous *previous;
    VISTA_ARRAY(vista_blob_ref) refs;
    vista_index by_key;
} old_layer;

static uint64_t hash_of(vista_tile_key key)
{
    return vista_hash_bytes(VISTA_FNV_START, &key, sizeof key);
}

static vista_status note_old(void *user, const vista_tile_record *tile, const vista_blob_ref *refs,
                             int depth, bool *descend, vista_error *error)
{
    old_layer *old = user;
    (void)depth, (void)descend;
    if (!tile->blob_count || refs->kind != VISTA_BLOB_DATA)
        return VISTA_OK;
    if (!vista_previous_is_sound(old->previous, refs->hash))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "a damaged blob");
    const uint64_t key = hash_of((vista_tile_key){tile->level, tile->x, tile->z});
    return vista_index_put(NULL, &old->by_key, key, (uint32_t)old->refs.count) &&
                   VISTA_PUSH(NULL, old->refs, *refs)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

/* `blob` gets no frame if there was no such tile. */
static vista_status fetch_old(const old_layer *old, vista_tile_key key, vista_packed *blob,
                              vista_error *error)
{
    const uint32_t at = vista_index_find(&old->by_key, hash_of(key));
    *blob = (vista_packed){0};
    if (at >= old->refs.count)
        return VISTA_OK;
    blob->ref = old->refs.items[at];
    return vista_previous_copy(old->previous, blob, error);
}

static vista_status copy_all(vista_nav_builder *n, const old_layer *old, vista_error *error)
{
    for (size_t region = 0; region < vista_nav_region_count(n); region++) {
        region_blobs copy = {0};
        vista_status status = VISTA_OK;
        for (size_t i = 0; i <= GRAPH && status == VISTA_OK; i++)
            status = fetch_old(old, key_of(n, region, i), &copy.blobs[i], error);
        if (status == VISTA_OK)
            status = store_region(n, region, copy.blobs, error);
        free_blobs(&copy);
        VISTA_TRY(status);
    }
    vista_packed record;
    VISTA_TRY(fetch_old(old, (vista_tile_key){VISTA_NAV_RECORD_LEVEL}, &record, error));
    return store_record(n, &record, error);
}

vista_status vista_nav_copy_old(vista_nav_builder *n, uint64_t recipe, bool *copied,
                                vista_error *error)
{
    old_layer old = {n->stage->previous};
    const uint64_t record = hash_of((vista_tile_key){VISTA_NAV_RECORD_LEVEL});
    *copied =
        vista_previous_walk(old.previous, vista_nav_layer_name(n->agent), recipe, note_old, &old) &&
        vista_index_find(&old.by_key, record) != VISTA_NONE;
    const vista_status status = *copied ? copy_all(n, &old, error) : VISTA_OK;
    VISTA_FREE_ARRAY(NULL, old.refs);
    vista_index_free(NULL, &old.by_key);
    return status;
}
