/* Roads, rivers and lakes. */
#include "tests/nav/walker.h"

#include "src/content/content.h"
#include "tests/edits/player.h"
#include "tests/ground/parish.h"

TEST(a_road_is_level_across_and_its_edges_are_exact)
{
    vista_scene *scene = open_parish(parish());
    for (int z = -590; z < 290; z += 7) {
        for (int side = -1; side <= 1; side += 2) {
            assert_near(ground_at(scene, 2.9 * side, z), 100, 0.15);
            assert_string_equal(material_at(scene, 2.9 * side, z), "road");
            assert_string_equal(material_at(scene, 3.1 * side, z), "grass");
        }
        assert_near(ground_at(scene, -30, z), 97, 1);
    }
    vista_scene_destroy(scene);
}

/* From a segment, seen from above. */
static double distance_to(vista_vec3 from, vista_vec3 to, vista_vec3 at)
{
    const vista_vec3 way = vista_sub(to, from), off = {at.x - from.x, 0, at.z - from.z};
    const double along = vista_dot(off, way) / vista_dot(way, way);
    return vista_length(vista_sub(off, vista_times(way, VISTA_CLAMP(along, 0, 1))));
}

/* Lanes that wind and cross one another. */
TEST(what_is_road_follows_any_network)
{
    enum { LANES = 12, POINTS = 8 };
    vista_vec3 points[LANES][POINTS];
    uint64_t seed = 5;
    const char *rows = "WKT,\n";
    for (int lane = 0; lane < LANES; lane++)
        for (int i = 0; i < POINTS; i++) {
            const vista_vec3 step = {round(random_between(&seed, -90, 90)), 0,
                                     round(random_between(&seed, -90, 90))};
            const vista_vec3 p = points[lane][i] =
                vista_add(i ? points[lane][i - 1] : (vista_vec3){0}, step);
            rows = text_of("%s%s%g %g%s", rows, i ? "," : "\"LINESTRING(", p.x, -p.z,
                           i + 1 < POINTS ? "" : ")\"\n");
        }
    scratch_file("lanes.csv", rows);
    bake("%s", parish_description("", "'roads': {'source': 'lanes.csv', 'width': 5}"));
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    int wrong = 0, on_road = 0;
    for (int trial = 0; trial < 20000; trial++) {
        const vista_vec3 at = {random_between(&seed, -200, 200), 0,
                               random_between(&seed, -200, 200)};
        double nearest = INFINITY;
        for (int i = 0; i < LANES * (POINTS - 1); i++)
            nearest = fmin(nearest, distance_to(points[i % LANES][i / LANES],
                                                points[i % LANES][i / LANES + 1], at));
        on_road += nearest < 2.5;
        wrong += fabs(nearest - 2.5) > 0.5 &&
                 (nearest < 2.5) != !strcmp(material_at(scene, at.x, at.z), "road");
    }
    require(on_road > 2000);
    assert_in_range(wrong, 0, on_road / 200);
    vista_scene_destroy(scene);
}

TEST(a_road_keeps_its_edge_where_lanes_of_another_material_meet_it)
{
    const char *rows = "WKT,\n";
    for (int z = -280; z < 280; z += 43)
        rows = text_of("%s\"LINESTRING(0 %d,%d %d)\"\n", rows, -z, z % 2 ? 60 : -60, -z);
    scratch_file("sides.csv", rows);
    bake("%s", parish_description("'materials': [{'name': 'grass', 'color': 'green'}, {'name': "
                                  "'gravel', 'color': 'tan'}]",
                                  "'roads': [{'source': 'road.csv'}, {'source': 'sides.csv', "
                                  "'width': 4, 'material': 'gravel'}]"));
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    for (int z = -280; z < 280; z += 43)
        for (int across = -1; across <= 1; across++) {
            assert_string_equal(material_at(scene, z % 2 ? 2.4 : -2.4, z + across), "road");
            assert_string_equal(material_at(scene, z % 2 ? 3.6 : -3.6, z + across), "gravel");
        }
    vista_scene_destroy(scene);
}

/* Shaders fray a road where its vertices have no depth. */
TEST(a_bend_has_no_verge_across_it)
{
    scratch_file("bend.csv",
                 "WKT,\n\"LINESTRING(30 30,60 45)\"\n\"LINESTRING(60 45,70 70,40 90)\"\n");
    const world *w =
        bake("%s", parish_description("", "'roads': {'source': 'bend.csv', 'width': 4}"));
    int edges = 0;
    VISTA_EACH (const tile, t, w->tiles) {
        const vista_mesh *mesh = &t->mesh.mesh;
        if (t->role != VISTA_ROLE_TERRAIN || mesh->part_count < 2)
            continue;
        vista_mesh_mark_depths(&t->mesh);
        for (uint32_t at = 0; at < mesh->parts->index_count; at++, edges++) {
            const uint32_t next = at % 3 == 2 ? at - 2 : at + 1;
            const vista_vec3 middle =
                vista_times(vista_add(vertex_at(t, at), vertex_at(t, next)), 0.5);
            const bool is_bare = !mesh->normals[4 * vista_mesh_index(mesh, at) + 3] &&
                                 !mesh->normals[4 * vista_mesh_index(mesh, next) + 3];
            require(!is_bare ||
                    fmin(distance_to((vista_vec3){30, 0, -30}, (vista_vec3){60, 0, -45}, middle),
                         distance_to((vista_vec3){60, 0, -45}, (vista_vec3){70, 0, -70}, middle)) >
                        1.3);
        }
    }
    require(edges > 50);
}

