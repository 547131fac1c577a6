#include "bake/base/outline.h"
#include "src/base/index.h"
#include "src/tiles/ellipsoid.h"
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
        const double ground = ground_height(w, p.x, p.z);
        assert_true(p.y < ground + 1e-4 && p.y > ground - 4.0 / 64); /* the tree is 4 m high */
        assert_near(ground, 750, 150.01);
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

TEST(a_mask_of_several_files_counts_as_one)
{
    write_raster((raster){"mask.png", 300, 300, thirds, .bands = 1});
    const uint64_t ids =
        sum_of_ids(bake_field("'scatter': {'model': 'tree', 'mask': 'mask.png'}"), "tree");
    write_raster((raster){"under.png", 50, 50, level_ground, .bands = 1});
    assert_true(
        ids &&
        sum_of_ids(bake_field("'scatter': {'model': 'tree', 'mask': ['mask.png', 'under.png']}"),
                   "tree") == ids);
}

/* From the triangle that the rock stands on. */
static double gap_to_rock(const instance *rock, const instance *tree)
{
    const int16_t *q = rock->rotation;
    const vista_vec3 at = vista_unrotate((const double[]){0, q[1] / 32767.0, 0, q[3] / 32767.0},
                                         vista_sub(tree->at, rock->at));
    const double half = rock->scale / 2;
    const vista_point corners[] = {{-half, -half}, {half, -half}, {0, half}};
    double gap = INFINITY;
    for (int i = 0; i < 3; i++)
        gap = fmin(gap, vista_segment_distance(corners[i], corners[(i + 1) % 3],
                                               (vista_point){at.x, at.z}));
    return gap;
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
    const instance rock = {
        {200, 10, 200}, .rotation = (const int16_t[]){0, 0, 0, 32767}, .scale = 10};
    double from_rock = INFINITY, from_hall = INFINITY;
    VISTA_EACH (const instance, each, w->instances) {
        if (strcmp(each->model, "tree") != 0)
            continue;
        from_rock = fmin(from_rock, gap_to_rock(&rock, each));
        from_hall = fmin(from_hall, vista_box_distance(&hall, each->at));
    }
    assert_near(from_rock, 20.3, 0.3);
    assert_near(from_hall, 20.2, 0.21);
}

TEST(small_plants_sink_by_less_than_a_sixty_fourth_of_their_height)
{
    write_raster((raster){"hills.tif", 20, 20, hills, .bands = 1});
    const world *w = bake("{'terrain': {'source': 'hills.tif', 'spacing': 10}, %s, 'scatter': "
                          "[{'model': 'tree', 'perHectare': 300, 'scale': [0.05, 0.1]}, "
                          "{'model': 'tree', 'perHectare': 100, 'scale': 9}]}",
                          test_models());
    assert_true(w->instances.count > 1000);
    VISTA_EACH (const instance, each, w->instances) {
        const double depth = ground_height(w, each->at.x, each->at.z) - each->at.y;
        assert_true(depth > -1e-4 && depth < fmin(4 * each->scale / 64, 0.1251));
    }
}

typedef struct pose {
    vista_vec3 at;
    int16_t rotation[4];
    float scale;
} pose;

typedef struct forest {
    VISTA_ARRAY(pose) poses;
    vista_index by_id;
} forest;

static forest forest_of(const world *w)
{
    forest f = {0};
    VISTA_EACH (const instance, each, w->instances) {
        const int16_t *q = each->rotation;
        require(vista_index_find(&f.by_id, each->id) == VISTA_NONE);
        require(vista_index_put(NULL, &f.by_id, each->id, (uint32_t)f.poses.count));
        require(VISTA_PUSH(NULL, f.poses, (pose){each->at, {q[0], q[1], q[2], q[3]}, each->scale}));
    }
    return f;
}

static void free_forest(forest *f)
{
    VISTA_FREE_ARRAY(NULL, f->poses);
    vista_index_free(NULL, &f->by_id);
}

