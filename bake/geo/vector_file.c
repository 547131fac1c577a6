#include "bake/geo/vector_file.h"

#include <cpl_string.h>

#include "bake/geo/dataset.h"
#include "bake/geo/reproject.h"
#include "bake/geo/sources.h"

typedef struct reading {
    const vista_vector_reader *reader;
    vista_reprojector reprojector;
    vista_points own; /* in the file's CRS */
    vista_path path;
} reading;

vista_status vista_vector_file_open(const char *path, GDALDatasetH *dataset, vista_error *error)
{
    vista_arena arena = {0};
    const char *unpacked;
    const vista_status status = vista_path_unpacked(path, &arena, &unpacked, error);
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

static vista_status read_geometry(reading *r, OGRGeometryH geometry, vista_error *error)
{
    const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (type == wkbLineString)
        return read_path(r, geometry, VISTA_PATH_LINE, error);
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++) {
        OGRGeometryH part = OGR_G_GetGeometryRef(geometry, i);
        VISTA_TRY(OGR_GT_IsSubClassOf(type, wkbPolygon)
                      ? read_path(r, part, i ? VISTA_PATH_INNER_RING : VISTA_PATH_OUTER_RING, error)
                      : read_geometry(r, part, error));
    }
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
    if (OGR_L_GetGeomType(layer) == wkbNone)
        return VISTA_OK;
    if (OGR_L_GetExtent(layer, &box, TRUE) != OGRERR_NONE)
        box = (OGREnvelope){0};
    const vista_rect extent = {{box.MinX, box.MinY}, {box.MaxX, box.MaxY}};
    vista_crs own;
    VISTA_TRY(blame(vista_crs_open(&own, NULL, OGR_L_GetSpatialRef(layer), error), path, error));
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

vista_status vista_vector_file_read(const char *path, const vista_vector_reader *reader,
                                    vista_error *error)
{
    GDALDatasetH dataset;
    VISTA_TRY(vista_vector_file_open(path, &dataset, error));
    reading r = {reader, {*reader->site, reader->area, pass_on, &r}};
    vista_status status = VISTA_OK;
    for (; r.path.layer < GDALDatasetGetLayerCount(dataset) && status == VISTA_OK; r.path.layer++)
        status = read_layer(&r, GDALDatasetGetLayer(dataset, r.path.layer), path, error);
    vista_reprojector_free(&r.reprojector);
    VISTA_FREE_ARRAY(NULL, r.own);
    GDALClose(dataset);
    return status;
}
