/* What a reader needs of a bundle's manifest.json. */
#ifndef VISTA_BUNDLE_HEAD_H
#define VISTA_BUNDLE_HEAD_H

#include "src/bundle/format.h"

/* The file's values, as the host's JSON parser found them: NULL or NaN where one is missing. */
typedef struct vista_head_values {
    const char *format, *content_hash;
    double version, stored_bytes;
    const char *pack, *directory; /* from here on, of "root" */
    double offset, stored_size, directory_size, decoded_size;
} vista_head_values;

typedef struct vista_bundle_head {
    vista_location root; /* of the world's manifest */
    uint32_t decoded_size;
    uint64_t stored_bytes;
} vista_bundle_head;

vista_status vista_bundle_head_read(const vista_head_values *values, vista_bundle_head *head,
                                    vista_error *error);

#endif
