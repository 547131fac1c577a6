/* VistaWorld3D's methods that change the scene: edits, saves, mounts and routes. */
#include <string.h>

#include "files.h"
#include "world.h"

/* Makes a call that takes the scene first and the error last, and gives whether it succeeded. */
#define ATTEMPT(w, function, ...)                                                                  \
    (world_is_open(w) && world_check(w, function((w)->scene, __VA_ARGS__, &(w)->error)))

/* A mount or a route is one integer to a script, and never 0. */
#define GIVE_HANDLE(handle) gd_int((int64_t)((uint64_t)(handle).generation << 32 | (handle).slot))
#define TAKE_HANDLE(type, value)                                                                   \
    ((type){(uint32_t)gd_to_int(value), (uint32_t)((uint64_t)gd_to_int(value) >> 32)})

static vista_instance_def take_transform(const world *w, variant transform)
{
    const pose in_godot = pose_from_godot(transform), p = pose_product(&w->to_world, &in_godot);
    const variant basis = gd_get(pose_to_godot(&p), gd_string("basis"));
    const variant rotation = gd_ask(basis, "get_rotation_quaternion");
    const variant scale = gd_ask(basis, "get_scale");
    vista_instance_def def = VISTA_INSTANCE_DEF_INIT;
    memcpy(def.position, p.origin, sizeof def.position);
    memcpy(def.rotation, gd_inside(&rotation), sizeof def.rotation);
    memcpy(def.scale, gd_inside(&scale), sizeof def.scale);
    return def;
}

static variant add_instance(void *self, const variant *arguments)
{
    world *w = self;
    if (!world_is_open(w))
        return gd_int(0);
    vista_instance_def def = take_transform(w, arguments[1]);
    uint64_t id;
    def.model = gd_to_text(arguments[0]);
    return gd_int(ATTEMPT(w, vista_edit_add, &def, &id) ? (int64_t)id : 0);
}

static variant move_instance(void *self, const variant *arguments)
{
    world *w = self;
    if (!world_is_open(w))
        return gd_bool(false);
    const vista_instance_def to = take_transform(w, arguments[1]);
    return gd_bool(
        ATTEMPT(w, vista_edit_move, gd_to_int(arguments[0]), to.position, to.rotation, to.scale));
}

static variant remove_instance(void *self, const variant *arguments)
{
    world *w = self;
    return gd_bool(ATTEMPT(w, vista_edit_remove, gd_to_int(arguments[0])));
}

static variant set_instance_hidden(void *self, const variant *arguments)
{
    world *w = self;
    const uint64_t id = (uint64_t)gd_to_int(arguments[0]);
    return gd_bool(ATTEMPT(w, vista_scene_hide_ids, &id, 1, gd_is_true(arguments[1])));
}

static variant raise_ground(void *self, const variant *arguments)
{
    world *w = self;
    double at[3];
    world_take_position(w, arguments[0], at);
    return gd_bool(
        ATTEMPT(w, vista_edit_raise, at, gd_to_float(arguments[1]), gd_to_float(arguments[2])));
}

static variant cut_hole(void *self, const variant *arguments)
{
    world *w = self;
    double at[3];
    world_take_position(w, arguments[0], at);
    return gd_bool(ATTEMPT(w, vista_edit_hole, at, gd_to_float(arguments[1])));
}

static variant fill_hole(void *self, const variant *arguments)
{
    world *w = self;
    double at[3];
    world_take_position(w, arguments[0], at);
    return gd_bool(ATTEMPT(w, vista_edit_fill, at, gd_to_float(arguments[1])));
}

static variant save_edits(void *self, const variant *arguments)
{
    world *w = self;
    return gd_bool(ATTEMPT(w, vista_edits_save, files_system_path(arguments[0])));
}

static variant load_edits(void *self, const variant *arguments)
{
    world *w = self;
    return gd_bool(ATTEMPT(w, vista_edits_load, files_save_path(arguments[0])));
}

static variant mount_with(world *w, variant path, const vista_mount_def *def)
{
    vista_mount made;
    if (!world_check(w, files_check_world(path, &w->error)))
        return gd_int(0);
    return ATTEMPT(w, vista_scene_mount, files_world_path(path), def, &made) ? GIVE_HANDLE(made)
                                                                             : gd_int(0);
}

static variant mount(void *self, const variant *arguments)
{
    return mount_with(self, arguments[0], NULL);
}