/* It comes down the slope and crosses the road, once on the border of two tiles. */
TEST(a_lane_meets_a_wider_road_without_a_step)
{
    const char *description = parish_description("", "'roads': {'source': 'lanes.csv'}");
    scratch_file("lanes.csv",
                 "WKT,width\n\"LINESTRING(90 0,-90 0)\",4\n"
                 "\"LINESTRING(68.3 -100,-90 -100)\",4\n\"LINESTRING(0 300,0 -300)\",16\n");
    bake("%s", description);
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    for (int z = 0; z <= 100; z += 100)
        for (int i = -120; i < 120; i++)
            assert_near(ground_at(scene, (i + 1) / 4.0, z), ground_at(scene, i / 4.0, z), 0.15);
    vista_scene_destroy(scene);
}

static void check_never_rises(const char *rows, int from, int to)
{
    const char *description = parish_description("", "'water': {'source': 'rivers.csv'}");
    scratch_file("rivers.csv", text_of("WKT,level\n%s", rows));
    bake("%s", description);
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    vista_water water = VISTA_WATER_INIT;
    double upstream = INFINITY;
    for (int z = from; z < to; z += 5) {
        require(vista_water_at(scene, 100, z, &water) && water.level < upstream + 0.05);
        upstream = fmin(upstream, water.level);
    }
    vista_scene_destroy(scene);
}

/* Each dips to the west, and so has cut into the slope by the time that it is back at x = 100. */
TEST(a_river_does_not_rise_into_a_lake_or_into_its_next_line)
{
    const char *upper = "\"LINESTRING(300 200,50 200,100 100,100 0)\",\n";
    check_never_rises(text_of("%s\"POLYGON((50 20,150 20,150 -80,50 -80,50 20))\",110\n", upper),
                      -90, 60);
    check_never_rises(text_of("\"LINESTRING(0 -200,100 -100,100 0)\",\n%s", upper), -90, 90);
}

TEST(warnings_say_which_value_and_which_lake)
{
    const char *description = parish_description(
        "", "'roads': {'source': 'wide.csv'}, 'water': {'source': 'lake.csv', 'level': 20}");
    scratch_file("wide.csv", "WKT,width\n\"LINESTRING(0 0,9 9)\",wide\n\"LINESTRING(0 0,0 9)\",\n");
    bake("%s", description);
    require(strstr(bake_warnings, "get the default: 1, the first width \"wide\""));
    require(strstr(bake_warnings, "shore: 1, the first by x -250, z "));
}

TEST(a_file_of_several_layers_gets_a_warning)
{
    scratch_file("both.vrt", "<OGRVRTDataSource>"
                             "<OGRVRTLayer name='road'><SrcDataSource "
                             "relativeToVRT='1'>road.csv</SrcDataSource></OGRVRTLayer>"
                             "<OGRVRTLayer name='lake'><SrcDataSource "
                             "relativeToVRT='1'>lake.csv</SrcDataSource></OGRVRTLayer>"
                             "</OGRVRTDataSource>");
    bake("%s", parish_description("", "'water': {'source': 'both.vrt'}"));
    assert_contains(bake_warnings, "both.vrt: 2 layers are all taken as water");
}

TEST(scatter_keeps_off_roads_and_water)
{
    const world *w = bake(
        "%s",
        parish_description("", "'roads': {'source': 'road.csv'}, 'water': {'source': 'lake.csv'}, "
                               "'scatter': {'model': 'bush', 'perHectare': 300}"));
    size_t on_verge = 0;
    VISTA_EACH (const instance, bush, w->instances) {
        const vista_vec3 at = bush->at;
        require(fabs(at.x) > 3.9 || at.z < -600 || at.z > 300);
        require(fabs(at.x + 200) > 50 || fabs(at.z) > 50);
        require(fabs(at.z - 400) > 4.9 || fabs(at.x) > 300);
        on_verge += fabs(at.x) < 6;
    }
    require(on_verge > 50);
}

