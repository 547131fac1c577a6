/* One generated FlightGear scenery with something of everything. */
#include "src/tiles/geodetic.h"
#include "tests/planet/globe.h"

#define FOLDER "/e010n40/e010n42/"

static vista_scene *scene;
static const char *warnings;

static double ramp(double longitude, double latitude)
{
    return 100 + 1000 * (longitude - 10) + 400 * (latitude - 42);
}

static double plateau(double longitude, double latitude)
{
    return ramp(longitude, latitude) + 50;
}

static double ice(double longitude, double latitude)
{
    (void)longitude, (void)latitude;
    return 2000;
}

static void write_bucket(const char *root, double lon, double lat, btg_spec spec, const char *more)
{
    const uint32_t index = vista_bucket_index(lon, lat);
    require(vista_bucket_area(index, spec.area));
    write_btg(text_of("%s/Terrain" FOLDER "%u.btg%s", root, index, spec.version == 7 ? ".gz" : ""),
              spec);
    write_text(text_of("%s/Terrain" FOLDER "%u.stg", root, index),
               text_of("OBJECT_BASE %u.btg\r\n%s", index, more));
}

static void write_models(void)
{
    write_text("first/Models/arrow.ac",
               "AC3Db\nMATERIAL \"m\" rgb 1 1 1 amb 1 1 1 emis 0 0 0 spec 0 0 0 shi 0 trans 0\n"
               "OBJECT world\nkids 2\n"
               "OBJECT poly\nname \"body\"\nnumvert 3\n0 0 0\n4 0 0\n0 1 0\n"
               "numsurf 1\nSURF 0x20\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n"
               "OBJECT poly\nname \"beam\"\nnumvert 3\n0 0 0\n90 0 0\n0 90 0\n"
               "numsurf 1\nSURF 0x20\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n");
    write_text("first/Objects" FOLDER "mast.xml",
               "<?xml version='1.0'?><PropertyList><path> Models/arrow.ac </path>"
               "<offsets><x-m>10</x-m><y-m>20</y-m><z-m>30</z-m></offsets>"
               "<animation><type>light</type><object-name>beam</object-name></animation>"
               "<model><path>gone.ac</path></model></PropertyList>");
    write_text("first/Objects" FOLDER "loop.xml",
               "<PropertyList><path>loop.xml</path></PropertyList>");
    write_text("first/Objects" FOLDER "3121408.stg",
               "\xef\xbb\xbf# what stands here\n"
               "OBJECT_SHARED Models/arrow.ac 10.01 42.01 500 90\n"
               "OBJECT_SHARED Models/arrow.ac 10.01 42.01 500 90\n"
               "OBJECT_SHARED_AGL\tModels/arrow.ac 10.02 42.02 7 0 # above the ground\n"
               "OBJECT_STATIC mast.xml 10.03 42.03 600 0\n"
               "OBJECT_STATIC loop.xml 10.04 42.04 0 0\n"
               "OBJECT_SHARED Models/none.ac 10.05 42.05 0 0\n"
               "OBJECT_SHARED Models/none.ac 10.06 42.05 0 0\n"
               "OBJECT_SHARED Models/arrow.ac 10,07 42,07 0 0\n"
               "OBJECT_WHATEVER x\n"
               "OBJECT_STATIC tall.xml 10.08 42.08 600 0\n"
               "OBJECT_SIGN {@L}B{@R}7{@@,@Y,^lu,no-entry} 10.09 42.09 700 0 2\n");
    write_text("first/Objects" FOLDER "tall.xml", "<PropertyList include='mast.xml'/>");
    write_text("first/Terrain" FOLDER "3121411.stg", "OBJECT XXXX.btg");
}

static int bake_scenery(void **state)
{
    (void)state;
    write_bucket("first", 10.1, 42.1, (btg_spec){10, 90, .materials = {"Town", "Moon"}, ramp},
                 "OBJECT XXXX.btg");
    write_btg("first/Terrain" FOLDER "XXXX.btg", (btg_spec){7,
                                                            4,
                                                            {10.24, 42.05, 10.26, 42.06},
                                                            {"pa_tiedown", "pa_tiedown"},
                                                            plateau,
                                                            "RWY_GREEN_LIGHTS"});
    write_bucket("second", 10.1, 42.1, (btg_spec){10, 4, .materials = {"Town", "Town"}, ice}, "");
    write_bucket("second", 10.3, 42.1,
                 (btg_spec){7, 4, .materials = {"EvergreenForest", "Town"}, ramp}, "");
    write_bucket("second", 5, -89.99, (btg_spec){10, 6, .materials = {"Glacier", "Glacier"}, ice},
                 "");
    write_models();
    scene = bake_globe("{'terrain': {'materials': [{'name': 'a', 'color': 'red'}, {'name': 'b', "
                       "'color': 'red'}]}, "
                       "'flightgear': {'source': ['first', 'second'], 'materials': {"
                       "'T*': {'ground': 'b'}, 'EvergreenF*': {'ground': 'a'}, "
                       "'Town': {'color': '#ff0000'}, 'Ever*': {'perHectare': 0.5}}}}");
    warnings = text_of("%s", bake_warnings);
    return 0;
}

