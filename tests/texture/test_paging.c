/* From a description to the textures that a host is given, and what they are counted at. */
#include <vistalod/vistalod.h>

#include "src/content/textures.h"
#include "src/texture/container.h"
#include "tests/model/fixtures.h"
#include "tests/texture/pictures.h"

enum { SIDE = 64 };
enum { LEAF, WALL, BUMPS, DDS, KTX2, BASIS, MATERIALS };

static vista_texture dds_blocks, ktx2_blocks;

static void save_png(const char *name, vista_image image)
{
    uint8_t *file;
    size_t size;
    require(vista_image_encode(&image, 0, &file, &size));
    scratch_bytes(name, file, size);
    free(file);
}

static void save_file(const char *name, vista_bytes file)
{
    scratch_bytes(name, file.data, file.size);
    free((void *)file.data);
}

static void save_textures(void)
{
    const vista_image image = needles(SIDE), ground = needles(256);
    dds_blocks = converted(image, true, (vista_texture_recipe){VISTA_TARGET_BC, VISTA_USE_COLOR});
    ktx2_blocks =
        converted(image, true, (vista_texture_recipe){VISTA_TARGET_ETC2, VISTA_USE_COLOR});
    save_file("a.dds", dds_of(&dds_blocks));
    save_file("a.ktx2", ktx2_of(&ktx2_blocks, true));
    assert_int_equal(run("cp '" BASIS_FILE "' '%s'", scratch_path("b.ktx2")).status, 0);
    save_png("needles.png", image);
    save_png("ground.png", ground);
    static uint8_t heights[11 + 81] = "P5 9 9 255\n";
    scratch_bytes("heights.pgm", heights, sizeof heights);
    free(image.pixels);
    free(ground.pixels);
}

/* One triangle for each material, in the order of the enumeration. */
static void save_model_of_all(void)
{
    static const float corners[] = {0, 0, 0, 9, 0, 0, 0, 9, 9, 0, 0, 1, 0, 0, 1};
    static const char rest[] =
        "'materials':[{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}},"
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}},{'normalTexture':{'index':0}},"
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}},"
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':2}}},"
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':3}}}],"
        "'textures':[{'source':0},{'extensions':{'MSFT_texture_dds':{'source':1}}},"
        "{'extensions':{'KHR_texture_basisu':{'source':2}}},"
        "{'extensions':{'KHR_texture_basisu':{'source':3}}}],"
        "'images':[{'uri':'needles.png'},{'uri':'a.dds'},{'uri':'a.ktx2'},{'uri':'b.ktx2'}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'}]";
    const char *primitives = "";
    for (int i = 0; i < MATERIALS; i++)
        primitives = text_of("%s%s{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':%d}",
                             primitives, i ? "," : "", i);
    gltf_file("all.gltf", corners, sizeof corners,
              text_of("'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}],%s", primitives, rest));
}

/* Its own configuration asks for a compression, in vain. */
static const char *world(void)
{
    static const char *path;
    if (path)
        return path;
    save_textures();
    save_model_of_all();
    scratch_file("list.csv", "x,z\n0,0\n");
    json_file(
        "world.json",
        "{'terrain':{'source':'heights.pgm','spacing':20,'imagery':'ground.png','rasters':{'splat':"
        "'ground.png'}},"
        "'models':{'all':{'source':'all.gltf'}},'instances':[{'source':'list.csv','model':'all'}],"
        "'config':{'textures':{'compression':'bc'}}}");
    const outcome baked = run("vistalod bake '%s' -o '%s'", scratch_path("world.json"),
                              path = scratch_path("all.vista"));
    assert_contains(baked.err, "config.textures.compression: a world may not set this");
    assert_int_equal(baked.status, 0);
    return path;
}

static void look_from(vista_scene *scene, double distance)
{
    static double time;
    const vista_view view = {sizeof view,
                             .position = {0, 5, distance},
                             .forward = {0, 0, -1},
                             .up = {0, 1, 0},
                             .fov = 60,
                             .aspect = 1,
                             .viewport_height = 1000};
    assert_ok(vista_view_set(scene, 0, &view, &test_error));
    for (int i = 0; i < 20; i++) {
        const vista_frame *frame = vista_scene_update(scene, time += 1);
        if (frame->failure_count)
            fail_msg("%s", frame->failures[0]);
        vista_scene_wait(scene);
    }
}

