#include "store/text.h"

#include <stdlib.h>
#include <string.h>

#include "store/platform.h"

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[trailing] | code >> 6 * trailing);
    while (trailing-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * trailing & 0x3f));
    return out;
}

static bool is_utf8(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size;) {
        uint8_t lead = bytes[i++];
        if ((lead >= 0x80 && lead < 0xc2) || lead > 0xf4)
            return false;
        for (int trailing = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0); trailing; trailing--)
            if (i == size || (bytes[i++] & 0xc0) != 0x80)
                return false;
    }
    return true;
}

static char *from_utf16(const uint8_t *bytes, size_t size, bool big_endian, char *out)
{
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        uint32_t next =
            i + 3 < size ? bytes[i + 2 + !big_endian] << 8 | bytes[i + 2 + big_endian] : 0;
        if (code >> 10 == 0x36 && next >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        }
        out = put_utf8(out, code >> 11 == 0x1b ? 0xfffd : code); /* half a pair is no character */
    }
    return out;
}

static char *from_windows_1252(const uint8_t *bytes, size_t size, char *out)
{
    static const uint16_t from_0x80[32] = {
        0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    for (size_t i = 0; i < size; i++)
        out = put_utf8(out, bytes[i] >> 5 == 4 ? from_0x80[bytes[i] & 31] : bytes[i]);
    return out;
}

/* Returns `bytes` itself if it is UTF-8 already, and NULL if memory runs out. */
static char *to_utf8(uint8_t *bytes, size_t *size)
{
    /* Without a mark, UTF-16 shows in the zero half of an ASCII first character. */
    bool big = *size >= 2 && (!memcmp(bytes, "\xfe\xff", 2) || (!bytes[0] && bytes[1]));
    bool little = *size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || (bytes[0] && !bytes[1]));
    if (!big && !little && is_utf8(bytes, *size))
        return (char *)bytes;
    char *text = malloc(*size * 3 + 1);
    if (text) {
        char *end = big || little ? from_utf16(bytes, *size, big, text)
                                  : from_windows_1252(bytes, *size, text);
        *end = '\0';
        *size = (size_t)(end - text);
    }
    free(bytes);
    return text;
}

/* Takes over `bytes`, which end with a zero after `size`. */
static vista_status decode(uint8_t *bytes, size_t size, char **text, size_t *length,
                           vista_error *error)
{
    char *utf8 = to_utf8(bytes, &size);
    if (!utf8)
        return VISTA_FAIL_MEMORY(error);
    if (size >= 3 && !memcmp(utf8, "\xef\xbb\xbf", 3)) {
        size -= 3;
        memmove(utf8, utf8 + 3, size + 1);
    }
    if (memchr(utf8, 0, size)) {
        free(utf8);
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "not a text file");
    }
    *text = utf8;
    *length = size;
    return VISTA_OK;
}

vista_status vista_text_decode(const void *bytes, size_t size, char **text, size_t *length,
                               vista_error *error)
{
    uint8_t *copy = calloc(size + 1, 1);
    if (!copy)
        return VISTA_FAIL_MEMORY(error);
    if (size)
        memcpy(copy, bytes, size);
    return decode(copy, size, text, length, error);
}

vista_status vista_text_read(const char *path, size_t limit, char **text, size_t *length,
                             vista_error *error)
{
    uint8_t *bytes;
    size_t size;
    VISTA_TRY(vista_file_read(path, limit, &bytes, &size, error));
    vista_status status = decode(bytes, size, text, length, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", path);
    return status;
}
