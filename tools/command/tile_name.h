/* A tile as users write it: LAYER/LEVEL/X/Z, or LEVEL/X/Z for that tile of any layer. */
#ifndef VISTA_TOOLS_COMMAND_TILE_NAME_H
#define VISTA_TOOLS_COMMAND_TILE_NAME_H

#include <vistalod/scene.h>

#define TILE_NAME_FORM "LAYER/LEVEL/X/Z, such as terrain/0/3/-2"

typedef struct tile_name {
    char layer[256];
    vista_tile_key key;
} tile_name;

bool tile_name_parse(const char *text, tile_name *name);
bool tile_name_matches(const tile_name *name, const char *layer, int32_t level, int32_t x,
                       int32_t z);

#endif
