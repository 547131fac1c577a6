/* Counting the ids of one world that another lacks: what a patch costs saved games. */
#ifndef VISTA_TOOLS_INSPECT_LOST_IDS_H
#define VISTA_TOOLS_INSPECT_LOST_IDS_H

#include "src/base/index.h"
#include "store/archive/archive.h"

/* Of instances and of the features of meshes. It reads only the leaves that differ. */
vista_status count_lost_ids(vista_archive *old, vista_archive *new, uint64_t *count,
                            vista_error *error);

/* Takes those that the world has, under that mask, out of `ids`. */
vista_status strike_ids_of(vista_archive *world, uint64_t id_mask, vista_index *ids,
                           vista_error *error);

#endif
