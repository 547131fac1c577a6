#include "bake/terrain/heights.h"

#include "bake/geo/blocks.h"
#include "bake/geo/voids.h"
#include "bake/terrain/height_values.h"

vista_status vista_heights_find(vista_mosaic *mosaic, vista_arena *arena, vista_error *error)
{
    vista_raster_sources *sources = &mosaic->sources;
    size_t kept = 0;
    VISTA_TRY(vista_raster_sources_find(mosaic->spec->sources, arena, sources, error));
    VISTA_EACH (const vista_raster_source, source, *sources)
        if (!source->is_backdrop) /* it may be the whole Earth */
            sources->items[kept++] = *source;
    sources->count = kept;
    return VISTA_OK;
}

static vista_status check_map(const vista_mosaic *mosaic, vista_raster_file *file,
                              vista_error *error)
{
    const vista_terrain_spec *spec = mosaic->spec;
    if (vista_raster_file_looks_like_degrees(file))
        return VISTA_FAIL(
            error, VISTA_ERROR_ARGUMENT,
            "%s: it names no CRS, and its corner at %g, %g and its spacing of %g look "
            "like degrees; set terrain.crs to \"EPSG:4326\" if they are, or to "
            "\"local\" for metres",
            file->path, file->transform[0], file->transform[3], file->transform[1]);
    VISTA_TRY(vista_height_unit_check(spec, file, error));
    const vista_grid_mapping *mapping = mosaic->grid->mapping;
    return mapping->prepare_raster ? mapping->prepare_raster(file, spec->crs, &spec->no_data, error)
                                   : VISTA_OK;
}

static vista_status lay_out_image(const vista_mosaic *mosaic, vista_raster_file *file,
                                  vista_error *error)
{
    const vista_terrain_spec *spec = mosaic->spec;
    if (file->crs.on_earth || file->crs.off_earth)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%s: it has a spacing of its own; remove terrain.spacing", file->path);
    VISTA_TRY(vista_height_unit_check(spec, file, error));
    mosaic->grid->mapping->place_image(mosaic, file);
    return VISTA_OK;
}

vista_status vista_heights_open(const vista_mosaic *mosaic, const vista_raster_source *source,
                                vista_raster_file *file, vista_error *error)
{
    VISTA_TRY(vista_raster_file_open(file, source, mosaic->spec->crs, error));
    const vista_status status = !file->is_plain && isnan(mosaic->spec->spacing[0])
                                    ? check_map(mosaic, file, error)
                                    : lay_out_image(mosaic, file, error);
    if (status != VISTA_OK)
        vista_raster_file_close(file);
    return status;
}

static vista_status check_company(const vista_mosaic *mosaic, const vista_raster_file *file,
                                  vista_error *error)
{
    if (!file->is_plain || mosaic->sources.count == 1)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                      "%s: it does not say where it lies, or terrain.spacing overrules that, so it "
                      "cannot join other maps; name tiles like hills_x0_y0.png",
                      file->path);
}

vista_status vista_heights_span(const vista_mosaic *mosaic, vista_span *span,
                                OGRSpatialReferenceH *off_earth, vista_error *error)
{
    const vista_raster_sources *sources = &mosaic->sources;
    bool first_has_crs = false;
    for (size_t i = 0; i < sources->count && (span || i == 0); i++) {
        vista_raster_file file;
        VISTA_TRY(vista_heights_open(mosaic, &sources->items[i], &file, error));
        const bool has_crs = file.crs.on_earth || file.crs.off_earth;
        const vista_status status = check_company(mosaic, &file, error);
        if (span)
            vista_raster_file_span(&file, span);
        if (i == 0 && file.crs.off_earth)
            *off_earth = OSRClone(file.crs.off_earth);
        first_has_crs = i == 0 ? has_crs : first_has_crs;
        vista_raster_file_close(&file);
        VISTA_TRY(status);
        if (has_crs != first_has_crs)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "%s: only one of it and %s has a CRS; give terrain.crs", file.path,
                              sources->items->name);
    }
    return VISTA_OK;
}

void vista_heights_tell_notes(const vista_reporter *reporter, const vista_raster_file *file)
{
    if (file->bands.note)
        vista_warn(reporter, "%s: %s", file->path, file->bands.note);
    if (file->source->note)
        vista_warn(reporter, "%s: %s", file->path, file->source->note);
}

static void warn_of_guesses(const vista_mosaic *mosaic, const vista_reporter *reporter,
                            const vista_raster_file *file)
{
    const vista_raster_source *source = file->source;
    if (file->is_plain)
        mosaic->grid->mapping->warn_of_image(mosaic, file->path, reporter);
    if (vista_lacks_tiles(source))
        vista_warn(reporter, "%s: it has only %zu of its %d x %d tiles; the rest are voids",
                   file->path, source->pieces.count, source->across, source->down);
    vista_height_values_warn(mosaic, reporter, file);
    vista_heights_tell_notes(reporter, file);
}

vista_status vista_heights_warn(const vista_mosaic *mosaic, const vista_reporter *reporter,
                                vista_error *error)
{
    const double lowest_land = -500;
    if (mosaic->grid->has_sea && mosaic->lowest < lowest_land)
        vista_warn(reporter, "the ground reaches down to %.0f m, and is baked dry (terrain.flood)",
                   mosaic->lowest);
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        vista_raster_file file;
        if (map > mosaic->maps.items && map->source == map[-1].source)
            continue;
        VISTA_TRY(vista_heights_open(mosaic, map->source, &file, error));
        warn_of_guesses(mosaic, reporter, &file);
        vista_raster_file_close(&file);
    }
    return VISTA_OK;
}

