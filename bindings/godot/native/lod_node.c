/* VistaLod3D: one group of the LOD service. */
#include "lod.h"
#include "pose.h"

enum { CATEGORY, KIND, RADIUS, COUNT, MODEL, LOD_NAME, FORCED_LEVEL };

static const char *text_or_none(const lod_node *n, int property)
{
    const char *text = gd_to_text(n->object.values[property]);
    return *text ? text : NULL;
}

static void move(lod_node *n)
{
    const variant transform = gd_ask(n->object.self, "get_global_transform");
    const pose p = pose_from_godot(transform);
    const variant scale = gd_ask(gd_ask(gd_get(transform, gd_string("basis")), "get_scale"), "abs");
    vista_error error;
    pose_move(&p, n->levels.center, n->center);
    lod_check(vista_group_move(lod_service(), n->group, n->center, &error), &error);
    vista_group_pose(lod_service(), n->group, NULL, gd_inside(&scale), NULL);
}

static void force(const lod_node *n)
{
    vista_error error;
    const int level = (int)gd_to_int(n->object.values[FORCED_LEVEL]);
    lod_check(vista_group_force(lod_service(), n->group, level, &error), &error);
}

/* Groups that start with an underscore are Godot's own. */
static uint32_t read_tags(const lod_node *n, const char *tags[VISTA_MAX_TAGS])
{
    const variant groups = gd_ask(n->object.self, "get_groups");
    uint32_t count = 0;
    for (int64_t i = 0; i < gd_size(groups) && count < VISTA_MAX_TAGS; i++) {
        tags[count] = gd_to_text(gd_get(groups, gd_int(i)));
        count += *tags[count] != '_';
    }
    return count;
}

static void leave(lod_node *n)
{
    lod_service_remove(n);
    levels_free(&n->levels);
}

static void join(lod_node *n)
{
    const char *tags[VISTA_MAX_TAGS];
    const double radius = gd_to_float(n->object.values[RADIUS]);
    leave(n);
    levels_find(&n->levels, n->object.self);
    vista_group_def def = {sizeof def,
                           .name = text_or_none(n, LOD_NAME),
                           .user = n,
                           .radius = (float)(radius < 0 ? n->levels.radius : radius),
                           .count = (uint32_t)gd_to_int(n->object.values[COUNT]),
                           .category = text_or_none(n, CATEGORY),
                           .kind = text_or_none(n, KIND),
                           .tags = tags,
                           .tag_count = read_tags(n, tags),
                           .model = text_or_none(n, MODEL)};
    if (def.model) { /* the first node of a model describes it */
        const vista_passport passport = {sizeof passport, def.model, n->levels.count,
                                         .impostor = n->levels.has_impostor};
        vista_lod_add_model(lod_service(), &passport, NULL);
    } else {
        def.level_count = n->levels.count;
        def.impostor = n->levels.has_impostor;
    }
    n->is_applied = false;
    levels_show(&n->levels, 0, false, true);
    lod_service_add(n, &def);
    if (!n->group.generation) {
        levels_free(&n->levels);
        return;
    }
    move(n);
    if (gd_to_int(n->object.values[FORCED_LEVEL]) != VISTA_FORCE_NONE)
        force(n);
}

static bool is_in_tree(const lod_node *n)
{
    return gd_is_true(gd_ask(n->object.self, "is_inside_tree"));
}

static void notify(void *self, int what)
{
    lod_node *n = self;
    if (what == GD_POST_ENTER_TREE) { /* its children are in the tree by now */
        gd_find_singletons();
        gd_call(n->object.self, "set_notify_transform", gd_bool(true));
        join(n);
    } else if (what == GD_EXIT_TREE) {
        leave(n);
    } else if (what == GD_TRANSFORM_CHANGED && n->group.generation) {
        move(n);
    }
}

static void changed(void *self, int property)
{
    lod_node *n = self;
    if (property == FORCED_LEVEL && n->group.generation)
        force(n);
    else if (is_in_tree(n))
        join(n);
}

static variant rescan(void *self, const variant *arguments)
{
    (void)arguments;
    if (is_in_tree(self))
        join(self);
    return gd_null;
}

