#include "store/text/text.h"

#include <string.h>

#include "store/platform/platform.h"
#include "store/platform/working_memory.h"

typedef struct order_mark {
    const char *bytes;
    size_t size;
    const char *encoding;
} order_mark;

static order_mark mark_of(const void *bytes, size_t size)
{
    static const order_mark marks[] = {{"\xef\xbb\xbf", 3, "UTF-8"},
                                       {"\xff\xfe\0\0", 4, "UTF-32LE"},
                                       {"\0\0\xfe\xff", 4, "UTF-32BE"},
                                       {"\xff\xfe", 2, "UTF-16LE"},
                                       {"\xfe\xff", 2, "UTF-16BE"}};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (size >= marks[i].size && !memcmp(bytes, marks[i].bytes, marks[i].size))
            return marks[i];
    return (order_mark){0};
}

static size_t last_line(const char *text)
{
    size_t line = 1;
    for (; *text; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

static vista_status decode(const char *encoding, const char *advice, const char *bytes, size_t size,
                           char **text, size_t *length, vista_error *error)
{
    const order_mark mark = mark_of(bytes, size);
    encoding = mark.size ? mark.encoding : encoding ? encoding : "UTF-8";
    size_t written = strcmp(encoding, "UTF-8") ? 3 * size : size;
    char *utf8 = vista_working_allocate(written + 1);
    const vista_status status =
        utf8 ? vista_to_utf8(encoding, bytes + mark.size, size - mark.size, utf8, &written)
             : VISTA_ERROR_MEMORY;
    if (status != VISTA_OK && status != VISTA_ERROR_FORMAT) {
        vista_working_release(utf8);
        return status == VISTA_ERROR_MEMORY
                   ? VISTA_FAIL_MEMORY(error)
                   : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                                "the encoding \"%.60s\" is unknown; %s", encoding, advice);
    }
    utf8[written] = '\0';
    const bool has_zero = strlen(utf8) < written;
    if (status == VISTA_OK && !has_zero) {
        *text = utf8;
        *length = written;
        return VISTA_OK;
    }
    const size_t line = last_line(utf8);
    vista_working_release(utf8);
    if (has_zero)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "line %zu: not a text file, or UTF-16 without a byte order mark; %s",
                          line, advice);
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu: a byte is not valid %s; %s", line,
                      encoding, mark.size ? "its byte order mark gives that encoding" : advice);
}

vista_status vista_text_decode(const void *bytes, size_t size, char **text, size_t *length,
                               vista_error *error)
{
    return decode(NULL, "save the file in the encoding UTF-8", size ? bytes : "", size, text,
                  length, error);
}

vista_status vista_text_decode_as(const char *encoding, const void *bytes, size_t size, char **text,
                                  size_t *length, vista_error *error)
{
    return decode(encoding,
                  "save the file as UTF-8, or give its \"encoding\", such as \"windows-1252\"",
                  size ? bytes : "", size, text, length, error);
}

vista_status vista_text_read(const char *path, size_t limit, char **text, size_t *length,
                             vista_error *error)
{
    uint8_t *bytes;
    size_t size;
    VISTA_TRY(vista_file_read(path, limit, &bytes, &size, error));
    const vista_status status = vista_text_decode(bytes, size, text, length, error);
    vista_working_release(bytes);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", path);
    return status;
}
