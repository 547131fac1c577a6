#include "tools/command/system.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "store/platform/platform.h"

void system_shared_file(const char *name, char *path, size_t size)
{
    char self[MAX_PATH_BYTES];
    system_program_path(self);
    const char *slash = strrchr(self, '/');
    snprintf(path, size, "%.*s../share/vistalod/%s", slash ? (int)(slash + 1 - self) : 0, self,
             name);
}

static void remove_entry(void *folder, const char *name)
{
    char path[MAX_PATH_BYTES];
    if (!strcmp(name, ".") || !strcmp(name, "..") ||
        snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) >= (int)sizeof path)
        return;
    if (vista_is_folder(path) && !vista_is_link(path))
        system_remove_folder(path);
    else
        vista_file_remove(path);
}

void system_remove_folder(const char *path)
{
    vista_folder_list_all(path, remove_entry, (void *)path, NULL);
    rmdir(path);
}
