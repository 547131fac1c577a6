#include "bake/description/description.h"
#include <vistalod/store.h>

#include "tests/bake/fixture.h"

static const char *type_of(const vista_key *key)
{
    switch (key->kind) {
    case VISTA_KEY_NUMBER: return "number";
    case VISTA_KEY_WHOLE: return "integer";
    case VISTA_KEY_FLAG:
    case VISTA_KEY_SWITCH: return "boolean";
    case VISTA_KEY_WORD:
    case VISTA_KEY_TEXT:
    case VISTA_KEY_PATH: return "string";
    default: return "object";
    }
}

static void check_schema(const vista_key *key, const cJSON *schema);

static void check_members(const vista_key *keys, const cJSON *schema)
{
    int count = 0;
    const cJSON *required = cJSON_GetObjectItem(schema, "required");
    const cJSON *next_required = required ? required->child : NULL;
    for (const vista_key *key = keys; key->name; key++, count++) {
        const cJSON *member = json_at(schema, text_of("properties.%s", key->name));
        json_string(member, "description");
        check_schema(key, member);
        if (key->required) {
            require(next_required && !strcmp(next_required->valuestring, key->name));
            next_required = next_required->next;
        }
    }
    assert_null(next_required);
    assert_int_equal(cJSON_GetArraySize(json_at(schema, "properties")), count);
    assert_true(cJSON_IsFalse(json_at(schema, "additionalProperties")));
}

static void check_schema(const vista_key *key, const cJSON *schema)
{
    if (key->kind == VISTA_KEY_LIST) {
        check_schema(key->item, json_at(schema, "items"));
        return;
    }
    if (key->kind == VISTA_KEY_PAIR || key->kind == VISTA_KEY_RANGE || key->kind == VISTA_KEY_POINT)
        schema = json_at(schema, "items");
    else if (key->kind == VISTA_KEY_NUMBER_OR_TEXT || key->kind == VISTA_KEY_NUMBER_OR_PATH)
        assert_string_equal(
            text_of("%s %s", json_string(schema, "type.0"), json_string(schema, "type.1")),
            "number string");
    else
        assert_string_equal(json_string(schema, "type"), type_of(key));
    if (key->max > key->min && key->max < 1e300) {
        assert_near(json_number(schema, "minimum"), key->min, 0);
        assert_near(json_number(schema, "maximum"), key->max, 0);
    }
    if (cJSON_HasObjectItem(schema, "default"))
        assert_near(json_number(schema, "default"), key->fallback, 0);
    for (int i = 0; key->words && key->words[i]; i++)
        assert_string_equal(json_string(schema, text_of("enum.%d", i)), key->words[i]);
    if (key->kind == VISTA_KEY_MAP)
        check_schema(key->item, json_at(schema, "additionalProperties"));
    if (key->kind == VISTA_KEY_OBJECT)
        check_members(key->keys, schema);
}

TEST(the_schema_says_what_the_reader_does)
{
    cJSON *schema;
    assert_ok(vista_json_read(SOURCE_DIR "/docs/world.schema.json", &schema, &test_error));
    check_schema(&vista_description_key, schema);
    cJSON_Delete(schema);
}