/* Each of the world's instances stands in the forest just as it does in the world. On a globe its
 * place and rotation may be rounded the other way, once in a million. */
static void assert_part_of(const world *w, const forest *f)
{
    VISTA_EACH (const instance, each, w->instances) {
        const uint32_t at = vista_index_find(&f->by_id, each->id);
        require(at < f->poses.count && f->poses.items);
        const pose *p = &f->poses.items[at];
        assert_true(vista_length(vista_sub(p->at, each->at)) < 1.5 / VISTA_LATTICE);
        assert_true(p->scale == each->scale);
        for (int i = 0; i < 4; i++)
            assert_true(abs(p->rotation[i] - each->rotation[i]) <= 1);
    }
}

static const world *bake_hills(const char *grid, const char *rule)
{
    write_raster((raster){"hills.tif", 60, 60, hills, .crs = "EPSG:4326",
                          .transform = {7, 0.0003, 0, 47, 0, -0.0003}});
    return bake("{'grid': '%s', 'terrain': {'source': 'hills.tif', 'heightScale': 0.3}, %s,"
                " 'scatter': {'model': 'tree', 'scale': [0.8, 1.3], %s}}",
                grid, test_models(), rule);
}

TEST(a_stricter_rule_keeps_the_place_and_id_of_all_that_still_qualify)
{
    static const char *const rules[] = {"'perHectare': 100",
                                        "'perHectare': 39.2",
                                        "'perHectare': 0.2",
                                        "'perHectare': 101, 'maxSlope': 8",
                                        "'perHectare': 101, 'mask': 'mask.png'",
                                        "'perHectare': 70, 'clumping': {'size': 200}"};
    write_raster((raster){"mask.png", 300, 300, thirds, .bands = 1});
    for (int globe = 0; globe < 2; globe++) {
        const char *grid = globe ? "geodetic" : "planar";
        forest all = forest_of(bake_hills(grid, "'perHectare': 101"));
        for (size_t i = 0; i < VISTA_COUNT_OF(rules); i += globe ? 4 : 1) { /* slow to read */
            const world *w = bake_hills(grid, rules[i]);
            assert_true(w->instances.count > 20 && w->instances.count < all.poses.count);
            assert_part_of(w, &all);
        }
        free_forest(&all);
    }
}

TEST(diff_counts_the_ids_that_a_thinner_scatter_loses)
{
    const size_t before = bake_hills("planar", "'perHectare': 101")->instances.count;
    const char *old = scratch_path("old.vista"), *new = scratch_path("world.vista");
    require(rename(new, old) == 0);
    const size_t after = bake_hills("planar", "'perHectare': 100")->instances.count;
    assert_near((double)after / (double)before, 100.0 / 101, 0.002);
    assert_true(json_number(run_json("vistalod diff %s %s --json", old, new), "idsLost") ==
                (double)(before - after));
    assert_true(json_number(run_json("vistalod diff %s %s --json", new, old), "idsLost") == 0);
}

TEST(any_density_is_spread_evenly)
{
    static const double densities[] = {40, 60, 95, 130, 156};
    for (size_t i = 0; i < VISTA_COUNT_OF(densities); i++) {
        const world *w =
            bake_field(text_of("'scatter': {'model': 'tree', 'perHectare': %g}", densities[i]));
        const double mean = densities[i] / 4;
        double counts[20 * 20] = {0}, variance = 0;
        VISTA_EACH (const instance, each, w->instances)
            counts[(int)(each->at.z + 500) / 50 * 20 + (int)(each->at.x + 500) / 50]++;
        for (size_t k = 0; k < VISTA_COUNT_OF(counts); k++)
            variance += (counts[k] - mean) * (counts[k] - mean) / 400;
        assert_true(variance < mean / 3); /* of places drawn at random, it is the mean */
    }
}

TEST(a_tree_takes_under_a_byte_and_a_half)
{
    for (int globe = 0; globe < 2; globe++) {
        const world *w = bake_hills(globe ? "geodetic" : "planar", "'perHectare': 60");
        assert_true(stored_bytes("kind = 'instances'") < 1.5 * (double)w->instances.count);
    }
}

