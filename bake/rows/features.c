/* Rows that are the features of a layer of GDAL's. */
#include <cpl_string.h>
#include <stdlib.h>

#include "bake/rows/formats.h"
#include "store/text/text.h"

/* GDAL takes any bytes for UTF-8, so it is given the decoded text. A file that is too large for
 * that is checked as it is read. */
static vista_status decode_geojson(vista_rows *rows, const char **path, vista_error *error)
{
    VSIStatBufL file;
    if (!rows->text) {
        if (!vista_extension_in(*path, "geojson json geojsonl geojsons ndjson jsonl") ||
            (!VSIStatL(*path, &file) && file.st_size > VISTA_MAX_LIST_BYTES))
            return VISTA_OK;
        VISTA_TRY(vista_rows_read_text(rows, *path, error));
    }
    rows->memory_file =
        vista_arena_print(&rows->arena, "/vsimem/%p/%s.json", (void *)rows, CPLGetBasename(*path));
    VSILFILE *memory = rows->memory_file
                           ? VSIFileFromMemBuffer(rows->memory_file, (GByte *)rows->text,
                                                  strlen(rows->text), FALSE)
                           : NULL;
    if (!memory)
        return VISTA_FAIL_MEMORY(error);
    VSIFCloseL(memory);
    *path = rows->memory_file;
    return VISTA_OK;
}

/* GDAL fits GeoJSON's values to one type a column, and numbers the features that have no id. */
static bool needs_own_json(const vista_rows *rows)
{
    return rows->spec->keep.count || !rows->text || strstr(rows->text, "\"id\"");
}

/* Where GDAL refuses JSON, say what is wrong with it. */
static vista_status refuse(const vista_rows *rows, size_t length, vista_error *error)
{
    cJSON *json = NULL;
    const vista_status status =
        rows->text ? vista_json_parse(rows->text, length, &json, error) : VISTA_OK;
    cJSON_Delete(json);
    return status != VISTA_OK ? vista_rows_blame(rows, status, error)
                              : vista_dataset_refused(rows->spec->source, GDAL_OF_VECTOR, error);
}

static vista_status open_dataset(vista_rows *rows, const char *path, vista_error *error)
{
    char **options = CSLSetNameValue(NULL, "DATE_AS_STRING", "YES");
    options = CSLSetNameValue(options, "NATIVE_DATA", needs_own_json(rows) ? "YES" : NULL);
    options = CSLSetNameValue(options, "ENCODING", rows->spec->encoding);
    CPLErrorReset();
    rows->dataset = GDALOpenEx(path, GDAL_OF_VECTOR, NULL, (const char *const *)options, NULL);
    CSLDestroy(options);
    return rows->dataset ? VISTA_OK : refuse(rows, rows->text ? strlen(rows->text) : 0, error);
}

static bool has_shapes(OGRLayerH layer)
{
    OGRFeatureH first = OGR_L_GetGeomType(layer) != wkbNone ? OGR_L_GetNextFeature(layer) : NULL;
    OGR_F_Destroy(first);
    OGR_L_ResetReading(layer);
    return first != NULL;
}

/* Beside it, a GeoPackage may hold styles, and GPX has empty layers for routes and tracks. */
static OGRLayerH only_layer(GDALDatasetH dataset)
{
    const int count = GDALDatasetGetLayerCount(dataset);
    OGRLayerH only = NULL;
    for (int i = 0; i < count; i++) {
        OGRLayerH layer = GDALDatasetGetLayer(dataset, i);
        if (count > 1 && !has_shapes(layer))
            continue;
        if (only)
            return NULL;
        only = layer;
    }
    return only;
}

static vista_status choose_layer(vista_rows *rows, vista_error *error)
{
    const char *wanted = rows->spec->layer;
    char names[256] = "";
    rows->layer =
        wanted ? GDALDatasetGetLayerByName(rows->dataset, wanted) : only_layer(rows->dataset);
    if (rows->layer)
        return VISTA_OK;
    for (int i = 0; i < GDALDatasetGetLayerCount(rows->dataset); i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", i ? ", " : "",
                 OGR_L_GetName(GDALDatasetGetLayer(rows->dataset, i)));
    return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "set \"layer\" to one of its layers: %s",
                      names);
}

