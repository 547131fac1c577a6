/* Routes against the geometry, and against Dijkstra's search of the whole grid. */
#include "tests/nav/terrain_check.h"

static comparison compare(const char *path, vista_nav_options agent, int starts, int goals)
{
    plain_grid grid;
    agent.steps_per_update = 1 << 20;
    assert_ok(plain_load(&grid, path, &agent, &test_error));
    terrain_check_begin(path, grid.spec.radius, grid.spec.slope);
    vista_scene *scene = open_walker(path, &agent);
    const comparison sum = compare_with_dijkstra(scene, &grid, starts, goals, terrain_check);
    vista_scene_destroy(scene);
    plain_free(&grid);
    return sum;
}

TEST(in_a_maze_of_cliffs)
{
    const comparison generated =
        compare(badlands(false), (vista_nav_options){.cell_size = 1}, 8, 24);
    require(generated.found > 50 && generated.not_found > 5);
    assert_int_equal(compare(badlands(true), (vista_nav_options){0}, 4, 24).found, 4 * 24);
}

TEST(in_the_san_gabriel_mountains)
{
    assert_ok(try_bake(text_of("{'terrain': {'source': '%s'}, 'area': {'x': [-700, 700], 'z': "
                               "[-700, 700]}}",
                               shared_path("data/terrain/srtm_bigtujunga30m_utm11.tif")),
                       "mountains.vista", 0));
    const comparison sum = compare(scratch_path("mountains.vista"),
                                   (vista_nav_options){.slope = 28, .cell_size = 1}, 4, 30);
    require(sum.found > 30 && sum.not_found > 5);
}

TEST(in_the_streets_of_monaco)
{
    assert_ok(try_bake(
        text_of("{'area': {'lon': [7.415, 7.432], 'lat': [43.732, 43.744]}, 'terrain': {'source': "
                "'%s'}, 'buildings': {'source': '%s'}, 'nav': {'seeds': {'lon': 7.4275, 'lat': "
                "43.7398}, 'seaLevel': 0, 'cellSize': 1, 'slope': 30}}",
                shared_path("data/terrain/N43E007.hgt"),
                shared_path("data/instances/monaco_buildings.geojson")),
        "monaco.vista", 0));
    assert_int_equal(compare(scratch_path("monaco.vista"), (vista_nav_options){0}, 4, 30).found,
                     120);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_a_maze_of_cliffs),
                                       cmocka_unit_test(in_the_san_gabriel_mountains),
                                       cmocka_unit_test(in_the_streets_of_monaco)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