TEST(on_a_globe_they_stand_upright_and_their_ids_follow_from_longitude_and_latitude)
{
    const world *w = bake_hills("geodetic", "'perHectare': 5");
    assert_true(w->instances.count > 1000);
    VISTA_EACH (const instance, each, w->instances) {
        const vista_geodetic place = vista_ellipsoid_place(each->at);
        const int64_t x = llround(place.longitude * VISTA_PLANE_DEGREE * VISTA_LATTICE);
        const int64_t z = llround(-place.latitude * VISTA_PLANE_DEGREE * VISTA_LATTICE);
        bool has_id = false;
        for (int i = 0; i < 9; i++)
            has_id |= each->id ==
                      vista_derived_id(vista_hash_string("tree"), x + i % 3 - 1, z + i / 3 - 1);
        double turn[4];
        for (int i = 0; i < 4; i++)
            turn[i] = each->rotation[i] / (double)INT16_MAX;
        const vista_vec3 up = vista_rotate(turn, (vista_vec3){0, 1, 0});
        assert_true(has_id && vista_length(vista_sub(up, vista_ellipsoid_up(each->at))) < 3e-4);
    }
}

TEST(listed_instances_come_through_a_recipe_unchanged)
{
    const char *list = "'instances': {'source': 'trees.csv', 'model': 'tree'}";
    scratch_file("trees.csv", "x,z,y,yaw,scale,id\n10.123,20.5,,33,1.7,\n-300,7,55.5,200,0.1,\n"
                              "11,21,,,,oak\n499,499,,-5,3,\n");
    const world *w = bake_field(text_of("%s, 'scatter': {'model': 'tree'}", list));
    forest mixed = forest_of(w);
    w = bake_field(list);
    assert_true(w->instances.count == 4 && mixed.poses.count > 900);
    assert_part_of(w, &mixed);
    free_forest(&mixed);
}

TEST(it_keeps_clear_of_scattered_objects_across_the_edges_of_tiles)
{
    const world *w = bake_field("'bucketSize': 64, 'scatter': [{'model': 'tree', 'perHectare': 50,"
                                " 'keepClear': 12}, {'model': 'rock', 'perHectare': 4}]");
    double nearest = INFINITY;
    VISTA_EACH (const instance, rock, w->instances)
        for (size_t i = 0; !strcmp(rock->model, "rock") && i < w->instances.count; i++)
            if (w->instances.items[i].tile->role == VISTA_ROLE_TREES)
                nearest = fmin(nearest, gap_to_rock(rock, &w->instances.items[i]));
    assert_near(nearest, 12.2, 0.21);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_as_dense_as_asked_in_compact_runs),
        cmocka_unit_test(they_stand_on_the_baked_ground_within_their_limits),
        cmocka_unit_test(ids_survive_unrelated_edits),
        cmocka_unit_test(clumps_cover_their_share_and_leave_clearings),
        cmocka_unit_test(a_mask_sets_the_density),
        cmocka_unit_test(a_mask_of_several_files_counts_as_one),
        cmocka_unit_test(it_keeps_clear_of_objects_and_buildings),
        cmocka_unit_test(it_keeps_clear_of_scattered_objects_across_the_edges_of_tiles),
        cmocka_unit_test(small_plants_sink_by_less_than_a_sixty_fourth_of_their_height),
        cmocka_unit_test(a_stricter_rule_keeps_the_place_and_id_of_all_that_still_qualify),
        cmocka_unit_test(diff_counts_the_ids_that_a_thinner_scatter_loses),
        cmocka_unit_test(any_density_is_spread_evenly),
        cmocka_unit_test(a_tree_takes_under_a_byte_and_a_half),
        cmocka_unit_test(
            on_a_globe_they_stand_upright_and_their_ids_follow_from_longitude_and_latitude),
        cmocka_unit_test(listed_instances_come_through_a_recipe_unchanged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
