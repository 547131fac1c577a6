/* VistaLod: a scene with no world, which is updated once in each frame. */
#include <string.h>

#include "camera.h"
#include "files.h"
#include "lod.h"

enum { AUTOMATIC };
enum { MOST_CAMERAS = 4 };

static struct {
    gd_object *object;
    vista_scene *scene;
    vista_group *groups;
    lod_node **nodes;
    size_t count, group_capacity, node_capacity;
    double time;
    uint32_t camera_count;
    bool has_viewer, is_idle;
} service;

vista_lod *lod_service(void)
{
    return vista_scene_lod(service.scene);
}

bool lod_service_is_idle(void)
{
    return service.is_idle;
}

variant lod_check(vista_status status, const vista_error *error)
{
    if (status != VISTA_OK)
        gd_report(error->message);
    return gd_bool(status == VISTA_OK);
}

static variant scene_tree(void)
{
    return gd_ask(gd.engine, "get_main_loop");
}

void lod_service_add(lod_node *node, const vista_group_def *def)
{
    const variant signal = gd_name("process_frame"),
                  tick = gd_callable(service.object->self, "_tick");
    vista_error error;
    if (!gd_is_true(lod_check(vista_group_add(lod_service(), def, &node->group, &error), &error)))
        return;
    if (!gd_is_true(gd_call(scene_tree(), "is_connected", signal, tick)))
        gd_call(scene_tree(), "connect", signal, tick);
    node->index = service.count++;
    service.groups =
        gd_grow(service.groups, &service.group_capacity, service.count, sizeof(vista_group));
    service.nodes = gd_grow(service.nodes, &service.node_capacity, service.count, sizeof(void *));
    service.groups[node->index] = node->group;
    service.nodes[node->index] = node;
}

void lod_service_remove(lod_node *node)
{
    if (!node->group.generation)
        return;
    vista_group_remove(lod_service(), node->group, NULL);
    node->group = (vista_group){0};
    service.count--;
    service.groups[node->index] = service.groups[service.count];
    service.nodes[node->index] = service.nodes[service.count];
    service.nodes[node->index]->index = node->index;
}

/* ---- A frame -------------------------------------------------------------------------------- */

static void announce(const char *signal, const vista_group *groups, uint32_t count, bool has_level)
{
    for (uint32_t i = 0; i < count; i++) {
        vista_state state = VISTA_STATE_INIT;
        vista_group_state(lod_service(), groups[i], &state, NULL);
        const variant node = ((const lod_node *)state.user)->object.self;
        if (has_level)
            gd_emit(node, gd_name(signal), gd_int(state.level));
        else
            gd_emit(node, gd_name(signal));
    }
}

static void announce_events(void)
{
    const vista_events *events = vista_lod_events(lod_service());
    announce("level_changed", events->level_changed, events->level_changed_count, true);
    announce("shown", events->shown, events->shown_count, false);
    announce("culled", events->hidden, events->hidden_count, false);
    if (events->profile_changed)
        gd_emit(service.object->self, gd_name("profile_changed"),
                gd_string(vista_lod_profile(lod_service())));
    if (events->scale_changed)
        gd_emit(service.object->self, gd_name("scale_changed"),
                gd_float(vista_lod_budget(lod_service())->scale));
}

/* Until its first decision a node stays as it is. */
static void apply(lod_node *n, int level, bool is_impostor, bool casts_shadows)
{
    if (n->is_applied && level == n->level && is_impostor == n->is_impostor &&
        casts_shadows == n->casts_shadows)
        return;
    vista_state state = VISTA_STATE_INIT;
    vista_group_state(lod_service(), n->group, &state, NULL);
    n->is_applied = state.reason != VISTA_REASON_UNDECIDED;
    n->level = level;
    n->is_impostor = is_impostor;
    n->casts_shadows = casts_shadows;
    if (n->is_applied)
        levels_show(&n->levels, level, is_impostor, casts_shadows);
}

static void animate(lod_node *n, double seconds, bool is_due)
{
    n->unplayed_seconds += seconds;
    if (!is_due)
        return;
    seconds = n->unplayed_seconds;
    n->unplayed_seconds = 0;
    levels_animate(&n->levels, seconds);
}

/* Showing and animating run the game's code, which may add and remove nodes. One that has lost its
 * place by then waits for the next frame. */
static bool is_in_place(const vista_group *groups, size_t i)
{
    return i < service.count && service.groups[i].slot == groups[i].slot &&
           service.groups[i].generation == groups[i].generation;
}

