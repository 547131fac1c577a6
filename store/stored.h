#ifndef VISTA_STORE_STORED_H
#define VISTA_STORE_STORED_H

#include <vistalod/store.h>

#include "store/unpack.h"

/* As vista_load_decode, with scratch of the caller's. A failure names `origin`, if it is not NULL.
 */
void vista_unpack_load(vista_unpacker *unpacker, vista_bytes frame, vista_load *load,
                       const char *origin);

#endif