TEST(a_mistake_is_named_by_its_path)
{
    static const char *const cases[][2] = {
        {"[]", "world.json: must be an object"},
        {"{'terrain': {'maxErorr': 1}}",
         "terrain.maxErorr: unknown key; the nearest is \"maxError\""},
        {"{'terrain': {'maxError': 0}}", "terrain.maxError: must be from 0.01 to 10000, not 0"},
        {"{'terrain': {'maxError': '1'}}", "must be a number, without quotes"},
        {"{'terrain': {'imagery': 'a.png'}}", "terrain: needs \"source\""},
        {"{'models': {'a': {}}}", "models.a: needs \"source\""},
        {"{'models': {'a': {'source': 'a.obj', 'up': 'x'}}}", "must be \"y\" or \"z\""},
        {"{'scatter': [{'model': 'a', 'seed': 1.5}]}", "scatter[0].seed: must be a whole number"},
        {"{'scatter': [{'model': 'a', 'scale': [2, 1]}]}", "the lower number comes first"},
        {"{'models': {'pine': {'source': 'p.glb'}}, 'scatter': [{'model': 'pin'}]}",
         "scatter[0]: \"pin\" is not listed in \"models\"; the nearest is \"pine\""},
        {"{'area': {'lon': [1, 2]}}", "area: give \"lon\" and \"lat\""},
        {"{'config': {'paging': {'maxNode': 5}}}", "world.json: config: paging.maxNode"},
        {"{'config': {'profile': 'hgih'}}", "world.json: config: profile"},
        {"{'layers': {'trees': {'source': '.'}}}", "kept for the baker's own"},
        {"{'terrain': {'source': 'flat.tif', 'crs': 'nonsense'}}", "is not a known CRS"},
        {"{'terrain': {'source': 'flat.tif'}, 'models': {'a': {'source': 'a.obj'}}, 'scatter': "
         "{'model': 'a', 'perHectare': 1e6}}",
         "a bake tries at most"}};
    write_raster(
        (raster){"flat.tif", 11, 11, level_ground, .transform = {0, 2000, 0, 0, 0, -2000}});
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++)
        assert_fails(try_bake(cases[i][0], "w.vista", 0), cases[i][1]);
}

TEST(credits_and_config_travel_with_the_world)
{
    bake("{'config': {'paging': {'maxBytes': 4e9, 'maxNodes': 9}}, 'origin': [8, 47]}");
    assert_contains(bake_warnings, "config.paging.maxBytes: a world may lower this");
    const world *w =
        bake("{'credits': ['One', 'Two'], 'config': {'profile': 'low'}, 'origin': [8, 47]}");
    assert_string_equal(w->manifest.strings + w->manifest.world->credits, "One\nTwo");
    assert_string_equal(w->manifest.strings + w->manifest.world->config, "{\"profile\":\"low\"}");
    assert_near(w->manifest.world->latitude, 47, 0);
}

static bool hears_birds_at(const char *path, double x, double z)
{
    vista_scene *scene = vista_scene_open(
        path, &(vista_scene_options){sizeof(vista_scene_options), .synchronous = true},
        &test_error);
    require(scene);
    assert_ok(vista_view_set(scene, 0, &(vista_view){sizeof(vista_view), .position = {x, 0, z}},
                             &test_error));
    bool heard = false;
    for (int update = 0; update < 9; update++) {
        const vista_frame *frame = vista_scene_update(scene, update);
        for (vista_node *const *n = frame->loaded; n && n < frame->loaded + frame->loaded_count;
             n++)
            heard |= !strcmp((*n)->layer, "sound") && (*n)->data_size == 5 &&
                     !memcmp((*n)->data, "birds", 5);
    }
    vista_scene_destroy(scene);
    return heard;
}

TEST(a_folder_becomes_a_layer_of_the_host)
{
    const char *description =
        "{'bucketSize': 100, 'layers': {'sound': {'source': 'sound', 'range': 250}}}";
    assert_int_equal(run("mkdir %s", scratch_path("sound")).status, 0);
    scratch_file("sound/1_-3_2.bin", "birds");
    const world *w = bake("%s", description);
    vista_bytes data;
    vista_box box = vista_tile_box(&w->tiles.items->record);
    assert_ok(vista_parse_data(w->tiles.items->blobs[0], &data, &test_error));
    assert_memory_equal(data.data, "birds", 5);
    assert_int_equal(w->manifest.layers->role, VISTA_ROLE_DATA);
    assert_near(w->manifest.layers->range, 250, 0);
    assert_near(box.min[0], -600, 1e-3);
    assert_near(box.max[2], 600, 1e-3);
    assert_ok(try_bake(description, "sound.vista", 0));
    assert_true(hears_birds_at(scratch_path("sound.vista"), -200, 500));
    assert_false(hears_birds_at(scratch_path("sound.vista"), 0, 500));
    scratch_file("sound/notes.txt", "");
    assert_fails(try_bake(description, "w.vista", 0), "notes.txt: a tile's file is named");
}

