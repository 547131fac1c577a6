#include "bake/terrain/vector_masks.h"

#include <cpl_string.h>

#include "bake/geo/number.h"
#include "bake/geo/vector_file.h"
#include "bake/terrain/heights.h"

#define MAX_WIDTH 1000.0 /* metres; a line this wide may reach in from outside the terrain */

typedef struct loading {
    const vista_bake_grid *grid;
    vista_region *region;
    size_t thin_lines;
    int layers, last_layer;
} loading;

static const char *text_in(OGRFeatureH feature, const char *column)
{
    const int index = OGR_F_GetFieldIndex(feature, column);
    return index < 0 ? "" : OGR_F_GetFieldAsString(feature, index);
}

/* In metres, as mappers write it: "12 ft", "2,5", or "3;4" for the greater. 0 if it has none. */
static double width_of(OGRFeatureH feature)
{
    const char *text = text_in(feature, "width");
    text = *text ? text : vista_tag_among(text_in(feature, "other_tags"), "width");
    text = *text ? text : vista_tag_among(text_in(feature, "tags"), "width");
    char **parts = CSLTokenizeString2(text, ";", CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES);
    double width = NAN, each;
    for (char **part = parts; *part; part++)
        if (vista_number_parse(*part, strchr(*part, ',') ? ',' : '.', &each) == VISTA_NUMBER_READ)
            width = fmax(width, each);
    CSLDestroy(parts);
    return isnan(width) ? 0 : width;
}

static vista_status add_path(void *user, const vista_path *path, vista_error *error)
{
    loading *l = user;
    const bool is_line = path->kind == VISTA_PATH_LINE;
    const double width = is_line ? width_of(path->feature) : 0;
    if (!(width >= 0 && width <= MAX_WIDTH))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "width: must be from 0 to %g metres",
                          MAX_WIDTH);
    if (is_line && width == 0) {
        l->thin_lines++;
        return VISTA_OK;
    }
    l->layers += !l->layers || path->layer != l->last_layer;
    l->last_layer = path->layer;
    const bool added =
        is_line ? vista_region_add_line(l->region, path->points, path->count, width, l->grid)
                : vista_region_add_ring(l->region, path->points, path->count,
                                        path->kind == VISTA_PATH_INNER_RING);
    return added ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status add_file(vista_vector_reader reader, const char *path, vista_region *region,
                             const vista_reporter *reporter, vista_error *error)
{
    loading l = {reader.site->grid, region};
    reader.user = &l;
    VISTA_TRY(vista_vector_file_read(path, &reader, error));
    if (l.thin_lines)
        vista_warn(reporter, "%s: lines without a \"width\" in metres are left out: %zu", path,
                   l.thin_lines);
    if (l.layers > 1)
        vista_warn(reporter, "%s: the mask is made of all its %d layers", path, l.layers);
    return VISTA_OK;
}

vista_status vista_vector_masks_load(const vista_layout *layout, const vista_mosaic *mosaic,
                                     const vista_reporter *reporter, vista_texts paths,
                                     vista_region *region, vista_error *error)
{
    vista_raster_file map = {.crs = vista_crs_lonlat()}; /* a globe needs no height map */
    if (mosaic->sources.count)
        VISTA_TRY(vista_heights_open(mosaic, mosaic->sources.items, &map, error));
    const vista_vector_reader reader = {&layout->site, vista_rect_grown(mosaic->extent, MAX_WIDTH),
                                        &map.crs, add_path};
    vista_status status = vista_crs_join_site(&map.crs, &layout->site, error);
    for (size_t i = 0; i < paths.count && status == VISTA_OK; i++)
        status = add_file(reader, paths.items[i], region, reporter, error);
    vista_raster_file_close(&map);
    VISTA_TRY(status);
    return vista_region_index(region) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}