TEST(water_has_a_level_and_a_depth_and_is_not_solid)
{
    vista_scene *scene = open_parish(parish());
    vista_water water = VISTA_WATER_INIT;
    require(vista_water_at(scene, -200, 0, &water) && water.exact);
    assert_near(water.level, 80, 0.01);
    assert_near(water.depth, 80 - ground_at(scene, -200, 0), 0.01);
    assert_near(water.depth, 3, 1);
    assert_int_equal(vista_scene_world(scene)->materials[water.material]->shading,
                     VISTA_SHADING_WATER);
    require(!vista_water_at(scene, -149, 0, &water) && water.exact && water.depth == 0);
    vista_hit hit = VISTA_HIT_INIT;
    require(
        vista_ray_cast(scene, &(vista_ray){sizeof(vista_ray), {-200, 200, 0}, {0, -1, 0}}, &hit));
    assert_int_equal(hit.kind, VISTA_HIT_GROUND);
    double upstream = INFINITY;
    for (int x = 280; x > -290; x -= 10) {
        require(vista_water_at(scene, x, 400, &water) && water.level < upstream);
        require(!vista_water_at(scene, x, 405, NULL));
        upstream = water.level;
    }
    vista_scene_destroy(scene);
    assert_near(
        json_number(run_json("vistalod probe %s --at=-200,0 --json", parish()), "waterLevel"), 80,
        0.01);
}

static void check_routes(const char *path)
{
    vista_scene *scene = open_walker(path, NULL);
    const answer round_lake = find_route(scene, place(-270, 0), place(-130, 0));
    require(round_lake.outcome == VISTA_ROUTE_FOUND);
    require(nearest_pass(&round_lake, (vista_box){{-249, 0, -49}, {-151, 0, 49}}) > 0);
    const vista_box road = {{-3, 0, -200}, {3, 0, 200}};
    vista_route_def def = {.from = {-12, NAN, -100}, .to = {-12, NAN, 100}};
    const answer by_road = find_route_for(scene, def);
    require(nearest_pass(&by_road, road) == 0);
    def.costs = &(vista_route_cost){"road", 1}, def.cost_count = 1;
    const answer straight = find_route_for(scene, def);
    require(nearest_pass(&straight, road) > 5);
    vista_scene_destroy(scene);
}

TEST(routes_keep_out_of_water_and_prefer_roads)
{
    check_routes(parish());
    bake("%s",
         parish_description(
             "",
             "'roads': {'source': 'road.csv'}, 'water': {'source': 'lake.csv'}, 'area': {'x': "
             "[-320, 60], 'z': [-140, 140]}, 'nav': {'cellSize': 1, 'seeds': {'x': 0, 'z': 0}}"));
    check_routes(scratch_path("world.vista"));
}

TEST(water_goes_with_the_ground_that_an_add_on_replaces)
{
    write_raster((raster){"pit.tif", 17, 17, level_ground});
    assert_ok(try_bake("{'terrain': {'source': 'pit.tif', 'spacing': 10}}", "pit.vista", 0));
    vista_scene *scene = open_parish(parish());
    vista_mount mount;
    assert_ok(vista_scene_mount(
        scene, scratch_path("pit.vista"),
        &(vista_mount_def){sizeof(vista_mount_def), .has_offset = true, {-200, 0, 0}}, &mount,
        &test_error));
    for (int is_mounted = 1; is_mounted >= 0; is_mounted--) {
        for (int update = 0; update < 30; update++)
            tick(scene);
        assert_near(ground_at(scene, -200, 0), is_mounted ? 10 : 77, 1);
        require(vista_water_at(scene, -200, 0, NULL) == !is_mounted &&
                vista_water_at(scene, -200, 400, NULL));
        if (is_mounted)
            assert_ok(vista_scene_unmount(scene, mount, &test_error));
    }
    vista_scene_destroy(scene);
}

TEST(an_edit_keeps_the_road)
{
    vista_scene *scene = open_parish(parish());
    raise_at(scene, 0, 100, 30, 5);
    hold_area(scene, 0, 100, 50);
    assert_near(ground_at(scene, 0, 100), 105, 0.3);
    assert_string_equal(material_at(scene, 2.5, 100), "road");
    assert_string_equal(material_at(scene, 3.5, 100), "grass");
    vista_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_is_level_across_and_its_edges_are_exact),
        cmocka_unit_test(what_is_road_follows_any_network),
        cmocka_unit_test(a_road_keeps_its_edge_where_lanes_of_another_material_meet_it),
        cmocka_unit_test(a_bend_has_no_verge_across_it),
        cmocka_unit_test(a_lane_meets_a_wider_road_without_a_step),
        cmocka_unit_test(a_river_does_not_rise_into_a_lake_or_into_its_next_line),
        cmocka_unit_test(warnings_say_which_value_and_which_lake),
        cmocka_unit_test(a_file_of_several_layers_gets_a_warning),
        cmocka_unit_test(scatter_keeps_off_roads_and_water),
        cmocka_unit_test(water_has_a_level_and_a_depth_and_is_not_solid),
        cmocka_unit_test(routes_keep_out_of_water_and_prefer_roads),
        cmocka_unit_test(water_goes_with_the_ground_that_an_add_on_replaces),
        cmocka_unit_test(an_edit_keeps_the_road)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
