/* The layer in a world file, and the commands. */
#include "src/nav/grid/world.h"
#include "src/tiles/tables.h"
#include "store/archive/archive.h"
#include "tests/nav/walker.h"
#include "tests/scene/mock.h"

static const cJSON *bake_yard(const char *nav)
{
    return run_json("vistalod bake %s -o %s --json",
                    write_description(yard_description(text_of("'nav': {%s}", nav))),
                    scratch_path("reported.vista"));
}

TEST(the_baker_reports_what_the_seeds_do_not_lead_to)
{
    /* Two pens and two platforms are cut off, and the insides of boxes. */
    const cJSON *one = bake_yard("'seeds': {'x': 0, 'z': -45}, 'z': [-90, -40]");
    const double lost = json_number(one, "nav.unreachableArea");
    const double reached = json_number(one, "nav.reachableArea");
    require(lost > 350 && lost < 550);
    assert_near(json_number(one, "nav.unreachableShare"), lost / (lost + reached), 1e-3);
}

TEST(each_seed_adds_its_own_part)
{
    const char *crop = "'z': [-90, -40], 'x': [-90, 0]";
    const cJSON *one = bake_yard(text_of("'seeds': {'x': -10, 'z': -45}, %s", crop));
    const cJSON *two =
        bake_yard(text_of("'seeds': [{'x': -10, 'z': -45}, {'x': -40, 'z': -60}], %s", crop));
    assert_near(json_number(two, "nav.reachableArea") - json_number(one, "nav.reachableArea"), 81,
                2);
    vista_scene *scene = open_walker(scratch_path("reported.vista"), NULL);
    assert_int_equal(find_route(scene, place(-42, -60), place(-38, -60)).outcome,
                     VISTA_ROUTE_FOUND);
    assert_int_equal(find_route(scene, place(-10, -45), place(-40, -60)).outcome,
                     VISTA_ROUTE_NO_ROUTE);
    assert_int_equal(find_route(scene, place(-10, -45), place(-20, -60)).outcome,
                     VISTA_ROUTE_GOAL_NOT_WALKABLE);
    vista_scene_destroy(scene);
}

