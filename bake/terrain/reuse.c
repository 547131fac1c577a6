#include "bake/terrain/reuse.h"

#include <cpl_string.h>
#include <xxhash.h>

#include "bake/geo/raw.h"
#include "bake/geo/vector_file.h"

enum { DEEPEST_NESTING = 4 };

/* A raster's files include its side files and, for a VRT, the rasters that it names. */
static uint64_t hash_dataset(uint64_t hash, GDALDatasetH dataset, int depth,
                             const vista_reporter *reporter)
{
    char **files = GDALGetFileList(dataset);
    bool nests = !strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), "VRT");
    for (int i = 0; files && files[i]; i++) {
        GDALDatasetH inner =
            nests && i > 0 && depth < DEEPEST_NESTING ? GDALOpen(files[i], GA_ReadOnly) : NULL;
        vista_report_input(reporter, vista_path_shown(files[i]));
        hash = inner ? hash_dataset(hash, inner, depth + 1, reporter)
                     : vista_hash_file(hash, files[i]);
        if (inner)
            GDALClose(inner);
    }
    CSLDestroy(files);
    return hash;
}

static vista_status hash_source(uint64_t *hash, const vista_raster_source *source,
                                const vista_reporter *reporter, vista_error *error)
{
    const int layout[] = {source->zoom, source->first_x, source->first_y};
    *hash = XXH64(layout, sizeof layout, *hash);
    if (source->archive) { /* quicker to hash as it is */
        *hash = vista_hash_file(*hash, source->archive);
        return VISTA_OK;
    }
    VISTA_EACH (const vista_piece, piece, source->pieces) {
        vista_bands bands;
        *hash = vista_hash_mix(*hash, (uint64_t)piece->x << 32 | (uint64_t)piece->y);
        if (source->across || vista_extension_in(piece->path, "exr gz")) {
            *hash = vista_hash_file(*hash, piece->path);
            continue;
        }
        VISTA_TRY(vista_bands_open(&bands, piece->path, error));
        *hash = hash_dataset(*hash, bands.dataset, 0, reporter);
        *hash = vista_hash_file(*hash, CPLResetExtension(piece->path, "prj"));
        if (vista_extension_in(piece->path, VISTA_RAW_EXTENSIONS))
            *hash = vista_hash_file(vista_hash_mix(*hash, bands.type), piece->path);
        vista_bands_close(&bands);
    }
    return VISTA_OK;
}

static vista_status hash_sources(uint64_t *hash, vista_raster_sources sources,
                                 const vista_reporter *reporter, vista_error *error)
{
    *hash = vista_hash_mix(*hash, sources.count);
    VISTA_EACH (const vista_raster_source, source, sources)
        VISTA_TRY(hash_source(hash, source, reporter, error));
    return VISTA_OK;
}

static vista_status hash_rasters(uint64_t *hash, vista_texts paths, const vista_reporter *reporter,
                                 vista_error *error)
{
    vista_arena arena = {0};
    vista_raster_sources sources;
    vista_status status = vista_raster_sources_find(paths, &arena, &sources, error);
    if (status == VISTA_OK)
        status = hash_sources(hash, sources, reporter, error);
    vista_arena_free(&arena);
    return status;
}

static vista_status hash_vectors(uint64_t *hash, vista_texts paths, const vista_reporter *reporter,
                                 vista_error *error)
{
    for (size_t i = 0; i < paths.count; i++) {
        GDALDatasetH dataset;
        VISTA_TRY(vista_vector_file_open(paths.items[i], &dataset, error));
        *hash = hash_dataset(*hash, dataset, 0, reporter);
        GDALClose(dataset);
    }
    return VISTA_OK;
}

static vista_status hash_mask(uint64_t *hash, vista_texts paths, const vista_reporter *reporter,
                              vista_error *error)
{
    vista_arena arena = {0};
    vista_texts rasters, vectors;
    vista_status status = vista_split_vector_files(paths, &arena, &rasters, &vectors)
                              ? hash_rasters(hash, rasters, reporter, error)
                              : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = hash_vectors(hash, vectors, reporter, error);
    vista_arena_free(&arena);
    return status;
}

vista_status vista_report_mask(const vista_reporter *reporter, vista_texts paths,
                               vista_error *error)
{
    uint64_t unused = 0;
    return reporter->input ? hash_mask(&unused, paths, reporter, error) : VISTA_OK;
}

uint64_t vista_terrain_settings(const vista_layout *layout, const vista_mosaic *mosaic)
{
    const vista_terrain_spec *t = mosaic->spec;
    const vista_rect *area = &layout->area;
    const double numbers[] = {layout->far_area.max.x,
                              t->max_error,
                              t->no_data,
                              t->spacing[0],
                              t->spacing[1],
                              t->height_range[0],
                              t->height_range[1],
                              t->height_scale,
                              t->height_offset,
                              layout->site.origin.x,
                              layout->site.origin.z,
                              layout->bucket_size,
                              area->min.x,
                              area->min.z,
                              area->max.x,
                              area->max.z,
                              t->flood,
                              t->height_unit,
                              t->height_encoding,
                              t->imagery_range[0],
                              t->imagery_range[1],
                              t->is_painted,
                              t->has_far_color,
                              t->coast};
    const char *texts[] = {GDALVersionInfo("VERSION_NUM"), t->crs ? t->crs : ""};
    uint64_t hash =
        XXH64(numbers, sizeof numbers, vista_hash_mix(vista_code_hash(), mosaic->grid->kind));
    for (size_t i = 0; i < VISTA_COUNT_OF(texts); i++)
        hash = XXH64(texts[i], strlen(texts[i]), hash);
    return hash;
}

vista_status vista_terrain_recipe(const vista_layout *layout, const vista_mosaic *mosaic,
                                  const vista_reporter *reporter, uint64_t *recipe,
                                  vista_error *error)
{
    const vista_terrain_spec *t = mosaic->spec;
    *recipe = vista_terrain_settings(layout, mosaic);
    VISTA_TRY(hash_sources(recipe, mosaic->sources, reporter, error));
    VISTA_TRY(hash_rasters(recipe, t->imagery, reporter, error));
    VISTA_EACH (const vista_raster_spec, raster, t->rasters)
        VISTA_TRY(hash_rasters(recipe, raster->sources, reporter, error));
    VISTA_TRY(hash_mask(recipe, t->keep_dry, reporter, error));
    return hash_mask(recipe, t->holes, reporter, error);
}
