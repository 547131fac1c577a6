/* Baking 3D Tiles. */
#include <vistalod/properties.h>

#include "bake/model/mesh/affine.h"
#include "tests/bake/tile_files.h"
#include "tests/bake/town.h"

#define BALL "'boundingVolume': {'sphere': [0, 0, 0, 500]}"

/* The world of a tileset with this root. `keys` are further ones of its scene. */
static vista_status try_root(const char *root, const char *keys)
{
    write_json("tileset.json", text_of("{'asset': {'version': '1.1'}, 'root': {%s}}", root));
    return try_world("{'scenes': [{'source': 'tileset.json', 'name': 'set' %s}]}", keys);
}

static const world *bake_root(const char *root, const char *keys)
{
    assert_ok(try_root(root, keys));
    return read_world(scratch_path("world.vista"));
}

static const char *properties_of(uint64_t id)
{
    char *json;
    if (vista_properties_read(scratch_path("world.vista"), id, &json, &test_error) != VISTA_OK)
        return "";
    const char *text = text_of("%s", json);
    vista_properties_free(json);
    for (char *quote = (char *)text; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return text;
}

static vista_box box_of_feature(const world *w, uint64_t id)
{
    vista_box box = vista_box_empty();
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t k = 0; t->is_leaf && k < t->mesh.feature_count; k++) {
            const vista_feature *f = &t->mesh.features[k];
            for (uint32_t i = 0; f->id == id && i < f->index_count; i++)
                vista_box_include(&box, vertex_at(t, f->first_index + i), 0);
        }
    return box;
}

static const instance *instance_of(const world *w, uint64_t id)
{
    VISTA_EACH (const instance, each, w->instances)
        if (each->id == id)
            return each;
    fail_here(__FILE__, __LINE__, "no instance has that id");
}

static void assert_at(vista_vec3 found, vista_vec3 expected, double tolerance)
{
    assert_near(found.x, expected.x, tolerance);
    assert_near(found.y, expected.y, tolerance);
    assert_near(found.z, expected.z, tolerance);
}

static vista_vec3 corner_of(const world *w, const char *name)
{
    return vista_vec3_load(box_of_feature(w, vista_id_in_set("set", name)).min);
}

/* Takes the axes east, north and up at a place above sea level. */
static const char *transform_at(double longitude, double latitude, double height)
{
    const vista_vec3 o = on_earth(longitude, latitude, height, true);
    const vista_vec3 x = vista_normalize((vista_vec3){-o.y, o.x, 0});
    const vista_vec3 z = vista_sub(on_earth(longitude, latitude, height + 1, true), o),
                     y = vista_cross(z, x);
    return text_of("'transform': [%.15g, %.15g, 0, 0, %.15g, %.15g, %.15g, 0, %.15g, %.15g, %.15g, "
                   "0, %.15g, %.15g, %.15g, 1]",
                   x.x, x.y, y.x, y.y, y.z, z.x, z.y, z.z, o.x, o.y, o.z);
}

TEST(a_b3dm_comes_to_its_place_above_the_sea_with_its_features_and_credits)
{
    save_bytes("a.b3dm", sample_b3dm());
    const char *root =
        text_of(BALL ", %s, 'content': {'uri': 'a.b3dm?v=2'}", transform_at(7.5, 43.7, 20));
    const world *w = bake_root(root, ", 'id': 'name'");
    assert_near(w->manifest.world->longitude, 7.5, 1e-6);
    assert_near(w->manifest.world->latitude, 43.7, 1e-6);
    assert_at(corner_of(w, "first"), (vista_vec3){100, 51, -200}, 0.02);
    assert_at(corner_of(w, "second"), (vista_vec3){110, 51, -200}, 0.02);
    assert_string_equal(properties_of(vista_id_in_set("set", "first")),
                        "{'name':'first','size':[3,-4]}");
    assert_string_equal(properties_of(vista_id_in_set("set", "second")),
                        "{'name':'second','owner':{'a':1},'size':[5,6]}");
    assert_string_equal(w->manifest.strings + w->manifest.world->credits, "City\nSurvey");

    const double geoid =
        vista_length(vista_sub(on_earth(7.5, 43.7, 0, true), on_earth(7.5, 43.7, 0, false)));
    w = bake_root(root, ", 'id': 'name', 'heights': 'sea', 'position': [0, 5, 0], 'keep': 'size'");
    assert_near(corner_of(w, "first").y, 56 + geoid, 0.02);
    assert_string_equal(properties_of(vista_id_in_set("set", "first")), "{'size':[3,-4]}");
}