static variant mount_at(void *self, const variant *arguments)
{
    vista_mount_def def = {sizeof def, .has_offset = true};
    world_take_position(self, arguments[1], def.offset);
    return mount_with(self, arguments[0], &def);
}

static variant unmount(void *self, const variant *arguments)
{
    world *w = self;
    return gd_bool(ATTEMPT(w, vista_scene_unmount, TAKE_HANDLE(vista_mount, arguments[0])));
}

static void announce_route(void *self, const vista_route_result *result)
{
    const world *w = self;
    const variant points = gd_empty(GD(PACKED_VECTOR3_ARRAY));
    for (uint32_t i = 0; i < result->point_count; i++)
        gd_call(points, "append", world_give_position(w, result->points + 3 * i));
    gd_emit(w->object.self, gd_name("route_finished"), GIVE_HANDLE(result->route), points,
            gd_string(result->reason));
}

static variant request_route(void *self, const variant *arguments)
{
    world *w = self;
    vista_route_def def = {sizeof def, .done = announce_route, .user = w,
                           .radius = gd_to_float(arguments[2]),
                           .height = gd_to_float(arguments[3])};
    vista_route route;
    world_take_position(w, arguments[0], def.from);
    world_take_position(w, arguments[1], def.to);
    w->has_routes = w->has_routes || ATTEMPT(w, vista_nav_start_threaded, NULL, 1);
    return w->has_routes && ATTEMPT(w, vista_route_request, &def, &route) ? GIVE_HANDLE(route)
                                                                          : gd_int(0);
}

static variant cancel_route(void *self, const variant *arguments)
{
    world *w = self;
    return gd_bool(ATTEMPT(w, vista_route_cancel, TAKE_HANDLE(vista_route, arguments[0])));
}

const gd_method world_edits[] = {
    {"add_instance",
     add_instance,
     GD(INT),
     "Places one of the world's models. Gives its id, or 0.",
     {{"model", GD(STRING)}, {"transform", GD(TRANSFORM3D)}}},
    {"move_instance",
     move_instance,
     GD(BOOL),
     "Moves an instance, which keeps its id.",
     {{"id", GD(INT)}, {"transform", GD(TRANSFORM3D)}}},
    {"remove_instance",
     remove_instance,
     GD(BOOL),
     "Removes an instance or a building.",
     {{"id", GD(INT)}}},
    {"set_instance_hidden",
     set_instance_hidden,
     GD(BOOL),
     "Hides one, or shows it again.",
     {{"id", GD(INT)}, {"hidden", GD(BOOL)}}},
    {"raise_ground",
     raise_ground,
     GD(BOOL),
     "Makes a hill, or with a negative height a hollow.",
     {{"center", GD(VECTOR3)}, {"radius", GD(FLOAT)}, {"height", GD(FLOAT)}}},
    {"cut_hole",
     cut_hole,
     GD(BOOL),
     "Cuts a disc out of the ground.",
     {{"center", GD(VECTOR3)}, {"radius", GD(FLOAT)}}},
    {"fill_hole",
     fill_hole,
     GD(BOOL),
     "Puts back what was cut out.",
     {{"center", GD(VECTOR3)}, {"radius", GD(FLOAT)}}},
    {"save_edits",
     save_edits,
     GD(BOOL),
     "Writes all edits, and all that is hidden, to a file.",
     {{"path", GD(STRING)}}},
    {"load_edits",
     load_edits,
     GD(BOOL),
     "Puts the edits of a save in place of the world's.",
     {{"path", GD(STRING)}}},
    {"mount",
     mount,
     GD(INT),
     "Lays another world over this one. Gives the mount, or 0.",
     {{"path", GD(STRING)}}},
    {"mount_at",
     mount_at,
     GD(INT),
     "The same, with its origin at a position.",
     {{"path", GD(STRING)}, {"position", GD(VECTOR3)}}},
    {"unmount", unmount, GD(BOOL), "Takes a mounted world away.", {{"mount", GD(INT)}}},
    {"request_route",
     request_route,
     GD(INT),
     "Searches for a way to walk, which [signal route_finished] brings. Gives the route, or 0.",
     {{"from", GD(VECTOR3)}, {"to", GD(VECTOR3)}, {"radius", GD(FLOAT)}, {"height", GD(FLOAT)}},
     2},
    {"cancel_route", cancel_route, GD(BOOL), "Ends a search.", {{"route", GD(INT)}}},
    {0}};
