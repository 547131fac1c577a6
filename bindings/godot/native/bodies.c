#include "bodies.h"

#include <stdio.h>
#include <string.h>

#include "hold.h"

/* As shares of the radius: how far a body goes before its lease follows, and how far from where
 * that was last ready it may be. */
static const double STEP = 0.125, SAFE = 0.75;

/* In metres. A step longer than JUMP may have led through the ground. */
static const double DEEPEST_FLOOR = 1000, DEEPEST_DIP = 0.25, RESCUE_HEIGHT = 2, JUMP = 0.25;

typedef struct body {
    variant node;
    int64_t id;
    vista_lease lease;
    double radius, center[3], ready_center[3], last_place[3];
    hold hold;
    variant held[SOLID_KINDS]; /* dictionaries, as sets of keys */
    bool is_listed, was_ready, has_failed, is_held, may_be_buried;
} body;

void bodies_open(bodies *b, variant owner)
{
    *b = (bodies){owner};
}

void bodies_take_scene(bodies *b, vista_scene *scene)
{
    b->scene = scene;
    solids_open(&b->solids, scene, b->owner);
}

static void drop(bodies *b, body *it, solid_kind kind, int64_t key)
{
    if (gd_is_true(gd_call(it->held[kind], "erase", gd_int(key))))
        solids_drop(&b->solids, kind, key);
}

static void release(bodies *b, body *it)
{
    if (it->lease.generation)
        vista_lease_release(b->scene, it->lease, NULL);
    it->lease = (vista_lease){0};
    it->was_ready = false;
    for (int kind = 0; kind < SOLID_KINDS; kind++) {
        const variant keys = gd_ask(it->held[kind], "keys");
        for (int64_t i = gd_size(keys); i-- > 0;)
            drop(b, it, kind, gd_to_int(gd_get(keys, gd_int(i))));
    }
}

static void remove_body(bodies *b, body *it)
{
    release(b, it);
    for (int kind = 0; kind < SOLID_KINDS; kind++)
        gd_keep(&it->held[kind], gd_null);
    *it = b->items[--b->count];
}

/* The group seldom changes, so the search begins where the body was in the last step. */
static body *find_or_add(bodies *b, variant node, size_t likely)
{
    const int64_t id = gd_to_int(gd_ask(node, "get_instance_id"));
    for (size_t i = 0; i < b->count; i++)
        if (b->items[(likely + i) % b->count].id == id)
            return &b->items[(likely + i) % b->count];
    b->items = gd_grow(b->items, &b->capacity, b->count + 1, sizeof *b->items);
    body *it = &b->items[b->count++];
    *it = (body){node, id};
    for (int kind = 0; kind < SOLID_KINDS; kind++)
        gd_keep(&it->held[kind], gd_empty(GD(DICTIONARY)));
    return it;
}

static const char *describe_failure(bodies *b, const body *it, const char *cause)
{
    snprintf(b->failure, sizeof b->failure, "the body %.100s has no ground: %.300s",
             gd_is_true(it->node) ? gd_to_text(gd_ask(it->node, "get_name")) : "", cause);
    return b->failure;
}

static void take_lease(bodies *b, body *it, const double at[3])
{
    const vista_lease_def def = {sizeof def, {at[0], at[1], at[2]}, it->radius};
    vista_error error;
    memcpy(it->center, at, sizeof it->center);
    if (vista_lease_take(b->scene, &def, &it->lease, &error) == VISTA_OK || it->has_failed)
        return;
    it->has_failed = true;
    gd_report(describe_failure(
        b, it,
        it->radius >= 0 ? error.message : "body_radius, or its vistalod_radius, is negative"));
}

