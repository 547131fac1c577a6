/* A world wherever it is kept: its manifest, and stored blobs by name. One thread at a time may use
 * an archive; give the others clones. Every error names the place. */
#ifndef VISTA_STORE_ARCHIVE_ARCHIVE_H
#define VISTA_STORE_ARCHIVE_ARCHIVE_H

#include <vistalod/scene.h>

#include "store/platform/place.h"
#include "store/world/unpack.h"
#include "store/world/world_file.h"

typedef struct vista_archive {
    vista_archive_kind kind;
    const char *name;
    uint64_t stored_bytes;   /* of the whole world */
    vista_blob_ref manifest; /* its hash is the world's contentHash */
    vista_world_file file;   /* one of these two is open */
    struct vista_bundle *bundle;
    vista_unpacker unpacker;
} vista_archive;

/* `place` is a world file, a tile cache, or a bundle's folder, manifest or URL. Of `options`, which
 * may be NULL, it reads the fields about the network, the allocator, which must outlast it, and
 * `files`, which must last until it has been cloned. Closing a zeroed or failed one is harmless. */
vista_status vista_archive_open(vista_archive *archive, const char *place,
                                const vista_scene_options *options, vista_error *error);
/* The same, but for a world file only. */
vista_status vista_archive_open_file(vista_archive *archive, const char *path, vista_error *error);
/* A world file that was replaced meanwhile gives a clone with another manifest. */
vista_status vista_archive_clone(const vista_archive *archive, vista_archive *clone,
                                 vista_error *error);
void vista_archive_close(vista_archive *archive);

/* A blob as it is stored. The bytes last until the next call on the archive. In a bundle this is
 * quick once the page or manifest that names the blob has been read; else it is searched for. */
vista_status vista_archive_frame(vista_archive *archive, uint64_t hash, vista_bytes *frame,
                                 vista_error *error);

/* The length of a blob as it is stored, without reading it; 0 if that is not known. A bundle knows
 * it once the page or manifest that names the blob has been read. */
uint64_t vista_archive_stored_size(vista_archive *archive, uint64_t hash);

/* Checks and decodes a blob into `out`, which has its decoded size. */
vista_status vista_archive_decode(vista_archive *archive, uint64_t hash, void *out, size_t size,
                                  vista_error *error);

/* The same into working memory; release it with vista_bytes_free. */
vista_status vista_archive_read(vista_archive *archive, const vista_blob_ref *ref,
                                vista_bytes *blob, vista_error *error);

/* `manifest` points into `blob`, which you release whatever the outcome. */
vista_status vista_archive_manifest(vista_archive *archive, vista_bytes *blob,
                                    vista_manifest *manifest, vista_error *error);

/* `depth` is 0 for the topmost. `descend` starts true; clear it to skip what lies below. */
typedef vista_status vista_tile_visitor(void *user, const vista_tile_record *tile,
                                        const vista_blob_ref *blobs, int depth, bool *descend,
                                        vista_error *error);

/* Visits each tile below `page`, parents first, reading pages as it goes. */
vista_status vista_archive_walk(vista_archive *archive, const vista_blob_ref *page,
                                vista_tile_visitor *visit, void *user, vista_error *error);

#endif
