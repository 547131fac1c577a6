/* A DDS or KTX2 file without its largest mips, so that each size of a texture is paged alone. */
#ifndef VISTA_BAKE_MODEL_MIP_FILES_H
#define VISTA_BAKE_MODEL_MIP_FILES_H

#include "src/base/error.h"
#include "src/texture/container.h"
#include "src/tiles/blob.h"

/* A file of the mips from `first` on. Release `cut` with free. */
vista_status vista_mip_file_cut(vista_bytes file, const vista_container *container, uint32_t first,
                                vista_bytes *cut, vista_error *error);

/* Takes zstd off the mips of a KTX2 file whose format the core reads, since the core has no zstd.
 * Of any other file `inflated` is empty. Release it with free. */
vista_status vista_mip_file_inflate(vista_bytes file, const vista_container *container,
                                    vista_bytes *inflated, vista_error *error);

#endif