static void apply_all(double seconds)
{
    const size_t count = service.count;
    vista_group *groups = gd_allocate(count, sizeof *groups);
    int8_t *chosen = gd_allocate(count, sizeof *chosen);
    bool *flags = gd_allocate(3 * count, sizeof *flags);
    const vista_state_arrays read = {sizeof read, chosen, flags, flags + count, flags + 2 * count};
    for (size_t i = 0; i < count; i++)
        groups[i] = service.groups[i];
    vista_groups_read(lod_service(), groups, count, &read, NULL);
    for (size_t i = 0; i < count; i++) {
        if (is_in_place(groups, i))
            apply(service.nodes[i], chosen[i], read.impostors[i], read.shadows[i]);
        if (is_in_place(groups, i) && service.nodes[i]->levels.is_animated)
            animate(service.nodes[i], seconds, service.is_idle || read.should_update[i]);
    }
    gd_free(groups);
    gd_free(chosen);
    gd_free(flags);
}

static variant update(void *self, const variant *arguments)
{
    (void)self;
    const double seconds = gd_to_float(arguments[0]);
    vista_scene_update(service.scene, service.time += seconds);
    announce_events();
    apply_all(seconds);
    return gd_null;
}

/* All cameras see the same nodes, so each node must suit the nearest. The service has one viewer,
 * so a node is put where it lies from that viewer as it does from its nearest camera. */
static void gather_round_first(const vista_view *views, uint32_t count)
{
    for (size_t i = 0; i < service.count; i++) {
        const double *center = service.nodes[i]->center, *nearest = views[0].position;
        double at[3];
        for (uint32_t k = 1; k < count; k++)
            if (distance_between(center, views[k].position) < distance_between(center, nearest))
                nearest = views[k].position;
        for (int axis = 0; axis < 3; axis++)
            at[axis] = center[axis] + (views[0].position[axis] - nearest[axis]);
        vista_group_move(lod_service(), service.groups[i], at, NULL);
    }
}

static void follow_cameras(const variant *cameras, uint32_t count)
{
    const pose same = pose_of((double[3]){0}, NO_ROTATION);
    vista_view views[MOST_CAMERAS] = {0};
    for (uint32_t i = 0; i < count; i++)
        views[i] = camera_view(cameras[i], &same);
    vista_view_set(service.scene, 0, count ? views : NULL, NULL);
    if (count > 1 || service.camera_count > 1)
        gather_round_first(views, count);
    service.camera_count = count;
}

static bool has_own_viewer(void)
{
    vista_value name = VISTA_VALUE_INIT;
    return service.has_viewer ||
           (vista_scene_get(service.scene, "viewer", &name) &&
            (name.kind == VISTA_VALUE_STRING || name.kind == VISTA_VALUE_NUMBER));
}

static variant tick(void *self, const variant *arguments)
{
    (void)arguments;
    const bool is_on = gd_is_true(service.object->values[AUTOMATIC]) && service.count;
    const variant root = gd_ask(scene_tree(), "get_root");
    variant cameras[MOST_CAMERAS];
    follow_cameras(cameras, is_on ? cameras_find(root, gd_null, cameras, MOST_CAMERAS) : 0);
    service.is_idle = is_on && !service.camera_count && !has_own_viewer();
    const variant seconds = gd_ask(root, "get_process_delta_time");
    if (service.is_idle)
        apply_all(gd_to_float(seconds));
    else if (is_on)
        update(self, &seconds);
    return gd_null;
}

/* ---- Controls ------------------------------------------------------------------------------- */

static vista_status add_mod(vista_config *config, variant keys, vista_error *error)
{
    vista_config *mod = vista_config_create(NULL);
    vista_status status = config_read_dictionary(mod, keys, error);
    if (status == VISTA_OK)
        status = vista_config_add_mod(config, mod, error);
    vista_config_destroy(mod);
    return status;
}

static variant configure(void *self, const variant *arguments)
{
    (void)self;
    vista_config *config = vista_config_create(NULL);
    vista_error error;
    gd_find_singletons();
    vista_status status = config_read_dictionary(config, arguments[0], &error);
    for (int64_t i = 0; status == VISTA_OK && i < gd_size(arguments[1]); i++)
        status = add_mod(config, gd_get(arguments[1], gd_int(i)), &error);
    if (status == VISTA_OK)
        status = vista_scene_configure(service.scene, config, &error);
    vista_config_destroy(config);
    return lod_check(status, &error);
}

static variant set_viewer(void *self, const variant *arguments)
{
    (void)self;
    vista_error error;
    double at[3];
    gd_to_vector(arguments[0], at);
    service.has_viewer = true;
    return lod_check(vista_lod_set_viewer(lod_service(), at, &error), &error);
}

