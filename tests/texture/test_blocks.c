/* The block encoders, against libsquish's cluster fit. tests/player holds the decoders to a GPU's.
 */
#include <stb_image.h>

#include "src/texture/decode.h"
#include "tests/texture/golden.h"
#include "tests/texture/pictures.h"

enum { SIDE = 256 };

void squish_round_trip(unsigned char *pixels, int width, int height, bool has_alpha,
                       unsigned char *blocks);

/* The middle of a real picture. */
static vista_image load_picture(const char *name)
{
    int width, height;
    uint8_t *whole = stbi_load(shared_path(text_of("data/%s", name)), &width, &height, NULL, 4);
    require(whole && width >= SIDE && height >= SIDE);
    const vista_image image = blank_image(SIDE, SIDE);
    for (size_t y = 0; y < SIDE; y++)
        memcpy(image.pixels + y * SIDE * 4,
               whole + ((y + (height - SIDE) / 2) * width + (width - SIDE) / 2) * 4,
               (size_t)SIDE * 4);
    stbi_image_free(whole);
    return image;
}

static double our_psnr(vista_image image, vista_texture_recipe recipe, int first, int end)
{
    const vista_texture texture = converted(image, true, recipe);
    const vista_image back = decoded_mip(&texture, 0);
    const double psnr = psnr_of(image, back, first, end);
    free(back.pixels);
    free((void *)texture.data);
    return psnr;
}

/* Of its colours if `channel` is negative, and otherwise of that channel coded as alpha. */
static double squish_psnr(vista_image image, int channel)
{
    static uint8_t blocks[SIDE * SIDE];
    const vista_image given = blank_image(SIDE, SIDE), back = blank_image(SIDE, SIDE);
    for (size_t i = 0; i < (size_t)4 * SIDE * SIDE; i++)
        given.pixels[i] = back.pixels[i] = i % 4 < 3     ? image.pixels[i]
                                           : channel < 0 ? 255
                                                         : image.pixels[i - 3 + channel];
    squish_round_trip(back.pixels, SIDE, SIDE, channel >= 0, blocks);
    const double psnr = channel < 0 ? psnr_of(given, back, 0, 3) : psnr_of(given, back, 3, 4);
    free(given.pixels);
    free(back.pixels);
    return psnr;
}

/* `channel` is as for squish_psnr. */
static void assert_within_a_decibel(const char *name, uint8_t uses, int channel)
{
    const vista_image image = load_picture(name);
    const double theirs = squish_psnr(image, channel);
    for (int target = VISTA_TARGET_BC; target <= VISTA_TARGET_ETC2; target++) {
        const double ours = our_psnr(image, (vista_texture_recipe){target, uses},
                                     channel < 0 ? 0 : channel, channel < 0 ? 3 : channel + 1);
        print_message("%s, %s: %.2f dB, libsquish %.2f\n", name,
                      target == VISTA_TARGET_BC ? "bc" : "etc2", ours, theirs);
        require(ours > theirs - 1);
    }
    free(image.pixels);
}

TEST(photographs_are_within_a_decibel_of_libsquish)
{
    static const char *const names[] = {
        "models/pine-roots/textures/pine_roots_a_diff_1k.jpg",
        "models/pine-roots/textures/pine_roots_b_diff_1k.jpg",
        "models/oak-trees/textures/bark1_baseColor.png",
        "models/redwood/textures/Redwood_Tree_2_Material_diffuse.jpeg",
        "models/abandoned-house/textures/Material.001_baseColor.jpg",
        "flightgear/elba/Models/Agriculture/hay_bale.png"};
    for (size_t i = 0; i < VISTA_COUNT_OF(names); i++)
        assert_within_a_decibel(names[i], VISTA_USE_COLOR, -1);
}

/* ETC2 varies all three channels together, so it falls 5 dB short here. */
TEST(so_is_bc1_of_a_saturated_red)
{
    const vista_image image = load_picture("models/toy-car/Fabric_baseColor.png");
    require(our_psnr(image, (vista_texture_recipe){VISTA_TARGET_BC, VISTA_USE_COLOR}, 0, 3) >
            squish_psnr(image, -1) - 1);
    free(image.pixels);
}

TEST(so_are_the_alpha_of_leaves_and_both_channels_of_normals)
{
    assert_within_a_decibel("models/oak-trees/textures/leaf1_baseColor.png", VISTA_USE_ALPHA, 3);
    assert_within_a_decibel("models/redwood/textures/Buddleia_Shrub_Material.001_diffuse.png",
                            VISTA_USE_ALPHA, 3);
    for (int c = 0; c < 2; c++) {
        assert_within_a_decibel("models/oak-trees/textures/bark1_normal.png", VISTA_USE_NORMAL, c);
        assert_within_a_decibel("models/pine-roots/textures/pine_roots_a_nor_gl_1k.jpg",
                                VISTA_USE_NORMAL, c);
    }
}

TEST(flat_colours_stay_close_and_clear_and_solid_stay_exact)
{
    const vista_image image = blank_image(64, 64);
    for (uint32_t i = 0; i < 4 * 64 * 64; i++)
        image.pixels[i] = i % 4 < 3
                              ? (uint8_t)(vista_hash_mix(i / 1024 * 16 + i % 256 / 16, i % 4) >> 32)
                              : (i / 1024 + i % 3 * (i / 2048)) % 2 * 255;
    for (int target = VISTA_TARGET_BC; target <= VISTA_TARGET_ETC2; target++) {
        const vista_texture_recipe recipe = {target, VISTA_USE_COLOR | VISTA_USE_ALPHA};
        require(our_psnr(image, recipe, 0, 3) > 45);
        require(our_psnr(image, recipe, 3, 4) > 150);
    }
    free(image.pixels);
}

TEST(every_instruction_set_gives_the_golden_bytes)
{
    for (vista_simd simd = VISTA_SIMD_SCALAR, chosen; simd <= VISTA_SIMD_WASM; simd++)
        if (vista_simd_choose(simd, &chosen, NULL) == VISTA_OK)
            assert_int_equal(hash_golden_textures(simd), GOLDEN_TEXTURE_HASH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(photographs_are_within_a_decibel_of_libsquish),
        cmocka_unit_test(so_is_bc1_of_a_saturated_red),
        cmocka_unit_test(so_are_the_alpha_of_leaves_and_both_channels_of_normals),
        cmocka_unit_test(flat_colours_stay_close_and_clear_and_solid_stay_exact),
        cmocka_unit_test(every_instruction_set_gives_the_golden_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
