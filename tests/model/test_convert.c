/* `vistalod lod` and `vistalod export`. */
#include <unistd.h>

#include "bake/model/read.h"
#include "store/platform/platform.h"
#include "tests/model/reading.h"

static const float white[] = {1, 1, 1};

static const char *export_bushes(const char *options, const cJSON **report)
{
    save_model("bush.glb", make_crown(100), white, leaf_texture());
    scratch_file(
        "ground.asc",
        "ncols 3\nnrows 3\nxllcorner -150\nyllcorner -150\ncellsize 100\n1 9 3\n7 20 6\n2 8 9\n");
    scratch_file("bushes.csv", "x,z,yaw\n10,10,30\n20,10,0\n-90,-90,0\n");
    const char *world = bake_description(
        "{'terrain':{'source':'ground.asc'},'models':{'bush':{'source':'bush.glb'}},"
        "'instances':[{'source':'bushes.csv','model':'bush'}]}");
    *report =
        run_json("vistalod export %s -o %s --json %s", world, scratch_path("region.glb"), options);
    return scratch_path("region.glb");
}

TEST(lod_writes_levels_that_the_baker_reads_back)
{
    const char *source = save_model("bush.glb", make_crown(400), white, leaf_texture());
    const char *out = scratch_path("levels.glb"), *again = scratch_path("again.glb");
    const cJSON *report =
        run_json("vistalod lod %s -o %s --category vegetation --json", source, out);
    run_json("vistalod lod %s -o %s --category vegetation --json", source, again);
    assert_int_equal(run("cmp %s %s", out, again).status, 0);
    cJSON *json = json_in(out);
    assert_string_equal(json_string(json, "meshes.2.name"), "gf_lod.Shape.2");
    assert_int_equal(json_number(json, "nodes.0.extensions.MSFT_lod.ids.1"), 2);
    assert_string_equal(json_string(json, "nodes.3.name"), "Impostor");
    assert_int_equal(cJSON_GetArraySize(json_at(json, "scenes.0.nodes")), 1);
    require(json_number(json, "scenes.0.nodes.0") == 0 &&
            !cJSON_HasObjectItem(json_at(json, "nodes.0"), "children"));
    assert_near(json_number(json, "extras.passport.levels.2.ratio"), 0.25, 0.01);
    cJSON_Delete(json);

    read_file(out);
    assert_string_equal(model->facts.category, "vegetation");
    assert_int_equal(model->levels.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(json_number(report, text_of("levels.%d.triangles", i)), 800 >> i);
        assert_int_equal(vista_geometry_triangles(&model->levels.geometry[i]), 800 >> i);
        assert_near(model->levels.errors[i], json_number(report, text_of("levels.%d.error", i)),
                    1e-3);
    }
    assert_contains(run("vistalod lod %s -o %s", out, again).err, "it has levels already");
    assert_int_equal(run("vistalod lod %s -o %s", out, out).status, 2);
    assert_int_equal(run("vistalod lod %s -o %s --levels 9", source, out).status, 2);
}

TEST(lod_keeps_skins_and_animations)
{
    const char *out = scratch_path("fox.glb");
    run_json("vistalod lod %s -o %s --json", shared_path("data/gltf-cases/Fox/Fox.glb"), out);
    cJSON *json = json_in(out);
    assert_int_equal(cJSON_GetArraySize(json_at(json, "animations")), 3);
    json_at(json, "meshes.2.primitives.0.attributes.JOINTS_0");
    json_at(json, "meshes.2.primitives.0.attributes.WEIGHTS_0");
    assert_int_equal(json_number(json, "nodes.27.skin"), 0);
    cJSON_Delete(json);
}

TEST(export_takes_what_lies_in_the_area)
{
    const cJSON *whole, *part;
    export_bushes("", &whole);
    export_bushes("--area 50,50,5,5 --level 1", &part);
    assert_int_equal(json_number(whole, "instances"), 3);
    assert_int_equal(json_number(part, "instances"), 2);
    require(json_number(part, "tiles") > 0 &&
            json_number(part, "tiles") < json_number(whole, "tiles"));
    require(json_number(whole, "triangles") > 600 && json_number(part, "triangles") < 220);
    outcome none = run("vistalod export %s -o %s --area 9e5,0,9e5,1", scratch_path("world.vista"),
                       scratch_path("none.glb"));
    assert_int_equal(none.status, 1);
    assert_contains(none.err, "nothing lies in that area");
}

static const char *export_scene(const char *name)
{
    const char *world = bake_description(text_of("{'scenes':{'source':'%s'}}", name));
    run_json("vistalod export %s -o %s --json", world, scratch_path("out.glb"));
    return scratch_path("out.glb");
}

static const char *card_file(const char *members)
{
    static const float points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    return gltf_file(
        "card.gltf", points, sizeof points,
        text_of("'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}],"
                "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
                "'nodes':[{'mesh':0}],'textures':[{'source':0}],%s",
                members));
}

