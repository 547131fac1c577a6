/* The records of ground materials and ground cover. docs/formats.md describes their tables. */
#ifndef VISTA_TILES_GROUND_LAYOUT_H
#define VISTA_TILES_GROUND_LAYOUT_H

#include <vistalod/ground.h>

#include "src/tiles/layout.h"

#define VISTA_WEIGHTS_RASTER "materials"
#define VISTA_WATER_LAYER "water"

enum {
    VISTA_NO_LAYER = 255,       /* in a texel of weights: no material, so the far colour shows */
    VISTA_GROUND_PERIOD = 4096, /* metres after which the ground's textures and noise repeat */
    VISTA_MAX_COVER_RULES = 32,
    VISTA_MAX_TUFTS_IN_RANGE = 400000 /* a rule's density times the square of its range */
};

/* ---- In the manifest ------------------------------------------------------------------------ */

enum {
    VISTA_TAG_SHADINGS = VISTA_TAG('S', 'H', 'A', 'D'),  /* vista_shading_record, by material */
    VISTA_TAG_PALETTE = VISTA_TAG('G', 'P', 'A', 'L'),   /* one vista_palette_record */
    VISTA_TAG_UNIFORMS = VISTA_TAG('G', 'U', 'N', 'I'),  /* four floats for each of its layers */
    VISTA_TAG_COVER = VISTA_TAG('C', 'O', 'V', 'R'),     /* vista_cover_record */
    VISTA_TAG_OCTAHEDRAL = VISTA_TAG('O', 'C', 'T', 'A') /* vista_blob_ref, by model: a mesh */
};

typedef struct vista_shading_record {
    uint16_t shading; /* a vista_shading */
    uint16_t value;   /* as vista_material's shading_value */
    uint32_t is_road;
} vista_shading_record;

typedef struct vista_palette_record {
    uint32_t first_material, albedos, surfaces;
} vista_palette_record;

typedef struct vista_cover_record {
    uint64_t seed;
    uint32_t model;
    uint32_t layer; /* of the one ground material that it grows on, or VISTA_NONE */
    uint32_t mask;  /* among the masks of a tile's weights, or VISTA_NONE */
    uint32_t clump_seed;
    float clump_size, clump_threshold; /* with a size of 0 it has no clumps */
    float density, range;              /* to a square metre; and in metres */
    float scale[2], gradient[2], height[2];
    float keep_clear;
    uint32_t reserved;
} vista_cover_record;

/* ---- After the texels of a tile's weights --------------------------------------------------- */

enum {
    VISTA_TAG_CLEARINGS = VISTA_TAG('C', 'L', 'E', 'R'), /* vista_clearing_record */
    VISTA_TAG_MASKS = VISTA_TAG('M', 'A', 'S', 'K')      /* a byte for each texel of each mask */
};

enum { VISTA_CLEARING_STEPS = 1 << 14 }; /* across the tile */

/* A triangle in which no cover grows: x and z of each corner, from the tile's origin. */
typedef struct vista_clearing_record {
    int16_t corners[3][2];
} vista_clearing_record;

#endif
