/* Choosing among the kernels. Each kernels.c is compiled once for every instruction set of the
 * target (see wide.h), and exports one table of functions under a suffixed name. */
#ifndef VISTA_BASE_SIMD_H
#define VISTA_BASE_SIMD_H

#include <vistalod/base.h>

#if defined(__x86_64__) || defined(_M_X64)
#define VISTA_X86_64 1
#define VISTA_DECLARE_KERNELS(type) extern const type type##_scalar, type##_sse4, type##_avx2
#define VISTA_PICK_KERNELS(type, simd)                                                             \
    ((simd) == VISTA_SIMD_AVX2   ? &type##_avx2                                                    \
     : (simd) == VISTA_SIMD_SSE4 ? &type##_sse4                                                    \
                                 : &type##_scalar)
#elif defined(__aarch64__) || defined(_M_ARM64)
#define VISTA_ARM_64 1
#define VISTA_DECLARE_KERNELS(type) extern const type type##_scalar, type##_neon
#define VISTA_PICK_KERNELS(type, simd) ((simd) == VISTA_SIMD_NEON ? &type##_neon : &type##_scalar)
#elif defined(__wasm_simd128__) /* such a module cannot load without SIMD, so it needs no twin */
#define VISTA_DECLARE_KERNELS(type) extern const type type##_wasm
#define VISTA_PICK_KERNELS(type, simd) ((void)(simd), &type##_wasm)
#else
#define VISTA_DECLARE_KERNELS(type) extern const type type##_scalar
#define VISTA_PICK_KERNELS(type, simd) ((void)(simd), &type##_scalar)
#endif

/* A kernel may read this many elements past the end of an array, and write as many. */
enum { VISTA_SIMD_PADDING = 8 };

/* Turns VISTA_SIMD_BEST into a choice, and refuses one that this CPU cannot run. */
vista_status vista_simd_choose(vista_simd asked, vista_simd *chosen, vista_error *error);
const char *vista_simd_name(vista_simd simd);

#endif
