#include "src/base/simd.h"

#include "src/base/error.h"

#if defined(VISTA_X86_64) && defined(_MSC_VER)
#include <intrin.h>

static bool cpu_runs(vista_simd simd)
{
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    bool saves_avx_state = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6;
    return (simd == VISTA_SIMD_SSE4 && (basic[2] >> 19 & 1)) ||
           (simd == VISTA_SIMD_AVX2 && saves_avx_state && (extended[1] >> 5 & 1));
}
#else
static bool cpu_runs(vista_simd simd)
{
#if defined(VISTA_X86_64)
    return (simd == VISTA_SIMD_SSE4 && __builtin_cpu_supports("sse4.1")) ||
           (simd == VISTA_SIMD_AVX2 && __builtin_cpu_supports("avx2"));
#elif defined(VISTA_ARM_64)
    return simd == VISTA_SIMD_NEON;
#elif defined(__wasm_simd128__)
    return simd == VISTA_SIMD_WASM;
#else
    (void)simd;
    return false;
#endif
}
#endif

vista_status vista_simd_choose(vista_simd asked, vista_simd *chosen, vista_error *error)
{
    if (asked != VISTA_SIMD_BEST && asked != VISTA_SIMD_SCALAR && !cpu_runs(asked))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "this CPU cannot run the %s kernels",
                          vista_simd_name(asked));
    *chosen = asked != VISTA_SIMD_BEST    ? asked
              : cpu_runs(VISTA_SIMD_AVX2) ? VISTA_SIMD_AVX2
              : cpu_runs(VISTA_SIMD_SSE4) ? VISTA_SIMD_SSE4
              : cpu_runs(VISTA_SIMD_NEON) ? VISTA_SIMD_NEON
              : cpu_runs(VISTA_SIMD_WASM) ? VISTA_SIMD_WASM
                                          : VISTA_SIMD_SCALAR;
    return VISTA_OK;
}

const char *vista_simd_name(vista_simd simd)
{
    static const char *const names[] = {"best", "scalar", "sse4", "avx2", "neon", "wasm"};
    return (unsigned)simd <= VISTA_SIMD_WASM ? names[simd] : "unknown";
}