static bool has_floor(variant node, variant far_below)
{
    const variant itself = gd_empty(GD(ARRAY));
    gd_call(itself, "append", gd_ask(node, "get_rid"));
    const variant ray = gd_new("PhysicsRayQueryParameters3D");
    gd_put(ray, "from", gd_ask(node, "get_global_position"));
    gd_put(ray, "to", far_below);
    gd_put(ray, "collision_mask", gd_ask(node, "get_collision_mask"));
    gd_put(ray, "exclude", itself);
    return gd_is_true(gd_call(gd_ask(gd_ask(node, "get_world_3d"), "get_direct_space_state"),
                              "intersect_ray", ray));
}

/* One that is under the ground, with nothing below it, would fall for ever. Returns false while it
 * is too near the surface to tell. */
static bool rescue(const bodies *b, const body *it, const double at[3])
{
    vista_hit ground = VISTA_HIT_INIT;
    double way[3], place[3], level[4];
    if (!gd_is_class(it->node, "PhysicsBody3D") ||
        !(gd_to_int(gd_ask(it->node, "get_collision_mask")) & b->solids.layers) ||
        !vista_ground_under(b->scene, at, &ground))
        return true;
    vista_world_frame(vista_scene_world(b->scene), at, level);
    const pose upright = pose_of(ground.position, level), to_upright = pose_inverse(&upright);
    pose_move(&to_upright, at, way);
    if (way[1] > -DEEPEST_DIP)
        return way[1] >= 0;
    const pose in_godot = pose_product(&b->solids.to_godot, &upright);
    pose_move(&in_godot, (double[]){0, way[1] - DEEPEST_FLOOR, 0}, place);
    if (has_floor(it->node, gd_vector(place)))
        return true;
    pose_move(&in_godot, (double[]){0, RESCUE_HEIGHT, 0}, place);
    gd_call(it->node, "set_global_position", gd_vector(place));
    return true;
}

static void follow_with_lease(bodies *b, body *it, const double at[3], double radius)
{
    radius =
        gd_to_float(gd_call(it->node, "get_meta", gd_name("vistalod_radius"), gd_float(radius)));
    if (radius != it->radius)
        release(b, it);
    it->radius = radius;
    if (!it->lease.generation)
        take_lease(b, it, at);
    else if (distance_between(at, it->center) > STEP * radius &&
             vista_lease_move(b->scene, it->lease, at, NULL) == VISTA_OK)
        memcpy(it->center, at, sizeof it->center);
    /* Once it has strayed, what it had may be gone, even if it comes back. */
    it->was_ready &= distance_between(at, it->ready_center) <= SAFE * radius;
}

static void follow(bodies *b, body *it, const pose *to_world, double radius)
{
    double at[3];
    it->is_listed = true;
    if (it->is_held)
        hold_keep(&it->hold, it->node);
    gd_to_vector(gd_ask(it->node, "get_global_position"), at);
    pose_move(to_world, at, at);
    if (b->scene)
        follow_with_lease(b, it, at, radius);
    it->may_be_buried |= it->is_held || distance_between(at, it->last_place) > JUMP;
    memcpy(it->last_place, at, sizeof at);
    if (it->was_ready && it->may_be_buried) {
        it->may_be_buried = !rescue(b, it, at);
        if (!it->may_be_buried && gd_is_class(it->node, "RigidBody3D"))
            gd_call(it->node, "set_sleeping", gd_bool(false));
    }
    if (!it->was_ready && !it->is_held)
        it->hold = hold_begin(it->node);
    it->is_held = !it->was_ready;
}

void bodies_follow(bodies *b, const pose *to_world, double radius)
{
    if (!gd_is_true(b->owner))
        return;
    const variant nodes =
        gd_call(gd_ask(b->owner, "get_tree"), "get_nodes_in_group", gd_name(BODY_GROUP));
    const int64_t count = gd_size(nodes);
    const variant own_world = count ? gd_ask(b->owner, "get_world_3d") : gd_null;
    for (int64_t i = 0; i < count; i++) {
        const variant node = gd_get(nodes, gd_int(i));
        if (gd_is_class(node, "Node3D") && gd_is_true(gd_ask(node, "is_inside_tree")) &&
            gd_is_same(gd_ask(node, "get_world_3d"), own_world))
            follow(b, find_or_add(b, node, (size_t)i), to_world, radius);
    }
    for (size_t i = b->count; i-- > 0;)
        if (b->items[i].is_listed)
            b->items[i].is_listed = false;
        else
            remove_body(b, &b->items[i]);
}

