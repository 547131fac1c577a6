/* The player's uploads, and our decoders against the GPU's. */
#include "src/texture/decode.h"
#include "tests/support/support.h"
#include "tools/player/player.h"
#include "tools/player/uploads.h"

enum { SIDE = 256 };

static void open_player(player *p)
{
    *p = (player){vista_scene_create(NULL, &test_error), SIDE, SIDE, .offscreen = true};
    assert_ok(player_open(p, &test_error));
}

TEST(the_player_asks_for_what_the_gpu_takes)
{
    player p;
    vista_value value = VISTA_VALUE_INIT;
    open_player(&p);
    require(vista_scene_get(p.scene, "textures.compression", &value));
    assert_string_equal(value.string, "bc");
    player_close(&p);
}

/* One triangle fills the viewport with the bound texture, so the viewport's size picks the mip. */
static void prepare_to_draw(void)
{
    GLuint nothing;
    glUseProgram(renderer_program(
        "",
        "out vec2 uv; void main() { uv = 2 * vec2(gl_VertexID & 1, gl_VertexID >> 1);"
        "gl_Position = vec4(2 * uv - 1, 0, 1); }",
        "in vec2 uv; out vec4 pixel; uniform sampler2D map; void main() { pixel = texture(map, "
        "uv); }",
        &test_error));
    glGenVertexArrays(1, &nothing);
    glBindVertexArray(nothing);
}

/* The specifications leave a GPU some freedom in rounding BC1 to BC5, and EAC has 11 bits. */
static void assert_decoded_alike(const vista_texture *texture, const uint8_t *blocks, uint32_t mip)
{
    static uint8_t ours[SIDE * SIDE * 4], theirs[SIDE * SIDE * 4];
    const vista_texture_format format = texture->format;
    const size_t channels = format == VISTA_TEXTURE_BC4                                     ? 1
                            : format == VISTA_TEXTURE_BC5 || format == VISTA_TEXTURE_EAC_RG ? 2
                                                                                            : 4;
    const vista_image image = {vista_mip_side(SIDE, mip), vista_mip_side(SIDE, mip), ours};
    const int slack = format < VISTA_TEXTURE_BC7 ? 2 : format == VISTA_TEXTURE_EAC_RG;
    vista_blocks_decode(blocks, format, image);
    glViewport(0, 0, (GLsizei)image.width, (GLsizei)image.height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, (GLsizei)image.width, (GLsizei)image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 theirs);
    for (size_t i = 0; i < (size_t)4 * image.width * image.height; i++)
        if (i % 4 < channels && abs(ours[i] - theirs[i]) > slack)
            fail_msg("format %d, mip %u, byte %zu: %d and %d", format, mip, i, ours[i], theirs[i]);
}

TEST(random_blocks_of_every_format_decode_as_on_the_gpu)
{
    static uint8_t blocks[2 * SIDE * SIDE];
    uint64_t random = 1;
    player p;
    open_player(&p);
    glBindFramebuffer(GL_FRAMEBUFFER, p.target);
    prepare_to_draw();
    for (size_t i = 0; i < sizeof blocks; i++) /* BC7's mode is the count of low zeros */
        blocks[i] =
            (uint8_t)(random_below(&random, 256) << (i % 16 ? 0 : random_below(&random, 7)));
    for (vista_texture_format format = VISTA_TEXTURE_BC1; format <= VISTA_TEXTURE_EAC_RG;
         format++) {
        const vista_texture texture = {SIDE, SIDE, format, false, blocks, sizeof blocks};
        const GLuint name = upload_texture(&texture);
        const uint8_t *at = blocks;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        for (uint32_t mip = 0; mip < vista_texture_mip_count(&texture);
             at += vista_texture_mip_size(&texture, mip++))
            assert_decoded_alike(&texture, at, mip);
        glDeleteTextures(1, &name);
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
    player_close(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_asks_for_what_the_gpu_takes),
        cmocka_unit_test(random_blocks_of_every_format_decode_as_on_the_gpu)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
