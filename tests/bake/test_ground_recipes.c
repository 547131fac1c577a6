/* Ground that is stored as a full grid or as a sweep, over seeded maps of many kinds. */
#include <sqlite3.h>

#include "tests/bake/fixture.h"

enum { MAPS = 14 };

static double noise, cliff;

static double land(int column, int row, int band)
{
    uint64_t seed = (uint64_t)column << 32 | (uint64_t)row << 2 | (uint64_t)band;
    return 300 * sin(column * 0.031) * cos(row * 0.043) + random_between(&seed, -noise, noise) +
           (column + row / 3 > 70 ? cliff : 0);
}

static double slope(int column, int row, int band)
{
    uint64_t seed = (uint64_t)column << 32 | (uint64_t)row << 2 | (uint64_t)band;
    return 9 * column - 15 * row + random_between(&seed, -noise, noise);
}

static const char *write_map(double (*value)(int, int, int), int width, int height, double turn)
{
    const double along = 30 * cos(turn), aside = 30 * sin(turn);
    return write_raster((raster){"map.tif", width, height, value, .crs = "EPSG:32632",
                                 .transform = {500000, along, aside, 5200000, aside, -along}});
}

static double stored_bits_per_triangle(void)
{
    sqlite3 *db;
    sqlite3_stmt *query;
    sqlite3_open(scratch_path("world.vista"), &db);
    sqlite3_prepare_v2(
        db,
        "SELECT 8.0 * sum(length(data)) / sum(count) FROM tiles JOIN blobs USING(hash) WHERE leaf",
        -1, &query, NULL);
    require(sqlite3_step(query) == SQLITE_ROW);
    const double bits = sqlite3_column_double(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(db);
    return bits;
}

/* Triangles that all face up and add up to the rectangle can neither overlap nor leave a gap. */
static void check_surface(const tile *t)
{
    const vista_box box = vista_tile_box(&t->record);
    double area = 0;
    for (uint32_t i = 0; i < t->mesh.mesh.index_count; i += 3) {
        const vista_vec3 a = vertex_at(t, i), b = vertex_at(t, i + 1), c = vertex_at(t, i + 2);
        const double twice = vista_cross(vista_sub(b, a), vista_sub(c, a)).y;
        assert_true(i < t->mesh.mesh.surface_index_count ? twice > 0 : twice == 0);
        assert_near(vista_box_distance(&box, a), 0, 1e-3);
        area += twice / 2;
    }
    assert_near(area / ((box.max[0] - box.min[0]) * (box.max[2] - box.min[2])), 1, 1e-4);
}

/* At places all over each triangle. Returns whether the tile came with its lowest heights. */
static bool check_lowest(const tile *t, uint64_t *seed)
{
    const vista_mesh *mesh = &t->mesh.mesh;
    const vista_box box = vista_tile_box(&t->record);
    for (uint32_t i = 0; t->mesh.lowest && i < 2 * mesh->surface_index_count; i++) {
        const uint32_t first = i / 6 * 3;
        const vista_vec3 a = vertex_at(t, first), b = vertex_at(t, first + 1),
                         c = vertex_at(t, first + 2);
        const vista_vec3 edge =
            vista_add(a, vista_times(vista_sub(b, a), random_between(seed, 0, 1)));
        const vista_vec3 at =
            vista_add(edge, vista_times(vista_sub(c, edge), random_between(seed, 0, 1)));
        const int x = (int)((at.x - box.min[0]) / (box.max[0] - box.min[0]) * VISTA_HEIGHT_CELLS),
                  z = (int)((at.z - box.min[2]) / (box.max[2] - box.min[2]) * VISTA_HEIGHT_CELLS);
        assert_true(mesh->offset[1] +
                        (double)mesh->scale[1] * t->mesh.lowest[z * VISTA_HEIGHT_CELLS + x] <=
                    at.y + 1e-3);
    }
    return t->mesh.lowest;
}

TEST(any_map_gives_whole_surfaces_within_their_errors)
{
    static const double errors[] = {0.1, 1, 1, 3, 20};
    uint64_t seed = 19, places = 1;
    int grids = 0;
    for (int map = 0; map < MAPS; map++) {
        const double max_error = errors[map % 5];
        noise = map % 3 ? 6 * max_error : 0.3 * max_error;
        cliff = map % 4 == 1 ? 400 : 0;
        const char *path =
            write_map(land, 20 + (int)random_below(&seed, 300), 20 + (int)random_below(&seed, 300),
                      map % 2 ? random_between(&seed, -0.3, 0.3) : 0);
        const world *w = bake("{'terrain': {'source': 'map.tif', 'maxError': %g}}", max_error);
        samples all = project_samples(w, path);
        VISTA_EACH (const tile, t, w->tiles) {
            check_surface(t);
            grids += check_lowest(t, &places);
            assert_true(measure_tile(t, &all) <= t->record.error + 0.01);
            assert_true(!t->is_leaf || t->record.error <= max_error);
        }
        VISTA_FREE_ARRAY(NULL, all);
    }
    assert_true(grids > 10);
}

/* The mean of the normals of the vertices that are well inside the map. */
static vista_vec3 mean_normal(const world *w)
{
    vista_vec3 sum = {0};
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t i = 0; t->is_leaf && i < t->mesh.mesh.surface_index_count; i++) {
            const int8_t *n = t->mesh.mesh.normals + (size_t)4 * vista_mesh_index(&t->mesh.mesh, i);
            const vista_vec3 at = vertex_at(t, i), normal = {n[0], n[1], n[2]};
            assert_near(vista_length(normal), 127, 1.5);
            if (hypot(at.x, at.z) < 2000)
                sum = vista_add(sum, normal);
        }
    return vista_normalize(sum);
}

TEST(normals_follow_the_slope_of_a_turned_map)
{
    const double turn = 0.15, across = 9 / 30.0, down = -15 / 30.0;
    const vista_vec3 expected = vista_normalize((vista_vec3){
        -across * cos(turn) - down * sin(turn), 1, across * sin(turn) - down * cos(turn)});
    for (int is_rough = 0; is_rough < 2; is_rough++) {
        noise = is_rough ? 6 : 1.5;
        write_map(slope, 200, 200, turn);
        assert_near(vista_length(vista_sub(mean_normal(bake("{'terrain': {'source': 'map.tif'}}")),
                                           expected)),
                    0, 0.02);
    }
}

/* A plain mesh takes about 25 bits a triangle. */
TEST(rough_ground_is_a_full_grid_and_smooth_ground_few_vertices_and_both_are_small)
{
    cliff = 0, noise = 6;
    write_map(land, 300, 300, 0.01);
    assert_true(bake("{'terrain': {'source': 'map.tif'}}")->manifest.world->terrain_triangles >
                2 * 295 * 295);
    assert_true(stored_bits_per_triangle() < 3);
    noise = 0;
    write_map(land, 300, 300, 0.01);
    assert_true(bake("{'terrain': {'source': 'map.tif'}}")->manifest.world->terrain_triangles <
                300 * 300 / 4);
    assert_true(stored_bits_per_triangle() < 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_map_gives_whole_surfaces_within_their_errors),
        cmocka_unit_test(normals_follow_the_slope_of_a_turned_map),
        cmocka_unit_test(
            rough_ground_is_a_full_grid_and_smooth_ground_few_vertices_and_both_are_small)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
