#include "bake/rows/rows.h"

#include <cpl_conv.h>
#include <stdlib.h>
#include <strings.h>

#include "bake/rows/number.h"
#include "store/text.h"

enum { MAX_TEXT_BYTES = 2000 << 20, MOST_TITLE_ROWS = 50, MOST_COLUMNS = 16384 };

static bool is_delimited_text(const char *path)
{
    static const char *const extensions[] = {"csv", "tsv", "txt", "tab", "psv", ""};
    for (size_t i = 0; i < VISTA_COUNT_OF(extensions); i++)
        if (!strcasecmp(CPLGetExtension(path), extensions[i]))
            return true;
    return false;
}

static vista_status keep_header(vista_rows *rows, size_t index, const char *name,
                                vista_error *error)
{
    if (index == 0)
        rows->headers.items = vista_arena_take(&rows->arena, MOST_COLUMNS, sizeof name);
    if (index == MOST_COLUMNS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d columns", MOST_COLUMNS);
    name = vista_arena_print(&rows->arena, "%s", name);
    if (!rows->headers.items || !name)
        return VISTA_FAIL_MEMORY(error);
    rows->headers.items[rows->headers.count++] = name;
    return VISTA_OK;
}

static size_t filled_cells(const vista_csv *csv)
{
    size_t count = 0;
    for (size_t i = 0; i < csv->cells.count; i++)
        count += *csv->cells.items[i] != '\0';
    return count;
}

/* The header is the first record that names a position, under any delimiter. Failing that, the
 * complaint is about the widest. */
static vista_status find_header(vista_rows *rows, vista_error *error)
{
    vista_csv *csv = &rows->csv;
    vista_error complaint = {VISTA_ERROR_FORMAT, "it holds no header such as x,z or lon,lat", {0}};
    size_t widest = 0;
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        csv->next = (vista_csv_place){rows->text, 1};
        csv->delimiter = *delimiter;
        for (int i = 0; i < MOST_TITLE_ROWS && !vista_csv_next(csv, NULL) && csv->cells.count;
             i++) {
            vista_texts cells = {csv->cells.items, VISTA_MIN(csv->cells.count, MOST_COLUMNS)};
            bool wider = filled_cells(csv) > widest;
            widest = VISTA_MAX(widest, filled_cells(csv));
            if (!vista_columns_match(cells, rows->spec, false, rows->columns,
                                     wider ? &complaint : NULL))
                return VISTA_OK;
        }
    }
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s", complaint.message);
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

static vista_status read_text_header(vista_rows *rows, vista_error *error)
{
    VISTA_TRY(find_header(rows, error));
    for (size_t i = 0; i < rows->csv.cells.count; i++)
        VISTA_TRY(keep_header(rows, i, rows->csv.cells.items[i], error));
    VISTA_TRY(learn_decimal_mark(rows, error));
    if (rows->columns[VISTA_COLUMN_LON] != VISTA_NO_COLUMN)
        rows->crs = vista_crs_lonlat();
    return rows->spec->crs ? vista_crs_open(&rows->crs, rows->spec->crs, NULL, error) : VISTA_OK;
}

static vista_status choose_layer(vista_rows *rows, vista_error *error)
{
    const char *wanted = rows->spec->layer;
    char names[256] = "";
    int count = GDALDatasetGetLayerCount(rows->dataset);
    rows->layer = wanted       ? GDALDatasetGetLayerByName(rows->dataset, wanted)
                  : count == 1 ? GDALDatasetGetLayer(rows->dataset, 0)
                               : NULL;
    if (rows->layer)
        return VISTA_OK;
    for (int i = 0; i < count; i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", i ? ", " : "",
                 OGR_L_GetName(GDALDatasetGetLayer(rows->dataset, i)));
    return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "set \"layer\" to one of its layers: %s",
                      names);
}

static vista_status read_layer_header(vista_rows *rows, vista_error *error)
{
    VISTA_TRY(choose_layer(rows, error));
    OGRFeatureDefnH fields = OGR_L_GetLayerDefn(rows->layer);
    for (int i = 0; i < OGR_FD_GetFieldCount(fields); i++)
        VISTA_TRY(keep_header(rows, (size_t)i, OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(fields, i)),
                              error));
    bool has_geometry = OGR_L_GetGeomType(rows->layer) != wkbNone;
    VISTA_TRY(vista_columns_match(rows->headers, rows->spec, has_geometry, rows->columns, error));
    if (has_geometry)
        rows->columns[VISTA_COLUMN_LON] = rows->columns[VISTA_COLUMN_LAT] = VISTA_NO_COLUMN;
    if (rows->columns[VISTA_COLUMN_LON] != VISTA_NO_COLUMN && !rows->spec->crs) {
        rows->crs = vista_crs_lonlat();
        return VISTA_OK;
    }
    return vista_crs_open(&rows->crs, rows->spec->crs, OGR_L_GetSpatialRef(rows->layer), error);
}

