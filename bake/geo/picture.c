#include "bake/geo/picture.h"

#include <stdlib.h>

typedef struct reading {
    vista_picture *picture;
    VISTA_ARRAY(float) values;
} reading;

/* What a band's values are multiplied by to run from 0 to 255. */
static float byte_scale(GDALRasterBandH band)
{
    GDALDataType type = GDALGetRasterDataType(band);
    return type == GDT_UInt16 ? 1.F / 257 : GDALDataTypeIsFloating(type) ? 255 : 1;
}

static bool read_channel(reading *r, GDALRasterBandH band, const vista_block *b, int channel)
{
    size_t count = (size_t)b->width * b->height;
    if (!VISTA_RESERVE(NULL, r->values, count) ||
        GDALRasterIO(band, GF_Read, b->column, b->row, b->width, b->height, r->values.items,
                     b->width, b->height, GDT_Float32, 0, 0) != CE_None)
        return false;
    float scale = byte_scale(band), up = r->picture->kind == VISTA_PICTURE_MASK ? 0.999F : 0.5F;
    for (size_t i = 0; i < count; i++) {
        float value = r->values.items[i] * scale + up;
        b->cells[i].rgba[channel] = value > 0 ? (uint8_t)VISTA_MIN(value, 255) : 0;
    }
    return true;
}

static vista_cell spread_first_channel(vista_cell cell, GDALColorTableH palette)
{
    const GDALColorEntry *entry = palette ? GDALGetColorEntry(palette, cell.rgba[0]) : NULL;
    if (entry)
        return (vista_cell){.rgba = {(uint8_t)entry->c1, (uint8_t)entry->c2, (uint8_t)entry->c3,
                                     (uint8_t)entry->c4}};
    cell.rgba[1] = cell.rgba[2] = cell.rgba[0];
    return cell;
}

static bool read_pixels(void *user, GDALDatasetH dataset, const vista_block *b)
{
    reading *r = user;
    bool is_data = r->picture->kind == VISTA_PICTURE_DATA;
    int bands = VISTA_MIN(GDALGetRasterCount(dataset), is_data ? 4 : 3);
    GDALColorTableH palette = GDALGetRasterColorTable(GDALGetRasterBand(dataset, 1));
    size_t count = (size_t)b->width * b->height;
    for (size_t i = 0; i < count; i++)
        b->cells[i] = (vista_cell){.rgba = {0, 0, 0, 255}};
    for (int band = 0; band < bands; band++)
        if (!read_channel(r, GDALGetRasterBand(dataset, band + 1), b, band))
            return false;
    /* GDAL's mask is the first band's, and red can be "no data" in a pixel that is not black. */
    bool by_value = bands > 2 && GDALGetMaskFlags(GDALGetRasterBand(dataset, 1)) == GMF_NODATA;
    for (size_t i = 0; i < count; i++) {
        vista_cell *cell = &b->cells[i];
        if (bands < (is_data ? 2 : 3))
            *cell = spread_first_channel(*cell, palette);
        bool grey = cell->rgba[0] == cell->rgba[1] && cell->rgba[1] == cell->rgba[2];
        for (int k = 0; k < 4 && !is_data && (grey || !by_value); k++)
            cell->rgba[k] = (uint8_t)((cell->rgba[k] * b->valid[i] + 127) / 255);
        r->picture->brightest = VISTA_MAX(r->picture->brightest, cell->rgba[0]);
    }
    return true;
}

static vista_cell mean_of_pixels(const vista_cell four[4])
{
    vista_cell mean;
    for (int k = 0; k < 4; k++)
        mean.rgba[k] =
            (four[0].rgba[k] + four[1].rgba[k] + four[2].rgba[k] + four[3].rgba[k] + 2) / 4;
    return mean;
}

