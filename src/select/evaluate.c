/* The evaluator for tiles: in range or not, refined or not. */
#include "src/select/observer.h"

static vista_reach reach_of(const vista_resolved_rule *resolved, const vista_thresholds *t)
{
    unsigned culling = resolved->tagged_level == VISTA_FORCE_OFF ? 0 : t->used;
    vista_reach reach = {INFINITY, INFINITY, 0};
    if (culling >> VISTA_LATCH_FAR & 1)
        reach.distance = t->first[VISTA_LATCH_FAR];
    if (culling & t->by_height & 1U << VISTA_LATCH_SMALL)
        reach.smallest = t->half_height / t->up[VISTA_LATCH_SMALL];
    else if (culling >> VISTA_LATCH_SMALL & 1)
        reach.per_radius = t->first[VISTA_LATCH_SMALL];
    return reach;
}

static void find_alike(vista_reach table[64])
{
    for (vista_reach *a = table; a < table + 64; a++)
        for (const vista_reach *b = table; b < table + 64; b++)
            a->alike |=
                (uint64_t)(a == b || (a->distance == b->distance &&
                                      a->per_radius == b->per_radius && a->smallest == b->smallest))
                << (b - table);
}

void vista_measure_reach(const vista_step *step, const vista_stack *stack, uint32_t viewer,
                         vista_reach table[64])
{
    for (int bit = 0; bit < 64; bit++)
        table[bit] = (vista_reach){0, 0, INFINITY};
    for (uint32_t i = 0; i < stack->world.model_count; i++) {
        /* The next stack's models have no classes yet. */
        const vista_lod_chain *model = vista_model_by_name(step->worlds, step->lod, stack, i);
        vista_reach reach = {INFINITY, INFINITY, 0}, *shared = &table[i % 64];
        if (model)
            reach = reach_of(&model->cls->resolved,
                             vista_class_thresholds(step->lod, model->cls, viewer));
        shared->distance = VISTA_MAX(shared->distance, reach.distance);
        shared->per_radius = VISTA_MAX(shared->per_radius, reach.per_radius);
        shared->smallest = VISTA_MIN(shared->smallest, reach.smallest);
    }
    if (VISTA_IS_FULL)
        find_alike(table);
}

/* Its mask of models, by the scene's numbers. */
static uint64_t models_in(const vista_layer *layer, const vista_tile_record *tile)
{
    const unsigned turn = vista_renumber(0, layer->numbering->first.models) % 64;
    return tile->model_mask << turn | tile->model_mask >> (-turn % 64);
}

/* Beyond this even the largest instance in or below the tile would be culled. */
static double reach_in(const vista_observer *o, const vista_layer *layer,
                       const vista_tile_record *tile)
{
    double farthest = -1;
    for (uint64_t left = models_in(layer, tile); left;) {
        const vista_reach *reach = &o->reach[vista_lowest_bit(left)];
        left &= VISTA_IS_FULL ? ~reach->alike : left - 1;
        double by_size = reach->per_radius * (double)VISTA_MAX(tile->max_radius, 1e-9f);
        if (tile->max_radius >= reach->smallest)
            farthest = VISTA_MAX(farthest, VISTA_MIN(reach->distance, by_size));
    }
    return farthest;
}

static double range_of(const vista_observer *o, const vista_tile *tile)
{
    const vista_layer_role role = tile->layer->role;
    if (role == VISTA_ROLE_DATA)
        return tile->layer->record->range;
    bool has_proxies = role == VISTA_ROLE_OBJECTS &&
                       !vista_tile_holds(*tile, VISTA_BLOB_INSTANCES) &&
                       (tile->record->error > 0 || vista_tile_is_own_proxy(*tile));
    if (role == VISTA_ROLE_TERRAIN || role == VISTA_ROLE_MESHES || has_proxies)
        return o->step->cameras->viewers[o->viewer].bare_range;
    double range = role == VISTA_ROLE_TREES ? 2 * vista_rough_range(o->step->lod)
                   : vista_layer_is_added(tile->layer)
                       ? o->step->cameras->viewers[o->viewer].bare_range
                   : tile->handed_over ? INFINITY
                                       : vista_globals_of(o->step->lod)->ranges.detailed;
    double reach = reach_in(o, tile->layer, tile->record);
    return VISTA_MIN(range, reach);
}