static const char *driver_name(const vista_rows *rows)
{
    return GDALGetDriverShortName(GDALGetDatasetDriver(rows->dataset));
}

static bool is_geojson(const vista_rows *rows)
{
    return STARTS_WITH(driver_name(rows), "GeoJSON");
}

static vista_status add_feature_id(vista_rows *rows, vista_error *error)
{
    const char *name = is_geojson(rows) ? "id" : OGR_L_GetFIDColumn(rows->layer);
    if (!*name || OGR_FD_GetFieldIndex(OGR_L_GetLayerDefn(rows->layer), name) >= 0)
        return VISTA_OK;
    rows->feature_id_column = (int)rows->headers.count;
    return vista_rows_add_header(rows, name, error);
}

/* A column of ids comes before the features' own. "fid" is the row number that GDAL makes up, and
 * would change with each export. */
static vista_status match_columns(vista_rows *rows, bool has_geometry, vista_error *error)
{
    vista_texts fields = rows->headers;
    VISTA_TRY(add_feature_id(rows, error));
    VISTA_TRY(vista_columns_match(rows->spec->columns[VISTA_COLUMN_ID] ? rows->headers : fields,
                                  rows->spec, has_geometry, rows->columns, error));
    const int own = rows->feature_id_column;
    if (rows->columns[VISTA_COLUMN_ID] == VISTA_NO_COLUMN && own != VISTA_NO_COLUMN &&
        (rows->spec->exact_ids ||
         (!EQUAL(rows->headers.items[own], "fid") && !EQUAL(rows->headers.items[own], "ogc_fid"))))
        rows->columns[VISTA_COLUMN_ID] = own;
    return VISTA_OK;
}

static vista_status read_header(vista_rows *rows, vista_error *error)
{
    VISTA_TRY(choose_layer(rows, error));
    OGRFeatureDefnH fields = OGR_L_GetLayerDefn(rows->layer);
    for (int i = 0; i < OGR_FD_GetFieldCount(fields); i++)
        VISTA_TRY(
            vista_rows_add_header(rows, OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(fields, i)), error));
    rows->altitude_mode_column = OGR_FD_GetFieldIndex(fields, "altitudeMode");
    if (!strcmp(driver_name(rows), "GeoJSONSeq") && rows->text && needs_own_json(rows))
        rows->unread = (vista_bytes){(const uint8_t *)rows->text, strlen(rows->text)};
    rows->is_kml = strstr(driver_name(rows), "KML") != NULL;
    VISTA_TRY(match_columns(rows, OGR_L_GetGeomType(rows->layer) != wkbNone, error));
    if (rows->columns[VISTA_COLUMN_LON] != VISTA_NO_COLUMN && !rows->spec->crs) {
        rows->crs = vista_crs_lonlat();
        return VISTA_OK;
    }
    return vista_crs_open(&rows->crs, rows->spec->crs, OGR_L_GetSpatialRef(rows->layer), error);
}

/* GDAL would pass over an encoding that it does not know. */
static vista_status check_encoding(const char *encoding, vista_error *error)
{
    char *text = NULL;
    size_t length;
    const vista_status status = vista_text_decode_as(encoding, "", 0, &text, &length, error);
    free(text);
    return status;
}

vista_status vista_features_open(vista_rows *rows, const char *path, vista_error *error)
{
    VISTA_TRY(vista_rows_blame(rows, check_encoding(rows->spec->encoding, error), error));
    VISTA_TRY(vista_rows_blame(rows, decode_geojson(rows, &path, error), error));
    VISTA_TRY(open_dataset(rows, path, error));
    return vista_rows_blame(rows, read_header(rows, error), error);
}

static OGRFieldType type_of(const vista_rows *rows, int column)
{
    return OGR_Fld_GetType(OGR_F_GetFieldDefnRef(rows->feature, column));
}