void bodies_place(bodies *b, const pose *to_godot, uint32_t layers)
{
    solids_place(&b->solids, to_godot, layers);
    for (size_t i = 0; i < b->count; i++)
        b->items[i].may_be_buried = true;
}

bool bodies_is_holding(const bodies *b, variant node)
{
    for (size_t i = 0; i < b->count; i++)
        if (gd_is_same(b->items[i].node, node))
            return b->items[i].is_held;
    return false;
}

static void drop_what_left(bodies *b, body *it, const vista_lease_state *state)
{
    it->may_be_buried |= state->left_node_count && state->entered_node_count;
    for (uint32_t i = 0; i < state->left_node_count; i++)
        drop(b, it, SOLID_TILE, state->left_nodes[i]->index);
    for (uint32_t i = 0; i < state->left_count; i++)
        drop(b, it, SOLID_INSTANCE, (int64_t)state->left[i]);
}

static void hold_what_entered(bodies *b, body *it, const vista_lease_state *state)
{
    for (uint32_t i = 0; i < state->entered_node_count; i++) {
        gd_set(it->held[SOLID_TILE], gd_int(state->entered_nodes[i]->index), gd_null);
        solids_hold_tile(&b->solids, state->entered_nodes[i]);
    }
    for (uint32_t i = 0; i < state->entered_count; i++) {
        gd_set(it->held[SOLID_INSTANCE], gd_int((int64_t)state->entered[i]->id), gd_null);
        solids_hold_instance(&b->solids, state->entered[i]);
    }
}

/* Tiles are urgent for a body that waits, and where they may replace others, as after an edit. All
 * that left goes first, since something may leave and enter again with another shape. */
static bool exchange_solids(bodies *b)
{
    bool is_urgent = false;
    const vista_lease_state *state;
    for (size_t i = 0; i < b->count; i++)
        if ((state = vista_lease_read(b->scene, b->items[i].lease))) {
            is_urgent |= b->items[i].is_held || state->left_node_count;
            drop_what_left(b, &b->items[i], state);
        }
    for (size_t i = 0; i < b->count; i++)
        if ((state = vista_lease_read(b->scene, b->items[i].lease)))
            hold_what_entered(b, &b->items[i], state);
    return is_urgent;
}

/* Any collider may differ in a changed world, so then the leases begin anew. */
const char *bodies_take_frame(bodies *b, const vista_frame *frame)
{
    const char *failure = NULL;
    for (size_t i = 0; frame->world_changed && i < b->count; i++)
        release(b, &b->items[i]);
    solids_build(&b->solids, exchange_solids(b));
    for (size_t i = 0; i < b->count; i++) {
        body *it = &b->items[i];
        const vista_lease_state *state = vista_lease_read(b->scene, it->lease);
        if (!state)
            continue;
        if (state->phase == VISTA_LEASE_READY && !b->solids.unbuilt_count) {
            it->was_ready = true;
            memcpy(it->ready_center, it->center, sizeof it->center);
        }
        if (*state->reason && !it->has_failed)
            failure = describe_failure(b, it,
                                       state->phase == VISTA_LEASE_FAILED
                                           ? "a part of the world near it keeps failing to load"
                                           : state->reason);
        it->has_failed = *state->reason;
    }
    return failure;
}

void bodies_close(bodies *b)
{
    while (b->count)
        remove_body(b, &b->items[0]);
    if (b->scene)
        solids_close(&b->solids);
    gd_free(b->items);
    *b = (bodies){0};
}
