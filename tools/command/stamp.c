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
    const uint64_t file = vista_hash_mix((uint64_t)facts.st_ino, (uint64_t)facts.st_size);
    return vista_hash_mix(vista_hash_mix(file, (uint64_t)facts.st_mtim.tv_sec),
                          (uint64_t)facts.st_mtim.tv_nsec);
}

bool stamp_has_changed(const char *path, uint64_t *stamp)
{
    const uint64_t before = *stamp;
    return (*stamp = stamp_file(path)) != before;
}
