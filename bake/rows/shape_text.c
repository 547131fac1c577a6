#include "bake/rows/shape_text.h"

#include <cpl_string.h>
#include <stdbool.h>
#include <stdint.h>

#include "bake/geo/number.h"

enum { WKB_HEAD = 9, HAS_SRID = 0x20 };

static bool is_hex(const char *cell)
{
    return strlen(cell) > (size_t)2 * WKB_HEAD && !cell[strspn(cell, "0123456789abcdefABCDEF")];
}

static bool is_pair(const char *header, const char *cell)
{
    return (STARTS_WITH_CI(header, "lat") || STARTS_WITH_CI(header, "geo_point") ||
            STARTS_WITH_CI(header, "geo point")) &&
           strchr("([-+0123456789", *cell) && strchr(cell, ',');
}

static OGRGeometryH from_pair(const char *cell)
{
    char **parts = CSLTokenizeString2(cell, "([,])", CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES);
    double lat, lon;
    const bool found = CSLCount(parts) == 2 &&
                       vista_number_parse(parts[0], '.', &lat) == VISTA_NUMBER_READ &&
                       vista_number_parse(parts[1], '.', &lon) == VISTA_NUMBER_READ;
    CSLDestroy(parts);
    OGRGeometryH point = found ? OGR_G_CreateGeometry(wkbPoint) : NULL;
    if (point)
        OGR_G_SetPoint_2D(point, 0, lon, lat);
    return point;
}

/* PostGIS puts the number of the CRS after the type, and marks that in the type's highest byte. */
static OGRGeometryH from_hex(const char *cell, uint32_t *srid)
{
    int size;
    OGRGeometryH shape = NULL;
    GByte *bytes = CPLHexToBinary(cell, &size), *flags = bytes + (bytes[0] ? 4 : 1);
    if (*flags & HAS_SRID) {
        for (int i = 0; i < 4; i++)
            *srid = *srid << 8 | bytes[bytes[0] ? 8 - i : 5 + i];
        *flags &= ~HAS_SRID;
        memmove(bytes + 5, bytes + WKB_HEAD, (size_t)size - WKB_HEAD);
        size -= 4;
    }
    OGR_G_CreateFromWkb(bytes, NULL, &shape, size);
    CPLFree(bytes);
    return shape;
}

OGRGeometryH vista_shape_parse(const char *header, const char *cell)
{
    if (*cell == '{')
        return OGR_G_CreateGeometryFromJson(cell);
    if (is_pair(header, cell))
        return from_pair(cell);
    if (is_hex(cell))
        return from_hex(cell, &(uint32_t){0});
    OGRGeometryH shape = NULL;
    char *text =
        STARTS_WITH_CI(cell, "SRID=") && strchr(cell, ';') ? strchr(cell, ';') + 1 : (char *)cell;
    OGR_G_CreateFromWkt(&text, NULL, &shape);
    return shape;
}

const char *vista_shape_crs(const char *header, const char *cell)
{
    uint32_t srid = 0;
    if (is_pair(header, cell))
        srid = 4326;
    else if (is_hex(cell))
        OGR_G_DestroyGeometry(from_hex(cell, &srid));
    else if (STARTS_WITH_CI(cell, "SRID="))
        srid = (uint32_t)strtoul(cell + strlen("SRID="), NULL, 10);
    return srid ? CPLSPrintf("EPSG:%u", srid) : NULL;
}
