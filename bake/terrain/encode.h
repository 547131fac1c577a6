/* Writing the recipe of a tile of ground, which src/decode/ground.h describes. */
#ifndef VISTA_BAKE_TERRAIN_ENCODE_H
#define VISTA_BAKE_TERRAIN_ENCODE_H

#include "bake/terrain/tile.h"
#include "src/decode/ground_grid.h"
#include "store/write/streams.h"

typedef struct vista_ground_draft {
    vista_tile_work *work;
    vista_ground_record record;
    vista_tin_point rim[4 * VISTA_BORDER_VERTICES]; /* in the recipe's order, with y in steps */
    int32_t low, high;                              /* of all its vertices, in steps */
    vista_buffer gaps, rim_values, moves, columns, heights;
    bool has_room;
} vista_ground_draft;

/* Fills in all but the inner vertices, whose heights will be multiples of `height_step`. */
void vista_ground_draft_begin(vista_ground_draft *draft, vista_tile_work *work, float height_step);
void vista_ground_draft_free(vista_ground_draft *draft);

/* `grid` is NULL for a sweep. Sets the tile's mesh and its box. */
vista_status vista_ground_draft_pack(const vista_ground_draft *draft, const vista_grid_record *grid,
                                     vista_baked_tile *tile, vista_error *error);

static inline int32_t vista_steps_up(const vista_tile_work *w, float height)
{
    return (int32_t)((height - w->lowest) / w->greedy.height_step + 0.5);
}

static inline void vista_draft_number(vista_ground_draft *draft, vista_buffer *stream,
                                      uint32_t number)
{
    draft->has_room &= vista_put_number(stream, number);
}

static inline void vista_draft_signed(vista_ground_draft *draft, vista_buffer *stream,
                                      int32_t number)
{
    vista_draft_number(draft, stream, vista_zigzag(number));
}

static inline void vista_draft_note_height(vista_ground_draft *draft, int32_t y)
{
    draft->low = VISTA_MIN(draft->low, y);
    draft->high = VISTA_MAX(draft->high, y);
}

#endif
