#include "tools/command/system.h"

#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

#include "src/base/hash.h"
#include "store/platform/platform.h"
#include "tools/command/stamp.h"

static void prepare_stream(FILE *stream, DWORD which)
{
    DWORD mode;
    _setmode(_fileno(stream), _O_BINARY);
    if (!GetConsoleMode(GetStdHandle(which), &mode))
        return;
    SetConsoleMode(GetStdHandle(which), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
}

void system_prepare_streams(void)
{
    prepare_stream(stdout, STD_OUTPUT_HANDLE);
    prepare_stream(stderr, STD_ERROR_HANDLE);
}

void system_program_path(char path[MAX_PATH_BYTES])
{
    char native[MAX_PATH_BYTES];
    *path = '\0';
    if (GetModuleFileNameA(NULL, native, sizeof native))
        vista_path_resolve(native, path, MAX_PATH_BYTES);
}

bool system_read_link(const char *path, char target[MAX_PATH_BYTES])
{
    (void)path;
    *target = '\0';
    return false;
}

bool system_make_temporary_folder(const char *prefix, char folder[MAX_PATH_BYTES])
{
    char parent[3 * MAX_PATH] = "";
    GetTempPathA(sizeof parent, parent);
    for (unsigned long number = GetCurrentProcessId();; number++) {
        snprintf(folder, MAX_PATH_BYTES, "%s%s-%lu", parent, prefix, number);
        const bool is_made = _mkdir(folder) == 0;
        if (is_made || errno != EEXIST)
            return is_made;
    }
}

uint64_t stamp_file(const char *path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return 0;
    const bool is_known = GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    facts.ftLastAccessTime = (FILETIME){0};
    return is_known ? vista_hash_bytes(VISTA_FNV_START, &facts, sizeof facts) : 0;
}
