#include "tests/bake/fixture.h"

static const char *write_alps(int size)
{
    return write_raster((raster){"alps.tif", size, size, hills, .crs = "EPSG:4326",
                                 .transform = {7, 1 / 1200.0, 0, 47, 0, -1 / 1200.0}});
}

static void check_errors(const world *w, const char *path, double max_error)
{
    samples all = project_samples(w, path);
    VISTA_EACH (const vista_vec3, s, all)
        assert_near(vista_box_distance(&w->manifest.world->bounds, *s), 0, max_error);
    VISTA_EACH (const tile, t, w->tiles) {
        double measured = measure_tile(t, &all);
        assert_true(measured <= t->record.error + 0.02);
        assert_true(t->is_leaf ? t->record.error <= max_error : t->record.error > max_error);
        assert_true(t->refs->count <= 16000);
    }
    VISTA_FREE_ARRAY(NULL, all);
}

TEST(every_level_records_its_distance_from_the_samples)
{
    const char *path = write_alps(720);
    const world *w = bake("{'terrain': {'source': 'alps.tif'}}");
    assert_near(w->manifest.world->longitude, 7.3, 1e-6);
    assert_true(w->manifest.layers->roots.count >= 4);
    assert_true(w->manifest.world->terrain_triangles < 2.5 * 720 * 720);
    check_errors(w, path, 1);
    samples all = project_samples(w, path);
    assert_near(measure_tile(w->tiles.items, &all), w->tiles.items->record.error, 0.05);
    VISTA_FREE_ARRAY(NULL, all);
}

TEST(a_small_error_is_met_on_a_turned_grid_across_the_date_line)
{
    const char *path = write_raster((raster){"fiji.tif", 90, 70, hills, .crs = "EPSG:32760",
                                             .transform = {817000, 28, 9, 8140000, 9, -28}});
    const world *w = bake("{'terrain': {'source': 'fiji.tif', 'maxError': 0.05}}");
    assert_near(fabs(w->manifest.world->longitude), 180, 0.05);
    check_errors(w, path, 0.05);
}

/* The lowest and highest points of a tile's skirt at a place on its border. */
static void skirt_at(const tile *t, vista_vec3 at, double span[2])
{
    span[0] = INFINITY, span[1] = -INFINITY;
    for (uint32_t i = t->mesh.mesh.surface_index_count; i < t->mesh.mesh.index_count; i++) {
        vista_vec3 a = vertex_at(t, i), b = vertex_at(t, i % 3 == 2 ? i - 2 : i + 1);
        double length = fabs(b.x - a.x) + fabs(b.z - a.z),
               gone = fabs(at.x - a.x) + fabs(at.z - a.z);
        if (length == 0 || gone + fabs(b.x - at.x) + fabs(b.z - at.z) > length + 1e-9)
            continue;
        span[0] = fmin(span[0], a.y + (b.y - a.y) * gone / length);
        span[1] = fmax(span[1], a.y + (b.y - a.y) * gone / length);
    }
}

static bool adjoin(const tile *a, const tile *b)
{
    int steps = a->record.level - b->record.level;
    if (steps < 0)
        return adjoin(b, a);
    double x = ldexp(b->record.x + 0.5, -steps) - a->record.x - 0.5;
    double z = ldexp(b->record.z + 0.5, -steps) - a->record.z - 0.5;
    return fmax(fabs(x), fabs(z)) == 0.5 + ldexp(0.5, -steps) && fmin(fabs(x), fabs(z)) < 0.5;
}

/* Both skirts are straight between their vertices, so those are the places to look. Returns how
 * many lay on the border that the two share. */
static int check_seam(const tile *a, const tile *b)
{
    int shared = 0;
    vista_box box = vista_tile_box(&b->record);
    for (uint32_t i = a->mesh.mesh.surface_index_count; i < a->mesh.mesh.index_count; i += 6) {
        vista_vec3 at = vertex_at(a, i);
        double own[2], other[2];
        if (vista_box_distance(&box, (vista_vec3){at.x, box.min[1], at.z}) > 0)
            continue;
        skirt_at(a, at, own);
        skirt_at(b, at, other);
        assert_true(own[0] <= other[1] && other[0] <= own[1]);
        if (a->record.level == b->record.level)
            assert_near(own[1], other[1], 1e-9);
        shared++;
    }
    return shared;
}