static vista_scene *open_with(const char *path, const char *setting, double distance)
{
    vista_scene *scene = vista_scene_open(path, NULL, &test_error);
    vista_config *config = vista_config_create(NULL);
    require(scene && config);
    if (setting)
        assert_ok(vista_config_read_setting(config, setting, &test_error));
    assert_ok(vista_scene_configure(scene, config, &test_error));
    vista_config_destroy(config);
    look_from(scene, distance);
    return scene;
}

static const vista_node *node_of(const vista_scene *scene, int kind)
{
    const vista_material *material = vista_scene_world(scene)->materials[kind];
    const vista_node *node = vista_scene_texture(
        scene, material->maps[kind == BUMPS ? VISTA_MAP_NORMAL : VISTA_MAP_BASE_COLOR].texture);
    require(node);
    return node;
}

static const vista_node *raster_of(const vista_scene *scene, uint32_t raster)
{
    const vista_node *node = NULL;
    while ((node = vista_node_next(scene, node)))
        if (node->texture && !strcmp(node->layer, "terrain") && node->source == raster)
            return node;
    fail_here(__FILE__, __LINE__, "raster %u is not in memory", raster);
}

static size_t counted(const vista_node *node)
{
    return vista_texture_room(vista_entry_of(node));
}

static void assert_chain(const vista_node *node, vista_texture_format format)
{
    const vista_texture *texture = node->texture;
    assert_int_equal(texture->format, format);
    assert_int_equal(vista_texture_mip_count(texture),
                     vista_full_mip_count(texture->width, texture->height));
    assert_int_equal(counted(node), texture->data_size);
}

TEST(by_default_a_texture_is_one_image_or_a_file)
{
    vista_scene *scene = open_with(world(), NULL, 20);
    const vista_texture *images[] = {raster_of(scene, 0)->texture, node_of(scene, LEAF)->texture};
    for (int i = 0; i < 2; i++) {
        require(images[i]->format == VISTA_TEXTURE_RGBA8 &&
                vista_texture_mip_count(images[i]) == 1);
        assert_int_equal(images[i]->data_size, 4 * images[i]->width * images[i]->height);
    }
    assert_int_equal(node_of(scene, DDS)->texture->format, VISTA_TEXTURE_DDS);
    assert_int_equal(node_of(scene, KTX2)->texture->format, VISTA_TEXTURE_KTX2);
    vista_scene_destroy(scene);
}

TEST(each_use_gets_its_format_and_is_counted_at_that_size)
{
    static const struct {
        const char *setting;
        vista_texture_format color, leaf, normal;
    } cases[] = {
        {"textures.mips=true", VISTA_TEXTURE_RGBA8, VISTA_TEXTURE_RGBA8, VISTA_TEXTURE_RGBA8},
        {"textures.compression=bc", VISTA_TEXTURE_BC1, VISTA_TEXTURE_BC3, VISTA_TEXTURE_BC5},
        {"textures.compression=etc2", VISTA_TEXTURE_ETC2_RGB, VISTA_TEXTURE_ETC2_RGBA,
         VISTA_TEXTURE_EAC_RG}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        vista_scene *scene = open_with(world(), cases[i].setting, 20);
        const vista_texture *imagery = raster_of(scene, 0)->texture;
        assert_chain(raster_of(scene, 0), cases[i].color);
        assert_near((double)imagery->data_size / (4.0 * imagery->width * imagery->height),
                    i ? 1 / 6.0 : 4 / 3.0, 0.002);
        assert_chain(raster_of(scene, 1), VISTA_TEXTURE_RGBA8);
        assert_chain(node_of(scene, LEAF), cases[i].leaf);
        assert_chain(node_of(scene, BUMPS), cases[i].normal);
        assert_chain(node_of(scene, WALL), cases[i].color);
        assert_chain(node_of(scene, DDS), cases[i].color);
        assert_chain(node_of(scene, KTX2), cases[i].color);
        assert_int_equal(node_of(scene, BASIS)->texture->format, VISTA_TEXTURE_KTX2);
        assert_int_equal(counted(node_of(scene, BASIS)), 4096 + 1024 + 256 + 64 + 3 * 16);
        const vista_image far = decoded_mip(node_of(scene, LEAF)->texture, 3);
        require(vista_alpha_coverage(far, 128) > 0.15);
        free(far.pixels);
        vista_scene_destroy(scene);
    }
}