static variant set_profile(void *self, const variant *arguments)
{
    (void)self;
    const char *name = gd_to_text(arguments[0]);
    vista_error error;
    return lod_check(vista_lod_set_profile(lod_service(), *name ? name : NULL, &error), &error);
}

static variant set_number(vista_status set(vista_lod *, double, vista_error *), variant value)
{
    vista_error error;
    return lod_check(set(lod_service(), gd_to_float(value), &error), &error);
}

static variant set_fov(void *self, const variant *arguments)
{
    (void)self;
    return set_number(vista_lod_set_fov, arguments[0]);
}

static variant set_view_distance(void *self, const variant *arguments)
{
    (void)self;
    return set_number(vista_lod_set_view_distance, arguments[0]);
}

static variant report_frame(void *self, const variant *arguments)
{
    (void)self;
    return set_number(vista_lod_report_frame, arguments[0]);
}

static variant refresh(void *self, const variant *arguments)
{
    (void)self, (void)arguments;
    vista_lod_refresh(lod_service());
    return gd_null;
}

static variant get_scale(void *self, const variant *arguments)
{
    (void)self, (void)arguments;
    return gd_float(vista_lod_budget(lod_service())->scale);
}

/* ---- The singleton -------------------------------------------------------------------------- */

static void create(void *self)
{
    if (!service.object)
        service.object = self;
}

void lod_service_start(void)
{
    const vista_scene_options options = {sizeof options, &gd_allocator};
    service.scene = vista_scene_create(&options, NULL);
    const variant made =
        gd_call(gd_singleton("ClassDB"), "instantiate", gd_name(lod_service_class.name));
    gd_call(gd_singleton("Engine"), "register_singleton", gd_name("VistaLod"), made);
}

void lod_service_stop(void)
{
    gd_call(gd_singleton("Engine"), "unregister_singleton", gd_name("VistaLod"));
    GD_FUNCTION(ObjectDestroy, "object_destroy")(*(void **)gd_inside(&service.object->self));
    vista_scene_destroy(service.scene);
    gd_free(service.groups);
    gd_free(service.nodes);
    memset(&service, 0, sizeof service);
}

static const gd_property properties[] = {
    [AUTOMATIC] = {"automatic", GD(BOOL),
                   "Whether it follows the camera and updates in each frame. If not, call "
                   "[method set_viewer] and [method update].",
                   .initial = 1},
    {0}};

static const gd_method methods[] = {
    {"configure",
     configure,
     GD(BOOL),
     "Replaces the configuration, and the mods that lie over it.",
     {{"configuration", GD(DICTIONARY)}, {"mods", GD(ARRAY)}},
     1},
    {"set_profile",
     set_profile,
     GD(BOOL),
     "The player's choice. An empty name withdraws it.",
     {{"profile", GD(STRING)}}},
    {"set_view_distance",
     set_view_distance,
     GD(BOOL),
     "Multiplies every threshold.",
     {{"factor", GD(FLOAT)}}},
    {"report_frame",
     report_frame,
     GD(BOOL),
     "Gives the frame budget one frame's time.",
     {{"milliseconds", GD(FLOAT)}}},
    {"get_scale", get_scale, GD(FLOAT), "The frame budget's scale."},
    {"refresh", refresh, GD(NIL), "Adds a decision at the next update."},
    {"set_viewer",
     set_viewer,
     GD(BOOL),
     "The viewer, where no camera is followed.",
     {{"position", GD(VECTOR3)}}},
    {"set_fov", set_fov, GD(BOOL), "Its vertical field of view.", {{"degrees", GD(FLOAT)}}},
    {"update", update, GD(NIL), "Decides, and applies that to every node.", {{"delta", GD(FLOAT)}}},
    {"_tick", tick, GD(NIL), "The scene tree calls this in each frame."},
    {0}};

static const gd_method signals[] = {
    {"profile_changed", .help = "Another profile is in force.",
     .parameters = {{"profile", GD(STRING)}}},
    {"scale_changed", .help = "The frame budget has moved.", .parameters = {{"scale", GD(FLOAT)}}},
    {0}};

static const gd_method *const tables[] = {methods, NULL};

const gd_class lod_service_class = {.name = "VistaLod",
                                    .parent = "Object",
                                    .help = "The singleton that decides for every [VistaLod3D].",
                                    .size = sizeof(gd_object),
                                    .runs_in_editor = true,
                                    .properties = properties,
                                    .methods = tables,
                                    .signals = signals,
                                    .create = create};
