/* The observers that a viewer sends through the tile trees in each update. */
#include "src/model/chains.h"
#include "src/select/observer.h"

/* Look no farther ahead than this share of the bare range, however fast the viewer is. */
static const double MAX_LEAD = 0.5;

void vista_selection_free(vista_selection *selection, const vista_allocator *allocator)
{
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        VISTA_FREE_ARRAY(allocator, selection->viewers[viewer].selected_tiles);
        VISTA_FREE_ARRAY(allocator, selection->viewers[viewer].visible_tiles);
        VISTA_FREE_ARRAY(allocator, selection->viewers[viewer].coarse);
    }
}

void vista_selection_begin(vista_selection *selection, const vista_step *step)
{
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        vista_viewer_tiles *own = &selection->viewers[viewer];
        own->selected_tiles.count = own->visible_tiles.count = own->coarse.count = 0;
        own->whole_ground = INFINITY;
        if (vista_pages(step, viewer) && step->cameras->viewers[viewer].thresholds_changed)
            vista_measure_reach(step, step->worlds->shown, viewer, own->reach);
    }
}

vista_observer vista_observer_of(vista_selection *selection, vista_step *step, uint32_t viewer)
{
    const vista_vec3 position = step->cameras->viewers[viewer].position;
    return (vista_observer){step,
                            step->cache,
                            step->worlds->shown,
                            VISTA_OBSERVER_VIEWER,
                            VISTA_RANK_WANTED,
                            VISTA_CAUSE_VIEWER,
                            position,
                            position,
                            vista_tile_distance_per_error(step, viewer),
                            viewer,
                            &selection->viewers[viewer],
                            &step->lod->viewers[viewer].optics,
                            selection->viewers[viewer].reach};
}

static void request_layers(vista_observer *o)
{
    for (uint32_t i = 0; i < o->stack->world.layer_count; i++)
        if (vista_layer_has_range(&o->stack->layers[i]))
            vista_request_layer(o, &o->stack->layers[i]);
}

/* The textures of ground materials count for as much as ground that is this many pixels off. */
static void request_palettes(const vista_observer *o)
{
    const float priority = 8;
    if (vista_globals_of(o->step->lod)->ground.textures == 0)
        return;
    for (uint32_t slot = 0; slot < o->stack->slot_count; slot++) {
        const vista_ground_palette *palette = &o->stack->palettes[slot];
        if (!palette->layer_count)
            continue;
        const vista_request reason = {o->rank, o->cause, priority, VISTA_NONE,
                                      .viewers = (uint8_t)(1U << o->viewer)};
        const vista_level_request finest = {1, reason.viewers, priority,
                                            vista_cache_request(o->cache, &reason)};
        vista_request_texture(o->step, o->stack, palette->albedos, finest);
        vista_request_texture(o->step, o->stack, palette->surfaces, finest);
    }
}

/* Latches belong to the stack on show, so on another the viewer is a path of no length. */
static void look(vista_observer o, vista_stack *stack)
{
    vista_reach reach[64];
    if (!stack->is_shown) {
        vista_measure_reach(o.step, stack, o.viewer, reach);
        o.stack = stack;
        o.reach = reach;
        o.kind = VISTA_OBSERVER_PATH;
        o.cause = VISTA_CAUSE_RELOAD;
    }
    VISTA_STAGE(o.step, "select tiles", request_layers(&o));
    if (VISTA_IS_FULL)
        request_palettes(&o);
}

/* Returns whether the viewer is on the move. */
static bool look_ahead(vista_observer o)
{
    const vista_viewer *own = &o.step->cameras->viewers[o.viewer];
    /* The slower of the last two steps, so that one jump sends nothing far ahead. */
    double lead = VISTA_MIN(own->speed, vista_length(own->last_velocity)) *
                  vista_globals_of(o.step->lod)->paging.prefetch_seconds;
    lead = VISTA_MIN(lead, MAX_LEAD * vista_bare_range(o.step->lod));
    if (!(lead > 0))
        return false;
    o.kind = VISTA_OBSERVER_PATH;
    o.rank = VISTA_RANK_PREFETCH;
    o.cause = VISTA_CAUSE_PREFETCH;
    o.to = vista_add(o.from, vista_times(own->velocity, lead / own->speed));
    VISTA_STAGE(o.step, "prefetch", request_layers(&o));
    return true;
}

bool vista_select_tiles(vista_selection *selection, vista_step *step, vista_stack *stack)
{
    bool is_moving = false;
    stack->tiles.first = step->cache->requests.count;
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (vista_pages(step, viewer))
            look(vista_observer_of(selection, step, viewer), stack);
    for (uint32_t viewer = 0; stack->is_shown && viewer < VISTA_MAX_VIEWS; viewer++)
        if (vista_pages(step, viewer))
            is_moving |= look_ahead(vista_observer_of(selection, step, viewer));
    stack->tiles.end = step->cache->requests.count;
    return is_moving;
}
