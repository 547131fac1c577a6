#include "bake/geo/vector_file.h"
#include "src/base/spelling.h"

#include <cpl_string.h>

#include "bake/geo/dataset.h"
#include "bake/geo/reproject.h"
#include "bake/geo/sources.h"

typedef struct reading {
    const vista_vector_reader *reader;
    vista_reprojector reprojector;
    vista_points own; /* in the file's CRS */
    vista_path path;
    bool has_read;       /* some layer */
    vista_error refusal; /* of the condition, by the last layer that could not take it */
} reading;

vista_status vista_zip_find_list(const char **path, bool takes_layers, vista_arena *arena,
                                 vista_error *error)
{
    char **files = vista_folder_files(*path);
    const char *lists[2] = {0};
    bool all_shapefiles = true;
    for (int i = 0; files && files[i]; i++) {
        const bool is_geodatabase = !strcmp(CPLGetFilename(files[i]), "gdb");
        if (!is_geodatabase &&
            !vista_extension_in(files[i], "shp geojson json gpkg fgb kml gml gpx csv tsv xlsx"))
            continue;
        all_shapefiles &= vista_extension_in(files[i], "shp");
        lists[lists[0] != NULL] =
            vista_arena_print(arena, "%s", is_geodatabase ? CPLGetPath(files[i]) : files[i]);
    }
    CSLDestroy(files);
    if (lists[1] && !(all_shapefiles && takes_layers))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "it holds several lists; set \"source\" to one, such as %s",
                          vista_path_shown(lists[0]));
    if (lists[0])
        *path = lists[1] ? vista_arena_print(arena, "%s", CPLGetPath(lists[0])) : lists[0];
    return *path ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

const char *vista_tag_among(const char *tags, const char *key)
{
    const char *quoted = CPLSPrintf("\"%s\"", key), *c = tags;
    while ((c = strstr(c, quoted)) && !strspn(c += strlen(quoted), "=:"))
        continue;
    if (!c)
        return "";
    c += strspn(c, "=>: ");
    const char *ends = *c == '"' ? "\"" : ", }";
    char value[128];
    size_t length = 0;
    for (c += *c == '"'; !strchr(ends, *c) && length < sizeof value; c++) {
        c += *c == '\\' && c[1];
        value[length++] = *c;
    }
    return CPLSPrintf("%.*s", (int)length, value);
}

vista_status vista_vector_file_open(const char *path, GDALDatasetH *dataset, vista_error *error)
{
    vista_arena arena = {0};
    const char *unpacked;
    vista_status status = vista_path_unpacked(path, &arena, &unpacked, error);
    if (status == VISTA_OK && vista_extension_in(unpacked, "zip") &&
        (status = vista_zip_find_list(&unpacked, true, &arena, error)) != VISTA_OK)
        vista_error_prefix(error, "%s", path);
    CPLErrorReset();
    *dataset = status == VISTA_OK ? GDALOpenEx(unpacked, GDAL_OF_VECTOR, NULL, NULL, NULL) : NULL;
    vista_arena_free(&arena);
    return status != VISTA_OK || *dataset ? status
                                          : vista_dataset_refused(path, GDAL_OF_VECTOR, error);
}

static bool holds_a_raster(const char *path)
{
    vista_arena arena = {0};
    vista_raster_sources found;
    vista_bands bands = {0};
    const bool holds =
        vista_raster_sources_find((vista_texts){&path, 1}, &arena, &found, NULL) == VISTA_OK &&
        vista_bands_open(&bands, found.items->pieces.items->path, NULL) == VISTA_OK;
    vista_bands_close(&bands);
    vista_arena_free(&arena);
    return holds;
}

static bool is_vector_file(const char *path)
{
    /* These count even if they are damaged, so that the right fault is told. */
    if (vista_extension_in(path, "geojson geojsonl shp fgb gml gpx dxf"))
        return true;
    GDALDatasetH dataset;
    if (vista_vector_file_open(path, &dataset, NULL) != VISTA_OK)
        return false;
    GDALClose(dataset);
    return !holds_a_raster(path);
}