vista_status vista_rows_blame(const vista_rows *rows, vista_status status, vista_error *error)
{
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", rows->spec->source);
    return status;
}

vista_status vista_rows_open(vista_rows *rows, const vista_rows_spec *spec, vista_error *error)
{
    size_t length;
    *rows = (vista_rows){.spec = spec};
    if (!is_delimited_text(spec->source)) {
        VISTA_TRY(vista_dataset_open(spec->source, GDAL_OF_VECTOR, &rows->dataset, error));
        return vista_rows_blame(rows, read_layer_header(rows, error), error);
    }
    VISTA_TRY(vista_text_read(spec->source, MAX_TEXT_BYTES, &rows->text, &length, error));
    if (length == 0 || strlen(rows->text) < length)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: %s", spec->source,
                          length ? "not a text file" : "the file is empty");
    return vista_rows_blame(rows, read_text_header(rows, error), error);
}

/* As it does where exports were joined end to end. */
static bool repeats_header(const vista_rows *rows)
{
    for (size_t i = 0; i < rows->headers.count; i++)
        if (strcmp(vista_rows_cell(rows, (int)i), rows->headers.items[i]) != 0)
            return false;
    return true;
}

vista_status vista_rows_next(vista_rows *rows, bool *found, vista_error *error)
{
    if (rows->text) {
        do
            VISTA_TRY(vista_rows_blame(rows, vista_csv_next(&rows->csv, error), error));
        while (repeats_header(rows));
        rows->number = rows->csv.line;
        *found = rows->csv.cells.count > 0;
        return VISTA_OK;
    }
    OGR_F_Destroy(rows->feature);
    CPLErrorReset();
    rows->feature = OGR_L_GetNextFeature(rows->layer);
    rows->number++;
    *found = rows->feature != NULL;
    return CPLGetLastErrorType() >= CE_Failure ? vista_dataset_damaged(rows->spec->source, error)
                                               : VISTA_OK;
}

void vista_rows_close(vista_rows *rows)
{
    OGR_F_Destroy(rows->feature);
    if (rows->dataset)
        GDALClose(rows->dataset);
    vista_crs_close(&rows->crs);
    vista_csv_free(&rows->csv);
    vista_arena_free(&rows->arena);
    free(rows->text);
}

const char *vista_rows_cell(const vista_rows *rows, int column)
{
    if (column == VISTA_NO_COLUMN)
        return "";
    if (rows->feature)
        return OGR_F_GetFieldAsString(rows->feature, column);
    return (size_t)column < rows->csv.cells.count ? rows->csv.cells.items[column] : "";
}

static char decimal_mark_for(const vista_rows *rows, vista_column role, const char *cell)
{
    bool in_degrees =
        rows->crs.in_degrees && (role == VISTA_COLUMN_LON || role == VISTA_COLUMN_LAT);
    if (rows->spec->decimal)
        return rows->spec->decimal == VISTA_DECIMAL_COMMA ? ',' : '.';
    if (in_degrees || role == VISTA_COLUMN_YAW) /* these never reach a thousand */
        return strchr(cell, ',') ? ',' : '.';
    if (rows->decimal_mark)
        return rows->decimal_mark;
    return rows->csv.delimiter != ';' && !strchr(cell, ',') ? '.' : 0;
}

static bool means_nothing(const char *cell)
{
    static const char *const words[] = {"", "-", "NA", "N/A", "#N/A", "null", "none", "NaN"};
    for (size_t i = 0; i < VISTA_COUNT_OF(words); i++)
        if (!strcasecmp(cell, words[i]))
            return true;
    return false;
}

vista_status vista_rows_number(const vista_rows *rows, vista_column role, double *value,
                               vista_error *error)
{
    const char *cell = vista_rows_cell(rows, rows->columns[role]);
    double number;
    if (means_nothing(cell))
        return VISTA_OK;
    const char *header = rows->headers.items[rows->columns[role]];
    switch (vista_number_parse(cell, decimal_mark_for(rows, role, cell), &number)) {
    case VISTA_NUMBER_READ: *value = number; return VISTA_OK;
    case VISTA_NUMBER_AMBIGUOUS:
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: \"%s\" could be a fraction or thousands; set \"decimal\" to \".\" "
                          "or \",\"",
                          header, cell);
    default:
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: \"%.60s\" is not a number", header, cell);
    }
}

