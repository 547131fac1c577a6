/* Casts against the finest ground and buildings that are in memory. */
#include "src/query/caster.h"
#include "src/query/search.h"

static const double PADDING = VISTA_RAY_PADDING;

/* The nearest of a lineage that can be read. */
typedef struct surface {
    const vista_entry *entry; /* or NULL */
    float error;
    bool is_finest;
    const vista_entry *weights; /* or NULL */
} surface;

static vista_vec3 point_at(const vista_caster *c, double distance)
{
    return vista_add(c->probe.ray.origin, vista_times(c->probe.ray.direction, distance));
}

static surface surface_of(const vista_search *search, const vista_lineage *line)
{
    for (; line; line = line->parent) {
        const vista_tile tile = vista_tile_of(search, line);
        const vista_entry *entry =
            vista_tile_holds(tile, VISTA_BLOB_MESH) ? vista_entry_at(search, line, 0) : NULL;
        if (!vista_entry_has_arrived(entry) || !vista_mesh_is_solid(entry->content))
            continue;
        const float omitted =
            VISTA_IS_FULL && tile.layer->overlay ? vista_asset_of(entry)->edits.omitted : 0;
        surface found = {entry, tile.record->error + omitted,
                         !vista_tile_has_children(tile) && omitted == 0};
        if (vista_tile_has_weights(tile)) {
            const vista_entry *weights = vista_entry_at(search, line, VISTA_WEIGHTS_BLOB);
            found.weights = vista_entry_has_arrived(weights) ? weights : NULL;
            found.is_finest &= found.weights != NULL;
        }
        return found;
    }
    return (surface){0};
}

/* 1 above the ground, -1 below it, and 0 on it or where there is none. */
static int side_at(const vista_caster *c, double distance)
{
    const vista_vec3 point = point_at(c, distance);
    const vista_hit ground = vista_ground_below(c->step, point);
    const double height =
        vista_dot(vista_sub(point, vista_vec3_load(ground.position)), c->stack->grid->up(point));
    return ground.kind ? (height > PADDING) - (height < -PADDING) : 0;
}

/* The ray changes sides between `near` and `far` without meeting a triangle. */
static void note_step(vista_caster *c, double near, double far, int side)
{
    for (int halvings = 0; halvings < 40 && far - near > PADDING; halvings++) {
        const double middle = (near + far) / 2;
        *(side_at(c, middle) == side ? &near : &far) = middle;
    }
    const vista_vec3 up = c->stack->grid->up(point_at(c, near));
    vista_caster_meet(
        c, &(vista_contact){near, 0, vista_cross(up, vista_cross(c->probe.ray.direction, up))});
}

/* Coarse ground meets its neighbours in a step, which is drawn as a skirt or not at all. So the ray
 * is tested just outside and just inside of where it enters and leaves the tile. */
static void cast_steps(vista_caster *c, vista_box box, float error)
{
    const vista_grid *grid = c->stack->grid;
    vista_segment outer = c->probe.ray, inner = c->probe.ray;
    const vista_box core = grid->column(vista_box_grown(box, -4 * PADDING), 0);
    const vista_box around = vista_box_grown(box, error + 2 * PADDING),
                    column = grid->column(vista_box_grown(box, 2 * PADDING), error);
    outer.leave -= 4 * PADDING;
    if (!vista_clip_box(&outer, &around) || !vista_clip_box(&outer, &column))
        return;
    if (!vista_clip_box(&inner, &core))
        inner = outer;
    const double stops[] = {VISTA_CLAMP(inner.enter, outer.enter, outer.leave),
                            VISTA_CLAMP(inner.leave, outer.enter, outer.leave), outer.leave};
    double last = outer.enter;
    for (int i = 0, side = side_at(c, last); i < 3; i++) {
        const int next = side_at(c, stops[i]);
        if (side * next < 0) {
            note_step(c, last, stops[i], side);
            return;
        }
        if (next)
            side = next, last = stops[i];
    }
}

