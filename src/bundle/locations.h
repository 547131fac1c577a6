/* Where a bundle's blobs lie, as far as its directories have been read. Under a pager, a page's
 * directory is kept only while the pager holds the page. */
#ifndef VISTA_BUNDLE_LOCATIONS_H
#define VISTA_BUNDLE_LOCATIONS_H

#include "src/base/error.h"
#include "src/bundle/format.h"
#include "src/decode/stored.h"

/* Memory for each location, including the tables' spare capacity. */
enum { VISTA_BYTES_PER_LOCATION = 128 };

typedef struct vista_locations vista_locations;

/* NULL without memory. */
vista_locations *vista_locations_create(const vista_allocator *allocator);
void vista_locations_destroy(vista_locations *locations);

/* The manifest's own, which comes first. */
vista_status vista_locations_add_root(vista_locations *locations, vista_location root,
                                      vista_error *error);

/* Puts the content of the directory after `parent` in the unpacker. `piece` is what its pack holds
 * at that location. Then vista_locations_add learns what the directory lists. */
vista_status vista_directory_open(const vista_codecs *codecs, vista_unpacker *unpacker,
                                  const vista_location *parent, const uint8_t *piece,
                                  vista_error *error);
vista_status vista_locations_add(vista_locations *locations, const vista_location *parent,
                                 const vista_unpacker *directory, vista_error *error);

bool vista_locations_find(vista_locations *locations, uint64_t hash, vista_location *at);

/* For a search: the next blob from `*cursor` on, which starts at 0, whose directory has yet to be
 * read. Under a pager only the pages that it holds count. */
bool vista_locations_next_unread(vista_locations *locations, size_t *cursor, vista_location *at);

/* As a source's `hold`. */
void vista_locations_hold(vista_locations *locations, uint64_t hash, bool held);

#endif
