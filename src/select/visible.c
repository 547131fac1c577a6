/* The walk that decides which tiles a viewer shows, and with what weights.
 *
 * A tile gives way to its children only when they can cover it. While it fades, all below it stands
 * still; and as it begins, they jump to the finest that they can show. So any spot is drawn by one
 * tile or one fading pair, and levels are skipped rather than queued. */
#include "src/model/claimed.h"
#include "src/select/observer.h"

typedef enum fade_pace {
    FREE,
    SNAP,  /* nothing here is on screen yet, so it can take its target at once */
    FROZEN /* no fade between levels may begin */
} fade_pace;

static vista_entry *content_of(const vista_observer *o, const vista_tile *tile)
{
    return vista_tile_blob_count(*tile) ? vista_tile_entry(o->cache, *tile, 0) : NULL;
}

/* A texture that keeps failing to load is done without. */
static bool can_draw_mesh(const vista_observer *o, const vista_tile *tile, bool admitted)
{
    vista_cache *cache = o->cache;
    for (uint32_t blob = 0; blob < vista_tile_blob_count(*tile); blob++) {
        const vista_entry *entry = vista_tile_entry(cache, *tile, blob);
        bool there = admitted ? vista_cache_can_use(cache, entry) : vista_entry_is_ready(entry);
        if (!there && !(blob > 0 && vista_entry_is_done_without(entry)))
            return false;
    }
    return tile->layer->role == VISTA_ROLE_TERRAIN ||
           vista_mesh_has_textures(o->step, content_of(o, tile), admitted);
}

/* The viewer's memory of a tile of instances, if both are at hand. */
static vista_entry *memory_of(const vista_observer *o, vista_entry *content)
{
    if (!vista_entry_is_ready(content))
        return NULL;
    vista_entry *memory = vista_instance_memory_entry(o->cache, content, o->viewer);
    return vista_entry_is_ready(memory) ? memory : NULL;
}

static bool is_decided(const vista_observer *o, const vista_tile *tile, vista_entry *content,
                       const vista_entry *memory)
{
    /* The usual case, which need not wait for the tile's memory. */
    if (o->step->lod->deciding || vista_only_clusters(o->step, o->viewer))
        return vista_tile_state_of(*tile, o->viewer)->is_selected;
    return vista_instance_view_on(content->content, memory->content).stamps->decided_at ==
           o->step->cameras->viewers[o->viewer].decision_count;
}

static bool can_use_instances(const vista_observer *o, const vista_tile *tile, vista_entry *content)
{
    const vista_entry *memory = memory_of(o, content);
    return vista_cache_can_use(o->cache, memory) && vista_cache_can_use(o->cache, content) &&
           is_decided(o, tile, content, memory);
}

static bool children_cover(const vista_observer *o, const vista_tile *tile, bool starting);

static bool covers(const vista_observer *o, const vista_tile *tile, bool starting)
{
    vista_entry *content = content_of(o, tile);
    if (vista_tile_holds(*tile, VISTA_BLOB_INSTANCES)) {
        if (!tile->handed_over || !vista_evaluate_tile(o, tile).in_range)
            return true;
        if (vista_only_clusters(o->step, o->viewer))
            return can_use_instances(o, tile, content) &&
                   (!starting || vista_claimed_models_are_usable(o->step, content->content));
        return can_use_instances(o, tile, content) &&
               (!starting || vista_instances_have_models(o->step, content->content,
                                                         memory_of(o, content)->content));
    }
    if (!vista_tile_holds(*tile, VISTA_BLOB_MESH))
        return tile->layer->role != VISTA_ROLE_TERRAIN || !vista_evaluate_tile(o, tile).in_range ||
               children_cover(o, tile, starting);
    if (vista_entry_is_done_without(content))
        return !vista_evaluate_tile(o, tile).in_range ||
               (vista_tile_has_children(*tile) && children_cover(o, tile, starting));
    return can_draw_mesh(o, tile, true);
}

static bool children_cover(const vista_observer *o, const vista_tile *tile, bool starting)
{
    vista_tiles children;
    const bool known = vista_tile_children(o->cache, tile, &children);
    VISTA_EACH_SIBLING (child, children)
        if (!covers(o, &child, starting))
            return false;
    return known;
}

