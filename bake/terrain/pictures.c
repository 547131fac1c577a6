#include "bake/terrain/pictures.h"

#include "bake/geo/tile_set.h"
#include "bake/geo/vector_file.h"
#include "bake/terrain/heights.h"
#include "bake/terrain/vector_masks.h"

typedef struct loading {
    const vista_layout *layout;
    const vista_mosaic *mosaic;
    vista_spill *spill;
    const vista_reporter *reporter;
    vista_picture *picture;
    vista_arena arena;
    vista_raster_sources sources;
    vista_histogram *histogram; /* once a file has needed it */
    bool has_no_crs;            /* some file has a place, but no CRS for it */
    bool told_stretch;
} loading;

/* An image without a CRS shares that of the height map, and a plain one is stretched over it. If it
 * is as large it matches it sample for sample; any other spans it from its
 * first sample to its last, as game engines lay their splat maps. */
static vista_status align(const vista_mosaic *mosaic, vista_raster_file *image, vista_error *error)
{
    const vista_raster_sources *maps = &mosaic->sources;
    vista_raster_file map;
    if (maps->count == 0)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: it does not say where it lies",
                          image->path);
    if (image->is_plain && maps->count > 1)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%s: it does not say where it lies, and there are several height maps",
                          image->path);
    VISTA_TRY(vista_heights_open(mosaic, maps->items, &map, error));
    bool matches = image->width == map.width && image->height == map.height;
    double inset = matches ? 0 : mosaic->grid->mapping->image_inset;
    double across = (map.width - 2 * inset) / image->width;
    double down = (map.height - 2 * inset) / image->height;
    for (int i = 0; image->is_plain && i < 6; i += 3) {
        const double *t = &map.transform[i];
        image->transform[i] = t[0] + inset * (t[1] + t[2]);
        image->transform[i + 1] = t[1] * across;
        image->transform[i + 2] = t[2] * down;
    }
    vista_crs_close(&image->crs);
    image->crs = map.crs;
    map.crs = (vista_crs){0};
    vista_raster_file_close(&map);
    return VISTA_OK;
}

static vista_status open_image(loading *l, size_t source, vista_raster_file *file,
                               vista_error *error)
{
    VISTA_TRY(vista_raster_file_open(file, &l->sources.items[source], NULL, error));
    l->has_no_crs |= !file->is_plain && !file->crs.is_given;
    /* A local grid in metres says no more than none does. */
    if (!file->crs.on_earth && !file->crs.off_earth && file->crs.unit == 0)
        VISTA_TRY(align(l->mosaic, file, error));
    const vista_grid_mapping *mapping = l->mosaic->grid->mapping;
    return mapping->prepare_raster ? mapping->prepare_raster(file, NULL, NULL, error) : VISTA_OK;
}

static vista_status load_part(loading *l, vista_picture_part *part, const vista_raster_file *file,
                              vista_error *error)
{
    const double *range = l->mosaic->spec->imagery_range;
    vista_exposure exposure =
        vista_colors_expose(&file->bands, l->picture->kind, l->histogram, &part->alpha);
    if (l->picture->kind == VISTA_PICTURE_COLOR && !isnan(range[0])) {
        exposure.black = range[0], exposure.white = range[1];
    } else if (exposure.is_stretched && !l->told_stretch) {
        l->told_stretch = true;
        vista_warn(l->reporter,
                   "%s: black to white is taken to be 0 to %.4g, to suit its pixels "
                   "(terrain.imageryRange)",
                   file->path, exposure.white);
    }
    if (exposure.alpha_is_infrared)
        vista_warn(l->reporter,
                   "%s: its alpha band is hardly anywhere opaque, so it is taken as infrared "
                   "and left out",
                   file->path);
    vista_heights_tell_notes(l->reporter, file);
    return vista_picture_load(l->picture, part, file, &exposure, l->spill, error);
}

