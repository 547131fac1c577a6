/* The JSON that people write: a configuration, a world's description and a bundle's manifest. */
#include "bake/description/description.h"
#include "store/archive/archive.h"
#include "store/offline/publish.h"
#include "tests/fuzz/samples.h"

static void prepare_config(seed_list *seeds)
{
    add_seed_text(seeds, "{'profile': 'low', 'paging': {'maxNodes': 50, 'fadeSeconds': 0.5},"
                         " 'tags': {'hard': {'drawDistance': 300, 'distances': [5, 10, 40]}},"
                         " 'categories': {'vegetation': {'impostorDistance': 90, 'scale': 2}},"
                         " 'budget': {'enabled': true, 'mode': 'predictive'}}");
    add_seed_text(seeds, "{'profile': 'mine', 'profiles': {'mine': {'scale': 0.5, 'maxLevel': 2}},"
                         " 'ranges': {'detailed': 200, 'roughDelta': 10, 'bareDelta': 20}}");
    add_seed_text(
        seeds,
        "{'metric': 'error', 'fov': 70, 'hysteresis': 0.2, 'interval': 2, 'viewer': null,"
        " 'budget': {'enabled': true, 'targetMs': 9, 'window': 2, 'step': 0.1, 'minScale': 0.5},"
        " 'paging': {'maxBytes': 9000000, 'tileCache': 3}, 'visibility': {'size': false},"
        " 'categories': {'props': {'maxInstances': 1, 'updateDistances': [5, 50]}},"
        " 'passports': {'hut': {'rule': {'scale': 3}}}, 'match': {'props': ['rock*']}}");
}

static void decide_under(const vista_config *config)
{
    static const char *const tags[] = {"hard"};
    vista_scene *scene = vista_scene_create(NULL, NULL);
    vista_scene_configure(scene, config, NULL);
    vista_view_set(scene, 0, &(vista_view){sizeof(vista_view)}, NULL);
    for (int i = 0; i < 4; i++) {
        const vista_group_def group = {sizeof group, .position = {0, 0, -9.0 * i * i * i},
                                       .radius = 2,  .category = i % 2 ? "vegetation" : "props",
                                       .tags = tags, .tag_count = i / 2};
        vista_group_add(vista_scene_lod(scene), &group, NULL, NULL);
        vista_scene_update(scene, i * 0.4);
    }
    vista_scene_destroy(scene);
}

static bool run_config(vista_bytes input)
{
    vista_config *config = vista_config_create(NULL);
    const bool accepted =
        !vista_config_read_json(config, (const char *)input.data, input.size, NULL, &test_error);
    if (accepted)
        decide_under(config);
    vista_config_destroy(config);
    return accepted;
}

const fuzz_target config_target = {"config", prepare_config, run_config, true, 500};

static void prepare_description(seed_list *seeds)
{
    add_seed_text(seeds, town_description);
    add_seed_text(seeds, "{'area': {'lon': [7.4, 7.5], 'lat': [43.7, 43.8]}, 'scenes': [{'source':"
                         " 'a.glb', 'position': [1, 2, 3], 'yaw': 90, 'keep': ['name']}]}");
}

static bool run_description(vista_bytes input)
{
    static const char *path;
    vista_description description;
    save_input(&path, "description.json", input);
    const bool accepted = !vista_description_read(&description, &path, 1, NULL, &test_error);
    vista_description_free(&description);
    return accepted;
}

const fuzz_target description_target = {"description", prepare_description, run_description, true,
                                        500};

static void prepare_bundle(seed_list *seeds)
{
    vista_archive world;
    assert_ok(vista_archive_open(&world, sample_world(SAMPLE_TOWN)->path, NULL, &test_error));
    assert_ok(vista_publish(&world, scratch_path("bundle"), &(vista_publication){0}, &test_error));
    vista_archive_close(&world);
    add_seed_file(seeds, scratch_path("bundle/manifest.json"));
}

static bool run_bundle(vista_bytes input)
{
    static const char *path;
    vista_scene *scene = vista_scene_open(
        save_input(&path, "bundle/manifest.json", input),
        &(vista_scene_options){sizeof(vista_scene_options), .synchronous = true}, &test_error);
    for (int update = 0; scene && update < 2; update++)
        vista_scene_update(scene, update);
    vista_scene_destroy(scene);
    return scene != NULL;
}

const fuzz_target bundle_target = {"bundle", prepare_bundle, run_bundle, true, 300};
