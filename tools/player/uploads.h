/* Nodes on the GPU. Each node's `user` points to its upload. */
#ifndef VISTA_TOOLS_PLAYER_UPLOADS_H
#define VISTA_TOOLS_PLAYER_UPLOADS_H

#include "tools/player/renderer.h"

enum { AT_POSITION, AT_NORMAL, AT_UV, AT_COLOR, AT_SLOT, AT_WEIGHT };
enum {
    UNIT_COLOR,
    UNIT_SHADOW,
    UNIT_SLOTS,
    UNIT_NORMALS,
    UNIT_ALBEDOS,
    UNIT_SURFACES,
    UNIT_WEIGHTS
};

typedef struct upload {
    GLuint vertex_array, buffers[5];
    GLuint texture; /* or 0 */
} upload;

/* The textures.compression that this GPU takes. */
const char *upload_compression(void);

/* It is left bound. 0 for a KTX2 or DDS file. */
GLuint upload_texture(const vista_texture *texture);

/* False if memory runs out. The textures of ground materials become arrays. */
bool upload_node(const vista_scene *scene, vista_node *node);
void upload_free(vista_node *node);

#endif