static bool add_map(vista_mosaic *mosaic, const vista_height_map *map)
{
    const double clearly_finer = 0.7;
    if (!VISTA_PUSH(NULL, mosaic->maps, *map))
        return false;
    vista_height_map *at = &mosaic->maps.items[mosaic->maps.count - 1];
    for (; at > mosaic->maps.items && map->raster.spacing < clearly_finer * at[-1].raster.spacing;
         at--)
        *at = at[-1];
    *at = *map;

    vista_rect_include(&mosaic->extent, map->land.min);
    vista_rect_include(&mosaic->extent, map->land.max);
    mosaic->spacing = fmin(mosaic->spacing, map->raster.spacing);
    return true;
}

static vista_status place_map(const vista_layout *layout, vista_mosaic *mosaic,
                              vista_raster_file *file, int copy, vista_error *error)
{
    vista_height_map map = {.source = file->source};
    const vista_site site = vista_site_copy(layout->site, copy);
    VISTA_TRY(vista_raster_place(&map.raster, file, &site, layout->area, error));
    bool wanted = map.raster.width && vista_rects_meet(map.raster.extent, layout->area);
    if (wanted)
        map.land = mosaic->grid->terrain->land_of(layout, &map.raster);
    if (wanted && add_map(mosaic, &map)) {
        mosaic->is_regular = file->is_plain && file->transform[1] == -file->transform[5];
        return VISTA_OK;
    }
    vista_raster_free(&map.raster);
    return wanted ? VISTA_FAIL_MEMORY(error) : VISTA_OK;
}

vista_status vista_heights_place(const vista_layout *layout, vista_mosaic *mosaic,
                                 vista_error *error)
{
    const vista_terrain_spec *spec = mosaic->spec;
    mosaic->extent = vista_rect_empty();
    mosaic->spacing = INFINITY;
    const vista_layout far = {layout->site, layout->far_area, layout->bucket_size};
    VISTA_EACH (const vista_raster_source, source, mosaic->sources) {
        vista_raster_file file;
        VISTA_TRY(vista_heights_open(mosaic, source, &file, error));
        vista_status status = check_company(mosaic, &file, error);
        for (int copy = 0; copy < vista_site_copies(&layout->site) && status == VISTA_OK; copy++) {
            status = place_map(layout, mosaic, &file, copy, error);
            if (status == VISTA_OK && vista_rect_has_area(far.area))
                status = place_map(&far, mosaic, &file, copy, error);
        }
        vista_raster_file_close(&file);
        VISTA_TRY(status);
    }
    if (!mosaic->grid->has_sea) /* with a sea, land is whole tiles */
        mosaic->extent = vista_rect_overlap(mosaic->extent, layout->area);
    if (spec->sources.count && !vista_rect_has_area(mosaic->extent))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: it lies outside the \"area\"",
                          spec->sources.items[0]);
    return VISTA_OK;
}

static void note_height(vista_mosaic *mosaic, double height)
{
    mosaic->lowest = VISTA_MIN(mosaic->lowest, height);
    mosaic->highest = VISTA_MAX(mosaic->highest, height);
}

static vista_status load_map(vista_mosaic *mosaic, vista_spill *spill,
                             const vista_reporter *reporter, vista_height_map *map,
                             bool *has_heights, vista_error *error)
{
    vista_raster_file file;
    vista_height_count count;
    VISTA_TRY(vista_heights_open(mosaic, map->source, &file, error));
    vista_status status =
        vista_height_values_load(mosaic, spill, reporter, &map->raster, &file, &count, error);
    vista_raster_file_close(&file);
    VISTA_TRY(status);
    *has_heights = count.known > 0;
    if (!count.known)
        return VISTA_OK;
    note_height(mosaic, count.lowest);
    note_height(mosaic, count.highest);
    if (!count.unknown)
        return VISTA_OK;
    bool has_sea = false;
    VISTA_TRY(vista_fill_voids(&map->raster.grid, error));
    if (mosaic->grid->has_sea)
        VISTA_TRY(vista_flood_outer_voids(&map->raster.grid, &has_sea, error));
    if (has_sea)
        note_height(mosaic, 0);
    return VISTA_OK;
}

vista_status vista_heights_load(vista_mosaic *mosaic, vista_spill *spill,
                                const vista_reporter *reporter, vista_error *error)
{
    mosaic->lowest = INFINITY;
    mosaic->highest = -INFINITY;
    for (size_t i = 0; i < mosaic->maps.count;) {
        vista_height_map *map = &mosaic->maps.items[i];
        bool has_heights;
        VISTA_TRY(vista_report_progress(reporter, "height maps",
                                        (double)i / (double)mosaic->maps.count, error));
        VISTA_TRY(load_map(mosaic, spill, reporter, map, &has_heights, error));
        if (has_heights) {
            i++;
            continue;
        }
        if (mosaic->maps.count == 1)
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: every sample is a void",
                              map->source->name);
        vista_raster_free(&map->raster);
        memmove(map, map + 1, (--mosaic->maps.count - i) * sizeof *map);
    }
    return vista_mosaic_link(mosaic) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}