/* They are the last of the source's bytes, untouched. */
static void assert_own_blocks(const char *setting, int kind, const vista_texture *source)
{
    for (int far = 0; far < 2; far++) {
        vista_scene *scene = open_with(world(), setting, far ? 700 : 20);
        const vista_texture *texture = node_of(scene, kind)->texture;
        assert_int_equal(texture->width, far ? 16 : SIDE);
        assert_memory_equal(texture->data, source->data + source->data_size - texture->data_size,
                            texture->data_size);
        vista_scene_destroy(scene);
    }
}

TEST(files_are_paged_by_mip_and_keep_the_blocks_that_the_gpu_takes)
{
    assert_own_blocks("textures.compression=bc", DDS, &dds_blocks);
    assert_own_blocks("textures.compression=etc2", KTX2, &ktx2_blocks);
    vista_scene *scene = open_with(world(), NULL, 700);
    const vista_texture *basis = node_of(scene, BASIS)->texture;
    vista_container file;
    require(vista_container_parse(basis->data, basis->data_size, &file));
    require(basis->width == 16 && file.shape.width == 16 && file.shape.mip_count == 5);
    vista_scene_destroy(scene);
}

TEST(a_change_of_the_key_reaches_only_later_loads)
{
    vista_scene *scene = open_with(world(), "textures.compression=bc", 700);
    const vista_node *ground = raster_of(scene, 0);
    assert_fails(vista_scene_set(scene, "textures.compression", VISTA_STRING("astc"), &test_error),
                 "etc2");
    assert_ok(vista_scene_set(scene, "textures.compression", VISTA_STRING("etc2"), &test_error));
    look_from(scene, 20);
    assert_chain(ground, VISTA_TEXTURE_BC1);
    assert_chain(node_of(scene, WALL), VISTA_TEXTURE_ETC2_RGB);
    vista_scene_destroy(scene);
}

TEST(a_world_of_version_1_is_compressed_too)
{
    vista_scene *scene =
        open_with(SOURCE_DIR "/tests/compat/0.1/world.vista", "textures.compression=bc", 20);
    int count = 0;
    for (const vista_node *node = NULL; (node = vista_node_next(scene, node));)
        if (node->texture) {
            require(node->texture->format >= VISTA_TEXTURE_BC1 &&
                    vista_texture_mip_count(node->texture) > 1);
            count++;
        }
    require(count > 0);
    vista_scene_destroy(scene);
}

/* Version 1 counted a file at its own size. */
TEST(a_file_without_room_for_its_mips_is_given_as_its_own_blocks)
{
    world();
    vista_texture first = dds_blocks;
    first.data_size = vista_texture_mip_size(&first, 0);
    const vista_bytes file = dds_of(&first);
    const vista_texture stored = {SIDE, SIDE, VISTA_TEXTURE_DDS, true, file.data, file.size};
    for (int has_room = 0; has_room < 2; has_room++) {
        vista_conversion conversion = {
            NULL, {VISTA_TARGET_BC, VISTA_USE_COLOR}, file.size << has_room, VISTA_SIMD_SCALAR};
        require(vista_convert_texture(&conversion, &stored));
        require(conversion.made.format == VISTA_TEXTURE_BC1 &&
                vista_texture_mip_count(&conversion.made) == (has_room ? 7 : 1));
        free((void *)conversion.made.data);
    }
    free((void *)file.data);
}

TEST(a_flight_under_a_tight_cap_replays_with_its_compression)
{
    const char *trace = scratch_path("run.trace");
    const cJSON *flight = run_json("vistalod fly '%s' --sync --fps 2 --trace '%s' --json --set "
                                   "textures.compression=bc --set paging.maxBytes=2500000",
                                   world(), trace);
    require(json_number(flight, "peakBytes") <= 2500000);
    assert_int_equal(run("vistalod replay '%s'", trace).status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_a_texture_is_one_image_or_a_file),
        cmocka_unit_test(each_use_gets_its_format_and_is_counted_at_that_size),
        cmocka_unit_test(files_are_paged_by_mip_and_keep_the_blocks_that_the_gpu_takes),
        cmocka_unit_test(a_change_of_the_key_reaches_only_later_loads),
        cmocka_unit_test(a_world_of_version_1_is_compressed_too),
        cmocka_unit_test(a_file_without_room_for_its_mips_is_given_as_its_own_blocks),
        cmocka_unit_test(a_flight_under_a_tight_cap_replays_with_its_compression)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