static void check_skirt_faces_out_of_its_box(const tile *t)
{
    vista_box box = vista_tile_box(&t->record);
    vista_vec3 middle =
        vista_times(vista_add(vista_vec3_load(box.min), vista_vec3_load(box.max)), 0.5);
    for (uint32_t i = t->mesh.mesh.surface_index_count; i < t->mesh.mesh.index_count; i += 3) {
        vista_vec3 a = vertex_at(t, i), b = vertex_at(t, i + 1), c = vertex_at(t, i + 2);
        assert_true(vista_dot(vista_cross(vista_sub(b, a), vista_sub(c, a)), vista_sub(a, middle)) >
                    0);
        assert_near(vista_box_distance(&box, a), 0, 1e-9);
    }
}

TEST(skirts_close_the_gap_between_any_two_levels)
{
    write_alps(360);
    const world *w = bake("{'terrain': {'source': 'alps.tif'}}");
    int widest_step = 0;
    VISTA_EACH (const tile, a, w->tiles) {
        check_skirt_faces_out_of_its_box(a);
        VISTA_EACH (const tile, b, w->tiles)
            if (adjoin(a, b) && check_seam(a, b))
                widest_step = VISTA_MAX(widest_step, a->record.level - b->record.level);
    }
    assert_true(widest_step >= 2);
}

static const int8_t *normal_at(const tile *t, vista_vec3 at)
{
    for (uint32_t i = t->mesh.mesh.surface_index_count; i < t->mesh.mesh.index_count; i++)
        if (vertex_at(t, i).x == at.x && vertex_at(t, i).z == at.z)
            return &t->mesh.mesh.normals[4 * vista_mesh_index(&t->mesh.mesh, i)];
    return NULL;
}

TEST(neighbours_share_normals_and_inner_skirts_are_short)
{
    write_alps(120);
    const world *w = bake("{'terrain': {'source': 'alps.tif'}}");
    const tile *a = &w->tiles.items[0], *b = &w->tiles.items[1];
    int shared = 0;
    for (uint32_t i = a->mesh.mesh.surface_index_count; i < a->mesh.mesh.index_count; i++) {
        double span[2];
        const int8_t *theirs = normal_at(b, vertex_at(a, i));
        skirt_at(a, vertex_at(a, i), span);
        assert_true(span[1] - span[0] < 2.5);
        if (theirs && ++shared)
            assert_memory_equal(theirs, normal_at(a, vertex_at(a, i)), 3);
    }
    assert_true(shared > 100);
}

static double ramp(int column, int row, int band)
{
    return 1000 + 4 * column + 2 * row + band;
}

static double ramp_with_voids(int column, int row, int band)
{
    return hypot(column - 60, row - 50) < 20 || column < row / 10 ? VOID : ramp(column, row, band);
}

TEST(voids_and_margins_follow_their_surroundings)
{
    write_raster((raster){"gaps.tif", 121, 101, ramp_with_voids, .bands = 1});
    const world *w = bake("{'terrain': {'source': 'gaps.tif', 'spacing': 10, 'maxError': 0.1}}");
    assert_near(ground_height(w, 0, 0), ramp(60, 50, 0), 2);
    assert_near(ground_height(w, 150, 0), ramp(75, 50, 0), 2);
    assert_near(ground_height(w, -600, 400), ramp(9, 90, 0), 30);
}

static double islet(int column, int row, int band)
{
    return column == 101 && row == 101 ? 50 : band;
}

TEST(flat_ground_ends_early_and_an_islet_is_kept)
{
    write_raster((raster){"sea.tif", 1025, 1025, islet, .bands = 1});
    const world *w = bake("{'terrain': {'source': 'sea.tif', 'spacing': 10}}");
    assert_true(w->tiles.count <= 8 && w->manifest.world->terrain_triangles < 100);
    assert_near(ground_height(w, -4110, -4110), 50, 1);
    assert_near(ground_height(w, -4100, -4110), 0, 1);
}

