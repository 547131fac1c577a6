#include "store/platform/platform.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#include "src/base/memory.h"
#include "store/platform/working_memory.h"

enum { LONGEST_PATH = 4096, LONGEST_TRANSFER = 1 << 30 };

struct vista_thread {
    const vista_allocator *allocator;
    HANDLE handle;
    void (*run)(void *);
    void *argument;
};

struct vista_monitor {
    const vista_allocator *allocator;
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};

struct vista_draft {
    HANDLE file;
    char target[LONGEST_PATH], path[LONGEST_PATH + sizeof ".partial"];
};

static unsigned __stdcall thread_main(void *argument)
{
    vista_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

vista_thread *vista_thread_start(const vista_allocator *allocator, void (*run)(void *argument),
                                 void *argument)
{
    vista_thread *thread = vista_allocate(allocator, sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (vista_thread){allocator, NULL, run, argument};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how it returns a handle */
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, thread_main, thread, 0, NULL);
    if (thread->handle)
        return thread;
    vista_release(allocator, thread);
    return NULL;
}

void vista_thread_join(vista_thread *thread)
{
    if (thread) {
        WaitForSingleObject(thread->handle, INFINITE);
        CloseHandle(thread->handle);
        vista_release(thread->allocator, thread);
    }
}

unsigned vista_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static DWORD index_of(vista_thread_slot slot)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static DWORD indices[VISTA_THREAD_SLOTS];
    BOOL is_first = FALSE;
    if (InitOnceBeginInitialize(&once, 0, &is_first, NULL) && is_first) {
        for (int i = 0; i < VISTA_THREAD_SLOTS; i++)
            indices[i] = TlsAlloc();
        InitOnceComplete(&once, 0, NULL);
    }
    return indices[slot];
}

vista_thread_value vista_thread_get(vista_thread_slot slot)
{
    return (vista_thread_value){TlsGetValue(index_of(slot))};
}

void vista_thread_set(vista_thread_slot slot, vista_thread_value value)
{
    TlsSetValue(index_of(slot), (void *)value.pointer);
}

vista_monitor *vista_monitor_create(const vista_allocator *allocator)
{
    vista_monitor *monitor = vista_allocate(allocator, sizeof *monitor);
    if (monitor) {
        monitor->allocator = allocator;
        InitializeSRWLock(&monitor->lock);
        InitializeConditionVariable(&monitor->changed);
    }
    return monitor;
}

void vista_monitor_destroy(vista_monitor *monitor)
{
    if (monitor)
        vista_release(monitor->allocator, monitor);
}

void vista_monitor_enter(vista_monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void vista_monitor_leave(vista_monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void vista_monitor_wait(vista_monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

void vista_monitor_wake_all(vista_monitor *monitor)
{
    WakeAllConditionVariable(&monitor->changed);
}

double vista_clock(void)
{
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

void vista_sleep(double seconds)
{
    if (seconds > 0)
        Sleep((DWORD)(seconds * 1000) + 1);
}

typedef struct wide_path {
    wchar_t text[LONGEST_PATH];
} wide_path;

/* What is too long or not UTF-8 becomes the empty path, which every call refuses. */
static const wchar_t *widen(const char *path, wide_path *wide)
{
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, LONGEST_PATH))
        wide->text[0] = 0;
    return wide->text;
}

static bool narrow(const wchar_t *wide, char *text, size_t size)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)size, NULL, NULL) > 0;
}

bool vista_environment(const char *name, char *value, size_t size)
{
    wide_path wide, found;
    const DWORD length = GetEnvironmentVariableW(widen(name, &wide), found.text, LONGEST_PATH);
    return length && length < LONGEST_PATH && narrow(found.text, value, size);
}

static vista_status system_failure(const char *path, vista_error *error)
{
    const DWORD code = GetLastError();
    wchar_t wide[200];
    char cause[3 * 200];
    if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND) /* as on other systems */
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: No such file or directory", path);
    if (!FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0,
                        wide, 200, NULL) ||
        !narrow(wide, cause, sizeof cause))
        snprintf(cause, sizeof cause, "system error %lu", code);
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %.*s", path, (int)strcspn(cause, "\r\n"), cause);
}

