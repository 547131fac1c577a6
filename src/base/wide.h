/* `wide`: WIDE floats at once, for kernels that are written once and compiled for each instruction
 * set. Every operation is exactly rounded, so all of them give the same bits.
 *
 *   wide_offset(p, origin)  p[i] - origin in doubles, then narrowed
 *   wide_above(a, b)        bit i is set where a[i] > b[i]
 *   wide_pick(bits, a, b)   a[i] where bit i is set, else b[i]; higher bits are ignored
 *   wide_pick_from(bits, first, a, b)  the same, by the bits from `first`, a multiple of WIDE
 *   wide_if_less(a, b, x, y)  x[i] where a[i] < b[i], else y[i]
 *   wide_bytes(p, shift)    the byte of p[i] that starts at bit `shift`
 *   wide_shorts(p)          p[i], of 16 bits each
 *   wide_whole(a)           a[i] without its fraction; it is from 0 to 2^31
 *   wide_gather(p, at)      p[at[i]]; at[i] is from 0 to 2^23
 *   wide_least(a)           the smallest element
 *   wide_count_up(out, n)   out[i] = n + i
 */
#ifndef VISTA_BASE_WIDE_H
#define VISTA_BASE_WIDE_H

#include <math.h>

#include "src/base/simd.h"

/* clang-format off */
#if defined(VISTA_WIDE_AVX2)
#include <immintrin.h>
#define WIDE_NAME(name) name##_avx2
enum { WIDE = 8 };
typedef __m256 wide;
static inline wide wide_load(const float *p) { return _mm256_loadu_ps(p); }
static inline void wide_store(float *p, wide a) { _mm256_storeu_ps(p, a); }
static inline wide wide_bytes(const uint32_t *p, int shift) { return _mm256_cvtepi32_ps(_mm256_and_si256(_mm256_srli_epi32(_mm256_loadu_si256((const __m256i *)p), shift), _mm256_set1_epi32(255))); }
static inline wide wide_shorts(const uint16_t *p) { return _mm256_cvtepi32_ps(_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)p))); }
static inline wide wide_splat(float a) { return _mm256_set1_ps(a); }
static inline wide wide_add(wide a, wide b) { return _mm256_add_ps(a, b); }
static inline wide wide_sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
static inline wide wide_mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
static inline wide wide_div(wide a, wide b) { return _mm256_div_ps(a, b); }
static inline wide wide_min(wide a, wide b) { return _mm256_min_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm256_max_ps(a, b); }
static inline wide wide_if_less(wide a, wide b, wide x, wide y) { return _mm256_blendv_ps(y, x, _mm256_cmp_ps(a, b, _CMP_LT_OQ)); }
static inline wide wide_sqrt(wide a) { return _mm256_sqrt_ps(a); }
static inline wide wide_whole(wide a) { return _mm256_round_ps(a, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC); }
static inline wide wide_gather(const float *p, wide at) { return _mm256_i32gather_ps(p, _mm256_cvttps_epi32(at), 4); }
static inline wide wide_abs(wide a) { return _mm256_andnot_ps(wide_splat(-0.f), a); }
static inline unsigned wide_above(wide a, wide b) { return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ)); }
static inline wide wide_offset(const double *p, double origin)
{
    __m256d o = _mm256_set1_pd(origin);
    return _mm256_set_m128(_mm256_cvtpd_ps(_mm256_sub_pd(_mm256_loadu_pd(p + 4), o)),
                           _mm256_cvtpd_ps(_mm256_sub_pd(_mm256_loadu_pd(p), o)));
}
static inline wide wide_pick_from(uint64_t bits, unsigned first, wide a, wide b)
{
    /* In an unrolled loop four steps share the broadcast, and the shifts are constants. */
    __m256i shifts = _mm256_sub_epi32(_mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24), _mm256_set1_epi32((int)(first & 31)));
    return _mm256_blendv_ps(b, a, _mm256_castsi256_ps(_mm256_sllv_epi32(_mm256_set1_epi32((int)(bits >> (first & 32))), shifts)));
}
static inline wide wide_pick(unsigned bits, wide a, wide b) { return wide_pick_from(bits, 0, a, b); }
static inline float wide_least(wide a)
{
    __m128 half = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    half = _mm_min_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_min_ss(half, _mm_movehdup_ps(half)));
}
static inline void wide_count_up(uint32_t *out, uint32_t n)
{
    _mm256_storeu_si256((__m256i *)out, _mm256_add_epi32(_mm256_set1_epi32((int)n), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
}

#elif defined(VISTA_WIDE_SSE4)
#include <smmintrin.h>
#define WIDE_NAME(name) name##_sse4
enum { WIDE = 4 };
typedef __m128 wide;
static inline wide wide_load(const float *p) { return _mm_loadu_ps(p); }
static inline void wide_store(float *p, wide a) { _mm_storeu_ps(p, a); }
static inline wide wide_bytes(const uint32_t *p, int shift) { return _mm_cvtepi32_ps(_mm_and_si128(_mm_srli_epi32(_mm_loadu_si128((const __m128i *)p), shift), _mm_set1_epi32(255))); }
static inline wide wide_shorts(const uint16_t *p) { return _mm_cvtepi32_ps(_mm_cvtepu16_epi32(_mm_loadl_epi64((const __m128i *)p))); }
static inline wide wide_splat(float a) { return _mm_set1_ps(a); }
static inline wide wide_add(wide a, wide b) { return _mm_add_ps(a, b); }
static inline wide wide_sub(wide a, wide b) { return _mm_sub_ps(a, b); }
static inline wide wide_mul(wide a, wide b) { return _mm_mul_ps(a, b); }
static inline wide wide_div(wide a, wide b) { return _mm_div_ps(a, b); }
static inline wide wide_min(wide a, wide b) { return _mm_min_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm_max_ps(a, b); }
static inline wide wide_if_less(wide a, wide b, wide x, wide y) { return _mm_blendv_ps(y, x, _mm_cmplt_ps(a, b)); }
static inline wide wide_sqrt(wide a) { return _mm_sqrt_ps(a); }
static inline wide wide_whole(wide a) { return _mm_round_ps(a, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC); }
static inline wide wide_abs(wide a) { return _mm_andnot_ps(wide_splat(-0.f), a); }
static inline unsigned wide_above(wide a, wide b) { return (unsigned)_mm_movemask_ps(_mm_cmpgt_ps(a, b)); }
static inline wide wide_offset(const double *p, double origin)
{
    __m128d o = _mm_set1_pd(origin);
    return _mm_movelh_ps(_mm_cvtpd_ps(_mm_sub_pd(_mm_loadu_pd(p), o)), _mm_cvtpd_ps(_mm_sub_pd(_mm_loadu_pd(p + 2), o)));
}
static inline wide wide_pick(unsigned bits, wide a, wide b)
{
    __m128i lanes = _mm_setr_epi32(1, 2, 4, 8);
    return _mm_blendv_ps(b, a, _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(_mm_set1_epi32((int)bits), lanes), lanes)));
}
static inline float wide_least(wide a)
{
    a = _mm_min_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_min_ss(a, _mm_movehdup_ps(a)));
}
static inline void wide_count_up(uint32_t *out, uint32_t n)
{
    _mm_storeu_si128((__m128i *)out, _mm_add_epi32(_mm_set1_epi32((int)n), _mm_setr_epi32(0, 1, 2, 3)));
}