static int close_scenery(void **state)
{
    (void)state;
    vista_scene_destroy(scene);
    return 0;
}

TEST(the_ground_is_that_of_the_first_root_that_has_it_and_else_the_sea)
{
    uint64_t seed = 1;
    for (int i = 0; i < 50; i++) {
        const double lon = random_between(&seed, 10, 10.23),
                     lat = random_between(&seed, 42, 42.125);
        assert_near(height_at(scene, lon, lat), ramp(lon, lat), 0.1);
    }
    assert_near(height_at(scene, 10.375, 42.0625), ramp(10.375, 42.0625), 0.1);
    assert_near(height_at(scene, 10.6, 42.1), 0, 0.5);
    assert_near(height_at(scene, -100, -30), 0, 1.5);
    for (int lon = 1; lon < 12; lon += 4)
        assert_near(height_at(scene, lon, -89.99), 2000, 0.5);
}

TEST(an_airport_reaches_into_the_next_bucket)
{
    assert_near(height_at(scene, 10.245, 42.055), plateau(10.245, 42.055), 0.05);
    assert_near(height_at(scene, 10.255, 42.055), plateau(10.255, 42.055), 0.05);
}

static const vista_material *main_material_at(double lon, double lat)
{
    const vista_lease_state *held = hold(scene, lon, lat, 1);
    const vista_mesh *mesh = NULL;
    for (uint32_t i = 0; i < held->node_count; i++) {
        const vista_tile_key key = vista_geodetic_tile_at(held->nodes[i]->tile.level, lon, lat);
        if (!memcmp(&key, &held->nodes[i]->tile, sizeof key))
            mesh = held->nodes[i]->mesh;
    }
    require(mesh != NULL);
    const vista_part *most = mesh->parts;
    for (uint32_t i = 0; i < mesh->part_count; i++)
        most = mesh->parts[i].index_count > most->index_count ? &mesh->parts[i] : most;
    return vista_scene_world(scene)->materials[most->material];
}

TEST(materials_have_the_users_colour_or_the_default)
{
    const vista_material *town = main_material_at(10.01, 42.12);
    assert_string_equal(town->name, "Town");
    require(town->base_color[0] == 1 && town->base_color[1] == 0);
    assert_string_equal(main_material_at(10.14, 42.12)->name, "Default");
    assert_string_equal(main_material_at(11, 42)->name, "Ocean");
}

TEST(a_ground_material_leaves_each_land_cover_its_colour)
{
    const vista_material *town = main_material_at(10.01, 42.12),
                         *forest = main_material_at(10.26, 42.12);
    require(town->shading == VISTA_SHADING_GROUND && town->shading_value == 1);
    require(town->base_color[0] == 1 && town->base_color[1] == 0);
    require(forest->shading == VISTA_SHADING_GROUND && forest->shading_value == 0);
    assert_near(forest->base_color[1], 0.0802, 0.001); /* 0x50 */
    require(main_material_at(10.14, 42.12)->shading != VISTA_SHADING_GROUND);
}

static void keep(void *last, const vista_instance *post)
{
    *(vista_instance *)last = *post;
}

/* The one object near a place, with its position from there as east, up and south. */
static vista_instance object_near(vista_geodetic place, vista_vec3 *offset, vista_vec3 *nose)
{
    vista_instance found;
    double at[3], frame[4], turn[4];
    vista_vec3_store(at, vista_ellipsoid_point(place));
    vista_world_frame(vista_scene_world(scene), at, frame);
    hold(scene, place.longitude, place.latitude, 200);
    assert_int_equal(vista_instances_within(scene, at, 100, keep, &found), 1);
    for (int i = 0; i < 4; i++)
        turn[i] = found.rotation[i];
    *offset =
        vista_unrotate(frame, vista_sub(vista_vec3_load(found.position), vista_vec3_load(at)));
    *nose = vista_unrotate(frame, vista_rotate(turn, (vista_vec3){1, 0, 0}));
    return found;
}