static double shades(int column, int row, int band)
{
    return column + row + band;
}

TEST(a_plain_image_takes_its_scale_from_keys_or_warns)
{
    write_raster((raster){"grey.png", 129, 128, shades, .bands = 1});
    const world *w =
        bake("{'terrain': {'source': 'grey.png', 'spacing': [2, 4], 'heightRange': [-10, 500]}}");
    assert_string_equal(bake_warnings, "");
    assert_near(ground_height(w, -128, -254), -10, 1);
    assert_near(ground_height(w, 128, 254), 500, 1);
    assert_near(ground_height(w, 128, -254), 246, 1);
    w = bake("{'terrain': {'source': 'grey.png'}}");
    assert_contains(bake_warnings, "10 m apart");
    assert_contains(bake_warnings, "0 to 128 m");
    assert_false(w->manifest.world->georeferenced);
}

static double voids_in_the_west(int column, int row, int band)
{
    return column < 30 ? VOID : level_ground(column, row, band);
}

TEST(maps_in_different_systems_join)
{
    const char *alps = write_alps(100);
    const char *east = write_raster((raster){"east.tif", 60, 80, hills, .crs = "EPSG:32632",
                                             .transform = {355500, 70, 0, 5206000, 0, -70}});
    const world *w = bake("{'terrain': {'source': ['alps.tif', 'east.tif']}}");
    check_errors(w, alps, 1);
    check_errors(w, east, 1);
}

TEST(the_finer_map_wins_except_in_its_voids)
{
    write_raster((raster){"coarse.tif", 41, 41, ramp, .transform = {-25, 50, 0, 25, 0, -50}});
    write_raster(
        (raster){"fine.tif", 61, 61, voids_in_the_west, .transform = {495, 10, 0, -495, 0, -10}});
    const world *w = bake("{'terrain': {'source': ['coarse.tif', 'fine.tif']}}");
    assert_near(ground_height(w, 1000, 800), 10, 1);
    assert_near(ground_height(w, 600, 800), ramp(12, 16, 0), 1);
    assert_near(ground_height(w, 1500, 800), ramp(30, 16, 0), 1);
}

TEST(an_area_crops_the_terrain)
{
    const char *path = write_alps(300);
    const world *w = bake(
        "{'terrain': {'source': 'alps.tif'}, 'area': {'lon': [7.1, 7.14], 'lat': [46.9, 46.92]}}");
    assert_near(w->manifest.world->longitude, 7.12, 1e-9);
    assert_near(w->manifest.world->bounds.max[0], 1523, 2);
    assert_near(w->manifest.world->bounds.min[2], -1112, 2);
    samples all = project_samples(w, path);
    VISTA_EACH (const tile, t, w->tiles)
        assert_true(!t->is_leaf || measure_tile(t, &all) < 1.02);
    VISTA_FREE_ARRAY(NULL, all);
    assert_fails(
        try_bake("{'terrain': {'source': 'alps.tif'}, 'area': {'lon': [8, 9], 'lat': [46, 47]}}",
                 "w.vista", 0),
        "alps.tif: it lies outside");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_records_its_distance_from_the_samples),
        cmocka_unit_test(a_small_error_is_met_on_a_turned_grid_across_the_date_line),
        cmocka_unit_test(skirts_close_the_gap_between_any_two_levels),
        cmocka_unit_test(neighbours_share_normals_and_inner_skirts_are_short),
        cmocka_unit_test(voids_and_margins_follow_their_surroundings),
        cmocka_unit_test(flat_ground_ends_early_and_an_islet_is_kept),
        cmocka_unit_test(a_plain_image_takes_its_scale_from_keys_or_warns),
        cmocka_unit_test(maps_in_different_systems_join),
        cmocka_unit_test(the_finer_map_wins_except_in_its_voids),
        cmocka_unit_test(an_area_crops_the_terrain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