TEST(a_composite_gives_instances_that_share_a_model_and_counts_its_point_cloud)
{
    const vista_bytes model = make_glb((glb_parts){0});
    const vista_bytes parts[] = {
        sample_i3dm(json_bytes("the%20model.glb")),
        make_tile("pnts", (tile_tables){"{}"}, NO_BYTES),
        make_tile("i3dm",
                  (tile_tables){"{'INSTANCES_LENGTH': 1, 'POSITION': {'byteOffset': 0}}",
                                BYTES_OF(((float[]){1, 2, 3}))},
                  model)};
    save_bytes("the model.glb", model);
    save_bytes("a.cmpt", make_composite(parts, 3));
    const world *w = bake_root(BALL ", 'content': {'uri': 'a.cmpt'}", ", 'id': 'name'");
    assert_contains(bake_warnings, "left out: point clouds (1)");
    assert_int_equal(w->manifest.model_count, 1);
    assert_int_equal(w->instances.count, 3);
    const instance *small = instance_of(w, vista_id_in_set("set", "small"));
    const instance *big = instance_of(w, vista_id_in_set("set", "big"));
    assert_at(small->at, (vista_vec3){5, 0, -7}, 1e-3);
    assert_at(big->at, (vista_vec3){45, 4, -7}, 1e-3);
    assert_near(big->scale, 3, 1e-4);
    assert_near(abs(small->rotation[3]), INT16_MAX, 1);
    const double turn[] = {big->rotation[0] / 32767.0, big->rotation[1] / 32767.0,
                           big->rotation[2] / 32767.0, big->rotation[3] / 32767.0};
    assert_at(vista_rotate(turn, (vista_vec3){1, 1, 0}), (vista_vec3){0, 1, -1}, 1e-3);
}

TEST(metadata_of_every_type_becomes_properties)
{
    save_bytes("a.glb", sample_metadata_glb());
    const world *w = bake_root(
        BALL
        ", 'metadata': {'properties': {'ward': 3, 'name': 'tile'}}, 'content': {'uri': 'a.glb'}",
        ", 'id': 'name', 'yaw': 90");
    assert_at(corner_of(w, "bcd"), (vista_vec3){-2, 1, 10}, 0.01);
    assert_string_equal(properties_of(vista_id_in_set("set", "a")),
                        "{'ward':3,'name':'a','wide':7,'use':'home','open':false,'share':3,'pair':["
                        "-1,0],'list':[255]}");
    assert_string_equal(properties_of(vista_id_in_set("set", "bcd")),
                        "{'ward':3,'name':'bcd','wide':'18446744073709551615','use':'shop','open':"
                        "true,'share':-1,'pair':[51,9],'list':[0,51,9]}");
    assert_contains(bake_warnings, "textures of feature ids (1)");
}

/* Content that is its own mesh, and is told from others by where it lies. */
static void save_marker(const char *name, int x)
{
    save_bytes(name, make_glb((glb_parts){
                         .attributes = ", '_BATCHID': 1",
                         .top = text_of(", 'extensionsRequired': ['CESIUM_RTC'], 'extensions': "
                                        "{'CESIUM_RTC': {'center': [%d, 0, 0]}}",
                                        x * 100)}));
}