static float approach(float value, bool target, float step)
{
    /* Steps that should add up to exactly one fade may fall short by a rounding. */
    const float close = 1e-4f;
    value += target ? step : -step;
    return target ? (value > 1 - close ? 1 : value) : (value < close ? 0 : value);
}

static void note_coarse(const vista_observer *o, const vista_tile *tile)
{
    o->step->out_of_memory |=
        !VISTA_PUSH(o->step->allocator, o->tiles->coarse, vista_tile_box(tile->record));
}

static void note_gap(const vista_observer *o, const vista_tile *tile, vista_tile_decision decision)
{
    if (tile->layer->role == VISTA_ROLE_TERRAIN)
        o->tiles->whole_ground = VISTA_MIN(o->tiles->whole_ground, decision.distance);
}

static void note_visible(const vista_observer *o, const vista_tile *tile, vista_entry *content,
                         void *memory, float weight)
{
    if (weight != 0)
        o->step->out_of_memory |= !VISTA_PUSH(o->step->allocator, o->tiles->visible_tiles,
                                              (vista_visible_tile){*tile, content, memory, weight});
}

static void show_instances(const vista_observer *o, const vista_tile *tile, bool in_range,
                           float weight, fade_pace pace)
{
    vista_tile_state *state = vista_tile_state_of(*tile, o->viewer);
    vista_entry *content = in_range || state->presence > 0 ? content_of(o, tile) : NULL;
    vista_entry *memory = memory_of(o, content);
    bool usable = memory && can_use_instances(o, tile, content);
    bool present = in_range && (usable || (pace == FROZEN && state->presence > 0));
    state->presence =
        memory ? approach(state->presence, present, pace == SNAP ? 1 : o->step->time.fade_step) : 0;
    if (in_range && !usable)
        note_coarse(o, tile);
    if (!memory || (state->presence == 0 && !present))
        return;
    vista_cache_touch(o->cache, content);
    vista_cache_touch(o->cache, memory);
    note_visible(o, tile, content, memory->content, weight * state->presence);
}

static bool show(const vista_observer *o, const vista_tile *tile, float weight, fade_pace pace);

/* Returns whether any of them, or any tile below, is between two levels. A page that leads to
 * nothing on show is not in use, and can make room. */
static bool show_siblings(const vista_observer *o, vista_tiles tiles, vista_entry *page,
                          float weight, fade_pace pace)
{
    const size_t visible_tiles = o->tiles->visible_tiles.count;
    bool busy = false;
    VISTA_EACH_SIBLING (tile, tiles)
        busy |= show(o, &tile, weight, pace);
    if (o->tiles->visible_tiles.count > visible_tiles)
        vista_cache_touch(o->cache, page);
    return busy;
}

static bool show_children(const vista_observer *o, const vista_tile *tile, float weight,
                          fade_pace pace)
{
    vista_tiles children;
    if (!vista_tile_children(o->cache, tile, &children))
        note_coarse(o, tile);
    return show_siblings(o, children, vista_tile_page_entry(o->cache, *tile), weight, pace);
}

/* For a tile with no mesh to draw. One that is still to come is waited for, unless its children
 * are on show already. */
static bool pass_through(const vista_observer *o, const vista_tile *tile, bool in_range,
                         float weight, fade_pace pace)
{
    vista_tile_state *state = vista_tile_state_of(*tile, o->viewer);
    const vista_entry *content =
        vista_tile_holds(*tile, VISTA_BLOB_MESH) ? content_of(o, tile) : NULL;
    bool waits = content && !vista_entry_is_done_without(content) &&
                 (state->presence == 0 || state->blend == 0);
    state->blend = 1;
    state->presence =
        waits ? 0 : approach(state->presence, in_range, pace == SNAP ? 1 : o->step->time.fade_step);
    if (in_range && content && (waits || !vista_tile_has_children(*tile)))
        note_coarse(o, tile);
    return !waits && (in_range || state->presence > 0) && show_children(o, tile, weight, pace);
}

