#include "bake/geo/colors.h"

#include <cpl_string.h>

#include "pixels/image.h"

#define BRIGHT_SHARE 0.98 /* of a photograph's pixels: the rest may be clouds and glints */
#define TOO_DARK 0.35     /* of white, for the brightest of those */
#define STRETCHED 0.9     /* where they are then put */

static bool is_deep(const vista_bands *bands)
{
    return !bands->palette &&
           (bands->type != GDT_Byte || bands->color->scale != 1 || bands->color->offset != 0);
}

/* GeoTIFF writers tag any fourth band as alpha. These formats have no other use for one. */
static bool may_hide_infrared(const vista_bands *bands)
{
    static const char *const drivers[] = {"PNG", "WEBP", "MBTiles", "GPKG", "TGA", NULL};
    GDALDriverH driver = GDALGetDatasetDriver(bands->dataset);
    return bands->alpha.number && !vista_bands_are_grey(bands) && !bands->exr && driver &&
           CSLFindString((char **)drivers, GDALGetDriverShortName(driver)) < 0;
}

bool vista_colors_need_survey(const vista_bands *bands, vista_picture_kind kind)
{
    return is_deep(bands) || (kind == VISTA_PICTURE_COLOR && may_hide_infrared(bands));
}

/* A pixel's red may equal the no-data value while its other bands hold data. */
static bool has_data(const vista_block *b, size_t i)
{
    const vista_band *color = b->bands->color;
    const bool is_grey = vista_bands_are_grey(b->bands);
    return !isnan(b->color[0][i]) && (b->color[0][i] != color[0].no_data ||
                                      (!is_grey && (b->color[1][i] != color[1].no_data ||
                                                    b->color[2][i] != color[2].no_data)));
}

static const vista_band *band_for(const vista_bands *bands, int channel)
{
    return &bands->color[vista_bands_are_grey(bands) ? 0 : channel];
}

typedef struct survey {
    vista_picture_kind kind;
    vista_histogram *histogram;
    vista_alpha_survey *alpha;
} survey;

static void count_brightness(const survey *s, const vista_block *b)
{
    for (size_t i = 0; i < b->count; i++) {
        vista_cell brightest = {0};
        for (int k = 0; k < 3; k++) {
            const vista_band *band = band_for(b->bands, k);
            const double value = b->color[k][i] * band->scale + band->offset;
            if (value > brightest.height && value < 1e30)
                brightest.height = (float)value;
        }
        const bool shows = b->shown[i] && has_data(b, i) && (!b->fourth || b->fourth[i] > 0);
        if (brightest.height > 0 && (shows || s->kind == VISTA_PICTURE_DATA))
            s->histogram->counts[brightest.bits >> 16]++;
    }
}

static bool survey_block(void *user, const vista_block *b)
{
    const survey *s = user;
    vista_alpha_survey *alpha = s->alpha;
    for (size_t i = 0; b->fourth && i < b->count; i++) {
        const float value = b->fourth[i];
        if (!(value > 0))
            continue;
        const bool is_opaque = value == UINT8_MAX || value == b->bands->alpha.white;
        alpha->least = alpha->most > 0 ? fminf(alpha->least, value) : value;
        alpha->most = fmaxf(alpha->most, value);
        alpha->opaque += is_opaque;
        alpha->partial += !is_opaque;
    }
    if (!is_deep(b->bands))
        return alpha->opaque <= 4 * alpha->partial + 10000;
    count_brightness(s, b);
    return true;
}

vista_status vista_colors_survey(const vista_raster *raster, const vista_raster_file *file,
                                 vista_picture_kind kind, vista_histogram *histogram,
                                 vista_alpha_survey *alpha, vista_error *error)
{
    survey s = {kind, histogram, alpha};
    return vista_raster_scan(raster, file, (vista_block_reader){survey_block, &s}, error);
}

/* The brightness that a share of the pixels do not pass, a little rounded down. */
static double percentile(const vista_histogram *histogram, double share)
{
    uint64_t total = 0, below = 0;
    uint32_t bin = 0;
    for (size_t i = 0; i < VISTA_COUNT_OF(histogram->counts); i++)
        total += histogram->counts[i];
    while ((double)(below += histogram->counts[bin]) < share * (double)total)
        bin++;
    return (vista_cell){.bits = bin << 16}.height;
}

/* The data type does not tell which value is white: any type may hold 0 to 1 or 0 to 255, and a
 * sensor uses only part of its type's range. */
static void choose_white(const vista_bands *bands, vista_picture_kind kind,
                         const vista_histogram *histogram, vista_exposure *exposure)
{
    const bool is_photograph = kind == VISTA_PICTURE_COLOR;
    const double bright = percentile(histogram, is_photograph ? BRIGHT_SHARE : 1);
    const bool is_scaled = bands->color->scale != 1 || bands->color->offset != 0;
    const bool has_fractions = GDALDataTypeIsFloating(bands->type) || is_scaled;
    const bool declares_depth = !has_fractions && bands->color->white < INT16_MAX;
    if (bands->exr || (has_fractions ? bright < 2 : bright <= 1 && kind == VISTA_PICTURE_MASK))
        exposure->white = 1;
    else if (bright <= UINT8_MAX && !declares_depth)
        exposure->white = UINT8_MAX;
    else
        exposure->white = has_fractions ? UINT16_MAX : bands->color->white;
    exposure->is_stretched = is_photograph && !bands->exr && exposure->white != UINT8_MAX &&
                             bright > 0 &&
                             (bright < TOO_DARK * exposure->white || bright > 2 * exposure->white);
    if (exposure->is_stretched)
        exposure->white = bright / STRETCHED;
}