TEST(a_bad_description_names_its_key)
{
    static const char *const bad[][2] = {
        {"'radius': 1", "nav: needs \"seeds\""},
        {"'seeds': []", "nav.seeds: needs at least one"},
        {"'seeds': {'x': 1}", "nav.seeds[0]: needs x and z"},
        {"'seeds': [{'x': 0, 'z': 0}, {'x': 900, 'z': 0}], 'cellSize': 4",
         "seeds[1]: the agent cannot"},
        {"'seeds': {'x': 0, 'z': 0}, 'step': 3", "less than the height"},
        {"'seeds': {'x': 0, 'z': 0}, 'x': [500, 600]", "nothing to walk on"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(bad); i++)
        assert_fails(try_bake(yard_description(text_of("'nav': {%s}", bad[i][0])), "bad.vista", 0),
                     bad[i][1]);
}

TEST(a_long_route_reads_only_the_tiles_along_it)
{
    vista_scene *scene = open_walker(yard(true), NULL);
    assert_int_equal(find_route(scene, place(-99, -16), place(99, -16)).outcome, VISTA_ROUTE_FOUND);
    assert_in_range(nav_stats(scene).tiles_read, 8, 10); /* of 64 */
    assert_int_equal(nav_stats(scene).tiles_made, 0);
    vista_scene_destroy(scene);
}

TEST(route_answers_alike_from_a_file_a_bundle_and_no_layer)
{
    const char *site = scratch_path("site"), *ends = "--from 5,10 --to 5,10,30 --json";
    run_json("vistalod bundle %s -o %s --json", yard(true), site);
    const cJSON *baked = run_json("vistalod route %s %s", yard(true), ends);
    require(cJSON_IsTrue(json_at(baked, "found")));
    assert_near(json_number(baked, "length"), 2 * hypot(25.4, 10), 3);
    assert_near(json_number(baked, "points.0.2"), 10, 0);
    const char *others[] = {site, yard(false)};
    for (int i = 0; i < 2; i++) {
        const cJSON *other = run_json("vistalod route %s %s", others[i], ends);
        require(cJSON_Compare(json_at(other, "points"), json_at(baked, "points"), true));
        assert_string_equal(json_string(other, "grid"), i ? "generated" : "baked");
    }
    assert_int_equal(json_number(run_json("vistalod verify %s --json", site), "problemCount"), 0);

    const cJSON *none =
        run_json("vistalod route %s --from 0,0 --to=-60,-60 --radius 1.1 --json", yard(true));
    require(cJSON_IsFalse(json_at(none, "found")) && !json_at(none, "points")->child);
    assert_string_equal(json_string(none, "outcome"), "noRoute");
    assert_int_equal(run("vistalod route %s --from 0,0 --to 1", yard(true)).status, 2);
    assert_int_equal(run("vistalod route %s --from 0,0 --to 1,1 --step 0", yard(true)).status, 2);
}

TEST(a_world_on_a_globe_is_refused)
{
    write_raster(
        (raster){"globe.tif", 9, 9, hills, .crs = "EPSG:4326", {7, 1e-3, 0, 46, 0, -1e-3}});
    const char *globe = "'grid': 'geodetic', 'terrain': {'source': 'globe.tif'}",
               *cause = "a planar world";
    assert_fails(try_bake(text_of("{%s, 'nav': {'seeds': {'lon': 7.004, 'lat': 45.996}}}", globe),
                          "globe.vista", 0),
                 cause);
    assert_ok(try_bake(text_of("{%s}", globe), "globe.vista", 0));
    vista_scene *scene = vista_scene_open(scratch_path("globe.vista"), NULL, &test_error);
    require(scene);
    assert_fails(vista_nav_start(scene, NULL, &test_error), cause);
    vista_scene_destroy(scene);
    const outcome route = run("vistalod route %s --from 0,0 --to 9,9", scratch_path("globe.vista"));
    assert_int_equal(route.status, 1);
    assert_contains(route.err, cause);
}

TEST(export_writes_a_region_as_xml)
{
    const char *xml = scratch_path("grid.xml");
    for (int with_layer = 0; with_layer < 2; with_layer++) {
        const cJSON *report =
            run_json("vistalod export %s -o %s --area=-1,59,1,60 --json", yard(with_layer), xml);
        assert_int_equal(json_number(report, "floors"), 4 * 2 * 3);
        const char *text = run("cat %s", xml).out;
        assert_contains(text, with_layer ? "<nav grid=\"baked\"" : "<nav grid=\"generated\"");
        assert_contains(
            text, "<floor x=\"0.250\" y=\"14.000\" z=\"59.250\" ways=\"E S W N SE SW NW NE\"/>");
        assert_contains(text, "</tile>\n</nav>\n");
    }
    assert_contains(run("vistalod export %s -o %s --area 900,0,999,9", yard(true), xml).err,
                    "outside");
}

TEST(the_example_goes_round_its_own_block)
{
    const outcome example = run("route %s -50 0 50 0", yard(false));
    char *second;
    assert_int_equal(example.status, 0);
    const double before = strtod(example.out, &second);
    require(before > 99 && strtod(strchr(second, '\n'), NULL) > before + 0.3);
}

TEST(a_trace_with_routes_replays)
{
    vista_scene *scene = open_walker(yard(false), &(vista_nav_options){.cell_size = 1});
    const char *trace = scratch_path("routes.trace");
    assert_ok(vista_trace_begin(scene, trace, 0, &test_error));
    find_route(scene, place(-90, -10), place(90, 40));
    tick(scene);
    vista_scene_destroy(scene);
    require(
        cJSON_IsTrue(json_at(run_json("vistalod replay %s --json", trace), "matchesRecording")));
}

/* A source that changes some words of the layer's blobs as they are read. */
static struct {
    vista_archive file;
    const world *world;
    VISTA_ARRAY(vista_load *) done;
    uint64_t seed;
    int refused; /* by the parser that `verify` uses */
} vandal;

static void damage(const tile *t, uint8_t *bytes, uint32_t size)
{
    const vista_nav_record spec = {.level = -3, .cells = 64};
    for (uint32_t count = random_below(&vandal.seed, 3) ? 0 : 1 + random_below(&vandal.seed, 200);
         count > 0 && t->record.level != VISTA_NAV_RECORD_LEVEL; count--) {
        /* Mostly in the later tables, which the parser cannot tell much about. */
        const uint32_t first = random_below(&vandal.seed, 300) ? size / 2 + 64 : 0;
        if (first < size)
            bytes[first + random_below(&vandal.seed, size - first)] ^=
                1 << random_below(&vandal.seed, 8);
    }
    vandal.refused +=
        vista_nav_check_blob(&spec, &t->record, (vista_bytes){bytes, size}, NULL) != VISTA_OK;
}

static void load_damaged(void *unused, vista_load *load)
{
    (void)unused;
    uint8_t *bytes = vista_load_buffer(load);
    assert_ok(vista_archive_decode(&vandal.file, load->hash, bytes, load->size, &test_error));
    VISTA_EACH (const tile, t, vandal.world->tiles) {
        if (t->refs->hash == load->hash && t->role == VISTA_ROLE_DATA) {
            damage(t, bytes, load->size);
            break;
        }
    }
    vista_load_finish(load);
    require(VISTA_PUSH(NULL, vandal.done, load));
}

static vista_load *next_damaged(void *unused)
{
    (void)unused;
    return vandal.done.count ? vandal.done.items[--vandal.done.count] : NULL;
}

TEST(damaged_tiles_end_a_route_and_never_crash_it)
{
    const vista_source source = {sizeof source, NULL, load_damaged, next_damaged};
    int failed = 0;
    vandal.world = read_world(yard(true));
    assert_ok(vista_archive_open_file(&vandal.file, yard(true), &test_error));
    for (int round = 0; round < 60; round++) {
        vista_scene *scene = vista_scene_create(NULL, NULL);
        const vista_world_def def = {sizeof def, vandal.world->manifest_blob.data,
                                     vandal.world->manifest_blob.size, .source = &source};
        assert_ok(vista_scene_set_world(scene, &def, &test_error));
        assert_ok(vista_nav_start(scene, NULL, &test_error));
        if (round % 2)
            assert_ok(vista_nav_block_box(scene, &(vista_box){{-40, 0, -9}, {40, 20, 9}}, NULL,
                                          &test_error));
        const answer a = find_route(scene, place(-90, -60), place(90, 60));
        if (a.outcome == VISTA_ROUTE_FAILED)
            assert_contains(a.reason, "damaged");
        failed += a.outcome == VISTA_ROUTE_FAILED;
        vista_scene_destroy(scene);
        vandal.done.count = 0;
    }
    require(failed > 5 && failed < 55 && vandal.refused > 5);
    vista_archive_close(&vandal.file);
}

TEST(a_tile_that_cannot_be_loaded_fails_its_route)
{
    mock source = {.bad_tries = 99};
    VISTA_EACH (const tile, t, read_world(yard(true))->tiles)
        if (t->role == VISTA_ROLE_DATA && t->record.level == -3 && !t->record.x && !t->record.z)
            source.bad_hash = t->refs->hash;
    vista_scene *scene = vista_scene_create(NULL, NULL);
    assert_ok(mock_attach(&source, scene, yard(true)));
    assert_ok(vista_nav_start(scene, NULL, &test_error));
    answer a;
    ask_for(scene, place(5, 5), place(9, 9), &a);
    for (; !a.calls && source.tick < 1000; source.tick++)
        tick(scene);
    assert_int_equal(a.outcome, VISTA_ROUTE_FAILED);
    assert_contains(a.reason, "nav tile -3/0/0");
    vista_scene_destroy(scene);
    mock_free(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_baker_reports_what_the_seeds_do_not_lead_to),
        cmocka_unit_test(each_seed_adds_its_own_part),
        cmocka_unit_test(a_bad_description_names_its_key),
        cmocka_unit_test(a_long_route_reads_only_the_tiles_along_it),
        cmocka_unit_test(route_answers_alike_from_a_file_a_bundle_and_no_layer),
        cmocka_unit_test(a_world_on_a_globe_is_refused),
        cmocka_unit_test(export_writes_a_region_as_xml),
        cmocka_unit_test(the_example_goes_round_its_own_block),
        cmocka_unit_test(a_trace_with_routes_replays),
        cmocka_unit_test(damaged_tiles_end_a_route_and_never_crash_it),
        cmocka_unit_test(a_tile_that_cannot_be_loaded_fails_its_route)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
