/* From a stored blob to plain tables. The frame may be damaged or hostile. */
#ifndef VISTA_DECODE_STORED_H
#define VISTA_DECODE_STORED_H

#include "src/base/array.h"
#include "src/tiles/blob.h"

enum { VISTA_MAX_PAYLOAD_BYTES = VISTA_MAX_BLOB_BYTES + 65536 };

/* Scratch for one thread, reused from blob to blob. A zeroed one is ready. */
typedef struct vista_unpacker {
    const vista_allocator *allocator;
    void *context;                /* the codecs' own */
    VISTA_ARRAY(uint8_t) payload; /* the content of the last frame */
    VISTA_ARRAY(uint8_t) scratch; /* for expanding a recipe */
} vista_unpacker;

/* The libraries that the core does not link: the store and the web each supply theirs. */
typedef struct vista_codecs {
    /* Fills `out` from one zstd frame, and checks it against the frame's checksum. */
    vista_status (*decompress)(vista_unpacker *unpacker, vista_bytes frame, void *out, size_t size,
                               vista_error *error);
    /* Any table that is not raw. Its count and stride suit its codec. */
    bool (*decode)(const vista_table_entry *entry, const uint8_t *in, void *out);
} vista_codecs;

/* Puts a frame's content in `payload`, unless it is longer than `limit`. */
vista_status vista_frame_open(const vista_codecs *codecs, vista_unpacker *unpacker,
                              vista_bytes frame, size_t limit, vista_error *error);

/* Refuses a frame that is not the blob named `hash`. Opening the frame completes the proof. */
vista_status vista_frame_check_name(vista_bytes frame, uint64_t hash, vista_error *error);

/* The size that `payload` decodes to; 0 if it is damaged. */
uint32_t vista_payload_decoded_size(const vista_unpacker *unpacker);

/* Checks that `frame` is the blob named `hash`, and fills `out`, which must be its decoded size. */
vista_status vista_frame_decode(const vista_codecs *codecs, vista_unpacker *unpacker,
                                vista_bytes frame, uint64_t hash, void *out, size_t out_size,
                                vista_error *error);

#endif
