/* zstd calls these experimental, but its shared library has had them unchanged since 1.0. */
#define ZSTD_STATIC_LINKING_ONLY
#include "store/platform/zstd_context.h"

#include "src/base/memory.h"

static void *allocate(void *allocator, size_t bytes)
{
    return vista_allocate(allocator, bytes);
}

static void release(void *allocator, void *block)
{
    vista_release(allocator, block);
}

ZSTD_CCtx *vista_zstd_compressor(const vista_allocator *allocator)
{
    return ZSTD_createCCtx_advanced((ZSTD_customMem){allocate, release, (void *)allocator});
}

ZSTD_DCtx *vista_zstd_decompressor(const vista_allocator *allocator)
{
    return ZSTD_createDCtx_advanced((ZSTD_customMem){allocate, release, (void *)allocator});
}
