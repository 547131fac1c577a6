/* The walk that turns an observer's decisions into requests. Its cost follows what is in range, and
 * not the size of the world.
 *
 * The meshes that replace a tile are requested together, in range or not, and so are their
 * ancestors. Ground can then be refined and coarsened at any moment with no hole. */
#include "src/model/chains.h"
#include "src/model/colliders.h"
#include "src/select/observer.h"

enum { MAX_URGENT_DEPTH = 63 };
static const double ROUNDING = 1e-6; /* of a distance that was narrowed to a float */

/* A request, and how soon its entries should load. */
typedef struct open_request {
    uint32_t request;
    float priority;
    const vista_tile *tile; /* that it was made for */
    bool reserved;
} open_request;

static bool is_in_view(const vista_observer *o, const vista_tile *tile)
{
    const vista_box box = vista_tile_box(tile->record);
    return vista_views_see(o->step->cameras, o->step->cameras->viewers[o->viewer].views, &box);
}

static uint32_t load_order_of(const vista_observer *o, const open_request *r)
{
    static const uint8_t layer_ranks[] = {[VISTA_ROLE_TERRAIN] = 0,
                                          [VISTA_ROLE_MESHES] = 1,
                                          [VISTA_ROLE_TREES] = 2,
                                          [VISTA_ROLE_OBJECTS] = 3,
                                          [VISTA_ROLE_DATA] = 4};
    vista_load_class load_class = r->reserved                       ? VISTA_LOAD_RESERVED
                                  : o->kind == VISTA_OBSERVER_LEASE ? VISTA_LOAD_LEASE
                                  : o->rank == VISTA_RANK_PREFETCH  ? VISTA_LOAD_PREFETCH
                                  : !r->tile->record || is_in_view(o, r->tile)
                                      ? VISTA_LOAD_IN_VIEW
                                      : VISTA_LOAD_OUT_OF_VIEW;
    /* A tile of instances has no coarser one to wait for, so its depth says nothing. */
    bool is_flat = r->tile->record && vista_tile_holds(*r->tile, VISTA_BLOB_INSTANCES);
    return vista_load_order(load_class, layer_ranks[r->tile->layer->role],
                            is_flat ? MAX_URGENT_DEPTH : r->tile->depth, r->priority);
}

static void add(vista_observer *o, const open_request *r, vista_entry *entry)
{
    if (!entry)
        return;
    if (!o->stack->is_shown)
        vista_stage(o->step->worlds, o->cache, entry);
    vista_cache_add(o->cache, entry,
                    vista_entry_is_ready(entry) ? UINT32_MAX : load_order_of(o, r));
}

static open_request begin_request(vista_observer *o, const vista_tile *tile, float priority,
                                  uint32_t parent, vista_rank rank)
{
    bool waits = o->kind == VISTA_OBSERVER_VIEWER;
    vista_request request = {rank, o->cause, priority, parent,
                             .viewers = waits ? 1U << o->viewer : 0};
    return (open_request){vista_cache_request(o->cache, &request), priority, tile};
}

static void add_content(vista_observer *o, const open_request *r, const vista_tile *tile)
{
    const uint32_t blobs =
        VISTA_MIN(vista_tile_blob_count(*tile),
                  o->without_rasters ? 1U + vista_tile_has_weights(*tile) : UINT32_MAX);
    for (uint32_t blob = 0; blob < blobs; blob++)
        add(o, r, vista_tile_entry(o->cache, *tile, blob));
    if (tile->layer->role == VISTA_ROLE_TERRAIN || o->kind == VISTA_OBSERVER_LEASE ||
        !vista_tile_holds(*tile, VISTA_BLOB_MESH))
        return;
    const vista_entry *mesh = vista_tile_entry(o->cache, *tile, 0);
    if (vista_is_plain(o->stack, mesh))
        return;
    const vista_box box = vista_tile_box(tile->record);
    vista_level_request asked = {.viewers = o->kind == VISTA_OBSERVER_VIEWER ? 1U << o->viewer : 0,
                                 .priority = o->rank == VISTA_RANK_PREFETCH ? 0 : r->priority,
                                 .parent = r->request};
    vista_request_textures(
        o->step, o->stack, mesh, asked,
        (float)vista_pixels_per_metre(o->optics, vista_box_distance(&box, o->from)));
}

