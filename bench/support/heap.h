/* An allocator that counts, for one thread. */
#ifndef VISTA_BENCH_HEAP_H
#define VISTA_BENCH_HEAP_H

#include <vistalod/base.h>

typedef struct bench_heap {
    size_t bytes, peak;
} bench_heap;

vista_allocator bench_counting_allocator(bench_heap *heap);

#endif
