#include "tests/bake/fixture.h"

/* 100 hectares of level ground, with more keys. */
static const world *bake_field(const char *keys)
{
    write_raster((raster){"flat.tif", 101, 101, level_ground, .bands = 1});
    return bake("{'terrain': {'source': 'flat.tif', 'spacing': 10}, %s, %s}", test_models(), keys);
}

TEST(instances_are_as_dense_as_asked_in_compact_runs)
{
    const world *w =
        bake_field("'scatter': [{'model': 'tree', 'perHectare': 600, 'scale': [0.8, 1.3]},"
                   " {'model': 'rock', 'perHectare': 5}]");
    size_t rocks = 0;
    vista_box cluster = vista_box_empty();
    VISTA_EACH (const instance, each, w->instances) {
        bool is_rock = !strcmp(each->model, "rock");
        vista_box box = vista_tile_box(&each->tile->record);
        rocks += is_rock;
        assert_string_equal(each->tile->layer, is_rock ? "objects" : "trees");
        assert_string_equal(each->set, each->model);
        assert_true(each->scale >= 0.8F && each->scale <= 1.3F);
        assert_true(box.max[1] >= each->at.y + (is_rock ? 2 : 4) * each->scale);
        assert_true(each->tile->instances.count <= 8192 && each->tile->instances.id_count == 0);
        if ((each->rotation - each->tile->instances.rotations) / 4 % 64 == 0)
            cluster = vista_box_empty();
        vista_box_include(&cluster, each->at, 0);
        assert_true(is_rock || cluster.max[0] - cluster.min[0] < 100);
    }
    assert_near((double)rocks, 500, 20);
    assert_near((double)(w->instances.count - rocks), 60000, 200);
}

TEST(they_stand_on_the_baked_ground_within_their_limits)
{
    write_raster((raster){"hills.tif", 150, 150, hills, .bands = 1});
    const world *w = bake(
        "{'terrain': {'source': 'hills.tif', 'spacing': 30}, %s, 'scatter': {'model': 'tree',"
        " 'perHectare': 1, 'minSlope': 10, 'maxSlope': 25, 'minHeight': 600, 'maxHeight': 900}}",
        test_models());
    assert_true(w->instances.count > 100);
    VISTA_EACH (const instance, each, w->instances) {
        vista_vec3 p = each->at;
        assert_near(p.y, ground_height(w, p.x, p.z), 0.01);
        assert_near(p.y, 750, 150.01);
    }
    size_t within = 0; /* one on an edge between triangles may be judged by either */
    VISTA_EACH (const instance, each, w->instances) {
        double x = each->at.x, z = each->at.z, y = ground_height(w, x, z);
        double slope = atan(
            hypot(ground_height(w, x + 0.01, z) - y, ground_height(w, x, z + 0.01) - y) / 0.01);
        within += fabs(slope / VISTA_RADIANS - 17.5) < 7.6;
    }
    assert_true(within > 0.95 * (double)w->instances.count);
}

static uint64_t sum_of_ids(const world *w, const char *set)
{
    uint64_t sum = 0;
    VISTA_EACH (const instance, each, w->instances)
        sum += strcmp(each->set, set) ? 0 : each->id;
    return sum;
}

TEST(ids_survive_unrelated_edits)
{
    uint64_t ids = sum_of_ids(bake_field("'scatter': {'model': 'tree', 'seed': 1}"), "tree");
    const world *w =
        bake_field("'bucketSize': 100, 'scatter': [{'model': 'rock'}, {'model': 'tree', 'seed': 1},"
                   " {'model': 'tree'}]");
    assert_true(ids != 0 && sum_of_ids(w, "tree") == ids && sum_of_ids(w, "tree.2") != 0);
    assert_true(sum_of_ids(bake_field("'scatter': {'model': 'tree', 'seed': 2}"), "tree") != ids);
}

TEST(clumps_cover_their_share_and_leave_clearings)
{
    const world *w = bake_field(
        "'scatter': {'model': 'tree', 'perHectare': 400, 'clumping': {'size': 80, 'cover': 0.3}}");
    int counts[40 * 40] = {0}, bare = 0;
    assert_near((double)w->instances.count, 12000, 2500);
    VISTA_EACH (const instance, each, w->instances)
        counts[(int)(each->at.z + 500) / 25 * 40 + (int)(each->at.x + 500) / 25]++;
    for (size_t i = 0; i < VISTA_COUNT_OF(counts); i++)
        bare += counts[i] == 0;
    assert_true(bare > 500);
}

static double thirds(int column, int row, int band)
{
    (void)row, (void)band;
    return column < 100 ? 0 : column < 200 ? 51 : 255;
}

TEST(a_mask_sets_the_density)
{
    write_raster((raster){"mask.png", 300, 300, thirds, .bands = 1});
    const world *w =
        bake_field("'scatter': {'model': 'tree', 'perHectare': 300, 'mask': 'mask.png'}");
    double counts[3] = {0};
    VISTA_EACH (const instance, each, w->instances)
        counts[(int)((each->at.x + 500) * 3 / 1000)]++;
    assert_near(counts[0], 0, 10);
    assert_near(counts[1], 2000, 150);
    assert_near(counts[2], 10000, 150);
}

TEST(it_keeps_clear_of_objects_and_buildings)
{
    scratch_file("rocks.csv", "x,z,scale\n200,200,10\n");
    scratch_file("hall.geojson", "{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [0.001, 0], "
                                 "[0.001, 0.001], [0, 0.001], [0, 0]]]}");
    const world *w =
        bake_field("'origin': [0, 0], 'instances': {'source': 'rocks.csv', 'model': 'rock'},"
                   " 'buildings': {'source': 'hall.geojson'}, 'scatter': {'model': 'tree', "
                   "'perHectare': 1000, 'keepClear': 20}");
    vista_box hall = {{0, 10, -110.574}, {111.319, 10, 0}};
    double from_rock = INFINITY, from_hall = INFINITY;
    VISTA_EACH (const instance, each, w->instances) {
        if (strcmp(each->model, "tree") != 0)
            continue;
        from_rock = fmin(from_rock, hypot(each->at.x - 200, each->at.z - 200));
        from_hall = fmin(from_hall, vista_box_distance(&hall, each->at));
    }
    assert_near(from_rock, 20 + 5 * sqrt(2) + 0.3, 0.3);
    assert_near(from_hall, 20.2, 0.21);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_as_dense_as_asked_in_compact_runs),
        cmocka_unit_test(they_stand_on_the_baked_ground_within_their_limits),
        cmocka_unit_test(ids_survive_unrelated_edits),
        cmocka_unit_test(clumps_cover_their_share_and_leave_clearings),
        cmocka_unit_test(a_mask_sets_the_density),
        cmocka_unit_test(it_keeps_clear_of_objects_and_buildings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
