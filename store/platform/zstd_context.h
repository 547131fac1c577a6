/* zstd's contexts, in the host's memory. Free them with zstd's own calls. */
#ifndef VISTA_STORE_ZSTD_CONTEXT_H
#define VISTA_STORE_ZSTD_CONTEXT_H

#include <vistalod/base.h>
#include <zstd.h>

/* NULL without memory. The allocator may be NULL, and must outlast the context. */
ZSTD_CCtx *vista_zstd_compressor(const vista_allocator *allocator);
ZSTD_DCtx *vista_zstd_decompressor(const vista_allocator *allocator);

#endif
