/* Windows has no baker, so it needs only what a byte order mark says: UTF-8 and UTF-16. */
#define WIN32_LEAN_AND_MEAN
#include <limits.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include "store/platform/working_memory.h"
#include "store/text/text.h"

/* These go line by line, as Windows does not say where a conversion failed. */
static bool check_utf8(const char *bytes, size_t size, char *out, size_t *length)
{
    for (*length = 0; *length < size;) {
        const char *line = bytes + *length, *end = memchr(line, '\n', size - *length);
        const size_t count = end ? (size_t)(end + 1 - line) : size - *length;
        if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, line, (int)count, NULL, 0))
            return false;
        memcpy(out + *length, line, count);
        *length += count;
    }
    return true;
}

static bool convert_utf16(const wchar_t *units, size_t count, char *out, size_t *length)
{
    const size_t room = *length;
    *length = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const wchar_t *newline = wmemchr(units + first, L'\n', count - first);
        end = newline ? (size_t)(newline + 1 - units) : count;
        const int written =
            WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units + first, (int)(end - first),
                                out + *length, (int)(room - *length), NULL, NULL);
        if (!written)
            return false;
        *length += (size_t)written;
    }
    return true;
}

vista_status vista_to_utf8(const char *encoding, const char *bytes, size_t size, char *out,
                           size_t *length)
{
    const bool is_big_endian = !strcmp(encoding, "UTF-16BE");
    if (*length > INT_MAX)
        return VISTA_ERROR_MEMORY;
    if (!strcmp(encoding, "UTF-8"))
        return check_utf8(bytes, size, out, length) ? VISTA_OK : VISTA_ERROR_FORMAT;
    if (!is_big_endian && strcmp(encoding, "UTF-16LE") != 0)
        return VISTA_ERROR_NOT_FOUND;
    char *units = vista_working_allocate(size + 1);
    if (!units)
        return VISTA_ERROR_MEMORY;
    for (size_t i = 0; i < size - size % 2; i++)
        units[i] = bytes[i ^ is_big_endian];
    const bool fits = convert_utf16((void *)units, size / 2, out, length) && size % 2 == 0;
    vista_working_release(units);
    return fits ? VISTA_OK : VISTA_ERROR_FORMAT;
}
