#include "store/csv.h"

#include <string.h>

/* The length of the space at `c`, if any: spreadsheets also write no-break and zero-width ones. */
static size_t space_length(const char *c)
{
    static const char *const wide[] = {"\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x8b", "\xef\xbb\xbf"};
    if ((unsigned char)*c < 0x80)
        return *c && (unsigned char)*c <= ' ';
    for (size_t i = 0; i < VISTA_COUNT_OF(wide); i++)
        if (!strncmp(c, wide[i], strlen(wide[i])))
            return strlen(wide[i]);
    return 0;
}

static const char *trim(char *cell)
{
    while (space_length(cell))
        cell += space_length(cell);
    char *end = cell;
    for (char *c = cell; *c;)
        if (space_length(c))
            c += space_length(c);
        else
            end = ++c;
    *end = '\0';
    return cell;
}

static bool ends_line(const char *c)
{
    return *c == '\n' || (*c == '\r' && c[1] != '\n');
}

static vista_status copy_quoted(vista_csv *csv, vista_error *error)
{
    const char *c = csv->next.at + 1;
    for (; *c != '"' || c[1] == '"'; c += *c == '"' ? 2 : 1) {
        if (!*c)
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu: a quote is never closed",
                              csv->line);
        csv->next.line += ends_line(c);
        if (!VISTA_PUSH(NULL, csv->text, *c))
            return VISTA_FAIL_MEMORY(error);
    }
    csv->next.at = c + 1;
    return VISTA_OK;
}

static vista_status copy_cell(vista_csv *csv, vista_error *error)
{
    const char stops[] = {csv->delimiter, '\r', '\n', '\0'};
    const char *start = csv->next.at + strspn(csv->next.at, " ");
    start += start[0] == '=' && start[1] == '"'; /* Excel's way to keep digits as text */
    if (*start == '"') {
        csv->next.at = start;
        VISTA_TRY(copy_quoted(csv, error));
    }
    size_t length = strcspn(csv->next.at, stops);
    if (!VISTA_RESERVE(NULL, csv->text, csv->text.count + length + 1))
        return VISTA_FAIL_MEMORY(error);
    memcpy(csv->text.items + csv->text.count, csv->next.at, length);
    csv->text.count += length;
    csv->text.items[csv->text.count++] = '\0';
    csv->next.at += length;
    return VISTA_OK;
}

static void end_line(vista_csv_place *place)
{
    place->at += strcspn(place->at, "\r\n");
    place->at += place->at[0] == '\r' && place->at[1] == '\n';
    place->at += *place->at != '\0';
    place->line++;
}

/* "# trees" is a comment; "#,x,z" is a header and "#12,3,4" a row. */
static bool is_comment(const vista_csv *csv)
{
    const char *c = csv->next.at;
    return c[0] == '#' && (c[1] == ' ' || c[1] == '#');
}

static vista_status read_record(vista_csv *csv, bool *blank, vista_error *error)
{
    csv->line = csv->next.line;
    csv->text.count = csv->cells.count = 0;
    for (bool more = !is_comment(csv); more; csv->next.at += more) {
        VISTA_TRY(copy_cell(csv, error));
        more = *csv->next.at == csv->delimiter;
    }
    end_line(&csv->next);
    for (size_t at = 0; at < csv->text.count;) {
        char *cell = csv->text.items + at;
        at += strlen(cell) + 1;
        if (!VISTA_PUSH(NULL, csv->cells, trim(cell)))
            return VISTA_FAIL_MEMORY(error);
        *blank &= !*csv->cells.items[csv->cells.count - 1];
    }
    return VISTA_OK;
}

vista_status vista_csv_next(vista_csv *csv, vista_error *error)
{
    bool blank = true;
    while (blank && *csv->next.at)
        VISTA_TRY(read_record(csv, &blank, error));
    if (blank)
        csv->cells.count = 0;
    return VISTA_OK;
}

void vista_csv_free(vista_csv *csv)
{
    VISTA_FREE_ARRAY(NULL, csv->cells);
    VISTA_FREE_ARRAY(NULL, csv->text);
}
