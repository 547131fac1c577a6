/* What a game does with the shipped library, in a folder whose name is not ASCII. It has
 * only the public headers, and on Windows no manifest that would mend a path for it. Run it in a
 * folder that has "été/山.vista". */
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/vistalod.h>

#define FOLDER "\xc3\xa9t\xc3\xa9/\xe5\xb1\xb1"

static vista_error error;

#define CHECK(condition) check(condition, #condition)
#define MUST(call) CHECK((call) == VISTA_OK)

static void check(bool holds, const char *text)
{
    if (holds)
        return;
    fprintf(stderr, "not true: %s\nthe last error: %s\n", text, error.message);
    exit(EXIT_FAILURE);
}

static void settle(vista_scene *scene)
{
    static double time;
    MUST(vista_view_set(scene, 0, &(vista_view){sizeof(vista_view), .position = {0, 130, 99}},
                        &error));
    for (int tick = 0; tick < 100; tick++) {
        CHECK(!vista_scene_update(scene, time += 1)->failure_count);
        vista_scene_wait(scene);
    }
    CHECK(vista_view_progress(scene, 0) == 1 && vista_scene_draws(scene, 0)->tile_count > 0);
}

/* The old world is read only after it has been replaced. */
static void reload_over_the_open_world(vista_scene *scene, const char *layer_name)
{
    const vista_layer_def layer = {
        sizeof layer, layer_name, 100, 1, &(vista_tile_key){0}, (const void *[]){"abc"},
        (size_t[]){3}};
    const uint64_t old_hash = vista_scene_world(scene)->content_hash;
    MUST(vista_world_put_layer(FOLDER ".vista", &layer, &error));
    settle(scene);
    MUST(vista_scene_reload(scene, FOLDER ".vista", NULL, &error));
    settle(scene);
    CHECK(vista_scene_world(scene)->content_hash != old_hash);
}

static uint32_t additions_of(vista_scene *scene)
{
    vista_edit_stats stats = VISTA_EDIT_STATS_INIT;
    MUST(vista_edits_take(scene, 0, &(const void *){NULL}, &(size_t){0},
                          &error)); /* reads them all */
    vista_edits_read_stats(scene, &stats);
    return stats.additions;
}

/* `other` keeps the first save open throughout. */
static void save_over_the_open_save(vista_scene *scene, vista_scene *other)
{
    for (int round = 0; round < 4; round++) {
        const vista_instance_def hut = {sizeof hut, "hut", {20.0 * round, 100, 0}};
        MUST(vista_edit_add(scene, &hut, NULL, &error));
        MUST(vista_edits_save(scene, FOLDER ".edits", &error));
        if (round == 0)
            MUST(vista_edits_load(other, FOLDER ".edits", &error));
        settle(scene);
    }
    CHECK(additions_of(other) == 1);
    MUST(vista_edits_load(other, FOLDER ".edits", &error));
    CHECK(additions_of(other) == 4);
}

int main(void)
{
    const vista_scene_options options = {sizeof options, .allow_trace_variable = true};
    vista_scene *scene = vista_scene_open(FOLDER ".vista", &options, &error),
                *other = vista_scene_open(FOLDER ".vista", NULL, &error);
    CHECK(scene && other);
    reload_over_the_open_world(scene, "notes");
    reload_over_the_open_world(scene, "spawns");
    settle(other);
    save_over_the_open_save(scene, other);
    vista_scene_destroy(scene);
    vista_scene_destroy(other);
    puts("played");
    return EXIT_SUCCESS;
}
