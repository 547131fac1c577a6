/* golden KERNEL...: runs the long scenario and the texture encoders with each, and re-meshes some
 * ground. It fails unless all give the golden hashes. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "src/base/simd.h"
#include "tests/edits/golden.h"
#include "tests/ground/golden.h"
#include "tests/lod/long_scenario.h"
#include "tests/texture/golden.h"

static bool holds_with(const char *kernel)
{
    vista_error error;
    vista_scene_options options = {sizeof options, .simd = VISTA_SIMD_SCALAR};
    while (options.simd <= VISTA_SIMD_WASM && strcmp(vista_simd_name(options.simd), kernel) != 0)
        options.simd++;
    vista_scene *scene = vista_scene_create(&options, &error);
    if (!scene) {
        printf("  %-6s %s\n", kernel, error.message);
        return false;
    }
    uint64_t hash = run_long_scenario(scene);
    printf("  %-6s %016" PRIx64 "%s\n", vista_scene_simd(scene), hash,
           hash == LONG_SCENARIO_HASH ? "" : "  is not the golden hash");
    vista_scene_destroy(scene);
    const bool encodes_alike = hash_golden_textures(options.simd) == GOLDEN_TEXTURE_HASH;
    if (!encodes_alike)
        printf("  %-6s encodes textures differently\n", kernel);
    return hash == LONG_SCENARIO_HASH && encodes_alike;
}

int main(int argc, char **argv)
{
    bool holds = hash_golden_ground() == GOLDEN_GROUND_HASH;
    if (!holds)
        printf("  ground is re-meshed differently: %016" PRIx64 "\n", hash_golden_ground());
    if (hash_golden_cover() != GOLDEN_COVER_HASH) {
        printf("  cover is sown differently: %016" PRIx64 "\n", hash_golden_cover());
        holds = false;
    }
    holds &= argc > 1;
    for (int i = 1; i < argc; i++)
        holds &= holds_with(argv[i]);
    return !holds;
}