/* A bit for each marker that the world has. */
static unsigned markers_in(const world *w)
{
    unsigned found = 0;
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t i = 0; t->is_leaf && i < t->mesh.mesh.index_count; i++)
            found |= 1u << lround(vertex_at(t, i).x / 100);
    return found;
}

TEST(the_finest_tiles_are_taken_and_all_that_is_added)
{
    make_folder("deep");
    for (int i = 0; i < 4; i++)
        save_marker(text_of("%d.glb", i), i);
    write_json("deep/more.json",
               "{'asset': {'version': '1.0'}, 'root': {" BALL
               ", 'refine': 'ADD', 'content': {'url': '../1.glb'},"
               " 'children': [{" BALL
               ", 'contents': [{'uri': './../2.glb'}, {'uri': '..\\\\3.glb'}]}]}}");
    const char *root =
        BALL ", 'refine': 'REPLACE', 'content': {'uri': '0.glb'}, 'children': [{" BALL
             ", 'transform': [1,0,0,0, 0,1,0,0, 0,0,1,0, 100,0,0,1], 'content': {'uri': "
             "'deep/more.json'}}]";
    const world *w = bake_root(root, "");
    const uint64_t hash = w->hash;
    assert_int_equal(markers_in(w), 4 | 8 | 16);

    assert_int_equal(run("cd %s && gzip 2.glb && mv 2.glb.gz 2.glb", scratch_path("")).status, 0);
    const char *const names[] = {"tileset.json", "deep/more.json", "1.glb", "2.glb", "3.glb"};
    for (size_t i = 0; i < VISTA_COUNT_OF(names); i++)
        add_to_zip("set.zip", names[i], names[i]);
    require(!rename(scratch_path("set.zip"), scratch_path("set.3tz")));
    run_json("vistalod bake %s -o %s --afresh --json", scratch_path("set.3tz"),
             scratch_path("world.vista"));
    assert_int_equal(read_world(scratch_path("world.vista"))->hash, hash);
}

TEST(tiles_outside_the_area_are_not_read)
{
    const char *const far[] = {"'box': [5000, 0, 0, 90, 0, 0, 0, 90, 0, 0, 0, 9]",
                               "'sphere': [0, 5000, 0, 900]",
                               "'region': [0.132, 0.762, 0.1321, 0.7621, 0, 99]"};
    save_marker("0.glb", 0);
    for (size_t i = 0; i < VISTA_COUNT_OF(far); i++) {
        assert_fails(
            try_root(
                text_of(
                    BALL
                    ", %s, 'children': [{'boundingVolume': {%s}, 'content': {'uri': 'gone.glb'}},"
                    " {'boundingVolume': {'region': [0.13089, 0.7627, 0.13091, 0.76272, 0, 99]}, "
                    "'content': {'uri': '0.glb'}}]",
                    transform_at(7.5, 43.7, 0), far[i]),
                ""),
            "gone.glb");
        assert_int_equal(markers_in(bake("{'area': {'lon': [7.499, 7.501], 'lat': [43.699, "
                                         "43.701]}, 'scenes': {'source': 'tileset.json'}}")),
                         1);
    }
}

TEST(scatter_keeps_clear_of_features)
{
    save_marker("0.glb", 0);
    write_raster((raster){"flat.tif", 30, 30, level_ground});
    bake_root(BALL
              ", 'transform': [40,0,0,0, 0,40,0,0, 0,0,1,0, 0,0,0,1], 'content': {'uri': '0.glb'}",
              "");
    const world *w =
        bake("{'terrain': {'source': 'flat.tif'}, 'scenes': {'source': 'tileset.json'}, %s,"
             " 'scatter': [{'model': 'tree', 'perHectare': 300, 'keepClear': 1}]}",
             test_models());
    size_t under = 0, beside = 0;
    VISTA_EACH (const instance, each, w->instances) {
        const vista_vec3 at = each->at;
        under += at.x > 0 && at.z > 0 && at.x + at.z < 80;
        beside += at.x > 0 && at.z > 0 && at.x < 80 && at.z < 80;
    }
    assert_int_equal(under, 0);
    require(beside > 50);
}

