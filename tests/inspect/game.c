#include "tests/inspect/game.h"

const char *game_world(int edit)
{
    static const char *paths[2];
    const synth_spec spec = {5, .cells = 8, .trees = 20, .houses = 2, .edit = edit};
    if (!paths[edit]) {
        paths[edit] = scratch_path(text_of("world-%d.vista", edit));
        assert_ok(synth_write(paths[edit], &spec, &test_error));
    }
    return paths[edit];
}

void game_begin(game *g, const char *name, const char *settings, bool confirm_uploads)
{
    static const char ranges[] =
        "{\"ranges\":{\"detailed\":400,\"roughDelta\":200,\"bareDelta\":900}}";
    vista_config *config = vista_config_create(NULL);
    assert_ok(vista_config_read_json(config, ranges, strlen(ranges), NULL, &test_error));
    assert_ok(vista_config_read_json(config, settings, strlen(settings), NULL, &test_error));
    const vista_scene_options options = {sizeof options, .config = config,
                                         .confirm_uploads = confirm_uploads};
    g->scene = vista_scene_create(&options, &test_error);
    vista_config_destroy(config);
    require(g->scene);
    assert_ok(mock_attach(&g->source, g->scene, game_world(0)));
    assert_ok(vista_trace_begin(g->scene, g->trace = scratch_path(name), 0, &test_error));
}

void game_step(game *g, double x)
{
    const vista_view view = {sizeof view, .position = {x, 120, 4000}, .forward = {1, -0.3f, 0.1f}};
    assert_ok(vista_view_set(g->scene, 0, &view, &test_error));
    g->frame = vista_scene_update(g->scene, 100 + (double)g->source.tick / GAME_FPS);
    g->source.tick++;
}

void game_fly(game *g, double from_x, double to_x, double seconds)
{
    for (int frame = 0; frame < seconds * GAME_FPS; frame++)
        game_step(g, from_x + (to_x - from_x) * frame / (seconds * GAME_FPS));
}

const char *game_end(game *g)
{
    assert_ok(vista_trace_end(g->scene, &test_error));
    vista_scene_destroy(g->scene);
    mock_free(&g->source);
    return g->trace;
}

const cJSON *ask(const char *command, const char *trace, const char *options)
{
    const char *world = strcmp(command, "why") != 0 ? text_of("--world %s", game_world(0)) : "";
    return run_json("vistalod %s %s %s %s --json", command, trace, world, options);
}

const cJSON *row_where(const cJSON *list, const char *key, const char *text)
{
    for (const cJSON *row = list->child; row; row = row->next)
        if (cJSON_IsString(json_at(row, key)) && !strcmp(json_string(row, key), text))
            return row;
    return NULL;
}

bool matches(const cJSON *replay)
{
    return cJSON_IsTrue(json_at(replay, "matchesRecording"));
}