vista_exposure vista_colors_expose(const vista_bands *bands, vista_picture_kind kind,
                                   const vista_histogram *histogram,
                                   const vista_alpha_survey *alpha)
{
    vista_exposure exposure = {0, NAN, NAN};
    if (histogram && is_deep(bands))
        choose_white(bands, kind, histogram, &exposure);
    /* gdalwarp gives floats an alpha of 255, and so does a conversion from bytes to any type. */
    if (bands->type != GDT_Byte && alpha->most > 1 && !bands->exr)
        exposure.alpha_white = alpha->most <= UINT8_MAX ? UINT8_MAX
                               : bands->alpha.white > 1 ? bands->alpha.white
                                                        : UINT16_MAX;
    exposure.alpha_is_infrared = kind == VISTA_PICTURE_COLOR && may_hide_infrared(bands) &&
                                 alpha->partial > 9 * alpha->opaque && alpha->most > alpha->least;
    return exposure;
}

static uint8_t to_byte(float value)
{
    return value > 0 ? (uint8_t)VISTA_MIN(value, 255) : 0;
}

/* In a mask, a value above black never rounds to black. */
static void decode_channel(const vista_block *b, int k, vista_picture_kind kind,
                           const vista_exposure *e)
{
    const vista_band *band = band_for(b->bands, k);
    const bool is_linear = b->bands->exr && kind == VISTA_PICTURE_COLOR;
    const double white = isnan(e->white) ? band->white : e->white;
    const double factor = (is_linear ? 1 : 255) / (white - e->black);
    const float scale = (float)(band->scale * factor);
    const float offset = (float)((band->offset - e->black) * factor);
    const float up = kind == VISTA_PICTURE_MASK ? 0.999F : 0.5F;
    for (size_t i = 0; i < b->count; i++) {
        const float value = b->color[k][i] * scale + offset;
        b->cells[i].rgba[k] =
            is_linear ? vista_srgb_encode(fminf(fmaxf(value, 0), 1)) : to_byte(value + up);
    }
}

static void decode_palette(const vista_block *b)
{
    for (size_t i = 0; i < b->count; i++) {
        const float index = b->color[0][i];
        const GDALColorEntry *entry = index >= 0 && index <= UINT16_MAX
                                          ? GDALGetColorEntry(b->bands->palette, (int)index)
                                          : NULL;
        b->cells[i] = entry ? (vista_cell){.rgba = {(uint8_t)entry->c1, (uint8_t)entry->c2,
                                                    (uint8_t)entry->c3, (uint8_t)entry->c4}}
                            : (vista_cell){0};
    }
}

/* In a file of two bands and no alpha, the second band goes into green. */
static void decode_fourth(const vista_block *b, const vista_exposure *e)
{
    const bool is_alpha = b->bands->alpha.number;
    const double white = is_alpha ? e->alpha_white : e->white;
    const float scale = (float)(255 / (!isnan(white) ? white
                                       : is_alpha    ? b->bands->alpha.white
                                                     : b->bands->spare.white));
    for (size_t i = 0; i < b->count; i++) {
        uint8_t *rgba = b->cells[i].rgba;
        const uint8_t value = to_byte(b->fourth[i] * scale + 0.5F);
        if (e->alpha_is_infrared)
            rgba[3] = b->fourth[i] > 0 || rgba[0] || rgba[1] || rgba[2] ? 255 : 0;
        else if (is_alpha || !vista_bands_are_grey(b->bands))
            rgba[3] = value;
        else
            rgba[1] = value, rgba[2] = 0;
    }
}

static void multiply_by_alpha(const vista_block *b, bool is_mask)
{
    for (size_t i = 0; i < b->count; i++) {
        uint8_t *rgba = b->cells[i].rgba;
        rgba[3] = b->shown[i] && has_data(b, i) ? rgba[3] : 0;
        if (is_mask)
            rgba[0] = VISTA_MAX(rgba[0], VISTA_MAX(rgba[1], rgba[2]));
        for (int k = 0; k < 3 && rgba[3] < 255; k++)
            rgba[k] = b->bands->is_premultiplied ? VISTA_MIN(rgba[k], rgba[3])
                                                 : (uint8_t)((rgba[k] * rgba[3] + 127) / 255);
    }
}

void vista_colors_decode(const vista_block *block, vista_picture_kind kind,
                         const vista_exposure *exposure)
{
    if (block->bands->palette)
        decode_palette(block);
    else
        memset(block->cells, 255, block->count * sizeof *block->cells);
    for (int k = 0; k < 3 && !block->bands->palette; k++)
        decode_channel(block, k, kind, exposure);
    if (block->fourth)
        decode_fourth(block, exposure);
    if (kind != VISTA_PICTURE_DATA)
        multiply_by_alpha(block, kind == VISTA_PICTURE_MASK);
}
