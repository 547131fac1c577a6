/* What a tile of the data layer "emitters" holds: this header, the effects, the places, and the
 * pixels of the textures. The records follow the rules of src/tiles/layout.h. */
#ifndef VISTA_PARTICLES_TILE_H
#define VISTA_PARTICLES_TILE_H

#include "src/particles/effect.h"
#include "src/tiles/blob.h"

#define VISTA_EMITTER_LAYER "emitters"

enum { VISTA_MAX_PLACED_PARTICLES = 1 << 16, VISTA_MAX_PLACED_TEXTURE_SIDE = 128 };

typedef struct vista_emitter_tile_header {
    uint32_t effect_count, place_count, pixel_count, reserved;
} vista_emitter_tile_header;

typedef struct vista_effect_record {
    vista_effect effect;                 /* never a burst */
    char name[32];                       /* NUL-ended: a tag of its groups */
    float range;                         /* metres, beyond which it is not drawn */
    uint32_t first_pixel, width, height; /* a width of 0: no texture */
} vista_effect_record;

typedef struct vista_place_record {
    double position[3];
    uint32_t effect, seed;
} vista_place_record;

typedef struct vista_emitter_tile {
    const vista_effect_record *effects;
    const vista_place_record *places;
    const uint8_t *pixels;
    uint32_t effect_count, place_count;
} vista_emitter_tile;

vista_status vista_effect_record_check(const vista_effect_record *record, vista_error *error);

/* It points into `data`, which must be aligned to 8 bytes. */
vista_status vista_parse_emitter_tile(vista_bytes data, vista_emitter_tile *tile,
                                      vista_error *error);

#endif