static void select_instances(vista_observer *o, const open_request *r, float distance)
{
    vista_cache *cache = o->cache;
    vista_entry *entry = vista_tile_entry(cache, *r->tile, 0);
    vista_entry *memory = vista_instance_memory_entry(cache, entry, o->viewer);
    if (memory != entry)
        add(o, r, memory);
    if (o->kind != VISTA_OBSERVER_VIEWER || !vista_entry_is_ready(entry) ||
        !vista_entry_is_ready(memory))
        return;
    const vista_selected_tile selected = {entry->content, memory->content, distance, r->priority,
                                          r->request};
    const bool is_selected = VISTA_PUSH(o->step->allocator, o->tiles->selected_tiles, selected);
    vista_tile_state_of(*r->tile, o->viewer)->is_selected = is_selected;
    o->step->out_of_memory |= !is_selected;
}

static void hold(vista_observer *o, vista_entry *entry)
{
    if (!entry)
        return;
    o->failed |= entry->failing;
    if (o->held && vista_entry_has_arrived(entry) && entry->is_node)
        o->step->out_of_memory |= !VISTA_PUSH(o->step->allocator, *o->held, entry);
}

static bool is_in_memory(vista_cache *cache, const vista_tile *tile, uint32_t blob)
{
    const vista_entry *entry = vista_tile_peek(cache, *tile, blob);
    return entry && vista_entry_is_resident(entry);
}

static bool children_are_in_memory(vista_cache *cache, const vista_tile *tile)
{
    vista_tiles children;
    bool all = vista_tile_children(cache, tile, &children);
    for (uint32_t i = 0; all && i < children.count; i++) {
        const vista_tile child = vista_sibling(children, i);
        all = !vista_tile_holds(child, VISTA_BLOB_MESH) || is_in_memory(cache, &child, 0);
    }
    return all;
}

/* With paging.outOfView off, what no view sees is not loaded, and is kept only while there is
 * room: turning the head then costs nothing unless it must. */
static bool may_only_keep(const vista_observer *o, const vista_tile *tile)
{
    return !vista_globals_of(o->step->lod)->paging.out_of_view && o->kind != VISTA_OBSERVER_LEASE &&
           tile->layer->role != VISTA_ROLE_DATA && !is_in_view(o, tile);
}

static float priority_of(const vista_observer *o, const vista_tile *tile,
                         vista_tile_decision decision)
{
    double size = tile->record->error;
    if (tile->layer->role == VISTA_ROLE_DATA)
        return (float)(tile->layer->record->range / VISTA_MAX(decision.distance, 1));
    if (decision.detailed || !vista_tile_holds(*tile, VISTA_BLOB_MESH))
        size = VISTA_MAX(size, tile->record->max_radius);
    return vista_priority_of(o->distance_per_error, size, decision.distance);
}

/* What a tile is to its parent's request. */
typedef struct lineage {
    uint32_t request;
    bool has_mesh; /* the request holds the tile's mesh already */
    bool reserved; /* the tile's refinement is the one that the base level leaves room for */
} lineage;

/* Both return whether the walk reached every tile below, and found it in range. */
static bool visit(vista_observer *o, const vista_tile *tile, lineage from);

static bool visit_children(vista_observer *o, const vista_tile *tile, float priority, lineage from,
                           bool together)
{
    vista_cache *cache = o->cache;
    vista_rank rank = from.reserved ? VISTA_MIN(o->rank, VISTA_RANK_LEASE) : o->rank;
    if (may_only_keep(o, tile)) {
        if (!children_are_in_memory(cache, tile))
            return false;
        rank = VISTA_MAX(o->rank, VISTA_RANK_STAND_IN);
    }
    /* A page has a request of its own. If it shared one with the tiles that it names, that request
     * would grow when the page arrived, and might no longer fit. */
    open_request r = {from.request};
    if (vista_tile_has_page(*tile)) {
        vista_entry *page = vista_tile_page_entry(cache, *tile);
        r = begin_request(o, tile, priority, r.request, rank);
        add(o, &r, page);
        hold(o, page);
    }
    vista_tiles children;
    bool whole = vista_tile_children(cache, tile, &children);
    if (whole && together)
        r = begin_request(o, tile, priority, r.request, rank);
    if (together)
        VISTA_EACH_SIBLING (child, children)
            if (vista_tile_holds(child, VISTA_BLOB_MESH))
                add_content(o, &r, &child);
    VISTA_EACH_SIBLING (child, children)
        whole &= visit(o, &child, (lineage){r.request, together});
    return whole;
}