static variant show_again(void *self, const variant *arguments)
{
    levels_show_again(&((lod_node *)self)->levels, (size_t)gd_to_int(arguments[0]));
    return gd_null;
}

static variant get_state(void *self, const variant *arguments)
{
    (void)arguments;
    const variant result = gd_empty(GD(DICTIONARY));
    vista_state state = VISTA_STATE_INIT;
    if (vista_group_state(lod_service(), ((lod_node *)self)->group, &state, NULL) != VISTA_OK ||
        state.reason == VISTA_REASON_UNDECIDED)
        return result;
    gd_put(result, "category", state.category ? gd_string(state.category) : gd_null);
    gd_put(result, "distance", gd_float(state.distance));
    gd_put(result, "level", gd_int(state.level));
    gd_put(result, "visible", gd_bool(state.visible));
    gd_put(result, "shadows", gd_bool(state.shadows));
    gd_put(result, "impostor", gd_bool(state.impostor));
    gd_put(result, "update_every", gd_int(state.update_every));
    gd_put(result, "reason", gd_string(vista_reason_name(state.reason)));
    return result;
}

static variant should_update(void *self, const variant *arguments)
{
    (void)arguments;
    return gd_bool(lod_service_is_idle() ||
                   vista_group_should_update(lod_service(), ((lod_node *)self)->group));
}

static variant explain(void *self, const variant *arguments)
{
    (void)arguments;
    vista_error error;
    const vista_explanation *why =
        vista_group_explain(lod_service(), ((lod_node *)self)->group, &error);
    return gd_string(why ? why->text : error.message);
}

static const gd_property properties[] = {
    [CATEGORY] = {"category", GD(STRING),
                  "Which rule it follows. With none, and no node group that names one, it stays at "
                  "level 0.",
                  GD_HINT_SUGGESTION, "props,vegetation,characters,vehicles,structures"},
    [KIND] = {"kind", GD(STRING), "A word for the configuration's [code]match[/code] lists."},
    [RADIUS] = {"radius", GD(FLOAT), "Of its bounding sphere. At -1 that of its meshes.",
                GD_HINT_RANGE, "-1,100,0.01,or_greater,suffix:m", -1},
    [COUNT] = {"count", GD(INT), "How many instances it stands for, in an instance budget.",
               GD_HINT_RANGE, "1,1000,1,or_greater", 1},
    [MODEL] = {"model", GD(STRING), "Its name among the configuration's [code]passports[/code]."},
    [LOD_NAME] = {"lod_name", GD(STRING),
                  "A unique name, for the configuration's [code]viewer[/code] to follow it."},
    [FORCED_LEVEL] = {"forced_level", GD(INT),
                      "A level to stay at. -1 is none, and -2 turns LOD off.", GD_HINT_RANGE,
                      "-2,7,1", VISTA_FORCE_NONE},
    {0}};

static const gd_method methods[] = {
    {"get_state", get_state, GD(DICTIONARY), "Its last decision. It is empty before the first."},
    {"should_update", should_update, GD(BOOL), "Whether its own logic is due in this frame."},
    {"explain", explain, GD(STRING), "Why it has its level."},
    {"rescan", rescan, GD(NIL), "Reads its children and its node groups again."},
    {"_show_again",
     show_again,
     GD(NIL),
     "A part calls this when it is shown or hidden.",
     {{"part", GD(INT)}}},
    {0}};

static const gd_method signals[] = {
    {"level_changed", .help = "It has another level, or went to or from its impostor.",
     .parameters = {{"level", GD(INT)}}},
    {"shown", .help = "It is no longer culled, or has had its first decision."},
    {"culled", .help = "It is too far, too small, or over its category's budget."},
    {0}};

static const gd_method *const tables[] = {methods, NULL};

const gd_class lod_node_class = {.name = "VistaLod3D",
                                 .parent = "Node3D",
                                 .help =
                                     "Gives the model under it its level, shadow and update rate.",
                                 .size = sizeof(lod_node),
                                 .properties = properties,
                                 .methods = tables,
                                 .signals = signals,
                                 .notify = notify,
                                 .changed = changed};