static vista_status load_part(vista_picture *picture, vista_picture_part *part,
                              const vista_raster_file *file, vista_spill *spill, vista_error *error)
{
    reading r = {.picture = picture};
    vista_status status = vista_raster_load(&part->raster, file, spill, read_pixels, &r, error);
    VISTA_FREE_ARRAY(NULL, r.values);
    VISTA_TRY(status);
    part->sizes[0] = part->raster.grid;
    int most = picture->kind == VISTA_PICTURE_MASK ? 1 : VISTA_PICTURE_SIZES;
    for (part->size_count = 1; part->size_count < most; part->size_count++) {
        vista_grid *last = &part->sizes[part->size_count - 1];
        if (last->width + last->height == 2)
            break;
        VISTA_TRY(vista_grid_halve(last, mean_of_pixels, last + 1, error));
    }
    return VISTA_OK;
}

vista_status vista_picture_add(vista_picture *picture, const vista_raster_file *file,
                               const vista_site *site, vista_rect wanted, vista_spill *spill,
                               vista_error *error)
{
    if (!VISTA_PUSH(NULL, picture->parts, (vista_picture_part){0}))
        return VISTA_FAIL_MEMORY(error);
    vista_picture_part *part = &picture->parts.items[picture->parts.count - 1];
    VISTA_TRY(vista_raster_place(&part->raster, file, site, wanted, error));
    if (part->raster.width)
        return load_part(picture, part, file, spill, error);
    picture->parts.count--;
    return VISTA_OK;
}

void vista_picture_free(vista_picture *picture)
{
    VISTA_EACH (vista_picture_part, part, picture->parts)
        vista_raster_free(&part->raster);
    VISTA_FREE_ARRAY(NULL, picture->parts);
}

double vista_picture_spacing(const vista_picture *picture, vista_rect rect)
{
    double finest = INFINITY;
    VISTA_EACH (const vista_picture_part, part, picture->parts)
        if (vista_rects_meet(rect, part->raster.extent))
            finest = fmin(finest, part->raster.spacing);
    return finest;
}

static bool sample_part(const vista_picture_part *part, vista_grid_cache *cache, vista_point at,
                        double width, float rgba[4])
{
    const double half_pixel = 0.501; /* and a little, so that no gap opens between two files */
    const vista_raster *raster = &part->raster;
    if (!vista_rect_holds(raster->to_samples.domain, at))
        return false;
    vista_point p = vista_warp_at(&raster->to_samples, at);
    if (!vista_rect_holds(vista_rect_grown(vista_raster_samples(raster), half_pixel), p))
        return false;
    int size = 0;
    while (size + 1 < part->size_count && width > 1.5 * raster->spacing * (1 << size))
        size++;
    p = (vista_point){(p.x + 0.5) / (1 << size) + 0.5, (p.z + 0.5) / (1 << size) + 0.5};
    int column = (int)p.x, row = (int)p.z; /* of the pixel after the point */
    float u = (float)(p.x - column), v = (float)(p.z - row);
    for (int i = 0; i < 4; i++) {
        vista_cell cell =
            vista_grid_at(cache, &part->sizes[size], column - 1 + i % 2, row - 1 + i / 2);
        for (int k = 0; k < 4; k++)
            rgba[k] += cell.rgba[k] * (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v);
    }
    return true;
}

bool vista_picture_sample(const vista_picture *picture, vista_grid_cache *cache, vista_point at,
                          double width, float rgba[4])
{
    bool reached = false;
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = 0;
    VISTA_EACH (const vista_picture_part, part, picture->parts) {
        float under[4] = {0}, showing = 1 - rgba[3] / 255;
        reached |= sample_part(part, cache, at, width, under);
        for (int k = 0; k < 4; k++)
            rgba[k] += under[k] * showing;
        if (reached && (picture->kind == VISTA_PICTURE_DATA || rgba[3] > 254.5F))
            break;
    }
    return reached;
}

double vista_mask_at(const vista_picture *mask, vista_grid_cache *cache, vista_point at)
{
    float rgba[4];
    vista_picture_sample(mask, cache, at, 0, rgba);
    return rgba[0] / (mask->brightest == 1 ? 1.0 : 255.0);
}
