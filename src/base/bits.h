/* 64-bit masks, which stand for up to 64 objects at a time. */
#ifndef VISTA_BASE_BITS_H
#define VISTA_BASE_BITS_H

#include <stdint.h>
#include <string.h>
#ifdef _MSC_VER
#include <intrin.h>
#endif

enum { VISTA_LANES = 64 };

typedef uint64_t vista_mask;

static inline vista_mask vista_bit(unsigned lane)
{
    return (vista_mask)1 << lane;
}

/* Lanes 0 to count - 1. */
static inline vista_mask vista_first_bits(unsigned count)
{
    return count >= VISTA_LANES ? ~(vista_mask)0 : vista_bit(count) - 1;
}

/* Of a mask that is not 0. */
static inline unsigned vista_lowest_bit(vista_mask mask)
{
#ifdef _MSC_VER
    unsigned long lane;
    _BitScanForward64(&lane, mask);
    return lane;
#else
    return (unsigned)__builtin_ctzll(mask);
#endif
}

static inline unsigned vista_bit_count(vista_mask mask)
{
#ifdef __wasm__
    return (unsigned)__builtin_popcountll(mask);
#else
    mask -= mask >> 1 & 0x5555555555555555;
    mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
    return (unsigned)(((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
#endif
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `lane` is a name to declare */
#define VISTA_EACH_BIT(lane, mask)                                                                 \
    for (vista_mask lane##_rest = (mask), lane = 0;                                                \
         lane##_rest && (lane = vista_lowest_bit(lane##_rest), 1); lane##_rest &= lane##_rest - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* These two go between a mask and a byte of 0 or 1 for each lane. */
static inline vista_mask vista_mask_of_bytes(const void *bytes)
{
    vista_mask mask = 0;
    for (unsigned lane = 0; lane < VISTA_LANES; lane += 8) {
        uint64_t eight;
        memcpy(&eight, (const char *)bytes + lane, sizeof eight);
        mask |= eight * UINT64_C(0x0102040810204080) >> 56 << lane;
    }
    return mask;
}

static inline void vista_mask_to_bytes(vista_mask mask, void *bytes)
{
    for (unsigned lane = 0; lane < VISTA_LANES; lane += 4) {
        const uint32_t four = (uint32_t)(mask >> lane & 15) * 0x204081 & 0x1010101;
        memcpy((char *)bytes + lane, &four, sizeof four);
    }
}

/* Floats that are not negative sort as these integers do. */
static inline uint32_t vista_float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
