#ifndef VISTA_BENCH_LOAD_PEER_H
#define VISTA_BENCH_LOAD_PEER_H

#include <vistalod/content.h>

/* As .osgb with zlib. */
VISTA_LINKAGE void peer_write(const vista_mesh *mesh, const char *path);

/* Reads it, keeps it until peer_forget, and returns its triangles. */
VISTA_LINKAGE uint64_t peer_read(const char *path);
VISTA_LINKAGE void peer_forget(void);

#endif
