#include "bake/export/gdal_output.h"

#include <stdio.h>

static OGRSpatialReferenceH map_of(const vista_export_reader *reader)
{
    OGRSpatialReferenceH system = OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG);
    if (system && reader->grid->has_map_axes) {
        OSRSetTM(system, reader->origin[1], reader->origin[0], 1, 0, 0);
        OSRSetProjCS(system, "Vistalod world");
    }
    if (system)
        OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

vista_status vista_gdal_output_failed(const vista_export_reader *reader, vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: it cannot be written: %.300s",
                      reader->job->output, CPLGetLastErrorMsg());
}

vista_status vista_gdal_output_begin(vista_gdal_output *output, const vista_export_reader *reader,
                                     const char *driver, int width, int height,
                                     const char *const *options, vista_error *error)
{
    VISTA_TRY(vista_draft_begin(reader->job->output, &output->draft, error));
    /* GDAL makes a file anew, so it cannot write into the draft that is open. */
    vista_path_absolute(vista_draft_path(output->draft), output->scratch,
                        sizeof output->scratch - sizeof ".gdal");
    memcpy(output->scratch + strlen(output->scratch), ".gdal", sizeof ".gdal");
    vista_file_remove(output->scratch);
    if (reader->job->is_on_earth && !(output->system = map_of(reader)))
        return VISTA_FAIL_MEMORY(error);
    output->dataset = GDALCreate(GDALGetDriverByName(driver), output->scratch, width, height,
                                 width > 0, width ? GDT_Float32 : GDT_Unknown, (char **)options);
    return output->dataset ? VISTA_OK : vista_gdal_output_failed(reader, error);
}

static vista_status copy_into_draft(vista_gdal_output *output, vista_error *error)
{
    uint8_t piece[1 << 16];
    uint64_t size;
    VISTA_TRY(vista_file_size(output->scratch, &size, error));
    for (uint64_t at = 0; at < size; at += sizeof piece) {
        const size_t length = (size_t)VISTA_MIN(size - at, sizeof piece);
        VISTA_TRY(vista_file_read_range(output->scratch, at, piece, length, error));
        VISTA_TRY(vista_draft_append(output->draft, piece, length, error));
    }
    return VISTA_OK;
}

vista_status vista_gdal_output_end(vista_gdal_output *output, const vista_export_reader *reader,
                                   vista_status status, vista_error *error)
{
    if (!output->draft)
        return status;
    CPLErrorReset();
    if (output->dataset)
        GDALClose(output->dataset);
    if (output->system)
        OSRRelease(output->system);
    if (status == VISTA_OK)
        status = CPLGetLastErrorType() >= CE_Failure ? vista_gdal_output_failed(reader, error)
                                                     : copy_into_draft(output, error);
    vista_file_remove(output->scratch);
    if (status == VISTA_OK)
        return vista_draft_commit(output->draft, error);
    vista_draft_discard(output->draft);
    return status;
}

vista_vec3 vista_map_point(const vista_export_reader *reader, vista_vec3 point)
{
    if (reader->grid->has_map_axes)
        return (vista_vec3){point.x, point.y, -point.z};
    const vista_geodetic place = vista_ellipsoid_place(point);
    return (vista_vec3){place.longitude, place.height, place.latitude};
}
