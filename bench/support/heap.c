#include "bench/support/heap.h"

#include <stdlib.h>

#include "bench/support/bench.h"

/* Each block starts with its size. That header is counted too, as a stand-in for malloc's own. */
enum { HEADER = 16 };

static void *allocate_counted(void *user, size_t bytes)
{
    bench_heap *counts = user;
    size_t *block = bench_need(malloc(bytes + HEADER));
    counts->bytes += *block = bytes + HEADER;
    if (counts->bytes > counts->peak)
        counts->peak = counts->bytes;
    return (char *)block + HEADER;
}

static void release_counted(void *user, void *given)
{
    size_t *block = (size_t *)((char *)given - HEADER);
    ((bench_heap *)user)->bytes -= *block;
    free(block);
}

vista_allocator bench_counting_allocator(bench_heap *heap)
{
    return (vista_allocator){sizeof(vista_allocator), heap, allocate_counted, release_counted};
}
