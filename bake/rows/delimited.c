/* Rows of delimited text, as spreadsheets save it. */
#include "bake/geo/number.h"
#include "bake/rows/formats.h"
#include "bake/rows/shape_text.h"

enum { MOST_TITLE_ROWS = 50 };

static size_t filled_cells(const vista_csv *csv)
{
    size_t count = 0;
    for (size_t i = 0; i < csv->cells.count; i++)
        count += *csv->cells.items[i] != '\0';
    return count;
}

typedef struct search {
    vista_error complaint; /* about the widest record so far */
    size_t widest;
} search;

static bool has_header(vista_rows *rows, char delimiter, search *s)
{
    vista_csv *csv = &rows->csv;
    csv->next = (vista_csv_place){rows->text, 1};
    csv->delimiter = delimiter;
    rows->row_above_header = 0;
    for (int i = 0; i < MOST_TITLE_ROWS; i++) {
        const char *line = csv->next.at + strspn(csv->next.at, "\r\n");
        if (vista_csv_next(csv, NULL) || !csv->cells.count)
            return false;
        vista_texts cells = {csv->cells.items, VISTA_MIN(csv->cells.count, VISTA_MOST_COLUMNS)};
        /* Titles and headers contain spaces too, so a space is the delimiter only if no other
         * is. */
        if (delimiter == ' ' && strcspn(line, ",;\t|") < strcspn(line, "\r\n"))
            continue;
        const bool wider = filled_cells(csv) > s->widest && (delimiter != ' ' || s->widest < 2);
        s->widest = wider ? filled_cells(csv) : s->widest;
        if (!vista_columns_match(cells, rows->spec, false, rows->columns,
                                 wider ? &s->complaint : NULL))
            return true;
        if (!rows->row_above_header && vista_csv_holds_numbers(line, delimiter))
            rows->row_above_header = csv->line;
    }
    return false;
}

/* The header is the first record that names a position, under any delimiter; or failing that such
 * a comment, as NumPy writes it. */
static vista_status find_header(vista_rows *rows, vista_error *error)
{
    search s = {{VISTA_ERROR_FORMAT, "it holds no header such as x,z or lon,lat", {0}}, 0};
    for (int pass = 0; pass < 2; pass++)
        for (const char *delimiter = VISTA_CSV_DELIMITERS; *delimiter; delimiter++) {
            rows->csv.reads_comments = pass;
            if (has_header(rows, *delimiter, &s))
                return VISTA_OK;
        }
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s", s.complaint.message);
}

/* One value such as 12,5 says how to read another such as 1,234. */
static vista_status learn_decimal_mark(vista_rows *rows, vista_error *error)
{
    vista_csv_place first_row = rows->csv.next;
    bool point = false, comma = false;
    do {
        VISTA_TRY(vista_csv_next(&rows->csv, error));
        for (int role = 0; role <= VISTA_COLUMN_SCALE; role++) {
            char mark = vista_decimal_mark(vista_rows_cell(rows, rows->columns[role]));
            point |= mark == '.', comma |= mark == ',';
        }
    } while (rows->csv.cells.count);
    rows->csv.next = first_row;
    rows->decimal_mark = point == comma ? 0 : point ? '.' : ',';
    return VISTA_OK;
}

/* The first geometry may name the CRS of all. */
static vista_status open_crs(vista_rows *rows, vista_error *error)
{
    const int column = rows->columns[VISTA_COLUMN_WKT];
    const char *name = rows->spec->crs;
    const vista_csv_place first_row = rows->csv.next;
    if (!name && column != VISTA_NO_COLUMN) {
        do
            VISTA_TRY(vista_csv_next(&rows->csv, error));
        while (rows->csv.cells.count && !*vista_rows_cell(rows, column));
        name = vista_shape_crs(rows->headers.items[column], vista_rows_cell(rows, column));
        rows->csv.next = first_row;
    }
    if (!name && rows->columns[VISTA_COLUMN_LON] != VISTA_NO_COLUMN)
        rows->crs = vista_crs_lonlat();
    return name ? vista_crs_open(&rows->crs, name, NULL, error) : VISTA_OK;
}

vista_status vista_delimited_open(vista_rows *rows, vista_error *error)
{
    if (!*rows->text)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "the file is empty");
    VISTA_TRY(find_header(rows, error));
    for (size_t i = 0; i < rows->csv.cells.count; i++)
        VISTA_TRY(vista_rows_add_header(rows, rows->csv.cells.items[i], error));
    rows->csv.reads_comments = false;
    rows->csv.width = rows->headers.count;
    VISTA_TRY(learn_decimal_mark(rows, error));
    VISTA_TRY(open_crs(rows, error));
    rows->csv.comment_count = 0;
    return VISTA_OK;
}

/* The header repeats where several exports were concatenated. */
static bool repeats_header(const vista_rows *rows)
{
    for (size_t i = 0; i < rows->headers.count; i++)
        if (strcmp(vista_rows_cell(rows, (int)i), rows->headers.items[i]) != 0)
            return false;
    return true;
}

vista_status vista_delimited_next(vista_rows *rows, bool *found, vista_error *error)
{
    do
        VISTA_TRY(vista_csv_next(&rows->csv, error));
    while (repeats_header(rows));
    rows->number = rows->csv.line;
    *found = rows->csv.cells.count > 0;
    return VISTA_OK;
}
