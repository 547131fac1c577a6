#include "bake/terrain/vector_masks.h"

#include "bake/terrain/heights.h"

#define MAX_WIDTH 1000.0 /* metres; a line this wide may reach in from outside the terrain */

typedef struct loading {
    const vista_bake_grid *grid;
    vista_region *region;
    size_t thin_lines;
    int layers, last_layer;
} loading;

static vista_status add_path(void *user, const vista_path *path, vista_error *error)
{
    loading *l = user;
    const bool is_line = path->kind == VISTA_PATH_LINE;
    const double given = is_line ? vista_feature_metres(path->feature, "width") : 0,
                 width = isnan(given) ? 0 : given;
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

vista_status vista_vectors_read_on_terrain(const vista_layout *layout, const vista_mosaic *mosaic,
                                           const char *path, vista_vector_reader reader,
                                           vista_error *error)
{
    vista_raster_file map = {.crs = vista_crs_lonlat()}; /* a globe needs no height map */
    if (mosaic->sources.count)
        VISTA_TRY(vista_heights_open(mosaic, mosaic->sources.items, &map, error));
    reader.site = &layout->site;
    reader.area = vista_rect_grown(mosaic->extent, MAX_WIDTH);
    reader.fallback = &map.crs;
    vista_status status = vista_crs_join_site(&map.crs, &layout->site, error);
    if (status == VISTA_OK)
        status = vista_vector_file_read(path, &reader, error);
    vista_raster_file_close(&map);
    return status;
}

vista_status vista_vector_masks_load(const vista_layout *layout, const vista_mosaic *mosaic,
                                     const vista_reporter *reporter, vista_texts paths,
                                     vista_region *region, vista_error *error)
{
    for (const char *const *path = paths.items; path < paths.items + paths.count; path++) {
        loading l = {layout->site.grid, region};
        VISTA_TRY(vista_vectors_read_on_terrain(
            layout, mosaic, *path, (vista_vector_reader){.take = add_path, &l}, error));
        if (l.thin_lines)
            vista_warn(reporter, "%s: lines without a \"width\" in metres are left out: %zu", *path,
                       l.thin_lines);
        if (l.layers > 1)
            vista_warn(reporter, "%s: the mask is made of all its %d layers", *path, l.layers);
    }
    return vista_region_index(region) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}