/* Others may rename or remove it meanwhile, as on POSIX. With no access it may be a folder. */
static HANDLE open_file(const char *path, DWORD access, DWORD disposition)
{
    wide_path wide;
    return CreateFileW(widen(path, &wide), access,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, disposition,
                       access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool read_facts(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    HANDLE file = open_file(path, 0, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    const bool known = GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return known;
}

vista_status vista_file_size(const char *path, uint64_t *size, vista_error *error)
{
    BY_HANDLE_FILE_INFORMATION facts;
    if (vista_is_folder(path))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: is a folder, not a file", path);
    if (!read_facts(path, &facts))
        return system_failure(path, error);
    *size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    return VISTA_OK;
}

static OVERLAPPED place_at(uint64_t offset)
{
    OVERLAPPED place = {0};
    place.Offset = (DWORD)offset;
    place.OffsetHigh = (DWORD)(offset >> 32);
    return place;
}

static DWORD transfer_of(size_t left)
{
    return left < LONGEST_TRANSFER ? (DWORD)left : LONGEST_TRANSFER;
}

static vista_status read_range(HANDLE file, const char *path, uint64_t offset, void *data,
                               size_t size, vista_error *error)
{
    DWORD length;
    for (size_t done = 0; done < size; done += length) {
        OVERLAPPED place = place_at(offset + done);
        length = 0;
        if (!ReadFile(file, (char *)data + done, transfer_of(size - done), &length, &place) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return system_failure(path, error);
        if (!length)
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: truncated", path);
    }
    return VISTA_OK;
}

vista_status vista_file_read_range(const char *path, uint64_t offset, void *data, size_t size,
                                   vista_error *error)
{
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return system_failure(path, error);
    const vista_status status = read_range(file, path, offset, data, size, error);
    CloseHandle(file);
    return status;
}

static void *open_replaceable(void *user, const char *path, uint64_t *bytes)
{
    (void)user;
    LARGE_INTEGER size = {0};
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    GetFileSizeEx(file, &size);
    *bytes = (uint64_t)size.QuadPart;
    return file;
}

static bool read_replaceable(void *user, void *file, uint64_t offset, void *data, size_t bytes)
{
    (void)user;
    return read_range(file, "", offset, data, bytes, NULL) == VISTA_OK;
}

static void close_replaceable(void *user, void *file)
{
    (void)user;
    CloseHandle(file);
}

/* SQLite opens files without FILE_SHARE_DELETE, and nothing could then take their names. */
const vista_file_access *vista_replaceable_files(void)
{
    static const vista_file_access files = {sizeof files, NULL, open_replaceable, read_replaceable,
                                            close_replaceable};
    return &files;
}

void vista_file_remove(const char *path)
{
    wide_path wide;
    DeleteFileW(widen(path, &wide));
}

void vista_path_absolute(const char *path, char *absolute, size_t size)
{
    wide_path wide, full;
    const DWORD length = GetFullPathNameW(widen(path, &wide), LONGEST_PATH, full.text, NULL);
    if (!length || length >= LONGEST_PATH || !narrow(full.text, absolute, size))
        snprintf(absolute, size, "%s", path);
}

void vista_path_resolve(const char *path, char *resolved, size_t size)
{
    vista_path_absolute(path, resolved, size);
    for (char *slash = resolved; (slash = strchr(slash, '\\'));)
        *slash = '/';
}

bool vista_is_folder(const char *path)
{
    wide_path wide;
    const DWORD attributes = GetFileAttributesW(widen(path, &wide));
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

bool vista_is_link(const char *path)
{
    wide_path wide;
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(widen(path, &wide), &found);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

bool vista_is_same_file(const char *first, const char *second)
{
    BY_HANDLE_FILE_INFORMATION a, b;
    return read_facts(first, &a) && read_facts(second, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber && a.nFileIndexLow == b.nFileIndexLow &&
           a.nFileIndexHigh == b.nFileIndexHigh;
}

vista_status vista_folder_make(const char *path, vista_error *error)
{
    wide_path wide;
    widen(path, &wide);
    /* A drive or a server cannot be made, so only the last step's failure counts. */
    for (wchar_t *end = wide.text; *end; end++) {
        if (*end != L'/' && *end != L'\\')
            continue;
        *end = 0;
        CreateDirectoryW(wide.text, NULL);
        *end = L'\\';
    }
    if (CreateDirectoryW(wide.text, NULL))
        return VISTA_OK;
    const DWORD cause = GetLastError();
    if (vista_is_folder(path))
        return VISTA_OK;
    SetLastError(cause);
    return system_failure(path, error);
}

vista_status vista_folder_list_all(const char *path, void (*visit)(void *user, const char *name),
                                   void *user, vista_error *error)
{
    char pattern[LONGEST_PATH + sizeof "\\*"], name[3 * MAX_PATH];
    wide_path wide;
    WIN32_FIND_DATAW entry;
    snprintf(pattern, sizeof pattern, "%s\\*", path);
    HANDLE search = FindFirstFileW(widen(pattern, &wide), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return system_failure(path, error);
    do {
        if (narrow(entry.cFileName, name, sizeof name))
            visit(user, name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return VISTA_OK;
}

static void end_draft(vista_draft *draft)
{
    if (draft->file != INVALID_HANDLE_VALUE)
        CloseHandle(draft->file);
    vista_working_release(draft);
}

/* The other writer may have renamed the file to the target between our open and our lock. */
static bool is_still_there(const vista_draft *draft)
{
    BY_HANDLE_FILE_INFORMATION named, held;
    return read_facts(draft->path, &named) && GetFileInformationByHandle(draft->file, &held) &&
           named.nFileIndexLow == held.nFileIndexLow && named.nFileIndexHigh == held.nFileIndexHigh;
}

static vista_status claim_draft(vista_draft *draft, vista_error *error)
{
    if (vista_is_folder(draft->target))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: exists and is not a plain file",
                          draft->target);
    draft->file = open_file(draft->path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
    if (draft->file == INVALID_HANDLE_VALUE)
        return system_failure(draft->target, error);
    /* A lock keeps even our own SQLite off its bytes, so it lies far past any file's end. */
    OVERLAPPED far_off = place_at(1ull << 62);
    if (!LockFileEx(draft->file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                    &far_off) ||
        !is_still_there(draft))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: another process is writing it",
                          draft->target);
    return SetEndOfFile(draft->file) ? VISTA_OK : system_failure(draft->target, error);
}

vista_status vista_draft_begin(const char *target, vista_draft **draft, vista_error *error)
{
    if (strlen(target) >= LONGEST_PATH)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%.100s...: the path is too long", target);
    vista_draft *made = vista_working_allocate(sizeof *made);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    made->file = INVALID_HANDLE_VALUE;
    snprintf(made->target, sizeof made->target, "%s", target);
    snprintf(made->path, sizeof made->path, "%s" VISTA_DRAFT_ENDING, target);
    const vista_status status = claim_draft(made, error);
    if (status == VISTA_OK)
        *draft = made;
    else
        end_draft(made);
    return status;
}

const char *vista_draft_path(const vista_draft *draft)
{
    return draft->path;
}

vista_status vista_draft_append(vista_draft *draft, const void *data, size_t size,
                                vista_error *error)
{
    DWORD written;
    for (size_t done = 0; done < size; done += written)
        if (!WriteFile(draft->file, (const char *)data + done, transfer_of(size - done), &written,
                       NULL))
            return system_failure(draft->target, error);
    return VISTA_OK;
}

static bool move(const char *from, const char *to, DWORD flags)
{
    wide_path wide_from, wide_to;
    return MoveFileExW(widen(from, &wide_from), widen(to, &wide_to),
                       flags | MOVEFILE_WRITE_THROUGH);
}

/* Since Windows 10 1607, NTFS can replace an open file in one step. Older headers lack the names.
 */
static bool replace_as_on_posix(const vista_draft *draft)
{
    enum { RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    struct {
        DWORD flags;
        HANDLE root;
        DWORD name_bytes;
        wchar_t name[LONGEST_PATH];
    } request = {REPLACE_IF_EXISTS | POSIX_SEMANTICS};
    wide_path wide;
    const DWORD length =
        GetFullPathNameW(widen(draft->target, &wide), LONGEST_PATH, request.name, NULL);
    HANDLE file = open_file(draft->path, DELETE, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    request.name_bytes = length * sizeof *request.name;
    const bool replaced =
        length && length < LONGEST_PATH &&
        SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_INFO_EX, &request,
                                   sizeof request);
    CloseHandle(file);
    return replaced;
}

/* Elsewhere an open file can only be renamed. It is deleted when its last reader closes it, and
 * until then its new name is taken. */
static bool replace_in_two_steps(const vista_draft *draft)
{
    enum { MAX_OLD_FILES = 1000 };
    char aside[LONGEST_PATH + sizeof ".1000.old"];
    wide_path wide;
    int number = 0;
    do
        snprintf(aside, sizeof aside, "%s.%d.old", draft->target, ++number);
    while (number < MAX_OLD_FILES &&
           (GetFileAttributesW(widen(aside, &wide)) != INVALID_FILE_ATTRIBUTES ||
            GetLastError() != ERROR_FILE_NOT_FOUND));
    if (!move(draft->target, aside, 0))
        return false;
    if (move(draft->path, draft->target, 0)) {
        vista_file_remove(aside);
        return true;
    }
    const DWORD cause = GetLastError();
    move(aside, draft->target, 0);
    SetLastError(cause);
    return false;
}

static bool replace(const vista_draft *draft)
{
    wide_path wide;
    if (move(draft->path, draft->target, MOVEFILE_REPLACE_EXISTING))
        return true;
    const DWORD cause = GetLastError();
    if (GetFileAttributesW(widen(draft->target, &wide)) &
        FILE_ATTRIBUTE_READONLY) { /* or missing */
        SetLastError(cause);
        return false;
    }
    return replace_as_on_posix(draft) || replace_in_two_steps(draft);
}

vista_status vista_draft_commit(vista_draft *draft, vista_error *error)
{
    if (FlushFileBuffers(draft->file) && replace(draft)) {
        end_draft(draft);
        return VISTA_OK;
    }
    const vista_status status = system_failure(draft->target, error);
    vista_draft_discard(draft);
    return status;
}

void vista_draft_discard(vista_draft *draft)
{
    if (!draft)
        return;
    vista_file_remove(draft->path);
    end_draft(draft);
}