#elif defined(VISTA_WIDE_NEON)
#include <arm_neon.h>
#define WIDE_NAME(name) name##_neon
enum { WIDE = 4 };
typedef float32x4_t wide;
static const uint32_t wide_lane_bits[WIDE] = {1, 2, 4, 8}, wide_lane_numbers[WIDE] = {0, 1, 2, 3};
static inline wide wide_load(const float *p) { return vld1q_f32(p); }
static inline void wide_store(float *p, wide a) { vst1q_f32(p, a); }
static inline wide wide_bytes(const uint32_t *p, int shift) { return vcvtq_f32_u32(vandq_u32(vshlq_u32(vld1q_u32(p), vdupq_n_s32(-shift)), vdupq_n_u32(255))); }
static inline wide wide_shorts(const uint16_t *p) { return vcvtq_f32_u32(vmovl_u16(vld1_u16(p))); }
static inline wide wide_splat(float a) { return vdupq_n_f32(a); }
static inline wide wide_add(wide a, wide b) { return vaddq_f32(a, b); }
static inline wide wide_sub(wide a, wide b) { return vsubq_f32(a, b); }
static inline wide wide_mul(wide a, wide b) { return vmulq_f32(a, b); }
static inline wide wide_div(wide a, wide b) { return vdivq_f32(a, b); }
static inline wide wide_min(wide a, wide b) { return vminq_f32(a, b); }
static inline wide wide_max(wide a, wide b) { return vmaxq_f32(a, b); }
static inline wide wide_if_less(wide a, wide b, wide x, wide y) { return vbslq_f32(vcltq_f32(a, b), x, y); }
static inline wide wide_sqrt(wide a) { return vsqrtq_f32(a); }
static inline wide wide_whole(wide a) { return vrndq_f32(a); }
static inline wide wide_abs(wide a) { return vabsq_f32(a); }
static inline unsigned wide_above(wide a, wide b) { return vaddvq_u32(vandq_u32(vcgtq_f32(a, b), vld1q_u32(wide_lane_bits))); }
static inline wide wide_offset(const double *p, double origin)
{
    float64x2_t o = vdupq_n_f64(origin);
    return vcombine_f32(vcvt_f32_f64(vsubq_f64(vld1q_f64(p), o)), vcvt_f32_f64(vsubq_f64(vld1q_f64(p + 2), o)));
}
static inline wide wide_pick(unsigned bits, wide a, wide b) { return vbslq_f32(vtstq_u32(vdupq_n_u32(bits), vld1q_u32(wide_lane_bits)), a, b); }
static inline float wide_least(wide a) { return vminvq_f32(a); }
static inline void wide_count_up(uint32_t *out, uint32_t n) { vst1q_u32(out, vaddq_u32(vdupq_n_u32(n), vld1q_u32(wide_lane_numbers))); }

