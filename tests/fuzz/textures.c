/* An image or texture file: as a loader converts it, and as the baker cuts it into sizes. */
#include "bake/model/source/palette.h"
#include "src/texture/container.h"
#include "store/world/image_file.h"
#include "tests/fuzz/target.h"
#include "tests/texture/pictures.h"

enum { SIDE = 32, MOST_PIXELS = 1 << 14 };

static void convert(vista_bytes file, vista_texture_recipe recipe)
{
    const vista_texture stored = {1, 1, VISTA_TEXTURE_DDS, true, file.data, file.size};
    vista_conversion conversion = {NULL, recipe, MOST_PIXELS};
    assert_ok(vista_simd_choose(VISTA_SIMD_BEST, &conversion.simd, &test_error));
    require(vista_convert_texture(&conversion, &stored) &&
            conversion.made.data_size <= MOST_PIXELS);
    touch(conversion.made.data, conversion.made.data_size);
    free((void *)conversion.made.data);
}

static bool run_texture(vista_bytes file)
{
    vista_container container;
    vista_texture_shape *shape = &container.shape;
    for (int target = VISTA_TARGET_MIPS; target <= VISTA_TARGET_ETC2; target++)
        convert(file, (vista_texture_recipe){target, file.size % 8, file.size % 2 * 128});
    if ((!vista_container_parse(file.data, file.size, &container) &&
         !vista_image_file_size(file, &shape->width, &shape->height)) ||
        (uint64_t)shape->width * shape->height > MOST_PIXELS)
        return false;
    vista_baked_texture baked;
    const bool accepted =
        !vista_texture_bake(file, (vista_texture_use){.srgb = true}, &baked, &test_error);
    vista_baked_texture_free(&baked);
    return accepted;
}

static void add_made_seed(seed_list *seeds, vista_bytes file)
{
    add_seed(seeds, file.data, file.size);
    free((void *)file.data);
}

static void prepare(seed_list *seeds)
{
    static const uint32_t bc7[53] = {
        0x20534444,       124, 0, 8, 8, [20] = 4, 0x30315844, [32] = 98, [37] = 0x5a5a5a02,
        [41] = 0x1234fe10};
    static const uint32_t plain[44] = {0x20534444, 124, 0,        4,      4,   [20] = 0x40,
                                       0,          24,  0xff0000, 0xff00, 0xff};
    const vista_image image = needles(SIDE);
    const vista_texture bc =
        converted(image, true, (vista_texture_recipe){VISTA_TARGET_BC, VISTA_USE_ALPHA});
    const vista_texture etc = converted(image, true, (vista_texture_recipe){VISTA_TARGET_ETC2});
    add_made_seed(seeds, dds_of(&bc));
    add_made_seed(seeds, ktx2_of(&bc, false));
    add_made_seed(seeds, ktx2_of(&etc, true));
    add_seed(seeds, bc7, sizeof bc7);
    add_seed(seeds, plain, sizeof plain);
    add_seed_file(seeds, BASIS_FILE);
    vista_bytes jpeg;
    require(vista_image_encode(&image, 80, (uint8_t **)&jpeg.data, &jpeg.size));
    add_made_seed(seeds, jpeg);
    free(image.pixels), free((void *)bc.data), free((void *)etc.data);
}

const fuzz_target texture_target = {"texture", prepare, run_texture, .rounds = 3000};
