/* Layers of the host's own bytes, for the baker and for vista_world_put_layer. */
#ifndef VISTA_STORE_WRITE_DATA_LAYER_H
#define VISTA_STORE_WRITE_DATA_LAYER_H

#include <vistalod/store.h>

#include "store/write/writer.h"

enum { VISTA_MAX_DATA_LEVEL = 20, VISTA_MAX_DATA_INDEX = 1 << 24 };

/* Refuses the names of the baker's own layers. */
vista_status vista_check_layer_name(const char *name, vista_error *error);

vista_tile_draft vista_data_tile_draft(double bucket_size, vista_tile_key key);

/* The same on the world's own grid. On a globe it reaches from the lowest ground to the highest,
 * and a key that lies off the Earth is refused. */
vista_status vista_place_data_tile(const vista_world_record *world, vista_tile_key key,
                                   vista_tile_draft *tile, vista_error *error);

/* Stores the bytes, and adds the tile with them to the tree. */
vista_status vista_add_data_tile(vista_writer *writer, vista_tile_draft tile, vista_bytes data,
                                 vista_tile_tree *tree, vista_error *error);

#endif
