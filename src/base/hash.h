/* Hashes that are the same on every platform. Ids in world files depend on them. */
#ifndef VISTA_BASE_HASH_H
#define VISTA_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define VISTA_FNV_START UINT64_C(0xcbf29ce484222325)

/* 64-bit FNV-1a, continuing from `hash`. */
static inline uint64_t vista_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static inline uint64_t vista_hash_string(const char *text)
{
    return vista_hash_bytes(VISTA_FNV_START, text, strlen(text));
}

/* Folds `value` into `hash` with the SplitMix64 finalizer, which is one-to-one in `value`. */
static inline uint64_t vista_hash_mix(uint64_t hash, uint64_t value)
{
    uint64_t x = (hash ^ value) + UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

#endif
