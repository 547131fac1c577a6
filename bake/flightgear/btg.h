/* FlightGear's terrain files. The bytes may be damaged or hostile. */
#ifndef VISTA_BAKE_BTG_H
#define VISTA_BAKE_BTG_H

#include "src/base/error.h"
#include "src/base/vector.h"
#include "src/tiles/blob.h"
#include "store/platform/buffer.h"

enum {
    VISTA_MAX_BTG_BYTES = 1 << 29,
    VISTA_MAX_BTG_TRIANGLES = 1 << 23,
    VISTA_MAX_BTG_LIGHTS = 1 << 20
};

typedef struct vista_btg_triangle {
    uint32_t vertices[3], normals[3]; /* the normals are VISTA_NONE if the file gives none */
} vista_btg_triangle;

/* Triangles of one material, up to the first of the next group. */
typedef struct vista_btg_group {
    char material[64];
    size_t end, offset; /* the triangle after its last, and where it starts in the file */
} vista_btg_group;

typedef struct vista_btg_light {
    uint32_t vertex, normal, group; /* the normal is the way that it shines, or VISTA_NONE */
} vista_btg_light;

/* A zeroed one is empty. */
typedef struct vista_btg {
    vista_vec3 center; /* Earth-centred; the vertices are relative to it */
    VISTA_ARRAY(vista_vec3) vertices, normals;
    VISTA_ARRAY(vista_btg_triangle) triangles; /* strips and fans too; none names a vertex twice */
    VISTA_ARRAY(vista_btg_group) groups;
    VISTA_ARRAY(vista_btg_light) lights;
    VISTA_ARRAY(vista_btg_group) light_groups; /* whose `end` is unused */
} vista_btg;

/* Errors give the offset. Free it whatever the outcome. */
vista_status vista_btg_parse(vista_bytes bytes, vista_btg *btg, vista_error *error);
/* The same for a file, plain or gzipped. Errors name it. */
vista_status vista_btg_read(const char *path, vista_btg *btg, vista_error *error);
void vista_btg_free(vista_btg *btg);

/* Appends all of a file, unzipped if it is gzipped. Errors do not name it. */
vista_status vista_unzip(const char *path, size_t limit, vista_buffer *bytes, vista_error *error);

#endif