/* One that needs a survey waits until all files have had theirs. */
static vista_status add_part(loading *l, size_t source, vista_raster_file *file,
                             const vista_site *site, vista_error *error)
{
    vista_picture *picture = l->picture;
    if (!VISTA_PUSH(NULL, picture->parts, (vista_picture_part){.source = source}))
        return VISTA_FAIL_MEMORY(error);
    vista_picture_part *part = &picture->parts.items[picture->parts.count - 1];
    VISTA_TRY(vista_raster_place(&part->raster, file, site, l->mosaic->extent, error));
    if (!part->raster.width) {
        picture->parts.count--;
        return VISTA_OK;
    }
    if (!vista_colors_need_survey(&file->bands, picture->kind))
        return load_part(l, part, file, error);
    if (!l->histogram && !(l->histogram = vista_arena_take(&l->arena, 1, sizeof *l->histogram)))
        return VISTA_FAIL_MEMORY(error);
    return vista_colors_survey(&part->raster, file, picture->kind, l->histogram, &part->alpha,
                               error);
}

static vista_status add_source(loading *l, size_t source, vista_error *error)
{
    vista_raster_file file;
    vista_status status = open_image(l, source, &file, error);
    for (int copy = 0; copy < vista_site_copies(&l->layout->site) && status == VISTA_OK; copy++) {
        const vista_site site = vista_site_copy(l->layout->site, copy);
        status = add_part(l, source, &file, &site, error);
    }
    vista_raster_file_close(&file);
    return status;
}

static vista_status add_sources(loading *l, vista_error *error)
{
    for (size_t i = 0; i < l->sources.count; i++) {
        const size_t before = l->picture->parts.count;
        VISTA_TRY(vista_report_progress(l->reporter, "images", (double)i / (double)l->sources.count,
                                        error));
        VISTA_TRY(add_source(l, i, error));
        if (l->picture->parts.count > before || !l->sources.items[i].is_web_map)
            continue;
        /* Tiles that miss the terrain may be those of TMS, which counts rows from the south. */
        vista_tile_set_flip(&l->sources.items[i]);
        VISTA_TRY(add_source(l, i, error));
    }
    return VISTA_OK;
}

static vista_status load_all(loading *l, vista_texts paths, vista_error *error)
{
    VISTA_TRY(vista_raster_sources_find(paths, &l->arena, &l->sources, error));
    VISTA_TRY(add_sources(l, error));
    if (!vista_picture_has_content(l->picture))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: it lies outside the terrain%s",
                          paths.items[0],
                          l->has_no_crs ? "; it names no CRS, and is taken to have the height "
                                          "map's: give it its own with gdal_edit -a_srs"
                                        : "");
    VISTA_EACH (vista_picture_part, part, l->picture->parts) {
        vista_raster_file file;
        if (part->size_count)
            continue;
        vista_status status = open_image(l, part->source, &file, error);
        if (status == VISTA_OK)
            status = load_part(l, part, &file, error);
        vista_raster_file_close(&file);
        VISTA_TRY(status);
    }
    if (l->picture->kind == VISTA_PICTURE_MASK && !l->picture->brightest && l->picture->parts.count)
        vista_warn(l->reporter, "%s: the mask is black or transparent all over the terrain",
                   paths.items[0]);
    return VISTA_OK;
}

static vista_status load_mask(loading *l, vista_texts paths, vista_error *error)
{
    vista_texts rasters, vectors;
    if (!vista_split_vector_files(paths, &l->arena, &rasters, &vectors))
        return VISTA_FAIL_MEMORY(error);
    if (vectors.count)
        VISTA_TRY(vista_vector_masks_load(l->layout, l->mosaic, l->reporter, vectors,
                                          &l->picture->region, error));
    if (rasters.count)
        return load_all(l, rasters, error);
    return vista_picture_has_content(l->picture)
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                            "%s: it has no polygon, and no line with a \"width\", on the terrain; "
                            "if it should, check its CRS",
                            paths.items[0]);
}

vista_status vista_pictures_load(const vista_layout *layout, const vista_mosaic *mosaic,
                                 vista_spill *spill, const vista_reporter *reporter,
                                 vista_texts paths, vista_picture *picture, vista_error *error)
{
    loading l = {layout, mosaic, spill, reporter, picture};
    const vista_status status = !paths.count                          ? VISTA_OK
                                : picture->kind == VISTA_PICTURE_MASK ? load_mask(&l, paths, error)
                                                                      : load_all(&l, paths, error);
    vista_arena_free(&l.arena);
    return status;
}
