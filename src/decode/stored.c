#include "src/decode/stored.h"

#include "src/decode/buildings.h"
#include "src/decode/ground.h"
#include "src/decode/scatter.h"
#include "src/tiles/tables.h"

/* The flags of a zstd frame, which follow its magic number (RFC 8878). */
enum { FLAGS_AT = 4, HAS_DICTIONARY = 3, HAS_CHECKSUM = 4, IS_ONE_SEGMENT = 32 };
enum { SHORTEST_FRAME = 13, CHECKSUM_BYTES = 4 };

/* A frame ends with the low half of its content's XXH64. The blob's name is that same hash, so
 * comparing the two proves that this is the right blob without hashing again. */
vista_status vista_frame_check_name(vista_bytes frame, uint64_t hash, vista_error *error)
{
    const uint32_t checksum = (uint32_t)hash;
    if (frame.size < SHORTEST_FRAME || !(frame.data[FLAGS_AT] & HAS_CHECKSUM) ||
        memcmp(frame.data + frame.size - CHECKSUM_BYTES, &checksum, CHECKSUM_BYTES) != 0)
        return VISTA_DAMAGED(error, "blob: its bytes are not the ones that its name stands for");
    return VISTA_OK;
}

/* What the frame's header says that it holds; SIZE_MAX if it does not say. */
static size_t claimed_size(vista_bytes frame)
{
    if (frame.size < SHORTEST_FRAME)
        return SIZE_MAX;
    const unsigned flags = frame.data[FLAGS_AT], width = 1U << (flags >> 6);
    const bool is_one_segment = flags & IS_ONE_SEGMENT;
    uint32_t size = 0;
    if (flags & HAS_DICTIONARY || width > sizeof size || (width == 1 && !is_one_segment))
        return SIZE_MAX;
    memcpy(&size, frame.data + FLAGS_AT + 2 - is_one_segment, width);
    return width == 2 ? size + 256 : size;
}

vista_status vista_frame_open(const vista_codecs *codecs, vista_unpacker *unpacker,
                              vista_bytes frame, size_t limit, vista_error *error)
{
    const size_t size = claimed_size(frame);
    unpacker->payload.count = 0;
    if (size > limit || size < sizeof(vista_blob_header))
        return VISTA_DAMAGED(error, "blob: its frame claims an impossible size");
    if (!VISTA_RESERVE(unpacker->allocator, unpacker->payload, size))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(codecs->decompress(unpacker, frame, unpacker->payload.items, size, error));
    unpacker->payload.count = size;
    return VISTA_OK;
}

static size_t directory_end(const vista_blob_header *header)
{
    return sizeof *header + header->table_count * sizeof(vista_table_entry);
}

uint32_t vista_payload_decoded_size(const vista_unpacker *unpacker)
{
    const vista_blob_header *header = (const vista_blob_header *)unpacker->payload.items;
    const vista_table_entry *entries = (const vista_table_entry *)(header + 1);
    if (header->table_count > VISTA_MAX_TABLES || directory_end(header) > unpacker->payload.count)
        return 0;
    uint64_t size = vista_align(directory_end(header));
    for (size_t i = 0; i < header->table_count; i++)
        size += ((uint64_t)entries[i].count * entries[i].stride + 15) / 16 * 16;
    size = header->expanded_size ? header->expanded_size : size;
    return size > VISTA_MAX_BLOB_BYTES ? 0 : (uint32_t)size;
}

/* meshoptimizer asserts on parameters that it does not like, so they are checked first. */
static bool suits_codec(const vista_table_entry *entry)
{
    const unsigned stride = entry->stride;
    switch (entry->codec) {
    case VISTA_CODEC_VERTEX: return stride > 0 && stride <= 256 && stride % 4 == 0;
    case VISTA_CODEC_INDEX: return (stride == 2 || stride == 4) && entry->count % 3 == 0;
    case VISTA_CODEC_UNIT:
    case VISTA_CODEC_IMAGE: return stride == 4;
    default: return false;
    }
}

/* `out` is of the payload's decoded size. */
static bool decode_tables(const vista_codecs *codecs, vista_bytes payload, uint8_t *out)
{
    const vista_blob_header *header = (const vista_blob_header *)payload.data;
    vista_table_entry *entry = (vista_table_entry *)(out + sizeof *header);
    size_t read = directory_end(header), written = vista_align(read);
    memset(out, 0, written);
    memcpy(out, header, read);
    for (size_t i = 0; i < header->table_count; i++, entry++) {
        const size_t length = (size_t)entry->count * entry->stride;
        const uint8_t *in = payload.data + read;
        if (entry->extent > payload.size - read)
            return false;
        if (entry->codec == VISTA_CODEC_RAW && entry->extent == length)
            memcpy(out + written, in, length);
        else if (!suits_codec(entry) || !codecs->decode(entry, in, out + written))
            return false;
        memset(out + written + length, 0, vista_align(length) - length);
        read += entry->extent;
        entry->extent = (uint32_t)written;
        written += vista_align(length);
    }
    return true;
}

static bool expand(const vista_recipe *recipe)
{
    const vista_blob_header *header = (const vista_blob_header *)recipe->unpacker->payload.items;
    const vista_table_entry *entries = (const vista_table_entry *)(header + 1);
    uint64_t end = directory_end(header);
    for (uint32_t i = 0; i < header->table_count; i++)
        end += entries[i].extent;
    if (!header->table_count || end > recipe->unpacker->payload.count)
        return false;
    switch (entries->tag) {
    case VISTA_TAG_GROUND: return vista_expand_ground(recipe);
    case VISTA_TAG_TOWN: return vista_expand_buildings(recipe);
    case VISTA_TAG_SCATTER: return vista_expand_scatter(recipe);
    default: return false;
    }
}

vista_status vista_frame_decode(const vista_codecs *codecs, vista_unpacker *unpacker,
                                vista_bytes frame, uint64_t hash, void *out, size_t out_size,
                                vista_error *error)
{
    const size_t limit = 2 * out_size + 65536; /* no codec grows its input by this much */
    VISTA_TRY(vista_frame_check_name(frame, hash, error));
    VISTA_TRY(vista_frame_open(codecs, unpacker, frame, limit, error));
    const vista_bytes payload = {unpacker->payload.items, unpacker->payload.count};
    const bool is_recipe = ((const vista_blob_header *)payload.data)->expanded_size;
    if (!out_size || vista_payload_decoded_size(unpacker) != out_size ||
        !(is_recipe ? expand(&(vista_recipe){unpacker, out, out_size})
                    : decode_tables(codecs, payload, out)))
        return VISTA_DAMAGED(error, "blob: its tables do not decode");
    return VISTA_OK;
}