TEST(a_bad_file_gets_one_line_and_leaves_the_world_alone)
{
    static const char *const bad[] = {"missing.tif", "empty.tif",   "text.tif",   "short.tif",
                                      "short.png",   "N46E007.hgt", "short.json", "short.img"};
    write_raster((raster){"good.tif", 200, 200, hills, .transform = {0, 30, 0, 0, 0, -30}});
    write_raster((raster){"good.png", 200, 200, hills, .bands = 1});
    scratch_file("short.hdr", "ENVI\nsamples = 9\nlines = 9\nbands = 1\ndata type = 1\n");
    scratch_file("short.img", "fewer than 81 bytes");
    const char *folder = scratch_path("");
    run_json(
        "cd %s && : >empty.tif && echo hello >text.tif && echo '{\"terrain\": {' >short.json &&"
        " head -c 90000 good.tif >short.tif && head -c 200 good.png >short.png &&"
        " head -c 5000 good.tif | tr -c x x >N46E007.hgt && vistalod bake good.tif -o kept.vista "
        "--json &&"
        " cp kept.vista copy.vista",
        folder);
    for (size_t i = 0; i < VISTA_COUNT_OF(bad); i++) {
        outcome result = run("cd %s && vistalod bake %s -o kept.vista", folder, bad[i]);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, bad[i]);
        assert_ptr_equal(strchr(result.err, '\n'), result.err + strlen(result.err) - 1);
        assert_string_equal(run("cd %s && cmp kept.vista copy.vista && ls kept*", folder).out,
                            "kept.vista\n");
    }
    assert_contains(run("vistalod bake trees.csv -o %s", scratch_path("kept.vista")).err,
                    "trees.csv: a point list needs a description");
    assert_int_equal(run("vistalod bake a.tif").status, 2);
}

TEST(a_bake_replaces_only_a_world)
{
    const char *map = scratch_file(
        "map.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 9\n1 2\n3 4\n");
    const char *notes = scratch_file("notes.txt", "precious");
    assert_contains(run("vistalod bake %s -o %s", map, map).err, "not a world");
    assert_contains(run("vistalod bake %s -o %s", map, notes).err, "not a world");
    assert_string_equal(run("cat %s", notes).out, "precious");
    run_json("vistalod bake %s -o %s --json", map, scratch_file("broken.vista", "damaged"));
    for (int i = 0; i < 2; i++)
        run_json("vistalod bake %s -o %s --json", map, scratch_path("world.db"));
}

TEST(bad_rows_of_bare_files_are_skipped_on_request)
{
    const char *town = scratch_file(
        "town.geojson",
        "{\"type\": \"FeatureCollection\", \"features\": ["
        "{\"type\": \"Feature\", \"geometry\": {\"type\": \"Point\", \"coordinates\": [7, 46]}},"
        "{\"type\": \"Feature\", \"geometry\": {\"type\": \"Polygon\", \"coordinates\":"
        " [[[7, 46], [7.001, 46], [7, 46.001], [7, 46]]]}}]}");
    const char *bake = text_of("vistalod bake %s -o %s", town, scratch_path("town.vista"));
    assert_int_equal(run("%s", bake).status, 1);
    outcome skipped = run("%s --skip-bad-rows", bake);
    assert_int_equal(skipped.status, 0);
    assert_contains(skipped.err, "skipped 1 of 2 rows");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schema_says_what_the_reader_does),
        cmocka_unit_test(a_mistake_is_named_by_its_path),
        cmocka_unit_test(credits_and_config_travel_with_the_world),
        cmocka_unit_test(a_folder_becomes_a_layer_of_the_host),
        cmocka_unit_test(a_bake_replaces_only_a_world),
        cmocka_unit_test(bad_rows_of_bare_files_are_skipped_on_request),
        cmocka_unit_test(a_bad_file_gets_one_line_and_leaves_the_world_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