TEST(objects_stand_and_face_as_in_flightgear)
{
    vista_vec3 offset, nose;
    object_near((vista_geodetic){10.01, 42.01, 500}, &offset, &nose);
    assert_near(vista_length(offset), 0, 0.002);
    assert_near(nose.x, 1, 1e-4); /* a quarter turn from south, anticlockwise */
    object_near((vista_geodetic){10.02, 42.02, ramp(10.02, 42.02) + 7}, &offset, &nose);
    assert_near(vista_length(offset), 0, 0.1);
    assert_near(nose.z, 1, 1e-4);
}

TEST(a_wrapper_moves_its_model_and_puts_its_lights_out)
{
    vista_vec3 offset, nose;
    const vista_instance mast = object_near((vista_geodetic){10.03, 42.03, 600}, &offset, &nose);
    assert_near(vista_length(vista_sub(offset, (vista_vec3){20, 30, 10})), 0, 0.01);
    assert_near(vista_scene_world(scene)->models[mast.model]->bounds.max[0], 4, 1e-3);
    assert_int_equal(object_near((vista_geodetic){10.08, 42.08, 600}, &offset, &nose).model,
                     mast.model);
}

TEST(an_airports_lights_stand_at_their_points_and_face_their_way)
{
    vista_vec3 offset, nose;
    const vista_world *w = vista_scene_world(scene);
    const vista_instance lamp =
        object_near((vista_geodetic){10.245, 42.05, plateau(10.245, 42.05)}, &offset, &nose);
    assert_near(vista_length(offset), 0, 0.01);
    assert_near(atan2(nose.z, nose.x), 0.12, 0.02); /* +Y is east, and here a little south */
    assert_string_equal(w->models[lamp.model]->name, "RWY_GREEN_LIGHTS");
    assert_string_equal(w->sets[lamp.set], "flightgear.lights");
}

typedef struct cells {
    vista_instance items[3];
    size_t count;
} cells;

static void keep_cell(void *user, const vista_instance *cell)
{
    cells *all = user;
    require(all->count < VISTA_COUNT_OF(all->items));
    all->items[all->count++] = *cell;
}

TEST(a_sign_reads_from_left_to_right_on_both_sides)
{
    const vista_world *w = vista_scene_world(scene);
    double at[3], frame[4];
    cells all = {0};
    vista_vec3_store(at, vista_ellipsoid_point((vista_geodetic){10.09, 42.09, 700}));
    vista_world_frame(w, at, frame);
    hold(scene, 10.09, 42.09, 200);
    assert_int_equal(vista_instances_within(scene, at, 50, keep_cell, &all), 3);
    for (const vista_instance *cell = all.items; cell < all.items + 3; cell++) {
        const char *name = w->models[cell->model]->name;
        const double turn[] = {cell->rotation[0], cell->rotation[1], cell->rotation[2],
                               cell->rotation[3]};
        const double east =
            vista_unrotate(frame, vista_sub(vista_vec3_load(cell->position), vista_vec3_load(at)))
                .x;
        const double south = vista_unrotate(frame, vista_rotate(turn, (vista_vec3){1, 0, 0})).z;
        const bool is_back = !strcmp(name, "sign.Y.3");
        require(is_back || !strcmp(name, "sign.L.66") || !strcmp(name, "sign.R.55"));
        assert_near(east, is_back ? 0 : name[5] == 'L' ? -0.21 : 0.21, 0.01);
        assert_near(south, is_back ? -1 : 1, 1e-3);
        assert_near(cell->scale[1], 0.61, 1e-3);
    }
    assert_contains(warnings, "line 12: the first of 1 signs that lack a symbol");
}

static void check_tree(void *user, const vista_instance *tree)
{
    (void)user;
    const vista_geodetic at = vista_ellipsoid_place(vista_vec3_load(tree->position));
    if (!strcmp(vista_scene_world(scene)->sets[tree->set], "flightgear.lights"))
        return;
    assert_string_equal(vista_scene_world(scene)->models[tree->model]->name, "conifer");
    require(at.longitude > 10.25 && at.longitude < 10.375);
    assert_near(at.height, ramp(at.longitude, at.latitude), 0.01);
}

TEST(trees_stand_on_their_land_cover_at_its_density)
{
    const double hectares = 10350 * 13880 / 1e4;
    double at[3];
    vista_vec3_store(at, vista_ellipsoid_point((vista_geodetic){10.35, 42.06, 0}));
    hold(scene, 10.35, 42.06, 15000);
    assert_near((double)vista_instances_within(scene, at, 15000, check_tree, NULL), hectares / 2,
                300);
}

