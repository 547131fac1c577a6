#include "tests/lod/fixture.h"

#include "src/base/print.h"

vista_scene *scene;
vista_lod *lod;

const char *double_quoted(const char *json)
{
    char *text = (char *)text_of("%s", json);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

vista_config *config_of(const char *json)
{
    vista_config *config = vista_config_create(NULL);
    assert_ok(vista_config_read_json(config, double_quoted(json), strlen(json), NULL, &test_error));
    return config;
}

void start_with(vista_config *config, vista_simd simd, const vista_allocator *allocator)
{
    vista_scene_options options = {sizeof options, allocator, config, .simd = simd};
    vista_scene_destroy(scene);
    scene = vista_scene_create(&options, &test_error);
    vista_config_destroy(config);
    assert_ok(scene ? VISTA_OK : VISTA_ERROR_ARGUMENT);
    lod = vista_scene_lod(scene);
}

void start(const char *json)
{
    start_with(config_of(json), VISTA_SIMD_BEST, NULL);
}

vista_status reconfigure(const char *json)
{
    vista_config *config = config_of(json);
    vista_status status = vista_scene_configure(scene, config, &test_error);
    vista_config_destroy(config);
    return status;
}

typedef struct lookup {
    const char *key;
    vista_printer out;
} lookup;

static void print_if_sought(void *user, const char *const *path, uint32_t depth,
                            const vista_value *value)
{
    lookup *sought = user;
    char key[256];
    vista_printer dotted = vista_printer_on(key, sizeof key);
    for (uint32_t i = 0; i < depth; i++)
        vista_print(&dotted, "%s%s", i ? "." : "", path[i]);
    if (strcmp(key, sought->key) != 0)
        return;
    if (value->kind == VISTA_VALUE_BOOL)
        vista_print(&sought->out, "%s", value->number ? "true" : "false");
    if (value->kind == VISTA_VALUE_NUMBER)
        vista_print(&sought->out, "%.10g", value->number);
    if (value->kind == VISTA_VALUE_STRING)
        vista_print(&sought->out, "%s", value->string);
    for (uint32_t i = 0; value->numbers && i < value->count; i++)
        vista_print(&sought->out, "%s%g", i ? " " : "", value->numbers[i]);
    for (uint32_t i = 0; value->strings && i < value->count; i++)
        vista_print(&sought->out, "%s%s", i ? " " : "", value->strings[i]);
}

const char *in_force(const char *key)
{
    char text[256];
    lookup sought = {key, vista_printer_on(text, sizeof text)};
    vista_scene_visit_config(scene, print_if_sought, &sought);
    return text_of("%s", text);
}

vista_group add(const vista_group_def *def)
{
    vista_group group;
    assert_ok(vista_group_add(lod, def, &group, &test_error));
    return group;
}

void add_model(const vista_passport *passport)
{
    assert_ok(vista_lod_add_model(lod, passport, &test_error));
}

void set_view(uint32_t index, const vista_view *view)
{
    assert_ok(vista_view_set(scene, index, view, &test_error));
}

vista_group add_prop(double distance)
{
    return ADD(.category = "props", .radius = 1, .level_count = 5, .position = {distance});
}

void update(void)
{
    vista_scene_update(scene, 0);
}

vista_state state_of(vista_group group)
{
    vista_state state = VISTA_STATE_INIT;
    assert_ok(vista_group_state(lod, group, &state, &test_error));
    return state;
}

void move(vista_group group, double distance)
{
    assert_ok(vista_group_move(lod, group, POINT(distance), &test_error));
}

void force(vista_group group, int level)
{
    assert_ok(vista_group_force(lod, group, level, &test_error));
}

vista_state state_at(vista_group group, double distance)
{
    move(group, distance);
    update();
    return state_of(group);
}

vista_state fresh_state_at(vista_group group, double distance)
{
    force(group, VISTA_FORCE_NONE);
    return state_at(group, distance);
}

vista_state decided(const vista_group_def *def)
{
    vista_group group = add(def);
    update();
    return state_of(group);
}