/* A viewer gets those of what is near. A lease gets all, and holds a tile only once they have come:
 * returns false until then. */
static bool request_colliders(vista_observer *o, const vista_entry *entry, float priority,
                              float distance, uint32_t parent)
{
    const bool is_lease = o->kind == VISTA_OBSERVER_LEASE;
    if (!is_lease && (o->rank == VISTA_RANK_PREFETCH ||
                      distance >= vista_globals_of(o->step->lod)->paging.collider_range))
        return true;
    const vista_request reason = {o->rank, o->cause, priority, parent,
                                  .viewers =
                                      o->kind == VISTA_OBSERVER_VIEWER ? 1U << o->viewer : 0};
    const vista_collider_supply supply =
        vista_request_tile_colliders(o->step, o->stack, entry, o->models, &reason);
    o->failed |= supply == VISTA_COLLIDERS_FAILING;
    return !is_lease || supply != VISTA_COLLIDERS_LOADING;
}

/* For content that stands in for nothing, and is of use alone. */
static uint32_t request_alone(vista_observer *o, const vista_tile *tile, float priority,
                              float distance, uint32_t parent)
{
    vista_rank rank = o->rank;
    if (may_only_keep(o, tile)) {
        if (!is_in_memory(o->cache, tile, 0))
            return parent;
        rank = VISTA_MAX(rank, VISTA_RANK_STAND_IN);
    }
    open_request r = begin_request(o, tile, priority, parent, rank);
    add_content(o, &r, tile);
    if (vista_tile_holds(*tile, VISTA_BLOB_INSTANCES) && o->kind != VISTA_OBSERVER_LEASE)
        select_instances(o, &r, distance);
    return r.request;
}

/* Ground from afar need not show small strokes. False while it lacks some that a lease wants. */
static bool ask_for_strokes(vista_observer *o, const vista_tile *tile, vista_entry *ground,
                            float distance, uint32_t parent)
{
    vista_edit_state *state = &vista_asset_of(ground)->edits;
    const bool is_lease = o->kind == VISTA_OBSERVER_LEASE;
    const double allowed = is_lease                     ? o->max_error
                           : o->optics->half_height > 0 ? 0
                                                        : distance / o->distance_per_error;
    state->unseen = VISTA_MIN(state->unseen, (float)allowed / 2);
    if (!vista_entry_is_resident(ground) || !vista_lacks_detail(state))
        return true;
    tile->layer->overlay->lacks_detail = true;
    if (is_lease) {
        begin_request(o, tile, 1, parent, o->rank);
        vista_cache_add(o->cache, &tile->layer->overlay->waiting, UINT32_MAX);
    }
    return !is_lease;
}

