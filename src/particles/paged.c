/* The world's emitters come and go with their tiles. They run on the scene's clock, so what they
 * show does not depend on when they were loaded. */
#include <vistalod/paging.h>

#include "src/particles/system.h"
#include "src/particles/tile.h"

enum { MAX_WORLD_EMITTERS = 1 << 14 };

static const double CLOCK_PERIOD = 1e9;

static void turn(const double rotation[4], float vector[3])
{
    vista_vec3_narrow(vector, vista_rotate(rotation, vista_vec3_widen(vector)));
}

/* A world's effect is in the local frame, which on a globe is turned. */
static vista_status add_upright(vista_particles *p, vista_effect effect, vista_emitter_def def,
                                vista_sprite *sprite, vista_emission **e, vista_error *error)
{
    double q[4];
    vista_world_frame(vista_scene_world(p->scene), def.position, q);
    if (vista_is_unturned(q))
        return vista_emission_add(p, &effect, &def, sprite, e, error);
    const vista_basis frame = {{vista_rotate(q, (vista_vec3){1, 0, 0}),
                                vista_rotate(q, (vista_vec3){0, 1, 0}),
                                vista_rotate(q, (vista_vec3){0, 0, 1})},
                               vista_vec3_load(def.position)};
    turn(q, effect.acceleration);
    turn(q, effect.gravity);
    memset(def.position, 0, sizeof def.position);
    VISTA_TRY(vista_emission_add(p, &effect, &def, sprite, e, error));
    (*e)->matrix = frame;
    (*e)->has_changed = true;
    return VISTA_OK;
}

static vista_status add_place(vista_particles *p, const vista_effect_record *record,
                              const vista_place_record *place, vista_sprite *sprite,
                              const vista_node *node, vista_error *error)
{
    const char *tag = record->name;
    vista_emission *e;
    vista_emitter_def def = {.seed = place->seed,
                             .head_start =
                                 fmod(p->clock, CLOCK_PERIOD) + record->effect.lifetime + 1,
                             .tags = &tag,
                             .tag_count = *tag != '\0'};
    const vista_placement *placement = &vista_asset_of(vista_entry_of(node))->placement;
    vista_vec3_store(def.position, vista_add(vista_vec3_load(place->position),
                                             vista_placement_metres(placement)));
    VISTA_TRY(add_upright(p, record->effect, def, sprite, &e, error));
    e->tile = node->index;
    e->range = record->range;
    p->world_emitters++;
    return VISTA_OK;
}

static vista_status add_effect(vista_particles *p, const vista_emitter_tile *tile, uint32_t effect,
                               const vista_node *node, vista_error *error)
{
    const vista_effect_record *record = &tile->effects[effect];
    vista_sprite *sprite = NULL;
    if (record->width) {
        const vista_texture texture = {record->width, record->height,
                                       .data = tile->pixels + (size_t)4 * record->first_pixel,
                                       .data_size = (size_t)4 * record->width * record->height};
        VISTA_TRY(vista_sprite_acquire(p, &texture, &sprite, error));
    }
    vista_status status = VISTA_OK;
    for (uint32_t i = 0; status == VISTA_OK && i < tile->place_count; i++)
        if (tile->places[i].effect == effect)
            status = add_place(p, record, &tile->places[i], sprite, node, error);
    vista_sprite_release(p, sprite);
    return status;
}

static vista_status add_tile(vista_particles *p, const vista_node *node, vista_error *error)
{
    vista_emitter_tile tile;
    if (!node->data)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "its data was released before vista_particles_update");
    VISTA_TRY(vista_parse_emitter_tile((vista_bytes){node->data, node->data_size}, &tile, error));
    if (tile.place_count > MAX_WORLD_EMITTERS - p->world_emitters)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d emitters would be in memory",
                          MAX_WORLD_EMITTERS);
    for (uint32_t effect = 0; effect < tile.effect_count; effect++)
        VISTA_TRY(add_effect(p, &tile, effect, node, error));
    return VISTA_OK;
}

static void take_in(vista_particles *p, const vista_node *node)
{
    vista_error error;
    p->tiles.items[node->index] = (vista_taken_tile){node->hash, .is_taken = true};
    if (add_tile(p, node, &error) == VISTA_OK)
        return;
    vista_error_prefix(&error, VISTA_EMITTER_LAYER " tile %d/%d/%d", (int)node->tile.level,
                       (int)node->tile.x, (int)node->tile.z);
    char *failure = vista_copy_string(p->allocator, error.message);
    if (failure && !VISTA_PUSH(p->allocator, p->failures, failure))
        vista_release(p->allocator, failure);
}

static bool holds_emitters(const vista_node *node)
{
    return node->kind == VISTA_NODE_DATA && !strcmp(node->layer, VISTA_EMITTER_LAYER);
}

static bool any_holds_emitters(vista_node *const *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (holds_emitters(nodes[i]))
            return true;
    return false;
}

static void let_go_of_the_departed(vista_particles *p)
{
    for (const vista_node *node = NULL; (node = vista_node_next(p->scene, node));)
        if (node->index < p->tiles.count && p->tiles.items[node->index].hash == node->hash)
            p->tiles.items[node->index].is_resident = true;
    VISTA_EACH (const vista_emitter_slot, slot, p->slots)
        if (slot->emission && slot->emission->tile != VISTA_NONE &&
            !p->tiles.items[slot->emission->tile].is_resident)
            vista_emission_remove(p, slot->emission);
    VISTA_EACH (vista_taken_tile, tile, p->tiles) {
        tile->is_taken &= tile->is_resident;
        tile->is_resident = false;
    }
}

/* False if memory runs out. */
static bool take_in_the_arrived(vista_particles *p)
{
    for (const vista_node *node = NULL; (node = vista_node_next(p->scene, node));) {
        if (!holds_emitters(node))
            continue;
        while (p->tiles.count <= node->index)
            if (!VISTA_PUSH(p->allocator, p->tiles, (vista_taken_tile){0}))
                return false;
        if (!p->tiles.items[node->index].is_taken)
            take_in(p, node);
    }
    return true;
}

/* The frame's lists only say when to look, so a host may skip updates or start late. */
void vista_particles_page(vista_particles *p)
{
    const vista_frame *frame = &p->scene->frame;
    const bool has_news = p->next_tick == 0 || p->next_tick != p->scene->lod.tick ||
                          any_holds_emitters(frame->loaded, frame->loaded_count) ||
                          any_holds_emitters(frame->unloaded, frame->unloaded_count);
    p->next_tick = p->scene->lod.tick + 1;
    if (!has_news)
        return;
    let_go_of_the_departed(p);
    if (!take_in_the_arrived(p))
        p->next_tick = 0;
}
