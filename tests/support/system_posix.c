#include <ftw.h>
#include <sys/wait.h>
#include <unistd.h>

#include "store/platform/platform.h"
#include "tests/support/support.h"

int shell_status(const char *line)
{
    const int status = system(line);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *own_command(void)
{
    char path[4096];
    vista_path_resolve("/proc/self/exe", path, sizeof path);
    return text_of("'%s'", path);
}

const char *make_scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    return mkdtemp((char *)text_of("%s/" SCRATCH_NAME "-XXXXXX", parent ? parent : "/tmp"));
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts, (void)type, (void)place;
    return remove(path);
}

void remove_scratch_folder(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool link_file(const char *path, const char *second)
{
    return link(path, second) == 0;
}

static void count_name(void *count, const char *name)
{
    (void)name;
    ++*(int *)count;
}

static int count_entries(const char *folder)
{
    int count = 0;
    if (vista_folder_list(folder, count_name, &count, NULL) != VISTA_OK)
        skip();
    return count;
}

int count_threads(void)
{
    return count_entries("/proc/self/task");
}

int count_open_files(void)
{
    return count_entries("/proc/self/fd");
}