#elif defined(VISTA_WIDE_WASM)
#include <wasm_simd128.h>
#define WIDE_NAME(name) name##_wasm
enum { WIDE = 4 };
typedef v128_t wide;
static inline wide wide_load(const float *p) { return wasm_v128_load(p); }
static inline void wide_store(float *p, wide a) { wasm_v128_store(p, a); }
static inline wide wide_bytes(const uint32_t *p, int shift) { return wasm_f32x4_convert_i32x4(wasm_v128_and(wasm_u32x4_shr(wasm_v128_load(p), (uint32_t)shift), wasm_i32x4_splat(255))); }
static inline wide wide_shorts(const uint16_t *p) { return wasm_f32x4_convert_i32x4(wasm_u32x4_load16x4(p)); }
static inline wide wide_splat(float a)
{
    /* Engines rebuild a vector constant at each use. Hidden, it is made once before its loop. */
    if (__builtin_constant_p(a) && a != 0)
        __asm__("" : "+r"(a));
    return wasm_f32x4_splat(a);
}
static inline wide wide_add(wide a, wide b) { return wasm_f32x4_add(a, b); }
static inline wide wide_sub(wide a, wide b) { return wasm_f32x4_sub(a, b); }
static inline wide wide_mul(wide a, wide b) { return wasm_f32x4_mul(a, b); }
static inline wide wide_div(wide a, wide b) { return wasm_f32x4_div(a, b); }
static inline wide wide_min(wide a, wide b) { return wasm_f32x4_pmin(b, a); }
static inline wide wide_max(wide a, wide b) { return wasm_f32x4_pmax(b, a); }
static inline wide wide_if_less(wide a, wide b, wide x, wide y) { return wasm_v128_bitselect(x, y, wasm_f32x4_lt(a, b)); }
static inline wide wide_sqrt(wide a) { return wasm_f32x4_sqrt(a); }
static inline wide wide_whole(wide a) { return wasm_f32x4_trunc(a); }
static inline wide wide_abs(wide a) { return wasm_f32x4_abs(a); }
static inline unsigned wide_above(wide a, wide b) { return (unsigned)wasm_i32x4_bitmask(wasm_f32x4_gt(a, b)); }
static inline wide wide_offset(const double *p, double origin)
{
    v128_t o = wasm_f64x2_splat(origin);
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(wasm_f64x2_sub(wasm_v128_load(p), o)),
                              wasm_f32x4_demote_f64x2_zero(wasm_f64x2_sub(wasm_v128_load(p + 2), o)), 0, 2);
}
static inline wide wide_pick(unsigned bits, wide a, wide b)
{
#define WIDE_MASK(n) {-((n) & 1), -((n) >> 1 & 1), -((n) >> 2 & 1), -((n) >> 3)}
#define WIDE_MASKS(n) WIDE_MASK(n), WIDE_MASK((n) + 1), WIDE_MASK((n) + 2), WIDE_MASK((n) + 3)
    static const int32_t masks[16][WIDE] = {WIDE_MASKS(0), WIDE_MASKS(4), WIDE_MASKS(8), WIDE_MASKS(12)};
    return wasm_v128_bitselect(a, b, wasm_v128_load(masks[bits & 15]));
}
static inline wide wide_gather(const float *p, wide at)
{
    /* Converting is slow here. Added to 2^23, a whole number below that is the float's low bits. */
    const v128_t sum = wide_add(wide_whole(at), wide_splat(0x1p23f));
    const v128_t each = wasm_i32x4_add(wasm_i32x4_shl(sum, 2), wasm_i32x4_splat((int)((uint32_t)p - (0x4b000000U << 2))));
    v128_t found = wasm_v128_load32_zero((const void *)wasm_i32x4_extract_lane(each, 0));
    found = wasm_v128_load32_lane((const void *)wasm_i32x4_extract_lane(each, 1), found, 1);
    found = wasm_v128_load32_lane((const void *)wasm_i32x4_extract_lane(each, 2), found, 2);
    return wasm_v128_load32_lane((const void *)wasm_i32x4_extract_lane(each, 3), found, 3);
}
static inline float wide_least(wide a)
{
    a = wide_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 2, 3));
    return wasm_f32x4_extract_lane(wide_min(a, wasm_i32x4_shuffle(a, a, 1, 1, 1, 1)), 0);
}
static inline void wide_count_up(uint32_t *out, uint32_t n)
{
    wasm_v128_store(out, wasm_i32x4_add(wasm_i32x4_splat((int)n), wasm_i32x4_const(0, 1, 2, 3)));
}