static const char *implicit_root(const char *scheme, const char *refine)
{
    return text_of(
        "'boundingVolume': {'box': [0, 400, 0, 400, 0, 0, 0, 400, 0, 0, 0, 1]}, 'refine': '%s',"
        " 'content': {'uri': '{level}-{x}-{y}-{z}.glb'}, 'implicitTiling': {'subdivisionScheme': "
        "'%s',"
        " 'subtreeLevels': 2, 'availableLevels': 3, 'subtrees': {'uri': "
        "'{level}-{x}-{y}-{z}.subtree'}}",
        refine, scheme);
}

static void save_subtrees(const char *lower, const uint8_t bits[16])
{
    save_bytes(
        "0-0-0-0.subtree",
        make_subtree(
            "{'buffers': [{'byteLength': 16}], 'bufferViews': [{'buffer': 0, 'byteLength': 2},"
            " {'buffer': 0, 'byteOffset': 8, 'byteLength': 8}], 'tileAvailability': {'bitstream': "
            "0},"
            " 'contentAvailability': [{'bitstream': 0}], 'childSubtreeAvailability': {'bitstream': "
            "1}}",
            (vista_bytes){bits, 16}));
    write_json(lower, "{'tileAvailability': {'constant': 1}, 'contentAvailability': [{'constant': "
                      "1}], 'childSubtreeAvailability': {'constant': 0}}");
}

TEST(implicit_trees_follow_their_subtrees)
{
    const char *const names[] = {"0-0-0-0", "1-1-0-0", "1-0-1-0", "2-1-2-0", "1-0-0-1", "2-1-0-3"};
    for (int i = 0; i < 6; i++)
        save_marker(text_of("%s.glb", names[i]), i);
    /* The root, its children 1 and 2, and child 1 of the latter. */
    save_subtrees("2-1-2-0.subtree", (const uint8_t[16]){1 | 4 | 8, [9] = 2});
    assert_int_equal(markers_in(bake_root(implicit_root("QUADTREE", "REPLACE"), "")), 2 | 8);
    assert_int_equal(markers_in(bake_root(implicit_root("QUADTREE", "ADD"), "")), 1 | 2 | 4 | 8);
    /* That lower subtree lies 400 m to the north, so this area spares it. */
    assert_int_equal(run("rm %s", scratch_path("2-1-2-0.subtree")).status, 0);
    assert_int_equal(
        markers_in(
            bake("{'area': {'x': [90, 190], 'z': [0, 9]}, 'scenes': {'source': 'tileset.json'}}")),
        2);
    /* The root, its child 4, and child 5 of that. */
    save_subtrees("2-1-0-3.subtree", (const uint8_t[16]){1 | 32, [12] = 32});
    assert_int_equal(markers_in(bake_root(implicit_root("OCTREE", "ADD"), "")), 1 | 16 | 32);
}

static void assert_refused(const char *uri, const char *keys, const char *cause)
{
    assert_fails(try_root(text_of(BALL ", 'content': {'uri': '%s'}", uri), keys), cause);
}

