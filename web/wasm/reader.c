/* The worker's side of the core: a bundle's reader, over the decoders that JavaScript has. */
#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

#include "src/bundle/locations.h"
#include "src/tiles/tables.h"
#include "web/wasm/binding.h"

VISTA_IMPORT(decompress)
bool host_decompress(const void *frame, size_t frame_size, void *out, size_t size);
VISTA_IMPORT(decode) bool host_decode(const vista_table_entry *entry, const uint8_t *in, void *out);

/* JavaScript's decoder skips the checksum. */
static vista_status decompress(vista_unpacker *unpacker, vista_bytes frame, void *out, size_t size,
                               vista_error *error)
{
    (void)unpacker;
    __builtin_assume(out != NULL); /* for the analyser, which xxHash's own check misleads */
    const bool is_read = host_decompress(frame.data, frame.size, out, size);
    return vista_frame_check_name(is_read ? frame : (vista_bytes){0}, XXH64(out, size, 0), error);
}

static const vista_codecs codecs = {decompress, host_decode};

vista_status vista_web_open_reader(vista_web_reader *reader, const vista_head_values *values,
                                   vista_error *error)
{
    vista_bundle_head head;
    VISTA_TRY(vista_bundle_head_read(values, &head, error));
    reader->locations = vista_locations_create(NULL);
    reader->ranges = vista_ranges_create(NULL, head.root.pack);
    return reader->locations && reader->ranges
               ? vista_locations_add_root(reader->locations, head.root, error)
               : VISTA_FAIL_MEMORY(error);
}

bool vista_web_next_unread(vista_locations *locations, vista_location *at)
{
    return vista_locations_next_unread(locations, &(size_t){0}, at);
}

void vista_web_distrust(vista_ranges *ranges, uint64_t pack, double now, const char *why)
{
    vista_error error;
    vista_error_write(&error, VISTA_ERROR_IO, "%s", why);
    vista_ranges_distrust(ranges, pack, now, &error);
}

void vista_web_read(vista_web_reader *reader, const vista_range *range, const vista_location *at,
                    void *out, size_t size, vista_error *error)
{
    static vista_unpacker unpacker; /* a worker has one reader */
    const uint8_t *piece = vista_range_piece(range, at);
    const bool is_listed =
        !at->directory_size ||
        (vista_directory_open(&codecs, &unpacker, at, piece, error) == VISTA_OK &&
         vista_locations_add(reader->locations, at, &unpacker, error) == VISTA_OK);
    if (is_listed && size)
        vista_frame_decode(&codecs, &unpacker, (vista_bytes){piece, at->size}, at->hash, out, size,
                           error);
}
