#include "bake/rows/rows.h"

#include <cpl_string.h>
#include <stdlib.h>

#include "bake/geo/vector_file.h"
#include "bake/rows/formats.h"
#include "store/text/text.h"

#define DELIMITED "csv tsv txt tab psv"

vista_status vista_rows_add_header(vista_rows *rows, const char *name, vista_error *error)
{
    if (rows->headers.count == 0)
        rows->headers.items = vista_arena_take(&rows->arena, VISTA_MOST_COLUMNS, sizeof name);
    if (rows->headers.count == VISTA_MOST_COLUMNS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d columns", VISTA_MOST_COLUMNS);
    name = vista_arena_print(&rows->arena, "%s", name);
    if (!rows->headers.items || !name)
        return VISTA_FAIL_MEMORY(error);
    rows->headers.items[rows->headers.count++] = name;
    return VISTA_OK;
}

vista_status vista_rows_read_text(vista_rows *rows, const char *path, vista_error *error)
{
    GByte *bytes;
    vsi_l_offset size;
    CPLErrorReset();
    if (!VSIIngestFile(NULL, path, &bytes, &size, VISTA_MAX_LIST_BYTES))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "it cannot be read, or has over %d MiB (%s)",
                          VISTA_MAX_LIST_BYTES >> 20, CPLGetLastErrorMsg());
    const vista_status status =
        vista_text_decode_as(rows->spec->encoding, bytes, size, &rows->text, &(size_t){0}, error);
    VSIFree(bytes);
    return status;
}

vista_status vista_rows_blame(const vista_rows *rows, vista_status status, vista_error *error)
{
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", rows->spec->source);
    return status;
}

/* A MapInfo table has the extension of tab-separated text, and a .dat or .map file beside it. */
static bool is_delimited(const char *path)
{
    VSIStatBufL found;
    if (vista_extension_in(path, "gz"))
        return vista_extension_in(CPLGetBasename(path), DELIMITED);
    if (vista_extension_in(path, "tab") && !VSIStatL(CPLResetExtension(path, "map"), &found))
        return false;
    return vista_extension_in(path, DELIMITED) || !*CPLGetExtension(path);
}

static int column_named(const vista_rows *rows, const char *name)
{
    for (size_t i = 0; i < rows->headers.count; i++)
        if (!strcmp(rows->headers.items[i], name))
            return (int)i;
    return VISTA_NO_COLUMN;
}

/* The description's key overrides a header's brackets, which may hold only a remark. */
static vista_status read_header_unit(vista_rows *rows, vista_column role, vista_error *error)
{
    const char *header = rows->headers.items[rows->columns[role]];
    const double unit = vista_header_unit(header, role);
    const bool is_height =
        role == VISTA_COLUMN_Y || role == VISTA_COLUMN_HEIGHT || role == VISTA_COLUMN_MIN_HEIGHT;
    const bool is_unused = role == VISTA_COLUMN_Y
                               ? rows->spec->on_ground == VISTA_YES || rows->spec->needs_shapes
                               : is_height != rows->spec->needs_shapes;
    rows->header_units[role] = isnan(unit) ? 0 : unit;
    if (!isnan(unit) || is_unused ||
        (is_height ? rows->spec->height_unit != 0 : rows->spec->columns[role] != NULL))
        return VISTA_OK;
    return VISTA_FAIL(
        error, VISTA_ERROR_ARGUMENT, "%s: the column \"%s\" names no unit that is known for it; %s",
        rows->spec->source, header,
        is_height ? "set \"heightUnit\"" : "name it in \"columns\" to read it as it stands");
}

vista_status vista_rows_open(vista_rows *rows, const vista_rows_spec *spec, vista_error *error)
{
    const char *path;
    *rows = (vista_rows){.spec = spec,
                         .places = {vista_rect_empty()},
                         .x_and_y = {vista_rect_empty()},
                         .feature_id_column = VISTA_NO_COLUMN,
                         .altitude_mode_column = VISTA_NO_COLUMN};
    VISTA_TRY(vista_path_unpacked(spec->source, &rows->arena, &path, error));
    if (vista_extension_in(path, "zip"))
        VISTA_TRY(vista_rows_blame(
            rows, vista_zip_find_list(&path, spec->layer != NULL, &rows->arena, error), error));
    if (is_delimited(path))
        VISTA_TRY(vista_rows_blame(rows, vista_rows_read_text(rows, path, error), error));
    /* Microsoft's footprints are lines of GeoJSON in files named .csv.gz. */
    VISTA_TRY(rows->text && !STARTS_WITH(rows->text, "{\"")
                  ? vista_rows_blame(rows, vista_delimited_open(rows, error), error)
                  : vista_features_open(rows, path, error));
    rows->tags_column = VISTA_MAX(column_named(rows, "other_tags"), column_named(rows, "tags"));
    rows->has_osm_tags =
        column_named(rows, "building") == VISTA_NO_COLUMN
            ? column_named(rows, "tags") != VISTA_NO_COLUMN
            : VISTA_MAX(column_named(rows, "osm_id"), column_named(rows, "@id")) != VISTA_NO_COLUMN;
    for (int role = 0; role < VISTA_COLUMN_COUNT; role++)
        if (rows->columns[role] != VISTA_NO_COLUMN)
            VISTA_TRY(read_header_unit(rows, role, error));
    return VISTA_OK;
}

static void forget_row(vista_rows *rows)
{
    OGR_F_Destroy(rows->feature);
    OGR_G_DestroyGeometry(rows->parsed_shape);
    cJSON_Delete(rows->json);
    rows->feature = NULL;
    rows->parsed_shape = NULL;
    rows->json = NULL;
}

vista_status vista_rows_next(vista_rows *rows, bool *found, vista_error *error)
{
    forget_row(rows);
    return rows->layer ? vista_features_next(rows, found, error)
                       : vista_rows_blame(rows, vista_delimited_next(rows, found, error), error);
}

void vista_rows_close(vista_rows *rows)
{
    forget_row(rows);
    if (rows->dataset)
        GDALClose(rows->dataset);
    if (rows->memory_file)
        VSIUnlink(rows->memory_file);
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
        return vista_features_cell(rows, column);
    return (size_t)column < rows->csv.cells.count ? rows->csv.cells.items[column] : "";
}

const char *vista_rows_tag(const vista_rows *rows, const char *key)
{
    const char *own = vista_rows_cell(rows, column_named(rows, key));
    if (*own || rows->tags_column == VISTA_NO_COLUMN)
        return own;
    return vista_tag_among(vista_rows_cell(rows, rows->tags_column), key);
}
