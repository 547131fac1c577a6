/* The image formats that stb_image lacks, through GDAL. */
#include "bake/model/source/decode.h"

#include <cpl_vsi.h>
#include <stdio.h>
#include <stdlib.h>

#include "bake/geo/dataset.h"

vista_status vista_texture_check_size(uint32_t width, uint32_t height, vista_error *error)
{
    enum { MAX_SIDE = 8192 };
    if (width > MAX_SIDE || height > MAX_SIDE)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%u x %u pixels; the limit is %d a side", width,
                          height, MAX_SIDE);
    return VISTA_OK;
}

static uint8_t to_byte(float value, GDALRasterBandH band, int channel)
{
    GDALColorTableH palette = GDALGetRasterColorTable(band);
    const GDALColorEntry *entry = palette ? GDALGetColorEntry(palette, (int)value) : NULL;
    if (entry)
        return (uint8_t)(short[]){entry->c1, entry->c2, entry->c3, entry->c4}[channel];
    GDALDataType type = GDALGetRasterDataType(band);
    if (GDALDataTypeIsFloating(type))
        return channel < 3 ? vista_srgb_encode(value) : vista_unit_byte(value);
    return vista_unit_byte(value / (type == GDT_Byte ? UINT8_MAX : UINT16_MAX));
}

/* One band is grey or a palette's index, and a second or fourth is alpha. */
static bool read_row(GDALDatasetH dataset, int y, float *values, uint8_t *pixels)
{
    int bands = GDALGetRasterCount(dataset), width = GDALGetRasterXSize(dataset);
    for (int channel = 0; channel < 4; channel++) {
        int number = bands > 2 ? channel + 1 : channel < 3 ? 1 : 2;
        GDALRasterBandH band = number <= bands ? GDALGetRasterBand(dataset, number) : NULL;
        if (band &&
            GDALRasterIO(band, GF_Read, 0, y, width, 1, values, width, 1, GDT_Float32, 0, 0))
            return false;
        bool plain =
            band && GDALGetRasterDataType(band) == GDT_Byte && !GDALGetRasterColorTable(band);
        for (int x = 0; x < width; x++)
            pixels[x * 4 + channel] = plain  ? (uint8_t)values[x]
                                      : band ? to_byte(values[x], band, channel)
                                             : UINT8_MAX;
    }
    return true;
}

static vista_status read_pixels(GDALDatasetH dataset, vista_image *image, vista_error *error)
{
    int width = GDALGetRasterXSize(dataset), height = GDALGetRasterYSize(dataset), y = 0;
    VISTA_TRY(vista_texture_check_size((uint32_t)width, (uint32_t)height, error));
    float *values = calloc((size_t)width, sizeof *values);
    if (!values || !vista_image_create(image, (uint32_t)width, (uint32_t)height)) {
        free(values);
        return VISTA_FAIL_MEMORY(error);
    }
    while (y < height && read_row(dataset, y, values, image->pixels + (size_t)y * image->width * 4))
        y++;
    free(values);
    if (y == height)
        return VISTA_OK;
    free(image->pixels);
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "damaged or cut short");
}

vista_status vista_texture_decode_other(vista_bytes file, vista_image *image, vista_error *error)
{
    static const char *const drivers[] = {"WEBP", "GTiff", "SGI", NULL}, *const siblings[] = {NULL};
    char path[64];
    snprintf(path, sizeof path, "/vsimem/texture%p", (void *)path);
    vista_gdal_enter();
    VSIFCloseL(VSIFileFromMemBuffer(path, (GByte *)file.data, file.size, false));
    GDALDatasetH dataset = GDALOpenEx(path, GDAL_OF_RASTER, drivers, NULL, siblings);
    vista_status status = dataset ? read_pixels(dataset, image, error)
                                  : VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                                               "not PNG, JPEG, WebP, TIFF, TGA, BMP, KTX2 or DDS");
    if (dataset)
        GDALClose(dataset);
    VSIUnlink(path);
    vista_gdal_leave();
    return status;
}
