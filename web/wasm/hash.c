/* The worker's checksum. The build puts this small module inside worker.js. */
#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <stdint.h>
#include <xxhash.h>

__attribute__((export_name("hash"))) uint64_t hash(const void *bytes, size_t size);

uint64_t hash(const void *bytes, size_t size)
{
    return bytes ? XXH64(bytes, size, 0) : 0;
}
