#include "store/world/unpack.h"

#include <meshoptimizer.h>
#include <xxhash.h>

#include "src/tiles/tables.h"
#include "store/platform/working_memory.h"
#include "store/platform/zstd_context.h"
#include "store/world/image_file.h"

void vista_unpacker_free(vista_unpacker *unpacker)
{
    ZSTD_freeDCtx(unpacker->context);
    VISTA_FREE_ARRAY(unpacker->allocator, unpacker->payload);
    VISTA_FREE_ARRAY(unpacker->allocator, unpacker->scratch);
    unpacker->context = NULL;
}

static vista_status decompress(vista_unpacker *unpacker, vista_bytes frame, void *out, size_t size,
                               vista_error *error)
{
    if (!unpacker->context && !(unpacker->context = vista_zstd_decompressor(unpacker->allocator)))
        return VISTA_FAIL_MEMORY(error);
    const size_t result = ZSTD_decompressDCtx(unpacker->context, out, size, frame.data, frame.size);
    if (ZSTD_isError(result))
        return VISTA_DAMAGED(error, "blob: %s", ZSTD_getErrorName(result));
    if (result != size || ZSTD_findFrameCompressedSize(frame.data, frame.size) != frame.size)
        return VISTA_DAMAGED(error, "blob: it is not one frame");
    return VISTA_OK;
}

static bool decode_image(const vista_table_entry *entry, const uint8_t *in, void *out)
{
    const bool png_or_jpeg =
        entry->extent > 2 && (!memcmp(in, "\x89P", 2) || !memcmp(in, "\xff\xd8", 2));
    return png_or_jpeg &&
           vista_image_file_decode((vista_bytes){in, entry->extent}, out, entry->count);
}

static bool decode_table(const vista_table_entry *entry, const uint8_t *in, void *out)
{
    const size_t count = entry->count, stride = entry->stride;
    if (entry->codec == VISTA_CODEC_IMAGE)
        return decode_image(entry, in, out);
    if (entry->codec == VISTA_CODEC_INDEX)
        return meshopt_decodeIndexBuffer(out, count, stride, in, entry->extent) == 0;
    if (meshopt_decodeVertexBuffer(out, count, stride, in, entry->extent) != 0)
        return false;
    if (entry->codec == VISTA_CODEC_UNIT)
        meshopt_decodeFilterOct(out, count, stride);
    return true;
}

const vista_codecs vista_native_codecs = {decompress, decode_table};

vista_status vista_unpack(vista_unpacker *unpacker, vista_bytes frame, uint64_t hash, void *out,
                          size_t out_size, vista_error *error)
{
    vista_status status;
    VISTA_WORKING_WITH(unpacker->allocator,
                       status = vista_frame_decode(&vista_native_codecs, unpacker, frame, hash, out,
                                                   out_size, error));
    return status;
}

vista_status vista_unpack_describe(vista_unpacker *unpacker, vista_bytes frame, vista_blob_ref *ref,
                                   vista_error *error)
{
    VISTA_TRY(
        vista_frame_open(&vista_native_codecs, unpacker, frame, VISTA_MAX_PAYLOAD_BYTES, error));
    *ref = (vista_blob_ref){XXH64(unpacker->payload.items, unpacker->payload.count, 0),
                            vista_payload_decoded_size(unpacker)};
    return ref->size ? VISTA_OK : VISTA_DAMAGED(error, "blob: its directory is impossible");
}
