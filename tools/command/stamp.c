#include "tools/command/stamp.h"

#include <sys/stat.h>

#include "src/base/hash.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

uint64_t stamp_file(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return 0;
    const int64_t parts[] = {(int64_t)facts.st_ino, facts.st_size, facts.st_mtim.tv_sec,
                             facts.st_mtim.tv_nsec};
    return vista_hash_bytes(VISTA_FNV_START, parts, sizeof parts);
}

bool stamp_has_changed(const char *path, uint64_t *stamp)
{
    const uint64_t before = *stamp;
    return (*stamp = stamp_file(path)) != before;
}
