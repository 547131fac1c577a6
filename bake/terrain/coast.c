#include "bake/terrain/coast.h"

#include <stdlib.h>

#include "bake/geo/voids.h"
#include "bake/terrain/vector_masks.h"

#define FLOOR_DEPTH 40.0 /* metres: no light comes back from there */
#define FLOOR_SLOPE 0.2

static double shaped_sample(const vista_bake_grid *grid, const vista_region *sea, vista_point at,
                            double height)
{
    if (!vista_region_holds(sea, at))
        return fmax(height, VISTA_LOWEST_LAND);
    if (grid->has_sea)
        return 0;
    return fmin(height, -FLOOR_SLOPE * vista_region_gap(sea, grid, at, FLOOR_DEPTH / FLOOR_SLOPE));
}

static vista_status shape_map(vista_mosaic *mosaic, const vista_raster *map,
                              const vista_region *sea, vista_cell *cells, vista_error *error)
{
    for (int row = 0; row < map->height; row++) {
        vista_warp_line line;
        vista_warp_cut(&map->to_world, row, &line);
        VISTA_TRY(vista_cell_grid_read(&map->grid, 0, row, map->width, cells, error));
        for (int i = 0; i < map->width; i++) {
            const double height =
                shaped_sample(mosaic->grid, sea, vista_warp_along(&line, i), cells[i].height);
            cells[i] = vista_height_cell((float)height, vista_cell_is_filled(cells[i]));
            mosaic->lowest = fmin(mosaic->lowest, cells[i].height);
            mosaic->highest = fmax(mosaic->highest, cells[i].height);
        }
        VISTA_TRY(vista_cell_grid_write(&map->grid, 0, row, map->width, cells, error));
    }
    return VISTA_OK;
}

static vista_status shape_maps(vista_mosaic *mosaic, const vista_region *sea, vista_error *error)
{
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        vista_cell *cells = calloc((size_t)map->raster.width, sizeof *cells);
        const vista_status status =
            cells ? shape_map(mosaic, &map->raster, sea, cells, error) : VISTA_FAIL_MEMORY(error);
        free(cells);
        VISTA_TRY(status);
    }
    return VISTA_OK;
}

vista_status vista_coast_shape(const vista_layout *layout, vista_mosaic *mosaic,
                               const vista_reporter *reporter, vista_earthworks *works,
                               vista_error *error)
{
    const vista_work sea = {VISTA_LAKE, .shoulder = 12, .depth = 3, .material = VISTA_NONE,
                            .is_sea = true};
    if (!VISTA_PUSH(NULL, works->works, sea))
        return VISTA_FAIL_MEMORY(error);
    vista_region dry = {0};
    vista_status status =
        vista_vector_masks_load(layout, mosaic, reporter, mosaic->spec->keep_dry, &dry, error);
    if (status == VISTA_OK)
        status = vista_shore_trace(mosaic, &dry, works, error);
    vista_region_free(&dry);
    VISTA_TRY(status);
    const vista_region *region = &works->works.items[works->works.count - 1].region;
    if (!region->rings.count) {
        works->works.count--;
        vista_warn(reporter, "terrain.coast: no sea was found, at a height of 0 or below");
        return VISTA_OK;
    }
    return vista_earthworks_index(works) ? shape_maps(mosaic, region, error)
                                         : VISTA_FAIL_MEMORY(error);
}