TEST(what_cannot_be_taken_is_named)
{
    save_bytes("a.pnts", make_tile("pnts", (tile_tables){"{}"}, NO_BYTES));
    save_bytes("a.b3dm", sample_b3dm());
    save_bytes("short.b3dm", (vista_bytes){sample_b3dm().data, 99});
    save_bytes("long.i3dm",
               make_tile("i3dm",
                         (tile_tables){"{'INSTANCES_LENGTH': 2, 'POSITION': {'byteOffset': 0}}",
                                       BYTES_OF(((float[]){1, 2, 3}))},
                         make_glb((glb_parts){0})));
    scratch_file("a.txt", "Not found");
    assert_refused("a.pnts", "", "no triangles, but point clouds (1)");
    assert_refused("short.b3dm", "", "short.b3dm: it is cut short");
    assert_refused("long.i3dm", "", "long.i3dm: POSITION: its values do not fit");
    assert_refused("a.txt", "", "a.txt: it is not glTF, b3dm");
    assert_refused("tileset.json", "", "it holds itself");
    assert_refused("file:a.b3dm", "", "root.content: \"file:a.b3dm\" is not a relative path");
    assert_refused("a.b3dm", ", 'id': 'nme'", "no feature has the property \"nme\"");
    assert_refused("a.b3dm", ", 'up': 'z'", "3D Tiles take no");
    assert_refused("world.vista", "", "world.vista");
    assert_fails(try_root("'content': {'uri': 'a.b3dm'}", ""), "root: it needs a boundingVolume");

    bake_root(text_of(BALL ", %s, 'content': {'uri': 'a.b3dm'}", transform_at(1, 2, 0)), "");
    write_raster((raster){"flat.tif", 4, 4, level_ground});
    assert_fails(
        try_world("{'terrain': {'source': 'flat.tif'}, 'scenes': {'source': 'tileset.json'}}"),
        "it lies on the Earth and the world does not");
}

typedef struct thing {
    uint64_t id;
    vista_box box; /* of an instance, its place alone */
    const char *properties;
    int16_t rotation[4];
    float scale;
} thing;

typedef VISTA_ARRAY(thing) things;

static things list_things(const world *w)
{
    things all = {0};
    VISTA_EACH (const instance, each, w->instances) {
        thing made = {each->id, vista_box_empty(), properties_of(each->id), .scale = each->scale};
        vista_box_include(&made.box, each->at, 0);
        memcpy(made.rotation, each->rotation, sizeof made.rotation);
        require(VISTA_PUSH(NULL, all, made));
    }
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t k = 0; t->is_leaf && k < t->mesh.feature_count; k++) {
            const uint64_t id = t->mesh.features[k].id;
            require(VISTA_PUSH(NULL, all, (thing){id, box_of_feature(w, id), properties_of(id)}));
        }
    return all;
}

static void assert_kept(const world *w, const thing *before)
{
    vista_box box = box_of_feature(w, before->id);
    if (before->scale != 0) {
        const instance *now = instance_of(w, before->id);
        double cosine = 0;
        box = vista_box_empty();
        vista_box_include(&box, now->at, 0);
        for (int k = 0; k < 4; k++)
            cosine += now->rotation[k] / 32767.0 * before->rotation[k] / 32767.0;
        assert_near(fabs(cosine), 1, 1e-4);
        assert_near(now->scale, before->scale, 1e-3);
    }
    assert_at(vista_vec3_load(box.min), vista_vec3_load(before->box.min), 0.02);
    assert_at(vista_vec3_load(box.max), vista_vec3_load(before->box.max), 0.02);
    cJSON *old = cJSON_Parse((const char *)json_bytes(before->properties).data);
    cJSON *now = cJSON_Parse((const char *)json_bytes(properties_of(before->id)).data);
    if (old && old->child ? !cJSON_Compare(old, now, true) : now != NULL)
        fail_msg("%s became %s", before->properties, properties_of(before->id));
    cJSON_Delete(old);
    cJSON_Delete(now);
}

/* Exports the last world and bakes that, about the same origin. */
static void assert_round_trip(const world *w)
{
    things all = list_things(w);
    const size_t instance_count = w->instances.count;
    const vista_world_record record = *w->manifest.world;
    const char *credits = text_of("%s", w->manifest.strings + record.credits);
    require(all.count);
    run_json("vistalod export %s -o %s --format 3dtiles --json", scratch_path("world.vista"),
             scratch_path("out"));
    w = bake("{%s 'scenes': {'source': 'out'}}",
             record.georeferenced
                 ? text_of("'origin': [%.10g, %.10g],", record.longitude, record.latitude)
                 : "");
    assert_int_equal(w->instances.count, instance_count);
    assert_string_equal(w->manifest.strings + w->manifest.world->credits, credits);
    VISTA_EACH (const thing, each, all)
        assert_kept(w, each);
    VISTA_FREE_ARRAY(NULL, all);
}

