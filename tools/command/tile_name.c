#include "tools/command/tile_name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/memory.h"

bool tile_name_parse(const char *text, tile_name *name)
{
    int32_t *numbers[] = {&name->key.z, &name->key.x, &name->key.level};
    if (snprintf(name->layer, sizeof name->layer, "%s", text) >= (int)sizeof name->layer)
        return false;
    for (size_t i = 0; i < VISTA_COUNT_OF(numbers); i++) {
        char *slash = strrchr(name->layer, '/'), *start = slash ? slash + 1 : name->layer, *end;
        const long long number = strtoll(start, &end, 10);
        if (end == start || *end || number < INT32_MIN || number > INT32_MAX)
            return false;
        *numbers[i] = (int32_t)number;
        *(slash ? slash : start) = '\0';
    }
    return true;
}

bool tile_name_matches(const tile_name *name, const char *layer, int32_t level, int32_t x,
                       int32_t z)
{
    return name->key.level == level && name->key.x == x && name->key.z == z &&
           (!*name->layer || !strcmp(name->layer, layer));
}
