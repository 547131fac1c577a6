/* Baking in shards, and merging them. */
#include "tests/planet/globe.h"

static const char *in_scratch(const char *command)
{
    return text_of("cd %s && %s", scratch_path(""), command);
}

static void bake_shards(const char *input, int count)
{
    require(run("%s", in_scratch("rm -f *.shard")).status == 0);
    for (int k = count; k >= 1; k--)
        run_json("%s", in_scratch(
                           text_of("vistalod bake %s --shard %d/%d -o %d.shard --threads %d --json",
                                   input, k, count, k, k)));
}

static double parcel_bytes(int shard)
{
    return strtod(run("%s", in_scratch(text_of("stat -c %%s %d.shard", shard))).out, NULL);
}

/* The merge runs in another folder, as a job on a cluster may. */
static void check_merge(const char *input, int count)
{
    const cJSON *whole =
        run_json("%s", in_scratch(text_of("vistalod bake %s -o whole.vista --json", input)));
    bake_shards(input, count);
    const cJSON *merged = run_json("cd / && vistalod merge %s*.shard -o %s --afresh --json",
                                   scratch_path(""), scratch_path("merged.vista"));
    assert_string_equal(json_string(merged, "contentHash"), json_string(whole, "contentHash"));
    assert_int_equal(run("%s", in_scratch("cmp whole.vista merged.vista")).status, 0);
    for (int k = 1; k <= count; k++)
        require(parcel_bytes(k) > 45000); /* an empty one has 40 KiB */
}

static void check_refusal(const char *shards, const char *message)
{
    const outcome merged =
        run("%s", in_scratch(text_of("vistalod merge %s -o refused.vista", shards)));
    assert_int_equal(merged.status, 1);
    assert_contains(merged.err, message);
    assert_int_equal(run("%s", in_scratch("ls refused.vista*")).status, 2);
}

static void describe_hills(const char *grid, double max_error)
{
    write_raster(
        (raster){"hills.tif", 300, 300, hills, 1, "EPSG:32632", {500000, 30, 0, 5000000, 0, -30}});
    write_description(
        text_of("{'grid': '%s', 'terrain': {'source': 'hills.tif', 'maxError': %g}, %s,"
                " 'scatter': {'model': 'tree', 'perHectare': 0.2}}",
                grid, max_error, test_models()));
}

TEST(shards_of_a_height_map_merge_to_the_same_bytes_on_both_grids)
{
    describe_hills("geodetic", 0.2);
    check_merge("world.json", 2);
    describe_hills("planar", 0.2);
    check_merge("world.json", 3);
}

TEST(missing_mismatched_and_damaged_shards_are_refused_by_name)
{
    describe_hills("planar", 0.5);
    bake_shards("world.json", 3);
    run_json("%s", in_scratch("vistalod bake world.json --shard 2/4 -o other.shard --json"));
    check_refusal("1.shard", "shards are missing: 2/3, 3/3");
    check_refusal("1.shard 2.shard 3.shard 2.shard", "2.shard: it is shard 2/3, and so is 2.shard");
    check_refusal("1.shard other.shard 3.shard",
                  "other.shard: it is one of 4 shards, and 1.shard of 3");
    check_refusal("1.shard hills.tif 3.shard", "hills.tif: not a shard");
    require(run("%s", in_scratch("head -c 50000 2.shard > cut.shard")).status == 0);
    check_refusal("1.shard cut.shard 3.shard", "cut.shard: it is damaged");
    describe_hills("planar", 0.6);
    run_json("%s", in_scratch("vistalod bake world.json --shard 1/3 -o 1.shard --json"));
    check_refusal("1.shard 2.shard 3.shard", "2.shard: it was not baked by this version from");
    assert_int_equal(
        run("%s", in_scratch("vistalod bake world.json --shard 0/3 -o x.shard")).status, 2);
    assert_contains(run("%s", in_scratch("vistalod bake world.json --shard 1/3 -o hills.tif")).err,
                    "not a shard");
}

static double waves(double longitude, double latitude)
{
    return 300 + 200 * sin(longitude * 300) * cos(latitude * 500);
}

static void write_bucket(int column, int cells)
{
    const uint32_t index = vista_bucket_index(10.1 + column / 4.0, 42.1);
    btg_spec spec = {10, cells, .materials = {"Town", "Heath"}, waves};
    require(vista_bucket_area(index, spec.area));
    write_btg(text_of("isle/Terrain/e010n40/e010n42/%u.btg", index), spec);
    write_text(text_of("isle/Terrain/e010n40/e010n42/%u.stg", index),
               text_of("OBJECT_BASE %u.btg\n", index));
}

TEST(shards_of_scenery_merge_to_the_same_bytes_and_a_stale_one_is_run_again)
{
    for (int column = 0; column < 3; column++)
        write_bucket(column, 40);
    write_description(
        "{'flightgear': {'source': 'isle', 'materials': {'*': {'perHectare': 0.1}}}}");
    check_merge("world.json", 2);
    write_bucket(1, 30);
    check_refusal("1.shard 2.shard", "2.shard: a terrain file has changed");
    run_json("%s", in_scratch("vistalod bake world.json --shard 2/2 -o 2.shard --json"));
    run_json("%s", in_scratch("vistalod merge 1.shard 2.shard -o merged.vista --json"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_of_a_height_map_merge_to_the_same_bytes_on_both_grids),
        cmocka_unit_test(missing_mismatched_and_damaged_shards_are_refused_by_name),
        cmocka_unit_test(shards_of_scenery_merge_to_the_same_bytes_and_a_stale_one_is_run_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