TEST(our_own_export_comes_back_with_its_places_ids_and_properties)
{
    assert_round_trip(bake_town());
    bool has_trees = false;
    VISTA_EACH (const tile, t, read_world(scratch_path("world.vista"))->tiles)
        has_trees |= t->role == VISTA_ROLE_TREES;
    require(has_trees);
    save_bytes("a.glb", sample_metadata_glb());
    save_bytes("a.b3dm", sample_b3dm());
    save_bytes("a.i3dm", sample_i3dm(make_glb((glb_parts){0})));
    assert_round_trip(bake_root(
        BALL
        ", 'contents': [{'uri': 'a.glb'}, {'uri': 'a.b3dm'}], 'refine': 'ADD', 'children': [{" BALL
        ", 'transform': [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], 'content': {'uri': 'a.i3dm'}}]",
        ""));
}

static const world *bake_sample(const char *name)
{
    run_json("vistalod bake %s -o %s --afresh --json",
             shared_path(text_of("data/3dtiles/%s/tileset.json", name)),
             scratch_path("world.vista"));
    return read_world(scratch_path("world.vista"));
}

TEST(cesiums_samples_keep_their_places_instances_and_properties)
{
    const world *w = bake_sample("city-b3dm");
    things all = list_things(w);
    vista_mercator map;
    vista_mercator_init(&map, w->manifest.world->longitude, w->manifest.world->latitude);
    assert_int_equal(all.count, 40);
    /* The properties say where each stands, to the step of a float on the Earth. */
    VISTA_EACH (const thing, each, all) {
        cJSON *said = cJSON_Parse((const char *)json_bytes(each->properties).data);
        double x, z;
        require(vista_mercator_forward(&map, json_number(said, "Longitude") / VISTA_RADIANS,
                                       json_number(said, "Latitude") / VISTA_RADIANS, &x, &z));
        assert_near((each->box.min[0] + each->box.max[0]) / 2, x, 0.5);
        assert_near((each->box.min[2] + each->box.max[2]) / 2, z, 0.5);
        assert_near(each->box.max[1] - each->box.min[1], json_number(said, "Height"), 0.02);
        cJSON_Delete(said);
    }
    VISTA_FREE_ARRAY(NULL, all);
    assert_round_trip(w);

    w = bake_sample("tree-billboards");
    assert_int_equal(w->instances.count, 25);
    assert_near(abs(w->instances.items->rotation[3]), INT16_MAX, 1);
    assert_round_trip(w);

    w = bake_sample("houses-and-trees");
    assert_int_equal(w->instances.count, 16);
    assert_int_equal(w->manifest.model_count, 3);
    assert_contains(properties_of(w->instances.items->id), "'district'");
    assert_round_trip(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_b3dm_comes_to_its_place_above_the_sea_with_its_features_and_credits),
        cmocka_unit_test(a_composite_gives_instances_that_share_a_model_and_counts_its_point_cloud),
        cmocka_unit_test(metadata_of_every_type_becomes_properties),
        cmocka_unit_test(the_finest_tiles_are_taken_and_all_that_is_added),
        cmocka_unit_test(tiles_outside_the_area_are_not_read),
        cmocka_unit_test(scatter_keeps_clear_of_features),
        cmocka_unit_test(implicit_trees_follow_their_subtrees),
        cmocka_unit_test(what_cannot_be_taken_is_named),
        cmocka_unit_test(our_own_export_comes_back_with_its_places_ids_and_properties),
        cmocka_unit_test(cesiums_samples_keep_their_places_instances_and_properties)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
