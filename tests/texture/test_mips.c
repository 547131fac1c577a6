#include "tests/texture/pictures.h"

enum { LEAF = VISTA_USE_COLOR | VISTA_USE_ALPHA };

static void assert_last_texel(vista_image image, bool srgb, uint8_t uses, const uint8_t expected[4])
{
    const vista_texture texture =
        converted(image, srgb, (vista_texture_recipe){VISTA_TARGET_MIPS, uses});
    assert_memory_equal(texture.data + texture.data_size - 4, expected, 4);
    free((void *)texture.data);
}

TEST(colours_are_averaged_as_light_and_by_their_alpha)
{
    const vista_image image = {2, 1, (uint8_t[]){0, 0, 0, 0, 255, 255, 255, 255}};
    assert_last_texel(image, true, VISTA_USE_COLOR, (uint8_t[]){187, 187, 187, 128});
    assert_last_texel(image, true, LEAF, (uint8_t[]){255, 255, 255, 128});
    assert_last_texel(image, false, VISTA_USE_EXACT, (uint8_t[]){127, 127, 127, 128});
}

TEST(a_flat_colour_stays_the_same_in_every_mip)
{
    const vista_image image = blank_image(7, 5);
    for (int value = 0; value < 512; value++) {
        memset(image.pixels, value % 256, (size_t)4 * 7 * 5);
        assert_last_texel(image, value / 256, LEAF, image.pixels);
    }
    free(image.pixels);
}

TEST(a_chain_halves_as_a_gpu_expects_and_odd_sizes_are_not_compressed)
{
    const vista_image odd = blank_image(10, 3), even = blank_image(20, 4);
    const vista_texture_recipe recipe = {VISTA_TARGET_BC, VISTA_USE_COLOR};
    const vista_texture plain = converted(odd, true, recipe),
                        blocks = converted(even, true, recipe);
    require(plain.format == VISTA_TEXTURE_RGBA8 && vista_texture_mip_count(&plain) == 4);
    assert_int_equal(plain.data_size, 4 * (30 + 5 + 2 + 1));
    require(blocks.format == VISTA_TEXTURE_BC1 && vista_texture_mip_count(&blocks) == 5);
    for (uint32_t mip = 0; mip < 6; mip++)
        assert_int_equal(vista_texture_mip_size(&blocks, mip),
                         ((size_t[]){40, 24, 16, 8, 8, 0})[mip]);
    free(odd.pixels), free(even.pixels), free((void *)plain.data), free((void *)blocks.data);
}

static float coverage_in(vista_image image, vista_texture_recipe recipe, uint32_t mip)
{
    const vista_texture texture = converted(image, true, recipe);
    const vista_image small = decoded_mip(&texture, mip);
    const float coverage = vista_alpha_coverage(small, 128);
    free(small.pixels);
    free((void *)texture.data);
    return coverage;
}

TEST(leaves_do_not_thin_out_in_any_format)
{
    const vista_image image = needles(256);
    const float whole = vista_alpha_coverage(image, 128);
    for (int target = VISTA_TARGET_MIPS; target <= VISTA_TARGET_ETC2; target++) {
        require(coverage_in(image, (vista_texture_recipe){target, LEAF}, 3) < whole / 10);
        for (uint32_t mip = 0; mip <= 4; mip++)
            assert_near(coverage_in(image, (vista_texture_recipe){target, LEAF, 128}, mip), whole,
                        0.15 * whole);
    }
    free(image.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_are_averaged_as_light_and_by_their_alpha),
        cmocka_unit_test(a_flat_colour_stays_the_same_in_every_mip),
        cmocka_unit_test(a_chain_halves_as_a_gpu_expects_and_odd_sizes_are_not_compressed),
        cmocka_unit_test(leaves_do_not_thin_out_in_any_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
