/* What a description says of ground materials, cover, roads and water. */
#ifndef VISTA_BAKE_DESCRIPTION_GROUND_SPEC_H
#define VISTA_BAKE_DESCRIPTION_GROUND_SPEC_H

#include "bake/description/keys.h"

typedef struct vista_scatter_spec {
    const char *name, *model;
    double per_hectare, min_slope, max_slope, min_height, max_height, scale[2], keep_clear;
    vista_texts mask;
    uint32_t seed;
    struct {
        double size, cover;
        uint32_t seed;
    } clumping;
} vista_scatter_spec;

typedef struct vista_material_spec {
    vista_scatter_spec where; /* its name, mask, slopes, heights and clumps */
    const char *albedo, *normal, *color;
    vista_number_or_text roughness; /* the text is a path */
    double metres;
    double margin;    /* by which the shapes of its mask grow */
    unsigned channel; /* of its mask, counted from 1; 0 unless that is a splat map */

    /* These follow from the rest of the description. */
    bool is_placed, is_road;
} vista_material_spec;

typedef struct vista_cover_spec {
    vista_scatter_spec scatter;
    const char *material;
    double per_square_metre, range;
} vista_cover_spec;

#define VISTA_WIDEST_EARTHWORK 500.0 /* metres */

/* A file of roads or of water. The texts of `width` and `level` name columns. */
typedef struct vista_earthwork_spec {
    const char *source, *layer, *where, *crs;
    const char *material; /* of a road, or of the bed under water */
    vista_number_or_text width, level;
    double depth;
    const char *color;
} vista_earthwork_spec;

typedef VISTA_LIST(vista_material_spec) vista_material_specs;
typedef VISTA_LIST(vista_cover_spec) vista_cover_specs;
typedef VISTA_LIST(vista_earthwork_spec) vista_earthwork_specs;

/* The layer of the material with that name; VISTA_NONE if there is none, or `name` is NULL. */
uint32_t vista_material_spec_find(vista_material_specs materials, const char *name);

struct vista_description;

/* Checks these keys against one another, and fills in what follows from them. */
vista_status vista_ground_specs_settle(struct vista_description *description, vista_error *error);

#endif