#else
#define WIDE_NAME(name) name##_scalar
enum { WIDE = 1 };
typedef float wide;
static inline wide wide_load(const float *p) { return *p; }
static inline void wide_store(float *p, wide a) { *p = a; }
static inline wide wide_bytes(const uint32_t *p, int shift) { return (float)(*p >> shift & 255); }
static inline wide wide_shorts(const uint16_t *p) { return *p; }
static inline wide wide_splat(float a) { return a; }
static inline wide wide_add(wide a, wide b) { return a + b; }
static inline wide wide_sub(wide a, wide b) { return a - b; }
static inline wide wide_mul(wide a, wide b) { return a * b; }
static inline wide wide_div(wide a, wide b) { return a / b; }
static inline wide wide_min(wide a, wide b) { return a < b ? a : b; }
static inline wide wide_max(wide a, wide b) { return a > b ? a : b; }
static inline wide wide_if_less(wide a, wide b, wide x, wide y) { return a < b ? x : y; }
static inline wide wide_sqrt(wide a) { return sqrtf(a); }
static inline wide wide_whole(wide a) { return (float)(int)a; }
static inline wide wide_abs(wide a) { return fabsf(a); }
static inline unsigned wide_above(wide a, wide b) { return a > b; }
static inline wide wide_offset(const double *p, double origin) { return (float)(*p - origin); }
static inline wide wide_pick(unsigned bits, wide a, wide b) { const wide both[] = {b, a}; return both[bits & 1]; }
static inline float wide_least(wide a) { return a; }
static inline void wide_count_up(uint32_t *out, uint32_t n) { *out = n; }
#endif
/* clang-format on */

#ifndef VISTA_WIDE_AVX2
static inline wide wide_pick_from(uint64_t bits, unsigned first, wide a, wide b)
{
    return wide_pick((unsigned)(bits >> first), a, b);
}
#endif

#if !defined(VISTA_WIDE_AVX2) && !defined(VISTA_WIDE_WASM)
static inline wide wide_gather(const float *p, wide at)
{
    float each[WIDE];
    wide_store(each, at);
    for (unsigned i = 0; i < WIDE; i++)
        each[i] = p[(int)each[i]];
    return wide_load(each);
}
#endif

static inline wide wide_length(wide x, wide y, wide z)
{
    return wide_sqrt(wide_add(wide_add(wide_mul(x, x), wide_mul(y, y)), wide_mul(z, z)));
}

#endif
