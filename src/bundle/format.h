/* A bundle: a world as static files. docs/formats.md describes it. */
#ifndef VISTA_BUNDLE_FORMAT_H
#define VISTA_BUNDLE_FORMAT_H

#include <inttypes.h>

#include "src/tiles/layout.h"

#define VISTA_BUNDLE_MANIFEST "manifest.json"
#define VISTA_BUNDLE_FORMAT "vistalod-bundle"
#define VISTA_VIEWER_RECORD                                                                        \
    ".vistalod-viewer" /* a line for each file of the viewer: its hash, two spaces, its name */
#define VISTA_PACKS_FOLDER "packs"
#define VISTA_PACK_NAME VISTA_PACKS_FOLDER "/%016" PRIx64 ".pack" /* the XXH64 of its bytes */

enum {
    VISTA_PACK_BYTES = 1 << 20, /* only a single blob makes a pack longer */
    VISTA_MAX_PACK_BYTES = VISTA_MAX_BLOB_BYTES + VISTA_PACK_BYTES,
    VISTA_MAX_BUNDLE_MANIFEST_BYTES = 64 << 20,
    VISTA_TAG_LOCATIONS = VISTA_TAG('L', 'O', 'C', 'S') /* a directory's one table */
};

/* Where a stored blob lies. The manifest and each page are followed at once by a directory: a blob
 * of the locations of all that they name. */
typedef struct vista_location {
    uint64_t hash;
    uint64_t pack;      /* in a directory, 0 is the directory's own pack */
    uint64_t directory; /* its name, or 0 */
    uint32_t offset, size;
    uint32_t directory_size, reserved;
} vista_location;

#endif