/* Makes the surface that stands for a tile the target. */
static surface aim_at(const vista_search *search, const vista_lineage *line)
{
    const surface on = surface_of(search, line);
    ((vista_caster *)search->user)->target = (vista_target){
        search->layer->role == VISTA_ROLE_TERRAIN ? VISTA_HIT_GROUND : VISTA_HIT_MESH,
        on.error,
        on.is_finest,
        VISTA_NONE,
        VISTA_NONE,
        .weights = on.weights,
        vista_layer_palette(search->layer)};
    return on;
}

static void cast_tile(const vista_search *search, const vista_lineage *line)
{
    vista_caster *c = search->user;
    vista_probe probe = c->probe;
    if (!line)
        vista_caster_doubt(c, &c->stack->world.bounds, 0);
    if (!line || !line->record->blob_count)
        return;
    const surface on = aim_at(search, line);
    if (!on.is_finest) { /* an ancestor stands in for the tile only above and below it */
        const vista_box box = vista_tile_box(line->record),
                        column = c->stack->grid->column(
                            vista_box_grown(box, vista_probe_girth(&probe)), on.error);
        if (!vista_caster_doubt(c, &box, 0) || !on.entry || !vista_clip_box(&probe.ray, &column))
            return;
    }
    const vista_transform at = vista_transform_of(&on.entry->node);
    vista_cast_mesh(c, &probe, on.entry->content, &at);
}

static void cast_tile_steps(const vista_search *search, const vista_lineage *line)
{
    const surface on = line && line->record->blob_count ? aim_at(search, line) : (surface){0};
    if (on.entry && !on.is_finest)
        cast_steps(search->user, vista_box_grown(vista_tile_box(line->record), PADDING), on.error);
}

/* No tile's error is greater than its root's. */
static double largest_error(const vista_caster *c, vista_layer *layer)
{
    const vista_tiles roots = vista_top_tiles(layer, vista_roots_peek(c->step->cache, layer));
    double error = 0;
    VISTA_EACH_SIBLING (root, roots)
        error = VISTA_MAX(error, root.record->error);
    return error;
}

static void cast_layers(vista_caster *c, vista_layer_role role, bool seeks_steps)
{
    for (uint32_t i = 0; i < c->stack->world.layer_count; i++) {
        vista_layer *layer = &c->stack->layers[i];
        if (layer->role == role && (!VISTA_IS_FULL || layer->is_water == c->seeks_water) &&
            (!VISTA_IS_FULL || !c->filter || vista_filter_takes_layer(&c->filter->tags, layer)))
            vista_search_layer(
                &(vista_search){c, &c->bounds, &c->slabs,
                                seeks_steps ? largest_error(c, layer) + 2 * PADDING : 0, 0,
                                seeks_steps ? cast_tile_steps : cast_tile},
                c->step, layer);
    }
}

void vista_cast_ground(vista_caster *c)
{
    cast_layers(c, VISTA_ROLE_TERRAIN, false);
    if (c->doubt < c->probe.ray.leave && !vista_is_swept(&c->probe))
        cast_layers(c, VISTA_ROLE_TERRAIN, true);
}

void vista_cast_buildings(vista_caster *c)
{
    cast_layers(c, VISTA_ROLE_MESHES, false);
}

vista_hit vista_ground_below(const vista_step *step, vista_vec3 point)
{
    const vista_stack *stack = step->worlds->shown;
    vista_caster c;
    vista_caster_begin(&c, step, &(vista_probe){stack->grid->plumb_line(&stack->world, point)});
    cast_layers(&c, VISTA_ROLE_TERRAIN, false);
    return vista_caster_outcome(&c);
}

vista_hit vista_water_below(const vista_step *step, vista_vec3 point)
{
    const vista_stack *stack = step->worlds->shown;
    vista_caster c;
    vista_caster_begin(&c, step, &(vista_probe){stack->grid->plumb_line(&stack->world, point)});
    c.seeks_water = true;
    cast_layers(&c, VISTA_ROLE_MESHES, false);
    return vista_caster_outcome(&c);
}
