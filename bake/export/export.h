/* Writing a whole world for mapping programs. */
#ifndef VISTA_BAKE_EXPORT_EXPORT_H
#define VISTA_BAKE_EXPORT_EXPORT_H

#include "bake/earth/earth.h"

typedef struct vista_map_export {
    const char *world, *output;
    vista_box area;       /* its heights do not count; on a globe, x and z are in degrees */
    const double *origin; /* longitude and latitude for a planar world that has none; or NULL */
    vista_datum datum;
    double spacing;   /* metres between the samples of a GeoTIFF; 0 chooses */
    unsigned threads; /* 0: one for each core */
    void (*progress)(const char *stage, double done); /* or NULL */

    /* What was written. */
    bool is_on_earth;
    uint64_t tiles, bytes, triangles, instances, buildings;
    uint32_t width, height;
} vista_map_export;

/* A folder of 3D Tiles 1.1. */
vista_status vista_export_tileset(vista_map_export *job, vista_error *error);
/* The finest terrain's heights, as a GeoTIFF. */
vista_status vista_export_heights(vista_map_export *job, vista_error *error);
/* Instances and buildings, as a GeoPackage. */
vista_status vista_export_features(vista_map_export *job, vista_error *error);

#endif
