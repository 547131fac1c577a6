#include "src/base/sort.h"

static void insertion_sort(uint64_t *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t place = i;
        for (; place > 0 && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* A radix sort from the highest bits that differ, swapping each key into its bucket. */
void vista_sort(uint64_t *keys, size_t count)
{
    enum { BITS = 6, BUCKETS = 1 << BITS, FEW = 32 };
    if (count <= FEW) {
        insertion_sort(keys, count);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= keys[i] ^ keys[0];
    unsigned shift = 0;
    while (differing >> shift >= BUCKETS)
        shift++;

    size_t next[BUCKETS], end[BUCKETS] = {0}, total = 0;
    for (size_t i = 0; i < count; i++)
        end[keys[i] >> shift & (BUCKETS - 1)]++;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        next[bucket] = total;
        end[bucket] = total += end[bucket];
    }
    for (size_t bucket = 0, start = 0; bucket < BUCKETS; start = end[bucket++]) {
        while (next[bucket] < end[bucket]) {
            size_t from = next[bucket];
            uint64_t key = keys[from];
            size_t place = next[key >> shift & (BUCKETS - 1)]++;
            keys[from] = keys[place];
            keys[place] = key;
        }
        if (shift > 0)
            vista_sort(keys + start, end[bucket] - start);
    }
}