static vista_status check_text(const vista_rows *rows, vista_error *error)
{
    for (int i = 0; !rows->text && i < OGR_F_GetFieldCount(rows->feature); i++)
        if (type_of(rows, i) == OFTString &&
            !CPLIsUTF8(OGR_F_GetFieldAsString(rows->feature, i), -1))
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                              "%s: feature %zu: %s: a byte is not valid UTF-8; give its "
                              "\"encoding\", such as \"windows-1252\"",
                              rows->spec->source, rows->number, rows->headers.items[i]);
    return VISTA_OK;
}

/* GDAL does not pass on the JSON of a sequence's features, so its text is followed in step. */
static void attach_own_json(vista_rows *rows)
{
    for (bool found = false; !found;) {
        const char *start = (const char *)rows->unread.data, *end;
        const size_t gap = strspn(start, " \t\r\n\x1e");
        cJSON *json = cJSON_ParseWithLengthOpts(start + gap, rows->unread.size - gap, &end, false);
        if (!json)
            return;
        const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(json, "type"));
        found = (type && EQUAL(type, "Feature")) || cJSON_HasObjectItem(json, "coordinates") ||
                cJSON_HasObjectItem(json, "geometries");
        cJSON_Delete(json);
        char *after = rows->text + (end - rows->text);
        const char next = *after;
        *after = '\0';
        OGR_F_SetNativeData(rows->feature, start + gap);
        *after = next;
        rows->unread =
            (vista_bytes){(const uint8_t *)end, rows->unread.size - (size_t)(end - start)};
    }
}

vista_status vista_features_next(vista_rows *rows, bool *found, vista_error *error)
{
    CPLErrorReset();
    rows->feature = OGR_L_GetNextFeature(rows->layer);
    rows->number++;
    *found = rows->feature != NULL;
    if (CPLGetLastErrorType() >= CE_Failure)
        return vista_dataset_damaged(rows->spec->source, error);
    if (!*found)
        return VISTA_OK;
    if (rows->unread.size)
        attach_own_json(rows);
    const char *own = OGR_F_GetNativeData(rows->feature);
    const int id = rows->columns[VISTA_COLUMN_ID];
    if (own && (rows->spec->keep.count || id == rows->feature_id_column))
        rows->json = cJSON_Parse(own);
    return check_text(rows, error);
}

static const char *feature_id(const vista_rows *rows)
{
    const cJSON *own = cJSON_GetObjectItemCaseSensitive(rows->json, "id");
    const GIntBig number = OGR_F_GetFID(rows->feature);
    if (is_geojson(rows) && !cJSON_IsNumber(own))
        return cJSON_IsString(own) ? own->valuestring : "";
    /* GDAL renumbers an id that repeats, and otherwise has digits that a double lacks. */
    return own && own->valuedouble != (double)number ? CPLSPrintf("%.17g", own->valuedouble)
                                                     : CPLSPrintf(CPL_FRMT_GIB, number);
}

const char *vista_features_cell(const vista_rows *rows, int column)
{
    double number;
    if (column == rows->feature_id_column)
        return feature_id(rows);
    if (column < 0 || column >= OGR_F_GetFieldCount(rows->feature))
        return "";
    /* A shapefile would pad 42 to 42.000000. */
    if (type_of(rows, column) == OFTReal && vista_features_number(rows, column, &number) &&
        number == floor(number) && fabs(number) < 1e18)
        return CPLSPrintf("%.0f", number);
    return OGR_F_GetFieldAsString(rows->feature, column);
}

bool vista_features_number(const vista_rows *rows, int column, double *value)
{
    if (column == rows->feature_id_column || !OGR_F_IsFieldSetAndNotNull(rows->feature, column))
        return false;
    const OGRFieldType type = type_of(rows, column);
    if (type != OFTReal && type != OFTInteger && type != OFTInteger64)
        return false;
    *value = OGR_F_GetFieldAsDouble(rows->feature, column);
    return isfinite(*value);
}
