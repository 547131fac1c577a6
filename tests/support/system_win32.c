#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <windows.h>

#include <tlhelp32.h> /* it needs windows.h */

#include "store/platform/platform.h"
#include "tests/support/support.h"

/* Wine's own call for running a program of its host. */
typedef LONG WINAPI unix_spawner(const char *const *argv, int wait);

int shell_status(const char *line)
{
    void (*found)(void) =
        (void (*)(void))GetProcAddress(GetModuleHandleA("ntdll.dll"), "__wine_unix_spawnvp");
    if (!found)
        fail_here(__FILE__, __LINE__, "these tests need Wine, for its host's shell");
    /* The variable would keep the next Wine from setting itself up. */
    const char *whole = text_of("unset WINELOADERNOEXEC; %s", line);
    const LONG status = ((unix_spawner *)found)((const char *[]){"/bin/sh", "-c", whole, NULL}, 1);
    return status < 0 ? -1 : (int)status;
}

const char *own_command(void)
{
    char path[4096] = "";
    GetModuleFileNameA(NULL, path, sizeof path);
    return text_of("wine '%s'", path);
}

/* With no drive in it, the path means the same to Wine and to its host. */
const char *make_scratch_folder(void)
{
    const char *path = text_of("/tmp/" SCRATCH_NAME "-%lu-%llu", GetCurrentProcessId(),
                               (unsigned long long)(vista_clock() * 1e6));
    return _mkdir(path) == 0 ? path : NULL;
}

void remove_scratch_folder(const char *path)
{
    shell_status(text_of("rm -rf '%s'", path));
}

bool link_file(const char *path, const char *second)
{
    return CreateHardLinkA(second, path, NULL);
}

int count_threads(void)
{
    THREADENTRY32 thread = {sizeof thread};
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    int count = 0;
    for (BOOL more = Thread32First(all, &thread); more; more = Thread32Next(all, &thread))
        count += thread.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(all);
    return count;
}

/* Handles are small multiples of four. */
int count_open_files(void)
{
    int count = 0;
    for (intptr_t handle = 4; handle < 1024; handle += 4)
        count +=
            GetFileType((HANDLE)handle) == FILE_TYPE_DISK; /* NOLINT(performance-no-int-to-ptr) */
    return count;
}