static bool visit(vista_observer *o, const vista_tile *tile, lineage from)
{
    vista_tile_state *state = vista_tile_state_of(*tile, o->viewer);
    if (o->cause == VISTA_CAUSE_PREFETCH && state->evaluated_at == o->cache->round && state->whole)
        return true;
    o->step->tiles_visited++;
    const vista_tile_decision decision = vista_evaluate_tile(o, tile);
    if (VISTA_IS_FULL && o->kind == VISTA_OBSERVER_LEASE) {
        const double slack = fabs(decision.distance - o->radius) - ROUNDING * decision.distance;
        o->slack = VISTA_MIN(o->slack, slack);
    }
    if (!decision.in_range)
        return false;
    const float priority = priority_of(o, tile, decision);
    const bool is_mesh = vista_tile_holds(*tile, VISTA_BLOB_MESH);
    vista_entry *content =
        vista_tile_blob_count(*tile) ? vista_tile_entry(o->cache, *tile, 0) : NULL;
    if (content && !(is_mesh && from.has_mesh)) {
        /* Without the topmost mesh nothing is drawn, so its whole height counts as its error. */
        const vista_box box = vista_tile_box(tile->record);
        float of_height = is_mesh ? vista_priority_of(o->distance_per_error,
                                                      vista_grid_extent(tile->layer->grid, &box,
                                                                        (vista_vec3){0, 1, 0}),
                                                      decision.distance)
                                  : 0;
        from.request =
            request_alone(o, tile, VISTA_MAX(priority, of_height), decision.distance, from.request);
    }
    /* Where a mesh keeps failing to load, its children are the next best thing. */
    bool stands_for_children = is_mesh && content && !vista_entry_is_done_without(content);
    bool descends = vista_tile_has_children(*tile) && (decision.refine || !stands_for_children);
    const bool whole = descends ? visit_children(o, tile, priority, from,
                                                 is_mesh || tile->layer->role == VISTA_ROLE_TERRAIN)
                                : !vista_tile_has_children(*tile);
    const bool may_be_edited = VISTA_IS_FULL && tile->layer->overlay && content && !descends &&
                               tile->layer->role == VISTA_ROLE_TERRAIN;
    const bool is_complete =
        may_be_edited
            ? ask_for_strokes(o, tile, content, decision.distance, from.request)
            : !VISTA_IS_FULL || is_mesh ||
                  request_colliders(o, content, priority, decision.distance, from.request);
    if ((!descends || !is_mesh) && is_complete)
        hold(o, content);
    if (o->kind == VISTA_OBSERVER_VIEWER)
        state->whole = whole;
    return whole;
}

void vista_request_base_level(vista_step *step, vista_stack *stack)
{
    vista_observer o = {step, step->cache, stack, VISTA_OBSERVER_LEASE};
    const vista_request request = {VISTA_RANK_RESERVED, VISTA_CAUSE_COARSEST_GROUND, INFINITY,
                                   VISTA_NONE, .viewers = UINT8_MAX};
    stack->base_level.first = step->cache->requests.count;
    for (uint32_t i = 0; i < stack->world.layer_count; i++) {
        vista_layer *layer = &stack->layers[i];
        if (layer->role != VISTA_ROLE_TERRAIN)
            continue;
        open_request r = {vista_cache_request(step->cache, &request), 1, &(vista_tile){layer},
                          .reserved = true};
        vista_entry *page = vista_roots_entry(step->cache, layer);
        add(&o, &r, page);
        vista_tiles roots = vista_top_tiles(layer, page);
        VISTA_EACH_SIBLING (root, roots)
            add_content(&o, &r, &root);
    }
    stack->base_level.end = step->cache->requests.count;
}

static ptrdiff_t nearest_root(const vista_observer *o, vista_tiles roots)
{
    ptrdiff_t nearest = 0;
    double least = INFINITY;
    VISTA_EACH_SIBLING (root, roots) {
        const vista_box box = vista_tile_box(root.record);
        double distance = vista_box_distance(&box, o->from);
        nearest = distance < least ? root.record - roots.first.record : nearest;
        least = VISTA_MIN(least, distance);
    }
    return nearest;
}

void vista_request_layer(vista_observer *o, vista_layer *layer)
{
    const bool is_ground = layer->role == VISTA_ROLE_TERRAIN;
    vista_entry *page = vista_roots_entry(o->cache, layer);
    const vista_tile whole_layer = {layer};
    open_request r = {VISTA_NONE};
    if (!is_ground) {
        r = begin_request(o, &whole_layer, INFINITY, VISTA_NONE, o->rank);
        add(o, &r, page);
    }
    hold(o, page);
    vista_tiles roots = vista_top_tiles(layer, page);
    const ptrdiff_t reserved =
        is_ground && o->kind == VISTA_OBSERVER_VIEWER ? nearest_root(o, roots) : -1;
    VISTA_EACH_SIBLING (root, roots)
        visit(o, &root,
              (lineage){r.request, is_ground, root.record - roots.first.record == reserved});
}