TEST(what_is_left_out_is_counted_and_placed)
{
    assert_contains(warnings,
                    "3121408.stg, line 7: the first of 2 objects left out, as their models "
                    "are missing: Models/none.ac (2)");
    assert_contains(warnings, "line 9: the first of 1 lines left out, as they cannot be read");
    assert_contains(warnings,
                    "line 10: the first of 1 unknown lines left out: OBJECT_WHATEVER (1)");
    assert_contains(warnings, "2 objects that lack an inner model: gone.ac (2)");
    assert_contains(warnings, "airports left out, as their buckets have no terrain: XXXX.btg");
    assert_contains(warnings, "loop.xml: models wrap one another");
    assert_contains(warnings, "materials that have no colour: Moon");
}

TEST(it_verifies_and_flies_without_holes)
{
    const char *file = scratch_path("globe.vista");
    const char *path =
        scratch_file("path.csv", "time,lon,lat,alt,yaw,pitch\n0,9.9,42,10000,60,-30\n"
                                 "4,10.2,42.05,500,90,0\n8,10.7,42.1,50,270,0\n");
    assert_contains(run("vistalod verify %s", file).out, " 0 problems");
    const cJSON *flown = run_json("vistalod fly %s --path %s --sync --fps 10 --json", file, path);
    assert_int_equal(json_number(flown, "holeFrames"), 0);
    require(json_number(flown, "peakInstances") > 1000);
}

TEST(a_path_that_mixes_decimal_marks_is_refused)
{
    const char *path =
        scratch_file("path.csv", "time;lon;lat;alt;yaw;pitch\n0;10,25;42,5;10.000;0;0\n");
    assert_contains(run("vistalod fly %s --path %s", scratch_path("globe.vista"), path).err,
                    "line 2: alt is \"10.000\", and the decimal mark was ','");
}

TEST(the_inspector_maps_it_in_longitude_and_latitude)
{
    const char *trace = scratch_path("run.trace"), *page = scratch_path("run.html");
    const char *path = scratch_file(
        "path.csv", "time,lon,lat,alt,yaw,pitch\n0,10,42,900,90,-20\n2,10.1,42,900,90,-20\n");
    run_json("vistalod fly %s --path %s --sync --fps 10 --trace %s --json",
             scratch_path("globe.vista"), path, trace);
    run_json("vistalod inspect %s -o %s --json", trace, page);
    const char *html = run("cat %s", page).out;
    assert_contains(html, "\"x\":[1113194.908,");
    assert_contains(html, "\"heading\":[1.571,");
    assert_contains(html, "\"terrain/0/40/-337\",\"area\":[1113194,-4689334,1141025,-4675418]");
    assert_contains(run("vistalod why %s --at 0.5 --near 10.1,42.05", trace).out, "terrain/");
    assert_int_equal(run("vistalod replay %s", trace).status, 0);
}

TEST(bad_tables_and_mixed_worlds_are_refused)
{
    const char *out = "refused.vista";
    assert_fails(
        try_bake("{'flightgear': {'source': 'first', 'materials': {'Town': {'color': 'reddish'}}}}",
                 out, 1),
        "flightgear.materials.Town.color");
    assert_fails(
        try_bake("{'flightgear': {'source': 'first', 'materials': {'Town': {'tree': 'oak'}}}}", out,
                 1),
        "\"oak\" is neither");
    assert_fails(try_bake("{'flightgear': {'source': 'first'}, 'grid': 'planar'}", out, 1),
                 "is geodetic");
    assert_fails(try_bake("{'flightgear': {'source': 'first/Models'}}", out, 1),
                 "no folder Terrain");
    assert_fails(try_bake("{'grid': 'geodetic', 'bucketSize': 100}", out, 1),
                 "bucketSize: only a planar");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_that_of_the_first_root_that_has_it_and_else_the_sea),
        cmocka_unit_test(an_airport_reaches_into_the_next_bucket),
        cmocka_unit_test(materials_have_the_users_colour_or_the_default),
        cmocka_unit_test(a_ground_material_leaves_each_land_cover_its_colour),
        cmocka_unit_test(objects_stand_and_face_as_in_flightgear),
        cmocka_unit_test(an_airports_lights_stand_at_their_points_and_face_their_way),
        cmocka_unit_test(a_sign_reads_from_left_to_right_on_both_sides),
        cmocka_unit_test(a_wrapper_moves_its_model_and_puts_its_lights_out),
        cmocka_unit_test(trees_stand_on_their_land_cover_at_its_density),
        cmocka_unit_test(what_is_left_out_is_counted_and_placed),
        cmocka_unit_test(it_verifies_and_flies_without_holes),
        cmocka_unit_test(a_path_that_mixes_decimal_marks_is_refused),
        cmocka_unit_test(the_inspector_maps_it_in_longitude_and_latitude),
        cmocka_unit_test(bad_tables_and_mixed_worlds_are_refused)};
    return cmocka_run_group_tests(tests, bake_scenery, close_scenery);
}