static vista_status point_of_geometry(const vista_rows *rows, vista_point *point,
                                      vista_error *error)
{
    OGRGeometryH shape = OGR_F_GetGeometryRef(rows->feature);
    if (!shape || OGR_G_IsEmpty(shape))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it has no geometry");
    if (OGR_G_GetDimension(shape) == 0 && OGR_G_GetGeometryCount(shape) > 1)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "it holds several points; part them with ogr2ogr -explodecollections");
    OGREnvelope box;
    OGR_G_GetEnvelope(shape, &box);
    *point = (vista_point){(box.MinX + box.MaxX) / 2, (box.MinY + box.MaxY) / 2};
    return VISTA_OK;
}

static vista_status point_of_cells(const vista_rows *rows, vista_point *point, vista_error *error)
{
    for (size_t i = rows->headers.count; i < rows->csv.cells.count; i++)
        if (*rows->csv.cells.items[i])
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%zu cells under a header of %zu",
                              rows->csv.cells.count, rows->headers.count);
    const char *first = vista_rows_cell(rows, 0);
    if (rows->text && (!strcasecmp(first, "total") || !strcasecmp(first, "sum")))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it is a row of totals");
    bool on_a_map = rows->columns[VISTA_COLUMN_LON] != VISTA_NO_COLUMN;
    vista_column east = on_a_map ? VISTA_COLUMN_LON : VISTA_COLUMN_X;
    vista_column north = on_a_map ? VISTA_COLUMN_LAT : VISTA_COLUMN_Z;
    *point = (vista_point){NAN, NAN};
    VISTA_TRY(vista_rows_number(rows, east, &point->x, error));
    VISTA_TRY(vista_rows_number(rows, north, &point->z, error));
    if (isnan(point->x) || isnan(point->z))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s has no value",
                          rows->headers.items[rows->columns[isnan(point->x) ? east : north]]);
    point->z = on_a_map ? point->z : -point->z;
    return VISTA_OK;
}

vista_status vista_rows_point(const vista_rows *rows, vista_point *point, vista_error *error)
{
    bool in_cells = rows->columns[VISTA_COLUMN_LON] != VISTA_NO_COLUMN ||
                    rows->columns[VISTA_COLUMN_X] != VISTA_NO_COLUMN;
    VISTA_TRY(in_cells ? point_of_cells(rows, point, error)
                       : point_of_geometry(rows, point, error));
    if (rows->crs.in_degrees && !(fabs(point->x) <= 360 && fabs(point->z) <= 90))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%g, %g is not a longitude and latitude; are they swapped, or in another "
                          "\"crs\"?",
                          point->x, point->z);
    if (!(fabs(point->x) < 1e9 && fabs(point->z) < 1e9))
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "its position is too far out");
    return VISTA_OK;
}

/* Counts of places by tenths of a degree. */
enum { TENTHS = 3601 };

static double median_degrees(const size_t counts[TENTHS], size_t total)
{
    int tenth = 0;
    for (size_t below = counts[0]; 2 * below < total; below += counts[tenth])
        tenth++;
    return (tenth - 1800) / 10.0;
}

/* A median, so that stray points do not count, and a coarse one, so that edits seldom move it. */
static vista_status find_middle(vista_rows *rows, vista_span *span, vista_error *error)
{
    size_t counts[2][TENTHS] = {0}, total = 0;
    for (bool found = rows->crs.on_earth; found;) {
        vista_point p;
        VISTA_TRY(vista_rows_next(rows, &found, error));
        if (!found || vista_rows_point(rows, &p, NULL) || !vista_crs_to_lonlat(&rows->crs, &p))
            continue;
        counts[0][lround(remainder(p.x, 360) * 10) + 1800]++;
        counts[1][lround(p.z * 10) + 1800]++;
        total++;
    }
    if (rows->crs.on_earth)
        vista_span_include(span, (vista_point){total ? median_degrees(counts[0], total) : 0,
                                               total ? median_degrees(counts[1], total) : 0});
    return VISTA_OK;
}

vista_status vista_rows_middle(const vista_rows_spec *spec, vista_span *span, vista_error *error)
{
    vista_rows rows;
    vista_status status = vista_rows_open(&rows, spec, error);
    if (status == VISTA_OK)
        status = find_middle(&rows, span, error);
    vista_rows_close(&rows);
    return status;
}