/* Moves the tile's blend, and returns the pace for its children. */
static fade_pace advance_blend(const vista_observer *o, vista_tile_state *state, bool split,
                               bool unseen, fade_pace pace)
{
    const float was = state->blend;
    if (unseen || pace == SNAP) {
        state->blend = split;
        return pace;
    }
    bool at_rest = was == 0 || was == 1;
    if (at_rest && (was == 1) == split)
        return pace;
    if (at_rest && (pace == FROZEN || (was == 1 && state->busy)))
        return FROZEN;
    state->blend = approach(was, split, o->step->time.fade_step);
    return was == 0 ? SNAP : FROZEN;
}

static bool show_mesh(const vista_observer *o, const vista_tile *tile, vista_tile_decision decision,
                      float weight, fade_pace pace)
{
    vista_tile_state *state = vista_tile_state_of(*tile, o->viewer);
    const bool unseen = state->presence == 0, is_ground = tile->layer->role == VISTA_ROLE_TERRAIN;
    const bool present = decision.in_range &&
                         (is_ground || (pace == FROZEN && !unseen) || can_draw_mesh(o, tile, true));
    state->presence =
        approach(state->presence, present, pace == SNAP ? 1 : o->step->time.fade_step);
    if (state->presence < 1)
        note_gap(o, tile, decision);
    const bool wants = decision.in_range && vista_tile_has_children(*tile) &&
                       vista_refines_at(o, tile, decision, o->error_scale);
    if (state->presence == 0 && !present) {
        if (decision.in_range)
            note_coarse(o, tile);
        return false;
    }
    const bool split = wants && children_cover(o, tile, unseen || state->blend == 0);
    pace = advance_blend(o, state, split, unseen, present ? pace : FROZEN);
    if (wants && state->blend == 0)
        note_coarse(o, tile);

    if (!is_ground) /* which has rasters, and no textures of the world's */
        vista_mesh_touch(o->step, content_of(o, tile));
    for (uint32_t blob = 0; blob < vista_tile_blob_count(*tile); blob++)
        vista_cache_touch(o->cache, vista_tile_entry(o->cache, *tile, blob));
    float own = weight * state->presence * (state->blend > 0 ? state->blend - 1 : 1);
    note_visible(o, tile, content_of(o, tile), NULL, own);
    state->busy = state->blend > 0 && show_children(o, tile, weight * state->blend, pace);
    return state->busy || (state->blend > 0 && state->blend < 1);
}

static bool show(const vista_observer *o, const vista_tile *tile, float weight, fade_pace pace)
{
    vista_tile_state *state = vista_tile_state_of(*tile, o->viewer);
    const vista_tile_decision decision = vista_evaluate_tile(o, tile);
    if (state->shown_at != o->cache->round - 1)
        state->presence = 0;
    state->shown_at = o->cache->round;
    if (!decision.in_range && state->presence == 0) {
        note_gap(o, tile, decision);
        return false;
    }
    if (vista_tile_holds(*tile, VISTA_BLOB_INSTANCES)) {
        show_instances(o, tile, decision.in_range, weight, pace);
        return false;
    }
    if (vista_tile_holds(*tile, VISTA_BLOB_MESH) && can_draw_mesh(o, tile, false))
        return show_mesh(o, tile, decision, weight, pace);
    note_gap(o, tile, decision);
    return pass_through(o, tile, decision.in_range, weight, pace);
}

void vista_select_visible(vista_selection *selection, vista_step *step, uint32_t viewer,
                          double error_scale)
{
    vista_observer o = vista_observer_of(selection, step, viewer);
    const fade_pace pace = step->cameras->viewers[viewer].snap ? SNAP : FREE;
    o.error_scale = error_scale;
    for (uint32_t i = 0; i < o.stack->world.layer_count; i++) {
        vista_layer *layer = &o.stack->layers[i];
        if (!vista_role_is_drawn(layer->role))
            continue;
        vista_entry *page = vista_roots_entry(step->cache, layer);
        if (!vista_entry_is_ready(page))
            step->out_of_memory |=
                !VISTA_PUSH(step->allocator, o.tiles->coarse, o.stack->world.bounds);
        show_siblings(&o, vista_top_tiles(layer, page), page, 1,
                      VISTA_IS_FULL && layer->snaps ? SNAP : pace);
    }
}
