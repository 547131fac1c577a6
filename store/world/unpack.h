/* Decoding stored blobs with zstd, meshoptimizer and the image decoder. */
#ifndef VISTA_STORE_UNPACK_H
#define VISTA_STORE_UNPACK_H

#include "src/decode/stored.h"

extern const vista_codecs vista_native_codecs;

void vista_unpacker_free(vista_unpacker *unpacker);

/* As vista_frame_decode. */
vista_status vista_unpack(vista_unpacker *unpacker, vista_bytes frame, uint64_t hash, void *out,
                          size_t out_size, vista_error *error);

/* For a frame that nothing else describes: the name and decoded size that it claims. */
vista_status vista_unpack_describe(vista_unpacker *unpacker, vista_bytes frame, vista_blob_ref *ref,
                                   vista_error *error);

#endif