/* The point of the observer's path that is about the nearest to the box. */
static vista_vec3 nearest_on_path(const vista_observer *o, const vista_box *box)
{
    vista_vec3 along = vista_sub(o->to, o->from), point = o->to;
    double square = vista_dot(along, along);
    for (int pass = 0; pass < 2 && square > 0; pass++) {
        vista_vec3 on_box = vista_add(point, vista_box_gap(box, point));
        const double ahead = vista_dot(vista_sub(on_box, o->from), along);
        /* Most tiles lie beyond an end of the path, and need not wait for a division. */
        if (VISTA_IS_FULL && (ahead <= 0 || ahead >= square))
            point = ahead <= 0 ? o->from : vista_add(o->from, along);
        else
            point = vista_add(o->from, vista_times(along, VISTA_CLAMP(ahead / square, 0, 1)));
    }
    return point;
}

static bool error_shows(const vista_observer *o, const vista_tile *tile, double distance,
                        const vista_tile_decision *last)
{
    double threshold = tile->record->error * o->distance_per_error;
    if (o->optics->half_height > 0) {
        threshold *= o->optics->tangent;
        distance = o->optics->half_height;
    }
    return tile->record->error > 0 &&
           !vista_latch_passes(distance, threshold, vista_globals_of(o->step->lod)->hysteresis,
                               last != NULL, last && !last->refine);
}

bool vista_refines_at(const vista_observer *o, const vista_tile *tile, vista_tile_decision decision,
                      double scale)
{
    if (!VISTA_IS_FULL || !decision.refine || scale <= 1 || tile->layer->role == VISTA_ROLE_OBJECTS)
        return decision.refine;
    vista_observer lenient = *o;
    lenient.distance_per_error /= scale;
    return error_shows(
        &lenient, tile, decision.distance,
        &(vista_tile_decision){.refine = vista_tile_state_of(*tile, o->viewer)->blend > 0});
}

/* A range is entered exactly, so that all within it is there, and left a band later. */
static vista_tile_decision evaluate(const vista_observer *o, const vista_tile *tile,
                                    const vista_tile_decision *last)
{
    const vista_globals *globals = vista_globals_of(o->step->lod);
    const vista_box box = vista_tile_box(tile->record);
    const double band = 1 + globals->hysteresis;
    vista_vec3 point = o->kind == VISTA_OBSERVER_PATH ? nearest_on_path(o, &box) : o->from;
    double distance = tile->layer->role == VISTA_ROLE_DATA ? vista_box_ground_distance(&box, point)
                                                           : vista_box_distance(&box, point);
    vista_tile_decision now = {(float)distance,
                               distance <= range_of(o, tile) * (last && last->in_range ? band : 1)};
    now.detailed = tile->layer->role == VISTA_ROLE_OBJECTS &&
                   distance <= globals->ranges.detailed * (last && last->detailed ? band : 1);
    now.refine = now.detailed || error_shows(o, tile, distance, last);
    return now;
}

static vista_tile_decision evaluate_for_lease(const vista_observer *o, const vista_tile *tile)
{
    const vista_box box = vista_tile_box(tile->record);
    const bool by_error = o->max_error > 0 && tile->layer->role != VISTA_ROLE_OBJECTS;
    const bool refine = !by_error || tile->record->error > o->max_error;
    const bool is_wanted = !VISTA_IS_FULL || !o->models ||
                           !vista_layer_has_instances(tile->layer) ||
                           models_in(tile->layer, tile->record) & o->models->mask;
    double distance;
    const bool in_range =
        tile->layer->grid->is_within(&box, o->from, o->radius, &distance) && is_wanted;
    return (vista_tile_decision){(float)distance, in_range, .refine = refine};
}

vista_tile_decision vista_evaluate_tile(const vista_observer *o, const vista_tile *tile)
{
    if (o->kind != VISTA_OBSERVER_VIEWER)
        return o->kind == VISTA_OBSERVER_LEASE ? evaluate_for_lease(o, tile)
                                               : evaluate(o, tile, NULL);
    vista_tile_state *state = vista_tile_state_of(*tile, o->viewer);
    const uint32_t round = o->cache->round;
    if (state->evaluated_at == round)
        return state->decision;
    bool latched =
        state->evaluated_at == round - 1 && !o->step->cameras->viewers[o->viewer].latches_cleared;
    if (o->step->lod->deciding || !latched)
        state->decision = evaluate(o, tile, latched ? &state->decision : NULL);
    state->evaluated_at = round;
    state->is_selected = state->whole = false;
    return state->decision;
}