TEST(export_keeps_a_bright_glow_and_a_textures_own_bytes)
{
    const char *png = save_halves("halves.png", 0xff0000ff, 0x0000ffff);
    card_file("'images':[{'uri':'halves.png'}],'materials':[{'emissiveFactor':[1,0.5,0.125],"
              "'emissiveTexture':{'index':0},'extensions':{'KHR_materials_emissive_strength':"
              "{'emissiveStrength':10}}}]");
    vista_source_model source;
    uint8_t *bytes;
    size_t size;
    assert_ok(vista_source_read(
        &source, &(vista_model_options){.source = export_scene("card.gltf")}, &test_error));
    assert_memory_equal(source.materials.items->record.emissive, ((float[]){10, 5, 1.25f}),
                        3 * sizeof(float));
    assert_ok(vista_file_read(png, 1 << 20, &bytes, &size, &test_error));
    assert_int_equal(source.images.items->file.size, size);
    assert_memory_equal(source.images.items->file.data, bytes, size);
    vista_source_free(&source);
    free(bytes);
}

TEST(export_keeps_a_ktx2_texture)
{
    const uint8_t ktx2[80] = {0xab, 'K', 'T', 'X', ' ', '2', '0', [20] = 4, [24] = 4};
    scratch_bytes("t.ktx2", ktx2, sizeof ktx2);
    card_file("'images':[{'uri':'t.ktx2'}],'materials':[{'emissiveTexture':{'index':0}}]");
    cJSON *json = json_in(export_scene("card.gltf"));
    assert_string_equal(json_string(json, "images.0.mimeType"), "image/ktx2");
    assert_string_equal(json_string(json, "extensionsRequired.0"), "KHR_texture_basisu");
    assert_int_equal(json_number(json, "textures.0.extensions.KHR_texture_basisu.source"), 0);
    cJSON_Delete(json);
}

TEST(lod_gives_retired_materials_and_foreign_images_a_core_form)
{
    convert_image(save_halves("halves.png", 0xff0000ff, 0x0000ffff), "GTiff", "t.tif");
    const char *path = card_file(
        "'extensionsRequired':['KHR_materials_pbrSpecularGlossiness'],'images':[{'uri':'t.tif'}],"
        "'materials':[{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'glossinessFactor':0."
        "25,"
        "'diffuseTexture':{'index':0}}}}]");
    run_json("vistalod lod %s -o %s --json", path, scratch_path("out.glb"));
    cJSON *json = json_in(scratch_path("out.glb"));
    assert_string_equal(json_string(json, "images.0.mimeType"), "image/png");
    assert_int_equal(json_number(json, "materials.0.pbrMetallicRoughness.baseColorTexture.index"),
                     0);
    assert_near(json_number(json, "materials.0.pbrMetallicRoughness.roughnessFactor"), 0.75, 0);
    require(!cJSON_HasObjectItem(json, "extensionsRequired"));
    cJSON_Delete(json);
}

/* One triangle, whose positions double as its normals: one is zero. */
static const char zero_normals[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": "
    "0}],"
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"NORMAL\": 0}}]}],"
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\","
    "\"min\": [0, 0, 0], \"max\": [1, 1, 0]}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": "
    "36}],"
    "\"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";

TEST(the_files_pass_the_khronos_validator)
{
    if (access(SOURCE_DIR "/tests/model/validator/node_modules", F_OK) != 0)
        skip(); /* "npm ci" in that folder installs it */
    const cJSON *report;
    const char *region = export_bushes("", &report);
    const char *sources[] = {
        scratch_path("bush.glb"), region,
        scratch_file("t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 4 3\n"),
        scratch_file("zero-normals.gltf", zero_normals)};
    for (int i = 0; i < 4; i++)
        run_json("vistalod lod %s -o %s --impostor --json", sources[i],
                 scratch_path(text_of("valid-%d.glb", i)));
    outcome checked = run("node '" SOURCE_DIR "/tests/model/validator/validate.js' %s %s*", region,
                          scratch_path("valid-"));
    assert_string_equal(checked.out, "");
    assert_int_equal(checked.status, 0);
}

TEST(a_real_level_with_zero_normals_and_weights_is_mended)
{
    const char *source = shared_path("data/gltf-cases/scene-dungeon/level-dungeon.gltf");
    const char *out = scratch_path("dungeon.glb");
    if (access(SOURCE_DIR "/tests/model/validator/node_modules", F_OK) != 0)
        skip();
    run_json("vistalod lod %s -o %s --json", source, out);
    outcome checked = run("node '" SOURCE_DIR "/tests/model/validator/validate.js' %s", out);
    assert_string_equal(checked.out, "");
    assert_int_equal(checked.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lod_writes_levels_that_the_baker_reads_back),
        cmocka_unit_test(lod_keeps_skins_and_animations),
        cmocka_unit_test(export_takes_what_lies_in_the_area),
        cmocka_unit_test(export_keeps_a_bright_glow_and_a_textures_own_bytes),
        cmocka_unit_test(export_keeps_a_ktx2_texture),
        cmocka_unit_test(lod_gives_retired_materials_and_foreign_images_a_core_form),
        cmocka_unit_test(a_real_level_with_zero_normals_and_weights_is_mended),
        cmocka_unit_test(the_files_pass_the_khronos_validator)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
