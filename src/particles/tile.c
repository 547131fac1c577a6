#include "src/particles/tile.h"

#include "src/base/vector.h"
#include "src/tiles/tables.h"

_Static_assert(sizeof(vista_effect_record) == 536 && sizeof(vista_place_record) == 32,
               "records have no hidden padding, and keep what follows them aligned");

vista_status vista_effect_record_check(const vista_effect_record *record, vista_error *error)
{
    VISTA_TRY(vista_effect_check(&record->effect, error));
    VISTA_TRY(vista_check_floats("range", &record->range, 1, 0, 1e8, error));
    if (record->effect.burst || record->effect.count > VISTA_MAX_PLACED_PARTICLES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "a world's emitter is a stream of at most %d particles",
                          VISTA_MAX_PLACED_PARTICLES);
    if (!memchr(record->name, 0, sizeof record->name))
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "name: must be at most %d bytes",
                          (int)sizeof record->name - 1);
    return VISTA_OK;
}

/* Textures lie end to end, so that copies of them never come to more than the tile. */
static bool takes_next_pixels(const vista_effect_record *r, uint32_t pixel_count, uint32_t *next)
{
    if (r->first_pixel != *next || !r->width != !r->height ||
        VISTA_MAX(r->width, r->height) > VISTA_MAX_PLACED_TEXTURE_SIDE)
        return false;
    *next += r->width * r->height;
    return *next <= pixel_count;
}

static vista_status check_records(const vista_emitter_tile *tile, uint32_t pixel_count,
                                  vista_error *error)
{
    uint32_t next_pixel = 0;
    for (uint32_t i = 0; i < tile->effect_count; i++) {
        vista_error cause;
        if (vista_effect_record_check(&tile->effects[i], &cause) != VISTA_OK)
            return VISTA_DAMAGED(error, "emitters: effect %u: %.500s", (unsigned)i, cause.message);
        if (!takes_next_pixels(&tile->effects[i], pixel_count, &next_pixel))
            return VISTA_DAMAGED(error, "emitters: effect %u: its texture is not in the tile",
                                 (unsigned)i);
    }
    for (uint32_t i = 0; i < tile->place_count; i++)
        if (tile->places[i].effect >= tile->effect_count ||
            !vista_is_point(tile->places[i].position))
            return VISTA_DAMAGED(error, "emitters: place %u has no effect or no position",
                                 (unsigned)i);
    return VISTA_OK;
}

vista_status vista_parse_emitter_tile(vista_bytes data, vista_emitter_tile *tile,
                                      vista_error *error)
{
    const vista_emitter_tile_header *header = (const void *)data.data;
    if (data.size < sizeof *header || data.size > VISTA_MAX_TILE_BLOB_BYTES ||
        (uintptr_t)data.data % 8)
        return VISTA_DAMAGED(error, "emitters: the tile is too short, too long or out of line");
    const uint64_t places = sizeof *header + (uint64_t)header->effect_count * sizeof *tile->effects;
    const uint64_t pixels = places + (uint64_t)header->place_count * sizeof *tile->places;
    if (pixels + (uint64_t)header->pixel_count * 4 > data.size)
        return VISTA_DAMAGED(error, "emitters: the tile is shorter than its header says");
    *tile = (vista_emitter_tile){(const void *)(header + 1), (const void *)(data.data + places),
                                 data.data + pixels, header->effect_count, header->place_count};
    return check_records(tile, header->pixel_count, error);
}
