#include "tools/command/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/hash.h"
#include "tools/command/stamp.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

void system_prepare_streams(void)
{
}

void system_program_path(char path[MAX_PATH_BYTES])
{
    system_read_link("/proc/self/exe", path);
}

bool system_read_link(const char *path, char target[MAX_PATH_BYTES])
{
    const ssize_t length = readlink(path, target, MAX_PATH_BYTES - 1);
    target[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool system_make_temporary_folder(const char *prefix, char folder[MAX_PATH_BYTES])
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder, MAX_PATH_BYTES, "%s/%s-XXXXXX", parent ? parent : "/tmp", prefix);
    return mkdtemp(folder) != NULL;
}

uint64_t stamp_file(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return 0;
    const uint64_t file = vista_hash_mix((uint64_t)facts.st_ino, (uint64_t)facts.st_size);
    return vista_hash_mix(vista_hash_mix(file, (uint64_t)facts.st_mtim.tv_sec),
                          (uint64_t)facts.st_mtim.tv_nsec);
}