bool vista_split_vector_files(vista_texts paths, vista_arena *arena, vista_texts *rasters,
                              vista_texts *vectors)
{
    *rasters = *vectors = (vista_texts){0};
    if (!VISTA_TAKE(arena, rasters->items, paths.count) ||
        !VISTA_TAKE(arena, vectors->items, paths.count))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        vista_texts *list = is_vector_file(paths.items[i]) ? vectors : rasters;
        list->items[list->count++] = paths.items[i];
    }
    return true;
}

static vista_status pass_on(void *user, const vista_points *points, vista_error *error)
{
    reading *r = user;
    r->path.points = points->items, r->path.count = points->count;
    return r->reader->take(r->reader->user, &r->path, error);
}

static vista_status read_path(reading *r, OGRGeometryH curve, vista_path_kind kind,
                              vista_error *error)
{
    r->own.count = 0;
    for (int i = 0; i < OGR_G_GetPointCount(curve); i++) {
        const vista_point p = {OGR_G_GetX(curve, i), OGR_G_GetY(curve, i)};
        if (!isfinite(p.x) || !isfinite(p.z))
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "a coordinate is not a number");
        if (!VISTA_PUSH(NULL, r->own, p))
            return VISTA_FAIL_MEMORY(error);
    }
    r->path.kind = kind;
    return vista_reproject(&r->reprojector, &r->own, kind != VISTA_PATH_LINE, error);
}

static vista_status read_rings(reading *r, OGRGeometryH shape, vista_error *error)
{
    const bool is_polygon =
        OGR_GT_IsSubClassOf(wkbFlatten(OGR_G_GetGeometryType(shape)), wkbPolygon);
    for (int i = 0; i < OGR_G_GetGeometryCount(shape); i++) {
        OGRGeometryH part = OGR_G_GetGeometryRef(shape, i);
        VISTA_TRY(is_polygon
                      ? read_path(r, part, i ? VISTA_PATH_INNER_RING : VISTA_PATH_OUTER_RING, error)
                      : read_rings(r, part, error));
    }
    return VISTA_OK;
}

/* A ring that crosses itself, or a hole outside its polygon, would take away from other shapes. */
static vista_status read_polygon(reading *r, OGRGeometryH polygon, vista_error *error)
{
    OGR_G_CloseRings(polygon);
    const bool is_sound =
        !isfinite(OGR_G_Area(polygon)) || OGR_G_IsValid(polygon); /* or is refused later */
    OGRGeometryH mended = is_sound ? NULL : OGR_G_MakeValid(polygon);
    const vista_status status = read_rings(r, mended ? mended : polygon, error);
    OGR_G_DestroyGeometry(mended);
    return status;
}

static vista_status read_geometry(reading *r, OGRGeometryH geometry, vista_error *error)
{
    const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (type == wkbLineString)
        return read_path(r, geometry, VISTA_PATH_LINE, error);
    if (OGR_GT_IsSubClassOf(type, wkbPolygon))
        return read_polygon(r, geometry, error);
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++)
        VISTA_TRY(read_geometry(r, OGR_G_GetGeometryRef(geometry, i), error));
    return VISTA_OK;
}

static vista_status read_feature(reading *r, OGRFeatureH feature, vista_error *error)
{
    OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
    r->path.feature = feature;
    if (!geometry || !OGR_G_HasCurveGeometry(geometry, FALSE))
        return geometry ? read_geometry(r, geometry, error) : VISTA_OK;
    OGRGeometryH straight = OGR_G_GetLinearGeometry(geometry, 0, NULL);
    const vista_status status =
        straight ? read_geometry(r, straight, error) : VISTA_FAIL_MEMORY(error);
    OGR_G_DestroyGeometry(straight);
    return status;
}

static vista_status blame(vista_status status, const char *place, vista_error *error)
{
    if (status == VISTA_OK || !error)
        return status;
    const vista_error cause = *error;
    return VISTA_FAIL(error, status, "%s: %s", place, cause.message);
}

/* GDAL gives such a row of a CSV file no shape, and mostly says nothing. */
static bool has_bad_wkt(OGRFeatureH feature)
{
    const char *text = OGR_F_GetGeometryRef(feature) ? "" : vista_feature_text(feature, "WKT");
    return text[strspn(text, " \t")];
}

