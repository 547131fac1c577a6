#include "tools/command/stamp.h"

bool stamp_has_changed(const char *path, uint64_t *stamp)
{
    const uint64_t before = *stamp;
    return (*stamp = stamp_file(path)) != before;
}
