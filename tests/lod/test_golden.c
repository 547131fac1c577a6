/* scripts/golden holds other compilers and CPUs to the same hash. */
#include "src/base/simd.h"
#include "tests/lod/fixture.h"
#include "tests/lod/long_scenario.h"

TEST(every_kernel_of_this_cpu_gives_the_golden_hash)
{
    for (vista_simd simd = VISTA_SIMD_SCALAR, chosen; simd <= VISTA_SIMD_NEON; simd++) {
        if (vista_simd_choose(simd, &chosen, NULL) != VISTA_OK)
            continue;
        start_with(NULL, simd, NULL);
        assert_string_equal(vista_scene_simd(scene), vista_simd_name(simd));
        assert_int_equal(run_long_scenario(scene), LONG_SCENARIO_HASH);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_of_this_cpu_gives_the_golden_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