static vista_status read_features(reading *r, OGRLayerH layer, const char *path, vista_error *error)
{
    OGR_L_ResetReading(layer);
    for (int number = 1;; number++) {
        CPLErrorReset();
        OGRFeatureH feature = OGR_L_GetNextFeature(layer);
        vista_status status =
            CPLGetLastErrorType() >= CE_Failure ? vista_dataset_damaged(path, error) : VISTA_OK;
        if (!feature)
            return status;
        if (has_bad_wkt(feature))
            status = VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: feature %d: \"%.60s\" is not WKT",
                                path, number, vista_feature_text(feature, "WKT"));
        if (status == VISTA_OK && (status = read_feature(r, feature, error)) != VISTA_OK)
            blame(status, CPLSPrintf("%s: feature %d", path, number), error);
        OGR_F_Destroy(feature);
        VISTA_TRY(status);
    }
}

static vista_status read_layer(reading *r, OGRLayerH layer, const char *path, vista_error *error)
{
    const vista_vector_reader *reader = r->reader;
    OGREnvelope box;
    if (OGR_L_GetGeomType(layer) == wkbNone ||
        (reader->layer && strcmp(reader->layer, OGR_L_GetName(layer)) != 0))
        return VISTA_OK;
    /* Of a file's several layers, a condition may name the columns of only some. */
    if (reader->where && OGR_L_SetAttributeFilter(layer, reader->where) != OGRERR_NONE) {
        vista_error_write(&r->refusal, VISTA_ERROR_ARGUMENT, "%s: where: %s", path,
                          CPLGetLastErrorMsg());
        return VISTA_OK;
    }
    r->has_read = true;
    if (OGR_L_GetExtent(layer, &box, TRUE) != OGRERR_NONE)
        box = (OGREnvelope){0};
    const vista_rect extent = {{box.MinX, box.MinY}, {box.MaxX, box.MaxY}};
    vista_crs own;
    VISTA_TRY(
        blame(vista_crs_open(&own, reader->crs, OGR_L_GetSpatialRef(layer), error), path, error));
    /* GDAL takes GeoJSON without a CRS for degrees, whatever its numbers are. */
    const bool has_own = own.is_given && (!own.in_degrees || vista_could_be_degrees(extent));
    vista_status status =
        has_own ? blame(vista_crs_join_site(&own, reader->site, error), path, error) : VISTA_OK;
    if (status == VISTA_OK) {
        vista_reprojector_aim(&r->reprojector, has_own ? &own : reader->fallback, extent);
        status = read_features(r, layer, path, error);
    }
    vista_crs_close(&own);
    return status;
}

static vista_status explain_nothing_read(const reading *r, GDALDatasetH dataset, const char *path,
                                         vista_error *error)
{
    vista_spelling spelling = {.typed = r->reader->layer};
    if (*r->refusal.message)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s", r->refusal.message);
    if (!spelling.typed && vista_extension_in(path, "csv"))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: its first line names no column WKT, so it has no shapes", path);
    for (int i = 0; spelling.typed && i < GDALDatasetGetLayerCount(dataset); i++)
        vista_spelling_offer(&spelling, OGR_L_GetName(GDALDatasetGetLayer(dataset, i)));
    return spelling.nearest
               ? VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                            "%s: it has no layer \"%s\" with shapes; the nearest is \"%s\"", path,
                            spelling.typed, spelling.nearest)
               : VISTA_OK;
}

vista_status vista_vector_file_read(const char *path, const vista_vector_reader *reader,
                                    vista_error *error)
{
    GDALDatasetH dataset;
    VISTA_TRY(vista_vector_file_open(path, &dataset, error));
    reading r = {reader, {*reader->site, reader->area, pass_on, &r}};
    vista_status status = VISTA_OK;
    for (; r.path.layer < GDALDatasetGetLayerCount(dataset) && status == VISTA_OK; r.path.layer++)
        status = read_layer(&r, GDALDatasetGetLayer(dataset, r.path.layer), path, error);
    if (status == VISTA_OK && !r.has_read)
        status = explain_nothing_read(&r, dataset, path, error);
    vista_reprojector_free(&r.reprojector);
    VISTA_FREE_ARRAY(NULL, r.own);
    GDALClose(dataset);
    return status;
}
