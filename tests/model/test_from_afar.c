/* Models that are hard to stand in for: scattered, see-through, or with compressed textures. */
#include "bake/scenery/proxy_shapes.h"
#include "pixels/image.h"
#include "tests/model/fixtures.h"
#include "tests/model/likeness.h"

static const float red[3] = {1, 0, 0}, white[3] = {1, 1, 1};
static char warning[512];

static void keep_warning(void *user, const char *message)
{
    (void)user;
    snprintf(warning, sizeof warning, "%s", message);
}

static vista_baked_model *bake(const char *path)
{
    vista_baked_model *model;
    *warning = '\0';
    assert_ok(
        vista_model_bake(&(vista_model_options){path, .impostor = VISTA_YES, .warn = keep_warning},
                         &model, &test_error));
    return model;
}

TEST(a_town_in_one_mesh_never_becomes_a_slab)
{
    vista_geometry town = {0}, house = make_ball(2);
    uint64_t seed = 3;
    for (int i = 0; i < 1200; i++) {
        const vista_vec3 at = {random_between(&seed, -2000, 2000), 0,
                               random_between(&seed, -2000, 2000)};
        const vista_affine place =
            vista_affine_compose(at, (double[]){0, 0, 0, 1}, (vista_vec3){20, 50, 20});
        assert_ok(vista_geometry_append(&town, &house, &place, &test_error));
    }
    vista_geometry_free(&house);
    vista_baked_model *model = bake(save_model("town.glb", town, red, NULL));
    check_proxies(model);
    vista_baked_model_free(model);
}

TEST(a_net_stays_see_through_all_over)
{
    static uint8_t pixels[64][64][4];
    for (int i = 0; i < 64 * 64; i++)
        memcpy(pixels[i / 64][i % 64], (uint8_t[]){200, 0, 0, i / 64 % 16 ? 0 : 255}, 4);
    vista_baked_model *model = bake(save_model("net.glb", make_hills(1, 900, 0), white,
                                               &(vista_image){64, 64, &pixels[0][0][0]}));
    vista_proxy_shapes made = {0};
    assert_ok(vista_proxy_shapes_make(model, &made, &test_error));
    assert_near(area_of(&made.shapes->geometry) / (900 * 900), 1. / 16, 0.01);
    require(made.shapes->error < 45);
    const vista_box box = vista_geometry_bounds(&made.shapes->geometry);
    require(box.max[0] - box.min[0] > 800);
    vista_proxy_shapes_free(&made);
    vista_baked_model_free(model);
}

/* Four pixels a side. `format` is the file's words from its pixel format's flags on. */
static vista_bytes dds_file(const uint32_t format[7], const void *body, size_t size)
{
    static uint32_t words[64];
    memcpy(words, (uint32_t[]){0x20534444, 124, 0x1007, 4, 4}, 20);
    memcpy(words + 20, format, 28);
    memcpy(words + 32, body, size);
    return (vista_bytes){(uint8_t *)words, 128 + size};
}

#define CODE(text)                                                                                 \
    ((uint32_t[7]){4, (text)[0] | (text)[1] << 8 | (text)[2] << 16 | (text)[3] << 24})

static void check_row(vista_bytes file, const uint8_t expected[16])
{
    vista_image image;
    require(vista_image_from_container(file.data, file.size - 1, &image) && !image.pixels);
    require(vista_image_from_container(file.data, file.size, &image) && image.pixels);
    assert_memory_equal(image.pixels, expected, 16);
    free(image.pixels);
}

TEST(each_kind_of_dds_is_decoded)
{
    /* Red and blue, with the codes 0 to 3 along each row. */
    check_row(dds_file(CODE("DXT1"), (uint32_t[]){0x001ff800, 0xe4e4e4e4}, 8),
              (uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255});
    check_row(dds_file(CODE("DX10"), (uint32_t[]){72, 3, 0, 1, 0, 0xf800001f, 0xe4e4e4e4}, 28),
              (uint8_t[]){0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0});
    check_row(dds_file(CODE("DXT3"), (uint32_t[]){0xf510, 0, 0x07e0, 0}, 16),
              (uint8_t[]){0, 255, 0, 0, 0, 255, 0, 17, 0, 255, 0, 85, 0, 255, 0, 255});
    check_row(dds_file(CODE("DXT5"),
                       (uint32_t[]){(1 << 3 | 2 << 6 | 7 << 9) << 16 | 210, 0, 0x07e0, 0}, 16),
              (uint8_t[]){0, 255, 0, 210, 0, 255, 0, 0, 0, 255, 0, 180, 0, 255, 0, 30});
    check_row(dds_file((uint32_t[]){0x40, 0, 24, 0xff0000, 0xff00, 0xff, 0},
                       (uint8_t[48]){1, 2, 3, 4, 5, 6}, 48),
              (uint8_t[]){3, 2, 1, 255, 6, 5, 4, 255, 0, 0, 0, 255, 0, 0, 0, 255});
}

static const char *model_with(vista_bytes texture)
{
    static const float corners[] = {0, 0, 0, 9, 0, 0, 0, 9, 9, 0, 0, 1, 0, 0, 1};
    scratch_bytes("leaf.dds", texture.data, texture.size);
    return gltf_file(
        "tree.gltf", corners, sizeof corners,
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},"
        "'material':0}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
        "'textures':[{'extensions':{'MSFT_texture_dds':{'source':0}}}],'images':[{'uri':'leaf.dds'}"
        "],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'}]");
}

TEST(a_dds_texture_colors_the_impostor_and_the_proxy)
{
    const char *path = model_with(dds_file(CODE("DXT1"), (uint32_t[]){0x07e0, 0}, 8));
    vista_baked_model *model = bake(path);
    float color[4];
    vista_palette_look(model->palette, model->impostor.vertices.items, 0, color);
    require(color[0] < 0.01 && color[1] > 0.99 && !*warning);
    vista_baked_model_free(model);

    opened_world world;
    open_world(&world, bake_description("{'scenes':[{'source':'tree.gltf'}]}"));
    const tiles *list = list_tiles(&world, VISTA_ROLE_OBJECTS);
    require(list->items->content.kind == VISTA_BLOB_MESH);
    assert_memory_equal(read_mesh(&world, &list->items->content).mesh.colors,
                        ((uint8_t[]){0, 255, 0, 255}), 4);
    close_world(&world);
}

TEST(a_texture_that_cannot_be_read_gives_a_warning_and_no_impostor)
{
    vista_baked_model *model = bake(model_with(dds_file(CODE("DX10"), (uint32_t[9]){95}, 36)));
    assert_int_equal(model->impostor.indices.count, 0);
    assert_contains(warning, "no impostor");
    vista_baked_model_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_town_in_one_mesh_never_becomes_a_slab),
        cmocka_unit_test(a_net_stays_see_through_all_over),
        cmocka_unit_test(each_kind_of_dds_is_decoded),
        cmocka_unit_test(a_dds_texture_colors_the_impostor_and_the_proxy),
        cmocka_unit_test(a_texture_that_cannot_be_read_gives_a_warning_and_no_impostor)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
