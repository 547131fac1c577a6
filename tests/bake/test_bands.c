/* Models that are culled at very different distances get tiles of their own. */
#include <vistalod/vistalod.h>

#include "src/base/hash.h"
#include "tests/bake/fixture.h"

static const char near_grass[] = "'tags': {'low': {'drawDistance': 80}}";

/* 400 hectares. Grass and litter are scattered as densely as given, and as large as the trees. */
static const char *meadow(const char *config, double per_hectare)
{
    test_models();
    write_raster((raster){"flat.tif", 101, 101, level_ground, .bands = 1});
    scratch_file("listed.csv", "x,z,model\n5,5,grass\n6,6,tree\n7,7,litter\n8,8,house\n");
    return text_of(
        "{'terrain': {'source': 'flat.tif', 'spacing': 20}, 'config': {%s}, 'models': {"
        " 'tree': {'source': 'spike.obj', 'category': 'vegetation', 'impostor': false},"
        " 'grass': {'source': 'spike.obj', 'category': 'vegetation', 'impostor': false,"
        "           'tags': ['low']},"
        " 'house': {'source': 'spike.obj', 'category': 'structures', 'tags': ['low']},"
        " 'litter': {'source': 'spike.obj', 'tags': ['low']}},"
        " 'instances': {'source': 'listed.csv'},"
        " 'scatter': [{'model': 'grass', 'perHectare': %g}, {'model': 'tree', 'perHectare': 5},"
        "             {'model': 'litter', 'perHectare': %g}]}",
        config, per_hectare, per_hectare);
}

static uint64_t hash_of_instances(const world *w)
{
    uint64_t sum = 0;
    VISTA_EACH (const instance, each, w->instances)
        sum +=
            vista_hash_bytes(each->id + vista_hash_string(each->model), &each->at, sizeof each->at);
    return sum;
}

static void assert_layers(const world *w, const char *of_grass, const char *of_litter)
{
    VISTA_EACH (const instance, each, w->instances)
        assert_string_equal(each->tile->layer, !strcmp(each->model, "grass")    ? of_grass
                                               : !strcmp(each->model, "litter") ? of_litter
                                               : !strcmp(each->model, "tree")   ? "trees"
                                                                                : "objects");
}

TEST(a_short_range_changes_the_layer_and_no_id_or_place)
{
    const world *w = bake("%s", meadow("", 200));
    const uint64_t together = hash_of_instances(w);
    assert_layers(w, "trees", "objects");
    w = bake("%s", meadow(near_grass, 200));
    assert_layers(w, "trees.2", "objects.2");
    assert_int_equal(hash_of_instances(w), together);
}

TEST(a_passports_least_size_on_screen_shortens_the_range_too)
{
    assert_layers(
        bake("%s", meadow("'passports': {'grass': {'rule': {'minScreenSize': 0.02}}}", 200)),
        "trees.2", "objects");
}

TEST(a_few_instances_get_no_tiles_of_their_own)
{
    assert_layers(bake("%s", meadow(near_grass, 0.5)), "trees", "objects");
}

TEST(a_rebake_follows_a_change_of_range)
{
    const uint64_t fresh = bake("%s", meadow(near_grass, 200))->hash;
    bake("%s", meadow("", 200));
    const char *input = write_description(meadow(near_grass, 200));
    const vista_bake_options options = {sizeof options, &input, 1, scratch_path("world.vista")};
    assert_ok(vista_bake(&options, &test_error));
    assert_int_equal(read_world(options.output)->hash, fresh);
}

static uint64_t settled_instances(vista_scene *scene)
{
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    for (int update = 0; update < 30; update++)
        vista_scene_update(scene, 0);
    vista_paging_read_stats(scene, &stats);
    return stats.instances;
}

TEST(grass_is_paged_only_near_the_viewer_and_held_by_a_lease_on_trees)
{
    const world *w = bake("%s", meadow(near_grass, 1000));
    size_t plants = 0;
    VISTA_EACH (const instance, each, w->instances)
        plants += each->tile->role == VISTA_ROLE_TREES;
    const vista_scene_options options = {sizeof options, .synchronous = true};
    vista_scene *scene = vista_scene_open(scratch_path("world.vista"), &options, &test_error);
    vista_lease lease;
    const vista_lease_def def = {sizeof def, .radius = 1e4, .layer_count = 1,
                                 .layers = (const char *[]){"trees"}};
    assert_ok(vista_lease_take(scene, &def, &lease, &test_error));
    assert_int_equal(settled_instances(scene), plants);
    vista_scene_destroy(scene);

    scene = vista_scene_open(scratch_path("world.vista"), &options, &test_error);
    assert_ok(vista_view_set(scene, 0, &(vista_view){sizeof(vista_view), .position = {0, 12, 0}},
                             &test_error));
    assert_in_range(settled_instances(scene), 2000, w->instances.count / 10);
    vista_scene_destroy(scene);
}

TEST(why_blames_the_detailed_range_in_any_band)
{
    const char *config = "'tags': {'low': {'drawDistance': 350, 'minScreenSize': 0}}";
    assert_layers(bake("%s", meadow(config, 200)), "trees.2", "objects.2");
    const char *path =
        scratch_file("path.csv", "time,x,y,z,yaw,pitch\n0,0,20,900,0,0\n9,0,20,0,0,0\n");
    const char *trace = scratch_path("flight.trace");
    run_json(
        "vistalod fly %s --sync --json --fps 20 --path %s --trace %s --set ranges.detailed=300",
        scratch_path("world.vista"), path, trace);
    const cJSON *answers =
        json_at(run_json("vistalod why %s --at 5 --limit 1000 --json", trace), "answers");
    bool is_blamed = false;
    for (const cJSON *each = answers->child; each; each = each->next)
        is_blamed |= strstr(json_string(each, "tile"), "objects.2/") &&
                     !strcmp(json_string(each, "key"), "ranges.detailed");
    require(is_blamed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_range_changes_the_layer_and_no_id_or_place),
        cmocka_unit_test(a_passports_least_size_on_screen_shortens_the_range_too),
        cmocka_unit_test(a_few_instances_get_no_tiles_of_their_own),
        cmocka_unit_test(a_rebake_follows_a_change_of_range),
        cmocka_unit_test(grass_is_paged_only_near_the_viewer_and_held_by_a_lease_on_trees),
        cmocka_unit_test(why_blames_the_detailed_range_in_any_band)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
